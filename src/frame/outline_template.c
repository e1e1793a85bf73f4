/* A shape's extent in s and l, found by following the foot of a point that travels round the shape's outline.
 * Nothing is sampled.
 *
 * Let e be the direction of an edge, and T and N the curve's tangent and normal at the foot. As the point
 * moves along the edge, s changes at the rate (e . T) / (1 - curvature l), and l at the rate e . N. If e . T
 * is 0 anywhere, the whole edge lies on that one normal. So s is monotonic along each edge unless the frame
 * folds, which is where 1 - curvature l reaches 0. And l is extreme only at a vertex, or where the tangent is
 * parallel to the edge.
 *
 * So the foot of each vertex is found by going downhill from the foot of the one before. On each piece that
 * the foot passes over, a quadratic gives the extremes of l, and a polynomial of degree 6 shows whether the
 * frame folds. Following stops at a fold. */
#include "frame/foot_template.h"
#include "segment/direction.h"

/* The edge of the outline that is being followed. */
typedef struct followed_edge {
    wide_point from, direction;
    double sense;        /* the sign of e . T */
    double most_l;       /* a bound on |l| along the edge, as l changes no faster than the point moves */
    double l_min, l_max; /* the extremes found between its ends */
} followed_edge;

/* The place of a foot. On a closed curve, `laps` counts its crossings of the seam, so that s is
 * continuous. */
typedef struct foot_place {
    uint32_t slot;
    double u, laps;
} foot_place;

/* Adds scale times the product of two polynomials to `sum`. */
INLINE void add_polynomial_product(double *sum, double scale, const double *a, unsigned a_terms,
                                   const double *b, unsigned b_terms) {
    for (unsigned i = 0; i < a_terms; i++)
        for (unsigned j = 0; j < b_terms; j++)
            sum[i + j] += scale * a[i] * b[j];
}

/* Whether the frame folds while the edge's foot passes over a range of a piece. The edge crosses the normal
 * at u where l = e x (w - offset) / (e . T). So, with v and a the first two derivatives, (1 - curvature l)
 * |v|^2 (e . v) is the polynomial
 *     |v|^2 (e . v) - (v x a) (e x (w - offset)).
 * `excess` is that polynomial, signed to be positive at a fold, less a margin. The margin is for an edge that
 * lies along a normal: its polynomial is nothing but rounding error, and the stations of its ends decide. */
static bool folds_within(const wide_piece *q, const followed_edge *e, bracket range) {
    double unit;
    const wide_point w = in_chords(q, e->from, &unit);
    const wide_point d = e->direction;
    const double x[] = {q->b.x, 2 * q->c.x, 3 * q->d.x};
    const double y[] = {q->b.y, 2 * q->c.y, 3 * q->d.y};
    const double along[] = {point_dot(d, q->b), 2 * point_dot(d, q->c), 3 * point_dot(d, q->d)};
    const double across[] = {point_cross(d, w), point_cross(q->b, d), point_cross(q->c, d),
                             point_cross(q->d, d)};
    const double turn[] = {2 * point_cross(q->b, q->c), 6 * point_cross(q->b, q->d),
                           6 * point_cross(q->c, q->d)};
    const double bend = fabs(turn[0]) + fabs(turn[1]) + fabs(turn[2]);
    double square[5] = {0};
    double excess[MAX_DEGREE + 1] = {-0x1p-40 * (1 + (fabs(w.x) + fabs(w.y)) * bend)};
    add_polynomial_product(square, 1, x, 3, x, 3);
    add_polynomial_product(square, 1, y, 3, y, 3);
    add_polynomial_product(excess, -e->sense, square, 5, along, 3);
    add_polynomial_product(excess, e->sense, turn, 3, across, 4);
    const double ends[] = {polynomial_at(excess, MAX_DEGREE + 1, range.low),
                           polynomial_at(excess, MAX_DEGREE + 1, range.high)};
    to_bernstein(excess);
    bracket rises[MAX_RISES];
    return ends[0] > 0 || segdist__find_rises(excess, range, ends, rises) > 0;
}

