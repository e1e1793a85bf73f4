#include "trials.h"

#include "check_path.h"
#include "check_segment.h"
#include "trial_sizes.h"
#include "values.h"

#include <float.h>
#include <math.h>

enum { MOST_ELEMENTS = 40 };

laid_out draw_layout(source *from, const segdist_point *points, size_t count) {
    const size_t layout = draw_one_in(from, 2) ? draw_below(from, LAYOUT_COUNT) : 0;
    return layout_create(points, count, layout, draw_one_in(from, 2) ? GUARD_BEFORE : GUARD_AFTER);
}

void trial_point_in(source *from, family kind) {
    segdist_point points[3];
    draw_family_scene(from, kind, DBL_MAX, points, 3);
    if (draw_one_in(from, 3)) {
        shuffle_points(from, points, 3);
    }
    check_point(points[2], points[0], points[1]);
}

void trial_pair_in(source *from, family kind) {
    segdist_point points[4];
    draw_family_scene(from, kind, DBL_MAX, points, 4);
    if (draw_one_in(from, 3)) {
        shuffle_points(from, points, 4);
    }
    const size_t first = 2 * draw_below(from, 2);
    check_pair(points[first], points[first + 1], points[2 - first], points[3 - first]);
}

void trial_point(source *from) { trial_point_in(from, (family)draw_below(from, FAMILY_COUNT)); }

void trial_pair(source *from) { trial_pair_in(from, (family)draw_below(from, FAMILY_COUNT)); }

void trial_batch(source *from) {
    const size_t count = draw_below(from, MOST_ELEMENTS + 1);
    segdist_point operands[3][MOST_ELEMENTS]; /* a, b and p */
    segdist_point scene[MOST_ELEMENTS + 2];
    const bool one_segment = draw_one_in(from, 2);
    const size_t drawn = count > 0 ? count : 1;
    for (size_t i = 0; i < drawn; i++) {
        if (i == 0 || !one_segment) {
            draw_scene(from, DBL_MAX, scene, one_segment ? drawn + 2 : 3);
        }
        operands[0][i] = scene[0];
        operands[1][i] = scene[1];
        operands[2][i] = scene[one_segment ? i + 2 : 2];
    }
    const double tolerance =
        draw_limit(from, segdist_distance(operands[2][0], operands[0][0], operands[1][0]));
    laid_out views[3];
    for (size_t i = 0; i < 3; i++) {
        const size_t length = (one_segment && i < 2) || draw_one_in(from, 6) ? 1 : count;
        if (draw_one_in(from, 6)) {
            spoil_points(from, DBL_MAX, 4, operands[i], length);
        }
        views[i] = draw_layout(from, operands[i], length);
    }
    check_batch(&views[2], &views[0], &views[1], tolerance);
    for (size_t i = 0; i < 3; i++) {
        layout_destroy(&views[i]);
    }
}

void trial_segment(source *from) {
    static void (*const trials[])(source *) = {trial_point, trial_pair, trial_batch};
    DRAW_FROM(from, trials)(from);
}

/* Mostly small, for speed, but often enough past the size at which a scan gives way to a tree. */
size_t draw_vertex_count(source *from) {
    static const size_t limits[] = {3, 6, 12, 24, 24, 80, 80, MOST_VERTICES};
    const size_t count = 1 + draw_below(from, DRAW_FROM(from, limits));
    /* A fuzzer gets no more than it has bytes to shape, which keeps short inputs quick. */
    const size_t affordable = from->bytes != NULL ? 3 + from->byte_count / 2 : SIZE_MAX;
    return count < affordable ? count : affordable;
}

laid_out draw_query_batch(source *from, segdist_point *queries) {
    if (draw_one_in(from, 3)) {
        spoil_points(from, COORDINATE_LIMIT, 5, queries, QUERY_COUNT);
    }
    return draw_layout(from, queries, draw_below(from, QUERY_COUNT + 1));
}

static double draw_arc_length(source *from, const path_model *model, double matched) {
    const double length = segdist_path_length(model->path);
    double s = matched;
    if (draw_one_in(from, 2)) {
        s = draw_one_in(from, 4) ? length
                                 : exact_round(model->segments[draw_below(from, model->count)].start);
    } else if (!draw_one_in(from, 4)) {
        s = length * draw_real(from, -0.2, 1.2);
    }
    if (draw_one_in(from, 5)) {
        s += length * draw_integer(from, -2, 2);
    }
    if (model->on_lattice && !draw_one_in(from, 8)) {
        return round(2 * s) / 2;
    }
    return draw_one_in(from, 4) ? stepped(s, draw_integer(from, -1, 1)) : s;
}

static void draw_window(source *from, const path_model *model, double matched, segdist_filter *filter) {
    const double one = draw_arc_length(from, model, matched);
    const double other = draw_one_in(from, 6) ? one : draw_arc_length(from, model, matched);
    filter->s_min = draw_one_in(from, 20) ? -INFINITY : fmin(one, other);
    filter->s_max = draw_one_in(from, 20) ? INFINITY : fmax(one, other);
}

