/* Memory that touches an inaccessible page, so that reading or writing one byte too many faults. */
#ifndef TESTS_GUARD_H
#define TESTS_GUARD_H

#include <stddef.h>

typedef enum guard_side { GUARD_BEFORE, GUARD_AFTER } guard_side;

typedef struct guarded {
    void *memory; /* marked untouched; with size 0, any access faults */
    void *mapping;
    size_t mapping_size;
} guarded;

guarded guard_create(size_t size, guard_side side);
void guard_destroy(guarded block);

#endif
