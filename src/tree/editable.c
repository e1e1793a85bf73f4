/* The memory of an editable tree, and the steps that keep its records, its boxes and its sketch in agreement.
 */
#include "tree/editable.h"

#include "tree/line_lists.h"
#include "tree/sketch.h"

/* The pools are sized by the count of segments, as if each leaf held SIZED_FILL and each node had that many
 * children. Regrouping keeps them fuller than that on average. So the leaves that come and go in a history of
 * moves need no allocation. */
enum { SIZED_FILL = 9 };

static uint32_t leaves_wanted(const editable *e, uint32_t count) {
    const uint32_t sized = count / SIZED_FILL;
    return (sized > e->leaf_count ? sized : e->leaf_count) + 1;
}

/* An insertion may split a node on every level, and add a root. */
static uint32_t nodes_wanted(const editable *e, uint32_t count) {
    const uint32_t sized = count / (SIZED_FILL * (SIZED_FILL - 1)) + e->tree.height;
    return (sized > e->node_count ? sized : e->node_count) + e->tree.height + 1;
}

static void note_directories(editable *e) {
    e->tree.leaf_pages = e->leaves.current.pages;
    e->tree.node_pages = e->nodes.current.pages;
}

bool segdist__editable_has_room(const editable *e, uint32_t count) {
    return leaves_wanted(e, count) <= e->leaves.capacity && nodes_wanted(e, count) <= e->nodes.capacity &&
           count <= e->slots.records.capacity;
}

bool segdist__editable_reserve(editable *e, uint32_t count, const segdist_options *options) {
    if (LIKELY(segdist__editable_has_room(e, count)))
        return true;
    const bool has_room = segdist__pool_grow(&e->leaves, leaves_wanted(e, count), options) &&
                          segdist__pool_grow(&e->nodes, nodes_wanted(e, count), options) &&
                          segdist__pool_grow(&e->slots.records, count, options);
    note_directories(e);
    return has_room;
}

void segdist__editable_trim(editable *e, const segdist_options *options) {
    const uint32_t count = e->slots.count + 1;
    segdist__pool_trim(&e->leaves, leaves_wanted(e, count), options);
    segdist__pool_trim(&e->nodes, nodes_wanted(e, count), options);
    segdist__pool_trim(&e->slots.records, count, options);
    note_directories(e);
}

bool segdist__editable_dismantle(editable *e, const segdist_options *options) {
    return segdist__pool_dismantle(&e->leaves, options) || segdist__pool_dismantle(&e->nodes, options) ||
           segdist__pool_dismantle(&e->slots.records, options);
}

uint64_t segdist__editable_size(const editable *e) {
    return segdist__pool_size(&e->leaves) + segdist__pool_size(&e->nodes) +
           segdist__pool_size(&e->slots.records);
}

static void set_around(editable *e, box all) {
    e->around = all;
    segdist__tree_measure_box(&e->tree, all);
    e->tree.sketch.radius = is_drawn(e) ? segdist__sketch_radius(&e->tree, all) : 0;
}

void segdist__editable_measure(editable *e) { set_around(e, root_box(&e->tree)); }

bool segdist__editable_begin(editable *e, const tree_frame *frame, const segdist_options *options) {
    *e = (editable){.tree = {.height = 1, .float_scale = 1, .frame = *frame},
                    .leaves = {.record_size = sizeof(leaf_record), .page_bits = LEAF_PAGE_BITS},
                    .nodes = {.record_size = sizeof(node_record), .page_bits = NODE_PAGE_BITS},
                    .slots = EMPTY_TABLE};
    e->tree.sketch.frame = (tree_frame){frame->origin, frame->axis, 1};
    if (!segdist__editable_reserve(e, 1, options))
        return false;
    (void)segdist__new_child(e, 1);
    segdist__editable_measure(e);
    return true;
}

uint32_t segdist__new_child(editable *e, unsigned level) {
    if (level == 0) {
        ASSERT(e->leaf_count < e->leaves.capacity);
        leaf_record_of(&e->tree, e->leaf_count)->flags = (leaf_flags){0, 0};
        e->tree.count += LEAF_SIZE;
        return e->leaf_count++;
    }
    ASSERT(e->node_count < e->nodes.capacity);
    node_record *record = node_record_of(&e->tree, e->node_count);
    *record = (node_record){.level = level - 1};
    fill_line_list(&record->lines, NO_LINES);
    for (unsigned i = 0; i < FANOUT; i++)
        set_child_box(&record->boxes, i, MISSING_BOX);
    segdist__sketch_node(&e->tree, record);
    return e->node_count++;
}

void segdist__move_node(editable *e, uint32_t from, uint32_t to) {
    node_record *record = node_record_of(&e->tree, to);
    *record = *node_record_of(&e->tree, from);
    FOR_EACH_BIT (i, record->present)
        *place_of(e, record->level, record->children[i]) = to * FANOUT + i;
    /* It may have come from among the nodes that are yet to be drawn. */
    segdist__sketch_node(&e->tree, record);
    COUNT(edited, FANOUT);
}

