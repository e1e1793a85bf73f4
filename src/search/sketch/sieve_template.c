/* These searches pass over segments that are nearer than their answer, and may pass over many. Floats bound
 * each leaf's segments, and those within reach are offered nearest first to the list that the walk in doubles
 * also uses, which compares exactly where bounds overlap. So the doubles of a segment that is passed over are
 * never read.
 *
 * The filter may be dear, and is first asked only about a leaf's nearest segment, which is one call if it
 * keeps most. Once it refuses, it is asked about all that are within reach. After a leaf of which it kept
 * nothing, it is asked before the next is measured at all. Likewise a leaf is not measured if the list has a
 * nearer segment of each of its lines. */
#define SEGDIST_ONE_POINT

#include "search/sketch/sieve_template.h"

#include "search/sketch/frontier_template.h"
#include "search/walk/point_target_template.h"

typedef struct sieve {
    sketch_point p;
    wide_point lanes;
    double max_distance;
    const filter *keep;
    k_best *found;
    double unit, inverse_unit; /* A key of the sketch times `unit` is a key of the list. */
    double reach;              /* This is a key of the list, and `float_reach` is the same in the sketch's. */
    int32_t float_reach;
    int doubts_left;
    bool folds, asks_first;
} sieve;

INLINE int32_t key_in_sketch(const sieve *s, double key) { return reach_of_square(key * s->inverse_unit)[0]; }

INLINE double key_in_list(const sieve *s, int32_t key) {
    float square;
    memcpy(&square, &key, sizeof square);
    return (double)square * s->unit;
}

INLINE int32_t reach_in_node(const void *self, const tree *t, unsigned level, uint32_t number) {
    const sieve *s = self;
    const double reach = reach_among_lines(s->found, t, level, number);
    return reach < BEYOND_REACH ? key_in_sketch(s, reach) : INT32_MAX;
}

INLINE unsigned accepted_among(const sieve *s, const leaf *l, unsigned slots) {
    return s->keep->accepts(s->keep->self, l, slots);
}

/* Removes the slots whose lines have an entry that is certainly nearer. `lower` bounds each slot's key. */
INLINE unsigned unless_line_is_nearer(const sieve *s, const leaf *l, unsigned slots, row lower) {
    for (size_t i = 0; i < s->found->count; i++) {
        const ranked_segment *entry = ranked_at(s->found, i);
        slots &= ~places_of_line(l->line, entry->line) |
                 keys_below(lower, ints_splat(key_in_sketch(s, entry->upper)));
    }
    return slots;
}

/* Bounds some of a leaf's segments, and offers those within reach. `is_sifted` says that the filter keeps
 * them all. */
OUT_OF_LINE void sift_leaf(sieve *s, const tree *t, const sketch_visit *at, unsigned slots, bool is_sifted) {
    const leaf *l = tree_leaf(t, at->number);
    const row keys = estimate_segments(t, *at, 0, &s->p);
    const row folded =
        estimate_segments(t, *at, tree_flags(t, at->number).joined & all_bits_if(s->folds), &s->p);
    const float girth = girth_of(*at);
    s->doubts_left -= girth < blur_at(s->p.x[0], s->p.y[0]);
    row lower, upper, order;
    UNROLLED
    for (unsigned v = 0; v < ROW_VECTORS; v++) {
        const leaf_bounds own = bounds_of_leaf(keys.keys[v], floats_splat(girth));
        /* A key that the fold raises beyond doubt is that of a segment whose start is nearest. */
        lower.keys[v] = own.lower | ((folded.keys[v] >= own.rival) & INT32_MAX);
        upper.keys[v] = own.reach;
        order.keys[v] = tagged_keys(keys.keys[v], v * FLOAT_LANES);
    }
    slots &= keys_below(lower, ints_splat(s->float_reach));
    if (s->found->one_for_each_line && slots != 0)
        slots = unless_line_is_nearer(s, l, slots, lower);
    const target from = point_target(&s->lanes, s->max_distance);
    while (slots != 0) {
        const unsigned i = child_in(least_among(order, slots)[0]);
        slots &= ~(1U << i);
        if (!is_sifted && accepted_among(s, l, 1U << i) == 0) {
            const bool is_mostly_in_reach = bit_count(slots) >= LEAF_SIZE / 2;
            slots = accepted_among(s, l, slots);
            s->asks_first = slots == 0 && is_mostly_in_reach;
            is_sifted = true;
            continue;
        }
        const unsigned rivals = keys_below(lower, ints_splat(key_in(&upper, i)));
        /* Ranking n segments that floats cannot tell apart takes up to n^2 exact comparisons. */
        const int tied = (int)bit_count(slots & rivals);
        s->doubts_left -= tied * tied;
        if (UNLIKELY(s->doubts_left < 0))
            break;
        if (s->found->one_for_each_line)
            slots &= rivals | ~places_of_line(l->line, l->line[i]);
        /* If it stays in the list, its hit will need these. */
        PREFETCH(l->ax + i);
        PREFETCH(l->ay + i);
        PREFETCH(l->bx + i);
        PREFETCH(l->by + i);
        const ranked_segment next =
            ranked(l, i, key_in_list(s, key_in(&lower, i)), key_in_list(s, key_in(&upper, i)));
        s->reach = offer(s->found, from, next, s->reach);
        s->float_reach = key_in_sketch(s, s->reach);
        slots &= keys_below(lower, ints_splat(s->float_reach));
    }
    if (UNLIKELY(s->doubts_left < 0))
        s->float_reach = 0;
}

INLINE int32_t take_for_sieve(void *self, const tree *t, sketch_visit at, int32_t key) {
    COUNT(leaves, 1);
    sieve *s = self;
    const leaf *l = tree_leaf(t, at.number);
    unsigned slots = tree_flags(t, at.number).held;
    /* No entry is nearer than a box that holds the point, whose key is only its tag. */
    if (s->found->one_for_each_line && key >= FANOUT) {
        /* Without its tag, the box's key exceeds its true squared distance by less than 2^-20 of that. */
        const double nearest = key_in_list(s, key & -FANOUT);
        for (size_t i = 0; i < s->found->count; i++) {
            const ranked_segment *entry = ranked_at(s->found, i);
            slots &=
                ~(places_of_line(l->line, entry->line) & all_bits_if(entry->upper * (1 + 0x1p-20) < nearest));
        }
    }
    const bool asks = s->asks_first;
    if (asks)
        slots = accepted_among(s, l, slots);
    if (slots != 0) {
        s->asks_first = false;
        sift_leaf(s, t, &at, slots, asks || !s->keep->accepts);
    }
    return s->float_reach;
}

bool WIDE(sieve_nearest)(const tree *t, segdist_point p, double max_distance, const filter *keep, bool folds,
                         k_best *found) {
    const double scale = t->sketch.frame.scale;
    sieve s = {.p = sketch_point_of(t, p),
               .lanes = point_splat(p),
               .max_distance = max_distance,
               .keep = keep,
               .found = found,
               .unit = 1 / (scale * scale),
               .inverse_unit = scale * scale,
               .reach = reach_of_k_best(found, square_bound(max_distance)),
               .folds = folds};
    s.float_reach = key_in_sketch(&s, s.reach);
    /* Each entry of the list may tie with a neighbour at their shared vertex, which is no sign of trouble. */
    s.doubts_left = MAX_DOUBTS + (int)lesser((double)found->capacity, INT16_MAX);
    walk_best_first(t, &s.p,
                    (frontier_search){&s, take_for_sieve, found->one_for_each_line ? reach_in_node : NULL},
                    s.float_reach);
    return s.doubts_left >= 0;
}
