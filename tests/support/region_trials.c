#include "trials.h"

#include "check_region.h"
#include "trial_sizes.h"
#include "values.h"

#include <math.h>
#include <stdlib.h>

enum { LOCATED_POINTS = 40 };

static int by_x(const void *a, const void *b) {
    const segdist_point *p = a, *q = b;
    return p->x != q->x ? (p->x > q->x) - (p->x < q->x) : (p->y > q->y) - (p->y < q->y);
}

/* Rings that take the scene's points in turn, or that pick among near ones and so share borders. */
static polygons draw_polygons(source *from, const segdist_point *scene, size_t count) {
    static const int longest[] = {3, 6, 40, MOST_VERTICES};
    const int most = DRAW_FROM(from, longest);
    const size_t choice = 1 + 3 * draw_below(from, 3), rings_in_one = 1 + draw_below(from, 4);
    polygons set = {0};
    for (size_t next = 0; next < count;) {
        const size_t first = set.vertex_count;
        for (int left = draw_integer(from, 0, most); left > 0 && next < count; left--) {
            add_vertex(&set, scene[(next++ + draw_below(from, choice)) % count]);
        }
        if (set.vertex_count > first && draw_one_in(from, 3)) {
            add_vertex(&set, set.vertices[first]);
        }
        end_ring(&set);
        next += set.vertex_count == first;
        for (int i = 0; i < 2 && draw_one_in(from, rings_in_one + 8 * (size_t)i); i++) {
            end_polygon(&set);
        }
    }
    if (!draw_one_in(from, 8)) {
        end_polygon(&set);
    }
    if (set.polygon_count > 0 && draw_one_in(from, 8)) {
        set.polygon_offsets[0] = set.polygon_offsets[1] / 2;
    }
    return set;
}

static double nudged(source *from, double x) {
    return fmax(fmin(stepped(x, draw_integer(from, -1, 1)), COORDINATE_LIMIT), -COORDINATE_LIMIT);
}

/* A point of the scene, one that is level with it, or one along a segment; or a step from those. */
static segdist_point draw_query(source *from, const segdist_point *scene, size_t count) {
    const size_t i = draw_below(from, count - 1), kind = draw_below(from, 4);
    segdist_point p = scene[i];
    if (kind == 0) {
        p.x = scene[draw_below(from, count)].x;
    } else if (kind > 1) {
        const segdist_point q = scene[kind == 2 ? i + 1 : draw_below(from, count)];
        p = xy(p.x / 2 + q.x / 2, p.y / 2 + q.y / 2);
    }
    if (draw_one_in(from, 3)) {
        p.x = nudged(from, p.x);
        p.y = nudged(from, p.y);
    }
    return p;
}

void trial_region(source *from) {
    segdist_point scene[MOST_VERTICES + QUERY_COUNT];
    const size_t count = draw_vertex_count(from);
    draw_scene(from, COORDINATE_LIMIT, scene, count + QUERY_COUNT);
    if (draw_one_in(from, 2)) { /* for shorter edges */
        qsort(scene, count, sizeof *scene, by_x);
    }
    polygons set = draw_polygons(from, scene, count);
    const region_model model = region_model_of(&set, (uint32_t)draw_below(from, 2), NULL);
    for (size_t i = 0; i < LOCATED_POINTS; i++) {
        const segdist_point p = draw_query(from, scene, count + QUERY_COUNT);
        check_locate(&model, p, draw_below(from, 5));
    }
    segdist_signed_distance unlimited;
    for (size_t i = 0; i < CHECKED_QUERIES; i++) {
        const segdist_point p = draw_query(from, scene, count + QUERY_COUNT);
        (void)segdist_region_distance(model.region, p, INFINITY, &unlimited);
        check_signed_distance(&model, p, draw_limit(from, fabs(unlimited.distance)));
    }
    laid_out batch = draw_query_batch(from, scene + count);
    check_region_batches(model.region, &batch, draw_limit(from, fabs(unlimited.distance)));
    layout_destroy(&batch);
    segdist_region_destroy(model.region);
    polygons_destroy(&set);
}
