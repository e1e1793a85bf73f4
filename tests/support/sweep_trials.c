/* Draws sweeps, and contacts with regions. A scene is either lifelike, on a lattice that is then turned,
 * scaled and moved, or made of the hard points that the other trials use. */
#include "trials.h"

#include "check_depth.h"
#include "check_sweep.h"
#include "report.h"
#include "values.h"

#include <math.h>

enum { HARD_POINTS = 48, MOST_TARGETS = 24, MOST_OTHERS = 4, MOST_POSES = 70, MOST_CORNERS = 24 };

typedef struct stage {
    segdist_point hard[HARD_POINTS];
    bool is_hard, is_whole; /* The second keeps lifelike points to the lattice, which makes ties. */
    segdist_point origin;
    double scale, heading;
} stage;

static void draw_stage(source *from, stage *s) {
    static const double scales[] = {1, 1, 1, 1, 0.1, 0x1p-600, 1e80};
    s->is_hard = draw_one_in(from, 4);
    if (s->is_hard)
        draw_scene(from, COORDINATE_LIMIT, s->hard, HARD_POINTS);
    /* Every pose must leave an other in range. */
    for (size_t i = 0; i < HARD_POINTS && s->is_hard; i++)
        if (largest_magnitude(&s->hard[i], 1) > COORDINATE_LIMIT / 8)
            s->hard[i] = xy(s->hard[i].x / 8, s->hard[i].y / 8);
    s->is_whole = draw_one_in(from, 2);
    s->scale = DRAW_FROM(from, scales);
    s->heading = draw_one_in(from, 2) ? 0 : draw_real(from, -PI, PI);
    s->origin = draw_one_in(from, 3) ? xy(587654.321 * s->scale, 4141592.653 * s->scale) : xy(0, 0);
}

static double draw_length(source *from, const stage *s, int most) {
    return s->is_whole ? draw_integer(from, -2 * most, 2 * most) / 2.0 : draw_real(from, -most, most);
}

static segdist_point moved_on(const stage *s, segdist_point p, double heading, double x, double y) {
    return xy(p.x + s->scale * (x * cos(heading) - y * sin(heading)),
              p.y + s->scale * (x * sin(heading) + y * cos(heading)));
}

static segdist_point draw_near(source *from, const stage *s, segdist_point p, int reach) {
    if (s->is_hard)
        return DRAW_FROM(from, s->hard);
    const double x = draw_length(from, s, reach);
    return moved_on(s, p, s->heading, x, draw_length(from, s, reach));
}

/* A box, a star or a scribble, about its origin or a little off it. */
static shape_model *draw_model(source *from, const stage *s) {
    static const uint32_t kinds[] = {0, SEGDIST_SHAPE_OPEN, SEGDIST_SHAPE_CONVEX, SEGDIST_SHAPE_CONVEX};
    segdist_point vertices[MOST_CORNERS];
    const size_t kind = s->is_hard ? 0 : draw_below(from, 8);
    size_t count = kind < 3 ? 1 + draw_below(from, 5) : 4;
    if (kind == 3)
        count = 5 + draw_below(from, draw_one_in(from, 3) ? MOST_CORNERS - 4 : 4);
    const double x = 0.5 + fabs(draw_length(from, s, 2)), y = fabs(draw_length(from, s, 1)),
                 ahead = draw_length(from, s, 1);
    for (size_t i = 0; i < count; i++) {
        if (kind < 3)
            vertices[i] = draw_near(from, s, xy(0, 0), 2);
        else if (kind == 3)
            vertices[i] = moved_on(s, xy(0, 0), 2 * PI * (double)i / (double)count, i % 2 ? x + y : x, 0);
        else
            vertices[i] = moved_on(s, xy(0, 0), 0, ahead + (i == 1 || i == 2 ? x : -x), i >= 2 ? y : -y);
    }
    return shape_model_create(vertices, count, DRAW_FROM(from, kinds), NULL);
}

static double draw_turn(source *from) {
    static const double turns[] = {0, 0, 1e-12, 1e-6, 0.03, 0.03, 0.3, 1.5, PI};
    const double most = DRAW_FROM(from, turns);
    return draw_one_in(from, 4) ? most : draw_real(from, -most, most);
}

