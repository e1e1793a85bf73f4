#include "region/cell.h"

#include <float.h>

#include "segment/direction.h"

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
    if (LIKELY(fabs(value) > error))
        return (offset){value, error, value > 0 ? 1 : -1};
    const bool is_end = same_point(v, line.a) || same_point(v, line.b);
    return (offset){value, error, is_end ? 0 : g->side(v, line.a, line.b) * outward};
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

/* Shortens an edge to where its offset may be 0 or less. The margin covers rounding to a float, so
 * only an edge that just touches the wall is shortened to its very end. */
INLINE void trim(kept_edge *e, offset a, offset b) {
    const double start = a.value - a.error, end = b.value - b.error, margin = 0x1p-22;
    if (a.sign == 0 && b.sign > 0)
        e->to = 0;
    else if (a.sign > 0 && b.sign == 0)
        e->from = 1;
    else if (start > 0)
        e->from = (float)greater((double)e->from, end > 0 ? 2 : start / (start - end) - margin);
    else if (end > 0)
        e->to = (float)lesser((double)e->to, start / (start - end) + margin);
}

INLINE bool is_trimmed_away(const cell *c, segment_ends s, const kept_edge *e) {
    return e->from > e->to || (e->to == 0 && !is_within_cell(c, s.a, e->flags)) ||
           (e->from == 1 && !is_within_cell(c, s.b, e->flags / ENDS_LEFT));
}

INLINE int outward_from(int side) { return side == LEFT ? 1 : -1; }

INLINE unsigned outside_on(const ring_geometry *g, const cell *c, int side, segment_ends s, kept_edge *e) {
    const int outward = outward_from(side);
    const double bound = side == LEFT ? c->bounds.low.x : c->bounds.high.x;
    const double a = (bound - s.a.x) * outward, b = (bound - s.b.x) * outward;
    unsigned found = 0;
    if (greater(a, b) > 0) {
        found = outside_wall(c, s, exact_offset(a), exact_offset(b), false);
        if (c->wall_count > 0)
            trim(e, exact_offset(a), exact_offset(b));
    }
    if (!c->walls[side].exists)
        return found;
    const segment_ends line = upward_edge(g->vertices, c->walls[side].edge);
    const offset from_a = offset_from_line(g, line, outward, s.a),
                 from_b = offset_from_line(g, line, outward, s.b);
    trim(e, from_a, from_b);
    return found | outside_wall(c, s, from_a, from_b, c->walls[side].is_open);
}

/* An edge that MISSES the cell goes round a corner of it, on a side that is not known. */
typedef enum fate { WITHIN, KEPT, MISSES, PASSES_LEFT, NEVER_CROSSED, NO_TERM } fate;

/* Marks the ends that the cell leaves to a side. Walls may cross, so an end can be outside both: the edge is
 * dropped only to the side that its ends are marked with. */
static fate fate_beside(const ring_geometry *g, const cell *c, segment_ends s, kept_edge *e) {
    const unsigned level = (is_level_with(c, s.a) ? START : 0U) | (is_level_with(c, s.b) ? END : 0U);
    const unsigned left = outside_on(g, c, LEFT, s, e);
    e->flags |= left & level & ~(e->flags / STARTS_RIGHT);
    if (left & WHOLLY && (e->flags & level) == level)
        return PASSES_LEFT;
    const unsigned right = outside_on(g, c, RIGHT, s, e);
    e->flags |= (right & level & ~e->flags) * STARTS_RIGHT;
    if (right & WHOLLY && (e->flags & level) == 0)
        return NEVER_CROSSED;
    if (c->wall_count > 0) {
        trim(e, exact_offset(c->bounds.low.y - s.a.y), exact_offset(c->bounds.low.y - s.b.y));
        trim(e, exact_offset(s.a.y - c->bounds.high.y), exact_offset(s.b.y - c->bounds.high.y));
    }
    return is_trimmed_away(c, s, e) ? MISSES : KEPT;
}

/* Most edges are short, and their boxes decide. */
INLINE fate fate_of(const ring_geometry *g, const cell *c, segment_ends s, kept_edge *e) {
    const box own = box_with((box){s.a, s.a}, s.b), *bounds = &c->bounds;
    if (own.high.y < bounds->low.y || own.low.y > bounds->high.y ||
        (c->wall_count == 0 && own.low.x > bounds->high.x))
        return e->flags & BOTH ? NEVER_CROSSED : NO_TERM;
    if (c->wall_count == 0 && own.low.y >= bounds->low.y && own.high.y <= bounds->high.y) {
        if (own.high.x < bounds->low.x)
            return NO_TERM;
        if (own.low.x >= bounds->low.x && own.high.x <= bounds->high.x)
            return WITHIN;
    }
    return fate_beside(g, c, s, e);
}

unsigned segdist__weight_in(const ring_geometry *g, const cell *part, kept_edge e) {
    return fate_of(g, part, ends_of(g, e.edge), &e) <= KEPT ? 1 + ends_within(g, part, e) : 0;
}

