#include "spline_model.h"

#include "report.h"
#include "values.h"

#include <math.h>
#include <mpfr.h>
#include <stdlib.h>

/* Each sweep at least halves the error. */
enum { PRECISION = 120, SWEEPS = 72 };

static double distance_between(segdist_point a, segdist_point b) { return hypot(b.x - a.x, b.y - a.y); }

/* Sets the pieces' ends and names, and returns their count. */
static size_t keep_vertices(const segdist_point *vertices, size_t count, bool closed, model_piece *pieces) {
    const size_t chords = closed ? count : count - 1;
    double total = 0;
    for (size_t i = 0; i < chords; i++) {
        total += distance_between(vertices[i], vertices[(i + 1) % count]);
    }
    if (total == 0) {
        return 0;
    }
    const double least = fmax(1e-3 * total / (double)chords, SMALLEST_STEP);
    while (closed && count > 1 && distance_between(vertices[count - 1], vertices[0]) < least) {
        count--;
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || distance_between(pieces[kept - 1].from, vertices[i]) >= least) {
            pieces[kept++].from = vertices[i];
        }
        pieces[kept - 1].name = (int32_t)i;
    }
    while (closed && kept > 1 && distance_between(pieces[kept - 1].from, vertices[0]) < least) {
        kept--;
    }
    for (size_t i = 0; i < kept; i++) {
        pieces[i].to = pieces[(i + 1) % kept].from;
    }
    if (!closed) {
        return kept - 1;
    }
    return kept >= 3 ? kept : 0;
}

/* A vertex, and the chord that starts there. */
typedef struct unknown {
    mpfr_t chord, direction[2], slope[2];
    mpfr_t weights[2], constant[2]; /* its slope is the constant less the weighted slopes before and after */
} unknown;

static void measure_chord(unknown *x, const model_piece *piece) {
    const double ends[2][2] = {{piece->from.x, piece->to.x}, {piece->from.y, piece->to.y}};
    for (int k = 0; k < 2; k++) {
        mpfr_set_d(x->direction[k], ends[k][1], MPFR_RNDN);
        mpfr_sub_d(x->direction[k], x->direction[k], ends[k][0], MPFR_RNDN);
    }
    mpfr_hypot(x->chord, x->direction[0], x->direction[1], MPFR_RNDN);
    for (int k = 0; k < 2; k++) {
        mpfr_div(x->direction[k], x->direction[k], x->chord, MPFR_RNDN);
    }
}

/* With D the slopes, e the directions, and a the share of the two chords that comes after the vertex, the
 * second derivative is continuous if a D- + 2 D + (1 - a) D+ = 3 (a e- + (1 - a) e). It is 0 at a start if
 * that holds with a = 0, and at an end with a = 1. */
static void write_equation(unknown *x, const unknown *before, bool is_start, bool is_end) {
    if (is_start || is_end) {
        mpfr_set_ui(x->weights[0], is_end, MPFR_RNDN);
    } else {
        mpfr_add(x->weights[0], before->chord, x->chord, MPFR_RNDN);
        mpfr_div(x->weights[0], x->chord, x->weights[0], MPFR_RNDN);
    }
    mpfr_ui_sub(x->weights[1], 1, x->weights[0], MPFR_RNDN);
    for (int k = 0; k < 2; k++) {
        mpfr_div_ui(x->weights[k], x->weights[k], 2, MPFR_RNDN);
    }
    for (int k = 0; k < 2; k++) {
        mpfr_fmma(x->constant[k], x->weights[0], before->direction[k], x->weights[1], x->direction[k],
                  MPFR_RNDN);
        mpfr_mul_ui(x->constant[k], x->constant[k], 3, MPFR_RNDN);
        mpfr_set_zero(x->slope[k], 1);
    }
}

