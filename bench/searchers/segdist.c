/* This library's index and path. */
#include "harness/support.h"
#include "searchers/searcher.h"

#include <math.h>
#include <stdlib.h>

typedef struct handles {
    const map *lines;
    segdist_points vertices;
    segdist_options options;
    segdist_index *index;
    segdist_path *path;
} handles;

static void *load(const map *lines) {
    handles *own = allocate(1, sizeof *own);
    *own = (handles){.lines = lines,
                     .vertices = segdist_points_interleaved(lines->vertices, lines->vertex_count),
                     .options = SEGDIST_OPTIONS_INIT};
    return own;
}

static void *load_for_two_threads(const map *lines) {
    handles *own = load(lines);
    own->options.threads = 2;
    return own;
}

static void build_index(void *state) {
    handles *own = state;
    require_ok(segdist_index_create_lines(&own->vertices, own->lines->offsets, own->lines->line_count,
                                          &own->options, &own->index));
}

static void release_index(void *state) { segdist_index_destroy(((handles *)state)->index); }

static void search_index_singly(void *state, const queries *batch, void *answers) {
    const segdist_index *index = ((handles *)state)->index;
    for (size_t i = 0; i < batch->count; i++) {
        segdist_hit hit;
        segdist_index_nearest(index, batch->points[i], INFINITY, &hit);
        ((double *)answers)[i] = hit.distance;
    }
}

static void search_index(void *state, const queries *batch, void *answers) {
    const segdist_points points = segdist_points_interleaved(batch->points, batch->count);
    require_ok(segdist_index_nearest_many(((handles *)state)->index, &points, INFINITY, answers));
}

static void build_path(void *state) {
    handles *own = state;
    require_ok(segdist_path_create(&own->vertices, 0, &own->options, &own->path));
}

static void release_path(void *state) { segdist_path_destroy(((handles *)state)->path); }

static void search_path_singly(void *state, const queries *batch, void *answers) {
    const segdist_path *path = ((handles *)state)->path;
    for (size_t i = 0; i < batch->count; i++) {
        segdist_frenet match;
        segdist_path_project(path, batch->points[i], NULL, &match);
        ((double *)answers)[i] = match.distance;
    }
}

static void search_path(void *state, const queries *batch, void *answers) {
    const segdist_points points = segdist_points_interleaved(batch->points, batch->count);
    require_ok(segdist_path_project_many(((handles *)state)->path, &points, NULL, answers));
}

#define INDEX .unload = free, .build = build_index, .release = release_index
#define PATH .unload = free, .build = build_path, .release = release_path
#define ANSWERS(type) .answer_size = sizeof(type), .distance_offset = offsetof(type, distance)

const searcher index_single = {"segdist", load, INDEX, .search = search_index_singly,
                               .answer_size = sizeof(double)};
const searcher index_batch = {"segdist batch", load, INDEX, .search = search_index, ANSWERS(segdist_hit)};
const searcher index_two_threads = {"two threads", load_for_two_threads, INDEX, .search = search_index,
                                    ANSWERS(segdist_hit)};
const searcher path_single = {"segdist path", load, PATH, .search = search_path_singly,
                              .answer_size = sizeof(double)};
const searcher path_batch = {"segdist path batch", load, PATH, .search = search_path,
                             ANSWERS(segdist_frenet)};
const searcher path_two_threads = {"two threads", load_for_two_threads, PATH, .search = search_path,
                                   ANSWERS(segdist_frenet)};
