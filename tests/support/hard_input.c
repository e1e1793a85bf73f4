#include "hard_input.h"

#include "values.h"

#include <float.h>
#include <math.h>

typedef struct scene {
    source *from;
    family kind;
    segdist_point ray;
    int ray_spread;
} scene;

/* Short significands make products exact, and long ones make them round. */
static double draw_with_exponent(source *from, int low, int high) {
    const double significand = draw_one_in(from, 3) ? draw_integer(from, 4, 7) / 4.0 : draw_real(from, 1, 2);
    const double value = ldexp(significand, draw_integer(from, low, high));
    return draw_one_in(from, 2) ? -value : value;
}

static double draw_landmark(source *from) {
    static const double landmarks[] = {
        0,        0,       1,     SMALLEST_STEP, DBL_MIN,  DBL_MAX,  0x1p1023, FLT_MIN, FLT_MAX,  0x1p-149,
        0x1p-128, 0x1p150, 1e100, 0x1p53,        0x1p-537, 0x1p-511, 0x1p511,  0x1p512, 0x1p-256, 0x1p256};
    const double landmark = DRAW_FROM(from, landmarks);
    const double value = stepped(landmark, draw_integer(from, -3, 3) / 2);
    return draw_one_in(from, 2) ? -value : value;
}

static double draw_coordinate(source *from, family kind, double utm_origin) {
    switch (kind) {
    case SMALL_GRID:
        return draw_integer(from, -5, 5);
    case INTEGERS:
        return draw_integer(from, 1 - (1 << 20), (1 << 20) - 1);
    case UNIFORM:
        return draw_real(from, -100, 100);
    case DECIMALS:
        return draw_integer(from, -30, 30) / 10.0;
    case UTM:
        return utm_origin + draw_integer(from, -30000, 30000) / 1000.0;
    case NEAR_OVERFLOW:
        return draw_with_exponent(from, 1019, 1023);
    case SUBNORMAL:
        return draw_with_exponent(from, -1076, draw_one_in(from, 2) ? -1068 : -1015);
    case CLOSE_EXPONENTS:
        return draw_with_exponent(from, -30, 30);
    case MODERATE_EXPONENTS:
        return draw_one_in(from, 8) ? 0 : draw_with_exponent(from, -128, 148);
    case ANY_EXPONENTS:
        return draw_one_in(from, 8) ? 0 : draw_with_exponent(from, -1074, 1023);
    default:
        return draw_landmark(from);
    }
}

static segdist_point draw_independent(const scene *made) {
    if (made->kind == TWO_RAYS) {
        const double multiple = draw_one_in(made->from, 2)
                                    ? draw_integer(made->from, -(1 << 28), 1 << 28) * 0x1p-25
                                    : draw_integer(made->from, -7, 7);
        const double times = ldexp(multiple, draw_integer(made->from, -made->ray_spread, made->ray_spread));
        return draw_one_in(made->from, 4) ? xy(-made->ray.y * times, made->ray.x * times)
                                          : xy(made->ray.x * times, made->ray.y * times);
    }
    const double x = draw_coordinate(made->from, made->kind, 587000);
    return xy(x, draw_coordinate(made->from, made->kind, 4141000));
}

static double draw_fraction(source *from) {
    static const double simple[] = {0, 1, 0.5, 0.25, 2, -1, 1.0 / 3, 0.1};
    switch (draw_below(from, 4)) {
    case 0:
        return draw_real(from, 0, 1);
    case 1:
        return draw_with_exponent(from, -70, 2);
    default:
        return DRAW_FROM(from, simple);
    }
}

/* A point in the frame of ab: `along` it, and `across` to its left, in multiples of its length. */
static segdist_point in_frame(segdist_point origin, segdist_point a, segdist_point b, double along,
                              double across) {
    const segdist_point ab = {b.x - a.x, b.y - a.y};
    return xy(origin.x + (along * ab.x - across * ab.y), origin.y + (along * ab.y + across * ab.x));
}

