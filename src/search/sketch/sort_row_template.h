/* Sorting a row by Batcher's bitonic network, which has no branch. */
#ifndef SEGDIST_SEARCH_SORT_ROW_TEMPLATE_H
#define SEGDIST_SEARCH_SORT_ROW_TEMPLATE_H

#include "search/sketch/row_template.h"

/* Each place i gets the key at i ^ flip. */
INLINE row flipped(row r, unsigned flip) {
    row other;
    UNROLLED
    for (unsigned v = 0; v < ROW_VECTORS; v++)
        other.keys[v] = ints_flipped(r.keys[v ^ flip / FLOAT_LANES], flip % FLOAT_LANES);
    return other;
}

/* Puts the keys of each such pair in order. */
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

/* Sorts each run of `size` keys that rises and then falls, or the reverse. */
INLINE row merged(row r, unsigned size) {
    UNROLLED
    for (unsigned flip = FANOUT / 2; flip > 0; flip /= 2)
        r = flip < size ? ordered(r, flip) : r;
    return r;
}

INLINE row sorted(row r) {
    UNROLLED
    for (unsigned bits = 1; bits <= FANOUT_BITS; bits++)
        r = merged(ordered(r, (1U << bits) - 1), 1U << (bits - 1));
    return r;
}

/* Of two sorted rows, and sorted. */
INLINE row least_of_both(row r, row other) {
    other = flipped(other, FANOUT - 1);
    UNROLLED
    for (unsigned v = 0; v < ROW_VECTORS; v++)
        r.keys[v] = ints_min(r.keys[v], other.keys[v]);
    return merged(r, FANOUT);
}

#endif
