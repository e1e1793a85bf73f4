/* Bounds in floats on where a ray meets boxes and segments. The ray's direction d is scaled so that |dx| +
 * |dy| is 1, and a key is the multiple of d that the ray has travelled. In the derivations, u is a float's
 * rounding, FLOAT_U, and the size of a vector is that sum. */
#ifndef SEGDIST_SEARCH_SKETCH_RAY_BOUNDS_TEMPLATE_H
#define SEGDIST_SEARCH_SKETCH_RAY_BOUNDS_TEMPLATE_H

#include "search/sketch/bounds_template.h"

/* A ray that is shorter than this, in the units of the floats, has no direction that they can trust. */
#define SHORTEST_RAY 0x1p-100

/* A longer ray is cut to this. It still passes everything within SKETCH_RANGE, and stops short of the missing
 * children at SKETCH_NOWHERE. */
#define LONGEST_RAY 0x1p38

typedef struct float_vector {
    floats x, y;
} float_vector;

INLINE floats float_cross(float_vector v, float_vector w) { return floats_mul_add(v.x, w.y, -(v.y * w.x)); }

/* Bounds on the key at which a ray meets a segment. `lower` is INT32_MAX if the ray certainly misses it, and
 * `upper` is INT32_MAX unless the ray certainly crosses it after its start. */
typedef struct crossing_bounds {
    ints lower, upper;
} crossing_bounds;

/* w leads from the ray's start to the segment's, and e along the segment. The segment's start is d x w to
 * the left of the ray, and its end is d x e farther. So `gap` is twice the amount by which the nearer end
 * misses the ray's line, and is negative if they lie on both sides. The ray meets the segment's line at the
 * key (w x e) / (d x e).
 *
 * The range R must be at least the size of w, and the span S at least that of e and at most R. w must be
 * within 8u R and e within 2u S. That puts d x w within 11u R, d x e within 5u S, `gap` within 40u R, and w x
 * e within 12u R S. The doubts exceed those by enough to cover the roundings of the quotients. */
INLINE crossing_bounds bound_crossing(float_vector d, float_vector w, float_vector e, floats range,
                                      floats span) {
    const floats gap_doubt = range * (48 * FLOAT_U);
    const floats slant_doubt = span * (8 * FLOAT_U);
    const floats side_doubt = range * span * (24 * FLOAT_U);
    const floats left = float_cross(d, w);
    const floats signed_slant = float_cross(d, e);
    const floats slant = floats_abs(signed_slant);
    const floats gap = floats_abs(floats_mul_add(left, floats_splat(2), signed_slant)) - slant;
    /* Giving both terms of the quotient the slant's sign leaves it as it was. */
    const floats side = (floats)((ints)float_cross(w, e) ^ ((ints)signed_slant & INT32_MIN));
    const ints misses = (gap > gap_doubt) | ((side < -side_doubt) & (slant > slant_doubt));
    const ints is_unsure = (gap >= -gap_doubt) | (side <= side_doubt);
    const floats lower = (floats_abs(side) - side_doubt) / (slant + slant_doubt);
    const floats upper =
        (side + side_doubt) / (floats)ints_max((ints)(slant - slant_doubt), (ints)slant_doubt);
    return (crossing_bounds){ints_max((ints)lower, misses & INT32_MAX),
                             ints_max((ints)upper, is_unsure & INT32_MAX)};
}

/* A ray in a sketch's coordinates. */
typedef struct sketch_ray {
    sketch_point start;
    float_vector d;
    /* One over each coordinate of d: a little too small for the sides by which the ray enters a box, and a
     * little too large for those by which it leaves. */
    float_vector entering, leaving;
    size_t enters_x, enters_y; /* Where in a node the sides are by which it enters, in bytes. */
    int32_t reach;             /* A key above that of its end. */
} sketch_ray;

/* One over a coordinate of a ray's direction. To avoid dividing by 0, that is raised to a slope which strays
 * by far less than BOX_FLOOR across the sketch's whole range. */
INLINE floats inverse_slope(double d, double size) {
    return floats_splat((float)(size / copysign(greater(fabs(d), size * 0x1p-50), d)));
}

