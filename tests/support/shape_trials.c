#include "trials.h"

#include "check_shape.h"
#include "values.h"

#include <math.h>

enum { SCENE_POINTS = 120, MOST_POSES = 40, MOST_OTHERS = 70, MOST_KINDS = 4, CHECKED_POSES = 2 };

/* Points that shapes, maps and origins are all drawn from, so that they often touch or nearly do. */
typedef struct shape_scene {
    segdist_point points[SCENE_POINTS];
    bool is_local; /* shapes lie about (0, 0) and are moved to the points; otherwise they are on them */
    bool is_traffic;
    segdist_point axis; /* the commonest */
} shape_scene;

static segdist_point draw_axis(source *from) {
    static const segdist_point square[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {0.6, 0.8}, {1, 1e-9}};
    if (draw_one_in(from, 2)) {
        return DRAW_FROM(from, square);
    }
    const double angle = draw_real(from, -PI, PI),
                 length = draw_one_in(from, 4) ? draw_real(from, -49e-8, 49e-8) : 0;
    return xy(cos(angle) * (1 + length), sin(angle) * (1 + length));
}

/* Walks along the rows of a turned lattice, as lanes and walls do. */
static void draw_lattice(source *from, shape_scene *s) {
    const segdist_point origin = draw_one_in(from, 2) ? xy(0, 0) : xy(587654.321, 4141592.653);
    const int step = draw_integer(from, 1, 6);
    int along = 0, across = 0;
    for (size_t i = 0; i < SCENE_POINTS; i++) {
        along = draw_one_in(from, 8) ? draw_integer(from, -10, 10) : along + step;
        across = along % step != 0 || draw_one_in(from, 8) ? draw_integer(from, -8, 8) : across;
        s->points[i] = xy(origin.x + (along * s->axis.x - across * s->axis.y),
                          origin.y + (along * s->axis.y + across * s->axis.x));
    }
}

static void draw_shape_scene(source *from, shape_scene *s) {
    s->axis = draw_axis(from);
    s->is_traffic = draw_one_in(from, 3);
    s->is_local = s->is_traffic || draw_one_in(from, 2);
    if (s->is_traffic) {
        draw_lattice(from, s);
    } else {
        draw_scene(from, COORDINATE_LIMIT, s->points, SCENE_POINTS);
    }
}

static size_t draw_footprint(source *from, segdist_point *vertices) {
    const double x = draw_integer(from, 1, 5) / 2.0, y = draw_integer(from, 0, 2),
                 back = draw_integer(from, 0, 1);
    if (draw_one_in(from, 4)) { /* a disc or a star */
        const size_t count = 3 + draw_below(from, draw_one_in(from, 8) ? MOST_SHAPE_VERTICES - 2 : 20);
        for (size_t i = 0; i < count; i++) {
            const double angle = 2 * PI * (double)i / (double)count, radius = i % 2 ? x + y * back : x;
            vertices[i] = xy(radius * cos(angle), radius * sin(angle));
        }
        return count;
    }
    const segdist_point corners[] = {
        {back - x, -y}, {back + x, -y}, {back + x, y}, {back - x, y}, {back - x, -y}};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        vertices[i] = corners[i];
    }
    return 4 + draw_below(from, 2);
}

static double within_range(double x) { return fmax(-COORDINATE_LIMIT, fmin(x, COORDINATE_LIMIT)); }

static shape_model *draw_shape(source *from, const shape_scene *s, bool is_local) {
    static const uint32_t kinds[] = {0, SEGDIST_SHAPE_OPEN, SEGDIST_SHAPE_CONVEX, SEGDIST_SHAPE_CONVEX};
    segdist_point vertices[MOST_SHAPE_VERTICES];
    size_t count = 1 + draw_below(from, draw_one_in(from, 8) ? 24 : 5);
    const size_t first = draw_below(from, SCENE_POINTS);
    const segdist_point centre = s->points[first];
    if (s->is_traffic) {
        count = draw_footprint(from, vertices);
    }
    for (size_t i = 0; i < count; i++) {
        const segdist_point p = s->is_traffic ? vertices[i] : s->points[(first + i) % SCENE_POINTS];
        if (s->is_traffic && !is_local) {
            vertices[i] = xy(centre.x + (p.x * s->axis.x - p.y * s->axis.y),
                             centre.y + (p.x * s->axis.y + p.y * s->axis.x));
        } else {
            vertices[i] = s->is_traffic || !is_local
                              ? p
                              : xy(within_range(p.x - centre.x), within_range(p.y - centre.y));
        }
    }
    return shape_model_create(vertices, count, DRAW_FROM(from, kinds), NULL);
}

static pose draw_pose(source *from, const shape_scene *s) {
    if (!s->is_local && !draw_one_in(from, 4)) {
        return UNMOVED;
    }
    const segdist_point axis = draw_one_in(from, 4) ? draw_axis(from) : s->axis;
    return (pose){s->is_local ? DRAW_FROM(from, s->points) : xy(0, 0), axis};
}

static refusal draw_shape_refusal(source *from, uint32_t flags) {
    static const uint32_t eighths[] = {0, 0, 0, 1, 4, 7, 7, 8};
    const uint32_t chosen = draw_one_in(from, 3) ? flags : 0;
    return (refusal){chosen, DRAW_FROM(from, eighths), 0};
}

