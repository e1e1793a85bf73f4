/* Whether the library would use AVX-512 on macOS, given what a mock of the kernel says. */
#include <stdio.h>
#include <string.h>

#include "sys/sysctl.h"

#if defined(__APPLE__)
#include "platform/processor.c" // NOLINT(bugprone-suspicious-include)

enum { UNKNOWN_NAME = -1 };

static const struct kernel {
    const char *release;
    int avx512f;
    bool usable;
} kernels[] = {{"17.7.0", UNKNOWN_NAME, false},
               {"20.6.0", 1, false},
               {"21.2.0", 1, false},
               {"21.3.0", 1, true},
               {"22.0.0", 1, true},
               {"24.1.0", 0, false},
               {"24.1.0", UNKNOWN_NAME, false}};
static const struct kernel *kernel;

static int answer(const void *source, size_t needed, void *value, size_t *size) {
    if (*size < needed)
        return -1;
    memcpy(value, source, needed);
    *size = needed;
    return 0;
}

int sysctlbyname(const char *name, void *value, size_t *size, void *new_value, size_t new_size) {
    if (new_value || new_size)
        return -1;
    if (strcmp(name, "kern.osrelease") == 0)
        return answer(kernel->release, strlen(kernel->release) + 1, value, size);
    if (strcmp(name, "hw.optional.avx512f") == 0 && kernel->avx512f != UNKNOWN_NAME)
        return answer(&kernel->avx512f, sizeof kernel->avx512f, value, size);
    return -1;
}

int main(void) {
    for (size_t i = 0; i < sizeof kernels / sizeof *kernels; i++) {
        kernel = &kernels[i];
        if (saves_avx512_registers() != kernel->usable) {
            printf("wrong for Darwin %s with avx512f = %d\n", kernel->release, kernel->avx512f);
            return 1;
        }
    }
    return 0;
}
#endif
