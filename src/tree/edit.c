/* Edits a tree in place, in the manner of an R-tree.
 *
 * An insertion descends, each time into the child whose box would grow least, and splits the
 * leaf that it reaches if that is full. A removal marks its slot as spare, and frees a leaf or a node that
 * becomes empty. After either, the boxes above the leaf are recomputed until one does not change, and the
 * sketch is updated with each box. Left at that, the tree would decay, so each edit also wears its node
 * (balance.h). */
#include "tree/edit.h"

#include "tree/balance.h"
#include "tree/cut.h"
#include "tree/line_lists.h"
#include "tree/sketch.h"

/* A replacement stays in its leaf if the leaf's girth grows by at most this share, which is about what one
 * more segment adds to a leaf along a line. Staying saves a removal and an insertion, but loosens the box.
 * The "small moves" rows of the `edits` benchmark depend on it. */
#define NEARBY_GROWTH (1.0 / LEAF_SIZE)

/* Returns what it costs to make a box hold b. Growth in area and in girth both count, as lengths. A tiny
 * share of the box's own girth is added, so that the smallest wins among several that already hold b. A
 * missing child costs more than any other. */
INLINE double cost_of_holding(box own, box b) {
    const box grown = union_of(own, b);
    return sqrt(area(grown) - area(own)) + girth(grown) - girth(own) * (1 - 0x1p-20);
}

/* Returns the child that costs least to hold b. The node must have one. */
static uint32_t choose_child(const node_record *parent, box b) {
    double costs[FANOUT];
    PREFETCH(parent->children);
    /* The costs have a loop of their own, which the compiler can vectorise. */
    for (unsigned i = 0; i < FANOUT; i++)
        costs[i] = cost_of_holding(child_box(&parent->boxes, i), b);
    unsigned best = 0;
    double least = costs[0];
    for (unsigned i = 1; i < FANOUT; i++) {
        best = costs[i] < least ? i : best;
        least = lesser(costs[i], least);
    }
    COUNT(edited, FANOUT);
    return parent->children[best];
}

/* Returns the position of the only child whose box in floats holds b, or FANOUT or more. Each such child adds
 * FANOUT and its position to a sum, which the compiler can vectorise. */
INLINE unsigned sole_holder(const sketch_node *n, float_box b) {
    int sum = 0;
    NOT_UNROLLED
    for (int i = 0; i < FANOUT; i++) {
        const int holds = (n->min_x[i] <= b.min_x) & (n->min_y[i] <= b.min_y) & (n->max_x[i] >= b.max_x) &
                          (n->max_y[i] >= b.max_y);
        sum += -holds & (FANOUT + i);
    }
    return (unsigned)(sum - FANOUT);
}

static box box_of_leaf(const tree *t, uint32_t number) {
    return tree_box(t, 0, leaf_record_of(t, number)->place);
}

/* Returns the lowest node above a slot whose box holds b, or the root. */
static uint32_t ancestor_holding(const tree *t, uint32_t slot, box b) {
    uint32_t number = leaf_record_of(t, slot / LEAF_SIZE)->place / FANOUT;
    while (number != 0) {
        const node_record *record = node_record_of(t, number);
        const box own = tree_box(t, record->level + 1, record->place);
        if (same_box(union_of(own, b), own))
            break;
        number = record->place / FANOUT;
    }
    return number;
}

/* Returns the leaf below a node for a new segment whose box is b. That leaf has a spare slot, if need be by a
 * split. */
static uint32_t choose_leaf(editable *e, uint32_t number, box b) {
    const tree *t = &e->tree;
    if (e->leaf_count == 0) {
        *place_of(e, 0, segdist__new_child(e, 0)) = 0;
        return 0;
    }
    const float_box in_floats = segdist__sketch_box(t, b);
    for (unsigned levels = node_record_of(t, number)->level + 1; levels > 0; levels--) {
        const node_record *parent = entered_record(t, number);
        /* The lowest level is seldom in the cache, and trying its floats first would wait for memory twice.
         */
        const unsigned holder =
            levels > 1 && has_sketch(t) ? sole_holder(&parent->sketch, in_floats) : FANOUT;
        number = holder < FANOUT && parent->present >> holder & 1 ? parent->children[holder]
                                                                  : choose_child(parent, b);
    }
    if (fetch_record(t, number)->flags.held != ALL_POSITIONS)
        return number;
    const uint32_t sibling = segdist__split_leaf(e, number);
    return cost_of_holding(box_of_leaf(t, sibling), b) < cost_of_holding(box_of_leaf(t, number), b) ? sibling
                                                                                                    : number;
}

/* Brings all else up to date after a change to the segments of a leaf that is not empty. */
static void finish_leaf(editable *e, uint32_t number, uint32_t wear) {
    leaf_record *record = leaf_record_of(&e->tree, number);
    const uint32_t parent = record->place / FANOUT;
    const box before = box_of_leaf(&e->tree, number);
    segdist__fill_spare_slots(record);
    const box after = segdist__attach(e, 0, record->place, number);
    if (!same_box(before, after))
        segdist__refit(e, parent, before, after);
    segdist__wear(e, parent, wear);
}

/* Frees an empty leaf, and each ancestor that this leaves empty. The root is never one, unless it is on level
 * 0, since a higher root has two children. */
