/* Bounds on the distance from a point to the boxes and segments of a tree's sketch. A key is a squared
 * distance in the sketch's units. In the derivations, u is a float's rounding, FLOAT_U. */
#ifndef SEGDIST_SEARCH_SKETCH_BOUNDS_TEMPLATE_H
#define SEGDIST_SEARCH_SKETCH_BOUNDS_TEMPLATE_H

#include "search/sketch/row_template.h"
#include "tree/sketch.h"

/* A point in the sketch's coordinates, in every lane. Adding `lost` to the rounded coordinates restores their
 * precision, once a nearby corner has been subtracted from them. */
typedef struct sketch_point {
    floats x, y, lost_x, lost_y;
} sketch_point;

INLINE sketch_point sketch_point_of(const tree *t, segdist_point p) {
    const segdist_point v = in_sketch(t, p);
    const float x = (float)v.x, y = (float)v.y;
    return (sketch_point){floats_splat(x), floats_splat(y), floats_splat((float)(v.x - (double)x)),
                          floats_splat((float)(v.y - (double)y))};
}

/* The last bits of a child's key say which child it is. */
INLINE unsigned child_in(int32_t key) { return (unsigned)key % FANOUT; }

/* Tags a vector of keys, which starts at child `first`. `& -FANOUT` clears the bits that the tags take. */
INLINE ints tagged_keys(ints keys, unsigned first) {
    return (keys & -FANOUT) | (INT_LANE_NUMBERS + (int32_t)first);
}

/* Bounds the keys of a node's children, for any point of the box from `low` to `high`. Each key's last
 * four bits are replaced by its child's number. Without those bits, the key's root exceeds the true
 * distance by less than 4u of it. */
INLINE row bound_children_from_box(const sketch_node *n, const sketch_point *low, const sketch_point *high) {
    COUNT(nodes, 1);
    row r;
    UNROLLED
    for (unsigned v = 0; v < ROW_VECTORS; v++) {
        const unsigned i = v * FLOAT_LANES;
        const floats square = sum_of_squares(
            gap_between(floats_load(n->min_x + i), floats_load(n->max_x + i), low->x, high->x),
            gap_between(floats_load(n->min_y + i), floats_load(n->max_y + i), low->y, high->y));
        r.keys[v] = tagged_keys((ints)square, i);
    }
    return r;
}

INLINE row bound_children(const sketch_node *n, const sketch_point *p) {
    return bound_children_from_box(n, p, p);
}

/* A leaf that is being entered: the node and the child that hold its box, and its own number. */
typedef struct sketch_visit {
    const sketch_node *parent;
    unsigned child;
    uint32_t number;
} sketch_visit;

/* A leaf's girth is the width of its box plus its height. The errors of its keys grow with that. */
INLINE float girth_of(sketch_visit v) {
    return (v.parent->max_x[v.child] - v.parent->min_x[v.child]) +
           (v.parent->max_y[v.child] - v.parent->min_y[v.child]);
}

/* One coordinate of a point, measured from the corner of a leaf's box as the leaf's segments are. */
INLINE floats offset_in_leaf(floats rounded, floats lost, const float *corner) {
    return (rounded - floats_repeat(corner)) + lost;
}

/* Estimates the keys of a leaf's segments. With w = p - a and d = b - a, `left` is how far p is beside the
 * segment's line, and `along - foot` how far it is beyond an end, each times the length. For a joined
 * segment the sign bit of `along` is cleared before it is clamped, which has the effect that fold_of
 * describes. */
