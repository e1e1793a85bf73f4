#include "search/packet/challenge_template.h"

unsigned WIDE(challenge)(const tree *t, point_set *points, const uint32_t challengers[MAX_GROUP],
                         point_bits open) {
    unsigned vectors = 0;
    for (; open != 0; vectors++) {
        double x[LANES], y[LANES];
        uint32_t next[LANES], best[LANES];
        unsigned who[LANES], lanes = 0;
        const point_bits last = (point_bits)1 << highest_bit(open);
        UNROLLED
        for (unsigned lane = 0; lane < LANES; lane++, open &= open - 1) {
            const unsigned i = who[lane] = lowest_bit(open | last);
            x[lane] = points->x[i], y[lane] = points->y[i];
            next[lane] = challengers[i], best[lane] = points->slots[i];
            lanes |= (unsigned)(open != 0) << lane;
        }
        const unsigned won = lanes_won((wide_point){wide_of_doubles(x), wide_of_doubles(y)},
                                       gather_candidates(t, next), gather_candidates(t, best), lanes);
        UNROLLED
        for (unsigned lane = LANES; lane-- > 0;) /* a spare lane repeats the last point, so it goes first */
            points->slots[who[lane]] = best[lane] ^ ((best[lane] ^ next[lane]) & -(won >> lane & 1));
    }
    return vectors;
}
