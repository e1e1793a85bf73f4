#include "segment/impact_template.h"

#include "segment/direction.h"
#include "segment/ray_template.h"

#define LEAST_FRACTION 0x1p-1074 /* 0 is kept for contact at the start */

/* The place of p, which is on the line of s, between its ends; 0 if they are the same. */
static double place_on(segment_ends s, segdist_point p) {
    const segdist_point d = minus(s.b, s.a), w = minus(p, s.a);
    if (same_point(p, s.a))
        return 0;
    return greater(fabs(d.x) > fabs(d.y) ? w.x / d.x : w.y / d.y, LEAST_FRACTION);
}

static bool touch_at(const sweep *s, segdist_point p, touch *out) {
    out->at_point = true, out->point = p;
    out->fraction = place_on(s->move, p), out->t = place_on(out->segment, p);
    return true;
}

/* For points on one line. */
static bool is_between(segdist_point p, segment_ends s) {
    return p.x == clamped(p.x, lesser(s.a.x, s.b.x), greater(s.a.x, s.b.x)) &&
           p.y == clamped(p.y, lesser(s.a.y, s.b.y), greater(s.a.y, s.b.y));
}

/* All four ends are on one line. */
static bool touch_along_line(const sweep *s, segment_ends wall, touch *out) {
    if (is_between(s->move.a, wall))
        return touch_at(s, s->move.a, out);
    const segdist_point nearer = is_between(wall.a, (segment_ends){s->move.a, wall.b}) ? wall.a : wall.b;
    if (!is_between(nearer, s->move))
        return false;
    return touch_at(s, nearer, out);
}

/* By exact signs: most often a contact at an end of either segment, or none. */
OUT_OF_LINE bool touch_at_end(const sweep *s, segment_ends wall, touch *out) {
    const segment_ends ray = s->move;
    const int a = SINGLE(side)(wall.a, ray.a, ray.b), b = SINGLE(side)(wall.b, ray.a, ray.b);
    const int from = SINGLE(side)(ray.a, wall.a, wall.b), to = SINGLE(side)(ray.b, wall.a, wall.b);
    if (a * b > 0 || from * to > 0)
        return false;
    if (from == 0 && to == 0)
        return touch_along_line(s, wall, out);
    if (from == 0 || to == 0)
        return touch_at(s, from == 0 ? ray.a : ray.b, out);
    if (a == 0 || b == 0)
        return touch_at(s, a == 0 ? wall.a : wall.b, out);
    out->at_point = false; /* an end is all but on the other's line, or the coordinates are extreme */
    out->fraction = SINGLE(crossing_t)(ray, wall), out->t = SINGLE(crossing_t)(wall, ray);
    if (out->fraction < 0x1p-600) /* its numerator may have underflowed */
        out->fraction = segdist__exact_crossing(ray.a, ray.b, wall.a, wall.b);
    return true;
}

INLINE bool ray_touch(const sweep *s, segment_ends wall, touch *out) {
    const ray_crossing c = cross_with_ray(ends_splat(wall), ends_splat(s->move));
    if (UNLIKELY(!mask_all(c.sure)))
        return touch_at_end(s, wall, out);
    out->at_point = false, out->fraction = c.fraction, out->t = c.t;
    return mask_all(c.crosses);
}

/* Along the move and across it. */
INLINE segdist_point beside_move(const sweep *s, segdist_point p) {
    const segdist_point w = minus(p, s->move.a);
    return (segdist_point){w.x * s->axis.x + w.y * s->axis.y, w.y * s->axis.x - w.x * s->axis.y};
}

/* How far the centre goes before the disc meets the segment, if it goes on for ever. It meets the point (x,
 * y) at x - sqrt(r^2 - y^2). Along the segment that is convex, and least where the segment is tangent to the
 * disc, or at an end. The result may be far from the true one when the disc grazes, but the distance there is
 * not. */
static double travel_until_touch(const sweep *s, segment_ends wall) {
    segdist_point a = beside_move(s, wall.a), b = beside_move(s, wall.b);
    if (b.x < a.x || (b.x == a.x && b.y < a.y)) { /* the same bits either way round */
        const segdist_point first = b;
        b = a, a = first;
    }
    const double r = s->radius, rise = b.y - a.y;
    const double tangent_y = -copysign(r, rise) * segdist__direction(a, b).x;
    const double t = rise != 0 ? clamped((tangent_y - a.y) / rise, 0, 1) : 0;
    const double y = lesser(fabs(a.y + t * rise), r);
    return (a.x + t * (b.x - a.x)) - sqrt(r - y) * sqrt(r + y);
}

