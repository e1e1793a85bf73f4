/* Finds the first segment that a ray or a moving disc touches. The walk enters boxes in the order that the
 * move reaches them. The collector tests a leaf's segments exactly, in the order of their bounds, and each
 * touch shortens the reach. */
#include "index/accept_filter_template.h"
#include "index/hit_template.h"
#include "search/walk/cast_target_template.h"
#include "search/walk/tie_break_template.h"
#include "segment/direction.h"

/* The collector's state. */
typedef struct first_contact {
    const disc_move *move;
    bool takes_any;
    touch best;
    int32_t segment, line; /* They are -1 until something is touched. */
} first_contact;

INLINE unsigned least_slot(const measured_leaf *m, unsigned slots) {
    unsigned least = lowest_bit(slots);
    FOR_EACH_BIT (i, slots & (slots - 1))
        least = key_at(m->lower, i) < key_at(m->lower, least) ? i : least;
    return least;
}

INLINE walk_step take_first_contact(void *self, target from, const measured_leaf *m, wide *reach) {
    (void)from;
    first_contact *found = self;
    const leaf *l = leaf_of(m);
    for (unsigned slots = slots_within(m, *reach); slots != 0;) {
        const unsigned i = least_slot(m, slots);
        slots &= ~(1U << i);
        touch next;
        if (!SINGLE(first_touch)(found->move, leaf_segment(l, i), &next) ||
            (found->segment >= 0 && !is_winner(SINGLE(compare_touches)(found->move, &next, &found->best),
                                               l->segment[i], found->segment)))
            continue;
        found->best = next;
        found->segment = l->segment[i];
        found->line = l->line[i];
        if (found->takes_any)
            return STOP;
        *reach = wide_splat(travel_bound(found->move, next.fraction));
        slots &= slots_within(m, *reach);
    }
    return GO_ON;
}

segdist_status WIDE(cast)(const segdist_index *index, segment_ends ends, double radius,
                          const element_search *asked, segdist_impact *out) {
    const uint32_t flags = asked->search->flags;
    const segdist_point axis =
        same_point(ends.a, ends.b) ? (segdist_point){1, 0} : segdist__direction(ends.a, ends.b);
    const segdist_point d = minus(ends.b, ends.a);
    const disc_move move = {ends, axis, d.x * axis.x + d.y * axis.y, radius, flags & SEGDIST_SEARCH_SLIDING};
    first_contact found;
    found.move = &move;
    found.takes_any = flags & SEGDIST_SEARCH_ANY;
    found.segment = found.line = -1;

    /* A duplicate is touched no sooner than the segment that covers it, unless that one is ignored. */
    const unsigned trees = asked->search->accept || move.slides ? INDEX_TREES : 1;
    const collector into = {&found, take_first_contact, NEAREST_FIRST, false, NULL};
    cast_state from;
    if (radius > 0)
        search(index->trees, trees, cast_target(&from, index->trees, &move, true), accept_filter(asked),
               into);
    else
        search(index->trees, trees, cast_target(&from, index->trees, &move, false), accept_filter(asked),
               into);
    if (found.segment < 0)
        return no_impact(SEGDIST_NO_MATCH, out);
    SINGLE(describe_touch)(&move, &found.best, out);
    out->segment = found.segment;
    out->line = found.line;
    return SEGDIST_OK;
}
