/* Prepares a shape from the caller's vertices. The outline is their convex hull, or else the vertices in
 * order without repeats. A box is fitted round it, whose centre and axes become the shape's own frame. Each
 * edge's direction, middle and length are stored in that frame. Last come a binary tree of boxes over runs of
 * edges, which lets queries skip most of a long outline, and the core, a box that is wholly inside the
 * shape. */
#include "shape/outline.h"

#include "segment/direction.h"
#include "segment/view.h"

/* The position of one of the caller's vertices. */
typedef uint16_t vertex_number;

/* Returns the least power of two that is at least `count` and at least SHORTEST_RUN. */
static uint32_t span_for(uint32_t count) {
    return count <= SHORTEST_RUN ? SHORTEST_RUN : 2U << highest_bit(count - 1);
}

static uint32_t runs_for(uint32_t count) { return 2 * span_for(count) / SHORTEST_RUN; }

/* The block ends with room to list the vertices three times over while the outline is traced. */
uint64_t segdist__outline_size(uint32_t count) {
    return (count + 1) * sizeof(shape_vertex) + count * (sizeof(segdist_point) + 3 * sizeof(vertex_number)) +
           runs_for(count) * sizeof(upright_box);
}

static bool precedes(segdist_point p, segdist_point q) { return p.x < q.x || (p.x == q.x && p.y < q.y); }

/* Merges two sorted stretches of `from`, which meet at `middle`. Of equal points, the earlier stays first. */
static void merge_points(const segdist_point *points, const vertex_number *from, uint32_t first,
                         uint32_t middle, uint32_t end, vertex_number *to) {
    uint32_t left = first;
    uint32_t right = middle;
    for (uint32_t i = first; i < end; i++) {
        const bool takes_right =
            left == middle || (right < end && precedes(points[from[right]], points[from[left]]));
        to[i] = from[takes_right ? right++ : left++];
    }
}

/* Lists the numbers of the distinct points from left to right, by a merge sort, and returns their count. Of
 * equal points it keeps the first. `spare` has room for `count` numbers too. */
static uint32_t sort_points(const segdist_point *points, uint32_t count, vertex_number *sorted,
                            vertex_number *spare) {
    vertex_number *from = sorted;
    vertex_number *to = spare;
    for (uint32_t i = 0; i < count; i++)
        from[i] = (vertex_number)i;
    for (uint32_t length = 1; length < count; length *= 2) {
        for (uint32_t first = 0; first < count; first += 2 * length)
            merge_points(points, from, first, first + length < count ? first + length : count,
                         first + 2 * length < count ? first + 2 * length : count, to);
        vertex_number *merged = to;
        to = from;
        from = merged;
    }
    uint32_t distinct = 0;
    for (uint32_t i = 0; i < count; i++)
        if (distinct == 0 || !same_point(points[from[i]], points[sorted[distinct - 1]]))
            sorted[distinct++] = from[i];
    return distinct;
}

/* Lists the convex hull anticlockwise by Andrew's monotone chain, and returns its length. One loop builds the
 * lower hull from the left and then the upper from the right. The first `fixed` entries are never removed.
 * `hull` has room for three times `count` numbers. */
static uint32_t list_hull(const segdist_point *points, uint32_t count, side_kernel *side,
                          vertex_number *hull) {
    vertex_number *sorted = hull + 2 * (size_t)count;
    const uint32_t last = sort_points(points, count, sorted, hull) - 1;
    uint32_t length = 0, fixed = 1;
    for (uint32_t step = 0; step <= 2 * last; step++) {
        const vertex_number next = sorted[step <= last ? step : 2 * last - step];
        while (length > fixed &&
               side(points[next], points[hull[length - 2]], points[hull[length - 1]]) != SEGDIST_SIDE_LEFT)
            length--;
        hull[length++] = next;
        fixed = step == last ? length : fixed;
    }
    return last == 0 ? 1 : length - 1;
}

/* Lists the vertices without consecutive repeats, and returns their count. Of equal vertices it keeps the
 * last, because that one starts an edge that has a length. */
static uint32_t list_corners(const segdist_point *points, uint32_t count, bool is_ring,
                             vertex_number *corners) {
    uint32_t length = 0;
    for (uint32_t i = 0; i < count; i++)
        if (i + 1 < count ? !same_point(points[i], points[i + 1])
                          : !is_ring || !same_point(points[i], points[0]))
            corners[length++] = (vertex_number)i;
    if (length > 1)
        return length;
    corners[0] = 0;
    return 1;
}

