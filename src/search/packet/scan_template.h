/* The inner loop of a group's search: measuring one leaf's segments from the group's points, in floats.
 * The points are in the lanes, and the segments come one at a time. Coordinates are taken from the group's
 * centre, so the size of the map costs no precision, and are multiplied by the tree's float_scale, so that
 * they suit the range of floats. A key is a squared distance, is compared by its bits, and may overflow to
 * infinity. In the derivations, u is a float's rounding, FLOAT_U. */
#ifndef SEGDIST_SEARCH_PACKET_SCAN_TEMPLATE_H
#define SEGDIST_SEARCH_PACKET_SCAN_TEMPLATE_H

#include "search/packet/group_template.h"
#include "search/sketch/row_template.h"

enum { GROUP_VECTORS = PACKET_SIZE / FLOAT_LANES, MAX_SCANNED = 2 * LEAF_SIZE };

/* One vector of a group's points, and what each has found so far. */
typedef struct members {
    floats x, y;  /* The offset from the group's centre. It is 0 in a lane whose point is not in the group. */
    floats apart; /* The length of that offset. */
    floats extent; /* A segment that is farther than this from the centre cannot be the point's nearest. */
    ints least;    /* The least key so far, which starts as that of the caller's limit. */
    ints reach;    /* The nearest segment has no greater key than this, nor has any box around it. */
    ints settled;  /* A lower bound on the key of the winner that the point has so far, or INT32_MAX. */

    /* The keys and slots of the segments that have been scanned since the winners were last settled. */
    ints keys[MAX_SCANNED];
    int32_t slots[MAX_SCANNED];
    unsigned count;
} members;

/* A segment in its own axes, where a distance takes fewest operations. `left`, `past` and `before` say how
 * far the group's centre is to the segment's left, past its end, and before its start. With D the true
 * distance and L the length, they are within 2^-48 (D + L). They are multiplied by the scale, and the
 * length is not. */
typedef struct aligned_segment {
    wide_point axis;
    wide left, past, before, length;
} aligned_segment;

/* Every segment is stretched along x by STRETCH, which is far less than LEAST_ROOT, so that even one of
 * zero length has a direction. That turns a segment shorter than LEAST_FOLDED by more than a rounding.
 * Such a segment cannot tell which points are before its start, so it is never treated as joined. */
#define STRETCH 0x1p-400
#define LEAST_FOLDED 0x1p-340

INLINE aligned_segment aligned_with(wide_point centre, wide_ends s, wide scale) {
    wide_point d = point_minus(s.b, s.a);
    const wide_bits sign = bits_of(d.x) & UINT64_C(1) << 63;
    d.x += wide_of_bits(sign | bits_of(wide_splat(STRETCH)));
    const wide length = wide_sqrt(wide_mul_add(d.x, d.x, d.y * d.y));
    const wide_point axis = point_times(d, 1.0 / length);
    const wide_point from_b = in_axes(point_times(point_minus(centre, s.b), scale), axis);
    return (aligned_segment){axis, from_b.y, from_b.x, wide_mul_add(-length, scale, -from_b.x), length};
}

/* Where each field of an aligned leaf starts. They share one array so that one register addresses them
 * all. SLOPE is the rate at which `before` changes along the axis. It is -1, but -2 for a joined segment,
 * whose `before` is doubled so that it does not tie with its neighbour at their shared vertex. */
enum {
    AXIS_X = 0 * LEAF_SIZE,
    AXIS_Y = 1 * LEAF_SIZE,
    LEFT = 2 * LEAF_SIZE,
    PAST = 3 * LEAF_SIZE,
    BEFORE = 4 * LEAF_SIZE,
    SLOPE = 5 * LEAF_SIZE
};

/* A leaf's aligned segments, stored by field so that each can be broadcast to all lanes. */
typedef struct aligned_leaf {
    float fields[SLOPE + LEAF_SIZE];
    unsigned slots; /* The set of segments that may be nearest to some member. */
    int32_t first_slot;
} aligned_leaf;

/* The least root of a key. It keeps keys from being subnormal, and exceeds anything that underflows. */
#define LEAST_ROOT 0x1p-60F

INLINE ints aligned_key(floats left, floats past, floats before) {
    return (ints)sum_of_squares(left, greatest_of(past, before, floats_splat(LEAST_ROOT)));
}

/* Aligns a leaf's segments, and gives their keys from the centre. Those keys treat no segment as joined,
 * since they also bound the keys of the other points. Returns the scaled length of the longest segment. */
INLINE double align_leaf(const measured_leaf *m, wide_point centre, aligned_leaf *o, row *from_centre) {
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
            x[k] = s.axis.x;
            y[k] = s.axis.y;
            left[k] = s.left;
            past[k] = s.past;
            before[k] = s.before;
            longest = wide_max(longest, s.length);
            folded &= ~(mask_bits(wide_less(s.length, wide_splat(LEAST_FOLDED))) << k * LANES);
        }
        const floats slope = floats_by_bits(folded, floats_splat(-2), floats_splat(-1));
        float *own = o->fields + i;
        floats_store(own + AXIS_X, floats_of(x));
        floats_store(own + AXIS_Y, floats_of(y));
        floats_store(own + LEFT, floats_of(left));
        floats_store(own + PAST, floats_of(past));
        floats_store(own + BEFORE, floats_of(before) * -slope);
        floats_store(own + SLOPE, slope);
        from_centre->keys[i / FLOAT_LANES] = aligned_key(floats_of(left), floats_of(past), floats_of(before));
    }
    o->first_slot = (int32_t)slot_of(m, 0);
    return wide_lane(wide_greatest(longest), 0) * scale;
}

