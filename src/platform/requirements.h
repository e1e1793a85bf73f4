/* Refuses compiler flags that would change an answer or the ABI, and that the build has not overridden. */
#ifndef SEGDIST_PLATFORM_REQUIREMENTS_H
#define SEGDIST_PLATFORM_REQUIREMENTS_H

#include <stddef.h>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||                     \
    defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__)
#error "libsegdist's error bounds need IEEE arithmetic: build it without -ffast-math or any part of it"
#endif

/* Evaluation methods 0, 1 and 16 to 64 widen only the types that are narrower than double, so they are
 * harmless. Clang reports 0 for SSE without SSE2, although doubles then still go to the x87. */
#if __FLT_EVAL_METHOD__ < 0 || __FLT_EVAL_METHOD__ == 2 || __FLT_EVAL_METHOD__ > 64 ||                       \
    ((defined(__i386__) || defined(__x86_64__)) && !defined(__SSE2_MATH__))
#error "libsegdist's error bounds need doubles rounded as doubles: on x86 use -msse2 -mfpmath=sse"
#endif

_Static_assert(sizeof 0.1 == sizeof(double),
               "libsegdist's constants are doubles: build it without -fsingle-precision-constant");

struct padding_probe {
    char first;
    void *second;
};
_Static_assert(offsetof(struct padding_probe, second) == sizeof(void *),
               "libsegdist's structs have the system's layout: build it without -fpack-struct");

#endif