/* Returns false if the sketch does not serve the ray. */
INLINE bool set_sketch_ray(sketch_ray *r, const tree *t, segment_ends ray) {
    if (UNLIKELY(!is_on_sketch(t, ray.a)))
        return false;
    const segdist_point d = step_in_sketch(t, minus(ray.b, ray.a));
    const double size = fabs(d.x) + fabs(d.y);
    if (UNLIKELY(size < SHORTEST_RAY))
        return false;
    const floats x = inverse_slope(d.x, size), y = inverse_slope(d.y, size);
    const size_t opposite = offsetof(sketch_node, max_x);
    *r = (sketch_ray){.start = sketch_point_of(t, ray.a),
                      .d = {floats_splat((float)(d.x / size)), floats_splat((float)(d.y / size))},
                      .entering = {x * (1 - 8 * FLOAT_U), y * (1 - 8 * FLOAT_U)},
                      .leaving = {x * (1 + 8 * FLOAT_U), y * (1 + 8 * FLOAT_U)},
                      .enters_x = offsetof(sketch_node, min_x) + (signbit(d.x) != 0) * opposite,
                      .enters_y = offsetof(sketch_node, min_y) + (signbit(d.y) != 0) * opposite,
                      .reach = above_tags(floats_splat((float)lesser(size, LONGEST_RAY)))[0]};
    return true;
}

/* The keys at which a ray reaches a vector of sides, which starts at child `first`. */
INLINE floats keys_at_sides(const sketch_node *n, size_t offset, unsigned first, floats start,
                            floats inverse) {
    const float *sides = (const void *)((const char *)n + offset);
    return (floats_load(sides + first) - start) * inverse;
}

/* The slab test. The ray is between a box's left and right sides for one interval, and between its bottom and
 * top for another, and is in the box where the two overlap. The box's margin covers most of the rounding of
 * the start. What is left of that, the difference, the inverse and two products come to 5u. */
INLINE row bound_children_from_ray(const sketch_node *n, const sketch_ray *r) {
    COUNT(nodes, 1);
    const size_t opposite = offsetof(sketch_node, max_x); /* Flipping this bit gives a box's other side. */
    row keys;
    UNROLLED
    for (unsigned v = 0; v < ROW_VECTORS; v++) {
        const unsigned i = v * FLOAT_LANES;
        const ints enters =
            (ints)greatest_of(keys_at_sides(n, r->enters_x, i, r->start.x, r->entering.x),
                              keys_at_sides(n, r->enters_y, i, r->start.y, r->entering.y), (floats){0});
        const ints leaves =
            ints_min((ints)keys_at_sides(n, r->enters_x ^ opposite, i, r->start.x, r->leaving.x),
                     (ints)keys_at_sides(n, r->enters_y ^ opposite, i, r->start.y, r->leaving.y));
        keys.keys[v] = tagged_keys(enters | ((enters > leaves) & INT32_MAX), i);
    }
    return keys;
}

typedef struct leaf_crossings {
    row lower, upper;
} leaf_crossings;

/* Bounds the crossings of a leaf's segments. The leaf's girth serves as their span, and bounds_of_leaf
 * derives the errors of w and e. */
INLINE leaf_crossings bound_crossings_in_leaf(const tree *t, sketch_visit at, const sketch_ray *r) {
    COUNT(leaves, 1);
    const sketch_leaf *l = sketched_leaf(t, at.number);
    const floats x = offset_in_leaf(r->start.x, r->start.lost_x, &at.parent->min_x[at.child]);
    const floats y = offset_in_leaf(r->start.y, r->start.lost_y, &at.parent->min_y[at.child]);
    const floats girth = floats_splat(girth_of(at));
    const floats range = floats_abs(x) + floats_abs(y) + girth;
    leaf_crossings all;
    UNROLLED
    for (unsigned v = 0; v < ROW_VECTORS; v++) {
        const unsigned i = v * FLOAT_LANES;
        const crossing_bounds bounds =
            bound_crossing(r->d, (float_vector){floats_load(l->x + i) - x, floats_load(l->y + i) - y},
                           (float_vector){floats_load(l->dx + i), floats_load(l->dy + i)}, range, girth);
        all.lower.keys[v] = bounds.lower;
        all.upper.keys[v] = bounds.upper;
    }
    return all;
}

#endif
