#include "tree/edit.h"

#include <string.h>

#include "tree/sketch.h"

/* Half of a split, which takes as many insertions to fill again. */
enum { HALF = FANOUT / 2 };

/* Each packed leaf or node can be split at once, and after that one in HALF insertions splits another. A
 * level above no more than FANOUT needs one node. */
static void plan_capacity(uint32_t count, uint32_t edits, uint32_t capacity[MAX_HEIGHT + 1]) {
    ASSERT(count <= MAX_EDITABLE && edits <= MAX_EDITABLE / 2);
    uint32_t packed = count, added = edits, below = UINT32_MAX;
    for (unsigned level = 0; level <= MAX_HEIGHT; level++) {
        packed = parents_for(packed);
        added = packed + added / HALF + 1;
        capacity[level] = below = below > FANOUT ? packed + added : below > 1;
    }
}

static uint64_t sum_of(const uint32_t *values, unsigned count) {
    uint64_t sum = 0;
    for (unsigned i = 0; i < count; i++)
        sum += values[i];
    return sum;
}

uint64_t segdist__editable_size(uint32_t count, uint32_t edits) {
    uint32_t capacity[MAX_HEIGHT + 1];
    plan_capacity(count, edits, capacity);
    return (uint64_t)capacity[0] * (sizeof(leaf) + sizeof(leaf_flags)) +
           sum_of(capacity + 1, MAX_HEIGHT) * (sizeof(node) + FANOUT * sizeof(uint32_t)) +
           sum_of(capacity, MAX_HEIGHT) * sizeof(uint32_t) +
           sketch_size(capacity[0], sum_of(capacity + 1, MAX_HEIGHT));
}

static void set_box(tree *t, unsigned level, uint32_t place, box b) {
    set_child_box(t->levels[level], place, b);
    segdist__sketch_renew(t, level, place);
}

static void attach(tree *t, const edit_room *room, unsigned level, uint32_t place, uint32_t child, box b) {
    room->links[node_position(t, level, 0) * FANOUT + place] = child;
    room->places[level][child] = place;
    set_box(t, level, place, b);
}

static uint32_t new_node(tree *t, edit_room *room, unsigned level) {
    ASSERT(room->used[level + 1] < room->capacity[level + 1]);
    const uint32_t number = room->used[level + 1]++;
    for (unsigned i = 0; i < FANOUT; i++)
        set_box(t, level, number * FANOUT + i, MISSING_BOX);
    memset(room->links + node_position(t, level, number) * FANOUT, 0, FANOUT * sizeof *room->links);
    return number;
}

static box box_of(const tree *t, unsigned level, uint32_t child) {
    if (level > 0)
        return segdist__node_box(&t->levels[level - 1][child]);
    return t->flags[child].held != 0 ? segdist__leaf_box(t, &t->leaves[child]) : MISSING_BOX;
}

void segdist__make_editable(tree *t, edit_room *room, uint32_t edits) {
    plan_capacity(t->count, edits, room->capacity);
    memset(room->used, 0, sizeof room->used);
    node *nodes = (node *)(t->leaves + room->capacity[0]);
    for (unsigned level = 0; level < MAX_HEIGHT; nodes += room->capacity[++level])
        t->levels[level] = nodes;
    const uint64_t node_count = sum_of(room->capacity + 1, MAX_HEIGHT);
    t->links = room->links = (uint32_t *)((char *)nodes + sketch_size(room->capacity[0], node_count));
    uint32_t *next = room->links + node_count * FANOUT;
    for (unsigned level = 0; level < MAX_HEIGHT; next += room->capacity[level++])
        room->places[level] = next;
    t->flags = memmove(next, t->flags, leaves_for(t->count) * sizeof(leaf_flags));

    room->used[0] = leaves_for(t->count);
    t->count = room->used[0] * LEAF_SIZE;
    for (t->height = 0; t->height == 0 || room->used[t->height] > 1; t->height++) {
        const unsigned level = t->height;
        new_node(t, room, level);
        for (uint32_t child = 0; child < room->used[level]; child++) {
            if (child == room->used[level + 1] * FANOUT)
                new_node(t, room, level);
            attach(t, room, level, child, child, box_of(t, level, child));
        }
    }
    segdist__tree_measure(t);
    segdist__sketch_draw(t, nodes, room->capacity[0]);
}

/* Renews the boxes from a child's own up to the root, as far as they change. */
static void refit(tree *t, const edit_room *room, unsigned level, uint32_t child) {
    for (; level < t->height; level++) {
        const uint32_t place = room->places[level][child];
        const box before = child_box(t->levels[level], place), after = box_of(t, level, child);
        set_box(t, level, place, after);
        if (same_point(before.low, after.low) && same_point(before.high, after.high))
            return;
        child = place / FANOUT;
    }
    segdist__tree_measure(t);
}

