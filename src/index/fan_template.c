/* Casts up to 32 rays from one point in one walk. The target is the wedge that holds them, and the
 * collector tests each segment in the wedge against a vector of rays at once, in rounded arithmetic. It
 * answers the rays that clearly cross one segment first, or clearly cross none. Those that pass too near a
 * vertex or a tie are left to single casts, which are exact. */
#include "index/hit_template.h"
#include "search/tuning.h"
#include "search/walk/walk_template.h"
#include "segment/direction.h"
#include "segment/ray_template.h"

/* A cross product is plain to see from this share of the product of its vectors' sizes, which leaves it
 * within 2^-25 of itself. Two fractions that differ by the second share are then in order. */
#define PLAIN_SHARE 0x1p-25
#define FRACTION_DOUBT 0x1p-20

enum {
    FAN_VECTORS = MAX_FAN / LANES,
    FAN_LEAF_WORK = 800 / LANES,
    FAN_SCAN_WORK = 30,
    BUDGET_A_RAY = SINGLE_WORK
};

/* The target. Its keys are squared distances from the apex. */
typedef struct wedge {
    wide_point apex, normals[2]; /* of its sides, pointing inwards */
} wedge;

/* What lies in a box is in the wedge only if the box reaches inside both sides. */
INLINE wide bound_boxes_from_wedge(const void *self, wide_box boxes) {
    const wedge *w = self;
    const wide_point low = point_minus(boxes.low, w->apex), high = point_minus(boxes.high, w->apex);
    const wide size = wide_max(high.x, -low.x) + wide_max(high.y, -low.y);
    wide inside[2];
    for (int i = 0; i < 2; i++) {
        const wide_point n = w->normals[i];
        inside[i] = wide_max(low.x * n.x, high.x * n.x) + wide_max(low.y * n.y, high.y * n.y);
    }
    const wide_mask reaches = wide_at_most(-slack_for(size), wide_min(inside[0], inside[1]));
    return wide_select(reaches, box_square_to(boxes, w->apex), wide_splat(BEYOND_REACH));
}

INLINE interval bound_segments_from_wedge(const void *self, wide_ends s, unsigned joined) {
    (void)joined;
    return (interval){bound_boxes_from_wedge(self, box_around(s)), wide_splat(BEYOND_REACH)};
}

/* One vector of rays. A ray's own end counts as a first candidate, at fraction 1 and with no slot. */
typedef struct rays {
    wide_point to, d;
    wide size; /* of d */
    wide least, second;
    wide_bits slot;
} rays;

/* The collector. */
typedef struct fan {
    rays vectors[FAN_VECTORS];
    segdist_point apex;
    unsigned vector_count;
    uint32_t doubtful; /* a bit a ray */
    int budget;
} fan;

INLINE wide size_of(wide_point v) { return wide_abs(v.x) + wide_abs(v.y); }
INLINE wide rounded_cross(wide_point v, wide_point w) { return wide_mul_add(v.x, w.y, -v.y * w.x); }

/* With a and b taken from the apex, the ray d meets their line at the fraction (a x b) / (d x b - d x a). */
INLINE void scan_segment(fan *f, segment_ends s, uint32_t slot) {
    const wide zero = wide_splat(0), floor = wide_splat(LEAST_PRODUCT);
    const wide_point a = point_splat(minus(s.a, f->apex)), b = point_splat(minus(s.b, f->apex));
    const wide across = rounded_cross(a, b), share = wide_max(size_of(a), size_of(b)) * PLAIN_SHARE;
    const wide_mask faces_apex =
        wide_less(wide_mul_add(size_of(a) * PLAIN_SHARE, size_of(b), floor), wide_abs(across));
    for (unsigned v = 0; v < f->vector_count; v++) {
        rays *r = &f->vectors[v];
        const wide at_a = rounded_cross(r->d, a), at_b = rounded_cross(r->d, b);
        const wide_mask plain =
            wide_less(wide_mul_add(r->size, share, floor), wide_min(wide_abs(at_a), wide_abs(at_b)));
        const wide_mask between = wide_less(at_a, zero) ^ wide_less(at_b, zero);
        if (!mask_any(between | ~plain))
            continue;
        f->doubtful |= mask_bits(~plain | (between & ~faces_apex)) << v * LANES;
        wide fraction = across / wide_select(plain & between, at_b - at_a, wide_splat(1));
        fraction =
            wide_select(plain & between & wide_at_most(zero, fraction), fraction, wide_splat(UNBOUNDED));
        r->slot = bits_select(wide_less(fraction, r->least), bits_splat(slot), r->slot);
        r->second = wide_min(r->second, wide_max(r->least, fraction));
        r->least = wide_min(r->least, fraction);
    }
}

INLINE wide reach_of(const fan *f) {
    wide reach = wide_splat(0);
    for (unsigned v = 0; v < f->vector_count; v++)
        reach = wide_max(reach, padded_square(point_times(f->vectors[v].d, f->vectors[v].least)));
    return slack_for(wide_greatest(reach)) + wide_greatest(reach) * (1 + 4 * FRACTION_DOUBT);
}

