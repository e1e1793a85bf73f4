/* Finds the first contact of a ray, or of a moving disc, with one segment, which is called the wall here.
 *
 * For a ray every decision is exact. Most contacts are clear crossings, which crossing_of settles, and
 * exact signs sort out those at an end of either segment. For a disc, whether it touches is also exact: it
 * does if the path of its centre comes within the radius of the wall. The fraction of the move at which that
 * happens is then computed in plain doubles. A search calls first_touch for each candidate and
 * compare_touches to keep the earliest, and describe_touch only for the winner. */
#include "segment/impact_template.h"

#include "segment/ray_template.h"

#define LEAST_FRACTION 0x1p-1074        /* A fraction of 0 is reserved for contact at the start. */
#define GREATEST_FRACTION (1 - 0x1p-53) /* This is the last double before 1. */

/* Returns the t of a point p that lies on s. It is 0 only if p is s.a, which covers a segment of no
 * length. */
static double place_on(segment_ends s, segdist_point p) {
    const segdist_point d = minus(s.b, s.a), w = minus(p, s.a);
    if (same_point(p, s.a))
        return 0;
    return greater(fabs(d.x) > fabs(d.y) ? w.x / d.x : w.y / d.y, LEAST_FRACTION);
}

/* Records a ray's contact at exactly the point p, and returns true. */
static bool touch_at(const disc_move *s, segdist_point p, touch *out) {
    out->at_point = true;
    out->point = p;
    out->fraction = place_on(s->move, p);
    out->t = place_on(out->segment, p);
    return true;
}

/* Whether p lies on s, given that it lies on the line through s. */
static bool is_between(segdist_point p, segment_ends s) {
    return p.x == clamped(p.x, lesser(s.a.x, s.b.x), greater(s.a.x, s.b.x)) &&
           p.y == clamped(p.y, lesser(s.a.y, s.b.y), greater(s.a.y, s.b.y));
}

/* Finds a ray's first contact with a wall when all four ends are on one line. */
static bool touch_along_line(const disc_move *s, segment_ends wall, touch *out) {
    if (is_between(s->move.a, wall))
        return touch_at(s, s->move.a, out);
    const segdist_point nearer = is_between(wall.a, (segment_ends){s->move.a, wall.b}) ? wall.a : wall.b;
    if (!is_between(nearer, s->move))
        return false;
    return touch_at(s, nearer, out);
}

/* Decides a ray's contact by exact signs, where crossing_of was not sure. The outcome is most often a
 * contact at an end of either segment, or none. */
OUT_OF_LINE bool touch_at_end(const disc_move *s, segment_ends wall, touch *out) {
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
    /* They do cross, but an end is very near the other's line, or the coordinates are extreme. */
    out->at_point = false;
    out->fraction = SINGLE(crossing_t)(ray, wall);
    out->t = SINGLE(crossing_t)(wall, ray);
    if (out->fraction < 0x1p-600) /* The numerator of so small a fraction may have underflowed. */
        out->fraction = segdist__exact_crossing(ray.a, ray.b, wall.a, wall.b);
    return true;
}

INLINE bool ray_touch(const disc_move *s, segment_ends wall, touch *out) {
    const ray_crossing c = crossing_of(sides_of_ray(ends_splat(wall), ends_splat(s->move)));
    if (UNLIKELY(!mask_all(c.sure)))
        return touch_at_end(s, wall, out);
    out->at_point = false;
    out->fraction = c.fraction;
    out->t = c.t;
    return mask_all(c.crosses);
}

bool SINGLE(clear_impact)(const double sides[4], const segment_ends *segment, segdist_impact *out) {
    COUNT(touches, 1);
    const ray_impact impact = impact_of_crossing(
        ends_splat(*segment), (ray_sides){sides[0], sides[1], sides[2], sides[3], mask_of_bits(1)});
    out->point = point_lane(impact.point, 0);
    out->normal = point_lane(impact.normal, 0);
    out->fraction = impact.fraction;
    out->t = impact.t;
    return mask_all(impact.known);
}

/* Returns p's coordinates from the start of the move: x along it, and y to its left. */
INLINE segdist_point beside_move(const disc_move *s, segdist_point p) {
    const segdist_point w = minus(p, s->move.a);
    return (segdist_point){w.x * s->axis.x + w.y * s->axis.y, w.y * s->axis.x - w.x * s->axis.y};
}

