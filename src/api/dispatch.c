/* Chooses the table of kernels: the widest that the processor runs, unless SEGDIST_ISA asks for a narrower
 * one. */
#include <stdlib.h>
#include <string.h>

#include "api/dispatch.h"
#include "platform/processor.h"

_Atomic(const kernel_table *) segdist__chosen_kernels;

/* The tables that this build has, narrowest first. */
static const kernel_table *const tables[ISA_COUNT] = {
    [ISA_PORTABLE] = &segdist__table_portable,
#if defined(SEGDIST_HAS_AVX2_KERNELS)
    [ISA_AVX2] = &segdist__table_avx2,
#endif
#if defined(SEGDIST_HAS_AVX512_KERNELS)
    [ISA_AVX512] = &segdist__table_avx512,
#endif
#if defined(SEGDIST_HAS_NEON_KERNELS)
    [ISA_NEON] = &segdist__table_neon,
#endif
};

const kernel_table *segdist__choose_kernels(void) {
    const char *wanted = getenv("SEGDIST_ISA");
    const kernel_table *chosen = NULL;
    FOR_EACH_BIT (isa, segdist__runnable_instruction_sets())
        if (tables[isa] && !(chosen && wanted && strcmp(wanted, chosen->isa) == 0))
            chosen = tables[isa];
    /* If several threads make their first call at once, the first to store its choice decides for all. */
    const kernel_table *earlier = NULL;
    return atomic_compare_exchange_strong(&segdist__chosen_kernels, &earlier, chosen) ? chosen : earlier;
}
