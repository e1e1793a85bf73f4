#include "frame_trials.h"

#include "check_extent.h"
#include "trials.h"
#include "values.h"

#include <math.h>
#include <stdlib.h>

static void draw_road(source *from, curve_kind kind, segdist_point *vertices, size_t count) {
    const double sharpness = pow(10, draw_real(from, -3, -0.3));
    const size_t straight = 2 + draw_below(from, 12), bend = 2 + draw_below(from, 8);
    double heading = draw_real(from, -PI, PI), turn = 0;
    vertices[0] = xy(0, 0);
    for (size_t i = 1; i < count; i++) {
        double step = kind == UNEVEN ? pow(10, draw_real(from, -2, 1)) : 1;
        turn = 0.7 * turn + draw_real(from, -sharpness, sharpness);
        if (kind == HAIRPINS) {
            turn =
                i % (straight + bend) < straight ? 0 : (i / (straight + bend) % 2 ? PI : -PI) / (double)bend;
        }
        heading += turn;
        vertices[i] = xy(vertices[i - 1].x + step * cos(heading), vertices[i - 1].y + step * sin(heading));
        if (kind == JOINED && draw_one_in(from, 4)) {
            step = draw_one_in(from, 2) ? 0 : pow(10, draw_real(from, -9, -2.5));
            vertices[i] = xy(vertices[i - 1].x + step, vertices[i - 1].y - step);
        }
    }
}

segdist_point *draw_curve(source *from, curve_kind kind, size_t count) {
    segdist_point *vertices = NEW_ARRAY(segdist_point, count);
    if (kind <= HAIRPINS) {
        draw_road(from, kind, vertices, count);
        return vertices;
    }
    const double radius = (double)count / 6, aspect = draw_one_in(from, 2) ? 1 : draw_real(from, 0.1, 1);
    const double laps = draw_one_in(from, 4) ? draw_real(from, 0.3, 3) : 1;
    const size_t steps = count - (count > 1 && draw_one_in(from, 3)); /* the last may repeat the first */
    for (size_t i = 0; i < count; i++) {
        const double angle = 2 * PI * laps * (double)i / (double)steps;
        vertices[i] = xy(radius * cos(angle), radius * aspect * sin(kind == EIGHT ? 2 * angle : angle));
        if (kind == SCRIBBLE) {
            vertices[i].x = draw_real(from, -1, 1);
            vertices[i].y = draw_real(from, -1, 1);
        } else if (kind == LATTICE) {
            vertices[i].x = (i > 0 ? vertices[i - 1].x : 0) + draw_integer(from, 0, 1);
            vertices[i].y = (i > 0 ? vertices[i - 1].y : 0) + draw_integer(from, -1, 1);
        }
    }
    return vertices;
}

static const model_piece *draw_piece(source *from, const spline_model *spline) {
    return &spline->pieces[draw_below(from, spline->count)];
}

/* Often on a knot, a rounding from one, or beyond an end. */
static double draw_s(source *from, const frame_model *model) {
    const double length = segdist_frame_length(model->frame);
    const model_piece *piece = draw_piece(from, &model->spline);
    switch (draw_below(from, 10)) {
    case 0:
        return stepped(piece->start, draw_integer(from, -1, 1));
    case 1:
        return length * draw_integer(from, -2, 2);
    case 2:
        return length * draw_real(from, -2.5, 3.5);
    default:
        return draw_real(from, piece->start, piece->end);
    }
}

static double draw_l(source *from, const frame_model *model) {
    const double size = draw_piece(from, &model->spline)->chord *
                        pow(10, draw_one_in(from, 8) ? draw_integer(from, -9, 9) : draw_integer(from, -1, 1));
    return draw_one_in(from, 8) ? 0 : draw_real(from, -1, 1) * fmin(size, 1e99);
}

/* Often on a vertex, or by a centre of curvature. */
static segdist_point draw_point(source *from, const frame_model *model) {
    if (draw_one_in(from, 10)) {
        return draw_piece(from, &model->spline)->to;
    }
    const double s = draw_s(from, model);
    segdist_station at;
    segdist_frame_at(model->frame, s, draw_l(from, model), &at);
    if (draw_one_in(from, 6) && fabs(at.curvature) * model->spline.length > 1e-3) {
        const double off = pow(10, draw_integer(from, -16, -1));
        segdist_frame_at(model->frame, s, (1 + draw_real(from, -off, off)) / at.curvature, &at);
    }
    return at.position;
}

