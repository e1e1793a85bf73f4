/* This program stops at the first error. */
#ifndef LATTICE_PLANNER_CHECK_H
#define LATTICE_PLANNER_CHECK_H

#include <segdist/base.h>

#include <stdio.h>
#include <stdlib.h>

static inline void check(segdist_status status) {
    if (status < 0) {
        fprintf(stderr, "lattice_planner: %s\n", segdist_status_message(status));
        exit(EXIT_FAILURE);
    }
}

static inline void *checked_realloc(void *block, size_t size) {
    block = realloc(block, size);
    check(block ? SEGDIST_OK : SEGDIST_ERROR_NO_MEMORY);
    return block;
}

#endif
