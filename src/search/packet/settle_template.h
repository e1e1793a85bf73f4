/* Choosing each member's winner among the segments that a group has scanned. Nearly always only one is within
 * its reach. */
#ifndef SEGDIST_SEARCH_SETTLE_TEMPLATE_H
#define SEGDIST_SEARCH_SETTLE_TEMPLATE_H

#include "search/packet/challenge_template.h"
#include "search/packet/scan_template.h"

/* Lane by lane: the highest slot in reach, or -1, and how many there are. */
typedef struct contenders {
    ints highest, count;
} contenders;

/* `bound` may be NULL. */
INLINE contenders contenders_below(const members *own, const ints *bound) {
    contenders found = {ints_splat(-1), ints_splat((int32_t)own->count)};
    for (size_t i = 0; i < own->count; i++) {
        const ints slot = ints_splat(own->slots[i]);
        const ints is_out = sign_mask((own->reach - own->keys[i]) | (bound ? *bound - 1 - slot : (ints){0}));
        found = (contenders){ints_max(found.highest, slot | is_out), found.count + is_out};
    }
    return found;
}

INLINE unsigned lanes_of(point_bits points, unsigned v) {
    return (unsigned)(points >> v * FLOAT_LANES) & ALL_FLOAT_LANES;
}

/* In each round, every `open` point takes its next contender below the one that it has `tried`. Returns the
 * number of vectors that were compared. */
OUT_OF_LINE unsigned break_ties_in_lanes(const tree *t, point_set *points, const members *vectors,
                                         ints *tried, point_bits open) {
    unsigned compared = 0;
    while (open != 0) {
        point_bits have_more = 0;
        uint32_t challengers[MAX_GROUP];
        for (unsigned v = 0; v < GROUP_VECTORS; v++) {
            if (lanes_of(open, v) != 0) {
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

/* For each vector that has a bit, gives the points that `joined` the group the slots of their winners so far,
 * and forgets what was scanned. Returns as above. */
INLINE unsigned settle(const tree *t, point_set *points, members *vectors, unsigned which,
                       point_bits joined) {
    ints tried[GROUP_VECTORS];
    point_bits open = 0;
    FOR_EACH_BIT (v, which) {
        members *own = &vectors[v];
        const contenders found = contenders_below(own, NULL);
        const ints stays = own->settled <= own->reach;
        floats slots;
        memcpy(&slots, points->slots + (size_t)v * FLOAT_LANES, sizeof slots);
        slots = floats_by_bits(lanes_of(joined, v) & ~sign_bits(stays), (floats)found.highest, slots);
        memcpy(points->slots + (size_t)v * FLOAT_LANES, &slots, sizeof slots);
        own->settled = own->least | (sign_mask((ints)slots) & INT32_MAX);
        tried[v] = ints_max(found.highest, stays & INT32_MAX);
        open |= (point_bits)sign_bits(1 - found.count + stays) << v * FLOAT_LANES;
    }
    open &= joined;
    const unsigned compared = open != 0 ? break_ties_in_lanes(t, points, vectors, tried, open) : 0;
    FOR_EACH_BIT (v, which)
        vectors[v].count = 0;
    return compared;
}

#endif
