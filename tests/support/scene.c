#include "scene.h"

#include "report.h"
#include "values.h"

#include <math.h>
#include <stdlib.h>

#if defined(__SSE2__)
#include <pmmintrin.h>
#endif

/* The third keeps the ties of a lattice exact while they slant, and the last rounds them into near ties. */
const placement placements[PLACEMENT_COUNT] = {
    {"as drawn", {1, 0}, {0, 0}},
    {"scaled by 0.05", {0.05, 0}, {0, 0}},
    {"turned on a lattice", {4, 3}, {1000, -3000}},
    {"turned, at UTM", {0.8660254037844386, 0.5}, {587000.1, 4141000.7}}};

scene scene_begin(question asked, const placement *where) {
    return (scene){.question = asked, .where = where, .random = source_seeded(11), .weight = 1};
}

static void append(point_list *list, const placement *where, segdist_point p) {
    if ((list->count & (list->count - 1)) == 0) {
        segdist_point *grown = realloc(list->points, (2 * list->count + 1) * sizeof p);
        REQUIRE(grown != NULL);
        list->points = grown;
    }
    const segdist_point u = where->axis;
    list->points[list->count++] =
        xy(where->origin.x + (p.x * u.x - p.y * u.y), where->origin.y + (p.x * u.y + p.y * u.x));
}

void scene_add_segment(scene *s, segdist_point a, segdist_point b) {
    append(&s->ends, s->where, a);
    append(&s->ends, s->where, b);
}

void scene_add_query(scene *s, segdist_point p) { append(&s->queries, s->where, p); }

static void flush_subnormals(bool on) {
#if defined(__SSE2__)
    _MM_SET_FLUSH_ZERO_MODE(on ? _MM_FLUSH_ZERO_ON : _MM_FLUSH_ZERO_OFF);
    _MM_SET_DENORMALS_ZERO_MODE(on ? _MM_DENORMALS_ZERO_ON : _MM_DENORMALS_ZERO_OFF);
#else
    (void)on;
#endif
}

static segdist_points every_other(const point_list *list, size_t first) {
    const segdist_point *p = list->points + first;
    return (segdist_points){&p->x, &p->y, list->count / 2, 2 * sizeof *p, SEGDIST_F64, 0};
}

static void build_map(scene *s) {
    const segdist_points all = segdist_points_interleaved(s->ends.points, s->ends.count);
    const segdist_points a = every_other(&s->ends, 0), b = every_other(&s->ends, 1);
    flush_subnormals(s->flushes_in_build);
    const segdist_status status = s->question >= PROJECT ? segdist_path_create(&all, 0, NULL, &s->path)
                                                         : segdist_index_create(&a, &b, NULL, &s->index);
    flush_subnormals(false);
    REQUIRE(status == SEGDIST_OK);
}

void scene_build(scene *s) {
    if (s->ends.count > 0) {
        build_map(s);
    }
    s->filter = (segdist_filter){sizeof s->filter, s->heading_error > 0 ? SEGDIST_FILTER_HEADING : 0,
                                 .heading = atan2(s->where->axis.y, s->where->axis.x),
                                 .max_heading_error = s->heading_error};
    s->answers = NEW_ARRAY(segdist_frenet, s->queries.count + 8);
    s->tolerances = NEW_ARRAY(double, s->queries.count);
    const segdist_point *q = s->queries.points;
    for (size_t i = 0; s->question == ON_SEGMENT && i < s->queries.count; i += 3) {
        s->tolerances[i] = segdist_distance(q[i], q[i + 1], q[i + 2]) * s->tolerance_share;
    }
}

void scene_destroy(scene *s) {
    segdist_index_destroy(s->index);
    segdist_path_destroy(s->path);
    free(s->ends.points);
    free(s->queries.points);
    free(s->tolerances);
    free(s->answers);
}

static size_t points_for(question asked) {
    static const size_t counts[] = {
        [NEAREST_TO_EDGE] = 2, [RAY] = 2,        [RAYS_AT_ONCE] = 2,  [DISC] = 2,        [SLIDE] = 2,
        [FARTHEST] = 2,        [ON_SEGMENT] = 3, [PAIR_DISTANCE] = 4, [PAIR_CLOSEST] = 4};
    return counts[asked] > 0 ? counts[asked] : 1;
}

double scene_query_count(const scene *s) {
    return (double)s->queries.count / (double)points_for(s->question) * s->weight;
}

static segdist_status ask_one(const scene *s, size_t i) {
    const segdist_point *q = s->queries.points + i;
    void *out = s->answers;
    size_t found = 0;
    static const segdist_search distinct = {sizeof distinct, SEGDIST_SEARCH_DISTINCT_LINES, NULL, NULL};
    static const segdist_search sliding = {sizeof sliding, SEGDIST_SEARCH_SLIDING, NULL, NULL};
    const double unit = s->where->axis.x;
    switch (s->question) {
    case NEAREST:
        return segdist_index_nearest(s->index, *q, INFINITY, out);
    case EIGHT_NEAREST:
        return segdist_index_k_nearest(s->index, *q, INFINITY, 8, out, &found);
    case NEAREST_TO_EDGE:
        return segdist_index_nearest_to_segment(s->index, q[0], q[1], INFINITY, out);
    case FOUR_LINES:
        return segdist_index_search(s->index, *q, INFINITY, 4, &distinct, out);
    case RAY:
    case DISC:
        return segdist_index_cast(s->index, q[0], q[1], s->question == DISC ? unit / 4 : 0, NULL, out);
    case SLIDE:
        return segdist_index_cast(s->index, q[0], q[1], hypot(unit, s->where->axis.y), &sliding, out);
    case FARTHEST:
        return segdist_index_farthest(s->index, &(segdist_points){&q->x, &q->y, 2, sizeof *q, SEGDIST_F64, 0},
                                      0, out);
    case PROJECT:
        return segdist_path_project(s->path, *q, s->filter.flags ? &s->filter : NULL, out);
    case ON_SEGMENT:
        return segdist_on_segment(q[0], q[1], q[2], s->tolerances[i]);
    case PAIR_DISTANCE:
        return segdist_pair_distance(q[0], q[1], q[2], q[3]) >= 0 ? SEGDIST_OK : SEGDIST_ERROR_NOT_FINITE;
    default:
        return segdist_pair_closest(q[0], q[1], q[2], q[3], out);
    }
}

void scene_ask(const scene *s) {
    const segdist_points all = segdist_points_interleaved(s->queries.points, s->queries.count);
    if (s->question == NEAREST_MANY) {
        REQUIRE(segdist_index_nearest_many(s->index, &all, INFINITY, (segdist_hit *)s->answers) ==
                SEGDIST_OK);
    } else if (s->question == RAYS_AT_ONCE) {
        const segdist_points from = every_other(&s->queries, 0), to = every_other(&s->queries, 1);
        REQUIRE(segdist_index_cast_many(s->index, &from, &to, 0, NULL, (segdist_impact *)s->answers) ==
                SEGDIST_OK);
    } else if (s->question == PROJECT_MANY) {
        REQUIRE(segdist_path_project_many(s->path, &all, &s->filter, s->answers) == SEGDIST_OK);
    } else {
        for (size_t i = 0, step = points_for(s->question); i < all.count; i += step) {
            REQUIRE(ask_one(s, i) >= 0);
        }
    }
}
