/* Finds the k nearest segments to a point. For a small k the sketch gives a shortlist, which is then ranked
 * exactly. A search with a filter, or for distinct lines, sieves the sketch's leaves. Any other, and any for
 * which floats are too coarse, walks in doubles. The ranked segments are kept in the caller's array, and
 * turned into hits at the end. */
#include "index/accept_filter_template.h"
#include "index/hit_template.h"
#include "search/sketch/shortlist_template.h"
#include "search/sketch/sieve_template.h"
#include "search/walk/k_best_template.h"
#include "search/walk/point_target_template.h"

_Static_assert(sizeof(ranked_segment) <= sizeof(segdist_hit), "each hit lends its memory to the collector");

typedef struct disc {
    segdist_point centre;
    double radius;
} disc;

static bool meets_disc(const void *context, segment_ends s) {
    const disc *d = context;
    return SINGLE(on_segment)(d->centre, s.a, s.b, d->radius);
}

/* Replaces up to a vector of ranked segments with their hits. */
INLINE void turn_into_hits(const k_best *found, size_t first, wide_point p, segdist_hit *out) {
    const size_t count = found->count - first < LANES ? found->count - first : LANES;
    double ax[LANES], ay[LANES], bx[LANES], by[LANES], *rows[LANES];
    int32_t segments[LANES], lines[LANES];
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++) {
        const size_t i = first + (lane < count ? lane : count - 1);
        const ranked_segment *own = ranked_at(found, i);
        const segment_ends s = leaf_segment(own->leaf, own->slot);
        ax[lane] = s.a.x;
        ay[lane] = s.a.y;
        bx[lane] = s.b.x;
        by[lane] = s.b.y;
        segments[lane] = own->leaf->segment[own->slot];
        lines[lane] = own->line;
        rows[lane] = &out[i].point.x;
    }
    const wide_closest closest =
        closest_to(p, segment_between((wide_point){wide_of_doubles(ax), wide_of_doubles(ay)},
                                      (wide_point){wide_of_doubles(bx), wide_of_doubles(by)}));
    wide_store_rows(rows, closest.point.x, closest.point.y, closest.distance, closest.t);
    for (size_t lane = 0; lane < count; lane++) {
        out[first + lane].segment = segments[lane];
        out[first + lane].line = lines[lane];
    }
}

OUT_OF_LINE void offer_in_doubt(k_best *found, const target *from, ranked_segment next) {
    offer(found, *from, next, from->reach);
}

/* How many of a shortlist's segments have bounds that overlap those of the one before. */
INLINE unsigned count_overlaps(const shortlist *listed) {
    unsigned overlaps = 0;
    for (unsigned i = 1; i < listed->count; i++)
        overlaps += listed->lower[i] <= listed->upper[i - 1];
    return overlaps;
}

INLINE ranked_segment ranked_in(const tree *t, uint32_t slot, double lower, double upper) {
    return ranked(tree_leaf(t, slot / LEAF_SIZE), slot % LEAF_SIZE, lower, upper);
}

/* Ranks the whole shortlist again, by bounds in doubles. Those separate most of what floats cannot, as on
 * a turned grid. */
OUT_OF_LINE void rank_in_doubles(const tree *t, shortlist *listed, k_best *found, const target *from) {
    wide lower[LEAF_VECTORS], upper[LEAF_VECTORS];
    for (unsigned i = listed->count; i % LANES != 0; i++)
        listed->slots[i] = listed->slots[0];
    found->count = 0;
    for (unsigned first = 0; first < listed->count; first += LANES) {
        const interval keys = bound_segments_from_point(from->self, gather_ends(t, listed->slots + first), 0);
        lower[first / LANES] = keys.lower;
        upper[first / LANES] = keys.upper;
    }
    for (unsigned i = 0; i < listed->count; i++)
        offer(found, *from, ranked_in(t, listed->slots[i], key_at(lower, i), key_at(upper, i)), from->reach);
}

/* Ranks a tree's segments, or returns false if the sketch cannot narrow them down. Most entries of a
 * shortlist are certainly in order and within the limit, and are simply appended. */