bool segdist__weights_beside(const ring_geometry *g, const cell *c, segment_ends line, int closed,
                             kept_edge e, unsigned weights[2]) {
    const segment_ends s = ends_of(g, e.edge);
    offset a = offset_from_line(g, line, -1, s.a), b = offset_from_line(g, line, -1, s.b);
    for (int side = LEFT; side <= RIGHT; side++) {
        const unsigned outside = outside_wall(c, s, a, b, side != closed);
        kept_edge part = e;
        part.flags |= outside & BOTH;
        trim(&part, a, b);
        weights[side] = outside & WHOLLY || is_trimmed_away(c, s, &part) ? 0 : 1 + ends_within(g, c, part);
        a = (offset){-a.value, a.error, -a.sign}, b = (offset){-b.value, b.error, -b.sign};
    }
    return a.sign == 0 && b.sign == 0;
}

static bool is_within_walls(const ring_geometry *g, const cell *c, segdist_point p) {
    bool within = true;
    for (unsigned i = c->wall_count; i > 0 && within; i--) {
        const wall w = i == c->wall_count ? c->walls[c->newest_side] : g->walls[i - 1];
        within = offset_from_line(g, upward_edge(g->vertices, w.edge), outward_from(w.side), p).sign < 0;
    }
    return within;
}

/* Looks for a point of a part that has walls. It tries the middles of the whole's edges, and brings those
 * that are in the other part just across. */
static bool find_point(const ring_geometry *g, const cell *part, edge_list whole, segdist_point *p) {
    enum { TRIES = 24 };
    const wall newest = part->walls[part->newest_side];
    const segment_ends line = upward_edge(g->vertices, newest.edge);
    const int outward = outward_from(newest.side);
    const segdist_point inward = normal_on_side(line.a, line.b, -outward);
    const uint32_t tries = fewer(whole.count, TRIES);
    for (uint32_t i = 0; i < tries; i++) {
        const kept_edge e = whole.edges[spread_position(i, tries, whole.count)];
        const segment_ends s = ends_of(g, e.edge);
        const double t = (double)(e.from + e.to) / 2;
        const segdist_point middle = {s.a.x + t * (s.b.x - s.a.x), s.a.y + t * (s.b.y - s.a.y)};
        const double behind = (line.a.x - middle.x) * inward.x + (line.a.y - middle.y) * inward.y;
        const double step = greater(behind + (fabs(middle.x) + fabs(middle.y) + fabs(behind)) * 0x1p-44, 0);
        *p =
            clamped_to(part->bounds, (segdist_point){middle.x + step * inward.x, middle.y + step * inward.y});
        if (is_within_walls(g, part, *p))
            return true;
    }
    return false;
}

/* The term of an edge at a level, where it does or does not pass to the left. */
INLINE uint32_t term_at(double y, segment_ends s, uint32_t flags, uint32_t passes) {
    return ((flags & START) - passes) * (s.a.y > y) + (passes - (flags & END) / END) * (s.b.y > y);
}

/* A point of the part, which is looked for when an edge first needs one. */
typedef struct inner_point {
    segdist_point at;
    bool was_sought, is_found;
} inner_point;

/* Adds the term of an edge that MISSES the part. False if it must be kept, for want of a point. */
static bool add_missing(const ring_geometry *g, const cell *part, edge_list whole, const kept_edge *e,
                        inner_point *inner, uint32_t *winding) {
    if (!inner->was_sought)
        inner->is_found = find_point(g, part, whole, &inner->at), inner->was_sought = true;
    if (inner->is_found) {
        const bool passes = offset_from_line(g, upward_edge(g->vertices, e->edge), 1, inner->at).sign < 0;
        *winding += term_at(inner->at.y, ends_of(g, e->edge), e->flags, passes);
    }
    return inner->is_found;
}

narrowed segdist__narrow(const ring_geometry *g, const cell *part, edge_list whole, kept_edge *room) {
    const cell c = *part; /* a copy, which writing edges cannot change */
    narrowed made = {0, 0, 0};
    inner_point inner = {{0, 0}, false, false};
    COUNT(edges, whole.count);
    for (uint32_t i = 0; i < whole.count;) {
        const uint32_t polygon = whole.edges[i].polygon, first = made.edges;
        uint32_t winding = 0;
        for (; i < whole.count && whole.edges[i].polygon == polygon; i++) {
            const segment_ends s = ends_of(g, whole.edges[i].edge);
            kept_edge *e = &room[made.edges];
            winding += whole.edges[i].winding;
            *e = whole.edges[i], e->winding = 0;
            const fate f = fate_of(g, &c, s, e);
            if (f == WITHIN)
                made.edges++, made.ends += 2;
            else if (f == PASSES_LEFT || f == NEVER_CROSSED)
                winding += term_at(c.bounds.high.y, s, e->flags, f == PASSES_LEFT);
            else if (f == KEPT || (f == MISSES && !add_missing(g, part, whole, e, &inner, &winding)))
                made.edges++, made.ends += ends_within(g, &c, *e);
        }
        if (made.edges > first)
            room[first].winding = winding & g->fill_mask;
        else if (winding & g->fill_mask)
            room[whole.count - ++made.covers].polygon = polygon;
    }
    return made;
}