/* Returns how far the centre travels before the disc meets the wall, supposing that the move never ends. In
 * the coordinates of beside_move, the disc meets the point (x, y) after x - sqrt(r^2 - y^2). That function is
 * convex along the wall, so it is least where the wall is tangent to the disc, or else at an end. If the disc
 * only grazes the wall, the result may be far from the true one, but the disc's distance from the wall at
 * that moment is still close to the radius. */
static double travel_until_touch(const disc_move *s, segment_ends wall) {
    segdist_point a = beside_move(s, wall.a), b = beside_move(s, wall.b);
    /* Ordering the ends gives the same bits whichever way the wall runs. */
    if (b.x < a.x || (b.x == a.x && b.y < a.y)) {
        const segdist_point first = b;
        b = a;
        a = first;
    }
    const double r = s->radius;
    const double rise = b.y - a.y;
    const double tangent_y = -copysign(r, rise) * segdist__direction(a, b).x;
    const double t = rise != 0 ? clamped((tangent_y - a.y) / rise, 0, 1) : 0;
    const double y = lesser(fabs(a.y + t * rise), r);
    return (a.x + t * (b.x - a.x)) - sqrt(r - y) * sqrt(r + y);
}

/* Returns the fraction of the move at which a disc meets a wall that it is known to touch. */
static double disc_fraction(const disc_move *s, segment_ends wall) {
    return SINGLE(on_segment)(s->move.a, wall.a, wall.b, s->radius)
               ? 0
               : clamped(travel_until_touch(s, wall) / s->length, LEAST_FRACTION, 1);
}

static double largest_magnitude(const disc_move *s, segment_ends wall) {
    const box b = box_with(box_with(box_with((box){wall.a, wall.a}, wall.b), s->move.a), s->move.b);
    return greater(greater(greater(b.high.x, -b.low.x), greater(b.high.y, -b.low.y)), s->radius);
}

static bool disc_touch(const disc_move *s, segment_ends wall, touch *out) {
    const segdist_point from = s->move.a;
    if (s->slides) {
        const double clearance = lesser(SINGLE(distance)(from, wall.a, wall.b), s->radius);
        if (SINGLE(pair_distance)(wall, s->move) >=
            clearance - SLIDING_ALLOWANCE * largest_magnitude(s, wall))
            return false;
    } else if (!SINGLE(pair_within)(wall, s->move, s->radius)) {
        return false;
    }
    out->fraction = disc_fraction(s, wall);
    return true;
}

bool SINGLE(first_touch)(const disc_move *s, segment_ends segment, touch *out) {
    COUNT(touches, 1);
    out->segment = segment;
    return s->radius > 0 ? disc_touch(s, segment, out) : ray_touch(s, segment, out);
}

/* Sets the fractions at which a ray from each end of ab first meets cd. */
static bool ray_fractions(segment_ends ab, segment_ends cd, double *from_a, double *from_b) {
    touch first = {.segment = cd};
    touch last = {.segment = cd};
    if (!ray_touch(&(disc_move){.move = ab}, cd, &first))
        return false;
    (void)ray_touch(&(disc_move){.move = {ab.b, ab.a}}, cd, &last);
    *from_a = first.fraction;
    *from_b = last.fraction;
    return true;
}

/* The points within a radius of cd form a convex set, so ab enters it once and leaves it once. It enters
 * where a disc that moves from a first touches cd, and leaves where one from b does. */
bool SINGLE(pair_clip)(segment_ends ab, segment_ends cd, double radius, double t[2]) {
    double from_a = 0;
    double from_b = 0;
    if (radius > 0 ? !SINGLE(pair_within)(ab, cd, radius) : !ray_fractions(ab, cd, &from_a, &from_b))
        return false;
    if (radius > 0) {
        const disc_move forwards = disc_move_of(ab, radius, false);
        const disc_move backwards = {
            {ab.b, ab.a}, {-forwards.axis.x, -forwards.axis.y}, forwards.length, radius, false};
        from_a = disc_fraction(&forwards, cd);
        from_b = disc_fraction(&backwards, cd);
    }
    /* Only an end that is within the radius gives exactly 0 or 1. Where ab grazes the set, rounding may put
     * its entry after its exit, and then either will do for both. */
    t[1] = from_b == 0 ? 1 : lesser(1 - from_b, GREATEST_FRACTION);
    t[0] = from_b == 0 ? from_a : lesser(from_a, GREATEST_FRACTION);
    t[1] = greater(t[0], t[1]);
    return true;
}

