/* Choosing the instruction set. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/kernels.h"

_Atomic(const kernel_table *) segdist__chosen_kernels;

enum { MAX_TABLES = 3 };

/* Narrowest first. */
static size_t list_runnable(const kernel_table *tables[MAX_TABLES]) {
    size_t count = 0;
    tables[count++] = &segdist__table_portable;
#if defined(SEGDIST_HAS_X86_KERNELS)
    __builtin_cpu_init(); /* the call may come from a constructor that runs before the compiler's own */
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        tables[count++] = &segdist__table_avx2;
        if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
            __builtin_cpu_supports("avx512vl"))
            tables[count++] = &segdist__table_avx512;
    }
#elif defined(SEGDIST_HAS_NEON_KERNELS)
    tables[count++] = &segdist__table_neon;
#endif
    return count;
}

static void choose(void) {
    const kernel_table *tables[MAX_TABLES];
    size_t count = list_runnable(tables);
    const kernel_table *chosen = tables[count - 1];
    const char *wanted = getenv("SEGDIST_ISA");
    for (size_t i = 0; wanted && i < count; i++)
        if (strcmp(wanted, tables[i]->isa) == 0)
            chosen = tables[i];
    atomic_store(&segdist__chosen_kernels, chosen);
}

const kernel_table *segdist__choose_kernels(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, choose);
    return atomic_load(&segdist__chosen_kernels);
}
