/* Chooses each point's winner from the candidates that a wave has found. Nearly always there is only one. */
#include "search/packet/wave_template.h"

#include "platform/branchless.h"
#include "search/packet/challenge_template.h"
#include "search/packet/wave_walk_template.h"

/* Lists the contenders of each `open` point. In round r, every point that has an rth is challenged by it.
 * Returns the points that have more than MAX_CONTENDERS, which are left unanswered. */
OUT_OF_LINE point_bits break_ties_in_rounds(const tree *t, point_set *points, const wave_finds *f,
                                            point_bits open) {
    uint32_t contenders[MAX_CONTENDERS + 1][PACKET_SIZE];
    point_bits rounds[MAX_CONTENDERS + 1] = {0};
    uint8_t counts[PACKET_SIZE] = {0};
    for (const find *next = f->finds; next < f->finds + f->count; next++) {
        const unsigned i = next->point;
        const bool contends = (open >> i & 1) & (next->lower < f->reach[i]);
        FOR_EACH_BIT (slot, next->slots & all_bits_if(contends)) {
            contenders[counts[i]][i] = next->leaf * LEAF_SIZE + slot;
            rounds[counts[i]] |= (point_bits)1 << i;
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
    wave_finds f;
    const point_bits walked = WIDE(walk_in_wave)(t, points, waiting, max_distance, &f);
    if (walked == 0)
        return waiting;
    /* A find contends if it is still within its point's final reach. The point takes its first slot, and is
     * left open if the find has several, or another has contended. No step branches, as it would be
     * mispredicted. */
    point_bits seen = 0, open = 0;
    for (const find *next = f.finds; next < f.finds + f.count; next++) {
        const bool contends = next->lower < f.reach[next->point];
        const point_bits own = (point_bits)contends << next->point;
        uint32_t *slot = &points->slots[next->point];
        *slot = chosen_without_branch(contends, next->leaf * LEAF_SIZE + lowest_bit(next->slots), *slot);
        open |= own & (seen | (point_bits)has_several_bits(next->slots) << next->point);
        seen |= own;
    }
    return (waiting & ~walked) | (open != 0 ? break_ties_in_rounds(t, points, &f, open) : 0);
}
