/* One least-squares fit of a smooth frame's spans to its polyline.
 *
 * With L the smoothing length of each span, the curve r minimises
 *     integral of (|r - p|^2 + L^6 |r'''|^2) dt  +  sum over waypoints of pull L |r - p|^2.
 * The third derivative measures how fast the curvature changes, so the penalty does not flatten a bend, and
 * leaves the curvature at an open end free. The polyline is integrated exactly, so neither the spacing of
 * its vertices nor their number gives a place more weight.
 *
 * The curve is a cubic B-spline. Each span depends on four control points, so the normal equations are
 * banded, and elimination solves them in linear time. */
#include <string.h>

#include "frame/smooth_steps.h"

/* The width of the span that is `step` after span k. Past an open end it is 0, which clamps the spline. */
static double width_near(const smoother *fit, uint32_t k, int step) {
    const int64_t count = fit->span_count;
    const int64_t other = (int64_t)k + step;
    if (other >= 0 && other < count)
        return width_of(&fit->spans[other]);
    return fit->closed ? width_of(&fit->spans[(other + count) % count]) : 0;
}

/* Sets span k's basis. The inner Bezier points of a span divide the line between its middle two control
 * points in the ratios of three consecutive widths. An outer one divides the line between the inner ones on
 * either side of it in the ratio of two. Differences of the Bezier points then give the powers of u. */
static void set_basis(const smoother *fit, uint32_t k) {
    span *s = &fit->spans[k];
    const double before = width_near(fit, k, -1);
    const double width = width_of(s);
    const double after = width_near(fit, k, 1);
    const double per_middle = 1 / (before + width + after);
    const double first = width / (width_near(fit, k, -2) + before + width);
    const double last = width / (width + after + width_near(fit, k, 2));
    const double previous[4] = {first, 1 - first, 0, 0};
    const double second[4] = {0, 1 - before * per_middle, before * per_middle, 0};
    const double third[4] = {0, after * per_middle, 1 - after * per_middle, 0};
    const double next[4] = {0, 0, 1 - last, last};
    const double start_share = width / (before + width);
    const double end_share = width / (width + after);
    for (unsigned j = 0; j < 4; j++) {
        const double start = second[j] + start_share * (previous[j] - second[j]);
        const double end = third[j] + end_share * (next[j] - third[j]);
        s->basis[0][j] = start;
        s->basis[1][j] = 3 * (second[j] - start);
        s->basis[2][j] = 3 * (third[j] - 2 * second[j] + start);
        s->basis[3][j] = end - start - 3 * (third[j] - second[j]);
    }
}

/* The row of a control point. A closed spline's are folded, in the order 0, n - 1, 1, n - 2 and so on, which
 * brings the neighbours across the seam together and keeps the matrix banded. */
static uint32_t row_of(const smoother *fit, uint32_t control) {
    const uint32_t count = fit->span_count;
    if (!fit->closed)
        return control;
    if (control >= count)
        control -= count;
    return 2 * control < count ? 2 * control : 2 * (count - control) - 1;
}

/* The weighted sums, over one span, of u^k and of u^k p. */
typedef struct moments {
    double weights[7];
    segdist_point points[4];
} moments;

/* Adds the integrals of u^k p over a part of a span on which p is linear, from `from` at u = a to `to` at u
 * = b. They are expanded about the part's middle, so that a short part does not cancel. */
INLINE void add_part(moments *sums, double length, double a, double b, segdist_point from, segdist_point to) {
    const double middle = (a + b) / 2;
    const double half = (b - a) / 2;
    const double square = middle * middle;
    const double spread = half * half;
    const segdist_point mean = times(moved(from, 1, to), length / 2);
    const segdist_point rise = times(minus(to, from), length * half * (1.0 / 6));
    segdist_point *sum = sums->points;
    sum[0] = moved(sum[0], 1, mean);
    sum[1] = moved(moved(sum[1], middle, mean), 1, rise);
    sum[2] = moved(moved(sum[2], square + spread * (1.0 / 3), mean), 2 * middle, rise);
    sum[3] = moved(moved(sum[3], middle * (square + spread), mean), 3 * square + 0.6 * spread, rise);
}

/* Adds the pulls of the waypoints that are matched to a span, and advances *next past them. */
static void add_pulls(const smoother *fit, const span *s, const waypoint **next, moments *sums) {
    const waypoint *w = *next;
    for (; w <= fit->waypoints + fit->segment_count && w->match <= s[1].t; w++) {
        if (w->pull == 0)
            continue;
        const double u = (w->match - s->t) / width_of(s);
        double weight = w->pull * s->smoothing;
        for (unsigned k = 0; k < 7; k++) {
            sums->weights[k] += weight;
            if (k < 4)
                sums->points[k] = moved(sums->points[k], weight, w->point);
            weight *= u;
        }
    }
    *next = w;
}

/* A couple of forces with the moment 6 L^3 v adds v to the curve's velocity where it acts. It moves the curve
 * by less than L |v|, so it never stops a fit from approaching the polyline as L falls. */
INLINE void add_steer(moments *sums, const span *s, double u, segdist_point steer) {
    double moment = 6 * s->smoothing * s->smoothing * s->smoothing / width_of(s);
    for (unsigned k = 1; k < 4; k++) {
        sums->points[k] = moved(sums->points[k], k * moment, steer);
        moment *= u;
    }
}

