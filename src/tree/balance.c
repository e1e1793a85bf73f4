/* Keeps an editable tree about as good as a packed one, by small steps that follow the edits.
 *
 * Each node counts its wear. A worn node on level 0 has all its leaves packed again (regroup.h), which in
 * turn wears its parent. A worn node higher up takes two of its children, and merges them or divides what
 * they hold anew (cut.h). It does not deal out all its grandchildren by median cuts, as is done with
 * segments: boxes are too large to be cut cleanly wherever the median falls, and in trials that tripled the
 * work of a search. */
#include "tree/balance.h"

#include "tree/cut.h"
#include "tree/line_lists.h"
#include "tree/regroup.h"
#include "tree/sketch.h"

/* The `edits` benchmark depends on all of these. */
enum {
    /* Regrouping and merging fill a child to at most this, so that it takes a few more before it splits. */
    REGROUPED_FILL = 14,
    /* A node on level 0 is due if its leaves could hold their segments at this fill with one leaf fewer. */
    SPARSE_FILL = 11,
    /* It is also due when its wear reaches this much for each segment below it. */
    WEAR_A_SEGMENT = 3,
    /* Counting those segments reads every leaf, so it is done only each time that the wear grows by this. */
    WEAR_BETWEEN_COUNTS = 8 * WEAR_OF_A_CHANGE
};

/* Two nodes that need not be merged still are, if their union costs at most this times what they do. */
#define CHEAP_MERGE 1.1

/* The children of one or two nodes with the same parent. */
typedef struct brood {
    box boxes[MOST_CUT];
    uint32_t numbers[MOST_CUT];
    unsigned count;
    uint32_t wear; /* That of the nodes together. */
} brood;

static void add_children(brood *b, const node_record *record) {
    FOR_EACH_BIT (i, record->present) {
        b->boxes[b->count] = child_box(&record->boxes, i);
        b->numbers[b->count++] = record->children[i];
    }
    b->wear += record->wear;
}

/* Replaces a node's children by `count` of the brood, and puts the node at a place. It takes its share of the
 * wear. */
static void deal_children(editable *e, uint32_t number, uint32_t place, const brood *b, const uint8_t *order,
                          unsigned count) {
    node_record *record = node_record_of(&e->tree, number);
    ASSERT(b->count > 0);
    record->present = (1U << count) - 1;
    record->wear = b->wear * count / b->count;
    for (unsigned i = 0; i < FANOUT; i++) {
        set_child_box(&record->boxes, i, i < count ? b->boxes[order[i]] : MISSING_BOX);
        record->children[i] = i < count ? b->numbers[order[i]] : 0;
    }
    for (unsigned i = 0; i < count; i++)
        *place_of(e, record->level, record->children[i]) = number * FANOUT + i;
    segdist__sketch_node(&e->tree, record);
    segdist__list_lines(&e->tree, record->level, number);
    (void)segdist__attach(e, record->level + 1, place, number);
    COUNT(edited, FANOUT);
}

/* The root must stay node 0, so what it holds moves to a new node, which becomes its only child. */
static uint32_t add_level(editable *e) {
    tree *t = &e->tree;
    ASSERT(t->height < MAX_HEIGHT);
    const uint32_t moved = segdist__new_child(e, t->height);
    segdist__move_node(e, 0, moved);
    node_record *root = node_record_of(t, 0);
    for (unsigned i = 0; i < FANOUT; i++)
        segdist__detach(e, i);
    root->level = t->height++;
    root->wear = 0;
    (void)segdist__attach(e, root->level, 0, moved);
    return moved;
}

/* Splits a node whose parent has a free position. It is out of line to keep its arrays out of the recursion.
 */
OUT_OF_LINE void split_node(editable *e, uint32_t number) {
    const node_record *record = node_record_of(&e->tree, number);
    const uint32_t parent = record->place / FANOUT;
    const uint32_t free_place = parent * FANOUT + lowest_bit(~node_record_of(&e->tree, parent)->present);
    brood b = {.count = 0};
    add_children(&b, record);
    const box_cut cut = segdist__best_cut(b.boxes, b.count, reach_within(segdist__node_box(&record->boxes)));
    deal_children(e, number, record->place, &b, cut.order, cut.middle);
    deal_children(e, segdist__new_child(e, record->level + 1), free_place, &b, cut.order + cut.middle,
                  b.count - cut.middle);
    node_record_of(&e->tree, parent)->wear++;
}

