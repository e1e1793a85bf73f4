/* The extensions of GCC and Clang that the library uses beyond C11, and helpers for sets of bits. */
#ifndef SEGDIST_PLATFORM_COMPILER_H
#define SEGDIST_PLATFORM_COMPILER_H

#include <stdint.h>

#include "platform/requirements.h"
#if defined(_WIN32)
#include "platform/inline_math.h"
#endif

/* Inlining is not forced at -O0 or with -fno-inline, where each inlined copy would keep its own stack
 * slots. */
#if !defined(__NO_INLINE__)
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static inline
#endif
#define OUT_OF_LINE static __attribute__((noinline, unused))
#define COLD __attribute__((cold))
#define MAY_ALIAS __attribute__((may_alias))

/* HIDDEN lets code reach a variable of another file without going through the global offset table. */
#if defined(_WIN32)
#define HIDDEN
#else
#define HIDDEN __attribute__((visibility("hidden")))
#endif

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define UNROLLED _Pragma("GCC unroll 16")
#define UNROLLED_BY_4 _Pragma("GCC unroll 4") /* This is for loops with long bodies. */
/* GCC would unroll a short loop before it could vectorise it. */
#define NOT_UNROLLED _Pragma("GCC unroll 1")

/* Forces later reads of an object to load it from memory. A load can fill every lane at no extra cost,
 * whereas filling them from a register takes an instruction. */
#define FROM_MEMORY(object) __asm__("" : "+m"(object))

#define PREFETCH(address) __builtin_prefetch(address)
/* This fetches only into an outer cache, which lets more fetches be under way at once. */
#define PREFETCH_FOR_LATER(address) __builtin_prefetch(address, 0, 2)
#define PREFETCH_TO_WRITE(address) __builtin_prefetch(address, 1)

/* These return the position of the lowest or the highest set bit. At least one bit must be set. */
INLINE unsigned lowest_bit(uint64_t bits) { return (unsigned)__builtin_ctzll(bits); }
INLINE unsigned highest_bit(uint64_t bits) { return 63 - (unsigned)__builtin_clzll(bits); }

/* Returns the position of the first set bit at or above the midpoint of the lowest and the highest. */
INLINE unsigned middle_bit(uint64_t bits) {
    const unsigned middle = (lowest_bit(bits) + highest_bit(bits)) / 2;
    return middle + lowest_bit(bits >> middle);
}

INLINE unsigned bit_count(uint64_t bits) { return (unsigned)__builtin_popcountll(bits); }

/* Runs its body with `position` at each set bit of `bits`, lowest first. x &= x - 1 clears the lowest set
 * bit. */
#define FOR_EACH_OF(type, position, bits)                                                                    \
    for (type position##_left = (bits), (position) = 0;                                                      \
         position##_left != 0 && ((position) = lowest_bit(position##_left), 1);                              \
         position##_left &= position##_left - 1)
#define FOR_EACH_BIT(position, bits) FOR_EACH_OF(unsigned, position, bits)

#endif
