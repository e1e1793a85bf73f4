/* Scanning one leaf for the points of a group, in floats: the points are in the lanes, and the segments come
 * one at a time. Everything is measured from the group's centre, so the size of the map costs no precision,
 * and at the tree's float_scale. Here u is FLOAT_U. A key is a squared distance, is compared by its bits, and
 * may overflow to infinity. */
#ifndef SEGDIST_SEARCH_SCAN_TEMPLATE_H
#define SEGDIST_SEARCH_SCAN_TEMPLATE_H

#include "search/packet/group_template.h"
#include "search/sketch/row_template.h"

enum { GROUP_VECTORS = MAX_GROUP / FLOAT_LANES, MAX_SCANNED = 2 * LEAF_SIZE };

/* One vector of a group's points. */
typedef struct members {
    floats x, y;   /* from the group's centre; 0 outside the group */
    floats apart;  /* the length of that */
    floats extent; /* how far from the centre a segment can be and still matter */
    ints least;    /* the least key so far, or the limit's */
    ints reach;    /* the nearest segment has no greater key, nor has any box around it */
    ints settled; /* at most the key of the winner among the segments that were settled; INT32_MAX if there is
                     none */

    /* The segments that have been scanned since. */
    ints keys[MAX_SCANNED];
    int32_t slots[MAX_SCANNED];
    unsigned count;
} members;

/* A segment in its own axes, where a distance takes fewest operations: how far the group's centre is to its
 * left, past its end, and before its start. With D the true distance and L the length, those are within 2^-48
 * (D + L). They are scaled, and the length is not.
 */
typedef struct aligned_segment {
    wide_point axis;
    wide left, past, before, length;
} aligned_segment;

/* Every segment is stretched along x by far less than LEAST_ROOT, so that it has a direction. That turns one
 * which is shorter than LEAST_FOLDED by more than a rounding, so it cannot tell what is before its start. */
#define STRETCH 0x1p-400
#define LEAST_FOLDED 0x1p-340

INLINE aligned_segment aligned_with(wide_point centre, wide_ends s, wide scale) {
    wide_point d = point_minus(s.b, s.a);
    d.x += wide_of_bits((bits_of(d.x) & UINT64_C(1) << 63) | bits_of(wide_splat(STRETCH)));
    const wide length = wide_sqrt(wide_mul_add(d.x, d.x, d.y * d.y));
    const wide_point axis = point_times(d, 1.0 / length),
                     from_b = in_axes(point_times(point_minus(centre, s.b), scale), axis);
    return (aligned_segment){axis, from_b.y, from_b.x, wide_mul_add(-length, scale, -from_b.x), length};
}

/* Where each field of an outline starts. In one array, they take one register to address. The slope is that
 * of `before` along the axis: -1, or -2 if `joined`, for a fold. */
enum {
    AXIS_X = 0 * LEAF_SIZE,
    AXIS_Y = 1 * LEAF_SIZE,
    LEFT = 2 * LEAF_SIZE,
    PAST = 3 * LEAF_SIZE,
    BEFORE = 4 * LEAF_SIZE,
    SLOPE = 5 * LEAF_SIZE
};

/* A leaf's aligned segments by field, to be broadcast one at a time. */
typedef struct outline {
    float fields[SLOPE + LEAF_SIZE];
    unsigned slots; /* those that can be nearest to some member */
    int32_t first_slot;
} outline;

/* Keeps a key from being subnormal, and is above anything that underflows. */
#define LEAST_ROOT 0x1p-60F

INLINE ints key_of(floats left, floats past, floats before) {
    return (ints)sum_of_squares(left, greatest_of(past, before, floats_splat(LEAST_ROOT)));
}

/* Returns the length of the longest segment. The centre's own keys have no fold, as they stand for other
 * points too. */
INLINE double outline_leaf(const measured_leaf *m, wide_point centre, outline *o, row *from_centre) {
    const double scale = m->tree->float_scale;
    wide longest = wide_splat(0);
    UNROLLED_BY_4
    for (unsigned i = 0; i < LEAF_SIZE; i += FLOAT_LANES) {
        wide x[FLOAT_PARTS], y[FLOAT_PARTS], left[FLOAT_PARTS], past[FLOAT_PARTS], before[FLOAT_PARTS];
        unsigned folded = m->joined >> i;
        UNROLLED
        for (unsigned k = 0; k < FLOAT_PARTS; k++) {
            const aligned_segment s =
                aligned_with(centre, leaf_ends(leaf_of(m), i + k * LANES), wide_splat(scale));
            x[k] = s.axis.x, y[k] = s.axis.y, left[k] = s.left, past[k] = s.past, before[k] = s.before;
            longest = wide_max(longest, s.length);
            folded &= ~(mask_bits(wide_less(s.length, wide_splat(LEAST_FOLDED))) << k * LANES);
        }
        const floats slope = floats_by_bits(folded, floats_splat(-2), floats_splat(-1));
        float *own = o->fields + i;
        floats_store(own + AXIS_X, floats_of(x)), floats_store(own + AXIS_Y, floats_of(y));
        floats_store(own + LEFT, floats_of(left)), floats_store(own + PAST, floats_of(past));
        floats_store(own + BEFORE, floats_of(before) * -slope), floats_store(own + SLOPE, slope);
        from_centre->keys[i / FLOAT_LANES] = key_of(floats_of(left), floats_of(past), floats_of(before));
    }
    o->first_slot = (int32_t)slot_of(m, 0);
    return wide_lane(wide_greatest(longest), 0) * scale;
}