/* Gives a child's parent a free position, by splitting it if it is full. The child may get another parent. */
// NOLINTNEXTLINE(misc-no-recursion): at most MAX_HEIGHT deep
static void make_room_beside(editable *e, unsigned level, uint32_t child) {
    uint32_t parent = *place_of(e, level, child) / FANOUT;
    if (node_record_of(&e->tree, parent)->present != ALL_POSITIONS)
        return;
    if (parent == 0)
        parent = add_level(e);
    make_room_beside(e, level + 1, parent);
    split_node(e, parent);
}

uint32_t segdist__split_leaf(editable *e, uint32_t number) {
    e->splits++;
    make_room_beside(e, 0, number);
    const uint32_t place = *place_of(e, 0, number);
    segdist__regroup_leaves(e, place / FANOUT, 1U << place % FANOUT, 2);
    return e->leaf_count - 1;
}

static unsigned size_of_child(const editable *e, const node_record *parent, unsigned i) {
    COUNT(edited, 1);
    return bit_count(contents_of(e, parent->level, parent->children[i]));
}

/* Two positions in a node. */
typedef struct siblings {
    unsigned first, second;
} siblings;

static double cost_of_both(const node_record *parent, siblings two, double reach) {
    return cost_of_box(child_box(&parent->boxes, two.first), reach) +
           cost_of_box(child_box(&parent->boxes, two.second), reach);
}

static double cost_of_union(const node_record *parent, siblings two, double reach) {
    return cost_of_box(union_of(child_box(&parent->boxes, two.first), child_box(&parent->boxes, two.second)),
                       reach);
}

/* Returns the child with the fewest children, and the sibling whose union with it would add least to their
 * cost. */
static siblings smallest_and_partner(const editable *e, const node_record *parent, double reach) {
    siblings best = {0, 0};
    unsigned fewest = FANOUT + 1;
    FOR_EACH_BIT (i, parent->present) {
        const unsigned size = size_of_child(e, parent, i);
        best.first = size < fewest ? i : best.first;
        fewest = size < fewest ? size : fewest;
    }
    double least = UNBOUNDED;
    FOR_EACH_BIT (i, parent->present & ~(1U << best.first)) {
        const siblings tried = {best.first, i};
        const double added = cost_of_union(parent, tried, reach) - cost_of_both(parent, tried, reach);
        best = added < least ? tried : best;
        least = lesser(added, least);
    }
    return best;
}

static double overlap_of(const node_record *parent, siblings two) {
    const box u = child_box(&parent->boxes, two.first);
    const box v = child_box(&parent->boxes, two.second);
    return greater(lesser(u.high.x, v.high.x) - greater(u.low.x, v.low.x), 0) *
           greater(lesser(u.high.y, v.high.y) - greater(u.low.y, v.low.y), 0);
}

/* Returns the child at a position, and the sibling that overlaps it most. */
static siblings with_most_overlap(const node_record *parent, unsigned position) {
    siblings best = {position, 0};
    double most = -1;
    FOR_EACH_BIT (i, parent->present & ~(1U << position)) {
        const double overlap = overlap_of(parent, (siblings){position, i});
        best.second = overlap > most ? i : best.second;
        most = greater(overlap, most);
    }
    return best;
}

static brood brood_of(const editable *e, const node_record *parent, siblings two) {
    brood b = {.count = 0};
    add_children(&b, node_record_of(&e->tree, parent->children[two.first]));
    add_children(&b, node_record_of(&e->tree, parent->children[two.second]));
    return b;
}

static void merge(editable *e, uint32_t number, siblings two) {
    static const uint8_t in_order[FANOUT] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const node_record *parent = node_record_of(&e->tree, number);
    const brood b = brood_of(e, parent, two);
    const uint32_t freed = parent->children[two.second];
    deal_children(e, parent->children[two.first], number * FANOUT + two.first, &b, in_order, b.count);
    segdist__detach(e, number * FANOUT + two.second);
    segdist__free_child(e, parent->level, freed);
}