static void check_drawn_contacts(source *from, const shape_scene *s, const obstacles *targets) {
    shape_model *model = draw_shape(from, s, s->is_local);
    const refusal rule = draw_shape_refusal(from, SEGDIST_SEARCH_ANY);
    const segdist_search search = search_with(&rule);
    double limit = 0;
    for (size_t i = 0; i < CHECKED_POSES; i++) {
        const pose at = draw_pose(from, s);
        const segdist_placements one = placements_of(&at, 1);
        segdist_contact nearest;
        find_contacts(targets, model->shape, &one, INFINITY, &search, &nearest);
        limit = draw_limit(from, nearest.distance > 0 ? nearest.distance : 0);
        (void)check_contact(targets, model, at, limit, &search);
    }
    segdist_point origins[MOST_POSES], axes[MOST_POSES];
    const size_t count = draw_below(from, MOST_POSES + 1), axis_counts[] = {0, 1, count, count, count};
    for (size_t i = 0; i < MOST_POSES; i++) {
        const pose at = draw_pose(from, s);
        origins[i] = at.origin;
        axes[i] = draw_one_in(from, 50) ? xy(at.axis.x * 1.000001, at.axis.y * 1.000001) : at.axis;
    }
    spoil_points(from, COORDINATE_LIMIT, 50, origins, MOST_POSES);
    spoil_points(from, COORDINATE_LIMIT, 50, axes, MOST_POSES);
    laid_out origin_view = draw_layout(from, origins, count);
    laid_out axis_view = draw_layout(from, axes, DRAW_FROM(from, axis_counts));
    check_contact_batch(targets, model->shape, &origin_view, &axis_view, limit, &rule);
    layout_destroy(&axis_view);
    layout_destroy(&origin_view);
    shape_model_destroy(model);
}

/* Polylines through a stretch of the points, now and then twice over, or edited. */
static index_model draw_map(source *from, const shape_scene *s) {
    const size_t count = draw_below(from, draw_one_in(from, 2) ? 8 : SCENE_POINTS / 2);
    const size_t first = draw_below(from, SCENE_POINTS - count),
                 total = draw_one_in(from, 8) ? 2 * count : count;
    segdist_point vertices[SCENE_POINTS] = {{0, 0}};
    int32_t offsets[SCENE_POINTS + 1] = {0};
    size_t line_count = 0;
    for (size_t i = 0; i < total; i++) {
        vertices[i] = s->points[first + (i < count ? i : i - count)];
        if (i + 1 == total || draw_one_in(from, 5)) {
            offsets[++line_count] = (int32_t)i + 1;
        }
    }
    laid_out view = layout_create(vertices, total, 0, GUARD_AFTER);
    index_model map = index_model_of_lines(&view, offsets, line_count, NULL);
    layout_destroy(&view);
    for (size_t left = draw_one_in(from, 6) ? draw_below(from, 40) : 0; left > 0; left--) {
        draw_edit(&map, from, s->points, SCENE_POINTS, 3);
    }
    return map;
}

static void check_drawn_selection(source *from, const shape_scene *s, const index_model *map) {
    shape_model *model = draw_shape(from, s, false);
    const refusal rule = draw_shape_refusal(from, 0), others = {0, 7, 1};
    const segdist_search search = search_with(&rule), few = search_with(&others);
    segdist_contact near;
    find_contacts(&(obstacles){.map = map}, model->shape, NULL, INFINITY, &few, &near);
    (void)check_select(map, model, draw_limit(from, near.distance), &search);
    shape_model_destroy(model);
}

static void check_drawn_others(source *from, const shape_scene *s) {
    shape_model *kinds[MOST_KINDS];
    const shape_model *others[MOST_OTHERS];
    pose others_at[MOST_OTHERS];
    for (size_t i = 0; i < MOST_KINDS; i++) {
        kinds[i] = draw_shape(from, s, s->is_local);
    }
    const size_t count = draw_one_in(from, 8) ? draw_below(from, MOST_OTHERS + 1) : 1 + draw_below(from, 3);
    for (size_t j = 0; j < count; j++) {
        outline placed;
        others[j] = DRAW_FROM(from, kinds);
        others_at[j] = draw_pose(from, s);
        if (!place_outline(others[j], others_at[j].origin, others_at[j].axis, &placed)) {
            others_at[j] = UNMOVED;
        }
    }
    check_drawn_contacts(from, s, &(obstacles){NULL, others, others_at, count});
    for (size_t i = 0; i < MOST_KINDS; i++) {
        shape_model_destroy(kinds[i]);
    }
}

void trial_shape(source *from) {
    const size_t asked = draw_below(from, 5);
    shape_scene s;
    draw_shape_scene(from, &s);
    if (asked < 2) {
        check_drawn_others(from, &s);
        return;
    }
    index_model map = draw_map(from, &s);
    if (asked == 2) {
        check_drawn_selection(from, &s, &map);
    } else {
        check_drawn_contacts(from, &s, &(obstacles){.map = &map});
    }
    index_model_destroy(&map);
}
