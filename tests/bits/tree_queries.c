/* The functions of index.h and path.h. */
#include "digest.h"
#include "input.h"
#include "queries.h"

#include <math.h>
#include <stdlib.h>

/* The largest scene is big enough for its builds and batches to be shared among threads. */
enum { MOST_VERTICES = 17001, MOST_QUERIES = 8301, SINGLE_QUERIES = 24, NEIGHBOURS = 20 };

static segdist_point vertices[MOST_VERTICES], queries[MOST_QUERIES];

static void digest_hits(const segdist_hit *hits, size_t count) {
    for (size_t i = 0; i < count; i++) {
        digest_point(hits[i].point);
        digest_double(hits[i].distance);
        digest_double(hits[i].t);
        digest_integer(hits[i].segment);
        digest_integer(hits[i].line);
    }
}

static int by_segment(const void *left, const void *right) {
    const int32_t a = ((const segdist_hit *)left)->segment, b = ((const segdist_hit *)right)->segment;
    return (a > b) - (a < b);
}

/* Kept apart from the answers, so that those can be compared between releases too. */
static uint64_t tree_order;

static void digest_tree_order(const segdist_hit *hits, size_t count) {
    for (size_t i = 0; i < count; i++)
        tree_order = (tree_order * 31 + (uint64_t)hits[i].segment) % INT64_MAX;
}

static void ask_index_singly(const segdist_index *index, segdist_point p, segdist_point q) {
    segdist_hit hits[NEIGHBOURS];
    size_t count;
    digest_integer(segdist_index_nearest_to_segment(index, p, q, HUGE_VAL, hits));
    digest_hits(hits, 1);
    digest_integer(segdist_index_nearest(index, p, HUGE_VAL, hits));
    digest_hits(hits, 1);
    digest_integer(segdist_index_nearest(index, p, hits[0].distance, hits));
    digest_hits(hits, 1);
    digest_integer(segdist_index_k_nearest(index, p, HUGE_VAL, sizeof hits / sizeof *hits, hits, &count));
    digest_hits(hits, count);

    /* The radius is on a boundary. The order of the hits follows the tree, which a release may change. */
    static segdist_hit all[MOST_VERTICES];
    double radius = count ? hits[random_below(count)].distance : 0;
    digest_integer(segdist_index_within(index, p, radius, MOST_VERTICES, all, &count));
    digest_integer((int64_t)count);
    digest_tree_order(all, count);
    qsort(all, count, sizeof *all, by_segment);
    digest_hits(all, count);
}

static void ask_index(const segdist_index *index, const segdist_points *points) {
    static segdist_hit hits[MOST_QUERIES];
    digest_integer((int64_t)segdist_index_segment_count(index));
    require_ok(segdist_index_nearest_many(index, points, HUGE_VAL, hits));
    digest_hits(hits, points->count);
    require_ok(segdist_index_nearest_many(index, points, 0.5, hits));
    digest_hits(hits, points->count);
    for (size_t i = 0; i < SINGLE_QUERIES; i++)
        ask_index_singly(index, queries[i], queries[i + 1]);
}

static int32_t accept_most(void *context, size_t query, int32_t segment, int32_t line) {
    (void)context;
    return (query + (size_t)segment + (size_t)line) % 3 != 0;
}

static void ask_casts(const segdist_index *index, const segdist_points *from, double radius,
                      const segdist_search *search) {
    segdist_impact impacts[SINGLE_QUERIES];
    const segdist_points to = segdist_points_interleaved(queries + 1, SINGLE_QUERIES);
    require_ok(segdist_index_cast_many(index, from, &to, radius, search, impacts));
    for (size_t i = 0; i < SINGLE_QUERIES; i++) {
        digest_hits(&(segdist_hit){impacts[i].point, impacts[i].fraction, impacts[i].t, impacts[i].segment,
                                   impacts[i].line},
                    1);
        digest_point(impacts[i].normal);
    }
}

/* The queries that came with 1.1. They draw no random numbers, so the older hashes stay comparable. */
static void ask_newer_queries(const segdist_index *index) {
    const segdist_points few = segdist_points_interleaved(queries, SINGLE_QUERIES),
                         one = segdist_points_interleaved(vertices + 2, 1);
    segdist_search search = {sizeof search, SEGDIST_SEARCH_DISTINCT_LINES, accept_most, NULL};
    segdist_hit hits[3 * SINGLE_QUERIES];
    require_ok(segdist_index_search_many(index, &few, HUGE_VAL, 3, &search, hits));
    digest_hits(hits, (size_t)3 * SINGLE_QUERIES);

    const double radius = segdist_distance(vertices[0], vertices[3], vertices[3]) / 4 + 0x1p-1074;
    search.flags = SEGDIST_SEARCH_SLIDING;
    ask_casts(index, &few, 0, NULL);
    ask_casts(index, &one, 0, NULL);
    ask_casts(index, &few, radius, NULL);
    ask_casts(index, &few, radius, &search);

    for (size_t i = 0; i < 4; i++) {
        const segdist_points edge = segdist_points_interleaved(queries + i, 2);
        segdist_contact contact;
        digest_integer(segdist_index_farthest(index, &edge, radius, &contact));
        digest_hits(
            &(segdist_hit){contact.on_query, contact.distance, 0, contact.segment, contact.query_segment}, 1);
        digest_point(contact.normal);
    }
}

