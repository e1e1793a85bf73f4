/* The segments given to an index, and a list of them to sort. */
#ifndef SEGDIST_TREE_SOURCE_H
#define SEGDIST_TREE_SOURCE_H

#include "core/view.h"
#include "tree/tree.h"

/* Segment i runs from point i of `a` to point i of `b`. With offsets, both are the vertices of `line_count`
 * polylines, and a segment runs to the next vertex of its line if there is one. */
typedef struct segment_source {
    segdist_points a, b;
    const int32_t *offsets;
    size_t line_count;
} segment_source;

typedef struct item {
    double centre[2]; /* doubled */
    int32_t segment, line;
} item;

INLINE segment_ends source_segment(const segment_source *source, int32_t number, int32_t line) {
    bool has_next = source->offsets && number + 1 < source->offsets[line + 1];
    return (segment_ends){view_point(&source->a, (size_t)number),
                          view_point(&source->b, (size_t)number + has_next)};
}

/* Whether the segment before this one ends at its start. */
INLINE bool follows_on(const segment_source *source, int32_t number, int32_t line, segdist_point start) {
    if (source->offsets)
        return number > source->offsets[line];
    return number > 0 && same_point(view_point(&source->b, (size_t)number - 1), start);
}

/* Every segment: first the exposed ones, then some that an earlier segment covers. */
typedef struct item_list {
    item *items;
    uint32_t count, exposed;
} item_list;

/* False if the allocator refuses. */
bool segdist__list_items(item_list *list, const segment_source *source, const segdist_options *options);
void segdist__release_items(const item_list *list, const segdist_options *options);

#endif
