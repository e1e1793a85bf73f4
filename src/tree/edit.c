/* Edits a tree in place, in the manner of an R-tree.
 *
 * An insertion descends from the root, each time into the child whose box would grow least. If the leaf that
 * it reaches is full, half of that leaf's segments move to a new leaf, and the split goes on upwards through
 * any ancestors that are full. A removal only marks its slot as spare: leaves and nodes are never merged.
 * After either, the boxes above the leaf are recomputed until one does not change, and the sketch is updated
 * with each box. Nothing is allocated here, since the tree's memory was sized for the most splits that its
 * insertions can cause. */
#include "tree/edit.h"

#include <string.h>

#include "tree/sketch.h"

/* A split leaves this many children in each half, so it takes as many insertions to fill one again. */
enum { HALF = FANOUT / 2 };

/* Computes the most leaves, and then the most nodes on each level, that `edits` insertions can need. Each
 * packed leaf or node is full, so it may split at once. After that, each further split takes HALF additions
 * to the level below. A level needs only one node if the one below has at most FANOUT, and none if that has
 * only the root. */
static void plan_capacity(uint32_t count, uint32_t edits, uint32_t capacity[MAX_HEIGHT + 1]) {
    ASSERT(count <= MAX_EDITABLE && edits <= MAX_EDITABLE / 2);
    uint32_t packed = count;
    uint32_t added = edits;
    uint32_t below = UINT32_MAX;
    for (unsigned level = 0; level <= MAX_HEIGHT; level++) {
        packed = parents_for(packed);
        added = packed + added / HALF + 1;
        below = below > FANOUT ? packed + added : below > 1;
        capacity[level] = below;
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

/* Sets a child's box in both the tree and its sketch. */
static void update_box(tree *t, unsigned level, uint32_t place, box b) {
    set_child_box(t->levels[level], place, b);
    segdist__sketch_renew(t, level, place);
}

/* Puts a child, with its box, at a place on a level. */
static void attach(tree *t, const edit_room *room, unsigned level, uint32_t place, uint32_t child, box b) {
    room->links[node_position(t, level, 0) * FANOUT + place] = child;
    room->places[level][child] = place;
    update_box(t, level, place, b);
}

static uint32_t new_node(tree *t, edit_room *room, unsigned level) {
    ASSERT(room->used[level + 1] < room->capacity[level + 1]);
    const uint32_t number = room->used[level + 1]++;
    for (unsigned i = 0; i < FANOUT; i++)
        update_box(t, level, number * FANOUT + i, MISSING_BOX);
    memset(room->links + node_position(t, level, number) * FANOUT, 0, FANOUT * sizeof *room->links);
    return number;
}

/* Computes the box of a leaf or a node from what it holds. */
static box box_of(const tree *t, unsigned level, uint32_t child) {
    if (level > 0)
        return segdist__node_box(&t->levels[level - 1][child]);
    return t->flags[child].held != 0 ? segdist__leaf_box(t, &t->leaves[child]) : MISSING_BOX;
}

/* The leaves stay where they are. After them come the nodes, the sketch, the links, the places and the
 * flags. */
void segdist__make_editable(tree *t, edit_room *room, uint32_t edits) {
    plan_capacity(t->count, edits, room->capacity);
    memset(room->used, 0, sizeof room->used);
    node *nodes = (node *)(t->leaves + room->capacity[0]);
    for (unsigned level = 0; level < MAX_HEIGHT; nodes += room->capacity[++level])
        t->levels[level] = nodes;
    const uint64_t node_count = sum_of(room->capacity + 1, MAX_HEIGHT);
    room->links = (uint32_t *)((char *)nodes + sketch_size(room->capacity[0], node_count));
    t->links = room->links;
    uint32_t *next = room->links + node_count * FANOUT;
    for (unsigned level = 0; level < MAX_HEIGHT; next += room->capacity[level++])
        room->places[level] = next;
    t->flags = memmove(next, t->flags, leaves_for(t->count) * sizeof(leaf_flags));

    /* The nodes are built again from the leaves up. An editable tree always has at least one. */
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

/* Recomputes a child's box and then those of its ancestors, until one does not change. */
static void refit(tree *t, const edit_room *room, unsigned level, uint32_t child) {
    for (; level < t->height; level++) {
        const uint32_t place = room->places[level][child];
        const box before = child_box(t->levels[level], place);
        const box after = box_of(t, level, child);
        update_box(t, level, place, after);
        if (same_point(before.low, after.low) && same_point(before.high, after.high))
            return;
        child = place / FANOUT;
    }
    segdist__tree_measure(t);
}

/* Copies the first segment that a leaf holds to each of its spare slots. */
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
    /* A leaf or node that becomes empty turns into a missing child, and is not used again. */
    refit(t, room, 0, number);
}

static box union_of(box u, box v) { return box_with(box_with(u, v.low), v.high); }

/* Returns half of the perimeter. Unlike the area, it can tell apart boxes that have no width. */
static double girth(box b) { return (b.high.x - b.low.x) + (b.high.y - b.low.y); }

static double area(box b) { return (b.high.x - b.low.x) * (b.high.y - b.low.y); }

/* Returns the place of the child whose box grows least to hold b, or NO_SLOT if there are no children. Growth
 * in area and in girth both count, as lengths. A tiny share of the box's own girth is added, so that the
 * smallest wins among several that already hold b. The cost of a missing child is too great to win. */
static uint32_t choose_child(const node *level, uint32_t parent, box b) {
    double costs[FANOUT];
    /* The costs have a loop of their own, which the compiler can vectorise. */
    for (unsigned i = 0; i < FANOUT; i++) {
        const box own = child_box(&level[parent], i);
        const box grown = {{lesser(own.low.x, b.low.x), lesser(own.low.y, b.low.y)},
                           {greater(own.high.x, b.high.x), greater(own.high.y, b.high.y)}};
        costs[i] = sqrt(area(grown) - area(own)) + girth(grown) - girth(own) * (1 - 0x1p-20);
    }
    uint32_t best = NO_SLOT;
    double least = NOWHERE / 2;
    for (unsigned i = 0; i < FANOUT; i++) {
        best = costs[i] < least ? parent * FANOUT + i : best;
        least = lesser(costs[i], least);
    }
    return best;
}

/* Chooses how to split FANOUT boxes in two, and returns a bit for each box that moves. It sorts their centres
 * along each axis, and takes the upper half along the axis that gives the two halves less girth. */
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
            /* The rank is the box's position in sorted order, with ties in stored order. So rank / HALF is 0
             * for exactly half of the boxes, and 1 for the upper half. */
            unsigned rank = 0;
            for (unsigned j = 0; j < FANOUT; j++)
                rank += j < i ? keys[j] <= keys[i] : keys[j] < keys[i];
            upper |= rank / HALF << i;
            halves[rank / HALF] = union_of(halves[rank / HALF], boxes[i]);
        }
        if (girth(halves[0]) + girth(halves[1]) < least) {
            best = upper;
            least = girth(halves[0]) + girth(halves[1]);
        }
    }
    return best;
}

