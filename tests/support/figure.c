#include "figure.h"

#include "report.h"
#include "values.h"

#include <math.h>

void figure_of_shape(const shape_model *model, const pose *poses, size_t pose_count, figure *out) {
    REQUIRE(model->corner_count <= MOST_FIGURE_VERTICES);
    out->count = model->corner_count;
    out->solid = model->flags != SEGDIST_SHAPE_OPEN;
    out->poses = poses;
    out->pose_count = pose_count;
    out->radius = 0;
    real_point low = real_point_of(model->vertices[0]), high = low;
    for (size_t i = 0; i < out->count; i++) {
        const segdist_point p = out->vertices[i] = model->vertices[model->corners[i]];
        low = (real_point){fminl(low.x, p.x), fminl(low.y, p.y)};
        high = (real_point){fmaxl(high.x, p.x), fmaxl(high.y, p.y)};
        out->radius = fmaxl(out->radius, hypotl(p.x, p.y));
    }
    out->diagonal = hypotl(high.x - low.x, high.y - low.y);
}

void figure_of_segment(segdist_point a, segdist_point b, figure *out) {
    static const pose unmoved = {{0, 0}, {1, 0}};
    out->vertices[0] = a;
    out->vertices[1] = b;
    out->count = 2;
    out->solid = false;
    out->poses = &unmoved;
    out->pose_count = 1;
    out->diagonal = 0;
    out->radius = fmaxl(hypotl(a.x, a.y), hypotl(b.x, b.y));
}

/* Points are complex numbers here. */
static real_point product(real_point p, real_point q) {
    return (real_point){p.x * q.x - p.y * q.y, p.x * q.y + p.y * q.x};
}
static real_point scaled_by(real_point p, real k) { return (real_point){p.x * k, p.y * k}; }
static real_point difference(real_point p, real_point q) { return (real_point){p.x - q.x, p.y - q.y}; }
static real length_of(real_point p) { return sqrtl(p.x * p.x + p.y * p.y); }
static real cross_of(real_point p, real_point q) { return p.x * q.y - p.y * q.x; }

static real_point quotient(real_point p, real_point q) {
    return scaled_by(product(p, (real_point){q.x, -q.y}), 1 / (q.x * q.x + q.y * q.y));
}

/* exp(i angle) - 1, with no cancellation. */
static real_point turn_less_one(real angle) {
    const real sine = sinl(angle / 2), cosine = cosl(angle / 2);
    return (real_point){-2 * sine * sine, 2 * sine * cosine};
}

static pose pose_of_figure(const figure *f, size_t time) {
    return f->poses[time < f->pose_count ? time : f->pose_count - 1];
}

static real turn_between(segdist_point from, segdist_point to) {
    const real_point ratio = quotient(real_point_of(to), real_point_of(from));
    const real angle = atan2l(ratio.y, ratio.x);
    if (fabsl(angle) < 3)
        return angle;
    const size_t mark = exact_mark();
    const int side = oracle_side(to, (segdist_point){0, 0}, from);
    exact_release(mark);
    return side < 0 ? -fabsl(angle) : fabsl(angle);
}

/* The length of an axis as it is used: one that is far enough from 1 is normalised. */
static real used_length(segdist_point axis) {
    return fabs(axis.x * axis.x + axis.y * axis.y - 1) > 1e-6 ? 1 : length_of(real_point_of(axis));
}

/* About the fixed point c, the origin is c + (o0 - c) exp(i t a). At t = 1 that gives c, and c then drops
 * out. */
void figure_at(const figure *f, real time, bool is_scaled, real_outline *out) {
    const size_t step = (size_t)time;
    const real t = time - (real)step;
    const pose from = pose_of_figure(f, step), to = t > 0 ? pose_of_figure(f, step + 1) : from;
    const real angle = same_point(from.axis, to.axis) ? 0 : turn_between(from.axis, to.axis);
    const real_point so_far = angle == 0 ? (real_point){0, 0} : turn_less_one(t * angle);
    const real_point share = angle == 0 ? (real_point){t, 0} : quotient(so_far, turn_less_one(angle));
    const real_point shift = product(difference(real_point_of(to.origin), real_point_of(from.origin)), share);
    const real scale = is_scaled ? (1 - t) * used_length(from.axis) + t * used_length(to.axis) : 1;
    const real_point axis = scaled_by(product(real_point_of(from.axis), (real_point){1 + so_far.x, so_far.y}),
                                      scale / length_of(real_point_of(from.axis)));
    for (size_t i = 0; i < f->count; i++) {
        const real_point p = product(real_point_of(f->vertices[i]), axis);
        out->points[i] = (real_point){from.origin.x + (shift.x + p.x), from.origin.y + (shift.y + p.y)};
    }
    out->points[f->count] = out->points[0];
    out->solid = f->solid;
    out->edge_count = f->solid || f->count == 1 ? f->count : f->count - 1;
}

