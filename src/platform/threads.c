#include "platform/threads.h"

#include <pthread.h>
#include <stdatomic.h>

enum { MAX_HELPERS = 127 };

typedef struct task_queue {
    parallel_task *run;
    void *context;
    size_t task_count;
    atomic_size_t next;
} task_queue;

static void *drain(void *argument) {
    task_queue *queue = argument;
    for (;;) {
        size_t task = atomic_fetch_add_explicit(&queue->next, 1, memory_order_relaxed);
        if (task >= queue->task_count)
            return NULL;
        queue->run(queue->context, task);
    }
}

void segdist__parallel_for(uint32_t threads, size_t task_count, parallel_task *run, void *context) {
    task_queue queue = {run, context, task_count, 0};
    pthread_t helpers[MAX_HELPERS];
    size_t started = 0;
    while (started + 1 < threads && started + 1 < task_count && started < MAX_HELPERS &&
           pthread_create(&helpers[started], NULL, drain, &queue) == 0)
        started++;
    drain(&queue);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
}
