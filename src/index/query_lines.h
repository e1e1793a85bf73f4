/* The polylines that a batch asks about. Their segments are called edges, to tell them from the index's. */
#ifndef SEGDIST_INDEX_QUERY_LINES_H
#define SEGDIST_INDEX_QUERY_LINES_H

#include "index/handle.h"
#include "segment/view.h"

/* The arguments that the queries from polylines share, after they have been checked. */
typedef struct query_lines {
    const segdist_index *index;
    segdist_points vertices;
    const int32_t *offsets; /* NULL means that each vertex is a line of its own. */
    size_t count;
    double max_distance;
    segdist_search search;
} query_lines;

/* Line `line` has the vertices from first_vertex(line) to before first_vertex(line + 1). */
INLINE size_t first_vertex(const query_lines *lines, size_t line) {
    return lines->offsets ? (size_t)lines->offsets[line] : line;
}

INLINE size_t vertex_count_of(const query_lines *lines) {
    return first_vertex(lines, lines->count) - first_vertex(lines, 0);
}

/* Whether the caller's `accept`, if there is one, keeps slot i of a leaf for that line. */
INLINE bool counts_for_line(const query_lines *lines, size_t line, const leaf *l, unsigned i) {
    return !lines->search.accept ||
           lines->search.accept(lines->search.context, line, l->segment[i], l->line[i]) != 0;
}

#endif
