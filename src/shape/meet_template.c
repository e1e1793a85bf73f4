/* Decides whether a placed shape meets a segment or another shape, from exact signs of cross products.
 *
 * A segment meets an edge if their boxes overlap, and each has its ends on both sides of the other's line, or
 * on it. A segment that meets no edge is wholly inside the shape or wholly outside, and the even-odd rule
 * tells which. Two shapes meet if an edge of one meets the other, or if one holds the other. Two convex
 * shapes are first tried by their depth (depth_template.c), and need the exact signs only where that is
 * within rounding of 0. */
#include <float.h>

#include "segment/closest_template.h"
#include "shape/placed_template.h"
#include "shape/support.h"

/* Returns, in the wanted lanes, a number that is positive if p is left of s, negative if it is right, and 0
 * if it is on the line. A segment of no length is left out of the exact stages, since its product is already
 * 0. */
INLINE wide side_in(wide_mask wanted, wide_ends s, wide_point p) {
    return robust_cross_in(wanted & ~point_equal(s.a, s.b), s.a, s.b, s.a, p);
}

INLINE wide_mask spans_zero(wide x, wide y) {
    return wide_at_most(wide_min(x, y), wide_splat(0)) & wide_at_most(wide_splat(0), wide_max(x, y));
}

INLINE wide_mask boxes_overlap(wide_box u, wide_box v) {
    return wide_at_most(wide_max(u.low.x, v.low.x), wide_min(u.high.x, v.high.x)) &
           wide_at_most(wide_max(u.low.y, v.low.y), wide_min(u.high.y, v.high.y));
}

/* Returns a common point of an edge and a segment that are known to meet. The cross products are within 8u
 * |edge| |s.a - edge.a|, so the point of s that they give is within 3e-15 M of the edge's line, where M is
 * the largest coordinate. It can lie past the edge's end only if s passes that end as closely. Lanes whose
 * products are not sure take the accurate routine for one pair. */
OUT_OF_LINE wide_point common_point(const wide_ends *met, const wide_ends *given, unsigned lanes) {
    const wide_ends edge = *met, s = *given;
    const wide_point d = point_minus(edge.b, edge.a);
    const attempt a = plain_cross_sign(d, point_minus(s.a, edge.a));
    const attempt b = plain_cross_sign(d, point_minus(s.b, edge.a));
    const wide_mask sure = a.sure & b.sure;
    const wide t =
        wide_abs(a.value) / wide_select(sure, wide_abs(a.value) + wide_abs(b.value), wide_splat(1));
    wide_point point = clamp_to_box(point_along(s, wide_select(sure, t, wide_splat(0))), edge.a, edge.b);
    FOR_EACH_BIT (lane, lanes & ~mask_bits(sure)) {
        const segdist_closest_pair pair =
            SINGLE(pair_closest)((segment_ends){point_lane(s.a, lane), point_lane(s.b, lane)},
                                 (segment_ends){point_lane(edge.a, lane), point_lane(edge.b, lane)});
        point = point_select(mask_of_bits(1U << lane), point_splat(pair.on_ab), point);
    }
    return point;
}

INLINE void set_common_point(wide_contact *out, unsigned lanes, wide_point point, wide query_segment) {
    const wide_mask mask = mask_of_bits(lanes);
    out->on_query = out->on_target = point_select(mask, point, out->on_query);
    out->query_segment = wide_select(mask, query_segment, out->query_segment);
}

INLINE void clear_contacts(wide_contact *out) {
    const wide zero = wide_splat(0);
    *out = (wide_contact){{zero, zero}, {zero, zero}, {zero, zero}, zero, zero};
}

/* What an edge does to a segment, and to the ray that runs to the right from the segment's start. */
typedef struct edge_test {
    wide_mask meets, is_crossed;
} edge_test;

/* Only the lanes `open` are tested, and only those that are also `near` can meet. */
INLINE edge_test test_edge(wide_ends edge, wide_ends s, wide_mask open, wide_mask near) {
    /* `close` has the lanes in which the edge may meet the segment, and `level` those in which it has one end
     * above the ray and the other not. */
    const wide_mask close = open & near & boxes_overlap(box_around(edge), box_around(s));
    const wide_mask rises = wide_less(s.a.y, edge.b.y);
    const wide_mask level = open & (rises ^ wide_less(s.a.y, edge.a.y));
    const wide side = side_in(close | level, edge, s.a);
    /* The ray crosses a rising edge if it starts on that edge's left, and a falling one if it starts on the
     * right. */
    const wide_mask is_crossed = level & (rises ^ wide_less(side, wide_splat(0)));
    const wide_mask across = close & spans_zero(side, side_in(close, edge, s.b));
    if (!mask_any(across))
        return (edge_test){across, is_crossed};
    return (edge_test){across & spans_zero(side_in(across, s, edge.a), side_in(across, s, edge.b)),
                       is_crossed};
}

