#include "trials.h"

#include "check_cast.h"
#include "check_farthest.h"
#include "check_index.h"
#include "check_joins.h"
#include "trial_sizes.h"
#include "values.h"

#include <math.h>

static index_model draw_lines(source *from, const segdist_point *scene, size_t count) {
    int32_t offsets[MOST_VERTICES + 1] = {(int32_t)draw_below(from, 2)};
    const int longest = draw_one_in(from, 2) ? 4 : 40;
    size_t line_count = 0;
    for (; line_count < MOST_VERTICES && (size_t)offsets[line_count] < count; line_count++) {
        const int32_t end = offsets[line_count] + draw_integer(from, 0, longest);
        offsets[line_count + 1] = end < (int32_t)count ? end : (int32_t)count;
    }
    laid_out vertices = draw_layout(from, scene, count);
    const index_model model = index_model_of_lines(&vertices, offsets, line_count, NULL);
    layout_destroy(&vertices);
    return model;
}

/* Picking with replacement gives shared vertices, twins and reversed twins. */
static index_model draw_loose_segments(source *from, const segdist_point *scene, size_t count) {
    segdist_point ends[2][MOST_VERTICES];
    for (size_t i = 0; i < count; i++) {
        const size_t first = draw_below(from, count);
        const size_t reversed = draw_below(from, 2);
        ends[reversed][i] = scene[first];
        ends[1 - reversed][i] = scene[draw_one_in(from, 4) ? draw_below(from, count) : (first + 1) % count];
    }
    laid_out a = draw_layout(from, ends[0], draw_one_in(from, 10) ? 1 : count);
    laid_out b = draw_layout(from, ends[1], draw_one_in(from, 10) ? 1 : count);
    const index_model model = index_model_of_views(&a, &b, NULL);
    layout_destroy(&a);
    layout_destroy(&b);
    return model;
}

/* A scene's vertices as an index, and QUERY_COUNT more of its points at *queries. */
static index_model draw_index(source *from, segdist_point *scene, segdist_point **queries) {
    const size_t count = draw_vertex_count(from);
    *queries = scene + count;
    draw_scene(from, COORDINATE_LIMIT, scene, count + QUERY_COUNT);
    if (draw_one_in(from, 8)) {
        draw_scene(from, COORDINATE_LIMIT, *queries, QUERY_COUNT);
    }
    return draw_one_in(from, 2) ? draw_lines(from, scene, count) : draw_loose_segments(from, scene, count);
}

void trial_index(source *from) {
    segdist_point scene[MOST_VERTICES + QUERY_COUNT], *queries = NULL;
    index_model model = draw_index(from, scene, &queries);
    for (size_t i = 0; i < CHECKED_QUERIES; i++) {
        check_index_queries(&model, from, queries[i], queries[i + 1]);
    }
    segdist_hit first;
    (void)segdist_index_nearest(model.index, queries[0], INFINITY, &first);
    laid_out batch = draw_query_batch(from, queries);
    check_nearest_many(model.index, &batch, draw_limit(from, first.distance));
    layout_destroy(&batch);
    index_model_destroy(&model);
}

static refusal draw_refusal(source *from, uint32_t flags) {
    static const uint32_t eighths[] = {0, 0, 0, 0, 1, 4, 7, 8};
    const uint32_t chosen = flags & (uint32_t)draw_below(from, 8);
    return (refusal){chosen, DRAW_FROM(from, eighths), 0};
}

static void check_drawn_searches(const index_model *model, source *from, segdist_point *queries) {
    const refusal rule = draw_refusal(from, SEGDIST_SEARCH_DISTINCT_LINES);
    const segdist_search search = search_with(&rule);
    const size_t k = 1 + draw_below(from, draw_one_in(from, 8) ? 100 : 5);
    segdist_hit near[3];
    (void)segdist_index_search(model->index, queries[0], INFINITY, COUNT_OF(near), NULL, near);
    const double limit = draw_limit(from, DRAW_FROM(from, near).distance);
    check_search(model, queries[0], limit, k, &search);
    laid_out batch = draw_query_batch(from, queries);
    check_search_many(model->index, &batch, limit, k, &rule);
    layout_destroy(&batch);
}

/* Often just what it takes to touch the nearest segment, at the start or on the way. */
static double draw_radius(const index_model *model, source *from, segdist_point start, segdist_point end) {
    segdist_hit hit;
    (void)segdist_index_nearest_to_segment(model->index, start, draw_one_in(from, 2) ? start : end, INFINITY,
                                           &hit);
    const double radius =
        draw_one_in(from, 2) ? hit.distance * draw_real(from, 0, 1) : draw_limit(from, hit.distance);
    return draw_one_in(from, 2) ? 0 : fmin(radius, COORDINATE_LIMIT);
}

