/* Hashing the answers of a workload. */
#ifndef TESTS_MIX_H
#define TESTS_MIX_H

#include "report.h"

#include <segdist/base.h>

/* FNV-1a. No result has padding. */
static inline void mix(uint64_t *hash, const void *result, size_t size) {
    for (size_t i = 0; i < size; i++) {
        *hash = (*hash ^ ((const unsigned char *)result)[i]) * 0x100000001B3U;
    }
}

static inline void mix_value(uint64_t *hash, double value) { mix(hash, &value, sizeof value); }

static inline void mix_result(uint64_t *hash, segdist_status status, const void *result, size_t size) {
    REQUIRE(status >= 0);
    mix(hash, result, size);
}

#endif
