/* A batch's kernels are fastest when consecutive elements are neighbours. The driver samples the batch, and
 * if it is scattered, sorts it along a Hilbert curve. It sorts a slab of consecutive elements at a time,
 * since each answer is written to its element's own position, and a wider sort scatters those writes over
 * more memory.
 *
 * Threads take tasks from a common queue. A small slab is one task, which a thread sorts and answers. A large
 * slab is sorted first, and then answered in many tasks. */
#include "batch/driver.h"

#include "batch/hilbert_sort.h"
#include "platform/options.h"
#include "platform/threads.h"
#include "segment/view.h"
#include "tree/sample.h"

enum {
    MAX_SLAB = 1 << 24, /* This bounds the borrowed block, at 16 bytes a point. */
    SAMPLES = 64,       /* So many estimate the share of close neighbours to within about a sixteenth. */
    NEIGHBOURS = 8      /* A sample spans this many consecutive points, as a vector of floats does. */
};

/* The sort's part of the borrowed block. */
typedef struct sort_memory {
    uint16_t curve[CELLS];
    sort_entry entries[];
} sort_memory;

typedef struct batch_plan {
    const batch_job *job;
    uint32_t threads;
    segdist_points points; /* The part of the batch that is in hand. */
    size_t offset;         /* The position in the batch where that part starts. */
    size_t task_size;
    box area; /* The box round a sample of the batch. */
    sorter sorter;
} batch_plan;

static size_t tasks_for(size_t count, size_t task_size) { return (count + task_size - 1) / task_size; }
static size_t lesser_count(size_t x, size_t y) { return x < y ? x : y; }
static size_t greater_count(size_t x, size_t y) { return x > y ? x : y; }

/* Judges from a sample whether sorting would bring consecutive points usefully closer, and sets the area. */
OUT_OF_LINE bool is_worth_sorting(const segdist_points *points, const sorting_rule *rule, box *area) {
    double spans[SAMPLES];
    *area = EMPTY_BOX;
    for (size_t sample = 0; sample < SAMPLES; sample++) {
        const size_t i = sample_position(sample, SAMPLES, points->count - NEIGHBOURS);
        const segdist_point p = view_point(points, i), q = view_point(points, i + NEIGHBOURS - 1);
        spans[sample] = greater(fabs(p.x - q.x), fabs(p.y - q.y));
        *area = box_with(box_with(*area, p), q);
    }
    const double side = longer_side(*area);
    if (side <= rule->close / 4) /* The whole batch is so small that its order does not matter. */
        return false;
    const double wanted = rule->is_relative ? lesser(rule->close, side / 8) : rule->close;
    /* No order can bring evenly spread points closer than this. */
    const double attainable = side * sqrt((double)NEIGHBOURS / (double)points->count);
    size_t close_count = 0;
    for (size_t sample = 0; sample < SAMPLES; sample++)
        close_count += spans[sample] <= greater(wanted, attainable);
    return close_count < SAMPLES / 2;
}

static query_run run_of_task(const batch_plan *plan, size_t task) {
    return (query_run){&plan->points, plan->sorter.entries, task * plan->task_size,
                       lesser_count((task + 1) * plan->task_size, plan->points.count)};
}

static void run_tasks(batch_plan *plan, size_t task_size, parallel_task *run) {
    plan->task_size = task_size;
    segdist__parallel_for(plan->threads, tasks_for(plan->points.count, task_size), run, plan);
}

static void answer_task(void *context, size_t task) {
    const batch_plan *plan = context;
    const query_run run = run_of_task(plan, task);
    plan->job->answer(plan->job->context, &run, plan->offset);
}

static void write_keys_task(void *context, size_t task) {
    const batch_plan *plan = context;
    const query_run run = run_of_task(plan, task);
    segdist__write_keys(&plan->sorter, plan->area, (uint32_t)run.first, (uint32_t)run.end);
}

