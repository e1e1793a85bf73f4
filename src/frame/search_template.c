/* Finding the pieces that could hold a point nearer than a search's bound.
 *
 * Searches whose points are close together share one walk of the tree, from the first point and with a reach
 * that covers them all. Each piece within that reach is tested against a vector of the points at a time:
 * first by the distance to its chord, and then by whether it can have a foot other than the seed. Only the
 * points that pass go to offer_piece. The walk is in tree order, and skips only what offer_piece would
 * reject. So no answer depends on the walk's rounding, or on which points share it. */
#include "frame/foot_template.h"
#include "search/walk/point_target_template.h"

/* The searches that share one walk. The arrays copy their fields so that vectors can load them, and the last
 * vector is padded with the last search. */
typedef struct neighbours {
    foot_search *searches;
    unsigned count;
    double reach; /* how far from the first search's point the walk must look */
    double x[MAX_SEARCHES], y[MAX_SEARCHES], bounds[MAX_SEARCHES], seeds[MAX_SEARCHES];
} neighbours;

/* Whether a piece that is within `stray` of this chord may have a point within `bound` of p. */
INLINE wide_mask may_be_within(wide_point p, wide_ends chord, wide stray, wide bound) {
    const wide most = (bound + stray) * (1 + 0x1p-40);
    return wide_at_most(estimate_to(p, chord).lower, most * most);
}

/* Whether a piece may have a foot of p other than the seed. It counts the rises of the slope's Bernstein
 * coefficients, the same ones that bracket_feet starts from. `one` marks the lanes with at least one rise,
 * and `two` those with at least two. If the piece holds the seed, that accounts for one rise. */
INLINE wide_mask may_have_other_foot(const piece *on, wide_point p, wide_mask holds_seed) {
    const wide_piece q = piece_splat(on);
    const wide_piece after = piece_splat(on + 1);
    wide unit, points[MAX_DEGREE + 1];
    slope_polynomial(&q, in_chords(&q, p, &unit), points);
    points[0] = slope_at_start(&q, p);
    points[MAX_DEGREE] = slope_at_start(&after, p);
    wide_mask one = mask_of_bits(0);
    wide_mask two = one;
    UNROLLED
    for (unsigned i = 0; i < MAX_DEGREE; i++) {
        const wide_mask rises =
            wide_at_most(points[i], wide_splat(0)) & wide_less(wide_splat(0), points[i + 1]);
        two = two | (one & rises);
        one = one | rises;
    }
    return two | (one & ~holds_seed);
}

/* Whether a filter or an open end stops the curve on this piece. A point there can be the nearest without
 * being a foot. */
INLINE bool has_boundary(const curve *line, const path_filter *kept, uint32_t slot) {
    return is_cut_by_window(kept, slot) || !keeps_neighbour(line, kept, slot, false) ||
           !keeps_neighbour(line, kept, slot, true);
}

/* Offers a piece to each of the searches that it could improve. */
OUT_OF_LINE void offer_to_neighbours(neighbours *nearby, uint32_t slot) {
    const curve *line = nearby->searches->line;
    const piece *on = &line->pieces[slot];
    const wide_ends chord = ends_splat((segment_ends){on[0].a, on[1].a});
    const bool only_feet = !has_boundary(line, nearby->searches->kept, slot);
    for (unsigned first = 0; first < nearby->count; first += LANES) {
        const wide_point p = {wide_load(nearby->x + first), wide_load(nearby->y + first)};
        unsigned lanes = mask_bits(
            may_be_within(p, chord, wide_splat(line->stray[slot]), wide_load(nearby->bounds + first)));
        if (lanes != 0 && only_feet)
            lanes &= mask_bits(
                may_have_other_foot(on, p, wide_equal(wide_load(nearby->seeds + first), wide_splat(slot))));
        FOR_EACH_BIT (lane, lanes) {
            if (first + lane >= nearby->count)
                break;
            foot_search *own = &nearby->searches[first + lane];
            SINGLE(offer_piece)(own, slot);
            nearby->bounds[first + lane] = own->bound;
        }
    }
}

/* The walk's collector. It measures the leaf's chords again, as the scale of the walk's own keys depends on
 * the target. */
// NOLINTNEXTLINE(readability-non-const-parameter): it has a collector's type
INLINE walk_step take_pieces(void *self, target from, const measured_leaf *m, wide *reach) {
    (void)from;
    (void)reach;
    neighbours *nearby = self;
    const double *stray = nearby->searches->line->stray + slot_of(m, 0);
    unsigned near = 0;
    UNROLLED_BY_4
    for (unsigned i = 0; i < LEAF_SIZE; i += LANES)
        near |= mask_bits(may_be_within(point_splat(nearby->searches->p), leaf_ends(leaf_of(m), i),
                                        wide_load(stray + i), wide_splat(nearby->reach)))
                << i;
    FOR_EACH_BIT (i, near & m->kept)
        offer_to_neighbours(nearby, slot_of(m, i));
    return GO_ON;
}

/* Sharing saves walks, but widens the reach. Two points that are `apart`, at a distance d from a straight
 * curve, make the walk meet a length 4 sqrt(apart (d + apart)) of it. Keeping that root under a third of a
 * leaf's side keeps the length to about one leaf. That derivation chose the value, and the break-even has not
 * been timed. */
enum { LEAF_SIDE_PARTS = 3 };

/* Takes the first search, and those directly after it that are near enough to share its walk. */
static void gather_neighbours(neighbours *nearby, foot_search *searches, unsigned count) {
    const curve *line = searches->line;
    const tree *t = &line->chords.tree;
    const double side = t->height > 0 ? t->leaf_side / LEAF_SIDE_PARTS : line->chords.length;
    unsigned i = 0;
    nearby->searches = searches;
    nearby->reach = 0;
    for (; i < count; i++) {
        const double apart = fabs(searches[i].p.x - searches->p.x) + fabs(searches[i].p.y - searches->p.y);
        if (apart * (searches->bound + apart) > side * side)
            break;
        nearby->reach = greater(nearby->reach, apart + searches[i].bound);
    }
    nearby->count = i;
    nearby->reach += distance_margin(line, nearby->reach);
    for (i = 0; i < (nearby->count + LANES - 1) / LANES * LANES; i++) {
        const foot_search *own = &searches[i < nearby->count ? i : nearby->count - 1];
        nearby->x[i] = own->p.x;
        nearby->y[i] = own->p.y;
        nearby->bounds[i] = own->bound;
        nearby->seeds[i] = own->seed;
    }
}

void WIDE(search_pieces)(foot_search *searches, unsigned count, const filter *keep) {
    ASSERT(count <= MAX_SEARCHES);
    neighbours nearby;
    for (unsigned done = 0; done < count; done += nearby.count) {
        gather_neighbours(&nearby, searches + done, count - done);
        search_from_point(&searches->line->chords.tree, 1, searches[done].p, nearby.reach,
                          keep ? *keep : NO_FILTER,
                          (collector){&nearby, take_pieces, TREE_ORDER, false, NULL});
    }
}
