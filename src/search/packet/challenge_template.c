#include "search/packet/challenge_template.h"

#include "platform/branchless.h"
#include "search/walk/tie_break_template.h"

unsigned WIDE(challenge)(const tree *t, point_set *points, const uint32_t challengers[PACKET_SIZE],
                         point_bits open) {
    unsigned vectors = 0;
    for (; open != 0; vectors++) {
        double x[LANES], y[LANES];
        uint32_t next[LANES], best[LANES];
        unsigned who[LANES], lanes = 0;
        /* Fill the lanes with the next open points. Once there are none, the spare lanes repeat the last. */
        const point_bits last = (point_bits)1 << highest_bit(open);
        UNROLLED
        for (unsigned lane = 0; lane < LANES; lane++, open &= open - 1) {
            const unsigned i = lowest_bit(open | last);
            who[lane] = i;
            x[lane] = points->x[i];
            y[lane] = points->y[i];
            next[lane] = challengers[i];
            best[lane] = points->slots[i];
            lanes |= (unsigned)(open != 0) << lane;
        }
        const unsigned won = lanes_won((wide_point){wide_of_doubles(x), wide_of_doubles(y)},
                                       gather_candidates(t, next), gather_candidates(t, best), lanes);
        /* The lanes are written from the highest down, so that the last point's own lane overwrites the spare
         * ones. */
        UNROLLED
        for (unsigned lane = LANES; lane-- > 0;)
            points->slots[who[lane]] = chosen_without_branch(won >> lane & 1, next[lane], best[lane]);
    }
    return vectors;
}
