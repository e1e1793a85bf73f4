/* Hints for GCC and Clang. */
#ifndef SEGDIST_CORE_COMPILER_H
#define SEGDIST_CORE_COMPILER_H

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "libsegdist's error bounds need IEEE arithmetic: build it without -ffast-math"
#endif
#if defined(__FLT_EVAL_METHOD__) && __FLT_EVAL_METHOD__ == 2
#error "libsegdist's error bounds need doubles rounded as doubles: on 32-bit x86 add -msse2 -mfpmath=sse"
#endif

/* Not forced at -O0 or with -fno-inline, where each inlined copy would keep stack slots of its own. */
#if !defined(__NO_INLINE__)
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static inline
#endif
#define OUT_OF_LINE static __attribute__((noinline, unused))

/* Lets a variable of another file be reached without the global offset table. */
#if defined(_WIN32)
#define HIDDEN
#else
#define HIDDEN __attribute__((visibility("hidden")))
#endif

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define UNROLLED _Pragma("GCC unroll 16")

/* Makes later reads of an object real loads. Broadcasting from memory is free, from a register it is not. */
#define FROM_MEMORY(object) __asm__("" : "+m"(object))

/* Runs its body with `position` at each set bit of `bits`, lowest first. */
#define FOR_EACH_BIT(position, bits)                                                                         \
    for (unsigned position##_left = (bits), (position) = 0;                                                  \
         position##_left != 0 && ((position) = (unsigned)__builtin_ctz(position##_left), 1);                 \
         position##_left &= position##_left - 1)

#endif
