/* Runs tasks in parallel on POSIX threads. There is no pool: each call starts its helper threads and joins
 * them before it returns. The threads take tasks from a shared atomic counter. */
#define _POSIX_C_SOURCE 200809L /* This declares the signal masks. */
#include "platform/threads.h"

#include <pthread.h>
#include <stdatomic.h>

#if defined(__ANDROID__) || defined(__wasi__) /* Neither system can cancel a thread. */
int segdist__suspend_cancellation(void) { return 0; }
void segdist__restore_cancellation(int state) { (void)state; }
#else
int segdist__suspend_cancellation(void) {
    int state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state);
    return state;
}

void segdist__restore_cancellation(int state) { pthread_setcancelstate(state, &state); }
#endif

#if defined(__wasi__) /* WASI has no threads. */
void segdist__parallel_for(uint32_t threads, size_t task_count, parallel_task *run, void *context) {
    (void)threads;
    for (size_t task = 0; task < task_count; task++)
        run(context, task);
}
#else

#if defined(_WIN32) /* Windows has no signal masks. */
static int start_helper(pthread_t *helper, void *(*run)(void *), void *argument) {
    return pthread_create(helper, NULL, run, argument);
}
#else
#include <signal.h>

/* Starts a helper with signals blocked, so that it never runs a handler that was meant for the program's own
 * threads. A new thread inherits its creator's mask, so that is changed for the moment. The signals for
 * faults stay unblocked, since a blocked one would kill the process without running its handler. */
static int start_helper(pthread_t *helper, void *(*run)(void *), void *argument) {
    static const int faults[] = {SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP};
    sigset_t blocked, callers;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &callers);
    int error = pthread_create(helper, NULL, run, argument);
    pthread_sigmask(SIG_SETMASK, &callers, NULL);
    return error;
}
#endif

/* A thread starts at most MAX_OWN_HELPERS others itself, and keeps a record of each on its stack. Each takes
 * over half of what is left to start, so one more would double MAX_THREADS. This is a cap, and was not
 * tuned. */
enum { MAX_OWN_HELPERS = 7, MAX_THREADS = 1 << MAX_OWN_HELPERS };

typedef struct task_queue {
    parallel_task *run;
    void *context;
    size_t task_count;
    atomic_size_t next;
} task_queue;

/* Joining is a cancellation point. A caller that was cancelled there would leave its helpers working on a
 * stack that no longer exists. */
static void join_helper(pthread_t helper) {
    int cancellation = segdist__suspend_cancellation();
    pthread_join(helper, NULL);
    segdist__restore_cancellation(cancellation);
}

/* One thread. `threads` counts it together with all those that it is to start, directly or through them. */
typedef struct worker {
    task_queue *queue;
    size_t threads;
    pthread_t id;
} worker;

/* Starts this thread's helpers, takes tasks until none is left, and joins the helpers. Each helper is given
 * half of the threads that are still to be started, so no stack has to hold a list of them all. */
static void *work(void *argument) {
    const worker *self = argument;
    task_queue *queue = self->queue;
    worker helpers[MAX_OWN_HELPERS];
    size_t started = 0;
    for (size_t threads = self->threads; threads > 1; threads -= threads / 2) {
        worker *helper = &helpers[started];
        helper->queue = queue;
        helper->threads = threads / 2;
        started += start_helper(&helper->id, work, helper) == 0;
    }
    for (size_t task;
         (task = atomic_fetch_add_explicit(&queue->next, 1, memory_order_relaxed)) < queue->task_count;)
        queue->run(queue->context, task);
    while (started > 0)
        join_helper(helpers[--started].id);
    return NULL;
}

void segdist__parallel_for(uint32_t threads, size_t task_count, parallel_task *run, void *context) {
    task_queue queue = {run, context, task_count, 0};
    const size_t most = threads < MAX_THREADS ? threads : MAX_THREADS;
    work(&(worker){.queue = &queue, .threads = most < task_count ? most : task_count});
}

#endif