/* Returns -1, 0 or 1 as the point p of the ray comes before, at or after the ray's crossing of the wall. It
 * comes before if it is on the same side of the wall as the ray's start. */
static int point_against_crossing(const disc_move *s, segdist_point p, segment_ends wall) {
    return -SINGLE(side)(p, wall.a, wall.b) * SINGLE(side)(s->move.a, wall.a, wall.b);
}

/* Returns the exact sign of x's fraction minus y's. */
static int order_on_ray(const disc_move *s, const touch *x, const touch *y) {
    if (x->at_point && y->at_point)
        return same_point(x->point, y->point) ? 0
                                              : SINGLE(dot_sign)(s->move.a, s->move.b, y->point, x->point);
    if (x->at_point)
        return point_against_crossing(s, x->point, y->segment);
    if (y->at_point)
        return -point_against_crossing(s, y->point, x->segment);
    return SINGLE(compare_crossings)(s->move, x->segment, y->segment);
}

comparison SINGLE(compare_touches)(const disc_move *s, const touch *first, const touch *second) {
    const double x = first->fraction, y = second->fraction;
    if (s->radius > 0 || mask_all(surely_less(lesser(x, y), greater(x, y))))
        return (comparison){x < y, x == y};
    const int order = order_on_ray(s, first, second);
    return (comparison){order < 0, order == 0};
}

/* Returns the wall's normal on the side of the move's start. If the start is on the wall's line, the normal
 * points back along the move. */
static segdist_point ray_normal(const disc_move *s, segment_ends wall) {
    const int side = SINGLE(side)(s->move.a, wall.a, wall.b);
    return side != 0 ? normal_on_side(wall.a, wall.b, side) : segdist__direction(s->move.b, s->move.a);
}

/* Returns the normal at a disc's contact, where c is the wall's closest point to the centre. After the start
 * of the move the centre is a rounded point, so at an end of the wall the normal is computed from
 * differences, which are more accurate. Between the ends it is the wall's normal on the centre's side, which
 * may be the far side if the disc has come round an end. If the centre is too near the wall for its side to
 * be trusted, the side of the start is used. */
static segdist_point disc_normal(const disc_move *s, const touch *contact, segdist_point centre,
                                 segdist_closest_point c) {
    const segment_ends wall = contact->segment;
    if (contact->fraction == 0)
        return SINGLE(normal_towards)(centre, wall.a, wall.b);
    if (c.t > 0 && c.t < 1)
        return c.distance > DISC_ERROR * largest_magnitude(s, wall)
                   ? normal_on_side(wall.a, wall.b, SINGLE(side)(centre, wall.a, wall.b))
                   : ray_normal(s, wall);
    const segdist_point w = minus(s->move.a, c.point);
    const segdist_point d = minus(s->move.b, s->move.a);
    return segdist__direction((segdist_point){0, 0}, (segdist_point){wide_fma(contact->fraction, d.x, w.x),
                                                                     wide_fma(contact->fraction, d.y, w.y)});
}

void SINGLE(describe_touch)(const disc_move *s, const touch *contact, segdist_impact *out) {
    const segment_ends wall = contact->segment;
    out->fraction = contact->fraction;
    if (s->radius > 0) {
        const segdist_point centre = SINGLE(point_along)(s->move, contact->fraction);
        segdist_closest_point c;
        SINGLE(closest)(centre, wall.a, wall.b, &c);
        out->point = c.point;
        out->t = c.t;
        out->normal = disc_normal(s, contact, centre, c);
        if (!same_point(out->normal, (segdist_point){0, 0}))
            return;
    } else {
        out->point = contact->at_point ? contact->point : SINGLE(point_along)(wall, contact->t);
        out->t = contact->t;
    }
    out->normal = ray_normal(s, wall);
}
