/* The table of kernels for one instruction set, filled from the lists in each directory's kernels.h. */
#include "api/dispatch.h"
#include "simd/wide.h"

SINGLE_KERNELS(DECLARE_SINGLE)
WIDE_KERNELS(DECLARE_WIDE)

#define SINGLE_ENTRY(type, name) .name = SINGLE(name),
#define WIDE_ENTRY(type, name) .name = WIDE(name),

const kernel_table WIDE(table) = {.isa = ISA_NAME, SINGLE_KERNELS(SINGLE_ENTRY) WIDE_KERNELS(WIDE_ENTRY)};
