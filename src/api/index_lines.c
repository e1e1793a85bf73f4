/* The functions of index.h whose queries are polylines. */
#include <segdist/index.h>

#include "api/dispatch.h"
#include "api/read_search.h"
#include "batch/driver.h"
#include "index/build_input.h"

/* Checks every argument but the coordinates, and completes `lines`, which holds the rest of them. */
static segdist_status read_lines(query_lines *lines, const segdist_points *vertices,
                                 const segdist_search *search, uint32_t allowed_flags) {
    if (!lines->index || !view_is_valid(vertices) || !is_limit(lines->max_distance) ||
        !read_search(search, allowed_flags, &lines->search))
        return SEGDIST_ERROR_ARGUMENT;
    lines->vertices = *vertices;
    if (lines->offsets)
        return segdist__offsets_status(&lines->offsets, lines->count, vertices->count);
    if (lines->count != vertices->count)
        return SEGDIST_ERROR_ARGUMENT;
    return lines->count <= MAX_VERTICES ? SEGDIST_OK : SEGDIST_ERROR_TOO_LARGE;
}

typedef struct nearest_lines_batch {
    query_lines lines;
    segdist_contact *out;
} nearest_lines_batch;

static void answer_lines(void *context, const query_run *run, size_t offset) {
    const nearest_lines_batch *job = context;
    for (size_t i = run->first; i < run->end; i++) {
        const size_t line = offset + position_in(run, i);
        const size_t first = first_vertex(&job->lines, line);
        const size_t end = first_vertex(&job->lines, line + 1);
        const segdist_status status =
            first < end ? view_range_status(&job->lines.vertices, first, end) : SEGDIST_NO_MATCH;
        if (status == SEGDIST_OK)
            kernels()->nearest_to_line(&job->lines, line, &job->out[line]);
        else
            no_contact(status, &job->out[line]);
    }
}

/* Polylines have no one point each that a view could give the driver, so they stay in their own order. A
 * thread's share is as many of them as have SEARCHES_A_THREAD vertices, and the driver needs at least 4. */
static void answer_polylines(nearest_lines_batch *job) {
    const query_lines *lines = &job->lines;
    const segdist_points unread = {.count = lines->count};
    const size_t vertices_a_line = vertex_count_of(lines) / (lines->count + 1) + 1;
    const batch_job polylines = {.points = &unread,
                                 .answer = answer_lines,
                                 .context = job,
                                 .thread_share = 4 + SEARCHES_A_THREAD / vertices_a_line};
    segdist__run_batch(&polylines, &lines->index->options);
}

segdist_status segdist_index_nearest_to_lines(const segdist_index *index, const segdist_points *vertices,
                                              const int32_t *offsets, size_t line_count, double max_distance,
                                              const segdist_search *search, segdist_contact *out) {
    nearest_lines_batch job = {
        {.index = index, .offsets = offsets, .count = line_count, .max_distance = max_distance}, out};
    const segdist_status status = out || line_count == 0
                                      ? read_lines(&job.lines, vertices, search, SEGDIST_SEARCH_ANY)
                                      : SEGDIST_ERROR_ARGUMENT;
    if (status != SEGDIST_OK)
        return status;
    if (offsets)
        answer_polylines(&job);
    else
        run_tree_searches(&index->trees[PRIMARY], vertices, &index->options, answer_lines, &job);
    return SEGDIST_OK;
}

segdist_status segdist_index_join(const segdist_index *index, const segdist_points *vertices,
                                  const int32_t *offsets, size_t line_count, double max_distance,
                                  const segdist_search *search, size_t capacity, segdist_match *out,
                                  size_t *total) {
    if (!total)
        return SEGDIST_ERROR_ARGUMENT;
    *total = 0;
    query_lines lines = {
        .index = index, .offsets = offsets, .count = line_count, .max_distance = max_distance};
    segdist_status status = out || capacity == 0
                                ? read_lines(&lines, vertices, search, SEGDIST_SEARCH_DISTINCT_LINES)
                                : SEGDIST_ERROR_ARGUMENT;
    if (status == SEGDIST_OK)
        status = view_range_status(vertices, first_vertex(&lines, 0), first_vertex(&lines, line_count));
    if (status != SEGDIST_OK)
        return status;
    match_list found = {out, capacity, 0};
    if (!segdist__join(&lines, kernels()->join_line, &found))
        return SEGDIST_ERROR_NO_MEMORY;
    *total = found.count;
    return *total > 0 ? SEGDIST_OK : SEGDIST_NO_MATCH;
}
