/* Scanning one leaf for the points of a group: the points are in the lanes, and the segments come one at a
 * time. */
#ifndef SEGDIST_SEARCH_SCAN_TEMPLATE_H
#define SEGDIST_SEARCH_SCAN_TEMPLATE_H

#include "search/group_template.h"

/* One vector of a group's points. */
typedef struct members {
    wide_point p;
    wide_point q;   /* from the group's centre */
    wide apart;     /* the length of q */
    wide reach;     /* squared; the nearest segment is no farther. -INFINITY outside the group */
    wide extent;    /* how far from the centre a segment can be and still matter */
    wide lower;     /* a lower bound on the squared distance to the best so far; infinite if there is none */
    wide_bits slot; /* exactly the winner among the segments that were ever within reach */
} members;

/* A segment in its own axes, where a distance takes fewest operations. */
typedef struct aligned_segment {
    wide_point axis;
    wide_point centre; /* the group's, from the segment's end b */
    wide length, fold;
} aligned_segment;

/* One that is too short for its square is taken to lie along x, and so cannot be folded at its start. */
INLINE aligned_segment aligned_with(wide_point centre, wide_ends s, unsigned joined) {
    const wide_point d = point_minus(s.b, s.a);
    const wide zero = wide_splat(0), least = wide_splat(ESTIMATE_LEAST_SQUARE),
               square = wide_mul_add(d.x, d.x, d.y * d.y), length = wide_sqrt(wide_max(square, least));
    const wide_mask is_tiny = wide_less(square, least);
    const wide_point axis =
        point_select(is_tiny, (wide_point){wide_splat(1), zero}, point_times(d, 1.0 / length));
    return (aligned_segment){axis, in_axes(point_minus(centre, s.b), axis), length,
                             wide_select(is_tiny, zero, fold_of(joined))};
}

/* How far a point is before the start is `slope` times how far it is past the end, plus `offset`. The slope
 * is -1, or -2 for a segment that is `joined`, which has the effect of its fold.
 *   With D the true distance, L the length and r that of q, each coordinate is within 13u (D + L + r), and
 * the root within 30u (D + L + r). So the square is within 120u D^2 + 30u (L^2 + r^2), and the slack of L and
 * r together covers it. */
INLINE wide aligned_square(wide_point v, wide slope, wide offset) {
    const wide padding = wide_splat(0x1p-350); /* as in padded_square */
    const wide outside = wide_max(wide_max(v.x, padding), wide_mul_add(v.x, slope, offset));
    return wide_mul_add(outside, outside, v.y * v.y);
}

/* A leaf's aligned segments by field, to be broadcast one at a time. */
typedef struct outline {
    double axis_x[LEAF_SIZE], axis_y[LEAF_SIZE], centre_x[LEAF_SIZE], centre_y[LEAF_SIZE];
    double slope[LEAF_SIZE], offset[LEAF_SIZE], slack[LEAF_SIZE];
    uint64_t tag[LEAF_SIZE];
    wide greatest_slack;
    unsigned slots; /* those that can be nearest to some member */
    uint32_t first_slot;
} outline;

/* Also bounds the centre's squared distances in `m`. They have no fold, as they stand for other points too.
 */
INLINE void outline_leaf(measured_leaf *m, wide_point centre, outline *o) {
    wide greatest = wide_splat(0);
    UNROLLED_BY_4
    for (unsigned v = 0; v < LEAF_VECTORS; v++) {
        const unsigned i = v * LANES;
        const aligned_segment s = aligned_with(centre, leaf_ends(leaf_of(m), i), m->joined >> i);
        const wide slope = s.fold - 1.0, slack = slack_for(s.length * s.length);
        const wide_bits tag = LANE_NUMBERS + i;
        wide_store(o->axis_x + i, s.axis.x), wide_store(o->axis_y + i, s.axis.y);
        wide_store(o->centre_x + i, s.centre.x), wide_store(o->centre_y + i, s.centre.y);
        wide_store(o->slope + i, slope), wide_store(o->offset + i, slope * s.length);
        wide_store(o->slack + i, slack), memcpy(o->tag + i, &tag, sizeof tag);
        greatest = wide_max(greatest, slack);
        const interval square = interval_around(aligned_square(s.centre, wide_splat(-1), -s.length), slack);
        m->lower[v] = square.lower, m->upper[v] = wide_max(m->upper[v], square.upper);
    }
    o->greatest_slack = wide_greatest(greatest), o->first_slot = slot_of(m, 0);
}

INLINE wide estimate_outlined(const outline *o, size_t i, wide_point q) {
    const wide x = wide_splat(o->axis_x[i]), y = wide_splat(o->axis_y[i]);
    const wide_point v = {wide_mul_add(q.x, x, wide_mul_add(q.y, y, wide_splat(o->centre_x[i]))),
                          wide_mul_add(q.y, x, wide_mul_add(-q.x, y, wide_splat(o->centre_y[i])))};
    return aligned_square(v, wide_splat(o->slope[i]), wide_splat(o->offset[i]));
}

