#include "path_model.h"

#include "bounds.h"
#include "report.h"
#include "values.h"

#include <math.h>
#include <stdlib.h>

bool is_lattice_value(double value) { return fabs(value) < 0x1p20 && 4 * value == floor(4 * value); }

/* Parallel to an axis and a power of two long, so that even t is exact. */
static bool is_lattice_segment(segdist_point a, segdist_point b) {
    int exponent = 0;
    return is_lattice_value(a.x) && is_lattice_value(a.y) && is_lattice_value(b.x) && is_lattice_value(b.y) &&
           (a.x == b.x || a.y == b.y) && frexp(fabs(b.x - a.x) + fabs(b.y - a.y), &exponent) == 0.5;
}

static void describe(path_model *model, const laid_out *vertices) {
    const segdist_point *points = vertices->points;
    const size_t count = vertices->view.count;
    model->vertices = vertices;
    model->magnitude = largest_magnitude(points, count);
    model->segments = NEW_ARRAY(model_segment, count);
    model->count = 0;
    model->length = exact_of(0);
    model->on_lattice = true;
    for (size_t i = 0; i < (model->closed ? count : count - 1); i++) {
        const segdist_point a = points[i];
        const segdist_point b = points[(i + 1) % count];
        if (!equal_points(a, b)) {
            exact end = exact_add(model->length, oracle_length(a, b));
            model->segments[model->count++] = (model_segment){a, b, (int32_t)i, model->length, end};
            model->length = end;
            model->on_lattice = model->on_lattice && is_lattice_segment(a, b);
        }
    }
    if (model->count == 0) {
        model->segments[model->count++] =
            (model_segment){points[0], points[0], 0, model->length, model->length};
    }
    const double length = segdist_path_length(model->path);
    REPORT_QUERY(length, model->closed);
    require_scalar(ARC_LENGTH, length, model->length, arc_unit(model, 0, 0));
    REQUIRE((length == 0) == (exact_sign(model->length) == 0));
}

path_model path_model_create(const laid_out *vertices, uint32_t flags, const segdist_options *options) {
    path_model model = {.closed = flags == SEGDIST_PATH_CLOSED,
                        .extended = flags == SEGDIST_PATH_EXTEND,
                        .mark = exact_mark()};
    report_geometry(vertices->points, vertices->view.count);
    REQUIRE(segdist_path_create(&vertices->view, flags, options, &model.path) == SEGDIST_OK);
    describe(&model, vertices);
    return model;
}

void path_model_set(path_model *model, const laid_out *vertices) {
    report_geometry(vertices->points, vertices->view.count);
    REQUIRE(segdist_path_set(model->path, &vertices->view) == SEGDIST_OK);
    free(model->segments);
    exact_release(model->mark);
    describe(model, vertices);
}

void path_model_destroy(path_model *model) {
    segdist_path_destroy(model->path);
    free(model->segments);
    exact_release(model->mark);
}

exact arc_unit(const path_model *model, double magnitude, double extra) {
    return exact_add(exact_add(exact_of(fmax(model->magnitude, magnitude)), exact_of(extra)), model->length);
}

exact arc_doubt(exact unit, bool on_lattice) {
    return exact_of(on_lattice ? 0 : 1e-14 * exact_round(unit) + 4 * SMALLEST_STEP);
}

exact wrapped(const path_model *model, double s) {
    exact lap = exact_of(segdist_path_length(model->path));
    if (exact_sign(lap) == 0) {
        return lap;
    }
    return exact_sub(exact_of(s), exact_mul(lap, exact_floor(exact_div(exact_of(s), lap))));
}

true_place place_at(const model_segment *segment, exact s) {
    exact length = exact_sub(segment->end, segment->start);
    exact t = exact_sign(length) == 0 ? length : exact_div(exact_sub(s, segment->start), length);
    return oracle_place(segment->a, segment->b, t);
}

/* Whether segment i is the last that starts at or before s, else the first, give or take `doubt`. */
static bool may_carry(const path_model *model, size_t i, exact s, exact doubt) {
    const model_segment *segment = &model->segments[i];
    const bool starts_in_time =
        exact_at_most(segment->start, exact_add(s, doubt)) || (i == 0 && !model->closed);
    return starts_in_time && (exact_compare(exact_sub(s, doubt), segment->end) < 0 ||
                              (i == model->count - 1 && (!model->closed || model->count == 1)));
}

static double pose_error(const model_segment *segment, exact s, double l, segdist_pose got, exact unit) {
    if (!angles_agree(got.heading, oracle_heading(segment->a, segment->b))) {
        return INFINITY;
    }
    const exact_point forward = equal_points(segment->a, segment->b)
                                    ? exact_point_of(xy(1, 0))
                                    : oracle_direction(segment->a, segment->b);
    const exact_point left = {exact_sub(exact_of(0), forward.y), forward.x};
    const exact_point on_line =
        exact_advance(exact_point_of(segment->a), forward, exact_sub(s, segment->start));
    return point_error(got.point, exact_advance(on_line, left, exact_of(l)), unit);
}

void check_pose(const path_model *model, double s, double l) {
    const size_t mark = exact_mark();
    segdist_pose got;
    const segdist_status status = segdist_path_pose_at(model->path, s, l, &got);
    report_geometry(model->vertices->points, model->vertices->view.count);
    REPORT_QUERY(model->closed, model->extended, s, l, got.point.x, got.point.y, got.heading);
    REQUIRE(status == SEGDIST_OK && fabs(got.heading) <= PI);

    exact unit = arc_unit(model, 0, fabs(s) + fabs(l));
    exact doubt = arc_doubt(unit, model->on_lattice && is_lattice_value(s));
    exact place = model->closed ? wrapped(model, s) : exact_of(s);
    if (!model->closed && !model->extended) {
        place = exact_clamp(place, exact_of(0), model->length);
    }
    /* Near a closed path's seam, the place may be taken from either side. */
    exact places[] = {place, exact_sub(place, model->length), exact_add(place, model->length)};
    double error = INFINITY;
    for (size_t lap = 0; lap < (model->closed ? COUNT_OF(places) : 1); lap++) {
        for (size_t i = 0; i < model->count; i++) {
            if (may_carry(model, i, places[lap], doubt)) {
                error = fmin(error, pose_error(&model->segments[i], places[lap], l, got, unit));
            }
        }
    }
    require_error(POSE, error);
    exact_release(mark);
}