static void small_slab_task(void *context, size_t task) {
    const batch_plan *plan = context;
    const query_run run = run_of_task(plan, task);
    write_keys_task(context, task);
    segdist__sort(&plan->sorter, (uint32_t)run.first, (uint32_t)run.end);
    answer_task(context, task);
}

/* Several threads take short runs, so that they finish together. One thread takes long ones, since a kernel
 * learns during a run whether groups pay on this map. */
static void answer_in_hand(batch_plan *plan) {
    run_tasks(plan, plan->threads > 1 ? plan->job->thread_share / 4 : MAX_SMALL_SLAB, answer_task);
}

/* The memory has room to sort `capacity` points, which are one slab, or several small ones. */
static void answer_sorted(batch_plan *plan, sort_memory *memory, size_t capacity, size_t slab) {
    const segdist_points all = plan->points;
    segdist__draw_curve(memory->curve);
    plan->sorter = (sorter){&plan->points, memory->curve, memory->entries, memory->entries + capacity};
    for (plan->offset = 0; plan->offset < all.count; plan->offset += capacity) {
        plan->points.count = lesser_count(all.count - plan->offset, capacity);
        plan->points.x = (const char *)all.x + (ptrdiff_t)plan->offset * all.stride;
        plan->points.y = (const char *)all.y + (ptrdiff_t)plan->offset * all.stride;
        if (slab <= MAX_SMALL_SLAB) {
            run_tasks(plan, slab, small_slab_task);
        } else {
            run_tasks(plan, MAX_SMALL_SLAB / 2, write_keys_task);
            segdist__sort(&plan->sorter, 0, (uint32_t)plan->points.count);
            answer_in_hand(plan);
        }
    }
}

/* Divides `count` into the fewest equal parts that are no larger than `most`, and returns their size. */
static size_t even_share(size_t count, size_t most) { return tasks_for(count, tasks_for(count, most)); }

/* Plans and runs a batch that may need threads, a sort or memory. */
OUT_OF_LINE void run_planned(const batch_job *job, const segdist_options *options) {
    const size_t count = job->points->count;
    batch_plan plan = {.job = job, .points = *job->points};
    plan.threads = (uint32_t)greater_count(lesser_count(options->threads, count / job->thread_share), 1);
    const bool sorts = job->sorting.target_count > 0 && count >= MIN_SORTED &&
                       is_worth_sorting(job->points, &job->sorting, &plan.area);
    size_t slab = 0, capacity = 0;
    uint64_t size = job->memory_size;
    if (sorts) {
        const size_t targets = lesser_count(job->sorting.target_count, MAX_SLAB / POINTS_PER_SEGMENT);
        slab = greater_count(targets * POINTS_PER_SEGMENT, MIN_SLAB);
        capacity = even_share(count, slab);
        if (slab <= MAX_SMALL_SLAB) {
            slab = even_share(tasks_for(count, plan.threads), slab);
            capacity = plan.threads > 1 ? lesser_count(count, MAX_SLAB) : slab;
        }
        size += sizeof(sort_memory) + (uint64_t)capacity * 2 * sizeof(sort_entry);
    }
    char *block = size > 0 ? segdist__allocate(options, size, CACHE_LINE) : NULL;
    if (block && job->memory_size > 0)
        job->prepare(job->context, block);
    if (block && sorts)
        answer_sorted(&plan, (void *)(block + (size_t)job->memory_size), capacity, slab);
    else
        answer_in_hand(&plan);
    segdist__release(options, block, size, CACHE_LINE);
}

void segdist__run_batch(const batch_job *job, const segdist_options *options) {
    ASSERT(job->memory_size % CACHE_LINE == 0);
    const size_t count = job->points->count;
    if (count == 0) /* The output may then be NULL, to which C forbids adding even 0. */
        return;
    if (count < MIN_SORTED && count < job->thread_share && job->memory_size == 0)
        job->answer(job->context, &(query_run){job->points, NULL, 0, count}, 0);
    else
        run_planned(job, options);
}
