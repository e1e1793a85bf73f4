#include "workload.h"

#include "join_workload.h"
#include "mix.h"
#include "refusal.h"
#include "report.h"
#include "sweep_workload.h"
#include "values.h"

#include <math.h>

workload workload_create(const segdist_point *vertices, size_t count, const segdist_options *options) {
    workload work;
    const segdist_points view = segdist_points_interleaved(vertices, count);
    const int32_t offsets[] = {0, (int32_t)count};
    REQUIRE(segdist_segment_create(vertices[0], vertices[1], options, &work.segment) == SEGDIST_OK);
    REQUIRE(segdist_index_create_lines(&view, offsets, 1, options, &work.index) == SEGDIST_OK);
    REQUIRE(segdist_index_create_lines(&view, offsets, 1, options, &work.edited) == SEGDIST_OK);
    for (int32_t i = 0; i < 40; i++) {
        REQUIRE(segdist_index_put(work.edited, 2 * i, i, vertices[(size_t)i * 7 % count],
                                  vertices[(size_t)i % count]) == SEGDIST_OK);
        REQUIRE(segdist_index_remove(work.edited, 3 * i + 1) >= 0);
    }
    for (uint32_t flags = 0; flags < COUNT_OF(work.paths); flags++) {
        REQUIRE(segdist_path_create(&view, flags, options, &work.paths[flags]) == SEGDIST_OK);
    }
    work.regions = region_workload_create(vertices, count, options);
    work.shapes = shape_workload_create(vertices, count, options);
    work.frames = frame_workload_create(vertices, count, options);
    return work;
}

void workload_destroy(const workload *work) {
    region_workload_destroy(&work->regions);
    shape_workload_destroy(&work->shapes);
    frame_workload_destroy(&work->frames);
    segdist_segment_destroy(work->segment);
    segdist_index_destroy(work->index);
    segdist_index_destroy(work->edited);
    for (size_t i = 0; i < COUNT_OF(work->paths); i++) {
        segdist_path_destroy(work->paths[i]);
    }
}

/* A returned distance is the tolerance that is hardest to decide. */
static void run_point_and_pair(uint64_t *hash, segdist_point a, segdist_point b, segdist_point c,
                               segdist_point d) {
    segdist_closest_point closest;
    segdist_line_relation relation;
    segdist_closest_pair pair;
    segdist_point piece[2];
    mix_result(hash, segdist_closest(c, a, b, &closest), &closest, sizeof closest);
    mix_result(hash, segdist_relate(c, a, b, &relation), &relation, sizeof relation);
    mix_value(hash, segdist_distance_squared(c, a, b));
    mix_value(hash, segdist_side(c, a, b));
    mix_value(hash, segdist_on_segment(c, a, b, segdist_distance(c, a, b)));
    mix_value(hash, segdist_on_segment(c, a, b, INFINITY));
    mix_result(hash, segdist_pair_closest(a, b, c, d, &pair), &pair, sizeof pair);
    mix_result(hash, segdist_pair_intersection(a, b, c, d, piece), piece, sizeof piece);
    mix_value(hash, segdist_pair_intersects(a, b, c, d));
    for (int i = 0; i < 3; i++) {
        double t[2];
        /* Unlike the others, it refuses huge coordinates. */
        mix_value(hash, segdist_pair_clip(a, b, c, d, i * segdist_pair_distance(a, b, c, d), t));
        mix_value(hash, t[0]);
        mix_value(hash, t[1]);
    }
    mix_value(hash, segdist_pair_within(a, b, c, d, segdist_pair_distance(a, b, c, d)));
}

