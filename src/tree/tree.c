#include "tree/tree.h"

#include "core/options.h"
#include "core/plane.h"

static uint32_t parents_for(uint32_t children) { return (children + FANOUT - 1) / FANOUT; }

/* Fills in the number of nodes on each level, and returns the height. */
static unsigned count_nodes(uint32_t count, uint32_t nodes[MAX_HEIGHT]) {
    unsigned height = 0;
    uint32_t children = leaves_for(count);
    if (children > MAX_SCANNED_LEAVES)
        for (; children > 1; height++)
            children = nodes[height] = parents_for(children);
    return height;
}

uint64_t segdist__tree_size(uint32_t count) {
    uint32_t nodes[MAX_HEIGHT];
    uint64_t size = (uint64_t)leaves_for(count) * sizeof(leaf);
    for (unsigned level = count_nodes(count, nodes); level-- > 0;)
        size += (uint64_t)nodes[level] * sizeof(node);
    return size + (leaves_for(count) * sizeof(uint16_t) + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
}

void segdist__tree_lay_out(tree *t, uint32_t count) {
    uint32_t nodes[MAX_HEIGHT];
    node *next = (node *)(t->leaves + leaves_for(count));
    t->count = count;
    t->height = count_nodes(count, nodes);
    for (unsigned level = 0; level < t->height; next += nodes[level++])
        t->levels[level] = next;
    t->joined = (uint16_t *)next;
}

static void set_box(node *level, uint32_t child, segdist_point low, segdist_point high) {
    node *parent = &level[child / FANOUT];
    unsigned i = child % FANOUT;
    parent->min_x[i] = low.x, parent->min_y[i] = low.y, parent->max_x[i] = high.x, parent->max_y[i] = high.y;
}

INLINE double least(const double *values, unsigned count) {
    double result = values[0];
    for (unsigned i = 1; i < count; i++)
        result = lesser(result, values[i]);
    return result;
}

INLINE double greatest(const double *values, unsigned count) {
    double result = values[0];
    for (unsigned i = 1; i < count; i++)
        result = greater(result, values[i]);
    return result;
}

static void enclose_leaf(const tree *t, uint32_t child) {
    const leaf *l = &t->leaves[child];
    segdist_point low = {lesser(least(l->ax, LEAF_SIZE), least(l->bx, LEAF_SIZE)),
                         lesser(least(l->ay, LEAF_SIZE), least(l->by, LEAF_SIZE))};
    segdist_point high = {greater(greatest(l->ax, LEAF_SIZE), greatest(l->bx, LEAF_SIZE)),
                          greater(greatest(l->ay, LEAF_SIZE), greatest(l->by, LEAF_SIZE))};
    set_box(t->levels[0], child, low, high);
}

static void enclose_node(const tree *t, unsigned level, uint32_t child) {
    const node *n = &t->levels[level - 1][child];
    unsigned used = FANOUT;
    while (n->min_x[used - 1] == NOWHERE)
        used--;
    set_box(t->levels[level], child, (segdist_point){least(n->min_x, used), least(n->min_y, used)},
            (segdist_point){greatest(n->max_x, used), greatest(n->max_y, used)});
}

void segdist__tree_enclose(const tree *t) {
    const uint32_t count = t->count;
    for (uint32_t slot = count; slot % LEAF_SIZE != 0; slot++)
        tree_put(t, slot, tree_segment(t, count - 1), tree_segment_number(t, count - 1),
                 tree_line_number(t, count - 1));

    uint32_t children = leaves_for(count);
    for (unsigned level = 0; level < t->height; level++) {
        for (uint32_t child = 0; child < children; child++) {
            if (level == 0)
                enclose_leaf(t, child);
            else
                enclose_node(t, level, child);
        }
        for (uint32_t child = children; child % FANOUT != 0; child++)
            set_box(t->levels[level], child, (segdist_point){NOWHERE, NOWHERE},
                    (segdist_point){NOWHERE, NOWHERE});
        children = parents_for(children);
    }
}
