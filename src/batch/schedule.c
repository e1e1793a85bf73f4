#include "batch/schedule.h"

#include "batch/hilbert_sort.h"
#include "platform/options.h"
#include "platform/threads.h"
#include "segment/view.h"
#include "tree/sample.h"

enum {
    MIN_SORTED = 512,        /* fewer points do not repay a sort */
    MIN_SORTED_LEAVES = 5,   /* nor do fewer leaves */
    MIN_THREAD_SHARE = 4096, /* fewer points do not repay a thread */
    TASK_SIZE = 1024,
    KEY_TASK_SIZE = 16384,
    /* A batch is sorted in slabs. Beyond this many points a segment, closer packets gain less than scattering
     * the answers further costs. A small slab stays in cache, and is one thread's task. */
    POINTS_PER_SEGMENT = 24,
    MIN_SLAB = 4096,
    MAX_SMALL_SLAB = 32768,
    MAX_SLAB = 1 << 24,
    SAMPLES = 64,
    NEIGHBOURS = 8 /* the widest vector */
};

typedef struct scratch {
    uint16_t curve[CELLS];
    sort_entry entries[];
} scratch;

typedef struct plan {
    run_handler *answer;
    void *context;
    uint32_t threads;
    segdist_points points; /* those in hand, which start at `offset` in the batch */
    size_t offset, task_size;
    box area;
    sorter sorter;
} plan;

static size_t tasks_for(size_t count, size_t task_size) { return (count + task_size - 1) / task_size; }
static size_t at_most(size_t x, size_t limit) { return x < limit ? x : limit; }
static size_t at_least(size_t x, size_t limit) { return x > limit ? x : limit; }

/* How far apart a vector's points are, in a sample, and the box around that sample. */
typedef struct spacing {
    double spans[SAMPLES];
    box area;
} spacing;

static void sample_spacing(const segdist_points *points, spacing *s) {
    s->area = EMPTY_BOX;
    for (size_t sample = 0; sample < SAMPLES; sample++) {
        size_t i = sample_position(sample, SAMPLES, points->count - NEIGHBOURS);
        segdist_point p = view_point(points, i), q = view_point(points, i + NEIGHBOURS - 1);
        s->spans[sample] = greater(fabs(p.x - q.x), fabs(p.y - q.y));
        s->area = box_with(box_with(s->area, p), q);
    }
}

/* Whether most vectors are neither that close, nor as tight as evenly spread points can be. */
static bool is_scattered(const spacing *s, size_t count, double close) {
    close = greater(close, longer_side(s->area) * sqrt((double)NEIGHBOURS / (double)count));
    size_t close_count = 0;
    for (size_t sample = 0; sample < SAMPLES; sample++)
        close_count += s->spans[sample] <= close;
    return close_count < SAMPLES / 2;
}

/* Sorting would not bring a packet's points usefully closer if the whole batch is small beside a leaf, or if
 * most packets are both within a couple of leaves and a small part of the batch. */
static bool is_worth_sorting(const tree *t, const segdist_points *points, box *area) {
    if (leaves_for(t->count) < MIN_SORTED_LEAVES || points->count < MIN_SORTED)
        return false;
    spacing s;
    sample_spacing(points, &s);
    *area = s.area;
    const double side = longer_side(s.area);
    return side > t->leaf_side / 2 && is_scattered(&s, points->count, lesser(2 * t->leaf_side, side / 8));
}

OUT_OF_LINE bool is_farther_apart(double close, const segdist_points *points, box *area) {
    if (points->count < MIN_SORTED)
        return false;
    spacing s;
    sample_spacing(points, &s);
    *area = s.area;
    return is_scattered(&s, points->count, close);
}

static query_run share_of(const plan *p, size_t task) {
    return (query_run){&p->points, p->sorter.entries, task * p->task_size,
                       at_most((task + 1) * p->task_size, p->points.count)};
}

static void run_tasks(plan *p, size_t task_size, parallel_task *run) {
    p->task_size = task_size;
    segdist__parallel_for(p->threads, tasks_for(p->points.count, task_size), run, p);
}

