/* The collector that keeps the k nearest segments. A single query may not allocate, so it keeps them in
 * the caller's array of results. For a small k they are a sorted list, and for a large k a heap with the
 * farthest at its root. */
#ifndef SEGDIST_SEARCH_WALK_K_BEST_TEMPLATE_H
#define SEGDIST_SEARCH_WALK_K_BEST_TEMPLATE_H

#include "search/tuning.h"
#include "search/walk/tie_break_template.h"
#include "simd/floats.h"
#include "tree/line_lists.h"

/* One of the k. It is stored over a result of another type, so it must be allowed to alias. */
typedef struct MAY_ALIAS ranked_segment {
    double lower, upper; /* These bound its key. */
    const leaf *leaf;
    unsigned slot;
    int32_t line;
    /* The number of a segment that is known to be exactly as near. At first it is the segment's own. */
    int32_t tied_with;
} ranked_segment;

INLINE ranked_segment ranked(const leaf *l, unsigned slot, double lower, double upper) {
    return (ranked_segment){lower, upper, l, slot, l->line[slot], l->segment[slot]};
}

typedef struct k_best {
    char *memory;
    size_t stride, capacity, count;
    bool one_for_each_line;
    /* Whether a segment is exactly within the caller's limit. */
    bool (*is_within_limit)(const void *context, segment_ends s);
    const void *context;
} k_best;

INLINE ranked_segment *ranked_at(const k_best *found, size_t i) {
    return (void *)(found->memory + i * found->stride);
}

INLINE bool is_heap(const k_best *found) { return found->capacity > MAX_LISTED && !found->one_for_each_line; }

/* Whether x wins against y, decided exactly. After a tie both have the same `tied_with`, so that x ties
 * with all the others that share it without another comparison. */
OUT_OF_LINE bool wins_near_tie(target from, ranked_segment *x, const ranked_segment *y) {
    comparison order = {0, 1};
    if (x->tied_with != y->tied_with)
        order = compare_in_leaf(from, x->leaf, (leaf_bits){1U << x->slot, 0}, y->leaf, y->slot);
    x->tied_with = order.equal != 0 ? y->tied_with : x->tied_with;
    return is_winner(order, x->leaf->segment[x->slot], y->leaf->segment[y->slot]);
}

/* Whether x wins against y. The bounds settle it unless they overlap. */
INLINE bool ranks_before(target from, ranked_segment *x, const ranked_segment *y) {
    if (LIKELY(greater(x->lower, y->lower) > lesser(x->upper, y->upper)))
        return x->lower < y->lower;
    return wins_near_tie(from, x, y);
}

/* Replaces the root of a heap of `count` entries with `next`, and sifts that down to its place. */
OUT_OF_LINE void sink(const k_best *found, target from, size_t count, ranked_segment next) {
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child +=
            child + 1 < count && ranks_before(from, ranked_at(found, child), ranked_at(found, child + 1));
        if (ranks_before(from, ranked_at(found, child), &next))
            break;
        *ranked_at(found, hole) = *ranked_at(found, child);
        hole = child;
    }
    *ranked_at(found, hole) = next;
}

OUT_OF_LINE void offer_to_heap(k_best *found, target from, ranked_segment next) {
    if (found->count < found->capacity) {
        size_t hole = found->count++;
        for (; hole > 0 && ranks_before(from, ranked_at(found, (hole - 1) / 2), &next); hole = (hole - 1) / 2)
            *ranked_at(found, hole) = *ranked_at(found, (hole - 1) / 2);
        *ranked_at(found, hole) = next;
    } else if (ranks_before(from, &next, ranked_at(found, 0))) {
        sink(found, from, found->count, next);
    }
}

/* The position of a line's entry in the list, or the count if it has none. */
INLINE size_t place_of_line(const k_best *found, int32_t line) {
    size_t place = found->count;
    for (size_t i = 0; i < found->count; i++)
        place = ranked_at(found, i)->line == line ? i : place;
    return place;
}

/* Inserts a segment in order. It competes for the entry of its own line, if lines are distinct and that
 * has one. Otherwise it gets a new entry, or in a full list competes for the last. */
INLINE void offer_to_list(k_best *found, target from, ranked_segment *next) {
    size_t hole = found->one_for_each_line ? place_of_line(found, next->line) : found->count;
    hole -= hole == found->capacity;
    if (hole == found->count)
        found->count++;
    else if (!ranks_before(from, next, ranked_at(found, hole)))
        return;
    for (; hole > 0 && ranks_before(from, next, ranked_at(found, hole - 1)); hole--)
        *ranked_at(found, hole) = *ranked_at(found, hole - 1);
    *ranked_at(found, hole) = *next;
}

/* Writes some of a leaf's slots to `order`, sorted by their upper bounds, and returns their count. A
 * slot's rank is the count of keys below its own, which takes no branch that could be mispredicted. The
 * tags make all keys differ. */