/* The key of segment i from the points (qx, qy). For a point that is r from the centre, the products with
 * the axis are within 4u r. The centre's terms and the sums add 2u r + 3u D to `left`, and u r + 2u D to
 * `past`; for `before` of a joined segment all of that counts twice. With the rounding of the square, the
 * key's root is within 4u D + 12u r of D. The exception is a joined segment whose start is nearest: its
 * root is only known to be no less. */
INLINE ints estimate_aligned(const aligned_leaf *o, size_t i, floats qx, floats qy) {
    const float *own = o->fields + i;
    const floats x = floats_repeat(own + AXIS_X), y = floats_repeat(own + AXIS_Y);
    const floats along = floats_mul_add(qx, x, qy * y);
    return aligned_key(floats_mul_add(qy, x, floats_mul_add(-qx, y, floats_repeat(own + LEFT))),
                       along + floats_repeat(own + PAST),
                       floats_mul_add(along, floats_repeat(own + SLOPE), floats_repeat(own + BEFORE)));
}

/* Given one segment's key, an upper bound on the root of the key of any segment that is as near. It allows
 * for the errors of both keys, and 4u D for the roundings here. `doubt` is what the errors of aligning,
 * and underflow, add. */
INLINE floats root_bound(ints key, floats apart, float doubt) {
    return floats_mul_add(floats_sqrt((floats)key), floats_splat(1 + 12 * FLOAT_U),
                          floats_mul_add(apart, floats_splat(32 * FLOAT_U), floats_splat(doubt)));
}

INLINE float doubt_for(double longest) { return (float)(longest * 0x1p-46) + 4 * LEAST_ROOT; }

/* The lanes that are not in `lanes` are outside the group. Their least key is 0, so they never ask for a
 * leaf. */
INLINE void start_members(members *own, floats x, floats y, unsigned lanes, float limit) {
    own->x = x;
    own->y = y;
    own->extent = own->apart = floats_sqrt(sum_of_squares(x, y));
    own->least = (ints)floats_by_bits(lanes, floats_splat(limit), (floats){0});
    own->reach = ints_splat(INT32_MAX - 1);
    own->settled = ints_splat(INT32_MAX);
    own->count = 0;
}

INLINE void lower_reach(members *own, ints key, float doubt) {
    own->least = ints_min(own->least, key);
    const floats root = root_bound(own->least, own->apart, doubt);
    own->reach = (ints)(root * root);
    own->extent = root + own->apart;
}

/* The set of lanes in which the key is within reach, which is where reach - key has no sign bit. */
INLINE unsigned lanes_in_reach(const members *own, ints key) {
    return ALL_FLOAT_LANES & ~sign_bits(own->reach - key);
}

/* Logs the keys of a leaf's segments for one vector of members, or for two, which then share each
 * broadcast. Each vector must have room for a whole leaf. */
INLINE void scan_leaf(const aligned_leaf *o, members *const own[], unsigned count, float doubt) {
    floats x[2] = {0}, y[2] = {0};
    ints least[2] = {0}, *keys[2] = {0};
    int32_t *slots[2] = {0};
    UNROLLED
    for (unsigned k = 0; k < count; k++) {
        x[k] = own[k]->x;
        y[k] = own[k]->y;
        least[k] = ints_splat(INT32_MAX);
        keys[k] = own[k]->keys + own[k]->count;
        slots[k] = own[k]->slots + own[k]->count;
    }
    const int32_t first_slot = o->first_slot;
    FOR_EACH_OF(size_t, i, o->slots) {
        ints key[2];
        UNROLLED
        for (unsigned k = 0; k < count; k++)
            key[k] = estimate_aligned(o, i, x[k], y[k]);
        UNROLLED
        for (unsigned k = 0; k < count; k++) {
            *keys[k]++ = key[k];
            *slots[k]++ = first_slot + (int32_t)i;
            least[k] = ints_min(least[k], key[k]);
        }
    }
    UNROLLED
    for (unsigned k = 0; k < count; k++) {
        lower_reach(own[k], least[k], doubt);
        /* If no lane found anything within reach, the count stays and the new keys are forgotten. */
        own[k]->count += bit_count(o->slots) & all_bits_if(lanes_in_reach(own[k], least[k]) != 0);
    }
}

/* Scans a leaf for the set of `interested` vectors, two at a time. `x &= x - 1` removes the lowest from a
 * set. */
OUT_OF_LINE void scan_vectors(const aligned_leaf *o, members *vectors, unsigned interested, float doubt) {
    for (; has_several_bits(interested); interested &= interested - 1) {
        members *own = &vectors[lowest_bit(interested)];
        interested &= interested - 1;
        scan_leaf(o, (members *[]){own, &vectors[lowest_bit(interested)]}, 2, doubt);
    }
    if (interested != 0)
        scan_leaf(o, (members *[]){&vectors[lowest_bit(interested)]}, 1, doubt);
}

#endif
