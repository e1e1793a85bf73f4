/* The functions of segment.h, and the segment handle. */
#include <segdist/segment.h>

#include <stdalign.h>

#include "api/dispatch.h"
#include "platform/options.h"
#include "segment/blank.h"
#include "segment/direction.h"
#include "segment/limits.h"

double segdist_distance(segdist_point p, segdist_point a, segdist_point b) {
    return kernels()->distance(p, a, b);
}

double segdist_distance_squared(segdist_point p, segdist_point a, segdist_point b) {
    return kernels()->distance_squared(p, a, b);
}

int32_t segdist_side(segdist_point p, segdist_point a, segdist_point b) { return kernels()->side(p, a, b); }

int32_t segdist_on_segment(segdist_point p, segdist_point a, segdist_point b, double tolerance) {
    return is_limit(tolerance) ? kernels()->on_segment(p, a, b, tolerance) : -1;
}

segdist_status segdist_closest(segdist_point p, segdist_point a, segdist_point b,
                               segdist_closest_point *out) {
    return out ? kernels()->closest(p, a, b, out) : SEGDIST_ERROR_ARGUMENT;
}

segdist_status segdist_relate(segdist_point p, segdist_point a, segdist_point b, segdist_line_relation *out) {
    return out ? kernels()->relate(p, a, b, out) : SEGDIST_ERROR_ARGUMENT;
}

static bool are_finite(segment_ends ab, segment_ends cd) {
    return is_finite_point(ab.a) && is_finite_point(ab.b) && is_finite_point(cd.a) && is_finite_point(cd.b);
}

double segdist_pair_distance(segdist_point a, segdist_point b, segdist_point c, segdist_point d) {
    const segment_ends ab = {a, b}, cd = {c, d};
    return are_finite(ab, cd) ? kernels()->pair_distance(ab, cd) : NOT_A_NUMBER;
}

int32_t segdist_pair_within(segdist_point a, segdist_point b, segdist_point c, segdist_point d,
                            double tolerance) {
    const segment_ends ab = {a, b}, cd = {c, d};
    return are_finite(ab, cd) && is_limit(tolerance) ? kernels()->pair_within(ab, cd, tolerance) : -1;
}

int32_t segdist_pair_intersects(segdist_point a, segdist_point b, segdist_point c, segdist_point d) {
    const segment_ends ab = {a, b}, cd = {c, d};
    return are_finite(ab, cd) ? kernels()->pair_intersects(ab, cd) : -1;
}

segdist_status segdist_pair_closest(segdist_point a, segdist_point b, segdist_point c, segdist_point d,
                                    segdist_closest_pair *out) {
    const segment_ends ab = {a, b}, cd = {c, d};
    if (!out)
        return SEGDIST_ERROR_ARGUMENT;
    if (!are_finite(ab, cd)) {
        *out = BLANK_PAIR;
        return SEGDIST_ERROR_NOT_FINITE;
    }
    *out = kernels()->pair_closest(ab, cd);
    return SEGDIST_OK;
}

segdist_status segdist_pair_intersection(segdist_point a, segdist_point b, segdist_point c, segdist_point d,
                                         segdist_point out[2]) {
    const segment_ends ab = {a, b}, cd = {c, d};
    if (!out)
        return SEGDIST_ERROR_ARGUMENT;
    out[0] = out[1] = NO_POINT;
    if (!are_finite(ab, cd))
        return SEGDIST_ERROR_NOT_FINITE;
    return kernels()->pair_intersection(ab, cd, out) ? SEGDIST_OK : SEGDIST_NO_MATCH;
}

segdist_status segdist_pair_clip(segdist_point a, segdist_point b, segdist_point c, segdist_point d,
                                 double radius, double t[2]) {
    if (!t)
        return SEGDIST_ERROR_ARGUMENT;
    t[0] = NOT_A_NUMBER;
    t[1] = NOT_A_NUMBER;
    const segment_ends ab = {a, b};
    const segment_ends cd = {c, d};
    if (!is_limit(radius))
        return SEGDIST_ERROR_ARGUMENT;
    if (radius > MAX_COORDINATE || ends_status(a, b) != SEGDIST_OK || ends_status(c, d) != SEGDIST_OK)
        return are_finite(ab, cd) ? SEGDIST_ERROR_TOO_LARGE : SEGDIST_ERROR_NOT_FINITE;
    return kernels()->pair_clip(ab, cd, radius, t) ? SEGDIST_OK : SEGDIST_NO_MATCH;
}

