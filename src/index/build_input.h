/* Reads the segments that an index is built from, and lists them as items for the tree to sort. */
#ifndef SEGDIST_INDEX_BUILD_INPUT_H
#define SEGDIST_INDEX_BUILD_INPUT_H

#include "segment/view.h"
#include "tree/pack.h"

/* Segment i runs from point i of `a` to point i of `b`. With offsets, both are the vertices of polylines
 * `first_line` to before `end_line`, and a segment runs to the next vertex of its line if there is one. A
 * closed line returns to its first vertex, unless its last repeats that. */
typedef struct build_input {
    segdist_points a, b;
    const int32_t *offsets;
    size_t first_line, end_line;
    bool closed;
} build_input;

/* Checks offsets that divide `items` things into `count` groups. With no groups they may be NULL, and are
 * replaced by valid ones. */
segdist_status segdist__offsets_status(const int32_t **offsets, size_t count, size_t items);

INLINE uint32_t segments_in_line(const build_input *input, size_t line) {
    const size_t first = (size_t)input->offsets[line], vertices = (size_t)input->offsets[line + 1] - first;
    const bool last_starts_none =
        vertices > 1 && (!input->closed || same_point(view_point(&input->a, first),
                                                      view_point(&input->a, first + vertices - 1)));
    return (uint32_t)(vertices - last_starts_none);
}

/* A segment that starts at its line's last vertex ends at the first. Only a closed line, or one of a
 * single vertex, has one. */
INLINE segment_ends input_segment(const build_input *input, int32_t number, int32_t line) {
    int32_t end = number;
    if (input->offsets)
        end = LIKELY(number + 1 < input->offsets[line + 1]) ? number + 1 : input->offsets[line];
    return (segment_ends){view_point(&input->a, (size_t)number), view_point(&input->b, (size_t)end)};
}

/* Whether the segment before this one ends at its start. */
INLINE bool follows_on(const build_input *input, int32_t number, int32_t line, segdist_point start) {
    if (input->offsets)
        return number > input->offsets[line];
    return number > 0 && same_point(view_point(&input->b, (size_t)number - 1), start);
}

/* All `count` segments. The first `primary` of them go in the primary tree, and the rest are duplicates. */
typedef struct item_list {
    item *items;
    uint32_t count, primary;
} item_list;

/* Returns false if the allocator refuses. */
bool segdist__list_items(item_list *list, const build_input *input, const segdist_options *options);
void segdist__release_items(const item_list *list, const segdist_options *options);

#endif
