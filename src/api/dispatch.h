/* Every kernel is compiled once for each instruction set. The public functions call them through a table,
 * which the first call chooses for this processor. */
#ifndef SEGDIST_API_DISPATCH_H
#define SEGDIST_API_DISPATCH_H

#include <stdatomic.h>

#include "frame/kernels.h"
#include "index/kernels.h"
#include "path/kernels.h"
#include "region/kernels.h"
#include "segment/kernels.h"
#include "shape/kernels.h"
#include "sweep/kernels.h"

#define SINGLE_KERNELS(X) SEGMENT_SINGLE_KERNELS(X) FRAME_SINGLE_KERNELS(X)
#define WIDE_KERNELS(X)                                                                                      \
    SEGMENT_WIDE_KERNELS(X)                                                                                  \
    INDEX_KERNELS(X) PATH_KERNELS(X) SHAPE_KERNELS(X) REGION_KERNELS(X) FRAME_KERNELS(X) SWEEP_KERNELS(X)

#define TABLE_FIELD(type, name) type *name; // NOLINT(bugprone-macro-parentheses)
typedef struct kernel_table {
    const char *isa;
    SINGLE_KERNELS(TABLE_FIELD)
    WIDE_KERNELS(TABLE_FIELD)
} kernel_table;

extern const kernel_table segdist__table_portable, segdist__table_avx2, segdist__table_avx512,
    segdist__table_neon;

/* This is NULL until the first call has chosen a table. */
extern HIDDEN _Atomic(const kernel_table *) segdist__chosen_kernels;
COLD const kernel_table *segdist__choose_kernels(void);

/* The tables are constants, so a relaxed load is enough. */
INLINE const kernel_table *kernels(void) {
    const kernel_table *table = atomic_load_explicit(&segdist__chosen_kernels, memory_order_relaxed);
    return LIKELY(table) ? table : segdist__choose_kernels();
}

#endif