uint64_t run_free_functions(const segdist_point *points, size_t count, segdist_frenet *scratch) {
    uint64_t hash = 0;
    for (size_t i = 0; i + 3 < count; i++) {
        run_point_and_pair(&hash, points[i], points[i + 1], points[i + 2], points[i + 3]);
    }
    void *out = scratch;
    const size_t n = count - 2;
    const segdist_points p = segdist_points_interleaved(points + 2, n);
    const segdist_points all = segdist_points_interleaved(points, count);
    if (segdist_arc_lengths(&all, (const int32_t[]){0, (int32_t)count}, 1, out) == SEGDIST_OK) {
        mix(&hash, out, count * sizeof(double));
    }
    const double tolerances[] = {segdist_distance(points[2], points[0], points[1]), INFINITY};
    for (size_t one_segment = 0; one_segment < 2; one_segment++) {
        const segdist_points a = segdist_points_interleaved(points, one_segment ? 1 : n);
        const segdist_points b = segdist_points_interleaved(points + 1, one_segment ? 1 : n);
        mix_result(&hash, segdist_distance_many(&p, &a, &b, out), out, n * sizeof(double));
        mix_result(&hash, segdist_distance_squared_many(&p, &a, &b, out), out, n * sizeof(double));
        mix_result(&hash, segdist_closest_many(&p, &a, &b, out), out, n * sizeof(segdist_closest_point));
        mix_result(&hash, segdist_side_many(&p, &a, &b, out), out, n);
        for (size_t i = 0; i < COUNT_OF(tolerances); i++) {
            mix_result(&hash, segdist_on_segment_many(&p, &a, &b, tolerances[i], out), out, n);
        }
    }
    return hash;
}

static void run_segment(uint64_t *hash, const segdist_segment *segment, segdist_point p) {
    segdist_closest_point closest;
    segdist_line_relation relation;
    mix_result(hash, segdist_segment_closest(segment, p, &closest), &closest, sizeof closest);
    mix_result(hash, segdist_segment_relate(segment, p, &relation), &relation, sizeof relation);
    mix_value(hash, segdist_segment_distance_squared(segment, p));
    mix_value(hash, segdist_segment_side(segment, p));
    mix_value(hash, segdist_segment_within(segment, p, segdist_segment_distance(segment, p)));
    mix_value(hash, segdist_segment_center(segment).x);
    mix_value(hash, segdist_segment_direction(segment).x);
    mix_value(hash, segdist_segment_length(segment));
    mix_value(hash, segdist_segment_heading(segment));
}

static void run_index(uint64_t *hash, const segdist_index *index, segdist_point p, segdist_point q) {
    segdist_hit hits[5];
    size_t found = 0;
    mix_result(hash, segdist_index_nearest(index, p, INFINITY, hits), hits, sizeof hits[0]);
    const double distance = hits[0].distance;
    mix_result(hash, segdist_index_nearest(index, p, distance, hits), hits, sizeof hits[0]);
    mix_result(hash, segdist_index_nearest_to_segment(index, p, q, INFINITY, hits), hits, sizeof hits[0]);
    mix_result(hash, segdist_index_within(index, p, distance, COUNT_OF(hits), hits, &found), &found,
               sizeof found);
    REQUIRE(segdist_index_k_nearest(index, p, INFINITY, COUNT_OF(hits), hits, &found) == SEGDIST_OK);
    mix(hash, hits, found * sizeof hits[0]);

    const refusal distinct = {SEGDIST_SEARCH_DISTINCT_LINES, 2, 0}, sliding = {SEGDIST_SEARCH_SLIDING, 2, 0};
    const segdist_search searches[] = {search_with(&distinct), search_with(&sliding)};
    mix_result(hash, segdist_index_search(index, p, INFINITY, COUNT_OF(hits), &searches[0], hits), hits,
               sizeof hits);
    const double radius = distance < COORDINATE_LIMIT ? distance : COORDINATE_LIMIT;
    segdist_impact impact;
    mix_result(hash, segdist_index_cast(index, p, q, 0, NULL, &impact), &impact, sizeof impact);
    mix_result(hash, segdist_index_cast(index, p, p, 0, NULL, &impact), &impact, sizeof impact);
    mix_result(hash, segdist_index_cast(index, q, p, radius, NULL, &impact), &impact, sizeof impact);
    mix_result(hash, segdist_index_cast(index, p, q, radius, radius > 0 ? &searches[1] : NULL, &impact),
               &impact, sizeof impact);
    const segdist_point ends[] = {p, q};
    const segdist_points edge = segdist_points_interleaved(ends, 2);
    segdist_contact contact;
    mix_result(hash, segdist_index_farthest(index, &edge, distance, &contact), &contact, sizeof contact);
}

