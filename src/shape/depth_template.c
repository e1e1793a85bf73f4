/* Finds how deeply two convex shapes overlap, by separating axes. A shortest move that parts them is
 * perpendicular to an edge of one, and brings a vertex of the other onto that edge. So each edge of both
 * shapes has an overlap, which is how far the other's deepest vertex is past it, and the depth is the least
 * of those. The edges whose overlaps are within rounding of the least then compete to give the contact's
 * points.
 *
 * Everything is computed in the shapes' own frames. They are convex there, even if placing them has rounded a
 * vertex inwards. A large shape's deepest vertex is found by a binary search (support.h), and not by a scan.
 */
#include "shape/placed_template.h"
#include "shape/support.h"

/* Edges and vertices are visited in samples of up to this many, each spread evenly round the outline. The
 * first sample then comes close to the answer, so that most later edges stop early. At this size, two shapes
 * of up to eight vertices need only one sample. */
enum { SAMPLE_SIZE = 16 };

/* Returns the step between the members of a sample, which is also the number of samples. */
INLINE uint32_t stride_for(uint32_t count) { return (count + SAMPLE_SIZE - 1) / SAMPLE_SIZE; }

/* The origin and x axis of one shape's own frame, in the coordinates of the other shape or of one of its
 * edges. */
typedef struct relative_frame {
    wide_point origin, axis;
} relative_frame;

/* One shape's edges against the other's vertices. `frame` is that of the vertices, in the own frame of the
 * edges. */
typedef struct pairing {
    relative_frame frame;
    const placed_shape *edges, *vertices;
} pairing;

INLINE pairing pairing_of(const placed_shape *edges, const placed_shape *vertices) {
    const oriented_box *from = &edges->box, *to = &vertices->box;
    return (pairing){{turned_back(point_minus(to->centre, from->centre), from->axis),
                      point_times(turned_back(to->axis, from->axis), vertices->stretch)},
                     edges,
                     vertices};
}

/* Returns the vertices' frame in an edge's coordinates. Their origin is its middle; x runs along it, and y
 * into its shape. */
INLINE relative_frame seen_from(const pairing *p, const shape_vertex *edge) {
    const wide_point direction = point_splat(edge->direction);
    return (relative_frame){point_minus(turned_back(p->frame.origin, direction),
                                        point_times(point_splat(edge->middle), p->edges->stretch)),
                            turned_back(p->frame.axis, direction)};
}

INLINE wide_point vertex_in(const relative_frame *f, const shape_vertex *v) {
    return point_plus(f->origin, turned(point_splat(v->own), f->axis));
}

/* Returns, in the `lanes`, how far a large shape's deepest vertex is past an edge. The others keep `so_far`.
 */
OUT_OF_LINE wide searched_overlap(const segdist_shape *shape, const relative_frame *f, wide so_far,
                                  unsigned lanes) {
    FOR_EACH_BIT (lane, lanes) {
        const segdist_point axis = point_lane(f->axis, lane);
        const uint32_t deepest = segdist__support_vertex(shape, (segdist_point){axis.y, axis.x});
        so_far = wide_select(mask_of_bits(1U << lane), vertex_in(f, &shape->vertices[deepest]).y, so_far);
    }
    return so_far;
}

/* Returns how far the deepest vertex is past the edge. It may stop early, with a lower value, once that
 * exceeds `enough` in every lane. */
INLINE wide overlap_at(const pairing *p, uint32_t edge, wide enough) {
    const relative_frame f = seen_from(p, &p->edges->shape->vertices[edge]);
    const segdist_shape *shape = p->vertices->shape;
    const uint32_t stride = stride_for(shape->count);
    wide overlap = wide_splat(-UNBOUNDED);
    uint32_t first = 0;
    do {
        for (uint32_t i = first; i < shape->count; i += stride) {
            COUNT(pairs, 1);
            overlap = wide_max(overlap, vertex_in(&f, &shape->vertices[i]).y);
        }
        if (UNLIKELY(is_large(shape)))
            return searched_overlap(shape, &f, overlap, mask_bits(wide_at_most(overlap, enough)));
    } while (++first < stride && mask_any(wide_at_most(overlap, enough)));
    return overlap;
}

/* The best edge and vertex so far. Their cost is the edge's overlap, plus how far the vertex is from the edge
 * after a move by that overlap. The cost is never less than the depth, and equals it for the right pair. So
 * it picks a vertex that really lands on the edge, even where edges are parallel and their overlaps tie. */
typedef struct deepest_pair {
    wide cost, overlap, edge, vertex; /* The other's edges are numbered after the shape's own. */
} deepest_pair;

/* Returns how far a vertex is past an edge, less how far it is beyond the edge's ends. */
INLINE wide fit_of(wide_point v, wide half_length) {
    return v.y - wide_max(wide_abs(v.x) - half_length, wide_splat(0));
}

/* Finds the vertex that best fits an edge, and keeps the two in the `wanted` lanes where they cost less than
 * the best so far. Of equal costs, the lower edge number wins. */
