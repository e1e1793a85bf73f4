/* Outlines in motion, measured by brute force in long doubles. Those have at least eleven bits more than the
 * library works with, and a range in which no square underflows. Nothing here calls the library. */
#ifndef TESTS_FIGURE_H
#define TESTS_FIGURE_H

#include "check_shape.h"

typedef long double real;

typedef struct real_point {
    real x, y;
} real_point;

enum { MOST_FIGURE_VERTICES = 256 };

/* An outline and its trajectory. A segment is an open figure of two vertices with the one pose UNMOVED. */
typedef struct figure {
    segdist_point vertices[MOST_FIGURE_VERTICES];
    size_t count;
    bool solid;
    const pose *poses;
    size_t pose_count;
    real diagonal, radius; /* the D and the R of sweep.h */
} figure;

void figure_of_shape(const shape_model *model, const pose *poses, size_t pose_count, figure *out);
void figure_of_segment(segdist_point a, segdist_point b, figure *out);

/* Edge i runs from points[i] to points[i + 1]. */
typedef struct real_outline {
    real_point points[MOST_FIGURE_VERTICES + 1];
    size_t edge_count;
    bool solid;
} real_outline;

/* The figure at a time, by the motion that sweep.h describes. An axis that is not quite a unit vector may be
 * read in two ways: it scales the figure if `is_scaled`, and otherwise only turns it. */
void figure_at(const figure *f, real time, bool is_scaled, real_outline *out);

/* For the step from a whole time: a speed that no point of the figure exceeds, the largest coordinate
 * concerned, and the e R of sweep.h. */
typedef struct step_sizes {
    real speed, magnitude, stretch;
} step_sizes;
step_sizes sizes_of_step(const figure *f, size_t step);

static inline real_point real_point_of(segdist_point p) { return (real_point){p.x, p.y}; }
real distance_to_edge(real_point p, real_point a, real_point b);

/* These are 0 for what a solid outline contains. */
real distance_to_outline(real_point p, const real_outline *o);
real distance_between(const real_outline *a, const real_outline *b);

/* The least of a function on an interval, given a bound on its slope. It samples every stretch that could
 * hold a value under `enough`, down to a share of the interval, and then homes in on each dip. */
typedef real real_function(const void *context, real x);
real least_value(real_function *f, const void *context, real low, real high, real slope, real enough);

#endif