static segdist_point along_axis(segdist_point v, segdist_point axis) {
    return (segdist_point){v.x * axis.x + v.y * axis.y, v.y * axis.x - v.x * axis.y};
}

static upright_box upright_box_of(box b) {
    return (upright_box){box_centre(b), {(b.high.x - b.low.x) / 2, (b.high.y - b.low.y) / 2}};
}

/* Returns the outline's bounding box in a frame that has this axis, and its origin at the first vertex. */
static upright_box box_along(const segdist_shape *shape, segdist_point axis) {
    box b = {{0, 0}, {0, 0}};
    for (uint32_t i = 1; i < shape->count; i++)
        b = box_with(b, along_axis(minus(shape->vertices[i].given, shape->vertices[0].given), axis));
    return upright_box_of(b);
}

static segdist_point direction_of(const shape_vertex *v) {
    return same_point(v[0].given, v[1].given) ? (segdist_point){1, 0}
                                              : segdist__direction(v[0].given, v[1].given);
}

static double square_of_edge(const shape_vertex *v) {
    const segdist_point d = minus(v[1].given, v[0].given);
    return d.x * d.x + d.y * d.y;
}

/* Makes a box from box_along the shape's own, and moves the vertices into its frame. */
static void set_box(segdist_shape *shape, segdist_point axis, upright_box b) {
    const segdist_point first = shape->vertices->given;
    const segdist_point offset = along_axis(b.centre, (segdist_point){axis.x, -axis.y});
    shape->axis = axis;
    shape->half = b.half;
    shape->centre = (segdist_point){first.x + offset.x, first.y + offset.y};
    for (shape_vertex *v = shape->vertices; v <= shape->vertices + shape->count; v++)
        v->own = along_axis(minus(v->given, shape->centre), axis);
}

/* Fits a box to a ring of four vertices, and returns whether they are its corners. The axis comes from the
 * longer side, whose direction is the more accurate. The tolerance of 8u admits a rectangle that was turned
 * in doubles, and place_box's margin allows for it. */
static bool fit_rectangle(segdist_shape *shape) {
    const shape_vertex *v = shape->vertices;
    const segdist_point axis =
        square_of_edge(v) >= square_of_edge(v + 1) ? direction_of(v) : quarter_turn(direction_of(v + 3));
    set_box(shape, axis, box_along(shape, axis));
    double error = 0;
    for (int i = 0; i < 4; i++)
        error = greater(error, fabs(v[i].own.x - (i == 1 || i == 2 ? 1 : -1) * shape->half.x) +
                                   fabs(v[i].own.y - (i >= 2 ? 1 : -1) * shape->half.y));
    return error <= shape->size * 0x1p-50;
}

/* Fits an upright box, or one along the longest edge if that has less area. */
static void fit_box(segdist_shape *shape) {
    const shape_vertex *longest = shape->vertices;
    for (const shape_vertex *v = longest + 1; v < shape->vertices + shape->edge_count; v++)
        longest = square_of_edge(v) > square_of_edge(longest) ? v : longest;
    const segdist_point level = {1, 0}, tilt = direction_of(longest);
    const upright_box upright = box_along(shape, level);
    const upright_box tilted = box_along(shape, tilt);
    const bool is_tilted = tilted.half.x * tilted.half.y < upright.half.x * upright.half.y;
    set_box(shape, is_tilted ? tilt : level, is_tilted ? tilted : upright);
}

static void measure_edges(const segdist_shape *shape) {
    shape_vertex *v = shape->vertices;
    for (uint32_t i = 0; i < shape->count; i++) {
        v[i].direction = along_axis(direction_of(&v[i]), shape->axis);
        v[i].middle = along_axis(box_centre((box){v[i].own, v[i + 1].own}), v[i].direction);
        v[i].half_length = fabs(along_axis(minus(v[i + 1].own, v[i].own), v[i].direction).x) / 2;
    }
}

/* Stores the boxes of a run of edges and of all the runs within it, and returns the first. */
// NOLINTNEXTLINE(misc-no-recursion): at most 16 halvings deep
static box enclose_run(const segdist_shape *shape, uint32_t first, uint32_t length) {
    ASSERT(length >= SHORTEST_RUN);
    box b = {shape->vertices[first].own, shape->vertices[first].own};
    const uint32_t end = first + length < shape->edge_count ? first + length : shape->edge_count;
    if (length == SHORTEST_RUN) {
        for (uint32_t i = first; i < end; i++)
            b = box_with(b, shape->vertices[i + 1].own);
    } else {
        for (uint32_t start = first; start < end; start += length / 2)
            b = union_of(enclose_run(shape, start, length / 2), b);
    }
    shape->runs[(shape->span + first) / length] = upright_box_of(b);
    return b;
}

