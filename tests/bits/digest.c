#include "digest.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t state, value_count;

void digest_print(const char *queries, const char *input) {
    printf("%-8s %-10s %8" PRIu64 " values  %016" PRIx64 "\n", queries, input, value_count, state);
    state = value_count = 0;
}

/* Each step is a bijection of the state, so one changed value always changes the hash. */
void digest_integer(int64_t value) {
    state = (state + 1 + (uint64_t)value) * UINT64_C(0x9e3779b97f4a7c15);
    state ^= state >> 32;
    value_count++;
}

void digest_double(double value) {
    int64_t bits;
    memcpy(&bits, &value, sizeof bits);
    digest_integer(isnan(value) ? -1 : bits);
}

void digest_point(segdist_point point) {
    digest_double(point.x);
    digest_double(point.y);
}

void require_ok(segdist_status status) {
    if (status != SEGDIST_OK) {
        fprintf(stderr, "unexpected status: %s\n", segdist_status_message(status));
        exit(EXIT_FAILURE);
    }
}