INLINE void consider_edge(deepest_pair *best, const pairing *p, uint32_t edge, uint32_t number, wide overlap,
                          wide_mask wanted) {
    const shape_vertex *e = &p->edges->shape->vertices[edge];
    const relative_frame f = seen_from(p, e);
    const wide half_length = e->half_length * p->edges->stretch;
    const wide zero = wide_splat(0);
    wide fit = wide_splat(-UNBOUNDED), vertex = zero;
    const segdist_shape *shape = p->vertices->shape;
    if (UNLIKELY(is_large(shape))) {
        FOR_EACH_BIT (lane, mask_bits(wanted)) {
            const uint32_t i = segdist__fitting_vertex(
                shape, point_lane(f.origin, lane), point_lane(f.axis, lane), wide_lane(half_length, lane));
            vertex = wide_select(mask_of_bits(1U << lane), wide_splat(i), vertex);
            fit = wide_select(mask_of_bits(1U << lane),
                              fit_of(vertex_in(&f, &shape->vertices[i]), half_length), fit);
        }
    } else {
        for (uint32_t i = 0; i < shape->count; i++) {
            const wide own_fit = fit_of(vertex_in(&f, &shape->vertices[i]), half_length);
            vertex = wide_select(wide_less(fit, own_fit), wide_splat(i), vertex);
            fit = wide_max(fit, own_fit);
        }
    }
    const wide cost = overlap + (overlap - fit);
    const wide_mask wins =
        wanted & (wide_less(cost, best->cost) |
                  (wide_equal(cost, best->cost) & wide_less(wide_splat(number), best->edge)));
    *best = (deepest_pair){wide_select(wins, cost, best->cost), wide_select(wins, overlap, best->overlap),
                           wide_select(wins, wide_splat(number), best->edge),
                           wide_select(wins, vertex, best->vertex)};
}

/* Writes the contact of the best pair. To part them, the shape moves along the inward normal of an edge of
 * its own, or along the outward normal of one of the other's. */
INLINE void describe(const deepest_pair *best, const placed_shape *p, const placed_shape *other,
                     wide_contact *out) {
    const uint32_t count = p->shape->count;
    double x[LANES], y[LANES], along_x[LANES], along_y[LANES], numbers[LANES];
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++) {
        const uint32_t edge = (uint32_t)wide_lane(best->edge, lane);
        const uint32_t vertex = (uint32_t)wide_lane(best->vertex, lane);
        const bool is_own = edge < count;
        /* Indexing by is_own picks the edge from one shape and the vertex from the other, without a
         * branch. */
        const shape_vertex *const sides[] = {other->shape->vertices, p->shape->vertices};
        const shape_vertex *e = &sides[is_own][edge - !is_own * count];
        const shape_vertex *v = &sides[!is_own][vertex];
        x[lane] = v->given.x;
        y[lane] = v->given.y;
        along_x[lane] = e->direction.x;
        along_y[lane] = e->direction.y;
        numbers[lane] = (is_own ? e : v)->number;
    }
    const wide zero = wide_splat(0);
    const wide_mask is_own = wide_less(best->edge, wide_splat(count));
    const wide_point given = {wide_of_doubles(x), wide_of_doubles(y)};
    const wide_point vertex = point_select(is_own, placed_in_lanes(other, given), placed_in_lanes(p, given));
    const wide_point axis = point_select(is_own, p->box.axis, point_times(other->box.axis, wide_splat(-1)));
    out->normal = widened(
        point_quarter_turn(turned((wide_point){wide_of_doubles(along_x), wide_of_doubles(along_y)}, axis)),
        zero);
    out->distance = wide_select(wide_less(zero, best->overlap), -best->overlap, zero);
    const wide_point move = point_times(out->normal, out->distance);
    out->on_query = point_select(is_own, point_plus(vertex, move), vertex);
    out->on_target = point_select(is_own, vertex, point_minus(vertex, move));
    out->query_segment = wide_of_doubles(numbers);
}

wide WIDE(least_overlap)(const placed_shape *p, const placed_shape *other, unsigned lanes,
                         wide_contact *out) {
    const pairing pairings[] = {pairing_of(p, other), pairing_of(other, p)};
    const uint32_t own_count = p->shape->count;
    const uint32_t count = own_count + other->shape->count;
    const uint32_t stride = stride_for(count);
    const wide zero = wide_splat(0), doubt = p->margin + other->margin;
    wide least = wide_select(mask_of_bits(lanes), wide_splat(UNBOUNDED), wide_splat(-UNBOUNDED));
    deepest_pair best = {wide_splat(UNBOUNDED), zero, zero, zero};
    for (uint32_t first = 0; first < stride; first++) {
        wide overlaps[SAMPLE_SIZE];
        unsigned taken = 0, contenders = 0;
        for (uint32_t i = first; i < count; i += stride, taken++) {
            overlaps[taken] =
                overlap_at(&pairings[i >= own_count], i >= own_count ? i - own_count : i, least + doubt);
            least = wide_min(least, overlaps[taken]);
        }
        /* An overlap that is surely negative is a gap, which proves that the shapes are apart. */
        const wide_mask meets = wide_at_most(-doubt, least);
        if (!mask_any(meets))
            return least;
        const wide most = wide_select(meets, least + doubt, wide_splat(-UNBOUNDED));
        /* Bit k is set if edge k of the sample is within rounding of the least overlap in some lane. */
        for (unsigned k = 0; k < taken; k++)
            contenders |= (unsigned)mask_any(wide_at_most(overlaps[k], most)) << k;
        FOR_EACH_BIT (k, contenders) {
            const uint32_t i = first + k * stride;
            consider_edge(&best, &pairings[i >= own_count], i >= own_count ? i - own_count : i, i,
                          overlaps[k], wide_at_most(overlaps[k], most));
        }
    }
    describe(&best, p, other, out);
    return least;
}