static segdist_filter draw_frame_filter(source *from, const frame_model *model) {
    segdist_filter filter = SEGDIST_FILTER_INIT;
    filter.flags = (uint32_t)draw_integer(from, 1, 7);
    const double first = draw_s(from, model), second = draw_one_in(from, 8) ? first : draw_s(from, model);
    filter.s_min = fmin(first, second), filter.s_max = fmax(first, second);
    if (draw_one_in(from, 8)) {
        filter.s_max = filter.s_min + model->spline.length * (1 - 0.1 / (double)model->spline.count);
    }
    filter.heading = draw_real(from, -7, 7);
    filter.max_heading_error = draw_real(from, 0, 3.5);
    filter.max_distance = fabs(draw_l(from, model));
    return filter;
}

static void check_batches(const frame_model *model, source *from, size_t count) {
    segdist_point *sl = NEW_ARRAY(segdist_point, count), *points = NEW_ARRAY(segdist_point, count);
    for (size_t i = 0; i < count; i++) {
        sl[i].x = draw_s(from, model);
        sl[i].y = draw_l(from, model);
        points[i] = draw_point(from, model);
        if (draw_one_in(from, 40)) {
            static const segdist_point bad[] = {{NAN, 0}, {0, -INFINITY}, {2e100, 0}, {0, NAN}};
            sl[i] = points[i] = DRAW_FROM(from, bad);
        }
    }
    laid_out stored = draw_layout(from, sl, count);
    check_frame_at_many(model->frame, &stored);
    layout_destroy(&stored);
    stored = draw_layout(from, points, count);
    const segdist_filter filter = draw_frame_filter(from, model);
    check_frame_project_many(model->frame, &stored, NULL);
    check_frame_project_many(model->frame, &stored, &filter);
    layout_destroy(&stored);
    free(sl);
    free(points);
}

/* A box, often square to the curve, or a few points anywhere about as far apart as the vertices. */
static void check_drawn_extent(const frame_model *model, source *from) {
    const double size = draw_piece(from, &model->spline)->chord * draw_real(from, 0.02, 1.5),
                 s = draw_s(from, model);
    segdist_point vertices[MOST_OUTLINE_VERTICES] = {
        {-size, -size / 2}, {size, -size / 2}, {size, size / 2}, {-size, size / 2}};
    const bool is_box = draw_one_in(from, 2);
    const size_t count = is_box ? 4 : 1 + draw_below(from, 5);
    for (size_t i = 0; i < count && !is_box; i++) {
        vertices[i].x = size * draw_real(from, -1, 1);
        vertices[i].y = size * draw_real(from, -1, 1);
    }
    segdist_station at;
    segdist_frame_at(model->frame, s, size * draw_real(from, -2, 2), &at);
    const double angle = draw_real(from, -PI, PI);
    const segdist_point axis = draw_one_in(from, 2) ? at.tangent : xy(cos(angle), sin(angle));
    const segdist_filter filter = draw_frame_filter(from, model);
    const bool ring = !draw_one_in(from, 3);
    check_extent(model, vertices, count, ring, at.position, axis, draw_one_in(from, 3) ? &filter : NULL);
}

void check_frame_queries(const frame_model *model, source *from, size_t rounds, size_t batch_size) {
    for (size_t i = 0; i < rounds; i++) {
        const double s = draw_s(from, model);
        check_frame_at(model, s, draw_l(from, model));
        const segdist_point p = draw_point(from, model);
        const segdist_filter filter = draw_frame_filter(from, model);
        check_frame_projection(model, p, NULL);
        check_frame_projection(model, p, &filter);
        if (i % 6 == 0) {
            check_drawn_extent(model, from);
        }
    }
    check_batches(model, from, batch_size);
}

void trial_frame(source *from) {
    static const struct {
        double scale;
        segdist_point origin;
    } places[] = {{1, {0, 0}},
                  {1, {0, 0}},
                  {5, {587000, 4141000}},
                  {0.1, {587000, 4141000}},
                  {1e-5, {139.7, -35.6}},
                  {1e90, {0, 1e92}},
                  {1e-100, {0, 0}},
                  {1e-280, {0, 0}}};
    const curve_kind kind = (curve_kind)draw_below(from, CURVE_KIND_COUNT);
    const size_t count = 1 + draw_below(from, kind != SCRIBBLE && draw_one_in(from, 4) ? 150 : 14),
                 place = draw_below(from, COUNT_OF(places));
    segdist_point *points = draw_curve(from, kind, count);
    for (size_t i = 0; i < count; i++) {
        points[i] = xy(places[place].origin.x + places[place].scale * points[i].x,
                       places[place].origin.y + places[place].scale * points[i].y);
    }
    laid_out vertices =
        layout_create(points, count, place < 2 ? draw_below(from, LAYOUT_COUNT) : 0, GUARD_AFTER);
    const frame_model model = frame_model_create(&vertices, draw_one_in(from, 2), NULL);
    if (model.frame != NULL) {
        check_frame_queries(&model, from, 12, 1 + draw_below(from, 70));
    }
    frame_model_destroy(&model);
    layout_destroy(&vertices);
    free(points);
}
