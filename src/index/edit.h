/* Edits an index. */
#ifndef SEGDIST_INDEX_EDIT_H
#define SEGDIST_INDEX_EDIT_H

#include "index/handle.h"
#include "tree/edit.h"

/* Both need valid arguments and an index of at most MAX_EDITABLE segments, and change nothing if they fail.
 */
segdist_status segdist__index_put(segdist_index *index, int32_t segment, int32_t line, segment_ends s);
segdist_status segdist__index_remove(segdist_index *index, int32_t segment);

/* These take the `editor` of an index, which may be NULL. The first returns the bytes that it holds. */
uint64_t segdist__editor_size(const struct editor *e);
void segdist__editor_release(struct editor *e, const segdist_options *options);

#endif
