/* Deciding which edges a part of a cell must keep, and summing the terms of those that it drops. cell.h
 * explains the terms.
 *
 * Most edges are decided by their bounding boxes. The others are tested against the part's left and right
 * boundaries, which are its bounds in x and its latest wall on each side. An edge that is outside one
 * boundary at every level of the part is dropped, and its term follows from the side. In a cell with walls,
 * an edge can also miss the cell by passing a corner, outside one boundary first and another later. To detect
 * that, each edge carries the interval of its length that can still be in the cell, and each boundary trims
 * the interval. When nothing is left, the term is evaluated at one point of the part. */
#include "region/cell.h"

#include <float.h>

#include "segment/direction.h"

/* How far a vertex is outside a boundary: positive outside, negative inside, in a unit that depends on the
 * boundary. `value` is within `error` of the truth, and `sign` is exact. */
typedef struct wall_offset {
    double value, error;
    int sign;
} wall_offset;

/* The offset from a boundary that is parallel to an axis. It is one subtraction, whose sign is exact. Its
 * users allow for its one rounding. */
INLINE wall_offset exact_offset(double value) { return (wall_offset){value, 0, (value > 0) - (value < 0)}; }

/* The offset of v from a line that is directed upwards. `outward` is 1 if the outside is on the left, and -1
 * if it is on the right. Each product carries 3 roundings and their difference 1, so 8u (2^-50) covers those
 * and the rounding of the bound itself. DBL_MIN covers underflow. */
INLINE wall_offset offset_from_line(const ring_geometry *g, segment_ends line, int outward, segdist_point v) {
    const segdist_point d = minus(line.b, line.a);
    const segdist_point w = minus(v, line.a);
    const double left = d.x * w.y;
    const double right = d.y * w.x;
    const double value = (left - right) * outward;
    const double error = (fabs(left) + fabs(right)) * 0x1p-50 + DBL_MIN;
    if (LIKELY(fabs(value) > error))
        return (wall_offset){value, error, value > 0 ? 1 : -1};
    const bool is_end = same_point(v, line.a) || same_point(v, line.b);
    return (wall_offset){value, error, is_end ? 0 : g->side(v, line.a, line.b) * outward};
}

/* Takes an edge that reaches the cell's range of y, with its end `outer` outside a boundary and its end
 * `inner` not. Returns true only if the edge, followed from `inner`, is surely outside the boundary by the
 * time that it enters that range.
 *
 * The offset is linear along the edge, so at the level of entry it is out * gone + in * to_go, where the
 * weights are the fractions of the edge before and after that level. A weight carries 3 roundings, an offset
 * 2 and their product 1, so 16u (2^-49) covers both sides of the comparison. */
static bool leaves_in_time(const cell *c, segdist_point inner, wall_offset in, segdist_point outer,
                           wall_offset out) {
    if (is_level_with(c, inner))
        return false;
    const double level = clamped(inner.y, c->bounds.low.y, c->bounds.high.y);
    const double rise = outer.y - inner.y;
    if (in.sign == 0 || level == outer.y)
        return true;
    const double gone = (level - inner.y) / rise - DBL_MIN;
    const double to_go = (outer.y - level) / rise + DBL_MIN;
    return greater(out.value - out.error, 0) * gone > (in.error - in.value) * to_go * (1 + 0x1p-49) + DBL_MIN;
}

/* The result of testing an edge against a boundary. START and END say which ends are outside it, and have the
 * values of the left marks so that they can be copied into an edge's flags. WHOLLY says that the edge is
 * outside it throughout the cell's range of y. */
enum { START = STARTS_LEFT, END = ENDS_LEFT, BOTH = START | END, WHOLLY = 4 };

/* Tests an edge whose ends have the offsets a and b. Adding is_open to a sign makes an offset of 0 count as
 * outside an open wall. */
INLINE unsigned outside_wall(const cell *c, segment_ends s, wall_offset a, wall_offset b, bool is_open) {
    const unsigned ends = (a.sign + is_open > 0 ? START : 0U) | (b.sign + is_open > 0 ? END : 0U);
    const bool wholly = ends == BOTH || (ends == START && leaves_in_time(c, s.b, b, s.a, a)) ||
                        (ends == END && leaves_in_time(c, s.a, a, s.b, b));
    return ends | (wholly ? WHOLLY : 0U);
}

/* Narrows an edge's interval to where its offset from a boundary may be 0 or less. If both ends are surely
 * outside, `from` becomes 2, which empties the interval. The margin covers rounding to a float. So `to` is
 * exactly 0, or `from` exactly 1, only for an edge that touches the boundary with that end alone. */
