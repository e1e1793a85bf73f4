/* The functions of frame.h. */
#include <segdist/frame.h>

#include <stdalign.h>

#include "api/dispatch.h"
#include "api/frame_stored.h"
#include "batch/driver.h"
#include "frame/smooth.h"
#include "platform/options.h"
#include "segment/view.h"

/* The block holds the curve, and after it the knots of a spline. A new spline is solved there before the
 * curve is touched, so a line that is refused leaves the frame as it was. */
struct segdist_frame {
    curve line;
    uint32_t capacity; /* How many vertices the block at line.chords.tree.leaves has room for. */
    segdist_options options;
    smoother fit; /* Its tolerance is 0 if the frame interpolates. */
};

static uint64_t block_size(uint32_t capacity) {
    return segdist__curve_size(capacity) + ((uint64_t)capacity + 1) * sizeof(knot);
}

static void release_block(const segdist_frame *frame, void *block, uint32_t capacity) {
    segdist__release(&frame->options, block, block_size(capacity), CACHE_LINE);
}

/* Solves a spline, whose knots have room, from some source. Returns false if it is degenerate. */
typedef bool spline_solver(spline *solved, const void *source);

/* Replaces the curve by a spline through at most `vertex_count` points, in a larger block if it needs one. */
static segdist_status adopt(segdist_frame *frame, uint32_t vertex_count, spline_solver *solve,
                            const void *source) {
    curve *line = &frame->line;
    const bool grows = vertex_count > frame->capacity;
    const uint32_t capacity = grows ? vertex_count : frame->capacity;
    void *block = grows ? segdist__allocate(&frame->options, block_size(capacity), CACHE_LINE)
                        : line->chords.tree.leaves;
    if (!block)
        return SEGDIST_ERROR_NO_MEMORY;
    spline solved = {(void *)((char *)block + segdist__curve_size(capacity)), 0, line->chords.closed};
    if (!solve(&solved, source)) {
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

static bool solve_through(spline *solved, const void *vertices) {
    return segdist__spline_solve(solved, vertices);
}
static bool solve_fitted(spline *solved, const void *fit) { return segdist__smooth_spline(fit, solved); }

segdist_status segdist_frame_set(segdist_frame *frame, const segdist_points *vertices) {
    segdist_status status = frame ? polyline_status(vertices) : SEGDIST_ERROR_ARGUMENT;
    if (status != SEGDIST_OK)
        return status;
    if (frame->fit.tolerance == 0)
        return adopt(frame, (uint32_t)vertices->count, solve_through, vertices);
    status = segdist__smooth(&frame->fit, vertices, &frame->options);
    return status == SEGDIST_OK ? adopt(frame, frame->fit.piece_count + 1, solve_fitted, &frame->fit)
                                : status;
}

/* Sets *out to a frame that has no curve yet, or to NULL. `input` is the verdict on the caller's other
 * arguments, so that nothing is allocated for a bad one. */
static segdist_status create_empty(segdist_status input, uint32_t flags, double tolerance,
                                   const segdist_options *options, segdist_frame **out) {
    if (!out)
        return SEGDIST_ERROR_ARGUMENT;
    *out = NULL;
    segdist_options chosen;
    if ((flags != 0 && flags != SEGDIST_PATH_CLOSED) || !segdist__read_options(options, &chosen))
        return SEGDIST_ERROR_ARGUMENT;
    if (input != SEGDIST_OK)
        return input;
    segdist_frame *frame = segdist__allocate(&chosen, sizeof *frame, alignof(segdist_frame));
    if (!frame)
        return SEGDIST_ERROR_NO_MEMORY;
    const bool closed = flags != 0;
    *frame = (segdist_frame){.line = {.chords.closed = closed, .is_natural = !closed && tolerance == 0},
                             .options = chosen,
                             .fit = {.tolerance = tolerance, .closed = closed}};
    *out = frame;
    return SEGDIST_OK;
}

/* Destroys a new frame if giving it a curve failed. */
static segdist_status keep_if_filled(segdist_status status, segdist_frame **out) {
    if (status != SEGDIST_OK) {
        segdist_frame_destroy(*out);
        *out = NULL;
    }
    return status;
}

segdist_status segdist_frame_create(const segdist_points *vertices, uint32_t flags,
                                    const segdist_options *options, segdist_frame **out) {
    const segdist_status status = create_empty(polyline_status(vertices), flags, 0, options, out);
    return status == SEGDIST_OK ? keep_if_filled(segdist_frame_set(*out, vertices), out) : status;
}

static bool is_tolerance(double tolerance) { return isfinite(tolerance) && tolerance > 0; }

segdist_status segdist_frame_create_smooth(const segdist_points *vertices, uint32_t flags, double tolerance,
                                           const segdist_options *options, segdist_frame **out) {
    const segdist_status input = is_tolerance(tolerance) ? polyline_status(vertices) : SEGDIST_ERROR_ARGUMENT;
    const segdist_status status = create_empty(input, flags, tolerance, options, out);
    return status == SEGDIST_OK ? keep_if_filled(segdist_frame_set(*out, vertices), out) : status;
}

size_t segdist__frame_store(const segdist_frame *frame, stored_piece *rows) {
    if (rows)
        segdist__curve_store(&frame->line, rows);
    return (size_t)piece_count(&frame->line) + 1;
}

static bool solve_stored(spline *solved, const void *stored) {
    return segdist__spline_restore(solved, stored);
}

segdist_status segdist__frame_restore(const stored_curve *stored, uint32_t flags, double tolerance,
                                      const segdist_options *options, segdist_frame **out) {
    const bool is_valid = is_tolerance(tolerance) && stored->count >= 2 && stored->count <= MAX_VERTICES;
    const segdist_status status =
        create_empty(is_valid ? SEGDIST_OK : SEGDIST_ERROR_ARGUMENT, flags, tolerance, options, out);
    return status == SEGDIST_OK
               ? keep_if_filled(adopt(*out, (uint32_t)stored->count, solve_stored, stored), out)
               : status;
}

void segdist_frame_destroy(segdist_frame *frame) {
    if (!frame)
        return;
    release_block(frame, frame->line.chords.tree.leaves, frame->capacity);
    segdist__smoother_release(&frame->fit, &frame->options);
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