/* Divides the children of two nodes anew, if that makes them cost less than `limit`. */
static void cut_again(editable *e, uint32_t number, siblings two, double reach, double limit) {
    const node_record *parent = node_record_of(&e->tree, number);
    const brood b = brood_of(e, parent, two);
    const box_cut cut = segdist__best_cut(b.boxes, b.count, reach);
    if (cut.cost >= limit)
        return;
    deal_children(e, parent->children[two.first], number * FANOUT + two.first, &b, cut.order, cut.middle);
    deal_children(e, parent->children[two.second], number * FANOUT + two.second, &b, cut.order + cut.middle,
                  b.count - cut.middle);
}

/* Tends a node above level 0 that has two children or more. Its smallest child comes first, if that has too
 * few children or is cheap to merge. Otherwise the child at `position` is cut again with the one that it
 * overlaps. */
OUT_OF_LINE void tend_children(editable *e, uint32_t number, unsigned position) {
    const node_record *parent = node_record_of(&e->tree, number);
    /* A child is about a quarter as wide as its parent. */
    const double reach = reach_within(segdist__node_box(&parent->boxes)) / 4;
    const siblings small = smallest_and_partner(e, parent, reach);
    const unsigned fewest = size_of_child(e, parent, small.first);
    const bool is_short = fewest < LEAST_CHILDREN;
    const bool is_cheap =
        cost_of_union(parent, small, reach) <= cost_of_both(parent, small, reach) * CHEAP_MERGE;
    if (fewest + size_of_child(e, parent, small.second) <= REGROUPED_FILL && (is_short || is_cheap)) {
        merge(e, number, small);
        return;
    }
    const siblings two = is_short ? small : with_most_overlap(parent, position);
    if (is_short || overlap_of(parent, two) > 0)
        cut_again(e, number, two, reach, is_short ? UNBOUNDED : cost_of_both(parent, two, reach));
}

/* Regroups the leaves of a node on level 0 if that is due, now that `added` has been added to its wear. */
static bool tend_leaves(editable *e, uint32_t number, uint32_t added) {
    node_record *record = node_record_of(&e->tree, number);
    if (record->wear % WEAR_BETWEEN_COUNTS >= added)
        return false;
    unsigned segments = 0;
    FOR_EACH_BIT (i, record->present)
        segments += size_of_child(e, record, i);
    const unsigned leaves = bit_count(record->present);
    if (record->wear < segments * WEAR_A_SEGMENT && segments > (leaves - 1) * SPARSE_FILL)
        return false;
    const unsigned needed = (segments + REGROUPED_FILL - 1) / REGROUPED_FILL;
    segdist__regroup_leaves(e, number, record->present, needed < leaves ? needed : leaves);
    return true;
}

/* A root with one child that is a node gives way to it. */
static void remove_needless_levels(editable *e) {
    const node_record *root = node_record_of(&e->tree, 0);
    while (root->level > 0 && bit_count(root->present) == 1) {
        const uint32_t only = root->children[lowest_bit(root->present)];
        segdist__move_node(e, only, 0);
        segdist__free_child(e, 1, only);
        e->tree.height--;
    }
}

/* This is also when a node's list forgets the lines that have left it. */
static void pass_wear_up(const editable *e, uint32_t number) {
    node_record *record = node_record_of(&e->tree, number);
    segdist__list_lines(&e->tree, record->level, number);
    record->wear = 0;
    if (number != 0)
        node_record_of(&e->tree, record->place / FANOUT)->wear++;
}

/* A node above level 0 is due as soon as it has any wear. So what is passed up climbs a level with each edit.
 */
void segdist__wear(editable *e, uint32_t number, uint32_t amount) {
    node_record *record = node_record_of(&e->tree, number);
    record->wear += amount;
    if (record->level == 0 && tend_leaves(e, number, amount)) {
        pass_wear_up(e, number);
        return;
    }
    unsigned position = lowest_bit(record->present);
    while (record->level == 0 || record->wear == 0) {
        if (number == 0)
            return;
        position = record->place % FANOUT;
        number = record->place / FANOUT;
        record = node_record_of(&e->tree, number);
    }
    pass_wear_up(e, number);
    if (bit_count(record->present) > 1)
        tend_children(e, number, position);
    remove_needless_levels(e);
}