INLINE void trim(kept_edge *e, wall_offset a, wall_offset b) {
    const double start = a.value - a.error;
    const double end = b.value - b.error;
    const double margin = 0x1p-22;
    if (a.sign == 0 && b.sign > 0)
        e->to = 0;
    else if (a.sign > 0 && b.sign == 0)
        e->from = 1;
    else if (start > 0)
        e->from = (float)greater((double)e->from, end > 0 ? 2 : start / (start - end) - margin);
    else if (end > 0)
        e->to = (float)lesser((double)e->to, start / (start - end) + margin);
}

/* Whether trimming has left nothing of an edge, or only one end that is itself outside the cell. */
INLINE bool is_trimmed_away(const cell *c, segment_ends s, const kept_edge *e) {
    return e->from > e->to || (e->to == 0 && !is_within_cell(c, s.a, e->flags)) ||
           (e->from == 1 && !is_within_cell(c, s.b, e->flags / ENDS_LEFT));
}

INLINE int outward_from(int side) { return side == ON_LEFT ? 1 : -1; }

/* Tests an edge against both of the cell's boundaries on one side: its bound in x and its latest wall.
 * Returns START, END and WHOLLY, and trims the edge. A cell without walls is a box, and needs no trimming. */
INLINE unsigned outside_on(const ring_geometry *g, const cell *c, int side, segment_ends s, kept_edge *e) {
    const int outward = outward_from(side);
    const double bound = side == ON_LEFT ? c->bounds.low.x : c->bounds.high.x;
    const double a = (bound - s.a.x) * outward;
    const double b = (bound - s.b.x) * outward;
    unsigned found = 0;
    if (greater(a, b) > 0) {
        found = outside_wall(c, s, exact_offset(a), exact_offset(b), false);
        if (c->wall_count > 0)
            trim(e, exact_offset(a), exact_offset(b));
    }
    if (!c->walls[side].exists)
        return found;
    const segment_ends line = upward_edge(g->vertices, c->walls[side].edge);
    const wall_offset from_a = offset_from_line(g, line, outward, s.a);
    const wall_offset from_b = offset_from_line(g, line, outward, s.b);
    trim(e, from_a, from_b);
    return found | outside_wall(c, s, from_a, from_b, c->walls[side].is_open);
}

/* What a cell does with an edge. It keeps the first two kinds. */
typedef enum fate {
    WITHIN,        /* both ends are in the cell */
    KEPT,          /* it may touch the cell */
    MISSES,        /* it goes round a corner of the cell, on a side that is not yet known */
    PASSES_LEFT,   /* it is left of the cell at every level that they share */
    NEVER_CROSSED, /* it is above, below or right of the cell, so only its L terms count */
    NO_TERM        /* it is outside the cell, and its term is 0 */
} fate;

/* Decides an edge that its box did not, and marks those of its ends that the cell excludes to the left or the
 * right. Walls may cross, so an end can be outside on both sides. The edge is therefore dropped to a side
 * only if the marks of its ends agree with that side. */
static fate fate_beside(const ring_geometry *g, const cell *c, segment_ends s, kept_edge *e) {
    const unsigned level = (is_level_with(c, s.a) ? START : 0U) | (is_level_with(c, s.b) ? END : 0U);
    const unsigned left = outside_on(g, c, ON_LEFT, s, e);
    /* Marks as left the ends that are outside on the left, level with the cell, and not yet marked right. */
    e->flags |= left & level & ~(e->flags / STARTS_RIGHT);
    if (left & WHOLLY && (e->flags & level) == level)
        return PASSES_LEFT;
    const unsigned right = outside_on(g, c, ON_RIGHT, s, e);
    /* Likewise marks as right those that are not marked left. The product moves the bits to the right
     * marks. */
    e->flags |= (right & level & ~e->flags) * STARTS_RIGHT;
    if (right & WHOLLY && (e->flags & level) == 0)
        return NEVER_CROSSED;
    if (c->wall_count > 0) {
        trim(e, exact_offset(c->bounds.low.y - s.a.y), exact_offset(c->bounds.low.y - s.b.y));
        trim(e, exact_offset(s.a.y - c->bounds.high.y), exact_offset(s.b.y - c->bounds.high.y));
    }
    return is_trimmed_away(c, s, e) ? MISSES : KEPT;
}

/* Decides what a cell does with an edge, and updates the edge's marks and interval. Most edges are short, so
 * their bounding boxes are tried first. */
