/* The segments given to an index, and a list of them to sort. */
#ifndef SEGDIST_INDEX_BUILD_INPUT_H
#define SEGDIST_INDEX_BUILD_INPUT_H

#include "segment/view.h"
#include "tree/pack.h"

/* Segment i runs from point i of `a` to point i of `b`. With offsets, both are the vertices of `line_count`
 * polylines, and a segment runs to the next vertex of its line if there is one. */
typedef struct build_input {
    segdist_points a, b;
    const int32_t *offsets;
    size_t line_count;
} build_input;

INLINE segment_ends input_segment(const build_input *input, int32_t number, int32_t line) {
    bool has_next = input->offsets && number + 1 < input->offsets[line + 1];
    return (segment_ends){view_point(&input->a, (size_t)number),
                          view_point(&input->b, (size_t)number + has_next)};
}

/* Whether the segment before this one ends at its start. */
INLINE bool follows_on(const build_input *input, int32_t number, int32_t line, segdist_point start) {
    if (input->offsets)
        return number > input->offsets[line];
    return number > 0 && same_point(view_point(&input->b, (size_t)number - 1), start);
}

/* Every segment: first the primary ones, then some that an earlier segment covers. */
typedef struct item_list {
    item *items;
    uint32_t count, primary;
} item_list;

/* False if the allocator refuses. */
bool segdist__list_items(item_list *list, const build_input *input, const segdist_options *options);
void segdist__release_items(const item_list *list, const segdist_options *options);

#endif
