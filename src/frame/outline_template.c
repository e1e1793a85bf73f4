/* Following the foot of a point as it goes round a shape's outline.
 *   Along an edge with direction e, the foot moves at (e . T) / (1 - curvature l), and l changes at e . N. If
 * e . T is 0 anywhere, the whole edge is on that normal. So until the frame folds, s is monotonic on each
 * edge, and l is extreme only at a vertex or where the tangent is parallel to the edge. */
#include "frame/foot_template.h"
#include "segment/direction.h"

typedef struct edge {
    wide_point from, direction;
    double sense;  /* the sign of e . T */
    double most_l; /* in size, as l changes no faster than the point moves */
    double l_min, l_max;
} edge;

/* A foot, on a curve that goes on for lap after lap if it is closed. */
typedef struct place {
    uint32_t slot;
    double u, laps;
} place;

INLINE void add_product(double *sum, double scale, const double *a, unsigned a_terms, const double *b,
                        unsigned b_terms) {
    for (unsigned i = 0; i < a_terms; i++)
        for (unsigned j = 0; j < b_terms; j++)
            sum[i + j] += scale * a[i] * b[j];
}

/* The edge crosses the normal at u where l = e x (w - offset) / (e . T). So with v and a the derivatives,
 * (1 - curvature l) |v|^2 (e . v) is the polynomial |v|^2 (e . v) - (v x a) (e x (w - offset)). That is all
 * rounding for an edge along a normal, whose ends decide instead: hence the margin. */
static bool folds_within(const wide_piece *q, const edge *e, bracket range) {
    double unit;
    const wide_point w = in_chords(q, e->from, &unit), d = e->direction;
    const double x[] = {q->b.x, 2 * q->c.x, 3 * q->d.x}, y[] = {q->b.y, 2 * q->c.y, 3 * q->d.y};
    const double along[] = {point_dot(d, q->b), 2 * point_dot(d, q->c), 3 * point_dot(d, q->d)};
    const double across[] = {point_cross(d, w), point_cross(q->b, d), point_cross(q->c, d),
                             point_cross(q->d, d)};
    const double turn[] = {2 * point_cross(q->b, q->c), 6 * point_cross(q->b, q->d),
                           6 * point_cross(q->c, q->d)};
    const double bend = fabs(turn[0]) + fabs(turn[1]) + fabs(turn[2]);
    double square[5] = {0}, excess[MAX_DEGREE + 1] = {-0x1p-40 * (1 + (fabs(w.x) + fabs(w.y)) * bend)};
    add_product(square, 1, x, 3, x, 3), add_product(square, 1, y, 3, y, 3);
    add_product(excess, -e->sense, square, 5, along, 3), add_product(excess, e->sense, turn, 3, across, 4);
    const double ends[] = {polynomial_at(excess, MAX_DEGREE + 1, range.low),
                           polynomial_at(excess, MAX_DEGREE + 1, range.high)};
    to_bernstein(excess);
    bracket rises[MAX_RISES];
    return ends[0] > 0 || segdist__find_rises(excess, range, ends, rises) > 0;
}

/* Takes in the l at which the edge crosses the normal at u, unless the two are far from square. */
static void include_crossing(const wide_piece *q, edge *e, bracket range, double u) {
    if (u < range.low || u > range.high)
        return;
    const double along = point_dot(e->direction, velocity_at(q, u)) / speed_at(q, u);
    if (fabs(along) < 0.5)
        return;
    const double l = point_cross(e->direction, gap_to(q, u, e->from)) / along;
    e->l_min = lesser(e->l_min, l), e->l_max = greater(e->l_max, l);
}

/* The foot passes over a range of a piece. False if the frame folds there. `e` may be NULL. */
static bool sweep(const curve *line, uint32_t slot, edge *e, bracket range) {
    if (!e || range.low == range.high)
        return true;
    const wide_piece q = piece_splat(&line->pieces[slot]);
    if (line->curvature[slot] * e->most_l >= 1 && folds_within(&q, e, range))
        return false;
    /* The roots of e x v, which is a u^2 + 2 b u + c. Rounding could hide one at a knot from both its pieces.
     */
    const double a = 3 * point_cross(e->direction, q.d), b = point_cross(e->direction, q.c),
                 c = point_cross(e->direction, q.b);
    const double discriminant = b * b - a * c;
    include_crossing(&q, e, range, 0);
    if (discriminant > 0) {
        const double larger = -(b + copysign(sqrt(discriminant), b));
        include_crossing(&q, e, range, c / larger);
        if (fabs(larger) <= fabs(a))
            include_crossing(&q, e, range, larger / a);
    }
    return true;
}

/* Goes to the next piece, or the previous. False at an open end. */
static bool step(const curve *line, place *at, bool onwards) {
    uint32_t next = onwards ? at->slot + 1 : at->slot - 1;
    if (next >= piece_count(line)) {
        if (!line->chords.closed)
            return false;
        next = piece_count(line) - 1 - at->slot, at->laps += onwards ? 1 : -1;
    }
    at->slot = next, at->u = !onwards;
    return true;
}

/* Goes downhill to the first foot of p, or to an open end. That takes less than a lap. False if the frame
 * folds on the way along `e`, which may be NULL. */
