/* Checks a tree's invariants, for assertions. It is compiled only with SEGDIST_INTERNAL_CHECKS. */
#include "tree/editable.h"
#include "tree/line_lists.h"
#include "tree/sketch.h"

static bool box_holds(box b, segdist_point p) {
    return b.low.x <= p.x && p.x <= b.high.x && b.low.y <= p.y && p.y <= b.high.y;
}

static bool end_is_enclosed(const tree *t, box around, segdist_point p) {
    return hypot(p.x - t->centre.x, p.y - t->centre.y) <= t->radius &&
           box_holds(around, in_frame(&t->frame, p, t->frame.scale));
}

/* A search measures spare slots too, so each must repeat a segment that is held. */
static bool repeats_a_held_segment(const leaf *l, unsigned held, segment_ends s) {
    FOR_EACH_BIT (i, held)
        if (same_point(s.a, leaf_segment(l, i).a) && same_point(s.b, leaf_segment(l, i).b))
            return true;
    return false;
}

static box sketched_box(const tree *t, unsigned level, uint32_t place) {
    const sketch_node *n = sketched_node(t, level, place / FANOUT);
    const unsigned i = place % FANOUT;
    return (box){{(double)n->min_x[i], (double)n->min_y[i]}, {(double)n->max_x[i], (double)n->max_y[i]}};
}

/* Whether a point is inside its leaf's box in the sketch, and its copy (x, y) is within a few roundings of
 * it. */
static bool is_drawn_at(segdist_point exact, double x, double y, box around) {
    return box_holds(around, exact) && hypot(x - exact.x, y - exact.y) <= longer_side(around) * 0x1p-22;
}

static bool leaf_is_sketched(const tree *t, uint32_t number, box around) {
    const sketch_leaf *l = sketched_leaf(t, number);
    bool valid = true;
    for (unsigned i = 0; i < LEAF_SIZE && valid; i++) {
        const segment_ends s = leaf_segment(tree_leaf(t, number), i);
        const double x = around.low.x + (double)l->x[i], y = around.low.y + (double)l->y[i];
        valid = tree_flags(t, number).held >> i & 1
                    ? is_drawn_at(in_sketch(t, s.a), x, y, around) &&
                          is_drawn_at(in_sketch(t, s.b), x + (double)l->dx[i], y + (double)l->dy[i], around)
                    : l->x[i] == SKETCH_NOWHERE;
    }
    return valid;
}

/* Whether the sketch matches the child at a place. That child must have passed the other checks. */
static bool child_is_sketched(const tree *t, unsigned level, uint32_t place) {
    const box around = sketched_box(t, level, place);
    if (tree_box(t, level, place).low.x == NOWHERE)
        return around.low.x > 8 * SKETCH_RANGE;
    const uint32_t child = child_of(t, level, place / FANOUT, place % FANOUT);
    bool valid = level > 0 || leaf_is_sketched(t, child, around);
    for (unsigned i = 0; i < FANOUT && level > 0 && valid; i++) {
        const box b = sketched_box(t, level - 1, child * FANOUT + i);
        valid = b.low.x > 8 * SKETCH_RANGE || (box_holds(around, b.low) && box_holds(around, b.high));
    }
    return valid;
}

/* This and node_is_valid add the number of segments that they find to *count. */
static bool leaf_is_valid(const tree *t, uint32_t number, box around, uint32_t *count) {
    const leaf *l = tree_leaf(t, number);
    const leaf_flags flags = tree_flags(t, number);
    bool valid = (flags.joined & ~flags.held) == 0;
    for (unsigned i = 0; i < LEAF_SIZE && valid; i++) {
        const segment_ends s = leaf_segment(l, i);
        if (flags.held >> i & 1) {
            ++*count;
            /* A joined segment needs one with a lower number, so its own is at least 1. */
            valid = number * LEAF_SIZE + i < t->count && l->segment[i] >= (flags.joined >> i & 1) &&
                    l->line[i] >= 0 && end_is_enclosed(t, around, s.a) && end_is_enclosed(t, around, s.b);
        } else {
            valid = repeats_a_held_segment(l, flags.held, s);
        }
    }
    return valid;
}

