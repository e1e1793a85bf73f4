/* The boxes and segments that a search of part of a path may look at. */
#ifndef SEGDIST_KERNELS_SCOPE_H
#define SEGDIST_KERNELS_SCOPE_H

#include "kernels/cone.h"
#include "kernels/walk.h"

/* The segments in a range of slots that point into a cone. */
typedef struct scope {
    bool narrow; /* false for the whole tree */
    slot_range range;
    const cone *cone; /* may be NULL */
} scope;

INLINE scope whole_scope(const tree *t) { return (scope){false, {0, t->count}, NULL}; }

INLINE scope scope_of(const selection *kept, slot_range range) {
    return (scope){narrows(kept), range, kept->has_cone ? &kept->cone : NULL};
}

/* A walk's keys from a point, with the boxes outside the range beyond any reach. */
INLINE wide keys_in_scope(scope in, wide_point p, wide_box boxes, place at) {
    wide keys = box_square_to(boxes, p);
    if (!in.narrow)
        return keys;
    unsigned shift = LEAF_BITS + at.level * FANOUT_BITS;
    slot_range children = {in.range.first >> shift, ((in.range.end - 1) >> shift) + 1};
    return wide_select(mask_of_bits(bits_in_range(at.number, children)), keys, wide_splat(VISITED));
}

/* A bit for each slot of a leaf. */
typedef struct leaf_bits {
    unsigned kept, joined;
} leaf_bits;

INLINE leaf_bits leaf_in_scope(scope in, const tree *t, uint32_t leaf_number) {
    leaf_bits bits = {slots_in_range(leaf_number, in.range), t->joined[leaf_number]};
    if (!in.narrow)
        return bits;
    for (unsigned i = 0; i < LEAF_SIZE && in.cone; i += LANES) {
        wide_ends s = leaf_ends(&t->leaves[leaf_number], i);
        bits.kept &= ~(mask_bits(~in_cone(in.cone, s.a, s.b)) << i);
    }
    /* A segment gives up its start only to one that is known to be kept. */
    bits.joined &= bits.kept << 1 | (!in.cone && leaf_number * LEAF_SIZE > in.range.first);
    return bits;
}

#endif
