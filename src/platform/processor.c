/* Detects the instruction sets at run time. On x86 a set is usable only if the processor has it and the
 * operating system saves its registers. */
#include "platform/processor.h"

#if defined(__x86_64__)
#include <stdbool.h>
#include <stdint.h>

/* We run cpuid ourselves. __builtin_cpu_supports reports nothing for a vendor that the compiler's runtime
 * does not know, and Clang's cpuid.h does not assemble with -masm=intel. */
typedef struct cpuid_leaf {
    uint32_t eax, ebx, ecx;
} cpuid_leaf;

static cpuid_leaf cpuid(uint32_t number) {
    cpuid_leaf leaf;
    __asm__("cpuid" : "=a"(leaf.eax), "=b"(leaf.ebx), "=c"(leaf.ecx) : "a"(number), "c"(0) : "rdx");
    return leaf;
}

/* Returns a bit for each set of registers that the system saves when it switches threads. The instruction
 * faults without OSXSAVE, so it is volatile, which stops the compiler from moving it before that test. */
static uint32_t saved_registers(void) {
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}

static bool has_all(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

static unsigned vector_sets(void) {
    /* These are bits of ecx in cpuid's leaf 1, then of ebx in leaf 7, and then of saved_registers. */
    const uint32_t fma = 1U << 12, osxsave = 1U << 27, avx = 1U << 28;
    const uint32_t avx2 = 1U << 5, avx512f = 1U << 16, avx512dq = 1U << 17, avx512vl = 1U << 31;
    const uint32_t xmm_and_ymm = 0x06, masks_and_zmm = 0xe0;

    if (cpuid(0).eax < 7 || !has_all(cpuid(1).ecx, fma | osxsave | avx))
        return 0;
    uint32_t features = cpuid(7).ebx;
    uint32_t saved = saved_registers();
    if (!has_all(features, avx2) || !has_all(saved, xmm_and_ymm))
        return 0;
    if (!has_all(features, avx512f | avx512dq | avx512vl) || !has_all(saved, masks_and_zmm))
        return 1U << ISA_AVX2;
    return 1U << ISA_AVX2 | 1U << ISA_AVX512;
}
#elif defined(__aarch64__)
static unsigned vector_sets(void) { return 1U << ISA_NEON; }
#else
static unsigned vector_sets(void) { return 0; }
#endif

unsigned segdist__runnable_instruction_sets(void) { return vector_sets() + (1U << ISA_PORTABLE); }
