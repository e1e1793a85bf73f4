/* Making and freeing an index. */
#ifndef SEGDIST_INDEX_BUILD_H
#define SEGDIST_INDEX_BUILD_H

#include "index/build_input.h"
#include "index/handle.h"

/* The coordinates must be in range. Returns NULL if the allocator refuses. */
segdist_index *segdist__index_build(const build_input *input, const segdist_options *options);

void segdist__index_release(segdist_index *index);

#endif