static double largest_magnitude(const sweep *s, segment_ends wall) {
    const box b = box_with(box_with(box_with((box){wall.a, wall.a}, wall.b), s->move.a), s->move.b);
    return greater(greater(greater(b.high.x, -b.low.x), greater(b.high.y, -b.low.y)), s->radius);
}

/* A sliding disc ignores what it goes no deeper into than this share of the coordinates. */
#define SLIDING_ALLOWANCE 3e-13

static bool disc_touch(const sweep *s, segment_ends wall, touch *out) {
    const segdist_point from = s->move.a;
    if (s->slides) {
        const double clearance = lesser(SINGLE(distance)(from, wall.a, wall.b), s->radius);
        if (SINGLE(pair_distance)(wall, s->move) >=
            clearance - SLIDING_ALLOWANCE * largest_magnitude(s, wall))
            return false;
    } else if (!SINGLE(pair_within)(wall, s->move, s->radius)) {
        return false;
    }
    out->fraction = SINGLE(on_segment)(from, wall.a, wall.b, s->radius)
                        ? 0
                        : clamped(travel_until_touch(s, wall) / s->length, LEAST_FRACTION, 1);
    return true;
}

bool SINGLE(first_touch)(const sweep *s, segment_ends segment, touch *out) {
    COUNT(touches, 1);
    out->segment = segment;
    return s->radius > 0 ? disc_touch(s, segment, out) : ray_touch(s, segment, out);
}

/* The sign of the fraction at the point p of the ray, less that of a crossing. */
static int point_against_crossing(const sweep *s, segdist_point p, segment_ends wall) {
    return -SINGLE(side)(p, wall.a, wall.b) * SINGLE(side)(s->move.a, wall.a, wall.b);
}

static int order_on_ray(const sweep *s, const touch *x, const touch *y) {
    if (x->at_point && y->at_point)
        return same_point(x->point, y->point) ? 0
                                              : SINGLE(dot_sign)(s->move.a, s->move.b, y->point, x->point);
    if (x->at_point)
        return point_against_crossing(s, x->point, y->segment);
    if (y->at_point)
        return -point_against_crossing(s, y->point, x->segment);
    return SINGLE(compare_crossings)(s->move, x->segment, y->segment);
}

comparison SINGLE(compare_touches)(const sweep *s, const touch *first, const touch *second) {
    const double x = first->fraction, y = second->fraction;
    if (s->radius > 0 || mask_all(surely_less(lesser(x, y), greater(x, y))))
        return (comparison){x < y, x == y};
    const int order = order_on_ray(s, first, second);
    return (comparison){order < 0, order == 0};
}

static segdist_point ray_normal(const sweep *s, segment_ends wall) {
    const int side = SINGLE(side)(s->move.a, wall.a, wall.b);
    return side != 0 ? normal_on_side(wall.a, wall.b, side) : segdist__direction(s->move.b, s->move.a);
}

/* Later in the move the centre is rounded, so an end's normal is taken from differences. A side's is that of
 * the start, unless the disc has come round an end to graze the far side. */
static segdist_point disc_normal(const sweep *s, const touch *contact, segdist_point centre,
                                 segdist_closest_point c) {
    const segment_ends wall = contact->segment;
    if (contact->fraction == 0)
        return SINGLE(normal_towards)(centre, wall.a, wall.b);
    if (c.t > 0 && c.t < 1)
        return c.distance > DISC_ERROR * largest_magnitude(s, wall)
                   ? normal_on_side(wall.a, wall.b, SINGLE(side)(centre, wall.a, wall.b))
                   : ray_normal(s, wall);
    const segdist_point w = minus(s->move.a, c.point), d = minus(s->move.b, s->move.a);
    return segdist__direction((segdist_point){0, 0}, (segdist_point){wide_fma(contact->fraction, d.x, w.x),
                                                                     wide_fma(contact->fraction, d.y, w.y)});
}

void SINGLE(describe_touch)(const sweep *s, const touch *contact, segdist_impact *out) {
    const segment_ends wall = contact->segment;
    out->fraction = contact->fraction;
    if (s->radius > 0) {
        const segdist_point centre = SINGLE(point_along)(s->move, contact->fraction);
        segdist_closest_point c;
        SINGLE(closest)(centre, wall.a, wall.b, &c);
        out->point = c.point, out->t = c.t;
        out->normal = disc_normal(s, contact, centre, c);
        if (!same_point(out->normal, (segdist_point){0, 0}))
            return;
    } else {
        out->point = contact->at_point ? contact->point : SINGLE(point_along)(wall, contact->t);
        out->t = contact->t;
    }
    out->normal = ray_normal(s, wall);
}