struct segdist_segment {
    prepared_segment prepared;
    /* Keeping these here saves each query a look at the table of kernels. */
    prepared_measure_kernel *distance, *distance_squared;
    segdist_options options;
};

/* A NULL handle stands for a segment of NaN, which every function then reports in its own way. */
static const prepared_segment *prepared(const segdist_segment *handle) {
    static const prepared_segment none = {{NOT_A_NUMBER, NOT_A_NUMBER},
                                          {NOT_A_NUMBER, NOT_A_NUMBER},
                                          {NOT_A_NUMBER, NOT_A_NUMBER},
                                          {0, 0},
                                          NOT_A_NUMBER};
    return handle ? &handle->prepared : &none;
}

segdist_status segdist_segment_create(segdist_point a, segdist_point b, const segdist_options *options,
                                      segdist_segment **out) {
    if (!out)
        return SEGDIST_ERROR_ARGUMENT;
    *out = NULL;
    segdist_options chosen;
    if (!segdist__read_options(options, &chosen))
        return SEGDIST_ERROR_ARGUMENT;
    if (!is_finite_point(a) || !is_finite_point(b))
        return SEGDIST_ERROR_NOT_FINITE;
    segdist_segment *handle = segdist__allocate(&chosen, sizeof *handle, alignof(segdist_segment));
    if (!handle)
        return SEGDIST_ERROR_NO_MEMORY;
    handle->options = chosen;
    handle->distance = kernels()->prepared_distance;
    handle->distance_squared = kernels()->prepared_distance_squared;
    kernels()->prepare(a, b, &handle->prepared);
    *out = handle;
    return SEGDIST_OK;
}

segdist_status segdist_segment_set(segdist_segment *segment, segdist_point a, segdist_point b) {
    if (!segment)
        return SEGDIST_ERROR_ARGUMENT;
    if (!is_finite_point(a) || !is_finite_point(b))
        return SEGDIST_ERROR_NOT_FINITE;
    kernels()->prepare(a, b, &segment->prepared);
    return SEGDIST_OK;
}

void segdist_segment_destroy(segdist_segment *segment) {
    if (segment)
        segdist__release(&segment->options, segment, sizeof *segment, alignof(segdist_segment));
}

segdist_point segdist_segment_start(const segdist_segment *segment) { return prepared(segment)->a; }
segdist_point segdist_segment_end(const segdist_segment *segment) { return prepared(segment)->b; }

/* Adds first, since halving first would round subnormals, unless the sum overflows. */
static double midway(double a, double b) { return (isinf(a + b) ? a / 2 + b / 2 : (a + b) / 2) + 0.0; }

segdist_point segdist_segment_center(const segdist_segment *segment) {
    const prepared_segment *s = prepared(segment);
    return (segdist_point){midway(s->a.x, s->b.x), midway(s->a.y, s->b.y)};
}

segdist_point segdist_segment_direction(const segdist_segment *segment) {
    return segdist__direction(prepared(segment)->a, prepared(segment)->b);
}

double segdist_segment_length(const segdist_segment *segment) {
    const prepared_segment *s = prepared(segment);
    return kernels()->distance(s->b, s->a, s->a);
}

double segdist_segment_heading(const segdist_segment *segment) {
    return segdist__heading(prepared(segment)->a, prepared(segment)->b);
}

double segdist_segment_distance(const segdist_segment *segment, segdist_point p) {
    return segment ? segment->distance(&segment->prepared, p) : NOT_A_NUMBER;
}

double segdist_segment_distance_squared(const segdist_segment *segment, segdist_point p) {
    return segment ? segment->distance_squared(&segment->prepared, p) : NOT_A_NUMBER;
}

int32_t segdist_segment_side(const segdist_segment *segment, segdist_point p) {
    return segdist_side(p, prepared(segment)->a, prepared(segment)->b);
}

int32_t segdist_segment_within(const segdist_segment *segment, segdist_point p, double tolerance) {
    return segdist_on_segment(p, prepared(segment)->a, prepared(segment)->b, tolerance);
}

segdist_status segdist_segment_closest(const segdist_segment *segment, segdist_point p,
                                       segdist_closest_point *out) {
    segdist_status status = segdist_closest(p, prepared(segment)->a, prepared(segment)->b, out);
    return segment ? status : SEGDIST_ERROR_ARGUMENT;
}

segdist_status segdist_segment_relate(const segdist_segment *segment, segdist_point p,
                                      segdist_line_relation *out) {
    segdist_status status = segdist_relate(p, prepared(segment)->a, prepared(segment)->b, out);
    return segment ? status : SEGDIST_ERROR_ARGUMENT;
}
