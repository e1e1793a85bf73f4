/* The functions of index.h that ask an index something. */
#include <segdist/index.h>

#include "api/dispatch.h"
#include "api/read_search.h"
#include "batch/driver.h"
#include "segment/view.h"

static const segdist_search no_search = SEGDIST_SEARCH_INIT;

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
    run_tree_searches(&index->trees[PRIMARY], p, &index->options, answer_run,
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
    *found = kernels()->k_nearest(index, p, max_distance, k, &(element_search){&no_search, 0}, out);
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
    const segdist_status status =
        index && is_limit(max_distance) ? ends_status(a, b) : SEGDIST_ERROR_ARGUMENT;
    if (status != SEGDIST_OK)
        return no_hit(status, out);
    return kernels()->nearest_to_segment(index, a, b, max_distance, out);
}

/* A batch whose elements are answered one at a time, in the order and on the threads that the driver
 * chooses. */
typedef struct element_batch {
    const segdist_index *index;
    segdist_search search;
    double limit; /* It is max_distance for a search, and the radius for a cast. */
    size_t k;
    segdist_points starts; /* Where each cast starts. The driver's points are the other ends. */
    void *out;
} element_batch;

/* Answers one element. If `status`, which comes from checking its arguments, is an error, the hits are
 * blank. */
static segdist_status search_one(const element_batch *job, segdist_status status, segdist_point p,
                                 size_t position) {
    segdist_hit *out = (segdist_hit *)job->out + position * job->k;
    size_t found = 0;
    if (status == SEGDIST_OK && job->k == 1 && !job->search.accept)
        return kernels()->nearest(job->index, p, job->limit, out);
    if (status == SEGDIST_OK) {
        found = kernels()->k_nearest(job->index, p, job->limit, job->k,
                                     &(element_search){&job->search, position}, out);
        status = SEGDIST_NO_MATCH;
    }
    for (size_t i = found; i < job->k; i++)
        no_hit(status, &out[i]);
    return found > 0 ? SEGDIST_OK : status;
}

static bool can_hold_hits(size_t count, size_t k) {
    return k > 0 && count <= PTRDIFF_MAX / sizeof(segdist_hit) / k;
}

segdist_status segdist_index_search(const segdist_index *index, segdist_point p, double max_distance,
                                    size_t k, const segdist_search *search, segdist_hit *out) {
    if (!out || k - 1 >= PTRDIFF_MAX / sizeof *out)
        return SEGDIST_ERROR_ARGUMENT;
    element_batch job = {.index = index, .limit = max_distance, .k = k, .out = out};
    const bool is_valid = read_search(search, SEGDIST_SEARCH_DISTINCT_LINES, &job.search);
    return search_one(&job, is_valid ? query_status(index, p, max_distance) : SEGDIST_ERROR_ARGUMENT, p, 0);
}

static void search_run(void *context, const query_run *run, size_t offset) {
    for (size_t i = run->first; i < run->end; i++) {
        const segdist_point p = view_point(run->points, position_in(run, i));
        search_one(context, range_status(p), p, offset + position_in(run, i));
    }
}

segdist_status segdist_index_search_many(const segdist_index *index, const segdist_points *p,
                                         double max_distance, size_t k, const segdist_search *search,
                                         segdist_hit *out) {
    element_batch job = {.index = index, .limit = max_distance, .k = k, .out = out};
    if (!index || !is_limit(max_distance) || !is_answerable(p, out) || !can_hold_hits(p->count, k) ||
        !read_search(search, SEGDIST_SEARCH_DISTINCT_LINES, &job.search))
        return SEGDIST_ERROR_ARGUMENT;
    if (k == 1 && !job.search.accept)
        return segdist_index_nearest_many(index, p, max_distance, out);
    run_tree_searches(&index->trees[PRIMARY], p, &index->options, search_run, &job);
    return SEGDIST_OK;
}

INLINE segdist_status read_cast(const segdist_index *index, double radius, const segdist_search *given,
                                segdist_search *known) {
    if (!index || !is_limit(radius) ||
        !read_search(given, SEGDIST_SEARCH_ANY | (radius > 0 ? SEGDIST_SEARCH_SLIDING : 0), known))
        return SEGDIST_ERROR_ARGUMENT;
    return radius <= MAX_COORDINATE ? SEGDIST_OK : SEGDIST_ERROR_TOO_LARGE;
}

