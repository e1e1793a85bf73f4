/* Cutting a packet into groups of the size that pays. */
#include "search/packet_template.h"

#include "search/point_target_template.h"
#include "segment/load_template.h"

enum {
    MIN_GROUP = 8,
    FIRST_GROUP = 16,
    MAX_PAUSE = 256,
    /* A group's two walks take about as long as measuring this many segments from one point each. */
    WALK_COST = 128 * LANES
};

INLINE unsigned whole_vectors(unsigned count) { return (count + LANES - 1) / LANES * LANES; }

/* Puts a bad point where the last good one is, so that it does not spread its group out. */
OUT_OF_LINE void replace_bad_points(packet *q) {
    segdist_point good = {0, 0};
    for (unsigned i = 0; i < whole_vectors(q->count); i++) {
        if (q->good[i / LANES] >> i % LANES & 1)
            good = (segdist_point){q->x[i], q->y[i]};
        q->x[i] = good.x, q->y[i] = good.y;
    }
}

INLINE wide_point gather_listed(const segdist_points *view, const size_t positions[LANES]) {
    double x[LANES], y[LANES];
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++) {
        const segdist_point p = view_point(view, positions[lane]);
        x[lane] = p.x, y[lane] = p.y;
    }
    return (wide_point){wide_of_doubles(x), wide_of_doubles(y)};
}

INLINE void load_packet(packet *q, const query_run *run) {
    const segdist_points view = *run->points;
    const sort_entry *order = run->order;
    const size_t first = q->end;
    const unsigned count = run->end - first < PACKET_SIZE ? (unsigned)(run->end - first) : PACKET_SIZE;
    q->count = count, q->end = first + count;
    for (size_t i = 0; i < count; i++)
        q->positions[i] = order ? order[first + i].point : first + i;
    for (unsigned i = count; i < whole_vectors(count); i++)
        q->positions[i] = q->positions[count - 1];

    const wide limit = wide_splat(MAX_COORDINATE);
    const layout kind = order ? SCATTERED : layout_of(&view);
    unsigned all_good = ALL_LANES;
    for (unsigned i = 0; i < count; i += LANES) {
        const wide_point p = kind == SCATTERED || i + LANES > count
                                 ? gather_listed(&view, q->positions + i)
                                 : load_points(run->points, kind, first + i);
        wide_store(q->x + i, p.x), wide_store(q->y + i, p.y);
        all_good &= q->good[i / LANES] =
            (uint8_t)mask_bits(wide_at_most(wide_abs(p.x), limit) & wide_at_most(wide_abs(p.y), limit));
    }
    if (UNLIKELY(all_good != ALL_LANES))
        replace_bad_points(q);
}

INLINE void search_singly(packet *q, unsigned first, unsigned end, const tree *t, double max_distance,
                          const filter *keep) {
    for (unsigned i = first; i < end; i++)
        q->slots[i] = i < q->count
                          ? WIDE(nearest_slot)(t, (segdist_point){q->x[i], q->y[i]}, max_distance, keep)
                          : q->slots[i - 1];
}

/* A larger group shares its walks among more points, and has a longer list to scan. The cost is least where
 * the two are about equal. When even the smallest fails, points go singly for a time that doubles. */
INLINE void adapt(grouping *g, unsigned tried, uint32_t listed) {
    if (listed != TOO_SPREAD_OUT) {
        g->pause = MIN_GROUP;
        if (listed * tried > 2 * WALK_COST && g->size > MIN_GROUP)
            g->size /= 2;
        else if (listed * g->size < WALK_COST / 2 && g->size < PACKET_SIZE)
            g->size *= 2;
    } else if (tried > MIN_GROUP) {
        g->size = 1U << highest_bit(tried - 1);
    } else {
        g->singles_left = g->pause;
        g->pause = g->pause < MAX_PAUSE ? 2 * g->pause : MAX_PAUSE;
    }
}

bool WIDE(next_packet)(packet *q, const query_run *run, const tree *t, double max_distance,
                       const filter *keep) {
    if (q->end == run->end)
        return false;
    grouping *g = &q->grouping;
    if (g->size == 0)
        *g = (grouping){FIRST_GROUP, 0, MIN_GROUP};
    load_packet(q, run);
    for (unsigned first = 0, end = whole_vectors(q->count); first < end;) {
        const bool singly = g->singles_left > 0 || q->count - first < MIN_GROUP;
        unsigned size = singly ? MIN_GROUP : g->size;
        size = size < end - first ? size : end - first;
        if (singly) {
            search_singly(q, first, first + size, t, max_distance, keep);
            g->singles_left -= g->singles_left > 0 ? MIN_GROUP : 0;
        } else {
            const point_group group = {q->x + first, q->y + first, q->slots + first, size};
            const uint32_t listed = WIDE(search_group)(t, group, max_distance, keep);
            adapt(g, size, listed);
            size = listed == TOO_SPREAD_OUT ? 0 : size;
        }
        first += size;
    }
    return true;
}