/* For a point that is r from the centre, its products with the axis are within 4u r. The centre's terms and
 * the sums add 2u r + 3u D to the left, and u r + 2u D past the end; before a joined segment all counts
 * twice. With the square, the root of the key is within 4u D + 12u r of D, unless the start of a joined
 * segment is nearest: then it is only no less. */
INLINE ints estimate_outlined(const outline *o, size_t i, floats qx, floats qy) {
    const float *own = o->fields + i;
    const floats x = floats_repeat(own + AXIS_X), y = floats_repeat(own + AXIS_Y);
    const floats along = floats_mul_add(qx, x, qy * y);
    return key_of(floats_mul_add(qy, x, floats_mul_add(-qx, y, floats_repeat(own + LEFT))),
                  along + floats_repeat(own + PAST),
                  floats_mul_add(along, floats_repeat(own + SLOPE), floats_repeat(own + BEFORE)));
}

/* At least the root of any key whose segment is as near as this key's. It has both errors, and 4u D for the
 * roundings here. `doubt` is what the outlines' own errors and underflow add. */
INLINE floats root_bound(ints key, floats apart, float doubt) {
    return floats_mul_add(floats_sqrt((floats)key), floats_splat(1 + 12 * FLOAT_U),
                          floats_mul_add(apart, floats_splat(32 * FLOAT_U), floats_splat(doubt)));
}

INLINE float doubt_for(double longest) { return (float)(longest * 0x1p-46) + 4 * LEAST_ROOT; }

/* The lanes without a bit are outside the group, and have the least reach. */
INLINE void start_members(members *own, floats x, floats y, unsigned lanes, float limit) {
    own->x = x, own->y = y, own->extent = own->apart = floats_sqrt(sum_of_squares(x, y));
    own->least = (ints)floats_by_bits(lanes, floats_splat(limit), (floats){0});
    own->reach = ints_splat(INT32_MAX - 1), own->settled = ints_splat(INT32_MAX), own->count = 0;
}

INLINE void lower_reach(members *own, ints key, float doubt) {
    own->least = ints_min(own->least, key);
    const floats root = root_bound(own->least, own->apart, doubt);
    own->reach = (ints)(root * root), own->extent = root + own->apart;
}

/* A bit for each lane that has the key within reach. */
INLINE unsigned lanes_in_reach(const members *own, ints key) {
    return ALL_FLOAT_LANES & ~sign_bits(own->reach - key);
}

/* For one vector, or for two, which then share the broadcasts. Each has room for a leaf. */
INLINE void scan_leaf(const outline *o, members *const own[], unsigned count, float doubt) {
    floats x[2], y[2];
    ints least[2], *keys[2];
    int32_t *slots[2];
    UNROLLED
    for (unsigned k = 0; k < count; k++) {
        x[k] = own[k]->x, y[k] = own[k]->y, least[k] = ints_splat(INT32_MAX);
        keys[k] = own[k]->keys + own[k]->count, slots[k] = own[k]->slots + own[k]->count;
    }
    const int32_t first_slot = o->first_slot;
    FOR_EACH_OF(size_t, i, o->slots) {
        ints key[2];
        UNROLLED
        for (unsigned k = 0; k < count; k++)
            key[k] = estimate_outlined(o, i, x[k], y[k]);
        UNROLLED
        for (unsigned k = 0; k < count; k++) {
            *keys[k]++ = key[k], *slots[k]++ = first_slot + (int32_t)i;
            least[k] = ints_min(least[k], key[k]);
        }
    }
    UNROLLED
    for (unsigned k = 0; k < count; k++) {
        lower_reach(own[k], least[k], doubt);
        own[k]->count += bit_count(o->slots) & -(unsigned)(lanes_in_reach(own[k], least[k]) != 0);
    }
}

OUT_OF_LINE void scan_vectors(const outline *o, members *vectors, unsigned interested, float doubt) {
    for (; (interested & (interested - 1)) != 0; interested &= interested - 1) {
        members *own = &vectors[lowest_bit(interested)];
        interested &= interested - 1;
        scan_leaf(o, (members *[]){own, &vectors[lowest_bit(interested)]}, 2, doubt);
    }
    if (interested != 0)
        scan_leaf(o, (members *[]){&vectors[lowest_bit(interested)]}, 1, doubt);
}

#endif
