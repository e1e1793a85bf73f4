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

#if defined(__APPLE__)
#include <stdlib.h>
#include <sys/sysctl.h>

/* macOS starts to save a thread's AVX-512 registers when it first uses them, so saved_registers omits them
 * and the kernel must be asked. Before Darwin 21.3, which is macOS 12.2, a signal could corrupt the masks. */
static bool saves_avx512_registers(void) {
    int enabled = 0;
    char release[32] = "";
    size_t enabled_size = sizeof enabled, release_size = sizeof release - 1;
    if (sysctlbyname("hw.optional.avx512f", &enabled, &enabled_size, NULL, 0) != 0 || !enabled ||
        sysctlbyname("kern.osrelease", release, &release_size, NULL, 0) != 0)
        return false;
    char *dot;
    const long major = strtol(release, &dot, 10);
    return major > 21 || (major == 21 && strtol(dot + 1, NULL, 10) >= 3);
}
#else
static bool saves_avx512_registers(void) {
    const uint32_t masks_and_zmm = 0xe0;
    return has_all(saved_registers(), masks_and_zmm);
}
#endif

static unsigned vector_sets(void) {
    /* These are bits of ecx in cpuid's leaf 1, then of ebx in leaf 7, and then of saved_registers. */
    const uint32_t fma = 1U << 12, osxsave = 1U << 27, avx = 1U << 28;
    const uint32_t avx2 = 1U << 5, avx512f = 1U << 16, avx512dq = 1U << 17, avx512vl = 1U << 31;
    const uint32_t xmm_and_ymm = 0x06;

    if (cpuid(0).eax < 7 || !has_all(cpuid(1).ecx, fma | osxsave | avx))
        return 0;
    uint32_t features = cpuid(7).ebx;
    if (!has_all(features, avx2) || !has_all(saved_registers(), xmm_and_ymm))
        return 0;
    if (!has_all(features, avx512f | avx512dq | avx512vl) || !saves_avx512_registers())
        return 1U << ISA_AVX2;
    return 1U << ISA_AVX2 | 1U << ISA_AVX512;
}
#elif defined(__aarch64__)
static unsigned vector_sets(void) { return 1U << ISA_NEON; }
#else
static unsigned vector_sets(void) { return 0; }
#endif

unsigned segdist__runnable_instruction_sets(void) { return vector_sets() + (1U << ISA_PORTABLE); }
