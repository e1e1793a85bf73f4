/* Loads a packet, and chooses which of its points are searched as a group, which in a wave and which
 * singly. */
#include "search/packet/packet_template.h"

#include "search/nearest_template.h"
#include "search/packet/group_template.h"
#include "search/packet/wave_template.h"
#include "segment/load_template.h"
#include "simd/floats.h"
#include "tree/sketch.h"

/* Rounds a count up to whole float vectors. They have more lanes than doubles, so this pads both. */
INLINE unsigned whole_vectors(unsigned count) {
    return (count + FLOAT_LANES - 1) / FLOAT_LANES * FLOAT_LANES;
}

INLINE void load_packet(packet *q, const query_run *run) {
    const segdist_points view = *run->points;
    const sort_entry *order = run->order;
    const size_t first = q->end;
    const unsigned count = run->end - first < PACKET_SIZE ? (unsigned)(run->end - first) : PACKET_SIZE;
    q->points.count = count;
    q->end = first + count;
    for (size_t i = 0; i < count; i++)
        q->positions[i] = order ? order[first + i].point : first + i;
    for (unsigned i = count; i < whole_vectors(count); i++)
        q->positions[i] = q->positions[count - 1];
    memset(q->points.slots, 0xff, sizeof q->points.slots); /* This makes each one NO_SLOT. */

    const wide zero = wide_splat(0);
    const layout kind = order ? SCATTERED : layout_of(&view);
    point_bits good = 0;
    for (unsigned i = 0; i < whole_vectors(count); i += LANES) {
        const wide_point p = kind == SCATTERED || i + LANES > count
                                 ? gather_listed(&view, q->positions + i)
                                 : load_points(run->points, kind, first + i);
        const wide_mask in_range = are_within_range(p);
        wide_store(q->points.x + i, wide_select(in_range, p.x, zero));
        wide_store(q->points.y + i, wide_select(in_range, p.y, zero));
        good |= (point_bits)mask_bits(in_range) << i;
    }
    q->good = good;
}

/* Tries a group round the middle one of the `waiting` points, if the account allows. Returns the points
 * that need no further try, and adds to `lone` those of them that have no answer yet. If no group forms,
 * that is the half of the packet that holds the middle point, so that the other half still gets its try. */
INLINE point_bits search_some(packet *q, point_bits waiting, const tree *t, double max_distance,
                              const filter *keep, point_bits *lone) {
    point_set *points = &q->points;
    const unsigned centre = middle_bit(waiting);
    const int count = (int)bit_count(waiting);
    const point_bits centres_half = (point_bits)UINT32_MAX << (centre & 32);
    point_bits alone = waiting & centres_half;
    if (count >= MIN_GROUP && q->pause == 0 && q->credit >= q->least_credit &&
        is_plain_query(t, (segdist_point){points->x[centre], points->y[centre]})) {
        const int budget = q->credit < 3 * count * SINGLE_WORK ? q->credit : 3 * count * SINGLE_WORK;
        const group_outcome group =
            WIDE(search_group)(t, points, waiting, centre, max_distance, keep, budget);
        q->credit += group.saved;
        q->credit = q->credit < MOST_CREDIT ? q->credit : MOST_CREDIT;
        /* Each miss lengthens the pause before the next try, and each success halves it. */
        if (group.saved < 0) {
            q->pause = q->misses / 2;
            q->misses += q->misses < 2 * LONGEST_PAUSE;
        } else
            q->misses /= 2;
        if (group.found)
            return group.members;
        /* The group gave up, so the winners that it had settled so far mean nothing. */
        FOR_EACH_POINT (i, group.members)
            points->slots[i] = NO_SLOT;
        /* It may only have run out of budget, so the next try waits until there is more. */
        if (group.members != 0) {
            alone = group.members;
            q->least_credit = PACKET_SIZE * SINGLE_WORK;
        }
    }
    *lone |= alone;
    q->credit += q->credit < MOST_CREDIT ? (int)bit_count(alone) * CREDIT_A_POINT : 0;
    return alone;
}

INLINE void search_lone(point_set *points, point_bits lone, const tree *t, double max_distance,
                        const filter *keep) {
    point_bits left = lone;
    if (!keep && has_sketch(t) && bit_count(lone) >= MIN_WAVE)
        left = WIDE(search_in_wave)(t, points, lone, max_distance);
    FOR_EACH_POINT (i, left)
        points->slots[i] = nearest_slot(t, (segdist_point){points->x[i], points->y[i]}, max_distance, keep);
}

bool WIDE(next_packet)(packet *q, const query_run *run, const tree *t, double max_distance,
                       const filter *keep) {
    if (q->end == run->end)
        return false;
    load_packet(q, run);
    const unsigned count = q->points.count;
    point_bits lone = 0;
    for (point_bits waiting = q->good & UINT64_MAX >> (PACKET_SIZE - count); waiting != 0;)
        waiting &= ~search_some(q, waiting, t, max_distance, keep, &lone);
    search_lone(&q->points, lone, t, max_distance, keep);
    q->pause -= q->pause > 0;
    for (unsigned i = count; i < whole_vectors(count); i++)
        q->points.slots[i] = q->points.slots[count - 1];
    return true;
}
