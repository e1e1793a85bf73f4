/* Runs tasks in parallel, on Windows' own threads or on POSIX threads. There is no pool: each call starts its
 * helper threads and joins them before it returns. The threads take tasks from a shared atomic counter. On a
 * system with neither kind of thread, the caller runs every task. */
#define _XOPEN_SOURCE 700 /* This declares the signal masks, and on FreeBSD, SIGTRAP. */
#include "platform/threads.h"

#include <stdatomic.h>
#include <stdbool.h>

#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>
#elif __has_include(<unistd.h>)
#include <unistd.h>
#endif

/* WASI's C library may declare threads, as may Emscripten's without -pthread, but neither starts one. */
#if !defined(_WIN32) && defined(_POSIX_THREADS) && _POSIX_THREADS > 0 && !defined(__wasi__) &&               \
    (!defined(__EMSCRIPTEN__) || defined(__EMSCRIPTEN_PTHREADS__))
#define HAS_POSIX_THREADS
#include <pthread.h>
#include <signal.h>
#endif

#if defined(HAS_POSIX_THREADS) && !defined(__ANDROID__) /* Android cannot cancel a thread. */
int segdist__suspend_cancellation(void) {
    int state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state);
    return state;
}

void segdist__restore_cancellation(int state) { pthread_setcancelstate(state, &state); }
#else
int segdist__suspend_cancellation(void) { return 0; }
void segdist__restore_cancellation(int state) { (void)state; }
#endif

typedef struct worker worker;
static void work(const worker *self);

/* Each system has a start_helper, which runs `work` on a new thread or returns false, and a join_helper. */
#if defined(_WIN32)
typedef HANDLE thread_id;

static unsigned __stdcall run_helper(void *helper) {
    work(helper);
    return 0;
}

/* Unlike CreateThread, _beginthreadex prepares the C library for the caller's allocator and filters. */
static bool start_helper(thread_id *id, worker *helper) {
    const uintptr_t handle = _beginthreadex(NULL, 0, run_helper, helper, 0, NULL);
    *id = (HANDLE)handle;
    return handle != 0;
}

static void join_helper(thread_id id) {
    WaitForSingleObject(id, INFINITE);
    CloseHandle(id);
}
#elif defined(HAS_POSIX_THREADS)
typedef pthread_t thread_id;

static void *run_helper(void *helper) {
    work(helper);
    return NULL;
}

/* Starts a helper with signals blocked, so that it never runs a handler that was meant for the program's own
 * threads. A new thread inherits its creator's mask, so that is changed for the moment. The signals for
 * faults stay unblocked, since a blocked one would kill the process without running its handler. */
static bool start_helper(thread_id *id, worker *helper) {
    static const int faults[] = {SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP};
    sigset_t blocked, callers;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &callers);
    int error = pthread_create(id, NULL, run_helper, helper);
    pthread_sigmask(SIG_SETMASK, &callers, NULL);
    return error == 0;
}

/* Joining is a cancellation point. A caller that was cancelled there would leave its helpers working on a
 * stack that no longer exists. */
static void join_helper(thread_id id) {
    int cancellation = segdist__suspend_cancellation();
    pthread_join(id, NULL);
    segdist__restore_cancellation(cancellation);
}
#else
typedef int thread_id;

static bool start_helper(thread_id *id, worker *helper) {
    (void)helper;
    *id = 0;
    return false;
}

static void join_helper(thread_id id) { (void)id; }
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

/* One thread. `threads` counts it together with all those that it is to start, directly or through them. */
struct worker {
    task_queue *queue;
    size_t threads;
    thread_id id;
};

/* Starts this thread's helpers, takes tasks until none is left, and joins the helpers. Each helper is given
 * half of the threads that are still to be started, so no stack has to hold a list of them all. */
static void work(const worker *self) {
    task_queue *queue = self->queue;
    worker helpers[MAX_OWN_HELPERS];
    size_t started = 0;
    for (size_t threads = self->threads; threads > 1; threads -= threads / 2) {
        worker *helper = &helpers[started];
        helper->queue = queue;
        helper->threads = threads / 2;
        started += start_helper(&helper->id, helper);
    }
    for (size_t task;
         (task = atomic_fetch_add_explicit(&queue->next, 1, memory_order_relaxed)) < queue->task_count;)
        queue->run(queue->context, task);
    while (started > 0)
        join_helper(helpers[--started].id);
}

void segdist__parallel_for(uint32_t threads, size_t task_count, parallel_task *run, void *context) {
    task_queue queue = {run, context, task_count, 0};
    const size_t most = threads < MAX_THREADS ? threads : MAX_THREADS;
    work(&(worker){.queue = &queue, .threads = most < task_count ? most : task_count});
}
