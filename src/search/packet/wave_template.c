/* Choosing each point's winner from what a wave has found. Nearly always that is one segment. */
#include "search/packet/wave_template.h"

#include "search/packet/challenge_template.h"
#include "search/packet/wave_walk_template.h"

enum { MAX_CONTENDERS = 8 };

/* In each round, every `open` point takes its next contender. Returns the points that have too many. */
OUT_OF_LINE point_bits break_ties_in_rounds(const tree *t, point_set *points, const findings *f,
                                            point_bits open) {
    uint32_t contenders[MAX_CONTENDERS + 1][MAX_GROUP];
    point_bits rounds[MAX_CONTENDERS + 1] = {0};
    uint8_t counts[MAX_GROUP] = {0};
    for (const find *next = f->finds; next < f->finds + f->count; next++) {
        const unsigned i = next->point;
        FOR_EACH_BIT (slot, next->slots & -((unsigned)(open >> i & 1) & (next->lower < f->reach[i]))) {
            contenders[counts[i]][i] = next->leaf * LEAF_SIZE + slot, rounds[counts[i]] |= (point_bits)1 << i;
            counts[i] = (uint8_t)(counts[i] + (counts[i] < MAX_CONTENDERS));
        }
    }
    FOR_EACH_POINT (i, open)
        points->slots[i] = contenders[0][i];
    for (unsigned round = 1; round < MAX_CONTENDERS && rounds[round] != 0; round++)
        WIDE(challenge)(t, points, contenders[round], rounds[round] & ~rounds[MAX_CONTENDERS]);
    return rounds[MAX_CONTENDERS];
}

point_bits WIDE(search_in_wave)(const tree *t, point_set *points, point_bits waiting, double max_distance) {
    findings f;
    const point_bits walked = WIDE(walk_in_wave)(t, points, waiting, max_distance, &f);
    if (walked == 0)
        return waiting;
    point_bits seen = 0, open = 0;
    for (const find *next = f.finds; next < f.finds + f.count; next++) {
        const point_bits contends = -(point_bits)(next->lower < f.reach[next->point]),
                         own = (point_bits)1 << next->point & contends;
        uint32_t *slot = &points->slots[next->point];
        *slot ^= (*slot ^ (next->leaf * LEAF_SIZE + lowest_bit(next->slots))) & (uint32_t)contends;
        open |= own & (seen | -(point_bits)((next->slots & (next->slots - 1)) != 0)), seen |= own;
    }
    return (waiting & ~walked) | (open != 0 ? break_ties_in_rounds(t, points, &f, open) : 0);
}