INLINE segdist_status cast_one(const segdist_index *index, segment_ends move, double radius,
                               element_search asked, segdist_impact *out) {
    const segdist_status status = ends_status(move.a, move.b);
    return status == SEGDIST_OK ? kernels()->cast(index, move, radius, &asked, out) : no_impact(status, out);
}

segdist_status segdist_index_cast(const segdist_index *index, segdist_point from, segdist_point to,
                                  double radius, const segdist_search *search, segdist_impact *out) {
    if (!out)
        return SEGDIST_ERROR_ARGUMENT;
    segdist_search known;
    const segdist_status status = read_cast(index, radius, search, &known);
    return status == SEGDIST_OK
               ? cast_one(index, (segment_ends){from, to}, radius, (element_search){&known, 0}, out)
               : no_impact(status, out);
}

/* Answers the casts from `first` on that are good and start at one point, as a fan if they can be. Returns
 * their count, which is at least 1. */
static size_t cast_some(const element_batch *job, const query_run *run, size_t first, size_t offset) {
    const segdist_point from = view_point(&job->starts, offset + position_in(run, first));
    segdist_point ends[MAX_FAN];
    segdist_impact *all = job->out, *out[MAX_FAN];
    unsigned count = 0;
    for (; count < MAX_FAN && first + count < run->end; count++) {
        const size_t position = position_in(run, first + count);
        ends[count] = view_point(run->points, position);
        out[count] = all + offset + position;
        if (!is_within_range(ends[count]) || !same_point(from, view_point(&job->starts, offset + position)))
            break;
    }
    uint32_t answered = 0;
    if (count >= MIN_FAN && job->limit == 0 && is_within_range(from)) {
        for (unsigned i = count; i < MAX_FAN; i++) {
            ends[i] = ends[count - 1];
            out[i] = out[count - 1];
        }
        answered = kernels()->cast_fan(job->index, from, ends, count, out);
        /* The first of all segments is also the first of those that count, unless it is refused. */
        FOR_EACH_BIT (i, job->search.accept ? answered : 0)
            if (out[i]->segment >= 0 && !job->search.accept(job->search.context, (size_t)(out[i] - all),
                                                            out[i]->segment, out[i]->line))
                answered &= ~(1U << i);
    }
    count += count == 0;
    FOR_EACH_BIT (i, ~answered & UINT32_MAX >> (MAX_FAN - count)) {
        const size_t position = (size_t)(out[i] - all);
        cast_one(job->index, (segment_ends){view_point(&job->starts, position), ends[i]}, job->limit,
                 (element_search){&job->search, position}, out[i]);
    }
    return count;
}

static void cast_run(void *context, const query_run *run, size_t offset) {
    for (size_t i = run->first; i < run->end;)
        i += cast_some(context, run, i, offset);
}

segdist_status segdist_index_cast_many(const segdist_index *index, const segdist_points *from,
                                       const segdist_points *to, double radius, const segdist_search *search,
                                       segdist_impact *out) {
    element_batch job = {.index = index, .limit = radius, .out = out};
    segdist_points ends[2];
    if (!views_match_up((const segdist_points *[]){from, to}, 2, ends) || !is_answerable(ends, out))
        return SEGDIST_ERROR_ARGUMENT;
    const segdist_status status = read_cast(index, radius, search, &job.search);
    job.starts = ends[0];
    if (status == SEGDIST_OK)
        run_tree_searches(&index->trees[PRIMARY], &ends[1], &index->options, cast_run, &job);
    return status;
}

segdist_status segdist_index_farthest(const segdist_index *index, const segdist_points *polyline,
                                      double tolerance, segdist_contact *out) {
    if (!out)
        return SEGDIST_ERROR_ARGUMENT;
    const segdist_status status =
        index && is_limit(tolerance) ? polyline_status(polyline) : SEGDIST_ERROR_ARGUMENT;
    if (status != SEGDIST_OK || index->count == 0)
        return no_contact(status != SEGDIST_OK ? status : SEGDIST_NO_MATCH, out);
    kernels()->farthest(index, polyline, tolerance, out);
    return SEGDIST_OK;
}
