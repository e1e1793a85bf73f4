#include "schedule/schedule.h"

#include "core/options.h"
#include "core/parallel.h"
#include "core/view.h"
#include "schedule/grid.h"

enum {
    MIN_SORTED = 512,        /* fewer points do not repay a sort */
    MAX_SORTED = 1 << 24,    /* at once, which bounds the scratch block */
    MIN_THREAD_SHARE = 4096, /* fewer points do not repay a thread */
    TASK_SIZE = 1024,
    CELL_TASK_SIZE = 16384,
    SAMPLES = 64,
    NEIGHBOURS = 8 /* the widest packet */
};

typedef struct scratch {
    uint16_t curve[MAX_CELLS];
    uint32_t cell_ends[MAX_CELLS];
    uint32_t arrays[];
} scratch;

typedef struct plan {
    run_handler *answer;
    void *context;
    uint32_t threads;
    segdist_points points;
    size_t offset;
    bounds area;
    sorter sorter;
    const uint32_t *cell_ends;
} plan;

static size_t tasks_for(size_t count, size_t task_size) { return (count + task_size - 1) / task_size; }
static size_t at_most(size_t x, size_t limit) { return x < limit ? x : limit; }

/* Spread evenly, with a jitter so that no period of the input can hide from them. */
static size_t sample_position(size_t sample, size_t count) {
    size_t stride = count / SAMPLES;
    return sample * stride + sample * 7919 % stride;
}

static double typical_leaf_side(const tree *t) {
    double sides[3];
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t number = leaves_for(t->count) / 4 * (i + 1), child = number % FANOUT;
        const node *n = &t->levels[0][number / FANOUT];
        sides[i] = greater(n->max_x[child] - n->min_x[child], n->max_y[child] - n->min_y[child]);
    }
    return clamped(sides[0], lesser(sides[1], sides[2]), greater(sides[1], sides[2]));
}

/* Judges from a sample whether sorting would bring a packet's points usefully closer: not if most packets are
 * already within a couple of leaves, or as tight as evenly spread points can be. */
static bool is_worth_sorting(const tree *t, const segdist_points *points, bounds *area) {
    if (t->height == 0 || points->count < MIN_SORTED)
        return false;
    double spans[SAMPLES];
    *area = EMPTY_BOUNDS;
    for (size_t sample = 0; sample < SAMPLES; sample++) {
        size_t i = sample_position(sample, points->count - NEIGHBOURS);
        segdist_point p = view_point(points, i), q = view_point(points, i + NEIGHBOURS - 1);
        spans[sample] = greater(fabs(p.x - q.x), fabs(p.y - q.y));
        *area = bounds_with(bounds_with(*area, p), q);
    }
    double evenly_spread = longer_side(*area) * sqrt(NEIGHBOURS / (double)points->count);
    double close = greater(2 * typical_leaf_side(t), evenly_spread);
    size_t close_count = 0;
    for (size_t sample = 0; sample < SAMPLES; sample++)
        close_count += spans[sample] <= close;
    return close_count < SAMPLES / 2;
}

static void answer_as_given(void *context, size_t task) {
    const plan *p = context;
    query_run run = {&p->points, NULL, task * TASK_SIZE, at_most((task + 1) * TASK_SIZE, p->points.count)};
    p->answer(p->context, &run, p->offset);
}

static void assign_cells(void *context, size_t task) {
    const plan *p = context;
    segdist__assign_cells(&p->sorter, p->area, (uint32_t)(task * CELL_TASK_SIZE),
                          (uint32_t)at_most((task + 1) * CELL_TASK_SIZE, p->points.count));
}

/* A task takes the cells that start among its share of the points, and answers them while they are in cache.
 */
static void answer_cells(void *context, size_t task) {
    const plan *p = context;
    size_t cell = 0, share_start = task * TASK_SIZE,
           share_end = at_most(share_start + TASK_SIZE, p->points.count);
    for (size_t step = MAX_CELLS / 2; step > 0 && task > 0; step /= 2)
        cell += p->cell_ends[cell + step - 1] < share_start ? step : 0;
    uint32_t first = task > 0 ? p->cell_ends[cell++] : 0, end = first;
    for (; end < share_end; end = p->cell_ends[cell++])
        segdist__refine(&p->sorter, end, p->cell_ends[cell]);
    p->answer(p->context, &(query_run){&p->points, p->sorter.space.order, first, end}, p->offset);
}

static void answer_sorted(plan *p, const segdist_points *all, scratch *block, size_t capacity) {
    segdist__draw_curve(block->curve);
    sort_space space = {block->arrays, block->arrays + capacity, (uint16_t *)(block->arrays + 2 * capacity)};
    p->sorter = (sorter){&p->points, block->curve, space};
    p->cell_ends = block->cell_ends;
    for (p->offset = 0; p->offset < all->count; p->offset += capacity) {
        size_t count = p->points.count = at_most(all->count - p->offset, capacity);
        p->points.x = (const char *)all->x + (ptrdiff_t)p->offset * all->stride;
        p->points.y = (const char *)all->y + (ptrdiff_t)p->offset * all->stride;
        segdist__parallel_for(p->threads, tasks_for(count, CELL_TASK_SIZE), assign_cells, p);
        segdist__sort_by_cell(&p->sorter, (uint32_t)count, block->cell_ends);
        segdist__parallel_for(p->threads, tasks_for(count, TASK_SIZE), answer_cells, p);
    }
}

void segdist__schedule(const tree *t, const segdist_points *points, const segdist_options *options,
                       run_handler *answer, void *context) {
    plan p = {.answer = answer, .context = context, .points = *points};
    p.threads = (uint32_t)at_most(options->threads, points->count / MIN_THREAD_SHARE);
    size_t capacity = at_most(points->count, MAX_SORTED);
    size_t size = sizeof(scratch) + capacity * (2 * sizeof(uint32_t) + sizeof(uint16_t));
    scratch *block =
        is_worth_sorting(t, points, &p.area) ? segdist__allocate(options, size, CACHE_LINE) : NULL;
    if (block)
        answer_sorted(&p, points, block, capacity);
    else
        segdist__parallel_for(p.threads, tasks_for(points->count, TASK_SIZE), answer_as_given, &p);
    segdist__release(options, block, size, CACHE_LINE);
}