static void fill_spare_slots(const tree *t, uint32_t number) {
    const unsigned held = t->flags[number].held;
    const leaf *l = &t->leaves[number];
    const unsigned copied = lowest_bit(held);
    FOR_EACH_BIT (i, UINT16_MAX & ~held)
        tree_put(t, number * LEAF_SIZE + i, leaf_segment(l, copied), l->segment[copied], l->line[copied]);
}

void segdist__tree_remove(tree *t, edit_room *room, uint32_t slot) {
    const uint32_t number = slot / LEAF_SIZE;
    leaf_flags *flags = &t->flags[number];
    ASSERT(flags->held >> slot % LEAF_SIZE & 1);
    flags->held &= (uint16_t) ~(1U << slot % LEAF_SIZE);
    flags->joined &= flags->held;
    if (flags->held != 0)
        fill_spare_slots(t, number);
    refit(t, room, 0, number); /* an empty leaf or node goes missing, and is not used again */
}

static box union_of(box u, box v) { return box_with(box_with(u, v.low), v.high); }

/* Half the perimeter: unlike the area, it tells boxes apart that have no width. */
static double girth(box b) { return (b.high.x - b.low.x) + (b.high.y - b.low.y); }

static double area(box b) { return (b.high.x - b.low.x) * (b.high.y - b.low.y); }

/* The place of the child whose box grows least to hold b, and of several that hold it, the smallest. */
static uint32_t choose_child(const node *level, uint32_t parent, box b) {
    double costs[FANOUT];
    for (unsigned i = 0; i < FANOUT; i++) { /* apart from the choice, so that it is vectorised */
        const box own = child_box(&level[parent], i),
                  grown = {{lesser(own.low.x, b.low.x), lesser(own.low.y, b.low.y)},
                           {greater(own.high.x, b.high.x), greater(own.high.y, b.high.y)}};
        costs[i] = sqrt(area(grown) - area(own)) + girth(grown) - girth(own) * (1 - 0x1p-20);
    }
    uint32_t best = NO_SLOT;
    double least = NOWHERE / 2;
    for (unsigned i = 0; i < FANOUT; i++)
        best = costs[i] < least ? parent * FANOUT + i : best, least = lesser(costs[i], least);
    return best;
}

/* A bit for each of the half of the boxes that move: the upper half along the axis where that leaves the
 * least girth. */
static unsigned choose_half(const box boxes[FANOUT]) {
    unsigned best = 0;
    double least = UNBOUNDED;
    for (int axis = 0; axis < 2; axis++) {
        double keys[FANOUT];
        for (unsigned i = 0; i < FANOUT; i++)
            keys[i] = axis == 0 ? boxes[i].low.x + boxes[i].high.x : boxes[i].low.y + boxes[i].high.y;
        unsigned upper = 0;
        box halves[2] = {{{NOWHERE, NOWHERE}, {-NOWHERE, -NOWHERE}},
                         {{NOWHERE, NOWHERE}, {-NOWHERE, -NOWHERE}}};
        for (unsigned i = 0; i < FANOUT; i++) {
            unsigned rank = 0;
            for (unsigned j = 0; j < FANOUT; j++)
                rank += j < i ? keys[j] <= keys[i] : keys[j] < keys[i];
            upper |= rank / HALF << i;
            halves[rank / HALF] = union_of(halves[rank / HALF], boxes[i]);
        }
        if (girth(halves[0]) + girth(halves[1]) < least)
            best = upper, least = girth(halves[0]) + girth(halves[1]);
    }
    return best;
}

static uint32_t free_place(const node *level, uint32_t parent) {
    for (uint32_t place = parent * FANOUT; place < (parent + 1) * FANOUT; place++)
        if (child_box(level, place).low.x == NOWHERE)
            return place;
    return NO_SLOT;
}

/* Moves half of a full node's children to a new node, which it returns. */
static uint32_t split_node(tree *t, edit_room *room, unsigned level, uint32_t full) {
    box boxes[FANOUT];
    for (unsigned i = 0; i < FANOUT; i++)
        boxes[i] = child_box(t->levels[level], full * FANOUT + i);
    const uint32_t sibling = new_node(t, room, level);
    FOR_EACH_BIT (i, choose_half(boxes)) {
        attach(t, room, level, sibling * FANOUT + i, child_of(t, level, full, i), boxes[i]);
        set_box(t, level, full * FANOUT + i, MISSING_BOX);
    }
    return sibling;
}

/* Puts a new child beside the one that it was split from, splitting their ancestors as needed. The two
 * together hold what the one did, so the boxes above them stay. */