/* Returns the place of a node's first missing child, or NO_SLOT if the node is full. */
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
        update_box(t, level, full * FANOUT + i, MISSING_BOX);
    }
    return sibling;
}

/* Gives a new leaf the same parent as the leaf that it was split from, and splits their ancestors as needed.
 * The two halves together hold what the one did, so the boxes above the last split stay right. */
static void attach_sibling(tree *t, edit_room *room, uint32_t child, uint32_t sibling) {
    for (unsigned level = 0;; level++) {
        /* The root itself was split, so the tree gains a level. */
        if (level == t->height) {
            attach(t, room, level, new_node(t, room, level) * FANOUT, child, box_of(t, level, child));
            t->height++;
        }
        const uint32_t parent = room->places[level][child] / FANOUT;
        const uint32_t split_off =
            free_place(t->levels[level], parent) == NO_SLOT ? split_node(t, room, level, parent) : NO_SLOT;
        const uint32_t place = room->places[level][child];
        update_box(t, level, place, box_of(t, level, child));
        attach(t, room, level, free_place(t->levels[level], place / FANOUT), sibling,
               box_of(t, level, sibling));
        if (split_off == NO_SLOT)
            return;
        child = parent;
        sibling = split_off;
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

/* Moves half of a full leaf's segments to a new leaf, and returns whichever of the two suits the box b. */
static uint32_t split_leaf(tree *t, edit_room *room, uint32_t full, box b, slot_listener *moved,
                           void *context) {
    box boxes[LEAF_SIZE];
    for (unsigned i = 0; i < LEAF_SIZE; i++)
        boxes[i] = box_in_frame(t, leaf_segment(&t->leaves[full], i));
    const uint32_t sibling = new_leaf(t, room);
    const uint16_t half = (uint16_t)choose_half(boxes);
    const uint16_t joined = t->flags[full].joined;
    /* Each segment keeps its position in its leaf, so the flags divide by the same mask. */
    t->leaves[sibling] = t->leaves[full];
    t->flags[sibling] = (leaf_flags){half, joined & half};
    t->flags[full] = (leaf_flags){(uint16_t)~half, (uint16_t)(joined & ~half)};
    FOR_EACH_BIT (i, half)
        moved(context, t->leaves[sibling].segment[i], sibling * LEAF_SIZE + i);
    fill_spare_slots(t, full);
    fill_spare_slots(t, sibling);
    attach_sibling(t, room, full, sibling);
    const uint32_t chosen = choose_child(t->levels[0], room->places[0][full] / FANOUT, b);
    return chosen == room->places[0][sibling] ? sibling : full;
}

/* Returns the leaf for a new segment whose box is b. That leaf has a spare slot, if need be by a split. */
static uint32_t choose_leaf(tree *t, edit_room *room, box b, slot_listener *moved, void *context) {
    uint32_t child = 0;
    for (unsigned level = t->height; level-- > 0;) {
        const uint32_t place = choose_child(t->levels[level], child, b);
        if (place == NO_SLOT) { /* The tree is empty, so it starts again from one node. */
            memset(room->used, 0, sizeof room->used);
            t->height = 1;
            t->count = 0;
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

/* A replacement stays in its leaf if the leaf's girth grows by at most this share, which is about what one
 * more segment adds to a leaf along a line. Staying saves a removal and an insertion, but loosens the box.
 * The "small moves" rows of the `edits` benchmark depend on it. */
#define NEARBY_GROWTH (1.0 / LEAF_SIZE)

bool segdist__tree_replace_nearby(tree *t, const edit_room *room, uint32_t slot, segment_ends s,
                                  int32_t line) {
    const uint32_t number = slot / LEAF_SIZE;
    const box own = child_box(t->levels[0], room->places[0][number]);
    if (girth(union_of(own, box_in_frame(t, s))) > girth(own) * (1 + NEARBY_GROWTH))
        return false;
    tree_put(t, slot, s, tree_segment_number(t, slot), line);
    fill_spare_slots(t, number);
    refit(t, room, 0, number);
    return true;
}
