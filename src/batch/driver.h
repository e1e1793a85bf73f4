/* The one driver of every batch on a handle. It decides the order of the elements and the threads that answer
 * them, and borrows the batch's one block of memory. None of that affects an answer. */
#ifndef SEGDIST_BATCH_DRIVER_H
#define SEGDIST_BATCH_DRIVER_H

#include "search/query_run.h"
#include "search/tuning.h"
#include "tree/tree.h"

/* Answers a run of elements. `offset` is the position in the whole batch of the first point of the run's
 * view. It is 0 in a batch that is never sorted. */
typedef void run_handler(void *context, const query_run *run, size_t offset);

/* When a batch is worth sorting, so that consecutive elements are neighbours. All zeros mean never. */
typedef struct sorting_rule {
    uint32_t target_count; /* How many things are searched. It sets how many points are sorted at a time. */
    double close;          /* Elements that mostly come this near to each other already are left in order. */
    bool is_relative;      /* To be left in order, they must also be close beside the whole batch's width. */
} sorting_rule;

typedef struct batch_job {
    const segdist_points *points; /* There is one for each element, which says where it is. */
    run_handler *answer;
    void *context;
    size_t thread_share; /* The fewest elements that repay starting a thread. */
    sorting_rule sorting;
    /* A job may ask for this many bytes of the block, a multiple of CACHE_LINE. If the block is granted,
     * `prepare` gets them before any element is answered. */
    uint64_t memory_size;
    void (*prepare)(void *context, void *memory);
} batch_job;

/* Hands every element to the job's `answer` exactly once. */
void segdist__run_batch(const batch_job *job, const segdist_options *options);

/* The job of searching a tree from each of the points. Those within a couple of leaves of each other share
 * their work. */
INLINE batch_job tree_search_job(const tree *t, const segdist_points *points, run_handler *answer,
                                 void *context) {
    const uint32_t target_count = leaves_for(t->count) >= MIN_SORTED_LEAVES ? t->count : 0;
    return (batch_job){.points = points,
                       .answer = answer,
                       .context = context,
                       .thread_share = SEARCHES_A_THREAD,
                       .sorting = {target_count, 2 * t->leaf_side, true}};
}

INLINE void run_tree_searches(const tree *t, const segdist_points *points, const segdist_options *options,
                              run_handler *answer, void *context) {
    const batch_job job = tree_search_job(t, points, answer, context);
    segdist__run_batch(&job, options);
}

#endif