/* Sums a span's moments. *next is the first waypoint that no earlier span has taken, and is advanced past
 * those of this span. */
static moments moments_of(const smoother *fit, const span *s, const waypoint **next) {
    const waypoint *const end = fit->waypoints + fit->segment_count + 1;
    const double width = width_of(s);
    const double per_width = 1 / width;
    moments sums = {.weights = {width, width / 2, width / 3, width / 4, width / 5, width / 6, width / 7}};
    const waypoint *w = *next;
    segdist_point from = w == fit->waypoints ? w->point : polyline_point(w - 1, s->t);
    double a = 0;
    for (; w < end && w->t <= s[1].t; w++) {
        const double b = (w->t - s->t) * per_width;
        add_part(&sums, (b - a) * width, a, b, from, w->point);
        if (UNLIKELY(!same_point(w->steer, (segdist_point){0, 0})))
            add_steer(&sums, s, b, w->steer);
        from = w->point;
        a = b;
    }
    if (w < end)
        add_part(&sums, (1 - a) * width, a, 1, from, polyline_point(w - 1, s[1].t));
    *next = w;
    return sums;
}

/* Adds span k to the normal equations. Its third derivative is 6 / width^3 times its term in u^3, so the
 * penalty joins the weight of u^6. */
static void add_span(const smoother *fit, uint32_t k, moments sums) {
    const span *s = &fit->spans[k];
    const double ratio = s->smoothing / width_of(s);
    const double cube = ratio * ratio * ratio;
    sums.weights[6] += 36 * width_of(s) * cube * cube;
    uint32_t rows[4];
    for (unsigned i = 0; i < 4; i++)
        rows[i] = row_of(fit, k + i);
    for (unsigned i = 0; i < 4; i++) {
        equation *own = &fit->spans[rows[i]].row;
        double weighted[4] = {0};
        for (unsigned m = 0; m < 4; m++) {
            own->value = moved(own->value, s->basis[m][i], sums.points[m]);
            for (unsigned n = 0; n < 4; n++)
                weighted[n] += s->basis[m][i] * sums.weights[m + n];
        }
        for (unsigned j = 0; j < 4; j++)
            if (rows[j] >= rows[i])
                own->entries[rows[j] - rows[i]] +=
                    (weighted[0] * s->basis[0][j] + weighted[1] * s->basis[1][j]) +
                    (weighted[2] * s->basis[2][j] + weighted[3] * s->basis[3][j]);
    }
}

/* Gaussian elimination. The matrix is positive definite, so it needs no pivoting. The fill that couples the
 * two halves of a folded spline dies away along it, and is flushed before it becomes subnormal. */
static void solve_band(span *spans, uint32_t count, uint32_t band) {
    for (uint32_t i = 0; i < count; i++) {
        equation *pivot = &spans[i].row;
        const double inverse = 1 / pivot->entries[0];
        for (uint32_t j = 1; j <= band && i + j < count; j++) {
            equation *below = &spans[i + j].row;
            const double factor = flushed(pivot->entries[j] * inverse);
            for (uint32_t k = j; k <= band; k++)
                below->entries[k - j] -= factor * pivot->entries[k];
            below->value = moved(below->value, -factor, pivot->value);
            pivot->entries[j] = factor;
        }
        pivot->value = times(pivot->value, inverse);
    }
    for (uint32_t i = count; i-- > 0;) {
        equation *own = &spans[i].row;
        for (uint32_t j = 1; j <= band && i + j < count; j++)
            own->value = moved(own->value, -own->entries[j], spans[i + j].row.value);
        own->value = flushed_point(own->value);
    }
}

/* Converts span k's control points to its terms. They are taken relative to one of them, so that the
 * derivatives do not cancel far from the origin. */
static void set_terms(const smoother *fit, uint32_t k) {
    span *s = &fit->spans[k];
    const segdist_point near = fit->spans[row_of(fit, k + 1)].row.value;
    segdist_point controls[4];
    for (unsigned j = 0; j < 4; j++)
        controls[j] = minus(fit->spans[row_of(fit, k + j)].row.value, near);
    const double per_width = 1 / width_of(s);
    double scale = 1;
    for (unsigned m = 0; m < 4; m++) {
        segdist_point term = {0, 0};
        for (unsigned j = 0; j < 4; j++)
            term = moved(term, s->basis[m][j], controls[j]);
        s->terms[m] = times(term, scale);
        scale *= per_width;
    }
    s->terms[0] = moved(s->terms[0], 1, near);
}

void segdist__fit_spans(smoother *fit) {
    COUNT(steps, (uint64_t)fit->span_count + fit->segment_count);
    const uint32_t rows = fit->span_count + (fit->closed ? 0 : SPARE_SPANS);
    for (uint32_t i = 0; i < rows; i++)
        memset(&fit->spans[i].row, 0, sizeof(equation));
    const waypoint *next = fit->waypoints;
    const waypoint *next_pulled = next;
    for (uint32_t k = 0; k < fit->span_count; k++) {
        set_basis(fit, k);
        moments sums = moments_of(fit, &fit->spans[k], &next);
        add_pulls(fit, &fit->spans[k], &next_pulled, &sums);
        add_span(fit, k, sums);
    }
    solve_band(fit->spans, rows, fit->closed ? CLOSED_BAND : OPEN_BAND);
    for (uint32_t k = 0; k < fit->span_count; k++)
        set_terms(fit, k);
}
