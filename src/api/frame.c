/* The functions of frame.h. */
#include <segdist/frame.h>

#include <stdalign.h>

#include "api/dispatch.h"
#include "batch/driver.h"
#include "frame/spline.h"
#include "platform/options.h"
#include "segment/view.h"

/* The block holds the curve, and after it the knots of a spline. A new spline is solved there before the
 * curve is touched, so a line that is refused leaves the frame as it was. */
struct segdist_frame {
    curve line;
    uint32_t capacity; /* How many vertices the block at line.chords.tree.leaves has room for. */
    segdist_options options;
};

static uint64_t block_size(uint32_t capacity) {
    return segdist__curve_size(capacity) + ((uint64_t)capacity + 1) * sizeof(knot);
}

static void release_block(const segdist_frame *frame, void *block, uint32_t capacity) {
    segdist__release(&frame->options, block, block_size(capacity), CACHE_LINE);
}

/* Makes the frame run through the vertices, in a larger block if they need one. */
static segdist_status adopt(segdist_frame *frame, const segdist_points *vertices) {
    curve *line = &frame->line;
    const bool grows = vertices->count > frame->capacity;
    const uint32_t capacity = grows ? (uint32_t)vertices->count : frame->capacity;
    void *block = grows ? segdist__allocate(&frame->options, block_size(capacity), CACHE_LINE)
                        : line->chords.tree.leaves;
    if (!block)
        return SEGDIST_ERROR_NO_MEMORY;
    spline solved = {(void *)((char *)block + segdist__curve_size(capacity)), 0, line->chords.closed};
    if (!segdist__spline_solve(&solved, vertices)) {
        if (grows)
            release_block(frame, block, capacity);
        return SEGDIST_ERROR_DEGENERATE;
    }
    if (grows)
        release_block(frame, line->chords.tree.leaves, frame->capacity);
    line->chords.tree.leaves = block;
    frame->capacity = capacity;
    segdist__curve_trace(line, &solved);
    kernels()->fit_arcs(line);
    segdist__curve_measure(line);
    kernels()->bound_headings(&line->chords.tree, line->chords.headings);
    kernels()->bound_clearance(line);
    return SEGDIST_OK;
}

segdist_status segdist_frame_create(const segdist_points *vertices, uint32_t flags,
                                    const segdist_options *options, segdist_frame **out) {
    if (!out)
        return SEGDIST_ERROR_ARGUMENT;
    *out = NULL;
    segdist_options chosen;
    if ((flags != 0 && flags != SEGDIST_PATH_CLOSED) || !segdist__read_options(options, &chosen))
        return SEGDIST_ERROR_ARGUMENT;
    segdist_status status = polyline_status(vertices);
    if (status != SEGDIST_OK)
        return status;
    segdist_frame *frame = segdist__allocate(&chosen, sizeof *frame, alignof(segdist_frame));
    if (!frame)
        return SEGDIST_ERROR_NO_MEMORY;
    *frame = (segdist_frame){.line.chords.closed = flags != 0, .options = chosen};
    status = adopt(frame, vertices);
    if (status == SEGDIST_OK)
        *out = frame;
    else
        segdist_frame_destroy(frame);
    return status;
}

segdist_status segdist_frame_set(segdist_frame *frame, const segdist_points *vertices) {
    const segdist_status status = frame ? polyline_status(vertices) : SEGDIST_ERROR_ARGUMENT;
    return status == SEGDIST_OK ? adopt(frame, vertices) : status;
}

void segdist_frame_destroy(segdist_frame *frame) {
    if (!frame)
        return;
    release_block(frame, frame->line.chords.tree.leaves, frame->capacity);
    segdist__release(&frame->options, frame, sizeof *frame, alignof(segdist_frame));
}

double segdist_frame_length(const segdist_frame *frame) {
    return frame ? frame->line.chords.length : NOT_A_NUMBER;
}

