/* A row holds sixteen keys in floats: those of a node's children, or of a leaf's segments. No key is
 * negative, so their bits order them as integers do, and processors compare integers sooner. For the same
 * reason, the sign bit of the integer difference of two keys says which is less. */
#ifndef SEGDIST_SEARCH_SKETCH_ROW_TEMPLATE_H
#define SEGDIST_SEARCH_SKETCH_ROW_TEMPLATE_H

#include "simd/floats.h"
#include "tree/tree.h"

enum { ROW_VECTORS = FANOUT / FLOAT_LANES };

typedef struct row {
    ints keys[ROW_VECTORS];
} row;

/* In each lane, the least key that any of the row's vectors has there. */
INLINE ints least_in_lanes(row r) {
    UNROLLED
    for (unsigned half = ROW_VECTORS / 2; half > 0; half /= 2)
        for (unsigned v = 0; v < half; v++)
            r.keys[v] = ints_min(r.keys[v], r.keys[v + half]);
    return r.keys[0];
}

/* The row's least key, in every lane. */
INLINE ints least_in_row(row r) { return ints_least(least_in_lanes(r)); }

/* Keeps the keys whose bit is set, and makes the others infinite. */
INLINE row only_keys(row r, unsigned bits) {
    UNROLLED
    for (unsigned v = 0; v < ROW_VECTORS; v++)
        r.keys[v] = (ints)floats_by_bits(bits >> v * FLOAT_LANES, (floats)r.keys[v], floats_splat(INFINITY));
    return r;
}

INLINE ints least_among(row r, unsigned bits) { return least_in_row(only_keys(r, bits)); }

/* Puts one key of a row beyond any reach. The keys must all differ, as tags make them. */
INLINE row without_key(row r, ints key) {
    UNROLLED
    for (unsigned v = 0; v < ROW_VECTORS; v++)
        r.keys[v] |= (r.keys[v] == key) & INT32_MAX;
    return r;
}

/* The set of keys that are less than the bound, with a bit for each. */
INLINE unsigned keys_below(row r, ints bound) {
    unsigned bits = 0;
    UNROLLED
    for (unsigned v = 0; v < ROW_VECTORS; v++)
        bits |= sign_bits(r.keys[v] - bound) << v * FLOAT_LANES;
    return bits;
}

/* Reads key i of a row, or of an array of rows. */
INLINE int32_t key_in(const row *rows, size_t i) {
    int32_t key;
    memcpy(&key, (const char *)rows + i * sizeof key, sizeof key);
    return key;
}

#endif