INLINE row estimate_segments(const tree *t, sketch_visit at, unsigned joined, const sketch_point *p) {
    const sketch_leaf *l = sketched_leaf(t, at.number);
    const floats x = offset_in_leaf(p->x, p->lost_x, &at.parent->min_x[at.child]);
    const floats y = offset_in_leaf(p->y, p->lost_y, &at.parent->min_y[at.child]);
    row r;
    UNROLLED
    for (unsigned v = 0; v < ROW_VECTORS; v++) {
        const unsigned i = v * FLOAT_LANES;
        const floats wx = x - floats_load(l->x + i), wy = y - floats_load(l->y + i);
        const floats dx = floats_load(l->dx + i);
        const floats dy = floats_load(l->dy + i);
        const floats square = sum_of_squares(dx, dy);
        const floats along = floats_mul_add(wx, dx, wy * dy), left = floats_mul_add(wy, dx, -(wx * dy));
        const ints folded = (ints)along & (ints)floats_by_bits(joined >> i, (floats)ints_splat(INT32_MAX),
                                                               (floats)ints_splat(-1));
        const floats foot = (floats)ints_min(ints_max(folded, (ints){0}), (ints)square);
        r.keys[v] = (ints)(sum_of_squares(along - foot, left) * (1 / square));
    }
    return r;
}

/* Three bounds that follow from the least key of a leaf. */
typedef struct leaf_bounds {
    ints lower; /* No segment of the leaf that can win has a true squared distance under this. */
    ints reach; /* The true squared distance of the leaf's nearest is under this, as is its box's key. */
    ints rival; /* A segment whose key is not under this is certainly farther than the one with the least. */
} leaf_bounds;

/* Adds an error to a key's root: `share` roundings of the root, and `girth_share` roundings of the girth. */
INLINE floats with_error(floats root, float share, floats girth, float girth_share) {
    return floats_mul_add(root, floats_splat(1 + share * FLOAT_U), girth * (girth_share * FLOAT_U));
}

/* Raises a bound so that it stays above a key when a child's number replaces that key's last bits. */
INLINE ints above_tags(floats square) { return (ints)square + FANOUT; }

/* Let D be the true distance and S the girth, which is at least any segment's length, and at least 8u of
 * the leaf's coordinates. Rounding the start, `lost` and the three sums puts w within 3u D + 5u S, and d
 * is within 2u S. The dot and cross products add 2.5u (D + S), the distance past the end u D + 2u S, and
 * the last steps 3u D. So the root of a key is within 9.5u D + 12u S of D.
 *
 * Just after the start of a joined segment, the fold can double the error along the segment. That adds 20u
 * S to the root; its part in D is at right angles to the distance, and so of second order. Before that
 * start, the root is only known to be no less than D.
 *
 * Each bound has 2.5u D + u S more for its own roundings, and the reach also has the 4u D of a box's key. */
INLINE leaf_bounds bounds_of_leaf(ints least, floats girth) {
    const floats root = floats_sqrt((floats)least);
    const floats lower = (floats)ints_max((ints)with_error(root, -12, girth, -33), (ints){0});
    const floats upper = with_error(root, 16, girth, 13);
    const floats rival = with_error(root, 22, girth, 45);
    return (leaf_bounds){(ints)(lower * lower), above_tags(upper * upper), (ints)(rival * rival)};
}

/* A reach that is looser than that of bounds_of_leaf, but is ready sooner because it takes no root. It
 * uses (D + e)^2 <= (1 + b) D^2 + (1 + 1/b) e^2, with b = 2^-14. */
INLINE ints rough_reach(ints least, float girth) {
    return (ints)floats_mul_add((floats)least, floats_splat(1 + 0x1p-13F),
                                floats_splat(girth * girth * 0x1p-26F));
}

/* A reach above the key of every box and the lower bound of every segment that is within a squared distance.
 * The cap is beyond all of those, and short of the missing children. */
INLINE ints reach_of_square(double square) {
    return above_tags(
        floats_splat((float)(lesser(square, 16 * SKETCH_RANGE * SKETCH_RANGE) * (1 + 0x1p-20) + 0x1p-100)));
}

/* The reach that a search starts with, which comes from the caller's limit. */
INLINE ints reach_of_limit(const tree *t, double max_distance) {
    const double limit = max_distance * t->sketch.frame.scale;
    return reach_of_square(limit * limit);
}

#endif