static void answer_share(void *context, size_t task) {
    const plan *p = context;
    query_run share = share_of(p, task);
    p->answer(p->context, &share, p->offset);
}

static void key_share(void *context, size_t task) {
    const plan *p = context;
    query_run share = share_of(p, task);
    segdist__write_keys(&p->sorter, p->area, (uint32_t)share.first, (uint32_t)share.end);
}

static void answer_small_slab(void *context, size_t task) {
    const plan *p = context;
    query_run share = share_of(p, task);
    key_share(context, task);
    segdist__sort(&p->sorter, (uint32_t)share.first, (uint32_t)share.end);
    answer_share(context, task);
}

/* Threads take small shares, so that they finish together. One alone keeps what its run has learnt. */
static void answer_all(plan *p) { run_tasks(p, p->threads > 1 ? TASK_SIZE : MAX_SMALL_SLAB, answer_share); }

static void answer_sorted(plan *p, scratch *block, size_t capacity, size_t slab) {
    const segdist_points all = p->points;
    segdist__draw_curve(block->curve);
    p->sorter = (sorter){&p->points, block->curve, block->entries, block->entries + capacity};
    for (p->offset = 0; p->offset < all.count; p->offset += capacity) {
        p->points.count = at_most(all.count - p->offset, capacity);
        p->points.x = (const char *)all.x + (ptrdiff_t)p->offset * all.stride;
        p->points.y = (const char *)all.y + (ptrdiff_t)p->offset * all.stride;
        if (slab <= MAX_SMALL_SLAB) {
            run_tasks(p, slab, answer_small_slab);
        } else {
            run_tasks(p, KEY_TASK_SIZE, key_share);
            segdist__sort(&p->sorter, 0, (uint32_t)p->points.count);
            answer_all(p);
        }
    }
}

/* The size of each of the fewest equal parts of `count` that are no larger than `most`. */
static size_t even_share(size_t count, size_t most) { return tasks_for(count, tasks_for(count, most)); }

static void carry_out(plan *p, bool sorts, const batch_needs *needs, const segdist_options *options) {
    const size_t count = p->points.count;
    p->threads = (uint32_t)at_least(at_most(options->threads, count / MIN_THREAD_SHARE), 1);
    size_t slab = 0, capacity = 0;
    uint64_t size = needs->size;
    if (sorts) {
        slab = at_least(at_most(needs->target_count, MAX_SLAB / POINTS_PER_SEGMENT) * POINTS_PER_SEGMENT,
                        MIN_SLAB);
        capacity = even_share(count, slab);
        if (slab <= MAX_SMALL_SLAB) {
            slab = even_share(tasks_for(count, p->threads), slab);
            capacity = p->threads > 1 ? at_most(count, MAX_SLAB) : slab;
        }
        size += sizeof(scratch) + (uint64_t)capacity * 2 * sizeof(sort_entry);
    }
    char *block = size > 0 ? segdist__allocate(options, size, CACHE_LINE) : NULL;
    if (block && needs->size > 0)
        needs->prepare(p->context, block);
    if (block && sorts)
        answer_sorted(p, (void *)(block + (size_t)needs->size), capacity, slab);
    else
        answer_all(p);
    segdist__release(options, block, size, CACHE_LINE);
}

void segdist__schedule(const tree *t, const segdist_points *points, const segdist_options *options,
                       run_handler *answer, void *context) {
    plan p = {.answer = answer, .context = context, .points = *points};
    carry_out(&p, is_worth_sorting(t, points, &p.area), &(batch_needs){.target_count = t->count}, options);
}

void segdist__schedule_for(const batch_needs *needs, const segdist_points *points,
                           const segdist_options *options, run_handler *answer, void *context) {
    ASSERT(needs->size % CACHE_LINE == 0);
    if (points->count < MIN_SORTED && needs->size == 0) {
        answer(context, &(query_run){points, NULL, 0, points->count}, 0);
        return;
    }
    plan p = {.answer = answer, .context = context, .points = *points};
    carry_out(&p, is_farther_apart(needs->close, points, &p.area), needs, options);
}
