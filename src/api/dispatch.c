/* Choosing the instruction set. */
#include <stdlib.h>
#include <string.h>

#include "api/dispatch.h"
#include "platform/processor.h"

_Atomic(const kernel_table *) segdist__chosen_kernels;

/* Those that the build compiled, narrowest first. */
static const kernel_table *const tables[ISA_COUNT] = {
    [ISA_PORTABLE] = &segdist__table_portable,
#if defined(SEGDIST_HAS_X86_KERNELS)
    [ISA_AVX2] = &segdist__table_avx2,
    [ISA_AVX512] = &segdist__table_avx512,
#elif defined(SEGDIST_HAS_NEON_KERNELS)
    [ISA_NEON] = &segdist__table_neon,
#endif
};

const kernel_table *segdist__choose_kernels(void) {
    const char *wanted = getenv("SEGDIST_ISA");
    const kernel_table *chosen = NULL;
    FOR_EACH_BIT (isa, segdist__runnable_instruction_sets())
        if (tables[isa] && !(chosen && wanted && strcmp(wanted, chosen->isa) == 0))
            chosen = tables[isa];
    /* Of threads that race here, the first decides. */
    const kernel_table *earlier = NULL;
    return atomic_compare_exchange_strong(&segdist__chosen_kernels, &earlier, chosen) ? chosen : earlier;
}
