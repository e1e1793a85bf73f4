/* Halves the segments again and again across the longer side of their centres' bounding box. Each cut falls
 * between two subtrees, so every subtree but the last is full. */
#include "tree/pack.h"

#include <string.h>

#include "platform/threads.h"

enum { MIN_THREAD_SHARE = 8192, MAX_PARTITIONS = 64, AXIS_SAMPLES = 64, MAX_PIVOT_SAMPLES = 24 };

/* The slots from `first` to before `end`. */
typedef struct part {
    const tree *tree;
    const item_reader *reader;
    item *items;
    uint32_t first, end, threads;
} part;

/* Judged from a sample, if there are many. */
static unsigned longer_axis(const item *items, uint32_t count) {
    double low[2] = {items->centre[0], items->centre[1]}, high[2] = {low[0], low[1]};
    for (uint32_t i = 1, step = count / AXIS_SAMPLES | 1; i < count; i += step) {
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = lesser(low[axis], items[i].centre[axis]);
            high[axis] = greater(high[axis], items[i].centre[axis]);
        }
    }
    return high[1] - low[1] > high[0] - low[0];
}

/* Moves the items below the pivot to the front and counts them. Each is written to both ends of `spare` and
 * kept at one, so there is no branch to mispredict. */
static uint32_t partition(item *items, item *spare, uint32_t count, unsigned axis, double pivot) {
    size_t below = 0;
    for (size_t i = 0; i < count; i++) {
        const item next = items[i];
        bool is_below = items[i].centre[axis] < pivot;
        spare[below] = next;
        spare[count - 1 - i + below] = next;
        below += is_below;
    }
    memcpy(items, spare, count * sizeof *items);
    return (uint32_t)below;
}

/* The value that has about `wanted` items below it, judged from a sample. */
static double choose_pivot(const item *items, uint32_t count, uint32_t wanted, unsigned axis) {
    uint32_t size = count / 32 + 3;
    if (size > MAX_PIVOT_SAMPLES)
        size = MAX_PIVOT_SAMPLES;
    const uint32_t step = count / size;
    double sorted[MAX_PIVOT_SAMPLES];
    sorted[0] = items[step / 2].centre[axis];
    for (uint32_t i = 1; i < size; i++) {
        double next = items[step / 2 + i * step].centre[axis];
        for (uint32_t j = 0; j < i; j++) {
            double held = sorted[j];
            sorted[j] = lesser(held, next), next = greater(next, held);
        }
        sorted[i] = next;
    }
    return sorted[(uint64_t)wanted * size / count];
}

/* Moves the `wanted` lowest items to the front. Input that defeats the pivots is left partly sorted after
 * MAX_PARTITIONS: that bounds the time, and any order makes a correct tree. */
static void select_lowest(item *items, item *spare, uint32_t count, uint32_t wanted, unsigned axis) {
    for (int round = 0; round < MAX_PARTITIONS && wanted > 0 && wanted < count; round++) {
        double pivot = choose_pivot(items, count, wanted, axis);
        uint32_t below = partition(items, spare, count, axis, pivot);
        if (below > wanted) {
            count = below;
            continue;
        }
        if (below == 0) { /* the pivot is the least: take those equal to it */
            below = partition(items, spare, count, axis, nextafter(pivot, UNBOUNDED));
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
        whole.tree->flags[whole.first / LEAF_SIZE].joined = (uint16_t)whole.reader->fill_leaf(
            whole.reader->context, whole.tree, whole.items, whole.first, whole.end);
        return;
    }
    uint32_t half = first_half(count);
    /* The part's own leaves are still empty, and larger than its items. */
    item *spare = (item *)&whole.tree->leaves[whole.first / LEAF_SIZE];
    select_lowest(items, spare, count, half, longer_axis(items, count));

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

static segment_ends ends_in_part(const void *context, uint32_t position) {
    const part *whole = context;
    return whole->reader->ends(whole->reader->context, &whole->items[whole->first + position]);
}

void segdist__pack(tree *t, const item_reader *reader, item *items, uint32_t count, const tree_frame *shared,
                   uint32_t threads) {
    part whole = {t, reader, items, 0, count, threads};
    segdist__tree_lay_out(t, count);
    t->frame = shared ? *shared : segdist__choose_frame(ends_in_part, &whole, count);
    for (uint32_t i = 0; i < count && t->frame.axis.y != 0; i++) {
        segdist_point centre =
            turned_into(&t->frame, (segdist_point){items[i].centre[0], items[i].centre[1]});
        items[i].centre[0] = centre.x, items[i].centre[1] = centre.y;
    }
    if (count > 0)
        pack_part(&whole, 0);
    segdist__tree_enclose(t, !shared);
}