typedef struct outline_meeting {
    wide_ends edge;   /* The first edge that the segment meets. */
    wide number;      /* The caller's number for that edge, or -1 if there is none. */
    unsigned on_edge; /* The lanes in which it meets an edge. */
    unsigned inside;  /* Those in which it meets none, and is inside the shape. */
} outline_meeting;

/* Goes round the outline until every lane has met an edge. A segment that meets none is inside if a ray to
 * the right from its start crosses an odd number of edges. A run of edges that is far from the segment is
 * replaced by its chord. The start is outside the run's box, so the ray crosses the chord and the run with
 * the same parity. */
OUT_OF_LINE void find_meeting(const placed_shape *p, const wide_ends *given, unsigned lanes,
                              outline_meeting *out) {
    const segdist_shape *shape = p->shape;
    const wide_ends s = *given, own = in_own_frame(p, s);
    wide_mask open = mask_of_bits(lanes), odd = mask_of_bits(0);
    wide_ends edge = {.b = vertex_in_lanes(p, 0)}, met_edge = s;
    wide number = wide_splat(-1);
    edge_run run = {0, 0, false};
    for (uint32_t i = 0; i < shape->edge_count && mask_any(open);) {
        if (i == run.end)
            run = has_runs(shape) ? find_run(p, &own, i, wide_splat(TOUCHING_REACH), mask_bits(open))
                                  : whole_outline(shape);
        COUNT(pairs, 1);
        const int32_t first_vertex = shape->vertices[i].number;
        i = run.is_near ? i + 1 : run.end;
        edge = (wide_ends){edge.b, vertex_in_lanes(p, i)};
        const edge_test test = test_edge(edge, s, open, mask_of_bits(run.is_near ? ALL_LANES : 0));
        odd ^= test.is_crossed;
        const wide_mask meets = test.meets;
        if (!mask_any(meets))
            continue;
        met_edge =
            (wide_ends){point_select(meets, edge.a, met_edge.a), point_select(meets, edge.b, met_edge.b)};
        number = wide_select(meets, wide_splat(first_vertex), number);
        open &= ~meets;
    }
    *out = (outline_meeting){met_edge, number, lanes & ~mask_bits(open),
                             shape->closed ? mask_bits(open & odd) : 0};
}

unsigned WIDE(meet_segment)(const placed_shape *p, const wide_ends *s, unsigned lanes, wide_contact *out) {
    outline_meeting m;
    find_meeting(p, s, lanes, &m);
    if (out) {
        clear_contacts(out);
        out->on_query = out->on_target =
            m.on_edge != 0 ? point_select(mask_of_bits(m.on_edge), common_point(&m.edge, s, m.on_edge), s->a)
                           : s->a;
        out->query_segment = m.number;
    }
    return m.on_edge | m.inside;
}

/* The placed vertices from `first` on, one in each lane. Those past the end repeat the last, which closes the
 * ring. */
INLINE wide_point vertices_across_lanes(const placed_shape *p, uint32_t first) {
    const segdist_shape *shape = p->shape;
    double x[LANES], y[LANES];
    UNROLLED
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const segdist_point given =
            shape->vertices[first + lane < shape->count ? first + lane : shape->count].given;
        x[lane] = given.x;
        y[lane] = given.y;
    }
    return placed_in_lanes(p, (wide_point){wide_of_doubles(x), wide_of_doubles(y)});
}

bool WIDE(meet_one_segment)(const placed_shape *p, const segment_ends *given, segdist_point *common,
                            int32_t *edge_number) {
    const segdist_shape *shape = p->shape;
    const wide_ends s = ends_splat(*given);
    unsigned crossings = 0;
    for (uint32_t first = 0; first < shape->edge_count; first += LANES) {
        COUNT(pairs, 1);
        const wide_ends edges = {vertices_across_lanes(p, first), vertices_across_lanes(p, first + 1)};
        const wide_mask present = mask_of_bits((1U << (shape->edge_count - first)) - 1);
        const edge_test test = test_edge(edges, s, present, present);
        crossings += bit_count(mask_bits(test.is_crossed));
        if (mask_any(test.meets)) {
            const unsigned lane = lowest_bit(mask_bits(test.meets));
            *common = point_lane(common_point(&edges, &s, 1U << lane), lane);
            *edge_number = shape->vertices[first + lane].number;
            return true;
        }
    }
    *common = given->a;
    *edge_number = -1;
    return shape->closed && crossings % 2 == 1;
}

/* Returns those of the `lanes` in which two shapes meet. Either an edge of the other meets the shape, or the
 * other holds all of the shape, and so holds its first vertex. */