static void ask_with_edits(size_t vertex_count, const segdist_options *options) {
    static double lengths[MOST_VERTICES];
    const int32_t count = (int32_t)vertex_count, offsets[] = {0, count / 3, count / 2, count};
    const segdist_points all = segdist_points_interleaved(vertices, vertex_count);
    require_ok(segdist_arc_lengths(&all, offsets, 3, lengths));
    for (size_t i = 0; i < vertex_count; i++)
        digest_double(lengths[i]);

    segdist_index *index;
    require_ok(segdist_index_create_lines(&all, offsets, 3, options, &index));
    ask_newer_queries(index);
    for (int32_t i = 0; i < 90 && count > 0; i++) {
        require_ok(
            segdist_index_put(index, 7 * i, i % 5, vertices[3 * i % count], vertices[(3 * i + 2) % count]));
        digest_integer(segdist_index_remove(index, 5 * i));
    }
    ask_newer_queries(index);
    segdist_index_destroy(index);
}

static void ask_indexes(size_t vertex_count, const segdist_points *points, const segdist_options *options) {
    segdist_index *index;
    segdist_points starts = segdist_points_interleaved(vertices, vertex_count - 1);
    segdist_points ends = segdist_points_interleaved(vertices + 1, vertex_count - 1);
    require_ok(segdist_index_create(&starts, &ends, options, &index));
    ask_index(index, points);
    segdist_index_destroy(index);

    const int32_t last = (int32_t)vertex_count - 1, offsets[] = {0, 1, 1, last / 3, last};
    require_ok(segdist_index_create_lines(&starts, offsets, 4, options, &index));
    ask_index(index, points);
    segdist_index_destroy(index);
}

static void digest_matches(const segdist_frenet *matches, size_t count) {
    for (size_t i = 0; i < count; i++) {
        digest_point(matches[i].point);
        digest_double(matches[i].distance);
        digest_double(matches[i].t);
        digest_double(matches[i].s);
        digest_double(matches[i].l);
        digest_integer(matches[i].segment);
        digest_integer(matches[i].flags);
    }
}

static segdist_filter random_filter(uint32_t flags, double length) {
    segdist_filter filter = SEGDIST_FILTER_INIT;
    filter.flags = flags;
    filter.s_min = length * (1.4 * random_fraction() - 0.2);
    filter.s_max = filter.s_min + length * 0.3 * random_fraction();
    filter.heading = 12 * random_fraction() - 6;
    filter.max_heading_error = 0.5 + random_fraction();
    filter.max_distance = length * 0.01 * random_fraction();
    return filter;
}

static void ask_path(const segdist_path *path, const segdist_points *points) {
    static segdist_frenet matches[MOST_QUERIES];
    double length = segdist_path_length(path);
    digest_double(length);
    require_ok(segdist_path_project_many(path, points, NULL, matches));
    digest_matches(matches, points->count);

    segdist_points few = segdist_points_interleaved(queries, SINGLE_QUERIES);
    for (uint32_t i = 0; i < SINGLE_QUERIES; i++) {
        segdist_filter filter = random_filter(i % 8, length);
        segdist_pose pose;
        digest_integer(segdist_path_project(path, queries[i], &filter, matches));
        digest_matches(matches, 1);
        digest_integer(segdist_path_pose_at(path, filter.s_min, filter.max_distance, &pose));
        digest_point(pose.point);
        if (i >= 8)
            continue;
        if (filter.flags & SEGDIST_FILTER_WINDOW)
            require_ok(segdist_path_project_many(path, &few, &filter, matches));
        else
            require_ok(segdist_path_follow(path, &few, 0, length / 64, length / 32, &filter, matches));
        digest_matches(matches, few.count);
    }
}

static void ask_paths(size_t vertex_count, const segdist_points *points, const segdist_options *options) {
    const uint32_t kinds[] = {0, SEGDIST_PATH_CLOSED, SEGDIST_PATH_EXTEND};
    segdist_points first = segdist_points_interleaved(vertices, 1);
    segdist_points all = segdist_points_interleaved(vertices, vertex_count);
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        segdist_path *path;
        require_ok(segdist_path_create(&first, kinds[i], options, &path));
        require_ok(segdist_path_set(path, &all));
        ask_path(path, points);
        segdist_path_destroy(path);
    }
}

static void hash_scene(const char *scene, terrain kind, size_t vertex_count, size_t query_count,
                       const segdist_options *options) {
    for (size_t i = 0; i < query_count; i++) {
        size_t start = random_below(vertex_count - 1);
        queries[i] = random_point_against(kind, vertices[start], vertices[start + 1]);
    }
    segdist_points points = segdist_points_interleaved(queries, query_count);

    ask_indexes(vertex_count, &points, options);
    digest_print("index", scene);
    ask_paths(vertex_count, &points, options);
    digest_print("path", scene);
    ask_with_edits(vertex_count, options);
    digest_print("edits", scene);
}

void hash_tree_queries(const segdist_options *options) {
    /* The last two go to the slow exact stage for nearly every segment. */
    const struct {
        const char *name;
        terrain kind;
        size_t vertex_count, query_count;
    } walks[] = {{"one leaf", TERRAIN_UNIT, 7, 101}, {"unit", TERRAIN_UNIT, 300, 601},
                 {"grid", TERRAIN_GRID, 200, 601},   {"UTM", TERRAIN_UTM, 300, 201},
                 {"wide", TERRAIN_WIDE, 30, 41},     {"subnormal", TERRAIN_SUBNORMAL, 12, 27}};
    for (size_t i = 0; i < sizeof walks / sizeof *walks; i++) {
        random_walk(walks[i].kind, vertices, walks[i].vertex_count);
        hash_scene(walks[i].name, walks[i].kind, walks[i].vertex_count, walks[i].query_count, options);
    }
    random_furrows(vertices, MOST_VERTICES);
    hash_scene("field", TERRAIN_UTM, MOST_VERTICES, MOST_QUERIES, options);
    digest_integer((int64_t)tree_order);
    digest_print("within", "order");
}
