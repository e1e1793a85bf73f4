/* Finding the pieces that could hold a point nearer than a bound. Neighbouring searches share one walk, with
 * their points in the lanes. The walk is in tree order, and passes over only what offer_piece would refuse,
 * so no answer depends on its rounding or on the company that a point keeps. */
#include "frame/foot_template.h"
#include "search/walk/point_target_template.h"

/* The last vector is filled up with the last point. */
typedef struct neighbours {
    foot_search *searches;
    unsigned count;
    double reach; /* from the first point */
    double x[MAX_SEARCHES], y[MAX_SEARCHES], bounds[MAX_SEARCHES], seeds[MAX_SEARCHES];
} neighbours;

INLINE wide_mask may_be_within(wide_point p, wide_ends chord, wide stray, wide bound) {
    const wide most = (bound + stray) * (1 + 0x1p-40);
    return wide_at_most(estimate_to(p, chord).lower, most * most);
}

/* By the signs that bracket_feet starts from: whether a piece may have a foot other than the seed. */
INLINE wide_mask may_have_other_foot(const piece *on, wide_point p, wide_mask holds_seed) {
    const wide_piece q = piece_splat(on), after = piece_splat(on + 1);
    wide unit, points[MAX_DEGREE + 1];
    slope_polynomial(&q, in_chords(&q, p, &unit), points);
    points[0] = slope_at_start(&q, p), points[MAX_DEGREE] = slope_at_start(&after, p);
    wide_mask one = mask_of_bits(0), two = one;
    UNROLLED
    for (unsigned i = 0; i < MAX_DEGREE; i++) {
        const wide_mask rises =
            wide_at_most(points[i], wide_splat(0)) & wide_less(wide_splat(0), points[i + 1]);
        two = two | (one & rises), one = one | rises;
    }
    return two | (one & ~holds_seed);
}

/* Whether a filter or an open end stops the curve on a piece, so that a point there can win without being a
 * foot. */
INLINE bool has_boundary(const curve *line, const path_filter *kept, uint32_t slot) {
    return is_cut_by_window(kept, slot) || !keeps_neighbour(line, kept, slot, false) ||
           !keeps_neighbour(line, kept, slot, true);
}

OUT_OF_LINE void offer_to_group(neighbours *group, uint32_t slot) {
    const curve *line = group->searches->line;
    const piece *on = &line->pieces[slot];
    const wide_ends chord = ends_splat((segment_ends){on[0].a, on[1].a});
    const bool only_feet = !has_boundary(line, group->searches->kept, slot);
    for (unsigned first = 0; first < group->count; first += LANES) {
        const wide_point p = {wide_load(group->x + first), wide_load(group->y + first)};
        unsigned lanes = mask_bits(
            may_be_within(p, chord, wide_splat(line->stray[slot]), wide_load(group->bounds + first)));
        if (lanes != 0 && only_feet)
            lanes &= mask_bits(
                may_have_other_foot(on, p, wide_equal(wide_load(group->seeds + first), wide_splat(slot))));
        FOR_EACH_BIT (lane, lanes) {
            if (first + lane >= group->count)
                break;
            foot_search *own = &group->searches[first + lane];
            SINGLE(offer_piece)(own, slot);
            group->bounds[first + lane] = own->bound;
        }
    }
}

/* The keys of the walk depend on its target, so the chords are measured here. */
// NOLINTNEXTLINE(readability-non-const-parameter): it has a collector's type
INLINE walk_step take_pieces(void *self, target from, const measured_leaf *m, wide *reach) {
    (void)from, (void)reach;
    neighbours *group = self;
    const double *stray = group->searches->line->stray + slot_of(m, 0);
    unsigned near = 0;
    UNROLLED_BY_4
    for (unsigned i = 0; i < LEAF_SIZE; i += LANES)
        near |= mask_bits(may_be_within(point_splat(group->searches->p), leaf_ends(leaf_of(m), i),
                                        wide_load(stray + i), wide_splat(group->reach)))
                << i;
    FOR_EACH_BIT (i, near & m->kept)
        offer_to_group(group, slot_of(m, i));
    return GO_ON;
}

/* Takes the first search, and those after it that are near. For points `apart` at a distance d from a
 * straight curve, the walk meets 4 sqrt(apart (d + apart)) of it, which is kept to about a leaf. */
static void gather_group(neighbours *group, foot_search *searches, unsigned count) {
    const curve *line = searches->line;
    const tree *t = &line->chords.tree;
    const double side = t->height > 0 ? t->leaf_side / 3 : line->chords.length;
    unsigned i = 0;
    group->searches = searches, group->reach = 0;
    for (; i < count; i++) {
        const double apart = fabs(searches[i].p.x - searches->p.x) + fabs(searches[i].p.y - searches->p.y);
        if (apart * (searches->bound + apart) > side * side)
            break;
        group->reach = greater(group->reach, apart + searches[i].bound);
    }
    group->count = i, group->reach += distance_margin(line, group->reach);
    for (i = 0; i < (group->count + LANES - 1) / LANES * LANES; i++) {
        const foot_search *own = &searches[i < group->count ? i : group->count - 1];
        group->x[i] = own->p.x, group->y[i] = own->p.y;
        group->bounds[i] = own->bound, group->seeds[i] = own->seed;
    }
}

void WIDE(search_pieces)(foot_search *searches, unsigned count, const filter *keep) {
    ASSERT(count <= MAX_SEARCHES);
    neighbours group;
    for (unsigned done = 0; done < count; done += group.count) {
        gather_group(&group, searches + done, count - done);
        search_from_point(&searches->line->chords.tree, 1, searches[done].p, group.reach,
                          keep ? *keep : NO_FILTER,
                          (collector){&group, take_pieces, TREE_ORDER, false, NULL});
    }
}
