/* Each node of an index's tree may list the lines that have segments below it. A search for distinct lines
 * can then skip a node once it has found nearer segments of all of them. Without that, asking for four lines
 * where only three are near would measure every segment of those three. */
#ifndef SEGDIST_TREE_LINE_LISTS_H
#define SEGDIST_TREE_LINE_LISTS_H

#include "tree/tree.h"

/* A list may hold lines that are no longer below its node. Its spare places repeat its first line. A node
 * with more lines than fit has MANY_LINES in every place, and one with none has NO_LINES. */
enum { MANY_LINES = -1, NO_LINES = -2 };

INLINE void fill_line_list(line_list *list, int32_t line) {
    for (unsigned i = 0; i < FANOUT; i++)
        list->lines[i] = line;
}

/* Adds a line, or MANY_LINES. */
void segdist__line_list_add(line_list *list, int32_t line);

/* Whether a list has a line, or has MANY_LINES. */
INLINE bool allows_line(const line_list *list, int32_t line) {
    unsigned copies = 0;
    for (unsigned i = 0; i < FANOUT; i++)
        copies += list->lines[i] == line;
    return copies > 0 || list->lines[0] == MANY_LINES;
}

/* Lists the lines of a node anew, from its leaves or from its children's lists. */
void segdist__list_lines(const tree *t, unsigned level, uint32_t number);

/* Returns the size in bytes of the lists of a packed tree of `count` segments. */
INLINE uint64_t line_lists_size(uint32_t count) { return segdist__node_count(count) * sizeof(line_list); }

/* Gives a packed tree its lists, in that much memory. */
void segdist__list_all_lines(tree *t, void *memory);

#endif
