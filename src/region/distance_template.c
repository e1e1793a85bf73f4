/* The signed distance to a region's border, and its gradient. The nearest segment of the outline gives the
 * size and the direction, and the locator gives the sign. */
#include "region/locate_template.h"
#include "search/nearest_template.h"
#include "search/packet/packet_template.h"
#include "segment/direction.h"

_Static_assert((int)PACKET_SIZE <= (int)MAX_BLOCK, "a packet is located as one block");

/* For each lane, the distance from the border and the unit vector that points away from it. */
typedef struct border_distances {
    double distance[LANES], away_x[LANES], away_y[LANES];
    unsigned within; /* a bit for each lane that is within max_distance */
} border_distances;

/* Returns the unit vector along v, or zero if v is zero. A lane whose squared length may have lost digits to
 * underflow is computed separately, with scaling. */
INLINE wide_point unit_along(wide_point v) {
    const wide square = point_dot(v, v);
    const wide_mask is_normal = wide_less(wide_splat(0x1p-900), square);
    const wide length = wide_sqrt(wide_select(is_normal, square, wide_splat(1)));
    wide_point unit = {v.x / length, v.y / length};
    FOR_EACH_BIT (lane, ALL_LANES & ~mask_bits(is_normal)) {
        const segdist_point tiny = segdist__direction((segdist_point){0, 0}, point_lane(v, lane));
        unit = point_select(mask_of_bits(1U << lane), point_splat(tiny), unit);
    }
    return unit;
}

/* Measures from the segments ab to the points p, given in the order p, a, b. The direction away from the
 * border is the direction from an end if that end is nearest, and otherwise the segment's normal on the side
 * where p exactly lies. It is not computed from the closest point, whose rounding would spoil the direction
 * of a p that is very near the segment. */
OUT_OF_LINE void measure_border(const wide_point pab[3], double max_distance, border_distances *out) {
    const wide_point p = pab[0];
    const wide_point a = pab[1];
    const wide_point b = pab[2];
    const wide zero = wide_splat(0);
    const wide one = wide_splat(1);
    const wide_closest closest = closest_to(p, segment_between(a, b));
    const wide_mask beside = ~(closest.at_a | closest.at_b);
    const wide_mask apart = wide_less(zero, closest.distance);
    const wide side = wide_select(wide_less(zero, robust_cross_in(beside & apart, a, b, a, p)), one, -one);
    const wide_point away =
        unit_along(point_select(beside, point_times(point_quarter_turn(point_minus(b, a)), side),
                                point_minus(p, point_select(closest.at_a, a, b))));
    wide_store(out->distance, closest.distance);
    wide_store(out->away_x, wide_select(apart, away.x, zero));
    wide_store(out->away_y, wide_select(apart, away.y, zero));
    out->within = mask_bits(is_within(p, a, b, closest.distance, max_distance));
}

/* Assembles one lane's result, whose distance is negative inside. Adding 0 turns -0 into +0. The polygon is
 * the one that holds the point. Outside, at.polygon is -1, so adding nearest + 1 gives the nearest polygon
 * without a branch. */
INLINE segdist_signed_distance answer_of(const segdist_region *region, const tree *t, uint32_t slot,
                                         const border_distances *d, unsigned lane, segdist_location at) {
    const double sign = 1 - 2 * (at.where != SEGDIST_OUTSIDE);
    const int32_t ring = tree_line_number(t, slot);
    const int32_t nearest = region->ring_polygons[(size_t)ring - region->first_ring];
    return (segdist_signed_distance){{sign * d->away_x[lane] + 0.0, sign * d->away_y[lane] + 0.0},
                                     sign * d->distance[lane] + 0.0,
                                     tree_segment_number(t, slot),
                                     ring,
                                     at.polygon + (at.where == SEGDIST_OUTSIDE) * (nearest + 1),
                                     at.where};
}

/* The result for a point that has no segment within max_distance. */
INLINE segdist_signed_distance beyond_reach(segdist_location at) {
    const double distance = at.where == SEGDIST_OUTSIDE ? UNBOUNDED : -UNBOUNDED;
    return (segdist_signed_distance){{0, 0}, distance, -1, -1, at.polygon, at.where};
}

segdist_status WIDE(signed_distance)(const segdist_region *region, segdist_point p, double max_distance,
                                     segdist_signed_distance *out) {
    const tree *t = &region->outline->trees[PRIMARY];
    segdist_location at;
    WIDE(locate)(&region->locator, p, &at);
    const uint32_t slot = nearest_slot(t, p, max_distance, NULL);
    if (slot != NO_SLOT) {
        const wide_ends s = ends_splat(tree_segment(t, slot));
        border_distances d;
        measure_border((wide_point[]){point_splat(p), s.a, s.b}, max_distance, &d);
        if (d.within) {
            *out = answer_of(region, t, slot, &d, 0, at);
            return SEGDIST_OK;
        }
    }
    *out = beyond_reach(at);
    return SEGDIST_NO_MATCH;
}

/* Writes the results for the vector of a packet's points that starts at `first`. `at` has their locations. */
INLINE void answer_signed_distances(packet *q, unsigned first, const segdist_region *region,
                                    double max_distance, const segdist_location *at,
                                    segdist_signed_distance *out) {
    const tree *t = &region->outline->trees[PRIMARY];
    /* `held` has a bit for each lane with a point of the packet, and leaves out the padding. */
    const unsigned held =
        first + LANES <= q->points.count ? ALL_LANES : (1U << (q->points.count - first)) - 1;
    unsigned matched = lanes_with_slots(q, first) & held;
    if (matched != 0) {
        const wide_ends s = gather_ends(t, q->points.slots + first);
        border_distances d;
        measure_border((wide_point[]){points_in(&q->points, first), s.a, s.b}, max_distance, &d);
        matched &= d.within;
        FOR_EACH_BIT (lane, matched)
            out[q->positions[first + lane]] =
                answer_of(region, t, q->points.slots[first + lane], &d, lane, at[first + lane]);
    }
    FOR_EACH_BIT (lane, held & ~matched)
        out[q->positions[first + lane]] = why_unanswered(q, first + lane) == SEGDIST_NO_MATCH
                                              ? beyond_reach(at[first + lane])
                                              : BLANK_SIGNED_DISTANCE;
}

void WIDE(signed_distance_run)(const segdist_region *region, const query_run *run, double max_distance,
                               segdist_signed_distance *out) {
    packet q;
    start_packets(&q, run);
    while (WIDE(next_packet)(&q, run, &region->outline->trees[PRIMARY], max_distance, NULL)) {
        segdist_location at[PACKET_SIZE];
        WIDE(locate_block)(&region->locator, q.points.x, q.points.y, q.points.count, at);
        for (unsigned first = 0; first < q.points.count; first += LANES) {
            prefetch_next(&q, run, first, out, sizeof *out);
            answer_signed_distances(&q, first, region, max_distance, at, out);
        }
    }
}
