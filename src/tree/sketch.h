/* Drawing a tree's sketch: the copy in floats that searches from a point go by. */
#ifndef SEGDIST_TREE_SKETCH_H
#define SEGDIST_TREE_SKETCH_H

#include "tree/tree.h"

/* In the sketch's units. Everything is drawn within the first, and missing children and spare slots lie at
 * the second. No square overflows. */
#define SKETCH_RANGE 0x1p30
#define SKETCH_NOWHERE 0x1p40F

/* A box is widened by this share of its coordinates, which covers their rounding and that of a query as far
 * out; the rest of a query's error is a rounding of its distance. The floor keeps a rounding of any box above
 * what underflows. */
#define BOX_ERROR 0x1p-22F
#define BOX_FLOOR 0x1p-12F

INLINE float margin_at(float x) { return fabsf(x) * BOX_ERROR + BOX_FLOOR; }

/* A box whose width and height come to less than this is mostly margin. */
INLINE float blur_at(float x, float y) { return 4 * (margin_at(x) + margin_at(y)); }

/* The bytes for the sketch of so many leaves and nodes, or of a packed tree of up to `count` segments. */
INLINE uint64_t sketch_size(uint64_t leaves, uint64_t nodes) {
    return leaves * sizeof(sketch_leaf) + nodes * sizeof(sketch_node);
}

uint64_t segdist__sketch_size(uint32_t count);

/* Draws a tree that was just packed or made editable, in cache-line aligned memory that has room for `leaves`
 * leaves and then the nodes. A tree that floats cannot show gets no sketch. */
void segdist__sketch_draw(tree *t, void *memory, uint32_t leaves);

/* After an edit, draws one child's box again, and on level 0 its segments. It gives up a sketch that the box
 * has outgrown. */
void segdist__sketch_renew(tree *t, unsigned level, uint32_t place);

INLINE bool has_sketch(const tree *t) { return t->sketch.radius > 0; }

/* Whether the sketch serves a query. It never does if there is none. */
INLINE bool is_on_sketch(const tree *t, segdist_point p) {
    return greater(fabs(p.x - t->sketch.frame.origin.x), fabs(p.y - t->sketch.frame.origin.y)) <
           t->sketch.radius;
}

INLINE segdist_point in_sketch(const tree *t, segdist_point p) {
    const tree_frame *frame = &t->sketch.frame;
    const segdist_point v = {(p.x - frame->origin.x) * frame->scale, (p.y - frame->origin.y) * frame->scale};
    return UNLIKELY(frame->axis.y != 0) ? turned_into(frame, v) : v;
}

#endif
