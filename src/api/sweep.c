/* The functions of sweep.h. */
#include <segdist/sweep.h>

#include "api/dispatch.h"
#include "api/read_search.h"
#include "batch/driver.h"
#include "index/build_input.h"

static segdist_status read_trajectories(const segdist_trajectories *given, trajectory_set *known) {
    if (!given || !segdist__read_placements(&given->poses, &known->poses))
        return SEGDIST_ERROR_ARGUMENT;
    const size_t poses = known->poses.origins.count;
    if (poses > MAX_VERTICES || given->count > MAX_VERTICES)
        return SEGDIST_ERROR_TOO_LARGE;
    known->offsets = given->offsets;
    known->count = (uint32_t)given->count;
    if (!known->offsets) {
        known->longest = known->count > 0 ? (uint32_t)poses / known->count : 0;
        return (size_t)known->longest * known->count == poses ? SEGDIST_OK : SEGDIST_ERROR_ARGUMENT;
    }
    const segdist_status status = segdist__offsets_status(&known->offsets, known->count, poses);
    known->longest = 0;
    for (uint32_t k = 0; k < known->count && status == SEGDIST_OK; k++) {
        const uint32_t length = trajectory_in(known, k, NULL).count;
        known->longest = length > known->longest ? length : known->longest;
    }
    return status;
}

static segdist_status read_sweeps(const segdist_shape *shape, const segdist_trajectories *along,
                                  double margin, const segdist_search *search, uint32_t flags,
                                  segdist_collision *out, sweep_batch *job) {
    job->shape = shape;
    job->margin = margin;
    job->out = out;
    if (!shape || !is_limit(margin) || !read_search(search, flags, &job->search))
        return SEGDIST_ERROR_ARGUMENT;
    const segdist_status status = read_trajectories(along, &job->along);
    if (status != SEGDIST_OK)
        return status;
    if (!out && job->along.count > 0)
        return SEGDIST_ERROR_ARGUMENT;
    return margin > MAX_COORDINATE ? SEGDIST_ERROR_TOO_LARGE : SEGDIST_OK;
}

/* A bad pose has no say here, since it blocks its trajectory. */
static bool turns(const trajectory *t) {
    segdist_point axis = {0, 0};
    for (uint32_t time = 0; time < t->count; time++) {
        const placement at = pose_at(t, time);
        if (placement_status(t->shape, at) != SEGDIST_OK)
            continue;
        if (is_axis(axis) && !same_point(axis, at.axis))
            return true;
        axis = at.axis;
    }
    return false;
}

static bool can_slide(const sweep_batch *job) {
    if (job->margin == 0 || job->search.flags & SEGDIST_SEARCH_POSES_ONLY)
        return false;
    for (uint32_t k = 0; k < job->along.count; k++) {
        const trajectory t = trajectory_in(&job->along, k, job->shape);
        if (turns(&t))
            return false;
    }
    return true;
}

typedef struct index_sweeps {
    sweep_batch sweeps;
    const segdist_index *index;
} index_sweeps;

static void sweep_index_run(void *context, const query_run *run, size_t offset) {
    const index_sweeps *job = context;
    kernels()->index_sweeps(job->index, &job->sweeps, offset + run->first, offset + run->end);
}

/* Trajectories are never sorted, so the driver needs only their count. */
segdist_status segdist_index_sweep(const segdist_index *index, const segdist_shape *shape,
                                   const segdist_trajectories *along, double margin,
                                   const segdist_search *search, segdist_collision *out) {
    if (!index)
        return SEGDIST_ERROR_ARGUMENT;
    index_sweeps job;
    job.index = index;
    const segdist_status status = read_sweeps(
        shape, along, margin, search, SEGDIST_SEARCH_POSES_ONLY | SEGDIST_SEARCH_SLIDING, out, &job.sweeps);
    if (status != SEGDIST_OK)
        return status;
    if (job.sweeps.search.flags & SEGDIST_SEARCH_SLIDING && !can_slide(&job.sweeps))
        return SEGDIST_ERROR_ARGUMENT;
    segdist__run_batch(&(batch_job){.points = &(segdist_points){.count = along->count},
                                    .answer = sweep_index_run,
                                    .context = &job,
                                    .thread_share = SWEEPS_A_THREAD},
                       &index->options);
    return SEGDIST_OK;
}

typedef struct shape_sweeps {
    sweep_batch sweeps;
    traffic others;
    uint32_t planned_legs; /* The table has these if its block is granted. */
} shape_sweeps;

static segdist_status read_traffic(const segdist_shape *const *shapes, const segdist_trajectories *along,
                                   traffic *others) {
    others->shapes = shapes;
    others->table = NULL;
    others->tabled_legs = 0;
    const segdist_status status = read_trajectories(along, &others->along);
    if (status != SEGDIST_OK)
        return status;
    for (uint32_t j = 0; j < others->along.count; j++) {
        if (!shapes || !shapes[j])
            return SEGDIST_ERROR_ARGUMENT;
        const trajectory t = trajectory_in(&others->along, j, shapes[j]);
        if (!kernels()->has_good_poses(&t))
            return SEGDIST_ERROR_ARGUMENT;
    }
    return SEGDIST_OK;
}

/* Decides how many legs the table of the others is to have, and returns its size in bytes. */
static uint64_t plan_table(shape_sweeps *job) {
    const uint64_t leg_size = (uint64_t)blocks_a_leg(&job->others) * sizeof(traffic_block);
    if (job->sweeps.along.count < 2 || leg_size == 0)
        return 0;
    const uint32_t legs = (job->sweeps.along.longest + LEG_STEPS - 1) / LEG_STEPS;
    job->planned_legs = fewer(legs, (uint32_t)(MAX_TABLE_SIZE / leg_size) + 1);
    return job->planned_legs * leg_size;
}

static void fill_table(void *context, void *block) {
    shape_sweeps *job = context;
    job->others.table = block;
    job->others.tabled_legs = job->planned_legs;
    kernels()->tabulate_traffic(&job->others, job->sweeps.along.longest);
}

static void sweep_shape_run(void *context, const query_run *run, size_t offset) {
    const shape_sweeps *job = context;
    kernels()->shape_sweeps(&job->others, &job->sweeps, offset + run->first, offset + run->end);
}

segdist_status segdist_shape_sweep(const segdist_shape *shape, const segdist_trajectories *along,
                                   const segdist_shape *const *others,
                                   const segdist_trajectories *others_along, double margin,
                                   const segdist_search *search, segdist_collision *out) {
    shape_sweeps job;
    segdist_status status =
        read_sweeps(shape, along, margin, search, SEGDIST_SEARCH_POSES_ONLY, out, &job.sweeps);
    if (status == SEGDIST_OK)
        status = read_traffic(others, others_along, &job.others);
    if (status != SEGDIST_OK)
        return status;
    segdist__run_batch(&(batch_job){.points = &(segdist_points){.count = along->count},
                                    .answer = sweep_shape_run,
                                    .context = &job,
                                    .thread_share = SWEEPS_A_THREAD,
                                    .memory_size = plan_table(&job),
                                    .prepare = fill_table},
                       &shape->options);
    return SEGDIST_OK;
}
