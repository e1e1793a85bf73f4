/* Sorts a row by Batcher's bitonic network. That is a fixed series of steps, each of which puts eight
 * pairs of keys in order at once, so it has no branch to mispredict. */
#ifndef SEGDIST_SEARCH_SKETCH_SORT_ROW_TEMPLATE_H
#define SEGDIST_SEARCH_SKETCH_SORT_ROW_TEMPLATE_H

#include "search/sketch/row_template.h"

/* Exchanges the keys of each pair of places i and i ^ flip. */
INLINE row flipped(row r, unsigned flip) {
    row other;
    UNROLLED
    for (unsigned v = 0; v < ROW_VECTORS; v++)
        other.keys[v] = ints_flipped(r.keys[v ^ flip / FLOAT_LANES], flip % FLOAT_LANES);
    return other;
}

/* Gives the lower place of each such pair the lesser key. */
INLINE row ordered(row r, unsigned flip) {
    const row other = flipped(r, flip);
    UNROLLED
    for (unsigned v = 0; v < ROW_VECTORS; v++) {
        const ints place = INT_LANE_NUMBERS + (int32_t)(v * FLOAT_LANES);
        r.keys[v] = ints_select(place < (place ^ (int32_t)flip), ints_min(r.keys[v], other.keys[v]),
                                ints_max(r.keys[v], other.keys[v]));
    }
    return r;
}

/* Sorts each run of `size` keys, given that it rises and then falls, or falls and then rises. */
INLINE row merged(row r, unsigned size) {
    UNROLLED
    for (unsigned flip = FANOUT / 2; flip > 0; flip /= 2)
        r = flip < size ? ordered(r, flip) : r;
    return r;
}

/* Each round joins sorted runs in pairs, into sorted runs that are twice as long. */
INLINE row sorted(row r) {
    UNROLLED
    for (unsigned bits = 1; bits <= FANOUT_BITS; bits++)
        r = merged(ordered(r, (1U << bits) - 1), 1U << (bits - 1));
    return r;
}

/* The sixteen least keys of two sorted rows, in order. With one row reversed, the lesser key at each place
 * is one of those, and they rise and then fall. */
INLINE row least_of_both(row r, row other) {
    other = flipped(other, FANOUT - 1);
    UNROLLED
    for (unsigned v = 0; v < ROW_VECTORS; v++)
        r.keys[v] = ints_min(r.keys[v], other.keys[v]);
    return merged(r, FANOUT);
}

#endif
