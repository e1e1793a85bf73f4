/* Chooses each member's winner among the segments that its group has scanned. Nearly always only one of
 * them is within the member's reach, and is taken without a comparison. */
#ifndef SEGDIST_SEARCH_PACKET_SETTLE_TEMPLATE_H
#define SEGDIST_SEARCH_PACKET_SETTLE_TEMPLATE_H

#include "search/packet/challenge_template.h"
#include "search/packet/scan_template.h"

/* In each lane, how many of the scanned segments are within reach, and the highest of their slots, or -1. */
typedef struct contenders {
    ints highest, count;
} contenders;

/* Counts only the slots below each lane's `bound`, unless that is NULL. `is_out` is -1 in the lanes where
 * a segment does not contend, so that it makes the slot -1 and takes one from the count. */
INLINE contenders contenders_below(const members *own, const ints *bound) {
    contenders found = {ints_splat(-1), ints_splat((int32_t)own->count)};
    for (size_t i = 0; i < own->count; i++) {
        const ints slot = ints_splat(own->slots[i]);
        const ints is_out = sign_mask((own->reach - own->keys[i]) | (bound ? *bound - 1 - slot : (ints){0}));
        found = (contenders){ints_max(found.highest, slot | is_out), found.count + is_out};
    }
    return found;
}

/* The part of a set of points that is in float vector v. */
INLINE unsigned lanes_in_vector(point_bits points, unsigned v) {
    return (unsigned)(points >> v * FLOAT_LANES) & ALL_FLOAT_LANES;
}

/* In each round, every `open` point is challenged by its highest contender below the one that it last
 * `tried`. A point stays open if it had more than one left, which is where 1 - count is negative. Returns
 * the number of vectors that were compared. */
OUT_OF_LINE unsigned break_ties_in_lanes(const tree *t, point_set *points, const members *vectors,
                                         ints *tried, point_bits open) {
    unsigned compared = 0;
    while (open != 0) {
        point_bits have_more = 0;
        uint32_t challengers[PACKET_SIZE];
        for (unsigned v = 0; v < GROUP_VECTORS; v++) {
            if (lanes_in_vector(open, v) != 0) {
                const contenders found = contenders_below(&vectors[v], &tried[v]);
                memcpy(challengers + (size_t)v * FLOAT_LANES, &found.highest, sizeof(ints));
                tried[v] = ints_max(found.highest, (ints){0});
                have_more |= (point_bits)sign_bits(1 - found.count) << v * FLOAT_LANES;
            }
        }
        compared += WIDE(challenge)(t, points, challengers, open);
        open &= have_more;
    }
    return compared;
}

/* For the vectors in the set `which`, gives each point of `in_group` the slot of its winner so far, and
 * empties the log of scanned segments. Returns the number of vectors that were compared exactly. */
INLINE unsigned settle(const tree *t, point_set *points, members *vectors, unsigned which,
                       point_bits in_group) {
    ints tried[GROUP_VECTORS];
    point_bits open = 0;
    FOR_EACH_BIT (v, which) {
        members *own = &vectors[v];
        const contenders found = contenders_below(own, NULL);
        /* This is -1 in the lanes whose earlier winner is still within reach, and so contends too. The
         * other members start from their highest contender. */
        const ints stays = own->settled <= own->reach;
        floats slots;
        memcpy(&slots, points->slots + (size_t)v * FLOAT_LANES, sizeof slots);
        slots =
            floats_by_bits(lanes_in_vector(in_group, v) & ~sign_bits(stays), (floats)found.highest, slots);
        memcpy(points->slots + (size_t)v * FLOAT_LANES, &slots, sizeof slots);
        /* A slot of -1 means that there is still no winner, and makes `settled` INT32_MAX. */
        own->settled = own->least | (sign_mask((ints)slots) & INT32_MAX);
        /* Where the earlier winner stays, no contender has been tried yet. A point is open if it has two
         * or more in all. */
        tried[v] = ints_max(found.highest, stays & INT32_MAX);
        open |= (point_bits)sign_bits(1 - found.count + stays) << v * FLOAT_LANES;
    }
    open &= in_group;
    const unsigned compared = open != 0 ? break_ties_in_lanes(t, points, vectors, tried, open) : 0;
    FOR_EACH_BIT (v, which)
        vectors[v].count = 0;
    return compared;
}

#endif
