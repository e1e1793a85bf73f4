/* A best-first walk of the sketch, for searches that may pass over many leaves before they have any reach. A
 * depth-first walk would finish each node before it looked at a nearer one beside it. This keeps a frontier
 * of the nodes that it has opened, and leaves the current one as soon as another's next child is much nearer.
 *
 * The frontier has a fixed size. While it is nearly full the walk takes the newest node and stays in it,
 * which is depth first, and so adds at most one node for each level. */
#ifndef SEGDIST_SEARCH_SKETCH_FRONTIER_TEMPLATE_H
#define SEGDIST_SEARCH_SKETCH_FRONTIER_TEMPLATE_H

#include "platform/branchless.h"
#include "platform/options.h"
#include "search/sketch/bounds_template.h"

/* The walk is best first with up to this many nodes waiting. They lie round the edge of what it has searched,
 * which for so many is thousands of leaves. */
enum { WIDEST_FRONTIER = 24 };

/* Adding this to the bits of a float doubles it. */
enum { DOUBLING = 1 << 23 };

typedef struct open_node {
    row waiting;  /* The keys of the children that have not been entered. */
    int32_t next; /* The least of those. */
    uint32_t number;
    unsigned level;
} open_node;

/* What is searched for. It is passed by value, so that the compiler inlines its functions into the walk. A
 * reach is the least key that no longer matters. */
typedef struct frontier_search {
    void *self;
    /* Takes the segments that it wants from a leaf whose box has the given key, and returns the reach. A
     * reach of 0 ends the walk. */
    int32_t (*take)(void *self, const tree *t, sketch_visit v, int32_t key);
    /* Gives a reach that holds below one node alone. May be NULL. */
    int32_t (*reach_in)(const void *self, const tree *t, unsigned level, uint32_t number);
} frontier_search;

typedef struct frontier {
    open_node nodes[WIDEST_FRONTIER + MAX_HEIGHT];
    unsigned count;
    int32_t least; /* The least `next` of the nodes. */
} frontier;

INLINE open_node opened(const tree *t, unsigned level, uint32_t number, const sketch_point *p) {
    const row keys = bound_children(sketched_node(t, level, number), p);
    return (open_node){keys, least_in_row(keys)[0], number, level};
}

/* Keeps a node for later, if any of its children is within reach. */
INLINE void set_aside(frontier *f, const open_node *n, int32_t reach) {
    f->nodes[f->count] = *n;
    f->count += n->next < reach;
    f->least = n->next < f->least ? n->next : f->least;
}

/* Removes and returns the node with the nearest child, or the newest if the frontier is nearly full. */
INLINE open_node take_from(frontier *f) {
    unsigned chosen = f->count - 1;
    for (unsigned i = 0; i < f->count && f->count <= WIDEST_FRONTIER; i++)
        chosen = chosen_without_branch(f->nodes[i].next == f->least, i, chosen);
    const open_node n = f->nodes[chosen];
    f->nodes[chosen] = f->nodes[--f->count];
    f->least = INT32_MAX;
    for (unsigned i = 0; i < f->count; i++)
        f->least = f->nodes[i].next < f->least ? f->nodes[i].next : f->least;
    return n;
}

/* Gives up a node if its own reach rules out its next child, and so all the others. */
INLINE void close_if_spent(open_node *n, const tree *t, frontier_search search) {
    if (search.reach_in && n->next >= search.reach_in(search.self, t, n->level, n->number))
        n->next = INT32_MAX;
}

/* Prefetches a leaf's numbers and its floats, while the one before it is searched. */
INLINE void fetch_for_sieve(const tree *t, uint32_t number) {
    PREFETCH(tree_leaf(t, number)->line);
    PREFETCH(tree_leaf(t, number)->segment);
    UNROLLED
    for (size_t offset = 0; offset < sizeof(sketch_leaf); offset += CACHE_LINE)
        PREFETCH((const char *)sketched_leaf(t, number) + offset);
}

INLINE void walk_best_first(const tree *t, const sketch_point *p, frontier_search search, int32_t reach) {
    frontier f;
    f.count = 0;
    f.least = INT32_MAX;
    for (open_node n = opened(t, t->height - 1, 0, p);;) {
        /* Waiting until the other's key is under half of this one's saves changing nodes at every step. */
        if (n.next >= reach || (n.next - DOUBLING > f.least && f.count < WIDEST_FRONTIER)) {
            if (f.least >= reach)
                return;
            set_aside(&f, &n, reach);
            n = take_from(&f);
            close_if_spent(&n, t, search);
            continue;
        }
        const int32_t key = n.next;
        const uint32_t below = child_of(t, n.level, n.number, child_in(key));
        n.waiting = without_key(n.waiting, ints_splat(key));
        n.next = least_in_row(n.waiting)[0];
        if (n.level == 0) {
            fetch_for_sieve(t, child_of(t, 0, n.number, child_in(n.next < reach ? n.next : key)));
            reach = search.take(search.self, t,
                                (sketch_visit){sketched_node(t, 0, n.number), child_in(key), below}, key);
        } else if (!search.reach_in || key < search.reach_in(search.self, t, n.level - 1, below)) {
            set_aside(&f, &n, reach);
            n = opened(t, n.level - 1, below, p);
            if (n.level == 0 && n.next < reach)
                fetch_for_sieve(t, child_of(t, 0, n.number, child_in(n.next)));
        }
    }
}

#endif
