/* Joining a batch of polylines to an index. */
#ifndef SEGDIST_INDEX_JOIN_H
#define SEGDIST_INDEX_JOIN_H

#include "index/line_set.h"
#include "index/query_lines.h"

/* Counts every match, and stores those that fit. */
typedef struct match_list {
    segdist_match *matches;
    size_t capacity, count;
} match_list;

/* Adds the matches of one line, which has a vertex, to the list. `seen` is NULL unless lines are to be
 * distinct. Returns false if that set is too small, and then only some of the matches have been added. */
typedef bool join_line_kernel(const query_lines *lines, size_t line, const line_set *seen, match_list *found);

/* Fills an empty list with the matches of all the lines, whose vertices must be in range. Returns false if it
 * needs memory and is refused. */
bool segdist__join(const query_lines *lines, join_line_kernel *join_line, match_list *found);

#endif