INLINE unsigned order_slots(const measured_leaf *m, unsigned slots, uint8_t order[LEAF_SIZE]) {
    wide keys[LEAF_VECTORS];
    wide_bits ranks[LEAF_VECTORS];
    UNROLLED
    for (unsigned v = 0; v < LEAF_VECTORS; v++) {
        keys[v] = wide_tagged(m->upper[v], LANE_NUMBERS + (uint64_t)v * LANES, LEAF_SIZE);
        ranks[v] = bits_splat(0);
    }
    unsigned count = 0;
    FOR_EACH_BIT (i, slots) {
        const wide key = wide_splat(key_at(keys, i));
        UNROLLED
        for (unsigned v = 0; v < LEAF_VECTORS; v++)
            ranks[v] = bits_add_where(wide_less(key, keys[v]), ranks[v], bits_splat(1));
        count++;
    }
    uint64_t rank[LEAF_SIZE];
    memcpy(rank, ranks, sizeof rank);
    FOR_EACH_BIT (i, slots)
        order[rank[i]] = (uint8_t)i;
    return count;
}

/* The set of places in a leaf's lines, or in a node's, that have the given line. */
INLINE unsigned places_of_line(const int32_t lines[LEAF_SIZE], int32_t line) {
    unsigned places = 0;
    UNROLLED
    for (unsigned i = 0; i < LEAF_SIZE; i += FLOAT_LANES)
        places |= sign_bits(ints_load(lines + i) == ints_splat(line)) << i;
    return places;
}

/* If a list of distinct lines has every line below a node, nothing there that is beyond the last of those
 * entries can change it. */
INLINE double reach_among_lines(const k_best *found, const tree *t, unsigned level, uint32_t number) {
    if (!has_line_lists(t))
        return BEYOND_REACH;
    const int32_t *lines = lines_below(t, level, number)->lines;
    unsigned missing = lines[0] != MANY_LINES ? UINT16_MAX : 0;
    for (size_t i = 0; i < found->count && missing != 0; i++) {
        missing &= ~places_of_line(lines, ranked_at(found, i)->line);
        if (missing == 0)
            return ranked_at(found, i)->upper;
    }
    return BEYOND_REACH;
}

/* Removes the slots that are certainly farther than another segment of their line, in the leaf or in the
 * list. */
INLINE unsigned nearest_of_each_line(const k_best *found, const measured_leaf *m, unsigned slots) {
    const int32_t *lines = leaf_of(m)->line;
    unsigned nearest = 0;
    while (slots != 0) {
        const int32_t line = lines[lowest_bit(slots)];
        const unsigned on_line = places_of_line(lines, line) & slots;
        const size_t place = place_of_line(found, line);
        const wide listed = wide_splat(place < found->count ? ranked_at(found, place)->upper : BEYOND_REACH);
        wide least = listed;
        UNROLLED
        for (unsigned v = 0; v < LEAF_VECTORS; v++)
            least = wide_min(least, wide_select(mask_of_bits(on_line >> v * LANES), m->upper[v], listed));
        nearest |= on_line & keys_within(m->lower, wide_least(least));
        slots &= ~on_line;
    }
    return nearest;
}

/* Once there are k, nothing beyond the farthest of them matters. */
INLINE double reach_of_k_best(const k_best *found, double reach) {
    if (found->count < found->capacity)
        return reach;
    return lesser(reach, ranked_at(found, is_heap(found) ? 0 : found->count - 1)->upper);
}

/* Keeps a segment if it is within the limit and among the k best so far. Returns the new reach. */
INLINE double offer(k_best *found, target from, ranked_segment next, double reach) {
    if (from.measure && UNLIKELY(next.lower < next.upper / 2)) {
        const interval key = from.measure(from.self, leaf_segment(next.leaf, next.slot));
        next.lower = wide_lane(key.lower, 0);
        next.upper = wide_lane(key.upper, 0);
    }
    if (next.lower > reach || (next.upper > from.inside_limit &&
                               !found->is_within_limit(found->context, leaf_segment(next.leaf, next.slot))))
        return reach;
    if (UNLIKELY(is_heap(found)))
        offer_to_heap(found, from, next);
    else
        offer_to_list(found, from, &next);
    return reach_of_k_best(found, reach);
}

/* Offers a leaf's segments nearest first, so that most go at the end of the list or are rejected at once. */
INLINE walk_step take_k_best(void *self, target from, const measured_leaf *m, wide *reach) {
    k_best *found = self;
    uint8_t order[LEAF_SIZE];
    double limit = wide_lane(*reach, 0);
    unsigned slots = slots_within(m, *reach);
    if (found->one_for_each_line)
        slots = nearest_of_each_line(found, m, slots);
    if (slots == 0)
        return GO_ON;
    for (unsigned n = 0, count = order_slots(m, slots, order); n < count; n++) {
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): the ranks are 0 to count - 1
        const unsigned i = order[n];
        limit = offer(found, from, ranked(leaf_of(m), i, key_at(m->lower, i), key_at(m->upper, i)), limit);
    }
    *reach = wide_splat(limit);
    return GO_ON;
}

INLINE collector k_best_collector(k_best *found) {
    return (collector){found, take_k_best, NEAREST_FIRST, false, NULL};
}

/* Turns a heap into a sorted list, nearest first. A list is sorted already. */
INLINE void sort_k_best(const k_best *found, target from) {
    for (size_t last = found->count; is_heap(found) && last-- > 1;) {
        const ranked_segment farthest = *ranked_at(found, 0);
        sink(found, from, last, *ranked_at(found, last));
        *ranked_at(found, last) = farthest;
    }
}

#endif
