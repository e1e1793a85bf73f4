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

/* What a batch of points asks. Each has k hits in `out`. */
typedef struct point_batch {
    const segdist_index *index;
    segdist_search search;
    double max_distance;
    size_t k;
    segdist_hit *out;
} point_batch;

static void nearest_run(void *context, const query_run *run, size_t offset) {
    const point_batch *job = context;
    kernels()->nearest_run(job->index, run, job->max_distance, &(element_search){&job->search, offset},
                           job->out + offset);
}

segdist_status segdist_index_nearest_many(const segdist_index *index, const segdist_points *p,
                                          double max_distance, segdist_hit *out) {
    if (!index || !is_limit(max_distance) || !is_answerable(p, out))
        return SEGDIST_ERROR_ARGUMENT;
    run_tree_searches(&index->trees[PRIMARY], p, &index->options, nearest_run,
                      &(point_batch){index, no_search, max_distance, 1, out});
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

/* Answers one element. If `status`, which comes from checking its arguments, is an error, the hits are
 * blank. */
static segdist_status search_one(const point_batch *job, segdist_status status, segdist_point p,
                                 size_t position) {
    segdist_hit *out = job->out + position * job->k;
    size_t found = 0;
    if (status == SEGDIST_OK && job->k == 1 && !job->search.accept)
        return kernels()->nearest(job->index, p, job->max_distance, out);
    if (status == SEGDIST_OK) {
        found = kernels()->k_nearest(job->index, p, job->max_distance, job->k,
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
    point_batch job = {.index = index, .max_distance = max_distance, .k = k, .out = out};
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
    point_batch job = {.index = index, .max_distance = max_distance, .k = k, .out = out};
    if (!index || !is_limit(max_distance) || !is_answerable(p, out) || !can_hold_hits(p->count, k) ||
        !read_search(search, SEGDIST_SEARCH_DISTINCT_LINES, &job.search))
        return SEGDIST_ERROR_ARGUMENT;
    run_tree_searches(&index->trees[PRIMARY], p, &index->options, k == 1 ? nearest_run : search_run, &job);
    return SEGDIST_OK;
}

INLINE segdist_status read_cast(const segdist_index *index, double radius, const segdist_search *given,
                                segdist_search *known) {
    if (!index || !is_limit(radius) ||
        !read_search(given, SEGDIST_SEARCH_ANY | (radius > 0 ? SEGDIST_SEARCH_SLIDING : 0), known))
        return SEGDIST_ERROR_ARGUMENT;
    return radius <= MAX_COORDINATE ? SEGDIST_OK : SEGDIST_ERROR_TOO_LARGE;
}

segdist_status segdist_index_cast(const segdist_index *index, segdist_point from, segdist_point to,
                                  double radius, const segdist_search *search, segdist_impact *out) {
    if (!out)
        return SEGDIST_ERROR_ARGUMENT;
    segdist_search known;
    segdist_status status = read_cast(index, radius, search, &known);
    if (status == SEGDIST_OK)
        status = ends_status(from, to);
    if (status != SEGDIST_OK)
        return no_impact(status, out);
    return kernels()->cast(index, &(segment_ends){from, to}, radius, &(element_search){&known, 0}, out);
}

typedef struct index_casts {
    const segdist_index *index;
    cast_batch casts;
} index_casts;

static void cast_run(void *context, const query_run *run, size_t offset) {
    const index_casts *job = context;
    kernels()->cast_run(job->index, &job->casts, run, offset);
}

/* A fan is sorted by its ends, so that neighbouring beams share a walk. Other casts are sorted by their
 * starts, where their walks begin, but only on a map that is too large to stay in the cache. */
segdist_status segdist_index_cast_many(const segdist_index *index, const segdist_points *from,
                                       const segdist_points *to, double radius, const segdist_search *search,
                                       segdist_impact *out) {
    segdist_points ends[2];
    if (!views_match_up((const segdist_points *[]){from, to}, 2, ends) || !is_answerable(ends, out))
        return SEGDIST_ERROR_ARGUMENT;
    index_casts job = {index, {.from = ends[0], .to = ends[1], .radius = radius, .out = out}};
    const segdist_status status = read_cast(index, radius, search, &job.casts.search);
    if (status != SEGDIST_OK || ends->count == 0)
        return status;
    const bool is_fan = same_point(view_point(ends, 0), view_point(ends, ends->count - 1));
    batch_job casts = tree_search_job(&index->trees[PRIMARY], &ends[is_fan], cast_run, &job);
    if (!is_fan && index->count < MIN_SORTED_FOR_CASTS)
        casts.sorting.target_count = 0;
    segdist__run_batch(&casts, &index->options);
    return SEGDIST_OK;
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
