/* The keys, in floats, of a node's children or of a leaf's segments. None is negative. */
#ifndef SEGDIST_SEARCH_ROW_TEMPLATE_H
#define SEGDIST_SEARCH_ROW_TEMPLATE_H

#include "simd/floats.h"
#include "tree/tree.h"

enum { ROW_VECTORS = FANOUT / FLOAT_LANES };

typedef struct row {
    ints keys[ROW_VECTORS];
} row;

/* Lane by lane. */
INLINE ints least_in_lanes(row r) {
    UNROLLED
    for (unsigned half = ROW_VECTORS / 2; half > 0; half /= 2)
        for (unsigned v = 0; v < half; v++)
            r.keys[v] = ints_min(r.keys[v], r.keys[v + half]);
    return r.keys[0];
}

/* In every lane. */
INLINE ints least_in_row(row r) { return ints_least(least_in_lanes(r)); }

/* Makes infinite the keys whose bit is not set. */
INLINE row only(row r, unsigned bits) {
    UNROLLED
    for (unsigned v = 0; v < ROW_VECTORS; v++)
        r.keys[v] = (ints)floats_by_bits(bits >> v * FLOAT_LANES, (floats)r.keys[v], floats_splat(INFINITY));
    return r;
}

INLINE ints least_among(row r, unsigned bits) { return least_in_row(only(r, bits)); }

/* A bit for each key that is less than the bound. */
INLINE unsigned keys_below(row r, ints bound) {
    unsigned bits = 0;
    UNROLLED
    for (unsigned v = 0; v < ROW_VECTORS; v++)
        bits |= sign_bits(r.keys[v] - bound) << v * FLOAT_LANES;
    return bits;
}

/* Of one row, or of an array of them. */
INLINE int32_t key_in(const row *rows, size_t i) {
    int32_t key;
    memcpy(&key, (const char *)rows + i * sizeof key, sizeof key);
    return key;
}

#endif