static void attach_sibling(tree *t, edit_room *room, uint32_t child, uint32_t sibling) {
    for (unsigned level = 0;; level++) {
        if (level == t->height) {
            attach(t, room, level, new_node(t, room, level) * FANOUT, child, box_of(t, level, child));
            t->height++;
        }
        const uint32_t parent = room->places[level][child] / FANOUT;
        const uint32_t split_off =
            free_place(t->levels[level], parent) == NO_SLOT ? split_node(t, room, level, parent) : NO_SLOT;
        const uint32_t place = room->places[level][child];
        set_box(t, level, place, box_of(t, level, child));
        attach(t, room, level, free_place(t->levels[level], place / FANOUT), sibling,
               box_of(t, level, sibling));
        if (split_off == NO_SLOT)
            return;
        child = parent, sibling = split_off;
    }
}

static uint32_t new_leaf(tree *t, edit_room *room) {
    ASSERT(room->used[0] < room->capacity[0]);
    t->flags[room->used[0]] = (leaf_flags){0, 0};
    t->count += LEAF_SIZE;
    return room->used[0]++;
}

static box box_in_frame(const tree *t, segment_ends s) {
    const segdist_point a = in_frame(&t->frame, s.a, t->frame.scale);
    return box_with((box){a, a}, in_frame(&t->frame, s.b, t->frame.scale));
}

/* Moves half of a full leaf's segments to a new leaf, and returns the one of the two that suits b. */
static uint32_t split_leaf(tree *t, edit_room *room, uint32_t full, box b, slot_listener *moved,
                           void *context) {
    box boxes[LEAF_SIZE];
    for (unsigned i = 0; i < LEAF_SIZE; i++)
        boxes[i] = box_in_frame(t, leaf_segment(&t->leaves[full], i));
    const uint32_t sibling = new_leaf(t, room);
    const uint16_t half = (uint16_t)choose_half(boxes), joined = t->flags[full].joined;
    t->leaves[sibling] = t->leaves[full];
    t->flags[sibling] = (leaf_flags){half, joined & half};
    t->flags[full] = (leaf_flags){(uint16_t)~half, (uint16_t)(joined & ~half)};
    FOR_EACH_BIT (i, half)
        moved(context, t->leaves[sibling].segment[i], sibling * LEAF_SIZE + i);
    fill_spare_slots(t, full), fill_spare_slots(t, sibling);
    attach_sibling(t, room, full, sibling);
    const uint32_t chosen = choose_child(t->levels[0], room->places[0][full] / FANOUT, b);
    return chosen == room->places[0][sibling] ? sibling : full;
}

/* The leaf that a segment with the box b is to go in, which has a spare slot. */
static uint32_t choose_leaf(tree *t, edit_room *room, box b, slot_listener *moved, void *context) {
    uint32_t child = 0;
    for (unsigned level = t->height; level-- > 0;) {
        const uint32_t place = choose_child(t->levels[level], child, b);
        if (place == NO_SLOT) { /* the tree is empty, so it starts again from one node */
            memset(room->used, 0, sizeof room->used);
            t->height = 1, t->count = 0;
            child = new_leaf(t, room);
            attach(t, room, 0, new_node(t, room, 0), child, MISSING_BOX);
            return child;
        }
        child = child_of(t, level, child, place % FANOUT);
    }
    return t->flags[child].held == UINT16_MAX ? split_leaf(t, room, child, b, moved, context) : child;
}

void segdist__tree_insert(tree *t, edit_room *room, segment_ends s, int32_t segment, int32_t line,
                          slot_listener *moved, void *context) {
    ASSERT(fits_frame(t, s));
    const uint32_t number = choose_leaf(t, room, box_in_frame(t, s), moved, context);
    leaf_flags *flags = &t->flags[number];
    const bool was_empty = flags->held == 0;
    const unsigned i = lowest_bit(~(unsigned)flags->held);
    tree_put(t, number * LEAF_SIZE + i, s, segment, line);
    flags->held |= (uint16_t)(1U << i);
    if (was_empty)
        fill_spare_slots(t, number);
    moved(context, segment, number * LEAF_SIZE + i);
    refit(t, room, 0, number);
}

bool segdist__tree_replace_nearby(tree *t, const edit_room *room, uint32_t slot, segment_ends s,
                                  int32_t line) {
    const uint32_t number = slot / LEAF_SIZE;
    const box own = child_box(t->levels[0], room->places[0][number]);
    if (girth(union_of(own, box_in_frame(t, s))) > girth(own) * (1 + 1.0 / LEAF_SIZE))
        return false;
    tree_put(t, slot, s, tree_segment_number(t, slot), line);
    fill_spare_slots(t, number);
    refit(t, room, 0, number);
    return true;
}
