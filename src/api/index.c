#include <segdist/index.h>

#include "api/dispatch.h"
#include "batch/schedule.h"
#include "index/build.h"

static segdist_status build(const build_input *input, const segdist_options *options, segdist_index **out) {
    *out = segdist__index_build(input, options);
    return *out ? SEGDIST_OK : SEGDIST_ERROR_NO_MEMORY;
}

segdist_status segdist_index_create(const segdist_points *a, const segdist_points *b,
                                    const segdist_options *options, segdist_index **out) {
    if (!out)
        return SEGDIST_ERROR_ARGUMENT;
    *out = NULL;
    segdist_options chosen;
    segdist_points ends[2];
    if (!segdist__read_options(options, &chosen) ||
        !views_match_up((const segdist_points *[]){a, b}, 2, ends))
        return SEGDIST_ERROR_ARGUMENT;
    segdist_status status = ends[0].count > MAX_VERTICES ? SEGDIST_ERROR_TOO_LARGE : SEGDIST_OK;
    for (int i = 0; i < 2 && status == SEGDIST_OK; i++)
        status = view_range_status(&ends[i], 0, ends[i].count);
    return status == SEGDIST_OK ? build(&(build_input){ends[0], ends[1], NULL, 0}, &chosen, out) : status;
}

static bool offsets_are_valid(const int32_t *offsets, size_t line_count, size_t vertex_count) {
    if (offsets[0] < 0)
        return false;
    for (size_t line = 0; line < line_count; line++)
        if (offsets[line] > offsets[line + 1])
            return false;
    return (size_t)offsets[line_count] <= vertex_count;
}

segdist_status segdist_index_create_lines(const segdist_points *vertices, const int32_t *offsets,
                                          size_t line_count, const segdist_options *options,
                                          segdist_index **out) {
    static const int32_t no_lines[] = {0};
    if (!out)
        return SEGDIST_ERROR_ARGUMENT;
    *out = NULL;
    segdist_options chosen;
    if (!segdist__read_options(options, &chosen) || !view_is_valid(vertices))
        return SEGDIST_ERROR_ARGUMENT;
    if (vertices->count > MAX_VERTICES || line_count > MAX_VERTICES)
        return SEGDIST_ERROR_TOO_LARGE;
    if (!offsets && line_count == 0)
        offsets = no_lines;
    if (!offsets || !offsets_are_valid(offsets, line_count, vertices->count))
        return SEGDIST_ERROR_ARGUMENT;
    segdist_status status = view_range_status(vertices, (size_t)offsets[0], (size_t)offsets[line_count]);
    if (status != SEGDIST_OK)
        return status;
    return build(&(build_input){*vertices, *vertices, offsets, line_count}, &chosen, out);
}

void segdist_index_destroy(segdist_index *index) {
    if (index)
        segdist__release(&index->options, index, segdist_index_memory(index), CACHE_LINE);
}

size_t segdist_index_segment_count(const segdist_index *index) {
    return index ? (size_t)index->trees[PRIMARY].count + index->trees[DUPLICATES].count : 0;
}

size_t segdist_index_memory(const segdist_index *index) {
    return index ? (size_t)segdist__index_size(index) : 0;
}

static segdist_status query_status(const segdist_index *index, segdist_point p, double max_distance) {
    return index && is_limit(max_distance) ? range_status(p) : SEGDIST_ERROR_ARGUMENT;
}

segdist_status segdist_index_nearest(const segdist_index *index, segdist_point p, double max_distance,
                                     segdist_hit *out) {
    if (!out)
        return SEGDIST_ERROR_ARGUMENT;
    segdist_status status = query_status(index, p, max_distance);
    return status == SEGDIST_OK ? kernels()->nearest(index, p, max_distance, out) : no_hit(status, out);
}

typedef struct nearest_batch {
    const segdist_index *index;
    double max_distance;
    segdist_hit *out;
} nearest_batch;

static void answer_run(void *context, const query_run *run, size_t offset) {
    const nearest_batch *job = context;
    kernels()->nearest_run(job->index, run, job->max_distance, job->out + offset);
}

segdist_status segdist_index_nearest_many(const segdist_index *index, const segdist_points *p,
                                          double max_distance, segdist_hit *out) {
    if (!index || !is_limit(max_distance) || !is_answerable(p, out))
        return SEGDIST_ERROR_ARGUMENT;
    segdist__schedule(&index->trees[PRIMARY], p, &index->options, answer_run,
                      &(nearest_batch){index, max_distance, out});
    return SEGDIST_OK;
}

/* Checks the arguments of a search for several segments, and zeroes its count. */
static segdist_status collection_status(const segdist_index *index, segdist_point p, double max_distance,
                                        size_t capacity, const segdist_hit *out, size_t *count) {
    if (!count)
        return SEGDIST_ERROR_ARGUMENT;
    *count = 0;
    return out || capacity == 0 ? query_status(index, p, max_distance) : SEGDIST_ERROR_ARGUMENT;
}

segdist_status segdist_index_k_nearest(const segdist_index *index, segdist_point p, double max_distance,
                                       size_t k, segdist_hit *out, size_t *found) {
    segdist_status status = collection_status(index, p, max_distance, k, out, found);
    if (status != SEGDIST_OK)
        return status;
    if (k == 0)
        return kernels()->nearest(index, p, max_distance, &(segdist_hit){.segment = 0});
    *found = kernels()->k_nearest(index, p, max_distance, k, out);
    return *found > 0 ? SEGDIST_OK : SEGDIST_NO_MATCH;
}

segdist_status segdist_index_within(const segdist_index *index, segdist_point p, double radius,
                                    size_t capacity, segdist_hit *out, size_t *total) {
    segdist_status status = collection_status(index, p, radius, capacity, out, total);
    if (status != SEGDIST_OK)
        return status;
    *total = kernels()->within(index, p, radius, capacity, out);
    return *total > 0 ? SEGDIST_OK : SEGDIST_NO_MATCH;
}

segdist_status segdist_index_nearest_to_segment(const segdist_index *index, segdist_point a, segdist_point b,
                                                double max_distance, segdist_hit *out) {
    if (!out)
        return SEGDIST_ERROR_ARGUMENT;
    segdist_status status = query_status(index, a, max_distance);
    if (status == SEGDIST_OK)
        status = range_status(b);
    if (status != SEGDIST_OK)
        return no_hit(status, out);
    return kernels()->nearest_to_segment(index, (segment_ends){a, b}, max_distance, out);
}
