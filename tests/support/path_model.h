/* A path as a plain list of segments with their true arc lengths, and the checks that rest on it.
 *
 * A path's own arc lengths are rounded, so where one is within the contract's bound of a window's end, either
 * outcome is right and the checks accept both. On a lattice, where no sound arithmetic rounds, they accept
 * only the exact outcome; that is what pins down the rules for ties and bounds. */
#ifndef TESTS_PATH_MODEL_H
#define TESTS_PATH_MODEL_H

#include "layout.h"
#include "oracle.h"

typedef struct model_segment {
    segdist_point a, b;
    int32_t index;
    exact start, end; /* arc lengths */
} model_segment;

typedef struct path_model {
    segdist_path *path;
    bool closed, extended, on_lattice;
    size_t count;
    model_segment *segments; /* those with a length, or else the first */
    exact length;
    double magnitude;
    const laid_out *vertices;
    size_t mark;
} path_model;

/* Builds the path too, and checks its length. `vertices` must outlive the model. Models hold exact numbers,
 * so they are destroyed in the reverse order of their creation. */
path_model path_model_create(const laid_out *vertices, uint32_t flags, const segdist_options *options);
void path_model_destroy(path_model *model);

/* Replaces the vertices through segdist_path_set. */
void path_model_set(path_model *model, const laid_out *vertices);

/* A small multiple of a quarter. */
bool is_lattice_value(double value);

/* The unit of the bound on an arc length: the magnitude, the path's length and `extra`. */
exact arc_unit(const path_model *model, double magnitude, double extra);

/* How far a path's idea of an arc length may be from the model's. */
exact arc_doubt(exact unit, bool on_lattice);

/* s less whole laps of the length that the path reports. */
exact wrapped(const path_model *model, double s);

/* The place with arc length s on the segment's line. */
true_place place_at(const model_segment *segment, exact s);

void check_pose(const path_model *model, double s, double l);

#endif