segdist_status segdist_frame_at(const segdist_frame *frame, double s, double l, segdist_station *out) {
    if (!out)
        return SEGDIST_ERROR_ARGUMENT;
    const segdist_status status = frame ? range_status((segdist_point){s, l}) : SEGDIST_ERROR_ARGUMENT;
    if (status != SEGDIST_OK)
        return no_station(status, out);
    kernels()->frame_at(&frame->line, s, l, out);
    return SEGDIST_OK;
}

typedef struct station_batch {
    const curve *line;
    const path_filter *kept;
    segdist_station *out;
} station_batch;

static void place_run(void *context, const query_run *run, size_t offset) {
    const station_batch *job = context;
    kernels()->frame_at_run(job->line, run->points, run->first, run->end, job->out + offset);
}

segdist_status segdist_frame_at_many(const segdist_frame *frame, const segdist_points *sl,
                                     segdist_station *out) {
    if (!frame || !is_answerable(sl, out))
        return SEGDIST_ERROR_ARGUMENT;
    segdist__run_batch(&(batch_job){.points = sl,
                                    .answer = place_run,
                                    .context = &(station_batch){&frame->line, NULL, out},
                                    .thread_share = STATIONS_A_THREAD},
                       &frame->options);
    return SEGDIST_OK;
}

INLINE bool read_filter(const segdist_frame *frame, const segdist_filter *given, path_filter *kept) {
    return frame && read_path_filter(&frame->line.chords, given, ALL_FILTERS, kept);
}

segdist_status segdist_frame_project(const segdist_frame *frame, segdist_point p,
                                     const segdist_filter *filter, segdist_station *out) {
    if (!out)
        return SEGDIST_ERROR_ARGUMENT;
    path_filter kept;
    const segdist_status status =
        read_filter(frame, filter, &kept) ? range_status(p) : SEGDIST_ERROR_ARGUMENT;
    curve_point nearest;
    return status == SEGDIST_OK ? kernels()->frame_project(&frame->line, p, &kept, &nearest, out)
                                : no_station(status, out);
}

static void project_run(void *context, const query_run *run, size_t offset) {
    const station_batch *job = context;
    kernels()->frame_project_run(job->line, run, job->kept, job->out + offset);
}

segdist_status segdist_frame_project_many(const segdist_frame *frame, const segdist_points *p,
                                          const segdist_filter *filter, segdist_station *out) {
    path_filter kept;
    if (!read_filter(frame, filter, &kept) || !is_answerable(p, out))
        return SEGDIST_ERROR_ARGUMENT;
    run_tree_searches(&frame->line.chords.tree, p, &frame->options, project_run,
                      &(station_batch){&frame->line, &kept, out});
    return SEGDIST_OK;
}

typedef struct extent_batch {
    const curve *line;
    const segdist_shape *shape;
    segdist_placements at;
    path_filter kept;
    segdist_extent *out;
} extent_batch;

static void extent_run(void *context, const query_run *run, size_t offset) {
    const extent_batch *job = context;
    for (size_t i = offset + run->first; i < offset + run->end; i++) {
        const placement where = placement_at(&job->at, i);
        if (placement_status(job->shape, where) == SEGDIST_OK)
            kernels()->frame_extent(job->line, job->shape, where, &job->kept, &job->out[i]);
        else
            job->out[i] = BLANK_EXTENT;
    }
}

segdist_status segdist_frame_extent(const segdist_frame *frame, const segdist_shape *shape,
                                    const segdist_placements *at, const segdist_filter *filter,
                                    segdist_extent *out) {
    extent_batch job = {.shape = shape, .out = out};
    if (!shape || !read_filter(frame, filter, &job.kept) || !segdist__read_placements(at, &job.at) ||
        !is_answerable(&job.at.origins, out))
        return SEGDIST_ERROR_ARGUMENT;
    job.line = &frame->line;
    segdist__run_batch(&(batch_job){.points = &job.at.origins,
                                    .answer = extent_run,
                                    .context = &job,
                                    .thread_share = EXTENTS_A_THREAD},
                       &frame->options);
    return SEGDIST_OK;
}
