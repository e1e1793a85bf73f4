/* Each task waits for all the others to start, which they can do only on threads of their own. */
#include <stdatomic.h>
#include <time.h>

#include "../../src/platform/threads.h"

enum { THREADS = 5, PATIENCE_IN_SECONDS = 20 };

static atomic_int started, met;

static void meet(void *context, size_t task) {
    (void)task;
    const time_t *deadline = context;
    started++;
    while (started < THREADS && time(NULL) < *deadline) {
    }
    met += started == THREADS;
}

int main(void) {
    time_t deadline = time(NULL) + PATIENCE_IN_SECONDS;
    segdist__parallel_for(THREADS, THREADS, meet, &deadline);
    return met == THREADS ? 0 : 1;
}