INLINE bool rank_shortlist(const tree *t, segdist_point p, double max_distance, k_best *found,
                           const target *from) {
    const size_t k = found->capacity;
    shortlist listed;
    if (k > MAX_WANTED || !WIDE(shortlist_nearest)(t, p, max_distance, k, &listed))
        return false;
    const double unit = 1 / (t->float_scale * t->float_scale), inside_limit = from->inside_limit;
    k_best list = *found; /* The compiler knows that writing entries does not change a local copy. */
    double farthest = -1;
    for (unsigned i = 0; i < listed.count; i++) {
        const ranked_segment next =
            ranked_in(t, listed.slots[i], (double)listed.lower[i] * unit, (double)listed.upper[i] * unit);
        if (LIKELY(farthest < next.lower && next.upper <= inside_limit && list.count < k)) {
            *ranked_at(&list, list.count++) = next;
        } else if (count_overlaps(&listed) > FEW_OVERLAPS) {
            rank_in_doubles(t, &listed, found, from);
            list.count = found->count;
            break;
        } else {
            found->count = list.count;
            offer_in_doubt(found, from, next);
            list.count = found->count;
        }
        farthest = greater(farthest, next.upper);
    }
    found->count = list.count;
    return true;
}

/* The filter's state. It begins with the search, so that it serves accepted_slots too. */
typedef struct ranking_filter {
    element_search asked;
    const k_best *found;
} ranking_filter;

static double reach_in_lines(const void *self, const tree *t, unsigned level, uint32_t number) {
    const ranking_filter *own = self;
    return reach_among_lines(own->found, t, level, number);
}

/* Ranks the primary tree's segments by its sketch. Returns false if that cannot be done. */
INLINE bool rank_primary(const segdist_index *index, segdist_point p, double max_distance, const filter *keep,
                         k_best *found) {
    const tree *t = &index->trees[PRIMARY];
    if (!is_on_sketch(t, p))
        return false;
    if (keep->accepts || found->one_for_each_line)
        return WIDE(sieve_nearest)(t, p, max_distance, keep,
                                   !keep->accepts && index->joins_within_lines && !index->editor, found);
    const wide_point lanes = point_splat(p);
    const target from = point_target(&lanes, max_distance);
    return rank_shortlist(t, p, max_distance, found, &from);
}

/* Offers the duplicates to the list that rank_primary has made. Returns false if that cannot be done with its
 * keys. */
INLINE bool rank_duplicates(const segdist_index *index, segdist_point p, double max_distance,
                            const filter *keep, k_best *found) {
    const tree *t = &index->trees[DUPLICATES];
    if (t->count == 0)
        return true;
    if (is_on_sketch(t, p))
        return WIDE(sieve_nearest)(t, p, max_distance, keep, false, found);
    if (!is_plain_query(&index->trees[PRIMARY], p))
        return false;
    const wide_point lanes = point_splat(p);
    target from = point_target(&lanes, max_distance);
    from.reach = reach_of_k_best(found, from.reach);
    search(t, 1, from, *keep, k_best_collector(found));
    return true;
}

size_t WIDE(k_nearest)(const segdist_index *index, segdist_point p, double max_distance, size_t k,
                       const element_search *asked, segdist_hit *out) {
    const bool distinct = asked->search->flags & SEGDIST_SEARCH_DISTINCT_LINES && k > 1;
    k_best found = {(char *)out, sizeof *out, k, 0, distinct, meets_disc, &(disc){p, max_distance}};
    const ranking_filter own = {*asked, &found};
    filter keep = accept_filter(&own.asked);
    keep.reach_in = distinct ? reach_in_lines : NULL;
    if (!rank_primary(index, p, max_distance, &keep, &found) ||
        !rank_duplicates(index, p, max_distance, &keep, &found)) {
        found.count = 0;
        search_from_point(index->trees, INDEX_TREES, p, max_distance, keep, k_best_collector(&found));
    }
    const wide_point lanes = point_splat(p);
    sort_k_best(&found, point_target(&lanes, max_distance));
    if (found.count == 1) { /* One lane gives the answer sooner than a vector. */
        const ranked_segment only = *ranked_at(&found, 0);
        const segment_ends s = leaf_segment(only.leaf, only.slot);
        segdist_closest_point closest;
        SINGLE(closest)(p, s.a, s.b, &closest);
        *out = hit_of(only.leaf, only.slot, closest);
        return 1;
    }
    for (size_t first = 0; first < found.count; first += LANES)
        turn_into_hits(&found, first, lanes, out);
    return found.count;
}