static void check_drawn_casts(const index_model *model, source *from, segdist_point *queries) {
    double radius = 0;
    refusal rule;
    for (size_t i = 0; i < CHECKED_QUERIES; i++) {
        const bool at_an_end = model->count > 0 && draw_one_in(from, 4);
        const segdist_point end =
            at_an_end ? model->ends[draw_below(from, 2 * model->count)] : queries[i + 1];
        radius = draw_radius(model, from, queries[i], end);
        const uint32_t any = draw_one_in(from, 2) ? SEGDIST_SEARCH_ANY : 0;
        rule = draw_refusal(from, any | (radius > 0 ? SEGDIST_SEARCH_SLIDING : 0));
        const segdist_search search = search_with(&rule);
        (void)check_cast(model, queries[i], end, radius, &search);
    }
    laid_out ends = draw_query_batch(from, queries);
    segdist_point starts[QUERY_COUNT];
    for (size_t i = 0; i < QUERY_COUNT; i++) {
        starts[i] = queries[(i + 7) % QUERY_COUNT];
    }
    laid_out start_view = draw_layout(from, starts, draw_one_in(from, 2) ? 1 : ends.view.count);
    check_cast_many(model->index, &start_view, &ends, radius, &rule);
    layout_destroy(&start_view);
    layout_destroy(&ends);
}

static void check_drawn_farthest(const index_model *model, source *from, segdist_point *queries) {
    laid_out polyline =
        layout_create(queries, 1 + draw_below(from, model->count < 30 ? 10 : 2), 0, GUARD_AFTER);
    segdist_hit hit;
    (void)segdist_index_nearest(model->index, queries[0], INFINITY, &hit);
    (void)check_farthest(model, &polyline, draw_one_in(from, 2) ? 0 : hit.distance / 16);
    layout_destroy(&polyline);
}

typedef void index_check(const index_model *, source *, segdist_point *);

static void check_on_drawn_index(source *from, index_check *check) {
    segdist_point scene[MOST_VERTICES + QUERY_COUNT], *queries = NULL;
    index_model model = draw_index(from, scene, &queries);
    check(&model, from, queries);
    index_model_destroy(&model);
}

void trial_search(source *from) { check_on_drawn_index(from, check_drawn_searches); }

void trial_cast(source *from) { check_on_drawn_index(from, check_drawn_casts); }

void trial_farthest(source *from) { check_on_drawn_index(from, check_drawn_farthest); }

void trial_joins(source *from) {
    segdist_point scene[MOST_VERTICES + QUERY_COUNT], *queries = NULL;
    index_model model = draw_index(from, scene, &queries);
    check_drawn_joins(&model, from, scene, (size_t)(queries - scene) + QUERY_COUNT);
    index_model_destroy(&model);
}

static void check_drawn_nearest(const index_model *model, source *from, segdist_point *queries) {
    check_index_queries(model, from, queries[0], queries[1]);
    laid_out batch = draw_layout(from, queries, QUERY_COUNT);
    check_nearest_many(model->index, &batch, INFINITY);
    layout_destroy(&batch);
}

void draw_edit(index_model *model, source *from, const segdist_point *points, size_t count,
               size_t removal_eighths) {
    static const int32_t extremes[] = {0, 1, INT32_MAX - 1, INT32_MAX, 1 << 30};
    const size_t held = model->count > 0 ? draw_below(from, model->count) : 0;
    int32_t segment = draw_one_in(from, 16) ? DRAW_FROM(from, extremes) : draw_integer(from, 0, 2000);
    if (draw_below(from, 8) < removal_eighths) {
        (void)index_model_remove(model, model->count > 0 && !draw_one_in(from, 8) ? model->names[held].segment
                                                                                  : segment);
        return;
    }
    const size_t first = draw_below(from, count);
    segdist_point a = points[first], b = points[(first + draw_below(from, 3)) % count];
    if (model->count > 0 && draw_one_in(from, 2)) { /* replaces a segment, or goes on from it */
        const bool goes_on = model->names[held].segment < INT32_MAX && draw_one_in(from, 2);
        segment = model->names[held].segment + goes_on;
        a = model->ends[2 * held + goes_on];
    }
    (void)index_model_put(model, segment, draw_one_in(from, 16) ? INT32_MAX : segment / 4, a, b);
}

void trial_edits(source *from) {
    static index_check *const checks[] = {check_drawn_nearest, check_drawn_nearest, check_drawn_searches,
                                          check_drawn_casts};
    segdist_point scene[MOST_VERTICES + QUERY_COUNT], *queries = NULL;
    index_model model = draw_index(from, scene, &queries);
    for (int round = 0; round < 3; round++) {
        const size_t removal_eighths = draw_below(from, 9);
        for (size_t left = draw_vertex_count(from); left > 0; left--) {
            draw_edit(&model, from, scene, (size_t)(queries - scene) + QUERY_COUNT, removal_eighths);
        }
        segdist_point own[QUERY_COUNT]; /* a check may spoil them */
        for (size_t i = 0; i < QUERY_COUNT; i++) {
            own[i] = queries[(i + 5 * (size_t)round) % QUERY_COUNT];
        }
        DRAW_FROM(from, checks)(&model, from, own);
    }
    index_model_destroy(&model);
}
