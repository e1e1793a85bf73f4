/* A fan is up to 32 rays from one point, which share a walk in doubles. The target is the wedge that holds
 * them, and the reach is as far as any of them may still go. Each segment in the wedge is set against a
 * vector of rays at once, in floats that are measured from the apex, so a fan needs no sketch. A ray keeps
 * the two least lower bounds on its crossings, and the least upper bound. It is settled if only one lower
 * bound is under that. */
#include "search/packet/fan_template.h"

#include "search/sketch/ray_bounds_template.h"
#include "search/tuning.h"
#include "search/walk/walk_template.h"

/* Each side of the wedge is turned outwards by this slope. That covers the roundings of the rays' directions,
 * and those of a test against a side, which are in proportion to the distance from the apex. */
#define WEDGE_MARGIN 0x1p-18F

/* A segment counts as no shorter than this, so that its doubts exceed anything that underflows. */
#define LEAST_SPAN 0x1p-36

enum { FAN_VECTORS = PACKET_RAYS / FLOAT_LANES };

/* The target. Its keys are squared distances from the apex. */
typedef struct wedge {
    wide_point apex;
    wide_point normals[2]; /* They point inwards from its two sides. */
} wedge;

/* What lies in a box is in the wedge only if the box reaches inside both sides. */
INLINE wide bound_boxes_from_wedge(const void *self, wide_box boxes) {
    const wedge *w = self;
    const wide_point low = point_minus(boxes.low, w->apex), high = point_minus(boxes.high, w->apex);
    wide inside[2];
    for (int i = 0; i < 2; i++) {
        const wide_point n = w->normals[i];
        inside[i] = wide_max(low.x * n.x, high.x * n.x) + wide_max(low.y * n.y, high.y * n.y);
    }
    const wide_mask reaches = wide_at_most(wide_splat(-ESTIMATE_FLOOR), wide_min(inside[0], inside[1]));
    return wide_select(reaches, box_square_to(boxes, w->apex), wide_splat(BEYOND_REACH));
}

/* A segment is in the wedge only if it has an end inside each side. A long one can pass the apex closely
 * while its ends are far off, so the test allows for roundings of their sizes. */
INLINE interval bound_segments_from_wedge(const void *self, wide_ends s, unsigned joined) {
    (void)joined;
    const wedge *w = self;
    const wide_point a = point_minus(s.a, w->apex), b = point_minus(s.b, w->apex);
    wide inside[2];
    for (int i = 0; i < 2; i++) {
        const wide_point n = w->normals[i];
        inside[i] = wide_max(wide_mul_add(a.x, n.x, a.y * n.y), wide_mul_add(b.x, n.x, b.y * n.y));
    }
    const wide size = (wide_abs(a.x) + wide_abs(a.y)) + (wide_abs(b.x) + wide_abs(b.y));
    const wide_mask reaches = wide_at_most(-slack_for(size), wide_min(inside[0], inside[1]));
    return (interval){wide_select(reaches, box_square_to(box_around(s), w->apex), wide_splat(BEYOND_REACH)),
                      wide_splat(BEYOND_REACH)};
}

/* One vector of rays. A ray's own end is its first upper bound. */
typedef struct beams {
    float_vector d;
    ints upper;
    ints least, second; /* The two least lower bounds. */
    ints slot;          /* The segment that has the least. */
} beams;

/* The collector's state. Its floats are multiplied by the tree's float_scale. */
typedef struct fan {
    beams vectors[FAN_VECTORS];
    segdist_point apex;
    double scale;
    unsigned first, end; /* The vectors that have members. */
    int budget;
} fan;

/* Returns false if the segment is too long or too far off for floats. */
INLINE bool scan_segment(fan *f, segment_ends s, uint32_t slot) {
    const segdist_point w = {(s.a.x - f->apex.x) * f->scale, (s.a.y - f->apex.y) * f->scale};
    const segdist_point e = {(s.b.x - s.a.x) * f->scale, (s.b.y - s.a.y) * f->scale};
    const double span = fabs(e.x) + fabs(e.y) + LEAST_SPAN;
    const double range = fabs(w.x) + fabs(w.y) + span;
    if (UNLIKELY(range > SKETCH_RANGE))
        return false;
    const float_vector to_start = {floats_splat((float)w.x), floats_splat((float)w.y)};
    const float_vector along = {floats_splat((float)e.x), floats_splat((float)e.y)};
    for (beams *b = f->vectors + f->first; b < f->vectors + f->end; b++) {
        const crossing_bounds bounds =
            bound_crossing(b->d, to_start, along, floats_splat((float)range), floats_splat((float)span));
        b->slot = ints_select(bounds.lower < b->least, ints_splat((int32_t)slot), b->slot);
        b->second = ints_min(b->second, ints_max(b->least, bounds.lower));
        b->least = ints_min(b->least, bounds.lower);
        b->upper = ints_min(b->upper, bounds.upper);
    }
    return true;
}

/* The squared distance within which every ray ends. A ray that was cut to LONGEST_RAY goes on for ever, so
 * that the walk finds whatever is out there, and gives up. */
INLINE double reach_of_fan(const fan *f) {
    ints square = {0};
    for (const beams *b = f->vectors + f->first; b < f->vectors + f->end; b++) {
        const floats travel = (floats)ints_max(b->upper, (ints)floats_splat((float)LEAST_SPAN));
        square = ints_max(square, (ints)sum_of_squares(b->d.x * travel, b->d.y * travel));
    }
    const double greatest = (double)((floats)ints_greatest(square))[0] * (1 + 0x1p-20);
    return greatest < SKETCH_RANGE * SKETCH_RANGE ? greatest / (f->scale * f->scale) + ESTIMATE_FLOOR
                                                  : MAX_REACH_SQUARED;
}

