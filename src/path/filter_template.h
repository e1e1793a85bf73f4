/* The filter that makes a walk of a path's tree skip the nodes and segments outside a window or a range of
 * headings. */
#ifndef SEGDIST_PATH_FILTER_TEMPLATE_H
#define SEGDIST_PATH_FILTER_TEMPLATE_H

#include "path/heading_filter_template.h"
#include "search/walk/query_template.h"

/* The part of a path that a walk may match: the segments in two ranges of slots whose heading is kept. */
typedef struct path_part {
    slot_range ranges[2];
    const path_geometry *line;
    const heading_filter *heading; /* may be NULL */
} path_part;

/* Returns a mask whose bit i is set if first + i is in the range, for i below LEAF_SIZE. It is the bits below
 * `upto` without those below `before`. */
INLINE unsigned bits_in_range(uint32_t first, slot_range range) {
    int64_t before = (int64_t)range.first - first;
    int64_t upto = (int64_t)range.end - first;
    before = before < 0 ? 0 : before;
    before = before > LEAF_SIZE ? LEAF_SIZE : before;
    upto = upto < 0 ? 0 : upto;
    upto = upto > LEAF_SIZE ? LEAF_SIZE : upto;
    return ((1U << upto) - 1) & ~0U << before;
}

/* Returns a bit for each child of a node that may hold a segment of the part. A child at this level holds
 * 2^shift consecutive slots, so shifting a range of slots gives a range of children. */
INLINE unsigned children_in_part(const void *self, unsigned level, uint32_t node_number) {
    const path_part *part = self;
    const unsigned shift = LEAF_BITS + level * FANOUT_BITS;
    unsigned kept = 0;
    for (const slot_range *r = part->ranges; r < part->ranges + 2; r++)
        if (r->first < r->end)
            kept |= bits_in_range(node_number * FANOUT,
                                  (slot_range){r->first >> shift, ((r->end - 1) >> shift) + 1});
    if (part->heading)
        kept &= children_with_headings(
            &part->line->headings[node_position(&part->line->tree, level, node_number)],
            part->heading->bounds);
    return kept;
}

/* Narrows a leaf's slots to those in the part. A joined segment leaves its first vertex to the segment before
 * it, so it stays joined only if that segment is kept too: hence kept << 1. For the leaf's first slot that
 * segment is in the previous leaf. Its heading is not tested, so with a heading filter it counts as not kept,
 * which is always safe. */
INLINE leaf_bits slots_in_part(const void *self, const tree *t, uint32_t leaf_number, leaf_bits held) {
    const path_part *part = self;
    const uint32_t first = leaf_number * LEAF_SIZE;
    unsigned kept = 0, previous_is_kept = 0;
    for (const slot_range *r = part->ranges; r < part->ranges + 2; r++) {
        if (r->first < r->end)
            kept |= bits_in_range(first, *r);
        previous_is_kept |= !part->heading && r->first < first && first <= r->end;
    }
    for (unsigned i = 0; i < LEAF_SIZE && part->heading; i += LANES) {
        const wide_ends s = leaf_ends(&t->leaves[leaf_number], i);
        kept &= ~(mask_bits(~has_heading(part->heading, s.a, s.b)) << i);
    }
    return (leaf_bits){kept & held.kept, held.joined & (kept << 1 | previous_is_kept)};
}

INLINE filter filter_of_part(path_part *part, const path_geometry *line, const path_filter *kept,
                             slot_range first, slot_range second) {
    *part = (path_part){{first, second}, line, kept->has_heading ? &kept->heading : NULL};
    return (filter){.self = part, .children = children_in_part, .slots = slots_in_part};
}

#endif
