/* Chooses which elements of a long sequence to sample. */
#ifndef SEGDIST_TREE_SAMPLE_H
#define SEGDIST_TREE_SAMPLE_H

#include <stddef.h>

#include "platform/compiler.h"

/* Returns the position of one of `samples` samples among `count` elements, for count >= samples. Each sample
 * falls in its own equal share of the sequence. Its offset there varies (7919 is a prime), so that input with
 * a regular period is not always sampled at the same phase. */
INLINE size_t sample_position(size_t sample, size_t samples, size_t count) {
    const size_t stride = count / samples;
    return sample * stride + sample * 7919 % stride;
}

#endif