// NOLINTNEXTLINE(misc-no-recursion): at most MAX_HEIGHT deep
static bool node_is_valid(const tree *t, unsigned level, uint32_t number, box around, uint32_t *count) {
    bool valid = true;
    for (unsigned i = 0; i < FANOUT && valid; i++) {
        const box b = tree_box(t, level, number * FANOUT + i);
        const uint32_t child = child_of(t, level, number, i);
        /* The shift gives the highest number that a child on this level of a packed tree can have. */
        if (b.low.x != NOWHERE)
            valid = (is_paged(t) || child <= (t->count - 1) >> (LEAF_BITS + level * FANOUT_BITS)) &&
                    box_holds(around, b.low) && box_holds(around, b.high) &&
                    (level > 0 ? node_is_valid(t, level - 1, child, b, count)
                               : leaf_is_valid(t, child, b, count));
        valid = valid && (!has_sketch(t) || child_is_sketched(t, level, number * FANOUT + i));
    }
    return valid;
}

/* Whether the list of a node, and those of the nodes below it, have every line that their children have. */
// NOLINTNEXTLINE(misc-no-recursion): at most MAX_HEIGHT deep
static bool lines_are_listed(const tree *t, unsigned level, uint32_t number) {
    bool valid = true;
    for (unsigned i = 0; i < FANOUT && valid; i++) {
        if (tree_node(t, level, number)->min_x[i] == NOWHERE)
            continue;
        const uint32_t child = child_of(t, level, number, i);
        const int32_t *lines =
            level == 0 ? tree_leaf(t, child)->line : lines_below(t, level - 1, child)->lines;
        for (unsigned k = 0; k < FANOUT; k++)
            valid = valid && allows_line(lines_below(t, level, number), lines[k]);
        valid = valid && (level == 0 || lines_are_listed(t, level - 1, child));
    }
    return valid;
}

bool segdist__tree_is_valid(const tree *t, uint32_t held) {
    const box everywhere = {{-UNBOUNDED, -UNBOUNDED}, {UNBOUNDED, UNBOUNDED}};
    uint32_t count = 0;
    bool valid = t->height > 0 ? node_is_valid(t, t->height - 1, 0, everywhere, &count)
                               : leaves_for(t->count) <= MAX_SCANNED_LEAVES;
    for (uint32_t number = 0; t->height == 0 && valid && number < leaves_for(t->count); number++)
        valid = leaf_is_valid(t, number, everywhere, &count);
    return valid && count == held &&
           (t->height == 0 || !has_line_lists(t) || lines_are_listed(t, t->height - 1, 0));
}

/* Whether a leaf's segments are in the table, and each that is joined follows on from the one before. */
static bool leaf_is_listed(const editable *e, uint32_t number) {
    const leaf_record *record = leaf_record_of(&e->tree, number);
    bool valid = record->flags.held != 0;
    FOR_EACH_BIT (i, record->flags.held) {
        const table_record *own = entry_of(&e->slots, record->leaf.segment[i]);
        valid = valid && own && own->slot == number * LEAF_SIZE + i;
        if (record->flags.joined >> i & 1) {
            const table_record *before = entry_of(&e->slots, record->leaf.segment[i] - 1);
            valid = valid && before &&
                    same_point(tree_segment(&e->tree, before->slot).b, leaf_segment(&record->leaf, i).a);
        }
    }
    return valid;
}

/* Whether a node's children know their places, and are on the level below. */
static bool children_agree(const editable *e, uint32_t number) {
    const node_record *record = node_record_of(&e->tree, number);
    bool valid = number == 0 ? record->level == e->tree.height - 1 : record->present != 0;
    for (unsigned i = 0; i < FANOUT && valid; i++) {
        const uint32_t child = record->children[i];
        if (child_box(&record->boxes, i).low.x == NOWHERE)
            valid = !(record->present >> i & 1) && child == 0;
        else
            valid = record->present >> i & 1 &&
                    child < (record->level == 0 ? e->leaf_count : e->node_count) &&
                    *place_of(e, record->level, child) == number * FANOUT + i &&
                    (record->level == 0 || node_record_of(&e->tree, child)->level == record->level - 1);
    }
    return valid;
}

/* The work of the check is not counted as the edit's. */
bool segdist__editable_is_valid(const editable *e) {
    const work_counters work = segdist__work;
    bool valid = true;
    for (uint32_t number = 0; number < e->node_count && valid; number++)
        valid = children_agree(e, number);
    for (uint32_t number = 0; number < e->leaf_count && valid; number++)
        valid = leaf_is_listed(e, number);
    valid = valid && segdist__tree_is_valid(&e->tree, e->slots.count);
    segdist__work = work;
    return valid;
}
