/* Helper threads take no signals but their own faults, and the caller's mask is left as it was. */
#include "harness.h"

#include "platform/threads.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>

static pthread_t caller;
static sigset_t callers_mask, helpers_mask;
static atomic_int arrivals;

/* Each of the two tasks waits for the other, so each thread takes one. */
static void read_mask(void *context, size_t task) {
    (void)context, (void)task;
    pthread_sigmask(SIG_BLOCK, NULL, pthread_equal(pthread_self(), caller) ? &callers_mask : &helpers_mask);
    for (arrivals++; arrivals < 2;) {
        sched_yield();
    }
}

TEST(only_helpers_block_signals) {
    sigset_t given;
    sigemptyset(&given);
    sigaddset(&given, SIGUSR2);
    assert_int_equal(pthread_sigmask(SIG_SETMASK, &given, NULL), 0);
    caller = pthread_self();
    segdist__parallel_for(2, 2, read_mask, NULL);

    const int sent[] = {SIGALRM, SIGCHLD, SIGHUP, SIGINT, SIGTERM, SIGUSR1, SIGUSR2, SIGRTMIN};
    for (size_t i = 0; i < COUNT_OF(sent); i++) {
        assert_int_equal(sigismember(&helpers_mask, sent[i]), 1);
        assert_int_equal(sigismember(&callers_mask, sent[i]), sent[i] == SIGUSR2);
    }
    const int faults[] = {SIGBUS, SIGFPE, SIGILL, SIGSEGV};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        assert_int_equal(sigismember(&helpers_mask, faults[i]), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_helpers_block_signals)};
    return RUN_TESTS(tests);
}
