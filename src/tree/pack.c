/* Halves the segments again and again across the longer side of their centres' bounding box. Each cut falls
 * between two subtrees, so every subtree but the last is full. */
#include "tree/pack.h"

#include "core/options.h"
#include "core/parallel.h"
#include "core/plane.h"
#include "core/view.h"

enum { MIN_THREAD_SHARE = 8192, MAX_PARTITIONS = 64 };

typedef struct item {
    double centre[2]; /* doubled */
    int32_t segment, line;
} item;

/* The slots from `first` to before `end`. */
typedef struct part {
    const tree *tree;
    const segment_source *source;
    item *items;
    uint32_t first, end, threads;
} part;

static uint32_t segments_in_line(const int32_t *offsets, size_t line) {
    int32_t vertices = offsets[line + 1] - offsets[line];
    return (uint32_t)(vertices > 1 ? vertices - 1 : vertices);
}

uint32_t segdist__count_segments(const segment_source *source) {
    if (!source->offsets)
        return (uint32_t)source->a.count;
    uint32_t count = 0;
    for (size_t line = 0; line < source->line_count; line++)
        count += segments_in_line(source->offsets, line);
    return count;
}

INLINE segment_ends source_segment(const segment_source *source, int32_t number, int32_t line) {
    bool has_next = source->offsets && number + 1 < source->offsets[line + 1];
    return (segment_ends){view_point(&source->a, (size_t)number),
                          view_point(&source->b, (size_t)number + has_next)};
}

INLINE item item_for(const segment_source *source, int32_t number, int32_t line) {
    segment_ends s = source_segment(source, number, line);
    return (item){{s.a.x + s.b.x, s.a.y + s.b.y}, number, line};
}

static void list_items(const segment_source *source, item *items) {
    if (!source->offsets) {
        for (size_t i = 0; i < source->a.count; i++)
            *items++ = item_for(source, (int32_t)i, (int32_t)i);
        return;
    }
    for (size_t line = 0; line < source->line_count; line++)
        for (uint32_t i = 0; i < segments_in_line(source->offsets, line); i++)
            *items++ = item_for(source, source->offsets[line] + (int32_t)i, (int32_t)line);
}

static unsigned longer_axis(const item *items, uint32_t count) {
    double low[2] = {items->centre[0], items->centre[1]}, high[2] = {low[0], low[1]};
    for (uint32_t i = 1; i < count; i++) {
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = lesser(low[axis], items[i].centre[axis]);
            high[axis] = greater(high[axis], items[i].centre[axis]);
        }
    }
    return high[1] - low[1] > high[0] - low[0];
}

/* Moves the items below the pivot to the front and counts them, with no branch to mispredict. */
static uint32_t partition(item *items, uint32_t count, unsigned axis, double pivot) {
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        item next = items[i];
        bool is_below = items[i].centre[axis] < pivot;
        items[i] = items[below];
        items[below] = next;
        below += is_below;
    }
    return below;
}

static double median_of_three(const item *items, uint32_t count, unsigned axis) {
    double x = items[count / 4].centre[axis], y = items[count / 2].centre[axis];
    return clamped(items[count - 1 - count / 4].centre[axis], lesser(x, y), greater(x, y));
}

/* Moves the `wanted` lowest items to the front. Input that defeats the pivots is left partly sorted after
 * MAX_PARTITIONS: that bounds the time, and any order makes a correct tree. */
static void select_lowest(item *items, uint32_t count, uint32_t wanted, unsigned axis) {
    for (int round = 0; round < MAX_PARTITIONS && wanted > 0; round++) {
        double pivot = median_of_three(items, count, axis);
        uint32_t below = partition(items, count, axis, pivot);
        if (below > wanted) {
            count = below;
            continue;
        }
        if (below == 0) { /* the pivot is the least: take those equal to it */
            below = partition(items, count, axis, nextafter(pivot, UNBOUNDED));
            if (below > wanted)
                return;
        }
        items += below, count -= below, wanted -= below;
    }
}

/* Half of the largest subtrees that `count` segments fill. */
static uint32_t first_half(uint32_t count) {
    uint64_t subtree = LEAF_SIZE;
    while (subtree * FANOUT < count)
        subtree *= FANOUT;
    return (uint32_t)((count + subtree - 1) / subtree / 2 * subtree);
}

static void pack_part(void *parts, size_t which) { // NOLINT(misc-no-recursion): at most 28 halvings deep
    const part whole = ((const part *)parts)[which];
    item *items = whole.items + whole.first;
    uint32_t count = whole.end - whole.first;
    if (count <= LEAF_SIZE) {
        for (uint32_t i = 0; i < count; i++)
            tree_put(whole.tree, whole.first + i,
                     source_segment(whole.source, items[i].segment, items[i].line), items[i].segment,
                     items[i].line);
        return;
    }
    uint32_t half = first_half(count);
    select_lowest(items, count, half, longer_axis(items, count));

    part halves[2] = {whole, whole};
    halves[0].end = halves[1].first = whole.first + half;
    bool worth_a_thread = whole.threads > 1 && count - half >= MIN_THREAD_SHARE && count - half >= half / 4;
    if (worth_a_thread) {
        halves[0].threads -= halves[1].threads = whole.threads / 2;
        segdist__parallel_for(2, 2, pack_part, halves);
    } else {
        pack_part(halves, 0);
        pack_part(halves, 1);
    }
}

bool segdist__pack(tree *t, const segment_source *source, uint32_t count, const segdist_options *options) {
    if (count > 0) {
        uint64_t size = (uint64_t)count * sizeof(item);
        item *items = segdist__allocate(options, size, CACHE_LINE);
        if (!items)
            return false;
        list_items(source, items);
        pack_part(&(part){t, source, items, 0, count, options->threads}, 0);
        segdist__release(options, items, size, CACHE_LINE);
    }
    segdist__tree_enclose(t, count);
    return true;
}