void segdist__free_child(editable *e, unsigned level, uint32_t child) {
    const uint32_t last = level == 0 ? --e->leaf_count : --e->node_count;
    e->tree.count = e->leaf_count * LEAF_SIZE;
    if (child == last)
        return;
    if (level == 0) {
        leaf_record *record = leaf_record_of(&e->tree, child);
        *record = *leaf_record_of(&e->tree, last);
        segdist__table_note(&e->slots, &record->leaf, child, record->flags.held);
        COUNT(edited, LEAF_SIZE);
    } else {
        segdist__move_node(e, last, child);
    }
    const uint32_t place = *place_of(e, level, child);
    node_record_of(&e->tree, place / FANOUT)->children[place % FANOUT] = child;
}

static void set_box(const editable *e, node_record *parent, unsigned i, box b) {
    set_child_box(&parent->boxes, i, b);
    segdist__sketch_child(&e->tree, parent, i);
    COUNT(edited, 1);
}

box segdist__attach(editable *e, unsigned level, uint32_t place, uint32_t child) {
    const tree *t = &e->tree;
    box b;
    if (level == 0) {
        leaf_record *record = leaf_record_of(t, child);
        b = segdist__leaf_box(t, &record->leaf);
        segdist__sketch_leaf(t, record, b);
        COUNT(edited, LEAF_SIZE);
    } else {
        b = segdist__node_box(&node_record_of(t, child)->boxes);
    }
    node_record *parent = node_record_of(t, place / FANOUT);
    parent->children[place % FANOUT] = child;
    parent->present |= 1U << place % FANOUT;
    *place_of(e, level, child) = place;
    set_box(e, parent, place % FANOUT, b);
    return b;
}

void segdist__detach(editable *e, uint32_t place) {
    node_record *parent = node_record_of(&e->tree, place / FANOUT);
    parent->children[place % FANOUT] = 0;
    parent->present &= ~(1U << place % FANOUT);
    set_box(e, parent, place % FANOUT, MISSING_BOX);
}

/* Whether a child's box has drawn back from a side of its parent's that it lay on. A missing one lies beyond
 * every upper side, so it is tested for. */
static bool has_receded(box own, box before, box after) {
    return (after.low.x == NOWHERE) | ((before.low.x == own.low.x) & (after.low.x > own.low.x)) |
           ((before.low.y == own.low.y) & (after.low.y > own.low.y)) |
           ((before.high.x == own.high.x) & (after.high.x < own.high.x)) |
           ((before.high.y == own.high.y) & (after.high.y < own.high.y));
}

/* Only a box that may shrink is computed from all its children. It stops at the first that stays as it is. */
void segdist__refit(editable *e, uint32_t number, box before, box after) {
    for (;;) {
        const node_record *record = node_record_of(&e->tree, number);
        const box own = number == 0 ? e->around : tree_box(&e->tree, record->level + 1, record->place);
        after = own.low.x == NOWHERE || has_receded(own, before, after) ? segdist__node_box(&record->boxes)
                                                                        : union_of(own, after);
        before = own;
        if (same_box(before, after))
            return;
        if (number == 0)
            break;
        number = record->place / FANOUT;
        set_box(e, node_record_of(&e->tree, number), record->place % FANOUT, after);
    }
    set_around(e, after);
}

void segdist__fill_spare_slots(leaf_record *record) {
    leaf *l = &record->leaf;
    const unsigned copied = lowest_bit(record->flags.held);
    const segment_ends s = leaf_segment(l, copied);
    FOR_EACH_BIT (i, ALL_POSITIONS & ~(unsigned)record->flags.held)
        leaf_put(l, i, s, l->segment[copied], l->line[copied]);
}

/* The leaves keep their numbers. The nodes are numbered a level at a time, from the root down. */
void segdist__editable_copy(editable *e, const tree *packed, const segdist_options *options) {
    tree *t = &e->tree;
    t->height = packed->height;
    e->leaf_count = leaves_for(packed->count);
    e->node_count = (uint32_t)segdist__node_count(packed->count);
    t->count = e->leaf_count * LEAF_SIZE;
    segdist__pool_expect(&e->leaves, e->leaf_count, options);
    segdist__pool_expect(&e->nodes, e->node_count, options);
    segdist__pool_expect(&e->slots.records, packed->count, options);
    for (uint32_t number = 0; number < e->leaf_count; number++) {
        leaf_record_of(t, number)->leaf = packed->leaves[number];
        leaf_record_of(t, number)->flags = packed->flags[number];
    }
    uint32_t first_child = 0;
    uint32_t children = e->leaf_count;
    uint32_t first = e->node_count;
    for (unsigned level = 0; level < t->height; level++) {
        first -= parents_for(children);
        for (uint32_t i = 0; i < parents_for(children); i++) {
            node_record *record = node_record_of(t, first + i);
            *record = (node_record){.boxes = packed->levels[level][i], .level = level};
            if (packed->line_lists)
                record->lines = *lines_below(packed, level, i);
            else
                fill_line_list(&record->lines, MANY_LINES);
        }
        for (uint32_t i = 0; i < children; i++) {
            node_record *parent = node_record_of(t, first + i / FANOUT);
            parent->children[i % FANOUT] = first_child + i;
            parent->present |= 1U << i % FANOUT;
            *place_of(e, level, first_child + i) = first * FANOUT + i;
        }
        first_child = first;
        children = parents_for(children);
    }
    segdist__table_fill(&e->slots, packed);
    e->undrawn_leaves = e->leaf_count;
    e->undrawn_nodes = e->node_count;
    segdist__editable_measure(e);
}