/* Returns the greatest scale at which the shape's box, shrunk about its centre, is inside the shape. The
 * scaled box stays clear of an edge while x, y or the edge's normal separates them, so each edge allows the
 * greatest of those three scales.
 *
 * The result is 0 if the centre is outside, by the even-odd rule. That test is rounded, but can be wrong only
 * for a core so thin that the caller's margin removes it. A box thinner than 2^-300 has no core, which keeps
 * the products here from underflowing. */
static double core_of(const segdist_shape *shape) {
    const segdist_point half = shape->half;
    if (!shape->closed || lesser(half.x, half.y) < 0x1p-300)
        return 0;
    double core = 1;
    bool is_inside = false;
    for (const shape_vertex *v = shape->vertices; v < shape->vertices + shape->count; v++) {
        const segdist_point p = v[0].own, q = v[1].own;
        const double across =
            fabs(v->middle.y) / (fabs(v->direction.y) * half.x + fabs(v->direction.x) * half.y);
        const double in_x = greater(lesser(p.x, q.x), -greater(p.x, q.x)) / half.x;
        const double in_y = greater(lesser(p.y, q.y), -greater(p.y, q.y)) / half.y;
        core = lesser(core, greater(across, greater(in_x, in_y)));
        if ((p.y > 0) != (q.y > 0))
            is_inside ^= p.x * fabs(q.y) + q.x * fabs(p.y) > 0;
    }
    return is_inside ? core : 0;
}

/* Fills in the outline and the corner table from the listed vertices. Where the order is reversed, each edge
 * still reports the number of the vertex that the caller started it from. */
static void list_vertices(segdist_shape *shape, const vertex_number *numbers, bool backwards) {
    const uint32_t count = shape->count;
    shape_vertex *v = shape->vertices;
    for (uint32_t i = 0; i < count; i++) {
        v[i].given = shape->given[numbers[backwards && i > 0 ? count - i : i]];
        v[i].number = numbers[backwards ? count - 1 - i : i - (i == shape->edge_count)];
    }
    v[count].given = v->given;
    v[count].number = v->number;
    for (uint32_t i = 0; i <= 4; i++) {
        const shape_vertex *corner = &v[i < count ? i : 0];
        shape->corners.x[i] = corner->given.x;
        shape->corners.y[i] = corner->given.y;
        shape->corners.number[i] = corner->number;
    }
}

void segdist__outline_trace(segdist_shape *shape, const segdist_points *vertices, side_kernel *side) {
    const uint32_t given_count = shape->given_count = (uint32_t)vertices->count;
    segdist_point *given = shape->given = (segdist_point *)(shape->vertices + given_count + 1);
    shape->runs = (upright_box *)(given + given_count);
    shape->size = 0;
    for (uint32_t i = 0; i < given_count; i++) {
        given[i] = view_point(vertices, i);
        shape->size = greater(shape->size, fabs(given[i].x) + fabs(given[i].y));
    }
    vertex_number *numbers = (vertex_number *)(shape->runs + runs_for(given_count));
    const bool is_ring = shape->flags != SEGDIST_SHAPE_OPEN;
    shape->convex = shape->flags == SEGDIST_SHAPE_CONVEX;
    const uint32_t count = shape->count = shape->convex ? list_hull(given, given_count, side, numbers)
                                                        : list_corners(given, given_count, is_ring, numbers);
    shape->closed = is_ring && count > 2;
    shape->edge_count = shape->closed || count == 1 ? count : count - 1;
    shape->span = span_for(shape->edge_count);
    /* A clockwise ring of four is reversed, since the code for rectangles needs its corners anticlockwise. */
    const bool turns_right =
        shape->closed && count == 4 &&
        side(given[numbers[2]], given[numbers[0]], given[numbers[1]]) == SEGDIST_SIDE_RIGHT;
    list_vertices(shape, numbers, turns_right);
    shape->is_rectangle = shape->closed && count == 4 && fit_rectangle(shape);
    if (!shape->is_rectangle)
        fit_box(shape);
    measure_edges(shape);
    if (shape->span > SHORTEST_RUN)
        (void)enclose_run(shape, 0, shape->span);
    shape->core = shape->is_rectangle ? 1 : core_of(shape);
}