static void free_empty_leaf(editable *e, uint32_t child) {
    unsigned level = 0;
    do {
        const uint32_t place = *place_of(e, level, child);
        segdist__detach(e, place);
        segdist__free_child(e, level, child);
        /* If the parent was the last node, it has taken the child's number. */
        const bool is_renumbered = place / FANOUT == e->node_count;
        child = is_renumbered ? child : place / FANOUT;
        level++;
    } while (child != 0 && contents_of(e, level, child) == 0);
    segdist__refit(e, child, MISSING_BOX, MISSING_BOX);
    if (e->leaf_count > 0)
        segdist__wear(e, child, WEAR_OF_A_CHANGE);
}

static void vacate(editable *e, uint32_t slot) {
    leaf_flags *flags = &leaf_record_of(&e->tree, slot / LEAF_SIZE)->flags;
    ASSERT(flags->held >> slot % LEAF_SIZE & 1);
    flags->held &= (uint16_t) ~(1U << slot % LEAF_SIZE);
    flags->joined &= flags->held;
    if (flags->held != 0)
        finish_leaf(e, slot / LEAF_SIZE, WEAR_OF_A_CHANGE);
    else
        free_empty_leaf(e, slot / LEAF_SIZE);
}

static void set_joined(const tree *t, uint32_t slot, bool is_joined) {
    uint16_t *joined = &leaf_record_of(t, slot / LEAF_SIZE)->flags.joined;
    *joined = (uint16_t)((*joined & ~(1U << slot % LEAF_SIZE)) | (unsigned)is_joined << slot % LEAF_SIZE);
}

/* The entries of a segment and of those numbered just before and after it. Any may be NULL. A segment is
 * joined if the one before it ends at its start. */
typedef struct entries {
    const table_record *before, *after;
    table_record *own;
} entries;

static entries entries_around(const editable *e, int32_t segment) {
    entries found = {.own = entry_of(&e->slots, segment)};
    if (found.own)
        (void)fetch_record(&e->tree, found.own->slot / LEAF_SIZE);
    found.before = segment > 0 ? entry_of(&e->slots, segment - 1) : NULL;
    found.after = segment < INT32_MAX ? entry_of(&e->slots, segment + 1) : NULL;
    return found;
}

static bool is_nearby(const tree *t, uint32_t slot, box b) {
    const box own = box_of_leaf(t, slot / LEAF_SIZE);
    return girth(union_of(own, b)) <= girth(own) * (1 + NEARBY_GROWTH);
}

/* Adds a line to the lists of a node and of those above it. A parent's list has all that its child's has. */
static void note_line(const tree *t, uint32_t number, int32_t line) {
    for (; !allows_line(&node_record_of(t, number)->lines, line);
         number = number > 0 ? node_record_of(t, number)->place / FANOUT : 0)
        segdist__line_list_add(&node_record_of(t, number)->lines, line);
}

/* With `afresh`, the segment is placed from the root, wherever it and its predecessor are now. Otherwise one
 * that continues a line starts from above its predecessor, which saves most of the descent for a pen. */
static void put(editable *e, int32_t segment, int32_t line, segment_ends s, bool afresh) {
    const tree *t = &e->tree;
    ASSERT(fits_frame(t, s) && can_grow(e));
    const segment_ends framed = ends_in_frame(t, s);
    const box b = box_with((box){framed.a, framed.a}, framed.b);
    entries found = entries_around(e, segment);
    const bool is_joined = found.before && same_point(tree_segment(t, found.before->slot).b, s.a);
    if (found.after)
        set_joined(t, found.after->slot, same_point(s.b, tree_segment(t, found.after->slot).a));

    const bool stays = !afresh && found.own && is_nearby(t, found.own->slot, b);
    if (!stays) {
        if (found.own)
            vacate(e, found.own->slot);
        else
            found.own = segdist__table_add(&e->slots, segment);
        const uint32_t number =
            choose_leaf(e, is_joined && !afresh ? ancestor_holding(t, found.before->slot, b) : 0, b);
        found.own->slot = number * LEAF_SIZE + lowest_bit(~contents_of(e, 0, number));
    }
    const uint32_t slot = found.own->slot;
    leaf_record *record = leaf_record_of(t, slot / LEAF_SIZE);
    leaf_put(&record->leaf, slot % LEAF_SIZE, s, segment, line);
    record->flags.held |= (uint16_t)(1U << slot % LEAF_SIZE);
    set_joined(t, slot, is_joined);
    note_line(t, record->place / FANOUT, line);
    finish_leaf(e, slot / LEAF_SIZE, stays ? WEAR_OF_A_NUDGE : WEAR_OF_A_CHANGE);
}

void segdist__tree_put(editable *e, int32_t segment, int32_t line, segment_ends s) {
    put(e, segment, line, s, false);
}

void segdist__tree_reinsert(editable *e, uint32_t slot) {
    const tree *t = &e->tree;
    put(e, tree_segment_number(t, slot), tree_line_number(t, slot), tree_segment(t, slot), true);
}

bool segdist__tree_remove(editable *e, int32_t segment) {
    const entries found = entries_around(e, segment);
    if (!found.own)
        return false;
    if (found.after)
        set_joined(&e->tree, found.after->slot, false);
    vacate(e, found.own->slot);
    segdist__table_remove(&e->slots, segment);
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): at most MAX_HEIGHT deep
static void attach_all_below(editable *e, uint32_t number) {
    const node_record *record = node_record_of(&e->tree, number);
    FOR_EACH_BIT (i, record->present) {
        if (record->level > 0)
            attach_all_below(e, record->children[i]);
        (void)segdist__attach(e, record->level, number * FANOUT + i, record->children[i]);
    }
}

void segdist__tree_unmagnify(editable *e) {
    e->tree.frame = unmagnified(&e->tree.frame);
    attach_all_below(e, 0);
    segdist__editable_measure(e);
}
