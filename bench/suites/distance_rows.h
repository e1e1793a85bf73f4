/* The ways to compute many point-to-segment distances, and a checked race between them. */
#ifndef BENCH_DISTANCE_ROWS_H
#define BENCH_DISTANCE_ROWS_H

#include "input/triples.h"

#include <stdbool.h>

typedef struct distance_method {
    const char *name;
    void (*run)(const triples *input, double *out);
    double tolerance; /* against segdist_distance, as a share of the largest coordinate; NaN for no check */
    bool needs_one_segment;
} distance_method;

extern const distance_method class_constructed, class_prepared, textbook_clamp, textbook_vectorised,
    coordinate_sum;
extern const distance_method handle_created, handle_set, handle_prepared;
extern const distance_method free_function, classic_projection, classic_three_sides, batch_function;

typedef struct distance_row {
    const distance_method *method;
    const triples *input;
    double ns;   /* set by the race: the time a distance, or NaN if the row did not run */
    double *out; /* used by the race */
} distance_row;

/* Rows are named GROUP/INPUT/METHOD. */
void race_distances(const char *group, distance_row *rows, size_t count);

#endif