/* Hermite's cubic: D u + (3e - 2D - D+) u^2 + (D + D+ - 2e) u^3. */
static void write_terms(model_piece *piece, const unknown *x, const unknown *after) {
    MPFR_DECL_INIT(start, PRECISION);
    MPFR_DECL_INIT(term, PRECISION);
    double terms[3][2];
    for (int k = 0; k < 2; k++) {
        terms[0][k] = mpfr_get_d(x->slope[k], MPFR_RNDN);
        mpfr_sub(start, x->slope[k], x->direction[k], MPFR_RNDN);
        mpfr_sub(term, after->slope[k], x->direction[k], MPFR_RNDN);
        mpfr_add(term, term, start, MPFR_RNDN);
        terms[2][k] = mpfr_get_d(term, MPFR_RNDN);
        mpfr_add(term, term, start, MPFR_RNDN);
        terms[1][k] = -mpfr_get_d(term, MPFR_RNDN);
    }
    for (int i = 0; i < 3; i++) {
        piece->terms[i] = xy(terms[i][0], terms[i][1]);
    }
    piece->chord = mpfr_get_d(x->chord, MPFR_RNDN);
}

#define FIELDS_OF(x)                                                                                         \
    (x).chord, (x).direction[0], (x).direction[1], (x).slope[0], (x).slope[1], (x).weights[0],               \
        (x).weights[1], (x).constant[0], (x).constant[1], (mpfr_ptr)NULL

static void solve(const spline_model *model) {
    const size_t n = model->count + !model->closed;
    REQUIRE(n > 0);
    unknown *x = NEW_ARRAY(unknown, n);
    for (size_t i = 0; i < n; i++) {
        mpfr_inits2(PRECISION, FIELDS_OF(x[i]));
        measure_chord(&x[i], &model->pieces[i < model->count ? i : 0]);
    }
    for (size_t i = 0; i < n; i++) {
        write_equation(&x[i], &x[(i + n - 1) % n], !model->closed && i == 0, i == model->count);
    }
    MPFR_DECL_INIT(pull, PRECISION);
    for (size_t step = 0; step < SWEEPS * n; step++) {
        unknown *own = &x[step % n];
        for (int k = 0; k < 2; k++) {
            mpfr_fmma(pull, own->weights[0], x[(step + n - 1) % n].slope[k], own->weights[1],
                      x[(step + 1) % n].slope[k], MPFR_RNDN);
            mpfr_sub(own->slope[k], own->constant[k], pull, MPFR_RNDN);
        }
    }
    for (size_t i = 0; i < model->count; i++) {
        write_terms(&model->pieces[i], &x[i], &x[(i + 1) % n]);
    }
    for (size_t i = 0; i < n; i++) {
        mpfr_clears(FIELDS_OF(x[i]));
    }
    free(x);
}

static segdist_point combined(const model_piece *piece, double first, double second, double third) {
    const segdist_point *t = piece->terms;
    return xy(first * t[0].x + second * t[1].x + third * t[2].x,
              first * t[0].y + second * t[1].y + third * t[2].y);
}

static double speed_of(const void *piece, double u) {
    const segdist_point v = combined(piece, 1, 2 * u, 3 * u * u);
    return sqrt(dot_of(v, v));
}

static double three_point_rule(const model_piece *piece, double low, double high) {
    const double middle = (low + high) / 2, side = (high - low) * sqrt(0.15);
    return (high - low) / 18 *
           (5 * speed_of(piece, middle - side) + 8 * speed_of(piece, middle) +
            5 * speed_of(piece, middle + side));
}

/* Takes steps that are short enough for halving them to change nothing. */
static double integrate_speed(const model_piece *piece, double low, double high) {
    double sum = 0, step = high - low;
    while (low < high) {
        const double end = fmin(low + step, high), middle = (low + end) / 2;
        const double halves = three_point_rule(piece, low, middle) + three_point_rule(piece, middle, end);
        if (fabs(halves - three_point_rule(piece, low, end)) > 1e-13 * (end - low)) {
            step /= 2;
        } else {
            sum += halves, low = end, step *= 1.5;
        }
    }
    return sum;
}

