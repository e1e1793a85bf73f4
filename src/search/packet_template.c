/* Loading a packet, and choosing which of its points search together. */
#include "search/packet_template.h"

#include "search/lockstep_template.h"
#include "search/point_target_template.h"
#include "segment/load_template.h"

enum {
    MIN_LOCKSTEP = 3,
    LONGEST_PAUSE = 8,
    CREDIT_A_POINT = SINGLE_WORK / 8 /* so that groups are tried again, however often they fail */
};

INLINE unsigned whole_vectors(unsigned count) { return (count + LANES - 1) / LANES * LANES; }

INLINE void load_packet(packet *q, const query_run *run) {
    const segdist_points view = *run->points;
    const sort_entry *order = run->order;
    const size_t first = q->end;
    const unsigned count = run->end - first < PACKET_SIZE ? (unsigned)(run->end - first) : PACKET_SIZE;
    q->points.count = count, q->end = first + count;
    for (size_t i = 0; i < count; i++)
        q->positions[i] = order ? order[first + i].point : first + i;
    for (unsigned i = count; i < whole_vectors(count); i++)
        q->positions[i] = q->positions[count - 1];
    memset(q->points.slots, 0xff, sizeof q->points.slots);

    const wide limit = wide_splat(MAX_COORDINATE), zero = wide_splat(0);
    const layout kind = order ? SCATTERED : layout_of(&view);
    uint32_t good = 0;
    for (unsigned i = 0; i < count; i += LANES) {
        const wide_point p = kind == SCATTERED || i + LANES > count
                                 ? gather_listed(&view, q->positions + i)
                                 : load_points(run->points, kind, first + i);
        const wide_mask in_range = wide_at_most(wide_abs(p.x), limit) & wide_at_most(wide_abs(p.y), limit);
        wide_store(q->points.x + i, wide_select(in_range, p.x, zero));
        wide_store(q->points.y + i, wide_select(in_range, p.y, zero));
        good |= mask_bits(in_range) << i;
    }
    q->good = good;
}

/* A group that succeeds earns the work that it saved, and one that fails wastes no more than was earned. So a
 * batch is never much slower than a loop, whatever the map. Returns the points that it has dealt with, and
 * adds to `lone` those of them that are still to be searched. */
INLINE uint32_t search_some(packet *q, uint32_t waiting, const tree *t, double max_distance,
                            const filter *keep, uint32_t *lone) {
    point_set *points = &q->points;
    const unsigned centre = middle_bit(waiting);
    const int count = (int)bit_count(waiting);
    uint32_t alone = waiting & 0xffffU << (centre & 16); /* the centre's half of the packet */
    if (count >= MIN_GROUP && q->pause == 0 && q->credit >= q->least_credit &&
        is_plain_query(t, (segdist_point){points->x[centre], points->y[centre]})) {
        const int budget = q->credit < 3 * count * SINGLE_WORK ? q->credit : 3 * count * SINGLE_WORK;
        const group_outcome group =
            WIDE(search_group)(t, points, waiting, centre, max_distance, keep, budget);
        q->credit += group.saved;
        q->credit = q->credit < MOST_CREDIT ? q->credit : MOST_CREDIT;
        if (group.found) {
            q->misses = 0;
            return group.members;
        }
        if (group.members != 0) /* it may only have lacked the budget */
            alone = group.members, q->least_credit = PACKET_SIZE * SINGLE_WORK;
        else
            q->pause = q->misses, q->misses += q->misses < LONGEST_PAUSE;
    }
    *lone |= alone;
    q->credit += q->credit < MOST_CREDIT ? (int)bit_count(alone) * CREDIT_A_POINT : 0;
    return alone;
}

INLINE void search_lone(point_set *points, uint32_t lone, const tree *t, double max_distance,
                        const filter *keep) {
    const bool may_keep_step = !keep && t->height > 0 && bit_count(lone) >= MIN_LOCKSTEP;
    uint32_t in_step = 0;
    FOR_EACH_BIT (i, lone) {
        const segdist_point p = {points->x[i], points->y[i]};
        if (may_keep_step && is_plain_query(t, p))
            in_step |= 1U << i;
        else
            points->slots[i] = WIDE(nearest_slot)(t, p, max_distance, keep);
    }
    if (in_step != 0)
        WIDE(search_in_lockstep)(t, points, in_step, max_distance);
}

bool WIDE(next_packet)(packet *q, const query_run *run, const tree *t, double max_distance,
                       const filter *keep) {
    if (q->end == run->end)
        return false;
    load_packet(q, run);
    const unsigned count = q->points.count;
    uint32_t lone = 0;
    for (uint32_t waiting = q->good & UINT32_MAX >> (PACKET_SIZE - count); waiting != 0;)
        waiting &= ~search_some(q, waiting, t, max_distance, keep, &lone);
    search_lone(&q->points, lone, t, max_distance, keep);
    q->pause -= q->pause > 0;
    for (unsigned i = count; i < whole_vectors(count); i++)
        q->points.slots[i] = q->points.slots[count - 1];
    return true;
}
