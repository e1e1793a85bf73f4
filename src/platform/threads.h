/* Runs a number of tasks in parallel and waits for them, and shields code from thread cancellation. */
#ifndef SEGDIST_PLATFORM_THREADS_H
#define SEGDIST_PLATFORM_THREADS_H

#include <stddef.h>
#include <stdint.h>

typedef void parallel_task(void *context, size_t task);

/* Runs tasks 0 to task_count - 1 on at most `threads` threads, the caller's among them, and waits for all.
 * The threads take tasks as they come free, so one that fails to start only slows the rest. It is not a
 * cancellation point. */
void segdist__parallel_for(uint32_t threads, size_t task_count, parallel_task *run, void *context);

/* Between these two calls, a request to cancel this thread stays pending. The second takes the value that the
 * first returned. */
int segdist__suspend_cancellation(void);
void segdist__restore_cancellation(int state);

#endif
