/* What the library needs of GCC and Clang beyond C11. */
#ifndef SEGDIST_PLATFORM_COMPILER_H
#define SEGDIST_PLATFORM_COMPILER_H

#include <stdint.h>

#include "platform/requirements.h"

/* Not forced at -O0 or with -fno-inline, where each inlined copy would keep stack slots of its own. */
#if !defined(__NO_INLINE__)
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static inline
#endif
#define OUT_OF_LINE static __attribute__((noinline, unused))
#define COLD __attribute__((cold))
#define MAY_ALIAS __attribute__((may_alias))

/* Lets a variable of another file be reached without the global offset table. */
#if defined(_WIN32)
#define HIDDEN
#else
#define HIDDEN __attribute__((visibility("hidden")))
#endif

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define UNROLLED _Pragma("GCC unroll 16")
#define UNROLLED_BY_4 _Pragma("GCC unroll 4") /* for long bodies */

/* Makes later reads of an object real loads. Broadcasting from memory is free, from a register it is not. */
#define FROM_MEMORY(object) __asm__("" : "+m"(object))

#define PREFETCH(address) __builtin_prefetch(address)
#define PREFETCH_FOR_LATER(address) __builtin_prefetch(address, 0, 2) /* more of these can be under way */
#define PREFETCH_TO_WRITE(address) __builtin_prefetch(address, 1)

/* The positions of set bits; there must be one. */
INLINE unsigned lowest_bit(uint64_t bits) { return (unsigned)__builtin_ctzll(bits); }
INLINE unsigned highest_bit(uint64_t bits) { return 63 - (unsigned)__builtin_clzll(bits); }

/* The first set bit from halfway between the lowest and the highest. */
INLINE unsigned middle_bit(uint64_t bits) {
    const unsigned middle = (lowest_bit(bits) + highest_bit(bits)) / 2;
    return middle + lowest_bit(bits >> middle);
}

INLINE unsigned bit_count(uint64_t bits) { return (unsigned)__builtin_popcountll(bits); }

/* Runs its body with `position` at each set bit of `bits`, lowest first. */
#define FOR_EACH_OF(type, position, bits)                                                                    \
    for (type position##_left = (bits), (position) = 0;                                                      \
         position##_left != 0 && ((position) = lowest_bit(position##_left), 1);                              \
         position##_left &= position##_left - 1)
#define FOR_EACH_BIT(position, bits) FOR_EACH_OF(unsigned, position, bits)

#endif
