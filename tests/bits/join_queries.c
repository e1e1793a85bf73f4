/* The queries from polylines, and places on a path. */
#include "digest.h"
#include "input.h"
#include "queries.h"

#include <math.h>

/* The largest batch is big enough to be shared among threads. */
enum { VERTICES = 200, FEW_QUERIES = 60, MOST_QUERIES = 8301, CAPACITY = 20000 };

static segdist_point vertices[VERTICES], queries[MOST_QUERIES];
static int32_t offsets[MOST_QUERIES + 1];
static segdist_contact contacts[MOST_QUERIES];
static segdist_match matches[CAPACITY];

/* Fills `count` vertices with lines that follow the walk at a little distance, and returns how many. */
static size_t make_lines(terrain kind, size_t count) {
    size_t lines = 0;
    for (size_t filled = 0; filled < count; offsets[++lines] = (int32_t)filled) {
        const size_t size = random_below(lines % 8 == 1 ? 24 : 4);
        const size_t start = random_below(VERTICES - 25);
        for (size_t i = start; i < start + size && filled < count; i++) {
            const segdist_point p = random_point_against(kind, vertices[i], vertices[i + 1]);
            queries[filled++] = fabs(p.x) + fabs(p.y) < 1e99 ? p : vertices[i];
        }
    }
    return lines;
}

static void digest_join(const segdist_index *index, const segdist_points *view, size_t lines, double limit,
                        uint32_t flags) {
    const segdist_search search = {sizeof search, flags, NULL, NULL};
    size_t total;
    digest_integer(
        segdist_index_join(index, view, offsets, lines, limit, &search, CAPACITY, matches, &total));
    digest_integer((int64_t)total);
    for (size_t i = 0; i < total && i < CAPACITY; i++) {
        digest_integer(matches[i].query_segment);
        digest_integer(matches[i].query_line);
        digest_integer(matches[i].segment);
        digest_integer(matches[i].line);
    }
}

static void ask_index(const segdist_index *index, terrain kind) {
    const size_t count = kind == TERRAIN_UTM ? MOST_QUERIES : FEW_QUERIES;
    const size_t lines = make_lines(kind, count);
    const segdist_points view = segdist_points_interleaved(queries, count);
    require_ok(segdist_index_nearest_to_lines(index, &view, offsets, lines, HUGE_VAL, NULL, contacts));
    double limit = 0;
    for (const segdist_contact *c = contacts; c < contacts + lines; c++) {
        digest_point(c->on_query);
        digest_point(c->on_target);
        digest_point(c->normal);
        digest_double(c->distance);
        digest_integer(c->segment);
        digest_integer(c->query_segment);
        limit = limit == 0 && c->segment >= 0 ? c->distance : limit;
    }
    digest_join(index, &view, lines, limit, 0);
    digest_join(index, &view, lines, 0, SEGDIST_SEARCH_DISTINCT_LINES);
}

static void ask_path(const segdist_points *line, uint32_t flags) {
    segdist_path *path;
    require_ok(segdist_path_create(line, flags, NULL, &path));
    for (size_t i = 0; i < FEW_QUERIES; i++) {
        segdist_frenet place;
        require_ok(segdist_path_at(path, segdist_path_length(path) * (2 * random_fraction() - 0.5), &place));
        digest_point(place.point);
        digest_double(place.s);
        digest_double(place.t);
        digest_integer(place.segment);
        digest_integer(place.flags);
    }
    segdist_path_destroy(path);
}

void hash_join_queries(const segdist_options *options) {
    for (int kind = 0; kind <= TERRAIN_WIDE; kind++) {
        random_walk((terrain)kind, vertices, VERTICES);
        const segdist_points line = segdist_points_interleaved(vertices, VERTICES);
        segdist_index *index;
        require_ok(
            segdist_index_create_lines(&line, (const int32_t[]){0, 50, 120, VERTICES}, 3, options, &index));
        ask_index(index, (terrain)kind);
        ask_path(&line, (uint32_t)kind % 3);
        segdist_index_destroy(index);
    }
    digest_print("join", "walks");
}
