/* Holds an index to exact brute force over the segments that it was built from. */
#ifndef TESTS_CHECK_INDEX_H
#define TESTS_CHECK_INDEX_H

#include "layout.h"
#include "source.h"

typedef struct index_model {
    segdist_index *index;
    size_t count;
    segdist_point *ends; /* two for each segment, in input order */
    struct segment_name {
        int32_t segment, line;
    } * names;
} index_model;

/* Each builds the index too. The first takes `count` pairs of ends. */
index_model index_model_of_pairs(const segdist_point *ends, size_t count, const segdist_options *options);
index_model index_model_of_views(const laid_out *a, const laid_out *b, const segdist_options *options);
index_model index_model_of_lines(const laid_out *vertices, const int32_t *offsets, size_t line_count,
                                 const segdist_options *options);
void index_model_destroy(index_model *model);

void check_nearest(const index_model *model, segdist_point p, double max_distance);
void check_k_nearest(const index_model *model, segdist_point p, double max_distance, size_t k);
void check_within(const index_model *model, segdist_point p, double radius);
void check_nearest_to_segment(const index_model *model, segdist_point a, segdist_point b,
                              double max_distance);

/* All four, with limits that tie or nearly tie with some segment's distance. The edge runs from p to q. */
void check_index_queries(const index_model *model, source *from, segdist_point p, segdist_point q);

/* The batch against single queries. Points may be bad. */
void check_nearest_many(const segdist_index *index, const laid_out *p, double max_distance);

#endif