INLINE walk_step take_for_fan(void *self, target from, const measured_leaf *m, wide *reach) {
    (void)from;
    fan *f = self;
    const unsigned slots = slots_within(m, *reach);
    FOR_EACH_BIT (i, slots)
        scan_segment(f, leaf_segment(leaf_of(m), i), slot_of(m, i));
    if (slots != 0)
        *reach = reach_of(f);
    COUNT(scanned, bit_count(slots) * f->vector_count);
    f->budget -= FAN_LEAF_WORK + (int)(bit_count(slots) * f->vector_count) * FAN_SCAN_WORK;
    return f->budget > 0 ? GO_ON : STOP;
}

/* Loads the rays, and finds the wedge about the middle one. False if they spread over more than a quarter
 * turn. */
INLINE bool start_fan(fan *f, wedge *w, segdist_point apex, const segdist_point *ends, unsigned count) {
    const segdist_point u = segdist__direction(apex, ends[count / 2]);
    wide low = wide_splat(0), high = low;
    f->apex = apex;
    f->vector_count = (count + LANES - 1) / LANES;
    f->doubtful = 0;
    f->budget = (int)count * BUDGET_A_RAY;
    for (unsigned v = 0; v < f->vector_count; v++) {
        wide_point to;
        wide_load_pairs(ends + (size_t)v * LANES, &to.x, &to.y);
        const wide_point d = point_minus(to, point_splat(apex)), turned = in_axes(d, point_splat(u));
        if (!mask_all(wide_less(wide_abs(turned.y) + LEAST_PRODUCT, turned.x)))
            return false;
        low = wide_min(low, turned.y / turned.x);
        high = wide_max(high, turned.y / turned.x);
        f->vectors[v] = (rays){to, d, size_of(d), wide_splat(1), wide_splat(UNBOUNDED), bits_splat(NO_SLOT)};
    }
    low = wide_least(low) - PLAIN_SHARE;
    high = wide_greatest(high) + PLAIN_SHARE;
    *w = (wedge){point_splat(apex),
                 {{-u.y - low * u.x, u.x - low * u.y}, {u.y + high * u.x, high * u.y - u.x}}};
    return true;
}

/* Writes a vector's impacts, with the bits that a single cast gives. Returns the lanes that it could. */
INLINE unsigned answer_rays(const tree *t, const rays *r, segdist_point apex,
                            segdist_impact *const out[LANES]) {
    const unsigned settled = mask_bits(wide_less(r->least * (1 + FRACTION_DOUBT), r->second));
    const unsigned hits = mask_bits(wide_less(r->least, wide_splat(1)));
    unsigned written = ALL_LANES & ~hits;
    if (hits != 0) {
        uint64_t found[LANES];
        uint32_t slots[LANES];
        memcpy(found, &r->slot, sizeof found);
        for (unsigned lane = 0; lane < LANES; lane++)
            slots[lane] = found[lane] != NO_SLOT ? (uint32_t)found[lane] : (uint32_t)found[lowest_bit(hits)];
        const wide_ends wall = gather_ends(t, slots);
        const ray_crossing c = cross_with_ray(wall, (wide_ends){point_splat(apex), r->to});
        const wide_point point = point_along(wall, wide_select(c.crosses, c.t, wide_splat(0)));
        const wide_point d = point_minus(wall.b, wall.a);
        const wide square = d.x * d.x + d.y * d.y;
        const wide_mask in_range = c.crosses & wide_less(wide_splat(LEAST_PRODUCT), square);
        const wide length = wide_sqrt(wide_select(in_range, square, wide_splat(1)));
        const wide signed_length = wide_select(c.from_left, length, -length);
        double *rows[LANES];
        UNROLLED
        for (unsigned lane = 0; lane < LANES; lane++) {
            segdist_impact *impact = out[lane];
            impact->fraction = wide_lane(c.fraction, lane);
            impact->t = wide_lane(c.t, lane);
            impact->segment = tree_segment_number(t, slots[lane]);
            impact->line = tree_line_number(t, slots[lane]);
            rows[lane] = &impact->point.x;
        }
        wide_store_rows(rows, point.x, point.y, -d.y / signed_length + 0.0, d.x / signed_length + 0.0);
        written |= mask_bits(in_range);
    }
    FOR_EACH_BIT (lane, ALL_LANES & ~hits)
        no_impact(SEGDIST_NO_MATCH, out[lane]);
    return written & settled;
}

uint32_t WIDE(cast_fan)(const segdist_index *index, segdist_point apex, const segdist_point ends[MAX_FAN],
                        unsigned count, segdist_impact *const out[MAX_FAN]) {
    const tree *t = &index->trees[PRIMARY];
    fan f;
    wedge w;
    if (!is_plain_query(t, apex) || !start_fan(&f, &w, apex, ends, count))
        return 0;
    const target from = {.self = &w,
                         .bound_boxes = bound_boxes_from_wedge,
                         .bound_segments = bound_segments_from_wedge,
                         .reach = wide_lane(reach_of(&f), 0)};
    if (search(t, 1, from, NO_FILTER, (collector){&f, take_for_fan, NEAREST_FIRST, false, NULL}) == STOP)
        return 0;
    uint32_t answered = 0;
    for (unsigned v = 0; v < f.vector_count; v++)
        answered |= answer_rays(t, &f.vectors[v], apex, out + (size_t)v * LANES) << v * LANES;
    return answered & ~f.doubtful;
}
