/* Hard curves, and hard queries on them. */
#ifndef TESTS_FRAME_TRIALS_H
#define TESTS_FRAME_TRIALS_H

#include "check_frame.h"
#include "source.h"

typedef enum curve_kind {
    WINDING, /* a road, evenly spaced */
    UNEVEN,  /* spacings that differ a thousandfold */
    JOINED,  /* with vertices repeated, exactly or nearly */
    HAIRPINS,
    OVAL, /* of few or many vertices, and perhaps of several laps */
    EIGHT,
    SCRIBBLE,
    LATTICE, /* small integers: straight runs, right angles, reversals and ties */
    CURVE_KIND_COUNT
} curve_kind;

/* Vertices about 1 apart, near the origin. For free(). */
segdist_point *draw_curve(source *from, curve_kind kind, size_t count);

/* Asks a frame `rounds` single queries of each kind, and batches that are `batch_size` long. */
void check_frame_queries(const frame_model *model, source *from, size_t rounds, size_t batch_size);

#endif
