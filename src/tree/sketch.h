/* A sketch is a copy of a tree's boxes and segments in floats. Searches from a point use it to narrow down
 * their candidates, because a vector and the cache hold twice as many floats as doubles. No answer comes from
 * it. This header declares how it is built and kept up to date, and which queries it can serve. */
#ifndef SEGDIST_TREE_SKETCH_H
#define SEGDIST_TREE_SKETCH_H

#include "tree/tree.h"

/* These are in the sketch's units. Every box lies within SKETCH_RANGE of the origin. Missing children and
 * spare slots lie at SKETCH_NOWHERE, which is far beyond that, but whose square still fits in a float. */
#define SKETCH_RANGE 0x1p30
#define SKETCH_NOWHERE 0x1p40F

/* Each side of a box moves outwards by BOX_ERROR times its coordinate. That covers the rounding of the side,
 * and that of a query which is as far from the origin. What remains of a query's error is one rounding of its
 * distance from the box. BOX_FLOOR is added too, so that even one rounding error of the smallest box is
 * larger than anything that underflows. */
#define BOX_ERROR 0x1p-22F
#define BOX_FLOOR 0x1p-12F

INLINE float margin_at(float x) { return fabsf(x) * BOX_ERROR + BOX_FLOOR; }

/* Returns the girth (width plus height) below which a box at (x, y) consists mostly of its margins. */
INLINE float blur_at(float x, float y) { return 4 * (margin_at(x) + margin_at(y)); }

/* Returns the size in bytes of the sketch of a packed tree of up to `count` segments. */
uint64_t segdist__sketch_size(uint32_t count);

/* Builds the sketch of a tree that was just packed. The memory must be aligned to a cache line, with room for
 * `leaves` leaves and then the nodes. A tree for which floats are too coarse gets no sketch. */
void segdist__sketch_draw(tree *t, void *memory, uint32_t leaves);

/* These draw the parts of a paged tree, in the sketch's frame as it is: one box of a node, all its boxes, or
 * a leaf that has the given box. A part beyond the sketch's range is drawn wrongly or not at all. */
void segdist__sketch_child(const tree *t, node_record *parent, unsigned i);
void segdist__sketch_node(const tree *t, node_record *record);
void segdist__sketch_leaf(const tree *t, leaf_record *record, box around);

typedef struct float_box {
    float min_x, min_y, max_x, max_y;
} float_box;

/* Converts a box of the tree as a node's are converted. */
float_box segdist__sketch_box(const tree *t, box b);

/* Returns the radius that a complete sketch of a paged tree can serve now, which is 0 while any part is
 * beyond its range. `all` is the box around the tree. */
double segdist__sketch_radius(const tree *t, box all);

INLINE bool has_sketch(const tree *t) { return t->sketch.radius > 0; }

/* Whether a search from p can use the sketch. It is false if the tree has none. */
INLINE bool is_on_sketch(const tree *t, segdist_point p) {
    return greater(fabs(p.x - t->sketch.frame.origin.x), fabs(p.y - t->sketch.frame.origin.y)) <
           t->sketch.radius;
}

/* Returns the difference of two points in the sketch's axes and units, still in doubles. */
INLINE segdist_point step_in_sketch(const tree *t, segdist_point d) {
    const tree_frame *frame = &t->sketch.frame;
    const segdist_point v = {d.x * frame->scale, d.y * frame->scale};
    return UNLIKELY(frame->axis.y != 0) ? turned_into(frame, v) : v;
}

INLINE segdist_point in_sketch(const tree *t, segdist_point p) {
    return step_in_sketch(t, minus(p, t->sketch.frame.origin));
}

#endif
