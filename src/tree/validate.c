#include "tree/tree.h"

static bool box_holds(box b, segdist_point p) {
    return b.low.x <= p.x && p.x <= b.high.x && b.low.y <= p.y && p.y <= b.high.y;
}

static bool end_is_enclosed(const tree *t, uint32_t leaf_number, segdist_point p) {
    return hypot(p.x - t->centre.x, p.y - t->centre.y) <= t->radius &&
           (t->height == 0 ||
            box_holds(child_box(t->levels[0], leaf_number), in_frame(&t->frame, p, t->frame.scale)));
}

/* A search measures spare slots too, so each must repeat a segment that is held. */
static bool slot_is_valid(const tree *t, uint32_t slot) {
    const uint32_t leaf_number = slot / LEAF_SIZE, bit = 1U << slot % LEAF_SIZE;
    const leaf_flags flags = t->flags[leaf_number];
    const segment_ends s = leaf_segment(&t->leaves[leaf_number], slot % LEAF_SIZE);
    if (slot >= t->count) {
        const segment_ends last = tree_segment(t, t->count - 1);
        return !((flags.held | flags.joined) & bit) && same_point(s.a, last.a) && same_point(s.b, last.b);
    }
    return (flags.held & bit) && tree_segment_number(t, slot) >= ((flags.joined & bit) != 0) &&
           tree_line_number(t, slot) >= 0 && end_is_enclosed(t, leaf_number, s.a) &&
           end_is_enclosed(t, leaf_number, s.b);
}

static bool level_is_valid(const tree *t, unsigned level, uint32_t children) {
    for (uint32_t child = 0; child < parents_for(children) * FANOUT; child++) {
        const box b = child_box(t->levels[level], child);
        const box parent = level + 1 < t->height ? child_box(t->levels[level + 1], child / FANOUT) : b;
        if (child < children ? !box_holds(parent, b.low) || !box_holds(parent, b.high) : b.low.x != NOWHERE)
            return false;
    }
    return true;
}

bool segdist__tree_is_valid(const tree *t) {
    uint32_t children = leaves_for(t->count);
    for (uint32_t slot = 0; slot < children * LEAF_SIZE; slot++)
        if (!slot_is_valid(t, slot))
            return false;
    for (unsigned level = 0; level < t->height; level++, children = parents_for(children))
        if (!level_is_valid(t, level, children))
            return false;
    return t->height > 0 ? children == 1 : children <= MAX_SCANNED_LEAVES;
}
