/* The spline that a frame approximates, found by other means. MPFR solves for its slopes by relaxation. What
 * is left is well conditioned, and is done in doubles, a piece at a time and in units of its chord. */
#ifndef TESTS_SPLINE_MODEL_H
#define TESTS_SPLINE_MODEL_H

#include <segdist/segdist.h>

#include <stdbool.h>

enum { ARC_STEPS = 32 };

typedef struct model_piece {
    segdist_point from, to;
    segdist_point terms[3];     /* of u, u^2 and u^3 */
    double arcs[ARC_STEPS + 1]; /* up to equal steps of u */
    double chord, start, end;   /* the last two are its s */
    int32_t name;
} model_piece;

typedef struct spline_model {
    model_piece *pieces;
    size_t count; /* 0 if too few vertices are kept */
    bool closed;
    double least_speed;
    double length; /* set only if the least speed is 0.01 or more */
    double magnitude;
} spline_model;

spline_model spline_model_create(const segdist_point *vertices, size_t count, bool closed);
void spline_model_destroy(const spline_model *model);

typedef struct model_point {
    segdist_point offset, tangent;    /* the first is from the piece's start */
    double curvature, curvature_rate; /* in chords */
} model_point;

model_point piece_point(const model_piece *piece, double u);

/* p less the point at u. */
segdist_point piece_gap(const model_piece *piece, double u, segdist_point p);

double piece_s(const model_piece *piece, double u);

/* The u at an s, which is clamped to the piece. */
double piece_parameter(const model_piece *piece, double s);

/* Where a function with one minimum in [low, high] has it. */
double minimise(double (*function)(const void *context, double x), const void *context, double low,
                double high);

static inline double dot_of(segdist_point u, segdist_point v) { return u.x * v.x + u.y * v.y; }
static inline double cross_of(segdist_point u, segdist_point v) { return u.x * v.y - u.y * v.x; }

#endif