static bool descend(const curve *line, segdist_point p, edge *e, place *at) {
    const bool onwards = !SINGLE(is_receding)(&line->pieces[at->slot], p, at->u);
    for (uint32_t passed = 0;; passed++) {
        const piece *on = &line->pieces[at->slot];
        const double from = at->u;
        feet found;
        SINGLE(bracket_feet)(on, p, onwards ? (bracket){from, 1} : (bracket){0, from}, &found);
        at->u = found.count == 0 ? onwards : SINGLE(polish_foot)(on, &found, onwards ? 0 : found.count - 1);
        if (!sweep(line, at->slot, e, (bracket){lesser(from, at->u), greater(from, at->u)}))
            return false;
        if (found.count > 0 || !step(line, at, onwards))
            return true;
        if (passed == piece_count(line)) /* coverage: never true */
            return false;                /* coverage: never run */
    }
}

/* Takes in a vertex at its foot. The station's s counts the laps. */
static void include_vertex(const curve *line, segdist_point p, place at, segdist_station *station,
                           segdist_extent *out) {
    const piece *on = &line->pieces[at.slot];
    const double end = line->chords.arc[at.slot + 1];
    const double s = at.u == 1 ? end : lesser(wide_fma(share_at(&on, at.u), on->length, on->start), end);
    SINGLE(station_for)(line, p, (curve_point){at.u, 0, at.slot}, s, false, station);
    if (line->chords.closed)
        station->s = s + at.laps * line->chords.length;
    out->s_min = lesser(out->s_min, station->s), out->s_max = greater(out->s_max, station->s);
    out->l_min = lesser(out->l_min, station->l), out->l_max = greater(out->l_max, station->l);
    out->flags |= station->flags;
}

/* An edge this near to a normal keeps its foot, to well within the promised error. A descent would have no
 * slope to go by. */
#define ALONG_NORMAL 0x1p-44

/* From the station of one vertex to the next vertex, p. False if the frame folds. */
static bool follow_edge(const curve *line, segdist_point p, place *at, segdist_station *station,
                        segdist_extent *out) {
    const segdist_point from = station->position;
    const wide_point direction = point_splat(segdist__direction(from, p));
    const double along = point_dot(direction, point_splat(station->tangent));
    edge e = {point_splat(from),  direction,
              copysign(1, along), fabs(station->l) + point_dot(direction, point_splat(minus(p, from))),
              UNBOUNDED,          -UNBOUNDED};
    if (fabs(along) > ALONG_NORMAL && !descend(line, p, &e, at)) {
        out->flags |= SEGDIST_FOLDED;
        return false;
    }
    out->l_min = lesser(out->l_min, e.l_min + 0.0), out->l_max = greater(out->l_max, e.l_max + 0.0);
    include_vertex(line, p, *at, station, out);
    return !(station->flags & SEGDIST_FOLDED);
}

/* An outline, and the vertex that it is followed from. */
typedef struct course {
    const segdist_shape *shape;
    placement where;
    uint32_t first;
    place start;
    segdist_station at_start;
} course;

/* Follows up to `edges` edges one way. Returns how many it got past, and leaves `at` there. */
static uint32_t follow_edges(const curve *line, const course *c, bool backwards, uint32_t edges, place *at,
                             segdist_extent *out) {
    const uint32_t count = c->shape->count;
    segdist_station station = c->at_start;
    *at = c->start;
    for (uint32_t passed = 0, i = c->first; passed < edges; passed++) {
        i = (backwards ? i + count - 1 : i + 1) % count;
        if (!follow_edge(line, placed_vertex(c->shape, c->where, i), at, &station, out))
            return passed;
    }
    return edges;
}

/* A ring round a bend's tightest centre of curvature can be followed one way with no fold, and then ends at
 * another foot of its first vertex. The other way it folds, or goes round a spiral. Both ways count, so that
 * the order of its vertices does not matter. */
static void follow_ring(const curve *line, const course *c, segdist_extent *out) {
    const uint32_t edges = c->shape->edge_count;
    place end;
    const uint32_t passed = follow_edges(line, c, false, edges, &end, out);
    if (passed < edges) {
        follow_edges(line, c, true, edges - passed, &end, out);
    } else if (fabs((end.slot + end.u) - (c->start.slot + c->start.u)) > 0x1p-20) {
        follow_edges(line, c, true, edges, &end, out);
    }
}

void SINGLE(follow_outline)(const curve *line, const segdist_shape *shape, placement where, uint32_t first,
                            curve_point nearest, bool cut, segdist_extent *out) {
    const segdist_point p = placed_vertex(shape, where, first);
    course c = {.shape = shape, .where = where, .first = first, .start = {nearest.slot, nearest.u, 0}};
    if (cut)
        descend(line, p, NULL, &c.start);
    *out = NO_EXTENT;
    include_vertex(line, p, c.start, &c.at_start, out);
    if (shape->closed) {
        follow_ring(line, &c, out);
    } else {
        place end;
        follow_edges(line, &c, false, shape->count - 1 - first, &end, out);
        follow_edges(line, &c, true, first, &end, out);
    }
    if (line->chords.closed) {
        const double wrapped = segdist__geometry_wrap(&line->chords, out->s_min);
        out->s_max = greater(out->s_max + (wrapped - out->s_min), wrapped), out->s_min = wrapped;
    }
}
