#include "platform/processor.h"

unsigned segdist__runnable_instruction_sets(void) {
    unsigned sets = 1U << ISA_PORTABLE;
#if defined(__x86_64__)
    __builtin_cpu_init(); /* the call may come from a constructor that runs before the compiler's own */
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        sets |= 1U << ISA_AVX2;
        if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
            __builtin_cpu_supports("avx512vl"))
            sets |= 1U << ISA_AVX512;
    }
#elif defined(__aarch64__)
    sets |= 1U << ISA_NEON;
#endif
    return sets;
}
