/* The functions of classic.h. They are the familiar formulas in plain doubles, with their faults. */
#include <segdist/classic.h>

#include "simd/scalar.h"

static double apart(segdist_point p, segdist_point q) {
    double dx = p.x - q.x, dy = p.y - q.y;
    return sqrt(dx * dx + dy * dy);
}

double segdist_classic_distance_projection(segdist_point p, segdist_point a, segdist_point b) {
    double length = hypot(b.x - a.x, b.y - a.y);
    segdist_point w = {p.x - a.x, p.y - a.y};
    if (length <= 1e-10)
        return hypot(w.x, w.y);
    segdist_point unit = {(b.x - a.x) / length, (b.y - a.y) / length};
    double along = w.x * unit.x + w.y * unit.y;
    if (along <= 0)
        return hypot(w.x, w.y);
    if (along >= length)
        return hypot(p.x - b.x, p.y - b.y);
    return fabs(w.x * unit.y - w.y * unit.x);
}

double segdist_classic_distance_three_sides(segdist_point p, segdist_point a, segdist_point b) {
    double pa = apart(p, a), pb = apart(p, b), ab = apart(a, b);
    double line_a = b.y - a.y, line_b = a.x - b.x, line_c = b.x * a.y - a.x * b.y;
    double height = fabs(line_a * p.x + line_b * p.y + line_c) / sqrt(line_a * line_a + line_b * line_b);
    double longer = greater(pa, pb);
    return longer * longer - height * height > ab * ab ? lesser(pa, pb) : height;
}

static double detour(segdist_point p, segdist_point a, segdist_point b) {
    return fabs(apart(p, a) + apart(p, b) - apart(a, b));
}

int32_t segdist_classic_on_segment_length_sum(segdist_point p, segdist_point a, segdist_point b,
                                              double epsilon) {
    return detour(p, a, b) < epsilon;
}

int32_t segdist_classic_on_segment_length_sum_inclusive(segdist_point p, segdist_point a, segdist_point b,
                                                        double epsilon) {
    return detour(p, a, b) <= epsilon;
}

static bool are_near(double x, double y, double epsilon) { return fabs(x - y) < epsilon; }

static bool slopes_agree(segdist_point p, segdist_point a, segdist_point b, double epsilon) {
    return are_near((p.x - a.x) / (b.x - a.x), (p.y - a.y) / (b.y - a.y), epsilon);
}

static bool in_closed_box(segdist_point p, segdist_point a, segdist_point b) {
    return lesser(a.x, b.x) <= p.x && p.x <= greater(a.x, b.x) && lesser(a.y, b.y) <= p.y &&
           p.y <= greater(a.y, b.y);
}

static bool in_open_box(segdist_point p, segdist_point a, segdist_point b) {
    return lesser(a.x, b.x) < p.x && p.x < greater(a.x, b.x) && lesser(a.y, b.y) < p.y &&
           p.y < greater(a.y, b.y);
}

int32_t segdist_classic_on_segment_slope_strict(segdist_point p, segdist_point a, segdist_point b,
                                                double epsilon) {
    return (are_near(p.x, a.x, epsilon) && are_near(p.y, a.y, epsilon)) ||
           (are_near(p.x, b.x, epsilon) && are_near(p.y, b.y, epsilon)) ||
           (in_open_box(p, a, b) && slopes_agree(p, a, b, epsilon));
}

int32_t segdist_classic_on_segment_cross_or_slope(segdist_point p, segdist_point a, segdist_point b,
                                                  double epsilon) {
    double cross = (p.x - a.x) * (b.y - a.y) - (p.y - a.y) * (b.x - a.x);
    return in_closed_box(p, a, b) && (cross == 0 || slopes_agree(p, a, b, epsilon));
}

int32_t segdist_classic_on_segment_slope(segdist_point p, segdist_point a, segdist_point b, double epsilon) {
    if (!in_closed_box(p, a, b))
        return 0;
    if (are_near(a.x, b.x, epsilon))
        return are_near(p.x, a.x, epsilon) || are_near(p.x, b.x, epsilon);
    if (are_near(a.y, b.y, epsilon))
        return are_near(p.y, a.y, epsilon) || are_near(p.y, b.y, epsilon);
    return slopes_agree(p, a, b, epsilon);
}