INLINE walk_step take_for_fan(void *self, target from, const measured_leaf *m, wide *reach) {
    (void)from;
    fan *f = self;
    const unsigned slots = slots_within(m, *reach);
    FOR_EACH_BIT (i, slots)
        if (!scan_segment(f, leaf_segment(leaf_of(m), i), slot_of(m, i)))
            return STOP;
    *reach = wide_splat(reach_of_fan(f));
    const unsigned scans = bit_count(slots) * (f->end - f->first);
    COUNT(scanned, scans * FLOAT_PARTS);
    f->budget -= FAN_LEAF_WORK + (int)scans * FAN_SCAN_WORK;
    return f->budget > 0 ? GO_ON : STOP;
}

/* Loads the vector of rays that starts at `first`. The lanes that are not members get the ray `middle`.
 * Returns false if a ray is too short. */
INLINE bool load_beams(beams *b, const fan *f, const ray_set *rays, unsigned first, uint32_t members,
                       segdist_point middle) {
    wide x[FLOAT_PARTS], y[FLOAT_PARTS], sizes[FLOAT_PARTS];
    UNROLLED
    for (unsigned k = 0; k < FLOAT_PARTS; k++) {
        const unsigned i = first + k * LANES;
        const wide_point to = point_select(mask_of_bits(members >> i),
                                           (wide_point){wide_load(rays->to_x + i), wide_load(rays->to_y + i)},
                                           point_splat(middle));
        const wide_point d = point_times(point_minus(to, point_splat(f->apex)), wide_splat(f->scale));
        const wide size = wide_abs(d.x) + wide_abs(d.y);
        if (UNLIKELY(mask_any(wide_less(size, wide_splat(SHORTEST_RAY)))))
            return false;
        const wide inverse = 1.0 / size;
        x[k] = d.x * inverse;
        y[k] = d.y * inverse;
        sizes[k] = wide_min(size, wide_splat(LONGEST_RAY));
    }
    const ints none = ints_splat(INT32_MAX);
    *b = (beams){{floats_of(x), floats_of(y)}, above_tags(floats_of(sizes)), none, none, {0}};
    return true;
}

/* Finds the wedge from the rays' slopes beside one of them. Returns false if any is over an eighth of a turn
 * from that. A slope is raised by 2 while it is compared, since the bits of negative floats are out of order.
 */
INLINE bool find_wedge(wedge *w, const fan *f, unsigned middle) {
    const beams *own = &f->vectors[middle / FLOAT_LANES];
    const float x = own->d.x[middle % FLOAT_LANES], y = own->d.y[middle % FLOAT_LANES];
    ints low = ints_splat(INT32_MAX), high = {0};
    for (const beams *b = f->vectors + f->first; b < f->vectors + f->end; b++) {
        const floats ahead = floats_mul_add(b->d.x, floats_splat(x), b->d.y * y);
        const floats left = float_cross((float_vector){floats_splat(x), floats_splat(y)}, b->d);
        if (sign_bits(floats_abs(left) >= ahead) != 0)
            return false;
        low = ints_min(low, (ints)(left / ahead + 2));
        high = ints_max(high, (ints)(left / ahead + 2));
    }
    const double least = (double)(((floats)ints_least(low))[0] - 2 - WEDGE_MARGIN);
    const double most = (double)(((floats)ints_greatest(high))[0] - 2 + WEDGE_MARGIN);
    const segdist_point u = {(double)x, (double)y};
    *w = (wedge){point_splat(f->apex),
                 {point_splat((segdist_point){-u.y - least * u.x, u.x - least * u.y}),
                  point_splat((segdist_point){u.y + most * u.x, most * u.y - u.x})}};
    return true;
}

uint32_t WIDE(narrow_fan)(const tree *t, ray_set *rays, uint32_t members) {
    const unsigned middle = middle_bit(members);
    fan f;
    f.apex = ray_in(rays, middle).a;
    f.scale = t->float_scale;
    f.first = lowest_bit(members) / FLOAT_LANES;
    f.end = highest_bit(members) / FLOAT_LANES + 1;
    f.budget = (int)bit_count(members) * RAY_WORK;
    for (unsigned v = f.first; v < f.end; v++)
        if (!load_beams(&f.vectors[v], &f, rays, v * FLOAT_LANES, members, ray_in(rays, middle).b))
            return 0;
    wedge w;
    if (!is_plain_query(t, f.apex) || !find_wedge(&w, &f, middle))
        return 0;
    const target from = {.self = &w,
                         .bound_boxes = bound_boxes_from_wedge,
                         .bound_segments = bound_segments_from_wedge,
                         .reach = reach_of_fan(&f)};
    if (search(t, 1, from, NO_FILTER, (collector){&f, take_for_fan, NEAREST_FIRST, false, NULL}) == STOP)
        return 0;
    uint32_t settled = 0;
    for (unsigned v = f.first; v < f.end; v++) {
        const beams *b = &f.vectors[v];
        const unsigned first = v * FLOAT_LANES;
        /* A comparison that holds has every bit set, as NO_SLOT does. */
        const floats slots = floats_by_bits(members >> first, (floats)(b->slot | (b->least > b->upper)),
                                            floats_load((const void *)(rays->slots + first)));
        floats_store((void *)(rays->slots + first), slots);
        settled |= sign_bits(b->second > b->upper) << first;
    }
    return settled & members;
}