static segdist_point draw_dependent(source *from, const segdist_point *earlier, size_t count) {
    /* Neighbours, because those are the points that callers join into segments. */
    const size_t first = draw_below(from, count - 1);
    const segdist_point a = earlier[first];
    const segdist_point b = earlier[first + 1];
    const segdist_point other = earlier[draw_below(from, count)];
    const double fraction = draw_fraction(from);
    switch (draw_below(from, 10)) {
    case 0:
        return other;
    case 1:
        return in_frame(a, a, b, 0, fraction);
    case 2:
        return in_frame(b, a, b, 0, fraction);
    case 3:
        return in_frame(a, a, b, fraction, draw_fraction(from));
    case 4:
        return in_frame(earlier[count - 1], a, b, fraction, 0);
    case 5:
        return xy(earlier[count - 1].x, other.y);
    case 6:
        return draw_one_in(from, 2) ? xy(other.y, other.x) : xy(-other.x, other.y);
    case 7:
        return xy(a.x * (1 - fraction) + b.x * fraction, a.y * (1 - fraction) + b.y * fraction);
    default:
        return in_frame(a, a, b, fraction, 0);
    }
}

static double confined(double value, double limit) {
    if (!isfinite(value)) {
        return isnan(value) ? 0 : copysign(limit, value);
    }
    /* Scaling, unlike clamping, keeps the large values distinct. */
    return fabs(value) <= limit ? value : ldexp(value, -692);
}

static segdist_point draw_ray(source *from) {
    static const segdist_point whole_lengths[] = {{3, 4}, {1, 0}, {-5, 12}, {803760, 803761}};
    if (draw_one_in(from, 3)) {
        const double x = draw_integer(from, 1, 1 << 24);
        return xy(x, draw_integer(from, -(1 << 24), 1 << 24));
    }
    return DRAW_FROM(from, whole_lengths);
}

void draw_family_scene(source *from, family kind, double limit, segdist_point *points, size_t count) {
    static const int spreads[] = {0, 2, 40, 110, 990};
    scene made = {from, kind, {1, 0}, 0};
    if (kind == TWO_RAYS) {
        made.ray = draw_ray(from);
        made.ray_spread = DRAW_FROM(from, spreads);
    }
    const size_t dependent_share = draw_below(from, 4);
    const bool nudged = draw_one_in(from, 3);
    for (size_t i = 0; i < count; i++) {
        segdist_point point;
        if (i >= 2 && draw_below(from, 3) < dependent_share) {
            point = draw_dependent(from, points, i);
        } else {
            point = i > 0 && draw_one_in(from, 16) ? points[i - 1] : draw_independent(&made);
        }
        if (nudged && draw_one_in(from, 3)) {
            point.x = stepped(point.x, draw_integer(from, -2, 2));
            point.y = stepped(point.y, draw_integer(from, -2, 2));
        }
        points[i] = xy(confined(point.x, limit), confined(point.y, limit));
    }
    /* A power of two keeps every tie while it moves the scene to where products overflow or underflow. */
    const double magnitude = largest_magnitude(points, count);
    if (magnitude > 0 && draw_one_in(from, 4)) {
        const int shift = draw_integer(from, -1074, ilogb(limit) - 1) - ilogb(magnitude);
        for (size_t i = 0; i < count; i++) {
            points[i] = xy(ldexp(points[i].x, shift), ldexp(points[i].y, shift));
        }
    }
}

void draw_scene(source *from, double limit, segdist_point *points, size_t count) {
    draw_family_scene(from, (family)draw_below(from, FAMILY_COUNT), limit, points, count);
}

void shuffle_points(source *from, segdist_point *points, size_t count) {
    for (size_t i = count; i > 1; i--) {
        const size_t chosen = draw_below(from, i);
        const segdist_point point = points[chosen];
        points[chosen] = points[i - 1];
        points[i - 1] = point;
    }
}

void spoil_points(source *from, double limit, size_t chances, segdist_point *points, size_t count) {
    const double bad[] = {NAN, -NAN, INFINITY, -INFINITY, stepped(limit, 1), -2 * limit};
    for (size_t i = 0; i < count; i++) {
        if (draw_one_in(from, chances)) {
            double *coordinate = draw_one_in(from, 2) ? &points[i].x : &points[i].y;
            *coordinate = DRAW_FROM(from, bad);
        }
    }
}

double draw_limit(source *from, double distance) {
    static const double extremes[] = {INFINITY, INFINITY, 0, -0.0, SMALLEST_STEP, DBL_MAX};
    switch (isfinite(distance) ? draw_below(from, 4) : 0) {
    case 0:
        return DRAW_FROM(from, extremes);
    case 1:
        return distance * draw_real(from, 0, 4);
    default:
        return fabs(stepped(distance, draw_integer(from, -1, 1)));
    }
}
