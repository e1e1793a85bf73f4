/* Finding every polygon that holds a point, in ascending order. A cell's covering polygons are not sorted,
 * and there may be more than the caller has room for. So the caller's array serves as a max-heap of the
 * lowest-numbered polygons found so far, and is heap-sorted at the end. Nothing is allocated. */
#include "region/locate_template.h"

typedef struct lowest_polygons {
    segdist_location *heap; /* unordered until it is full; then a heap with the highest polygon first */
    size_t capacity;
    size_t total; /* the polygons found, including those that did not fit */
} lowest_polygons;

/* Puts `moved` into the heap at position i, or as far below it as the heap's order requires. */
static void sift_down(segdist_location *heap, size_t count, size_t i, segdist_location moved) {
    for (size_t child; (child = 2 * i + 1) < count; i = child) {
        child += child + 1 < count && heap[child + 1].polygon > heap[child].polygon;
        if (heap[child].polygon < moved.polygon)
            break;
        heap[i] = heap[child];
    }
    heap[i] = moved;
}

static void make_heap(segdist_location *heap, size_t count) {
    for (size_t i = count / 2; i-- > 0;)
        sift_down(heap, count, i, heap[i]);
}

static void collect(lowest_polygons *c, segdist_location found) {
    if (found.where == SEGDIST_OUTSIDE)
        return;
    if (c->total++ < c->capacity) {
        c->heap[c->total - 1] = found;
        if (c->total == c->capacity)
            make_heap(c->heap, c->capacity);
    } else if (c->capacity > 0 && found.polygon < c->heap[0].polygon) {
        sift_down(c->heap, c->capacity, 0, found);
    }
}

/* Collects the polygons of one cover node, and returns the place of the next node, or 0. */
static uint32_t collect_covers(lowest_polygons *c, const cover_node *n) {
    for (uint32_t i = 0; i < n->count; i++) {
        const uint32_t last = n->items[i] & ~UP_TO;
        for (uint32_t polygon = n->items[i] & UP_TO ? n->items[i - 1] + 1 : last; polygon <= last; polygon++)
            collect(c, inside_of(polygon));
    }
    return n->next;
}

static void sort_collected(const lowest_polygons *c) {
    if (c->total < c->capacity)
        make_heap(c->heap, c->total);
    for (size_t count = c->total < c->capacity ? c->total : c->capacity; count > 1; count--) {
        const segdist_location last = c->heap[count - 1];
        c->heap[count - 1] = c->heap[0];
        sift_down(c->heap, count - 1, 0, last);
    }
}

/* Collects the polygon whose runs start at `run`, if it holds p, and returns the run after its last. */
static const leaf_run *collect_polygon(lowest_polygons *c, const locator *l, const leaf_run *run,
                                       segdist_point p) {
    const int32_t polygon = (int32_t)run->polygon;
    collect(c, (segdist_location){polygon, where_in_polygon(l, &run, p)});
    return run;
}

size_t WIDE(locate_all)(const locator *l, segdist_point p, size_t capacity, segdist_location *out) {
    lowest_polygons c = {out, capacity, 0};
    const cell_ref ref = find_cell(l, l->root, p);
    if (kind_of(ref) == SETTLED) {
        collect(&c, inside_of(settled_polygon(ref)));
        return c.total;
    }

    leaf_node *n = node_of(l->nodes, ref);
    if (n->cover.all == 0)
        collect(&c, inside_of(n->cover.lowest));
    for (uint32_t place = n->cover.all; place != 0;)
        place = collect_covers(&c, node_at(l->nodes, place));
    if (n->has_strips) {
        const strip_table *table = strips_of(n);
        for (const strip_block *block = table->blocks; block < table->blocks + table->count; block++)
            FOR_EACH_BIT (i, strips_holding(block, p))
                collect_polygon(&c, l, n->runs + block->first_run[i], p);
    } else {
        for (const leaf_run *run = n->runs; run < n->runs + n->count;)
            run = collect_polygon(&c, l, run, p);
    }
    sort_collected(&c);
    return c.total;
}
