/* Holds the queries from polylines to exact brute force over every pair of segments. */
#ifndef TESTS_CHECK_JOINS_H
#define TESTS_CHECK_JOINS_H

#include "index_model.h"
#include "path_model.h"
#include "refusal.h"
#include "source.h"

/* Without offsets, each vertex is a line. */
typedef struct polylines {
    const laid_out *vertices;
    const int32_t *offsets;
    size_t count;
} polylines;

/* Vertices may be bad. Returns the first line's contact. */
segdist_contact check_nearest_to_lines(const index_model *model, polylines lines, double max_distance,
                                       const refusal *rule);

/* Returns the total. */
size_t check_join(const index_model *model, polylines lines, double max_distance, const refusal *rule);

/* Perhaps edits the index, and then asks both about polylines that are drawn from the points. */
void check_drawn_joins(index_model *model, source *from, const segdist_point *points, size_t count);

void check_path_at(const path_model *model, double s);

#endif