INLINE fate fate_of(const ring_geometry *g, const cell *c, segment_ends s, kept_edge *e) {
    const box own = box_with((box){s.a, s.a}, s.b);
    const box *bounds = &c->bounds;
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
    wall_offset a = offset_from_line(g, line, -1, s.a);
    wall_offset b = offset_from_line(g, line, -1, s.b);
    for (int side = ON_LEFT; side <= ON_RIGHT; side++) {
        const unsigned outside = outside_wall(c, s, a, b, side != closed);
        kept_edge part = e;
        /* Either side's mark will do here, as the copy is used only to count the ends that are in the
         * part. */
        part.flags |= outside & BOTH;
        trim(&part, a, b);
        weights[side] = outside & WHOLLY || is_trimmed_away(c, s, &part) ? 0 : 1 + ends_within(g, c, part);
        /* What is outside one part is inside the other. */
        a = (wall_offset){-a.value, a.error, -a.sign};
        b = (wall_offset){-b.value, b.error, -b.sign};
    }
    return a.sign == 0 && b.sign == 0;
}

/* Whether p is strictly inside all of a cell's walls. The newest wall is not yet in g->walls. */
static bool is_within_walls(const ring_geometry *g, const cell *c, segdist_point p) {
    bool within = true;
    for (unsigned i = c->wall_count; i > 0 && within; i--) {
        const wall w = i == c->wall_count ? c->walls[c->newest_side] : g->walls[i - 1];
        within = offset_from_line(g, upward_edge(g->vertices, w.edge), outward_from(w.side), p).sign < 0;
    }
    return within;
}

/* Looks for a point inside a part that has walls, and returns whether it found one. It tries the middles of a
 * sample of the larger cell's edges. A middle that is on the wrong side of the newest wall is moved just
 * across it, by 2^-44 of its coordinates' size, which is more than their rounding. */
static bool find_point(const ring_geometry *g, const cell *part, edge_list whole, segdist_point *p) {
    /* More tries cost time in the build, and a failure only keeps edges that could have been dropped. Counted
     * on the hard maps, 4 tries cost a query 2% more edges, and 96 save none. */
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

/* Returns an edge's term at a point of height y, modulo 2^32. `passes` is 1 if the edge passes to the left of
 * the point, and otherwise 0. The term is (L(a) - passes) s(a) + (passes - L(b)) s(b). */
INLINE uint32_t term_at(double y, segment_ends s, uint32_t flags, uint32_t passes) {
    return ((flags & START) - passes) * (s.a.y > y) + (passes - (flags & END) / END) * (s.b.y > y);
}

/* A point inside the part. It is searched for at most once, when an edge first needs it. */
typedef struct inner_point {
    segdist_point at;
    bool was_sought, is_found;
} inner_point;

/* Adds to *winding the term of an edge that MISSES the part. The term is the same throughout the part, so it
 * is evaluated at one inner point. Returns false if no such point was found, and the edge must be kept. */
static bool add_missing(const ring_geometry *g, const cell *part, edge_list whole, const kept_edge *e,
                        inner_point *inner, uint32_t *winding) {
    if (!inner->was_sought) {
        inner->is_found = find_point(g, part, whole, &inner->at);
        inner->was_sought = true;
    }
    if (inner->is_found) {
        const bool passes = offset_from_line(g, upward_edge(g->vertices, e->edge), 1, inner->at).sign < 0;
        *winding += term_at(inner->at.y, ends_of(g, e->edge), e->flags, passes);
    }
    return inner->is_found;
}

narrowed_cell segdist__narrow(const ring_geometry *g, const cell *part, edge_list whole, kept_edge *room) {
    const cell c = *part; /* copied, so that the compiler knows that writing edges does not change it */
    narrowed_cell made = {0, 0, 0};
    inner_point inner = {{0, 0}, false, false};
    COUNT(edges, whole.count);
    for (uint32_t i = 0; i < whole.count;) {
        const uint32_t polygon = whole.edges[i].polygon;
        const uint32_t first = made.edges;
        uint32_t winding = 0;
        for (; i < whole.count && whole.edges[i].polygon == polygon; i++) {
            const segment_ends s = ends_of(g, whole.edges[i].edge);
            kept_edge *e = &room[made.edges];
            winding += whole.edges[i].winding;
            *e = whole.edges[i];
            e->winding = 0;
            const fate f = fate_of(g, &c, s, e);
            if (f == WITHIN) {
                made.edges++;
                made.ends += 2;
            } else if (f == PASSES_LEFT || f == NEVER_CROSSED) {
                winding += term_at(c.bounds.high.y, s, e->flags, f == PASSES_LEFT);
            } else if (f == KEPT || (f == MISSES && !add_missing(g, part, whole, e, &inner, &winding))) {
                made.edges++;
                made.ends += ends_within(g, &c, *e);
            }
        }
        /* If the polygon keeps any edge, the first one carries the constant. If it keeps none, the constant
         * is its winding number throughout the part, so the polygon either covers the part or is
         * forgotten. */
        if (made.edges > first)
            room[first].winding = winding & g->fill_mask;
        else if (winding & g->fill_mask)
            room[whole.count - ++made.covers].polygon = polygon;
    }
    return made;
}