static segdist_point draw_next_origin(source *from, const stage *s, segdist_point at, double heading,
                                      bool is_long) {
    if (s->is_hard || (!is_long && draw_one_in(from, 3)))
        return draw_near(from, s, at, draw_one_in(from, 8) ? 1000 : 6);
    if (draw_one_in(from, 5))
        return at;
    return moved_on(s, at, heading, is_long ? 0.5 : draw_length(from, s, 6), 0);
}

/* Drives, skids, turns on the spot and now and then leaps. */
static size_t draw_poses(source *from, const stage *s, bool turns, int spread, pose *poses) {
    static const double stretches[] = {1, 1, 1, 1, 1 + 49e-8, 1 - 49e-8, 1.004};
    const bool is_long = !s->is_hard && draw_one_in(from, 8);
    const size_t count = is_long ? draw_below(from, MOST_POSES + 1) : 1 + draw_below(from, 4);
    segdist_point at = draw_near(from, s, s->origin, spread);
    double heading = s->heading + (draw_one_in(from, 2) ? 0 : draw_real(from, -PI, PI)), stretch = 1;
    for (size_t i = 0; i < count; i++) {
        stretch = i == 0 || (turns && draw_one_in(from, 4)) ? DRAW_FROM(from, stretches) : stretch;
        poses[i] = (pose){at, xy(stretch * cos(heading), stretch * sin(heading))};
        if (turns && i > 0 && draw_one_in(from, 30))
            poses[i].axis = xy(-poses[i - 1].axis.x, -poses[i - 1].axis.y);
        heading += turns ? draw_turn(from) * (is_long ? 0.1 : 1) : 0;
        at = draw_next_origin(from, s, at, heading, is_long);
    }
    return count;
}

/* Posts, walls that join, repeats and now and then a very long line. */
static size_t draw_ends(source *from, const stage *s, segdist_point *ends) {
    const size_t count = draw_below(from, draw_one_in(from, 6) ? MOST_TARGETS + 1 : 5);
    for (size_t j = 0; j < count; j++) {
        segdist_point *e = &ends[2 * j];
        e[0] = j > 0 && draw_one_in(from, 2) ? e[-1] : draw_near(from, s, s->origin, count > 5 ? 30 : 8);
        e[1] = draw_one_in(from, 4) ? e[0] : draw_near(from, s, e[0], 6);
        if (j > 0 && draw_one_in(from, 10)) {
            e[0] = e[-1];
            e[1] = e[-2];
        } else if (!s->is_hard && draw_one_in(from, 10)) {
            const double heading = s->heading + draw_turn(from);
            e[1] = moved_on(s, e[0], heading, 1e5, 0);
            e[0] = moved_on(s, e[0], heading, draw_one_in(from, 2) ? -1e5 : 0, 0);
        }
    }
    return count;
}

/* Half the margins make the nearest pass a tangent one, on either side. */
static double draw_margin(source *from, const stage *s, const sweep_scene *scene, mover own) {
    static const double margins[] = {0, 0, 0.01, 0.5, 1}, shares[] = {1, 1 + 1e-9, 1 - 1e-9, 1 - 1e-3, 2};
    if (draw_one_in(from, 2))
        return s->scale * DRAW_FROM(from, margins);
    const double least = least_clearance(scene, own) * DRAW_FROM(from, shares);
    return least <= COORDINATE_LIMIT ? least : 0;
}

static void check_drawn_sweep(source *from, const stage *s, const sweep_scene *scene) {
    static const uint32_t eighths[] = {0, 0, 0, 0, 2, 6};
    static const uint32_t flags[] = {0, 0, 0, SEGDIST_SEARCH_POSES_ONLY, SEGDIST_SEARCH_SLIDING};
    refusal rule = {flags[draw_below(from, COUNT_OF(flags) - !scene->index)], 0, 0};
    rule.eighths = DRAW_FROM(from, eighths);
    shape_model *model = draw_model(from, s);
    pose poses[MOST_POSES];
    const mover own = {model, poses, draw_poses(from, s, rule.flags != SEGDIST_SEARCH_SLIDING, 6, poses)};
    const double margin = draw_margin(from, s, scene, own);
    if (own.count > 0 && draw_one_in(from, 8)) {
        pose *spoilt = &poses[draw_below(from, own.count)];
        spoil_points(from, COORDINATE_LIMIT, 1, draw_one_in(from, 2) ? &spoilt->origin : &spoilt->axis, 1);
    }
    if (margin == 0)
        rule.flags &= ~(uint32_t)SEGDIST_SEARCH_SLIDING;
    (void)check_sweep(scene, own, margin, rule);
    shape_model_destroy(model);
}

