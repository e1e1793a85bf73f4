/* The storage and the failure handler for checks.h. Only builds with SEGDIST_INTERNAL_CHECKS compile this. */
#include "platform/checks.h"

#include <stdio.h>
#include <stdlib.h>

_Thread_local work_counters segdist__work;

void segdist__assertion_failed(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: assertion failed: %s\n", file, line, condition);
    abort();
}
