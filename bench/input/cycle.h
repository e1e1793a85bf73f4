/* One cycle of a planner: a new reference line, and the points to project on it. */
#ifndef BENCH_CYCLE_H
#define BENCH_CYCLE_H

#include <segdist/segdist.h>

#include <stdbool.h>

typedef struct cycle_shape {
    size_t vertex_count, point_count;
    size_t run_length; /* consecutive points that advance along the line, a vertex or so at a time */
    double spacing;    /* of the vertices, in metres */
    bool rollouts;     /* float columns in the vehicle's frame, fanning out from it; else UTM doubles, in runs
                          anywhere within 10 m of the line */
} cycle_shape;

typedef struct cycle {
    segdist_point *vertices, *points;
    segdist_points view; /* of the points, as the planner keeps them */
    void *columns;
} cycle;

cycle cycle_draw(const cycle_shape *shape);
void cycle_free(cycle *input);

#endif