static unsigned meet_outlines(const placed_shape *p, const placed_shape *other, unsigned lanes,
                              wide_contact *out) {
    unsigned open = lanes;
    clear_contacts(out);
    for (edge_run run = {0, 0, false}; run.end < other->shape->edge_count && open != 0;) {
        run = has_runs(other->shape) ? find_run_of_other(p, other, run.end, wide_splat(TOUCHING_REACH), open)
                                     : whole_outline(other->shape);
        for (uint32_t i = run.first; i < run.end && run.is_near && open != 0; i++) {
            const wide_ends edge = {vertex_in_lanes(other, i), vertex_in_lanes(other, i + 1)};
            const unsigned close = open & may_meet(square_to_segment(&p->box, halved(edge)));
            if (close == 0)
                continue;
            wide_contact found;
            const unsigned met = WIDE(meet_segment)(p, &edge, close, &found);
            set_common_point(out, met, found.on_query, found.query_segment);
            open &= ~met;
        }
    }
    if (open != 0 && other->shape->closed) {
        const wide_point first = vertex_in_lanes(p, 0);
        const unsigned held = WIDE(meet_segment)(other, &(wide_ends){first, first}, open, NULL);
        set_common_point(out, held, first, wide_splat(p->shape->vertices[0].number));
        open &= ~held;
    }
    return lanes & ~open;
}

/* Returns those of the `lanes` in which some edge of a convex shape has none of the other's vertices to its
 * left, so that their insides are apart. Adds to *has_edges the lanes in which the shape is more than a
 * point. */
static unsigned is_parted_by_edge(const placed_shape *p, const placed_shape *other, unsigned lanes,
                                  unsigned *has_edges) {
    unsigned parted = 0;
    for (uint32_t i = 0; i < p->shape->count && parted != lanes; i++) {
        const wide_ends edge = {vertex_in_lanes(p, i), vertex_in_lanes(p, i + 1)};
        wide_mask parts = mask_of_bits(lanes & ~parted) & ~point_equal(edge.a, edge.b);
        *has_edges |= mask_bits(parts);
        /* The vertex that is farthest to the left refutes every edge but those that nearly part the two. */
        FOR_EACH_BIT (lane, is_large(other->shape) ? mask_bits(parts) : 0) {
            const wide_point left = turned_back(
                point_quarter_turn(turned(point_splat(p->shape->vertices[i].direction), p->box.axis)),
                other->box.axis);
            const uint32_t farthest = segdist__support_vertex(other->shape, point_lane(left, lane));
            parts &= wide_at_most(side_in(parts, edge, vertex_in_lanes(other, farthest)), wide_splat(0));
        }
        for (uint32_t j = 0; j < other->shape->count && mask_any(parts); j++) {
            COUNT(pairs, 1);
            parts &= wide_at_most(side_in(parts, edge, vertex_in_lanes(other, j)), wide_splat(0));
        }
        parted |= mask_bits(parts);
    }
    return parted;
}

/* Returns a stand-in for a depth that the exact signs prove but rounding has lost. */
INLINE wide token_depth(const placed_shape *p, const placed_shape *other) {
    const wide size =
        point_size(p->origin) + point_size(other->origin) + (p->shape->size + other->shape->size);
    return wide_max(size * TOKEN_DEPTH_SHARE, wide_splat(DBL_TRUE_MIN));
}

/* Decides exactly for convex shapes whose overlap is within rounding of 0, and returns the lanes in which
 * they meet. There it makes the distance +0 if they only touch, and negative if they overlap. */
OUT_OF_LINE unsigned meet_barely(const placed_shape *p, const placed_shape *other, unsigned lanes,
                                 wide_contact *out) {
    wide_contact common;
    const unsigned met = meet_outlines(p, other, lanes, &common);
    unsigned has_edges = 0;
    unsigned touching = is_parted_by_edge(p, other, met, &has_edges);
    touching |= is_parted_by_edge(other, p, met & ~touching, &has_edges);
    /* Two points have no edge to part them, but can only touch. */
    touching |= met & ~has_edges;
    const wide overlapping = wide_select(wide_at_most(out->distance, wide_splat(-DBL_MIN)), out->distance,
                                         wide_min(out->distance, -token_depth(p, other)));
    out->distance = wide_select(mask_of_bits(touching), wide_splat(0), overlapping);
    return met;
}

unsigned WIDE(meet_shape)(const placed_shape *p, const placed_shape *other, unsigned lanes,
                          wide_contact *out) {
    if (!p->shape->convex || !other->shape->convex)
        return meet_outlines(p, other, lanes, out);
    const wide overlap = WIDE(least_overlap)(p, other, lanes, out);
    /* The normals of two points are arbitrary, so their overlaps prove no meeting. */
    const bool are_points = p->shape->count + other->shape->count == 2;
    const wide doubt = are_points ? wide_splat(UNBOUNDED) : p->margin + other->margin;
    const unsigned deep = lanes & mask_bits(wide_less(doubt, overlap));
    const unsigned doubtful = lanes & mask_bits(wide_at_most(wide_abs(overlap), doubt));
    return LIKELY(doubtful == 0) ? deep : deep | meet_barely(p, other, doubtful, out);
}