/* Widens the edge's range of l by the l at which it crosses the normal at u. If the edge is more than 60
 * degrees from the tangent, l has no extreme there and the division would magnify errors, so nothing is
 * done. */
static void include_crossing(const wide_piece *q, followed_edge *e, bracket range, double u) {
    if (u < range.low || u > range.high)
        return;
    const double along = point_dot(e->direction, velocity_at(q, u)) / speed_at(q, u);
    if (fabs(along) < 0.5)
        return;
    const double l = point_cross(e->direction, vector_from_curve(q, u, e->from)) / along;
    e->l_min = lesser(e->l_min, l);
    e->l_max = greater(e->l_max, l);
}

/* Records the extremes of l as the edge's foot passes over a range of a piece. Returns false if the frame
 * folds there. If `e` is NULL it does nothing. */
static bool pass_over(const curve *line, uint32_t slot, followed_edge *e, bracket range) {
    if (!e || range.low == range.high)
        return true;
    const wide_piece q = piece_splat(&line->pieces[slot]);
    if (line->curvature[slot] * e->most_l >= 1 && folds_within(&q, e, range))
        return false;
    /* The tangent is parallel to the edge at the roots of e x v, which is a u^2 + 2 b u + c. They are
     * computed in the form that does not cancel. Rounding could hide a root at a knot from both of the knot's
     * pieces, so u = 0 is always included. */
    const double a = 3 * point_cross(e->direction, q.d);
    const double b = point_cross(e->direction, q.c);
    const double c = point_cross(e->direction, q.b);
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

/* Moves to the start of the next piece, or to the end of the previous one. Returns false at an open end. */
static bool enter_next_piece(const curve *line, foot_place *at, bool onwards) {
    uint32_t next = onwards ? at->slot + 1 : at->slot - 1;
    if (next >= piece_count(line)) {
        if (!line->chords.closed)
            return false;
        next = piece_count(line) - 1 - at->slot;
        at->laps += onwards ? 1 : -1;
    }
    at->slot = next;
    at->u = !onwards;
    return true;
}

/* Moves `at`, which has just entered a piece, past any pieces that certainly hold no foot of p. It stops on
 * the last piece before an end or the seam. */
static void skip_pieces(const curve *line, segdist_point p, foot_place *at, bool onwards) {
    const uint32_t knot = segdist__skip_downhill(line, p, at->slot + !onwards, onwards);
    at->slot = onwards ? knot - (knot == piece_count(line)) : knot - (knot > 0);
}

/* Moves `at` in the direction in which the distance from p falls, to the first foot of p or to an open end.
 * That takes less than a lap. Returns false if the frame folds on the way along the edge `e`, which may be
 * NULL. With no edge, nothing is recorded on the way, so pieces can be skipped. */
static bool descend_to_foot(const curve *line, segdist_point p, followed_edge *e, foot_place *at) {
    const bool onwards = !SINGLE(is_receding)(&line->pieces[at->slot], p, at->u);
    for (uint32_t passed = 0;; passed++) {
        const piece *on = &line->pieces[at->slot];
        const double from = at->u;
        feet found;
        SINGLE(bracket_feet)(on, p, onwards ? (bracket){from, 1} : (bracket){0, from}, &found);
        at->u = found.count == 0 ? onwards : SINGLE(polish_foot)(on, &found, onwards ? 0 : found.count - 1);
        if (!pass_over(line, at->slot, e, (bracket){lesser(from, at->u), greater(from, at->u)}))
            return false;
        if (found.count > 0 || !enter_next_piece(line, at, onwards))
            return true;
        if (passed == piece_count(line)) /* coverage: never true */
            return false;                /* coverage: never run */
        if (!e)
            skip_pieces(line, p, at, onwards);
    }
}

/* Computes the station of a vertex p whose foot is `at`, and widens the extent to hold it. The station's s
 * includes whole laps. */
static void include_vertex(const curve *line, segdist_point p, foot_place at, segdist_station *station,
                           segdist_extent *out) {
    const piece *on = &line->pieces[at.slot];
    const double end = line->chords.arc[at.slot + 1];
    const double s = at.u == 1 ? end : lesser(wide_fma(share_at(&on, at.u), on->length, on->start), end);
    SINGLE(station_for)(line, p, (curve_point){at.u, 0, at.slot}, s, false, station);
    if (line->chords.closed)
        station->s = s + at.laps * line->chords.length;
    out->s_min = lesser(out->s_min, station->s);
    out->s_max = greater(out->s_max, station->s);
    out->l_min = lesser(out->l_min, station->l);
    out->l_max = greater(out->l_max, station->l);
    out->flags |= station->flags;
}

/* If |e . T| is at most this, the edge is taken to lie along the normal, and both its ends have the same
 * foot. That is well within the promised error, and the slope would be too small to tell a descent which way
 * to go. */
#define ALONG_NORMAL 0x1p-44

/* Follows one edge, from the vertex whose station is *station to the vertex p. Updates *at and *station to
 * those of p, and widens the extent. Returns false if the frame folds. */
static bool follow_edge(const curve *line, segdist_point p, foot_place *at, segdist_station *station,
                        segdist_extent *out) {
    const segdist_point from = station->position;
    const wide_point direction = point_splat(segdist__direction(from, p));
    const double along = point_dot(direction, point_splat(station->tangent));
    followed_edge e = {
        point_splat(from),  direction,
        copysign(1, along), fabs(station->l) + point_dot(direction, point_splat(minus(p, from))),
        UNBOUNDED,          -UNBOUNDED};
    if (fabs(along) > ALONG_NORMAL && !descend_to_foot(line, p, &e, at)) {
        out->flags |= SEGDIST_FOLDED;
        return false;
    }
    out->l_min = lesser(out->l_min, e.l_min + 0.0);
    out->l_max = greater(out->l_max, e.l_max + 0.0);
    include_vertex(line, p, *at, station, out);
    return !(station->flags & SEGDIST_FOLDED);
}

/* A placed outline, and the vertex from which it is followed, with that vertex's foot and station. */
typedef struct course {
    const segdist_shape *shape;
    placement where;
    uint32_t first;
    foot_place start;
    segdist_station at_start;
} course;

/* Follows up to `edges` edges from the first vertex, in one direction. Returns how many it completed before
 * any fold, and leaves *at where it stopped. */
static uint32_t follow_edges(const curve *line, const course *c, bool backwards, uint32_t edges,
                             foot_place *at, segdist_extent *out) {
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

/* Follows a closed outline forwards. If it meets a fold, the remaining edges are followed backwards.
 *
 * A ring that surrounds a bend's tightest centre of curvature may be followed in one direction with no fold,
 * but it then ends at a different foot of its first vertex. In the other direction it folds, or goes round a
 * spiral. Such a ring is followed in both directions, so that the order of its vertices does not change the
 * result. */
static void follow_ring(const curve *line, const course *c, segdist_extent *out) {
    const uint32_t edges = c->shape->edge_count;
    foot_place end;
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
        descend_to_foot(line, p, NULL, &c.start);
    *out = NO_EXTENT;
    include_vertex(line, p, c.start, &c.at_start, out);
    if (shape->closed) {
        follow_ring(line, &c, out);
    } else {
        foot_place end;
        follow_edges(line, &c, false, shape->count - 1 - first, &end, out);
        follow_edges(line, &c, true, first, &end, out);
    }
    if (line->chords.closed) {
        const double wrapped = segdist__geometry_wrap(&line->chords, out->s_min);
        out->s_max = greater(out->s_max + (wrapped - out->s_min), wrapped);
        out->s_min = wrapped;
    }
}
