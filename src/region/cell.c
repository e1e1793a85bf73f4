#include "region/cell.h"

#include <float.h>

/* How far a vertex is outside a wall, in some unit of that wall's. The sign is exact. */
typedef struct offset {
    double value, error;
    int sign;
} offset;

INLINE offset exact_offset(double value) { return (offset){value, 0, (value > 0) - (value < 0)}; }

/* Each product carries 3 roundings and their difference 1, so 8u covers them and its own. DBL_MIN covers
 * underflow. */
INLINE offset offset_from_line(const ring_geometry *g, segment_ends line, int outward, segdist_point v) {
    const segdist_point d = minus(line.b, line.a), w = minus(v, line.a);
    const double left = d.x * w.y, right = d.y * w.x, value = (left - right) * outward;
    const double error = (fabs(left) + fabs(right)) * 0x1p-50 + DBL_MIN;
    const int sign = fabs(value) > error ? (value > 0) - (value < 0) : g->side(v, line.a, line.b) * outward;
    return (offset){value, error, sign};
}

INLINE bool is_level_with(const cell *c, segdist_point v) {
    return c->bounds.low.y <= v.y && v.y <= c->bounds.high.y;
}

/* For an edge that reaches the cell's levels, with one end outside a wall and one not: whether it gets
 * outside before those levels. The offset is linear along it. A weight carries 3 roundings, an offset 2 and
 * their product 1, so 16u covers both sides. */
static bool leaves_in_time(const cell *c, segdist_point inner, offset in, segdist_point outer, offset out) {
    if (is_level_with(c, inner))
        return false;
    const double level = clamped(inner.y, c->bounds.low.y, c->bounds.high.y), rise = outer.y - inner.y;
    if (in.sign == 0 || level == outer.y)
        return true;
    const double gone = (level - inner.y) / rise - DBL_MIN, to_go = (outer.y - level) / rise + DBL_MIN;
    return greater(out.value - out.error, 0) * gone > (in.error - in.value) * to_go * (1 + 0x1p-49) + DBL_MIN;
}

/* A bit for each end that is outside a wall, and WHOLLY if the edge is at all the cell's levels. */
enum { START = STARTS_LEFT, END = ENDS_LEFT, BOTH = START | END, WHOLLY = 4 };

INLINE unsigned outside_wall(const cell *c, segment_ends s, offset a, offset b, bool is_open) {
    const unsigned ends = (a.sign + is_open > 0 ? START : 0U) | (b.sign + is_open > 0 ? END : 0U);
    const bool wholly = ends == BOTH || (ends == START && leaves_in_time(c, s.b, b, s.a, a)) ||
                        (ends == END && leaves_in_time(c, s.a, a, s.b, b));
    return ends | (wholly ? WHOLLY : 0U);
}

INLINE unsigned outside_on(const ring_geometry *g, const cell *c, int side, segment_ends s) {
    const int outward = side == LEFT ? 1 : -1;
    const double bound = side == LEFT ? c->bounds.low.x : c->bounds.high.x;
    const unsigned found = outside_wall(c, s, exact_offset((bound - s.a.x) * outward),
                                        exact_offset((bound - s.b.x) * outward), false);
    if (!c->walls[side].exists || found == (BOTH | WHOLLY))
        return found;
    const segment_ends line = upward_edge(g->vertices, c->walls[side].edge);
    return found | outside_wall(c, s, offset_from_line(g, line, outward, s.a),
                                offset_from_line(g, line, outward, s.b), c->walls[side].is_open);
}

typedef enum fate { KEPT, PASSES_LEFT, NEVER_CROSSED } fate;

/* Marks the ends that the cell leaves to a side. Walls may cross, so an end can be outside both: the edge is
 * dropped only to the side that its ends are marked with. */
static fate fate_beside(const ring_geometry *g, const cell *c, segment_ends s, uint32_t *flags) {
    const unsigned level = (is_level_with(c, s.a) ? START : 0U) | (is_level_with(c, s.b) ? END : 0U);
    const unsigned left = outside_on(g, c, LEFT, s);
    *flags |= left & level & ~(*flags / STARTS_RIGHT);
    if (left & WHOLLY && (*flags & level) == level)
        return PASSES_LEFT;
    const unsigned right = outside_on(g, c, RIGHT, s);
    *flags |= (right & level & ~*flags) * STARTS_RIGHT;
    return right & WHOLLY && (*flags & level) == 0 ? NEVER_CROSSED : KEPT;
}

/* Most edges are short, and their boxes decide. */
INLINE fate fate_of(const ring_geometry *g, const cell *c, segment_ends s, uint32_t *flags) {
    const box own = box_with((box){s.a, s.a}, s.b), *bounds = &c->bounds;
    if (own.high.y < bounds->low.y || own.low.y > bounds->high.y)
        return NEVER_CROSSED;
    if (c->walls[LEFT].exists || c->walls[RIGHT].exists)
        return fate_beside(g, c, s, flags);
    if (own.low.x >= bounds->low.x && own.high.x <= bounds->high.x)
        return KEPT;
    if (own.low.x > bounds->high.x)
        return NEVER_CROSSED;
    if (own.high.x < bounds->low.x && own.low.y >= bounds->low.y && own.high.y <= bounds->high.y)
        return *flags = BOTH, PASSES_LEFT;
    return fate_beside(g, c, s, flags);
}

INLINE segment_ends ends_of(const ring_geometry *g, uint32_t edge) {
    return (segment_ends){g->vertices[edge], g->vertices[edge + 1]};
}

bool segdist__may_touch(const ring_geometry *g, const cell *c, kept_edge e) {
    return fate_of(g, c, ends_of(g, e.edge), &e.flags) == KEPT;
}

/* The term of an edge that is dropped. An end that is level with the cell has no share in it. */
INLINE uint32_t constant_term(const cell *c, segment_ends s, uint32_t flags, fate f) {
    const uint32_t passes = f == PASSES_LEFT, a_left = flags & START, b_left = (flags & END) / END;
    ASSERT((!is_level_with(c, s.a) || a_left == passes) && (!is_level_with(c, s.b) || b_left == passes));
    return (a_left - passes) * (s.a.y > c->bounds.high.y) + (passes - b_left) * (s.b.y > c->bounds.high.y);
}

uint32_t segdist__narrow(const ring_geometry *g, const cell *part, edge_list whole, kept_edge *room,
                         uint32_t *cover_count) {
    const cell c = *part;
    uint32_t count = 0, covers = 0;
    COUNT(edges, whole.count);
    for (uint32_t i = 0; i < whole.count;) {
        const uint32_t polygon = whole.edges[i].polygon, first = count;
        uint32_t winding = 0;
        for (; i < whole.count && whole.edges[i].polygon == polygon; i++) {
            kept_edge e = whole.edges[i];
            const segment_ends s = ends_of(g, e.edge);
            const fate f = fate_of(g, &c, s, &e.flags);
            winding += e.winding;
            if (f == KEPT)
                room[count++] = (kept_edge){e.edge, polygon, 0, e.flags};
            else
                winding += constant_term(&c, s, e.flags, f);
        }
        if (count > first)
            room[first].winding = winding & g->fill_mask;
        else if (winding & g->fill_mask)
            room[whole.count - ++covers].polygon = polygon;
    }
    *cover_count = covers;
    return count;
}
