/* Where to sample a sequence. */
#ifndef SEGDIST_TREE_SAMPLE_H
#define SEGDIST_TREE_SAMPLE_H

#include <stddef.h>

#include "platform/compiler.h"

/* Spread evenly, with a jitter so that no period of the input can hide from them. Needs count >= samples. */
INLINE size_t sample_position(size_t sample, size_t samples, size_t count) {
    const size_t stride = count / samples;
    return sample * stride + sample * 7919 % stride;
}

#endif