step_sizes sizes_of_step(const figure *f, size_t step) {
    const pose ends[] = {pose_of_figure(f, step), pose_of_figure(f, step + 1)};
    const real chord = length_of(difference(real_point_of(ends[1].origin), real_point_of(ends[0].origin)));
    step_sizes sizes = {1.58L * chord + 1.001L * fabsl(turn_between(ends[0].axis, ends[1].axis)) * f->radius,
                        0, 0};
    for (size_t k = 0; k < 2; k++) {
        const real length = used_length(ends[k].axis);
        sizes.magnitude = fmaxl(sizes.magnitude, largest_magnitude(&ends[k].origin, 1));
        sizes.stretch = fmaxl(sizes.stretch, fabsl(length * length - 1) * f->radius);
    }
    sizes.magnitude = fmaxl(sizes.magnitude, largest_magnitude(f->vertices, f->count));
    return sizes;
}

real distance_to_edge(real_point p, real_point a, real_point b) {
    const real_point d = difference(b, a), w = difference(p, a);
    const real along = w.x * d.x + w.y * d.y, square = d.x * d.x + d.y * d.y;
    if (along <= 0 || along >= square)
        return length_of(along <= 0 ? w : difference(p, b));
    return fabsl(cross_of(d, w)) / sqrtl(square);
}

real distance_to_outline(real_point p, const real_outline *o) {
    real least = INFINITY;
    bool is_inside = false;
    for (const real_point *v = o->points; v < o->points + o->edge_count; v++) {
        const real distance = distance_to_edge(p, v[0], v[1]);
        least = distance < least ? distance : least;
        if ((v[0].y > p.y) != (v[1].y > p.y))
            is_inside ^= (cross_of(difference(v[1], v[0]), difference(p, v[0])) > 0) == (v[1].y > p.y);
    }
    return o->solid && is_inside ? 0 : least;
}

/* Ends within a rounding of the other's line do not count, or edges that lie apart on one line could seem to
 * cross. */
static bool straddles(const real_point *edge, const real_point *line) {
    const real_point d = difference(line[1], line[0]), u = difference(edge[0], line[0]),
                     v = difference(edge[1], line[0]);
    const real doubt =
        0x1p-60L * (fabsl(d.x) + fabsl(d.y)) * (fabsl(u.x) + fabsl(u.y) + fabsl(v.x) + fabsl(v.y));
    return (cross_of(d, u) > doubt && cross_of(d, v) < -doubt) ||
           (cross_of(d, u) < -doubt && cross_of(d, v) > doubt);
}

real distance_between(const real_outline *a, const real_outline *b) {
    real least = INFINITY;
    for (size_t i = 0; i <= a->edge_count; i++)
        least = fminl(least, distance_to_outline(a->points[i], b));
    for (size_t j = 0; j <= b->edge_count; j++)
        least = fminl(least, distance_to_outline(b->points[j], a));
    for (size_t i = 0; i < a->edge_count; i++)
        for (size_t j = 0; j < b->edge_count; j++)
            if (straddles(a->points + i, b->points + j) && straddles(b->points + j, a->points + i))
                return 0;
    return least;
}

/* A golden-section search. */
static real least_in_dip(real_function *f, const void *context, real low, real high) {
    const real share = 0.381966011250105151795L;
    real x = low + share * (high - low), value = f(context, x);
    for (int round = 0; round < 80; round++) {
        const real next = x - low > high - x ? x - share * (x - low) : x + share * (high - x);
        const real next_value = f(context, next);
        if (next_value < value) {
            *(next < x ? &high : &low) = x;
            x = next;
            value = next_value;
        } else {
            *(next < x ? &low : &high) = next;
        }
    }
    return value;
}

real least_value(real_function *f, const void *context, real low, real high, real slope, real enough) {
    const real finest = (high - low) / 48;
    real x[] = {low, low, low}, y[] = {INFINITY, INFINITY, f(context, low)};
    real least = y[2];
    while (x[1] < high) {
        const real safe = slope > 0 ? (y[2] - enough) / slope : INFINITY;
        for (int i = 0; i < 2; i++) {
            x[i] = x[i + 1];
            y[i] = y[i + 1];
        }
        const real next = x[1] + fmaxl(safe, finest);
        x[2] = next > x[1] && next < high ? next : high;
        y[2] = x[1] < high ? f(context, x[2]) : INFINITY;
        least = fminl(least, y[2]);
        if (y[1] < y[0] && y[1] <= y[2] && y[1] - enough < slope * finest)
            least = fminl(least, least_in_dip(f, context, x[0], x[2]));
    }
    return least;
}
