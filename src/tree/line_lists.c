/* Lists the lines below each node of a tree. */
#include "tree/line_lists.h"

void segdist__line_list_add(line_list *list, int32_t line) {
    if (allows_line(list, line))
        return;
    const int32_t first = list->lines[0];
    unsigned spare = 0;
    for (unsigned i = 1; i < FANOUT; i++)
        spare += list->lines[i] == first;
    if (first == NO_LINES)
        fill_line_list(list, line);
    else if (line == MANY_LINES || spare == 0)
        fill_line_list(list, MANY_LINES);
    else
        list->lines[FANOUT - spare] = line;
}

/* Adds the lines of a leaf, or of a child's list. Neighbours mostly share a line, so repeats are skipped at
 * once. */
static void add_lines(line_list *list, const int32_t lines[FANOUT]) {
    for (unsigned i = 0; i < FANOUT; i++)
        if (i == 0 || lines[i] != lines[i - 1])
            segdist__line_list_add(list, lines[i]);
}

void segdist__list_lines(const tree *t, unsigned level, uint32_t number) {
    line_list *list = lines_below(t, level, number);
    const node *n = tree_node(t, level, number);
    fill_line_list(list, NO_LINES);
    for (unsigned i = 0; i < FANOUT && list->lines[0] != MANY_LINES; i++) {
        if (n->min_x[i] == NOWHERE)
            continue;
        const uint32_t child = child_of(t, level, number, i);
        add_lines(list, level == 0 ? tree_leaf(t, child)->line : lines_below(t, level - 1, child)->lines);
    }
}

void segdist__list_all_lines(tree *t, void *memory) {
    t->line_lists = memory;
    uint32_t children = leaves_for(t->count);
    for (unsigned level = 0; level < t->height; level++) {
        children = parents_for(children);
        for (uint32_t number = 0; number < children; number++)
            segdist__list_lines(t, level, number);
    }
}
