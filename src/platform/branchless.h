/* Choices that are computed with masks. A search's outcomes are close to random, so a branch on one is
 * mispredicted about half the time, and compilers turn a plain `?:` into a branch. */
#ifndef SEGDIST_PLATFORM_BRANCHLESS_H
#define SEGDIST_PLATFORM_BRANCHLESS_H

#include <stdbool.h>

#include "platform/compiler.h"

/* A mask with every bit set if the condition holds, and none if it does not. */
INLINE uint32_t all_bits_if(bool condition) { return -(uint32_t)condition; }

/* Gives condition ? a : b. */
INLINE uint32_t chosen_without_branch(bool condition, uint32_t a, uint32_t b) {
    return b ^ ((a ^ b) & all_bits_if(condition));
}

/* Whether two or more bits are set. `bits & (bits - 1)` clears the lowest one. */
INLINE bool has_several_bits(uint32_t bits) { return (bits & (bits - 1)) != 0; }

#endif