static segdist_filter filter_on(const segdist_path *path, uint32_t flags) {
    const double length = segdist_path_length(path);
    return (segdist_filter){sizeof(segdist_filter), flags, -length / 4, length / 2, 1, 2, length};
}

static void run_path(uint64_t *hash, const segdist_path *path, segdist_point p, uint32_t filter_flags) {
    const segdist_filter filter = filter_on(path, filter_flags);
    segdist_frenet frenet;
    segdist_pose pose;
    mix_result(hash, segdist_path_project(path, p, &filter, &frenet), &frenet, sizeof frenet);
    mix_result(hash, segdist_path_project(path, p, NULL, &frenet), &frenet, sizeof frenet);
    mix_result(hash, segdist_path_pose_at(path, frenet.s, frenet.l, &pose), &pose, sizeof pose);
    mix_result(hash, segdist_path_at(path, frenet.s, &frenet), &frenet, sizeof frenet);
}

uint64_t run_single_queries(const workload *work, const segdist_point *points, size_t count) {
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        run_segment(&hash, work->segment, points[i]);
        const segdist_index *index = i % 4 < 3 ? work->index : work->edited;
        run_index(&hash, index, points[i], points[(i + 1) % count]);
        run_join_queries(&hash, index, points[i], points[(i + 1) % count]);
        run_region_queries(&hash, &work->regions, index, points[i], points[(i + 1) % count]);
        run_shape_queries(&hash, &work->shapes, index, points[i], points[(i + 1) % count]);
        run_sweep_queries(&hash, &work->shapes, &work->regions, index, points[i], points[(i + 1) % count]);
        run_frame_queries(&hash, &work->frames, index, points[i], points[(i + 1) % count]);
        run_path(&hash, work->paths[i % COUNT_OF(work->paths)], points[i], (uint32_t)(1 + i % 7));
    }
    return hash;
}

uint64_t run_batches(const workload *work, const segdist_point *points, size_t count,
                     segdist_frenet *scratch) {
    uint64_t hash = 0;
    void *out = scratch;
    const size_t size = count * sizeof *scratch;
    const segdist_points p = segdist_points_interleaved(points, count);
    const segdist_points few = segdist_points_interleaved(points, count < 200 ? count : 200);
    mix_result(&hash, segdist_index_nearest_many(work->index, &p, INFINITY, out), out,
               count * sizeof(segdist_hit));
    const segdist_points half = segdist_points_interleaved(points, count / 2),
                         first = segdist_points_interleaved(points, 1);
    mix_result(&hash, segdist_index_search_many(work->edited, &half, INFINITY, 2, NULL, out), out,
               count / 2 * 2 * sizeof(segdist_hit));
    mix_result(&hash, segdist_index_cast_many(work->index, &first, &half, 0, NULL, out), out,
               half.count * sizeof(segdist_impact));
    run_join_batches(&hash, work->index, points, count, scratch);
    run_region_batches(&hash, &work->regions, work->index, points, count, scratch);
    run_shape_batches(&hash, &work->shapes, work->index, points, count, scratch);
    run_sweep_batches(&hash, &work->shapes, &work->regions, work->index, points, count, scratch);
    run_frame_batches(&hash, &work->frames, work->index, points, count, scratch);
    for (size_t i = 0; i < COUNT_OF(work->paths); i++) {
        static const uint32_t flags[] = {0, SEGDIST_FILTER_WINDOW, 7};
        const segdist_path *path = work->paths[i];
        const segdist_filter filter = filter_on(path, flags[i]);
        const double reach = segdist_path_length(path) / 64;
        mix_result(&hash, segdist_path_project_many(path, &p, &filter, out), out, size);
        mix_result(&hash, segdist_path_follow(path, &few, 0, reach, reach, NULL, out), out,
                   few.count * sizeof *scratch);
    }
    return hash;
}
