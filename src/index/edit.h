/* Edits an index. Both functions need valid arguments and an index of at most MAX_EDITABLE segments, and
 * change nothing if they fail. */
#ifndef SEGDIST_INDEX_EDIT_H
#define SEGDIST_INDEX_EDIT_H

#include "index/handle.h"
#include "tree/edit.h"

segdist_status segdist__index_put(segdist_index *index, int32_t segment, int32_t line, segment_ends s);
segdist_status segdist__index_remove(segdist_index *index, int32_t segment);

#endif