INLINE wide with_members_slack(wide slack, const members *own) {
    return wide_mul_add(own->apart * own->apart, wide_splat(ESTIMATE_DOUBT), slack);
}

/* For the `doubtful` lanes, where bounds overlap. In each round, every lane that has a contender left sets
 * one against its best so far. */
OUT_OF_LINE void break_ties_in_lanes(const tree *t, const outline *o, members *own, unsigned doubtful) {
    double lower[LEAF_SIZE][LANES];
    FOR_EACH_BIT (i, o->slots) {
        const interval square = interval_around(estimate_outlined(o, i, own->q),
                                                with_members_slack(wide_splat(o->slack[i]), own));
        wide_store(lower[i], square.lower);
        own->reach = wide_min(own->reach, square.upper);
    }
    wide_bits sets = bits_splat(0);
    FOR_EACH_BIT (i, o->slots)
        sets = bits_add_where(wide_at_most(wide_load(lower[i]), own->reach) & mask_of_bits(doubtful), sets,
                              bits_splat(1U << i));
    uint64_t contenders[LANES], slots[LANES];
    double best_lower[LANES];
    memcpy(contenders, &sets, sizeof contenders), memcpy(slots, &own->slot, sizeof slots);
    wide_store(best_lower, own->lower);
    for (unsigned contested = mask_bits(wide_at_most(own->lower, own->reach));; contested = ALL_LANES) {
        uint32_t next[LANES], best[LANES];
        unsigned lanes = 0;
        for (unsigned lane = 0; lane < LANES; lane++) {
            next[lane] = o->first_slot + lowest_bit(contenders[lane] != 0 ? contenders[lane] : o->slots);
            best[lane] = slots[lane] != NO_SLOT ? (uint32_t)slots[lane] : next[lane];
            lanes |= (unsigned)(contenders[lane] != 0) << lane;
            contenders[lane] &= contenders[lane] - 1;
        }
        if (lanes == 0)
            break;
        if ((lanes & contested) != 0)
            lanes = (lanes & ~contested) | winners_in_lanes(own->p, gather_candidates(t, next),
                                                            gather_candidates(t, best), lanes & contested);
        FOR_EACH_BIT (lane, lanes)
            slots[lane] = next[lane], best_lower[lane] = lower[next[lane] % LEAF_SIZE][lane];
    }
    memcpy(&own->slot, slots, sizeof slots);
    own->lower = wide_load(best_lower);
}

typedef struct two_least {
    wide least, second;
} two_least;

INLINE void keep_two_least(const outline *o, size_t i, members *const own[], unsigned count,
                           two_least found[]) {
    UNROLLED
    for (unsigned k = 0; k < count; k++) {
        const wide estimate = wide_roughly_tagged(estimate_outlined(o, i, own[k]->q), bits_splat(o->tag[i]));
        found[k] = (two_least){wide_min(found[k].least, estimate),
                               wide_min(found[k].second, wide_max(found[k].least, estimate))};
    }
}

INLINE interval interval_around_tagged(wide e, wide slack) {
    return interval_with_doubt(e, ESTIMATE_DOUBT + ROUGH_TAG_ERROR, slack);
}

/* Nearly always at most one segment is within a point's reach. */
INLINE void take_least(const tree *t, const outline *o, members *own, two_least found) {
    const wide slack = with_members_slack(o->greatest_slack, own);
    const interval nearest = interval_around_tagged(found.least, slack);
    const wide reach = own->reach = wide_min(own->reach, nearest.upper);
    const wide rival = wide_min(interval_around_tagged(found.second, slack).lower, own->lower);
    const wide_mask contends = wide_at_most(nearest.lower, reach),
                    doubtful = contends & wide_at_most(rival, reach), wins = contends & ~doubtful;
    own->slot = bits_select(wins, (bits_of(found.least) & (LEAF_SIZE - 1)) + o->first_slot, own->slot);
    own->lower = wide_select(wins, nearest.lower, own->lower);
    if (UNLIKELY(mask_any(doubtful)))
        break_ties_in_lanes(t, o, own, mask_bits(doubtful));
    own->extent = wide_sqrt(wide_max(own->reach, wide_splat(0))) + own->apart;
}

/* For one vector, or for two, which then share the broadcasts. */
INLINE void scan_leaf(const tree *t, const outline *o, members *const own[], unsigned count) {
    const two_least none = {wide_splat(BEYOND_REACH), wide_splat(BEYOND_REACH)};
    two_least found[2] = {none, none};
    if (o->slots == UINT16_MAX) { /* which is quicker than finding most of the bits */
        UNROLLED_BY_4
        for (size_t i = 0; i < LEAF_SIZE; i++)
            keep_two_least(o, i, own, count, found);
    } else {
        FOR_EACH_BIT (i, o->slots)
            keep_two_least(o, i, own, count, found);
    }
    UNROLLED
    for (unsigned k = 0; k < count; k++)
        take_least(t, o, own[k], found[k]);
}

#endif
