/* How deeply two convex shapes overlap. A shortest move that parts them is square to an edge of one, and
 * brings a vertex of the other onto that edge. All is computed in the shapes' own frames, where they are
 * convex whatever placing them has rounded. */
#include "shape/placed_template.h"

/* Edges and vertices are taken this many at a time, evenly spread, so that the first already say much. */
enum { SAMPLE_SIZE = 16 };

INLINE uint32_t stride_for(uint32_t count) { return (count + SAMPLE_SIZE - 1) / SAMPLE_SIZE; }

/* Where the own frame of the shape that gives the vertices lies, seen from an edge or its shape. */
typedef struct relative_frame {
    wide_point origin, axis;
} relative_frame;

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

/* From the edge's middle, x runs along it and y into its shape. */
INLINE relative_frame seen_from(const pairing *p, const shape_vertex *edge) {
    const wide_point direction = point_splat(edge->direction);
    return (relative_frame){point_minus(turned_back(p->frame.origin, direction),
                                        point_times(point_splat(edge->middle), p->edges->stretch)),
                            turned_back(p->frame.axis, direction)};
}

INLINE wide_point vertex_in(const relative_frame *f, const shape_vertex *v) {
    return point_plus(f->origin, turned(point_splat(v->own), f->axis));
}

/* How far the deepest vertex is past the edge. It may stop short once that exceeds `enough` in every lane. */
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
    } while (++first < stride && mask_any(wide_at_most(overlap, enough)));
    return overlap;
}

/* The best edge and vertex so far. The cost is the overlap, plus how far the vertex is from the edge after
 * that move. It is never under the depth, and equals it for the right pair, even among parallel edges. */
typedef struct deepest_pair {
    wide cost, overlap, edge, vertex; /* the other shape's edges are numbered after the first's */
} deepest_pair;

INLINE void offer_edge(deepest_pair *best, const pairing *p, uint32_t edge, uint32_t number, wide overlap,
                       wide_mask wanted) {
    const shape_vertex *e = &p->edges->shape->vertices[edge];
    const relative_frame f = seen_from(p, e);
    const wide half_length = e->half_length * p->edges->stretch, zero = wide_splat(0);
    wide fit = wide_splat(-UNBOUNDED), vertex = zero;
    for (uint32_t i = 0; i < p->vertices->shape->count; i++) {
        const wide_point v = vertex_in(&f, &p->vertices->shape->vertices[i]);
        const wide own_fit = v.y - wide_max(wide_abs(v.x) - half_length, zero);
        vertex = wide_select(wide_less(fit, own_fit), wide_splat(i), vertex);
        fit = wide_max(fit, own_fit);
    }
    const wide cost = overlap + (overlap - fit);
    const wide_mask wins =
        wanted & (wide_less(cost, best->cost) |
                  (wide_equal(cost, best->cost) & wide_less(wide_splat(number), best->edge)));
    *best = (deepest_pair){wide_select(wins, cost, best->cost), wide_select(wins, overlap, best->overlap),
                           wide_select(wins, wide_splat(number), best->edge),
                           wide_select(wins, vertex, best->vertex)};
}

/* The shape moves inwards from an edge of its own, and outwards from one of the other's. */
INLINE void describe(const deepest_pair *best, const placed_shape *p, const placed_shape *other,
                     wide_contact *out) {
    const uint32_t count = p->shape->count;
    double x[LANES], y[LANES], along_x[LANES], along_y[LANES], numbers[LANES];
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++) {
        const uint32_t edge = (uint32_t)wide_lane(best->edge, lane),
                       vertex = (uint32_t)wide_lane(best->vertex, lane);
        const bool is_own = edge < count;
        const shape_vertex *const sides[] = {other->shape->vertices, p->shape->vertices};
        const shape_vertex *e = &sides[is_own][edge - !is_own * count], *v = &sides[!is_own][vertex];
        x[lane] = v->given.x, y[lane] = v->given.y;
        along_x[lane] = e->direction.x, along_y[lane] = e->direction.y;
        numbers[lane] = (is_own ? e : v)->number;
    }
    const wide zero = wide_splat(0);
    const wide_mask is_own = wide_less(best->edge, wide_splat(count));
    const wide_point given = {wide_of_doubles(x), wide_of_doubles(y)},
                     vertex = point_select(is_own, placed_in_lanes(other, given), placed_in_lanes(p, given)),
                     axis = point_select(is_own, p->box.axis, point_times(other->box.axis, wide_splat(-1)));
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
    const uint32_t own_count = p->shape->count, count = own_count + other->shape->count,
                   stride = stride_for(count);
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
        const wide_mask meets = wide_at_most(-doubt, least);
        if (!mask_any(meets))
            return least;
        const wide most = wide_select(meets, least + doubt, wide_splat(-UNBOUNDED));
        for (unsigned k = 0; k < taken; k++)
            contenders |= (unsigned)mask_any(wide_at_most(overlaps[k], most)) << k;
        FOR_EACH_BIT (k, contenders) {
            const uint32_t i = first + k * stride;
            offer_edge(&best, &pairings[i >= own_count], i >= own_count ? i - own_count : i, i, overlaps[k],
                       wide_at_most(overlaps[k], most));
        }
    }
    describe(&best, p, other, out);
    return least;
}