static void sweep_among_segments(source *from, const stage *s) {
    segdist_point ends[2 * MOST_TARGETS] = {{0, 0}};
    const size_t count = draw_ends(from, s, ends);
    segdist_index *index = index_of_ends(ends, count, NULL);
    if (count > 0 && draw_one_in(from, 8))
        REQUIRE(segdist_index_put(index, 0, 0, ends[0], ends[1]) == SEGDIST_OK);
    check_drawn_sweep(from, s, &(sweep_scene){index, ends, NULL, count});
    segdist_index_destroy(index);
}

static void sweep_among_shapes(source *from, const stage *s) {
    shape_model *models[MOST_OTHERS];
    pose poses[MOST_OTHERS][MOST_POSES];
    mover others[MOST_OTHERS];
    const size_t count = draw_one_in(from, 4) ? draw_below(from, MOST_OTHERS + 1) : 1;
    for (size_t j = 0; j < count; j++) {
        models[j] = draw_model(from, s);
        others[j] = (mover){models[j], poses[j], draw_poses(from, s, true, 6, poses[j])};
        others[j].count = draw_one_in(from, 20) ? 0 : others[j].count;
    }
    check_drawn_sweep(from, s, &(sweep_scene){NULL, NULL, others, count});
    for (size_t j = 0; j < count; j++)
        shape_model_destroy(models[j]);
}

void trial_sweep(source *from) {
    stage s;
    draw_stage(from, &s);
    if (draw_one_in(from, 2))
        sweep_among_segments(from, &s);
    else
        sweep_among_shapes(from, &s);
}

/* Rings that go round a place at uneven distances, or that are scribbles. Some have more sides than a depth
 * lists. */
static polygons draw_obstacles(source *from, const stage *s) {
    polygons set = {0};
    for (size_t rings = draw_one_in(from, 40) ? 0 : 1 + draw_below(from, 3); rings > 0; rings--) {
        const segdist_point centre = draw_near(from, s, s->origin, 4);
        const bool is_scribble = s->is_hard || draw_one_in(from, 2);
        const size_t count = !is_scribble && draw_one_in(from, 8) ? 80 : 1 + draw_below(from, 9);
        const double radius = draw_real(from, 0.2, 5), ripple = draw_real(from, 0, 1);
        for (size_t i = 0; i < count; i++)
            add_vertex(&set, is_scribble ? draw_near(from, s, centre, 6)
                                         : moved_on(s, centre, 2 * PI * (double)i / (double)count,
                                                    radius * (1 + ripple * (double)(i % 2)), 0));
        end_ring(&set);
        if (rings == 1 || draw_one_in(from, 2))
            end_polygon(&set);
    }
    return set;
}

void trial_depth(source *from) {
    static const double limits[] = {0, 1, INFINITY};
    stage s;
    draw_stage(from, &s);
    polygons set = draw_obstacles(from, &s);
    const region_model map = region_model_of(&set, (uint32_t)draw_below(from, 2), NULL);
    shape_model *model = draw_model(from, &s);
    const int32_t side = draw_one_in(from, 2) ? SEGDIST_INSIDE : SEGDIST_OUTSIDE;
    const double limit = s.scale * DRAW_FROM(from, limits);
    pose poses[MOST_POSES];
    const size_t count = draw_poses(from, &s, true, 4, poses);
    for (size_t i = 0; i < count; i++) {
        spoil_points(from, COORDINATE_LIMIT, 30, &poses[i].origin, 1);
        if (i < 2)
            (void)check_region_contact(&map, side, model, poses[i], limit);
    }
    check_region_contact_batch(&map, side, model, poses, count, limit);
    shape_model_destroy(model);
    segdist_region_destroy(map.region);
    polygons_destroy(&set);
}
