/* Finds vertices of a large outline without scanning it.
 *
 * A convex outline starts at its leftmost vertex and runs anticlockwise, so its edges' directions rise
 * steadily through one turn. The farthest vertex in a direction starts the first edge that has turned a
 * quarter past that direction, and a binary search finds it. Rounding can only confuse edges that are
 * parallel within a rounding, and their vertices are then equally far within a rounding too.
 *
 * The other two searches find the vertex that reaches farthest across another shape's edge, which a depth
 * needs, and an edge near a point, which lets a search for the nearest edge start with a short reach. */
#include "shape/support.h"

/* Each round of segdist__edge_near takes about this many samples. They cost little beside measuring one edge.
 */
enum { EDGE_SAMPLES = 32 };

static segdist_point turned_by(segdist_point v, segdist_point axis) {
    return (segdist_point){axis.x * v.x - axis.y * v.y, axis.y * v.x + axis.x * v.y};
}

/* Returns a number that rises with a vector's angle: from just above -1, just after straight down, to 3
 * there. */
static double pseudo_angle(segdist_point v) {
    const double rise = v.y / (fabs(v.x) + fabs(v.y));
    return v.x > 0 ? rise : 2 - rise;
}

uint32_t segdist__support_vertex(const segdist_shape *shape, segdist_point direction) {
    ASSERT(shape->count > 0);
    const shape_vertex *v = shape->vertices;
    const double wanted = pseudo_angle(quarter_turn(turned_by(direction, shape->axis)));
    uint32_t low = 0;
    for (uint32_t high = shape->count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        const bool is_before = pseudo_angle(minus(v[middle + 1].given, v[middle].given)) < wanted;
        low = is_before ? middle + 1 : low;
        high = is_before ? high : middle;
        COUNT(pairs, 1);
    }
    return low % shape->count;
}

/* A shape whose own frame has this origin and axis in the coordinates of an edge, which lies along x. */
typedef struct seen_outline {
    const segdist_shape *shape;
    segdist_point origin, axis;
} seen_outline;

static segdist_point seen_vertex(const seen_outline *seen, uint32_t i) {
    const segdist_point v = turned_by(seen->shape->vertices[i].own, seen->axis);
    return (segdist_point){seen->origin.x + v.x, seen->origin.y + v.y};
}

static uint32_t seen_support(const seen_outline *seen, segdist_point direction) {
    return segdist__support_vertex(seen->shape,
                                   turned_by(direction, (segdist_point){seen->axis.x, -seen->axis.y}));
}

/* A vertex's fit is its height above the edge, less how far it is beyond the edge's nearer end. */
static double fit_of(segdist_point v, double half_length) {
    return v.y - greater(fabs(v.x) - half_length, 0);
}

/* The highest vertex fits best, unless it is beyond an end of the edge. Then the fit improves along the
 * outline towards the edge, until the outline slopes at 45 degrees or its x reaches that of the end. */
uint32_t segdist__fitting_vertex(const segdist_shape *shape, segdist_point origin, segdist_point axis,
                                 double half_length) {
    const seen_outline seen = {shape, origin, axis};
    const uint32_t count = shape->count;
    const uint32_t top = seen_support(&seen, (segdist_point){0, 1});
    const double top_x = seen_vertex(&seen, top).x;
    if (fabs(top_x) <= half_length)
        return top;
    /* Along the top of an anticlockwise outline, x falls as the numbers rise. Adding count - 1 steps back. */
    const double side = top_x > 0 ? 1 : -1;
    const uint64_t step = top_x > 0 ? 1 : count - 1;
    const uint32_t last = seen_support(&seen, (segdist_point){-side, 1});
    uint32_t beyond = 0;
    uint32_t steps = (uint32_t)((last + count - top) * step % count);
    while (beyond + 1 < steps) {
        const uint32_t middle = (beyond + steps) / 2;
        const bool is_beyond =
            side * seen_vertex(&seen, (uint32_t)((top + middle * step) % count)).x > half_length;
        beyond = is_beyond ? middle : beyond;
        steps = is_beyond ? steps : middle;
        COUNT(pairs, 1);
    }
    const uint32_t outer = (uint32_t)((top + beyond * step) % count);
    const uint32_t inner = (uint32_t)((top + steps * step) % count);
    return fit_of(seen_vertex(&seen, outer), half_length) > fit_of(seen_vertex(&seen, inner), half_length)
               ? outer
               : inner;
}

/* The first round samples the whole outline for the vertex nearest to the point. Each later one samples the
 * stretch on either side of the best sample so far. */
uint32_t segdist__edge_near(const segdist_shape *shape, segdist_point own) {
    uint32_t nearest = 0;
    double least = UNBOUNDED;
    uint32_t first = 0;
    uint32_t end = shape->edge_count;
    for (;;) {
        const uint32_t stride = 1 + (end - first) / EDGE_SAMPLES;
        for (uint32_t i = first; i < end; i += stride) {
            const segdist_point w = minus(shape->vertices[i].own, own);
            const double square = w.x * w.x + w.y * w.y;
            nearest = square < least ? i : nearest;
            least = lesser(square, least);
        }
        if (stride <= SHORTEST_RUN)
            return nearest;
        first = nearest > stride ? nearest - stride : 0;
        end = nearest + stride < shape->edge_count ? nearest + stride : shape->edge_count;
    }
}