static void draw_heading(source *from, const path_model *model, segdist_filter *filter) {
    static const double errors[] = {0, 1e-13, 0.3, 0.3, 1, 1, PI / 2, 2, 2, PI - 1e-13, PI, 4, INFINITY};
    const model_segment *segment = &model->segments[draw_below(from, model->count)];
    filter->heading = draw_one_in(from, 2) ? atan2(segment->b.y - segment->a.y, segment->b.x - segment->a.x)
                                           : draw_real(from, -PI, PI);
    if (draw_one_in(from, 4)) {
        filter->heading += 2 * PI * draw_integer(from, -1000, 1000);
    }
    filter->max_heading_error = DRAW_FROM(from, errors);
}

segdist_filter draw_filter(source *from, const path_model *model, segdist_frenet unfiltered) {
    static const uint32_t choices[] = {1, 1, 1, 2, 3, 4, 5, 6, 7};
    /* Fields without their flag are not read, so they may hold anything. */
    segdist_filter filter = {sizeof filter, DRAW_FROM(from, choices), NAN, NAN, NAN, NAN, NAN};
    if (filter.flags & SEGDIST_FILTER_WINDOW) {
        draw_window(from, model, unfiltered.s, &filter);
    }
    if (filter.flags & SEGDIST_FILTER_HEADING) {
        draw_heading(from, model, &filter);
    }
    if (filter.flags & SEGDIST_FILTER_DISTANCE) {
        filter.max_distance = draw_limit(from, unfiltered.distance);
    }
    return filter;
}

void check_path_queries(const path_model *model, source *from, segdist_point p) {
    const segdist_frenet unfiltered = check_projection(model, p, NULL);
    for (int i = 0; i < 2; i++) {
        const segdist_filter filter = draw_filter(from, model, unfiltered);
        (void)check_projection(model, p, &filter);
    }
    const double s = draw_arc_length(from, model, unfiltered.s);
    check_pose(model, s, draw_one_in(from, 4) ? 0 : unfiltered.l);
}

static void check_path_batches(const path_model *model, source *from, segdist_point *queries) {
    const segdist_frenet first = check_projection(model, queries[0], NULL);
    segdist_filter filter = draw_filter(from, model, first);
    laid_out batch = draw_query_batch(from, queries);
    check_project_many(model->path, &batch, NULL);
    check_project_many(model->path, &batch, &filter);

    filter.flags &= ~(uint32_t)SEGDIST_FILTER_WINDOW;
    const double reach = segdist_path_length(model->path) / 8;
    const double behind = draw_limit(from, reach);
    const double ahead = draw_limit(from, reach);
    const double s_start = draw_arc_length(from, model, first.s);
    check_follow(model->path, &batch, s_start, behind, ahead, draw_one_in(from, 2) ? &filter : NULL);
    layout_destroy(&batch);
}

/* Half the paths reach their vertices through a set, which must leave no trace of the earlier ones. */
static void check_drawn_path(source *from, const segdist_point *points, size_t count,
                             segdist_point *queries) {
    laid_out earlier = draw_layout(from, queries, 1 + draw_below(from, QUERY_COUNT));
    laid_out vertices = draw_layout(from, points, count);
    const bool replaced = draw_one_in(from, 2);
    path_model model =
        path_model_create(replaced ? &earlier : &vertices, (uint32_t)draw_below(from, 3), NULL);
    if (replaced) {
        path_model_set(&model, &vertices);
    }
    for (size_t i = 0; i < CHECKED_QUERIES; i++) {
        check_path_queries(&model, from, queries[i]);
    }
    check_path_batches(&model, from, queries);
    path_model_destroy(&model);
    layout_destroy(&vertices);
    layout_destroy(&earlier);
}

void trial_scene_path(source *from) {
    segdist_point scene[MOST_VERTICES + QUERY_COUNT];
    const size_t count = draw_vertex_count(from);
    draw_scene(from, COORDINATE_LIMIT, scene, count + QUERY_COUNT);
    check_drawn_path(from, scene, count, scene + count);
}

/* A walk in a small square: full of repeats, reversals, overlaps and crossings. It ends at its start or one
 * step from it, so that it is still on the lattice when closed. */
void trial_lattice_path(source *from) {
    enum { REACH = 4 };
    static const double steps[] = {0, 1, -1, 2, -2, 4, -4};
    segdist_point points[MOST_VERTICES + 2 * REACH] = {{0, 0}};
    size_t count = 1;
    for (const size_t wanted = draw_vertex_count(from); count < wanted; count++) {
        points[count] = points[count - 1];
        double *moved = draw_one_in(from, 2) ? &points[count].x : &points[count].y;
        const double step = DRAW_FROM(from, steps);
        *moved += fabs(*moved + step) <= REACH ? step : -step;
    }
    for (const double gap = draw_integer(from, 0, 1);
         fabs(points[count - 1].x) + fabs(points[count - 1].y) > gap; count++) {
        points[count] = points[count - 1];
        double *moved = points[count].x != 0 ? &points[count].x : &points[count].y;
        *moved -= copysign(1, *moved);
    }
    segdist_point queries[QUERY_COUNT];
    for (size_t i = 0; i < QUERY_COUNT; i++) {
        queries[i].x = draw_integer(from, -3 * REACH, 3 * REACH) / 2.0;
        queries[i].y = draw_integer(from, -3 * REACH, 3 * REACH) / 2.0;
    }
    check_drawn_path(from, points, count, queries);
}

void trial_path(source *from) { (draw_one_in(from, 3) ? trial_lattice_path : trial_scene_path)(from); }