double minimise(double (*function)(const void *context, double x), const void *context, double low,
                double high) {
    const double golden = (sqrt(5) - 1) / 2;
    double best = low + golden * (high - low), least = function(context, best);
    for (int round = 0; round < 60; round++) {
        const double far = best - low > high - best ? low : high, x = far + golden * (best - far);
        const double value = function(context, x);
        if (value < least) {
            *(x < best ? &high : &low) = best, best = x, least = value;
        } else {
            *(x < best ? &low : &high) = x;
        }
    }
    return best;
}

static double least_speed_of(const model_piece *piece) {
    const double step = 1.0 / ARC_STEPS;
    double least = INFINITY;
    for (int i = 0; i <= ARC_STEPS; i++) {
        const double u = i * step, speed = speed_of(piece, u);
        least = fmin(least, speed > 0.5 ? speed
                                        : speed_of(piece, minimise(speed_of, piece, fmax(u - step, 0),
                                                                   fmin(u + step, 1))));
    }
    return least;
}

static void measure(spline_model *model) {
    MPFR_DECL_INIT(sum, PRECISION);
    mpfr_set_zero(sum, 1);
    for (model_piece *piece = model->pieces; piece < model->pieces + model->count; piece++) {
        piece->arcs[0] = 0;
        for (int i = 0; i < ARC_STEPS; i++) {
            piece->arcs[i + 1] =
                piece->arcs[i] + integrate_speed(piece, (double)i / ARC_STEPS, (i + 1.0) / ARC_STEPS);
        }
        piece->start = model->length;
        mpfr_add_d(sum, sum, piece->arcs[ARC_STEPS] * piece->chord, MPFR_RNDN);
        piece->end = model->length = mpfr_get_d(sum, MPFR_RNDN);
    }
}

spline_model spline_model_create(const segdist_point *vertices, size_t count, bool closed) {
    spline_model model = {.pieces = NEW_ARRAY(model_piece, count),
                          .closed = closed,
                          .magnitude = largest_magnitude(vertices, count)};
    model.count = keep_vertices(vertices, count, closed, model.pieces);
    if (model.count == 0) {
        return model;
    }
    solve(&model);
    model.least_speed = INFINITY;
    for (size_t i = 0; i < model.count; i++) {
        model.least_speed = fmin(model.least_speed, least_speed_of(&model.pieces[i]));
    }
    if (model.least_speed >= 0.01) {
        measure(&model);
    }
    return model;
}

void spline_model_destroy(const spline_model *model) { free(model->pieces); }

model_point piece_point(const model_piece *piece, double u) {
    const segdist_point v = combined(piece, 1, 2 * u, 3 * u * u), a = combined(piece, 0, 2, 6 * u),
                        j = combined(piece, 0, 0, 6);
    const double square = dot_of(v, v), speed = sqrt(square);
    return (model_point){
        combined(piece, u, u * u, u * u * u), xy(v.x / speed, v.y / speed), cross_of(v, a) / (square * speed),
        (cross_of(v, j) * square - 3 * cross_of(v, a) * dot_of(v, a)) / (square * square * square)};
}

segdist_point piece_gap(const model_piece *piece, double u, segdist_point p) {
    const segdist_point offset = combined(piece, u, u * u, u * u * u);
    return xy(p.x - piece->from.x - offset.x * piece->chord, p.y - piece->from.y - offset.y * piece->chord);
}

static double arc_to(const model_piece *piece, double u) {
    const int step = (int)(u * ARC_STEPS);
    return piece->arcs[step] + integrate_speed(piece, (double)step / ARC_STEPS, u);
}

double piece_s(const model_piece *piece, double u) { return piece->start + arc_to(piece, u) * piece->chord; }

double piece_parameter(const model_piece *piece, double s) {
    if (s <= piece->start || s >= piece->end) {
        return s > piece->start;
    }
    const double wanted = (s - piece->start) / piece->chord;
    double low = 0, high = 1, u = 0.5;
    for (int round = 0; round < 100; round++) {
        const double excess = arc_to(piece, u) - wanted, next = u - excess / speed_of(piece, u);
        if (fabs(excess) < 1e-15 || high - low < 1e-15) {
            break;
        }
        *(excess > 0 ? &high : &low) = u;
        u = next > low && next < high ? next : (low + high) / 2;
    }
    return u;
}
