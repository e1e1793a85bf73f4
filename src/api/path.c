/* The functions of path.h. */
#include <segdist/path.h>

#include <stdalign.h>

#include "api/dispatch.h"
#include "batch/driver.h"
#include "path/place.h"
#include "platform/options.h"
#include "segment/blank.h"
#include "segment/view.h"

struct segdist_path {
    path_geometry line;
    uint32_t capacity; /* How many vertices the block at line.tree.leaves has room for. */
    segdist_options options;
};

static void release_geometry(segdist_path *path) {
    segdist__release(&path->options, path->line.tree.leaves, segdist__geometry_size(path->capacity),
                     CACHE_LINE);
}

/* Makes the path run through the vertices, in a larger block if they need one. */
static segdist_status adopt(segdist_path *path, const segdist_points *vertices) {
    uint32_t count = (uint32_t)vertices->count;
    if (count > path->capacity) {
        leaf *block = segdist__allocate(&path->options, segdist__geometry_size(count), CACHE_LINE);
        if (!block)
            return SEGDIST_ERROR_NO_MEMORY;
        release_geometry(path);
        path->line.tree.leaves = block;
        path->capacity = count;
    }
    segdist__geometry_trace(&path->line, vertices);
    kernels()->measure_arcs(&path->line);
    kernels()->bound_headings(&path->line.tree, path->line.headings);
    return SEGDIST_OK;
}

segdist_status segdist_path_create(const segdist_points *vertices, uint32_t flags,
                                   const segdist_options *options, segdist_path **out) {
    if (!out)
        return SEGDIST_ERROR_ARGUMENT;
    *out = NULL;
    segdist_options chosen;
    bool closed = flags == SEGDIST_PATH_CLOSED, extended = flags == SEGDIST_PATH_EXTEND;
    if ((flags != 0 && !closed && !extended) || !segdist__read_options(options, &chosen))
        return SEGDIST_ERROR_ARGUMENT;
    segdist_status status = polyline_status(vertices);
    if (status != SEGDIST_OK)
        return status;
    segdist_path *path = segdist__allocate(&chosen, sizeof *path, alignof(segdist_path));
    if (!path)
        return SEGDIST_ERROR_NO_MEMORY;
    *path = (segdist_path){.line = {.closed = closed, .extended = extended}, .options = chosen};
    status = adopt(path, vertices);
    if (status == SEGDIST_OK)
        *out = path;
    else
        segdist_path_destroy(path);
    return status;
}

segdist_status segdist_path_set(segdist_path *path, const segdist_points *vertices) {
    segdist_status status = path ? polyline_status(vertices) : SEGDIST_ERROR_ARGUMENT;
    return status == SEGDIST_OK ? adopt(path, vertices) : status;
}

void segdist_path_destroy(segdist_path *path) {
    if (!path)
        return;
    release_geometry(path);
    segdist__release(&path->options, path, sizeof *path, alignof(segdist_path));
}

double segdist_path_length(const segdist_path *path) { return path ? path->line.length : NOT_A_NUMBER; }

INLINE bool read_filter(const segdist_path *path, const segdist_filter *given, uint32_t allowed,
                        path_filter *kept) {
    return path && read_path_filter(&path->line, given, allowed, kept);
}

INLINE segdist_status project(const path_geometry *line, segdist_point p, const path_filter *kept,
                              segdist_frenet *out) {
    segdist_status status = range_status(p);
    return status == SEGDIST_OK ? kernels()->project(line, p, kept, out) : no_frenet(status, out);
}

segdist_status segdist_path_project(const segdist_path *path, segdist_point p, const segdist_filter *filter,
                                    segdist_frenet *out) {
    if (!out)
        return SEGDIST_ERROR_ARGUMENT;
    path_filter kept;
    if (!read_filter(path, filter, ALL_FILTERS, &kept))
        return no_frenet(SEGDIST_ERROR_ARGUMENT, out);
    return project(&path->line, p, &kept, out);
}

typedef struct projection_batch {
    const path_geometry *line;
    const path_filter *kept;
    segdist_frenet *out;
} projection_batch;

static void answer_run(void *context, const query_run *run, size_t offset) {
    const projection_batch *job = context;
    kernels()->project_run(job->line, run, job->kept, job->out + offset);
}

segdist_status segdist_path_project_many(const segdist_path *path, const segdist_points *p,
                                         const segdist_filter *filter, segdist_frenet *out) {
    path_filter kept;
    if (!read_filter(path, filter, ALL_FILTERS, &kept) || !is_answerable(p, out))
        return SEGDIST_ERROR_ARGUMENT;
    run_tree_searches(&path->line.tree, p, &path->options, answer_run,
                      &(projection_batch){&path->line, &kept, out});
    return SEGDIST_OK;
}

segdist_status segdist_path_follow(const segdist_path *path, const segdist_points *p, double s_start,
                                   double behind, double ahead, const segdist_filter *filter,
                                   segdist_frenet *out) {
    path_filter kept;
    if (!read_filter(path, filter, FILTERS_BUT_WINDOW, &kept) || !is_answerable(p, out) ||
        !isfinite(s_start) || !is_limit(behind) || !is_limit(ahead))
        return SEGDIST_ERROR_ARGUMENT;
    double s = s_start;
    for (size_t i = 0; i < p->count; i++) {
        segdist__keep_window(&kept, &path->line, s - behind, s + ahead);
        if (project(&path->line, view_point(p, i), &kept, &out[i]) == SEGDIST_OK)
            s = out[i].s;
    }
    return SEGDIST_OK;
}

segdist_status segdist_path_pose_at(const segdist_path *path, double s, double l, segdist_pose *out) {
    if (!out)
        return SEGDIST_ERROR_ARGUMENT;
    if (!path || !isfinite(s) || !isfinite(l)) {
        *out = (segdist_pose){NO_POINT, NOT_A_NUMBER};
        return path ? SEGDIST_ERROR_NOT_FINITE : SEGDIST_ERROR_ARGUMENT;
    }
    *out = segdist__geometry_pose_at(&path->line, s, l);
    return SEGDIST_OK;
}

segdist_status segdist_path_at(const segdist_path *path, double s, segdist_frenet *out) {
    if (!out)
        return SEGDIST_ERROR_ARGUMENT;
    if (!path || !isfinite(s))
        return no_frenet(path ? SEGDIST_ERROR_NOT_FINITE : SEGDIST_ERROR_ARGUMENT, out);
    *out = segdist__place_at(&path->line, s);
    return SEGDIST_OK;
}
