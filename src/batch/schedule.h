/* The order and the threads in which a batch of searches runs. Neither affects an answer. */
#ifndef SEGDIST_BATCH_SCHEDULE_H
#define SEGDIST_BATCH_SCHEDULE_H

#include "search/query_run.h"
#include "tree/tree.h"

/* Answers a run. `offset` is the position in the whole batch of the first point of the run's view. */
typedef void run_handler(void *context, const query_run *run, size_t offset);

/* Hands every point to `answer` once, in runs where consecutive points are close if that can be arranged. */
void segdist__schedule(const tree *t, const segdist_points *points, const segdist_options *options,
                       run_handler *answer, void *context);

/* For a batch that knows how close its points need be, and may want memory of its own. */
typedef struct batch_needs {
    double close;          /* points that mostly come this near to each other are left in order */
    uint32_t target_count; /* of what is searched */
    uint64_t size;         /* of the part of the one borrowed block that `prepare` gets; may be 0 */
    void (*prepare)(void *context, void *block); /* called first, unless that is 0 or refused */
} batch_needs;

void segdist__schedule_for(const batch_needs *needs, const segdist_points *points,
                           const segdist_options *options, run_handler *answer, void *context);

#endif
