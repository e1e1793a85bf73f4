/* Packs a tree from the top down by median cuts, as a k-d tree is built.
 *
 * Each step takes a range of the items, chooses the axis that separates their centres best, and moves the
 * lower half along that axis to the front by quickselect. It then does the same to each half, on two threads
 * if both are large, until a range fits in a leaf. Each cut is moved from the median to a boundary between
 * two subtrees, so every subtree but the last is full. The boxes are computed afterwards, from the leaves up
 * (tree.c). Axes and pivots are judged from samples: a poor choice costs time, but any order of the segments
 * makes a correct tree. */
#include "tree/pack.h"

#include <string.h>

#include "platform/threads.h"
#include "tree/sample.h"

enum {
    MIN_PACKED_BY_THREAD = 8192,
    MAX_THREAD_IMBALANCE = 4,
    MAX_PARTITIONS = 64,
    AXIS_SAMPLES = 64,
    EXTENT_SAMPLES = 9,
    LEAST_SAMPLED_FOR_EXTENT = 1024,
    LONG_SPACINGS = 2,
    QUERY_SPACINGS = 16,
    MIN_PIVOT_SAMPLES = 3,
    ITEMS_PER_PIVOT_SAMPLE = 32,
    MAX_PIVOT_SAMPLES = 24
};

/* A range of items that is yet to be packed. It will fill slots `first` to `end` - 1. */
typedef struct part {
    const tree *tree;
    const item_reader *reader;
    item *items;
    uint32_t first, end, threads;
    /* Twice a typical segment's extent along each axis, since the centres are doubled too. */
    segdist_point extent;
} part;

static segment_ends ends_in_part(const void *context, uint32_t position) {
    const part *whole = context;
    return whole->reader->ends(whole->reader->context, &whole->items[whole->first + position]);
}

/* Returns twice the median extent of a sample, which a few long segments do not sway. Segments that are short
 * compared with their spacing, about spread / sqrt(count), behave as points, and get an extent of 0. */
static segdist_point typical_extent(segment_reader *read, const void *context, uint32_t count,
                                    const tree_frame *frame, segdist_point spread) {
    double sorted[2][EXTENT_SAMPLES];
    for (uint32_t i = 0; i < EXTENT_SAMPLES; i++) {
        const segment_ends s = read(context, (uint32_t)sample_position(i, EXTENT_SAMPLES, count));
        const segdist_point d = turned_into(frame, minus(s.b, s.a));
        insert_sorted(sorted[0], i, fabs(d.x));
        insert_sorted(sorted[1], i, fabs(d.y));
    }
    const segdist_point median = {2 * sorted[0][EXTENT_SAMPLES / 2], 2 * sorted[1][EXTENT_SAMPLES / 2]};
    const bool is_long = greater(median.x, median.y) * sqrt(count) >
                         (double)LONG_SPACINGS * greater(spread.x, spread.y) + 0x1p-1000;
    return is_long ? median : (segdist_point){0, 0};
}

/* Returns the width and the height of the box around the centres, judging from a sample if there are many.
 * The step is odd, so that it is never 0. */
static segdist_point spread_of(const item *items, uint32_t count) {
    double low[2] = {items->centre[0], items->centre[1]}, high[2] = {low[0], low[1]};
    for (uint32_t i = 1, step = count / AXIS_SAMPLES | 1; i < count; i += step) {
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = lesser(low[axis], items[i].centre[axis]);
            high[axis] = greater(high[axis], items[i].centre[axis]);
        }
    }
    return (segdist_point){high[0] - low[0], high[1] - low[1]};
}

/* Returns the axis to cut across: 0 for x, and 1 for y. A query must enter both halves if it is nearer to the
 * cut than about a segment's extent plus its own distance to the nearest segment. So the best axis is the one
 * whose spread of centres is greatest relative to that sum. A query's distance is taken to be QUERY_SPACINGS
 * times the spacing of the segments. That is the root of the area for each if they are short, and that area
 * over their length if they are long. */
static unsigned best_axis(segdist_point spread, segdist_point extent, uint32_t count) {
    const double length = greater(extent.x, extent.y);
    const double unit = greater(greater(spread.x, spread.y), length);
    if (length <= unit * 0x1p-30)
        return spread.y > spread.x;
    /* Dividing by the greatest length keeps the products below in range. */
    const double x = spread.x / unit;
    const double y = spread.y / unit;
    const double along_x = extent.x / unit;
    const double along_y = extent.y / unit;
    const double area_each = (x + along_x) * (y + along_y) / count;
    const double distance =
        (double)QUERY_SPACINGS * lesser(sqrt(area_each), area_each / (length / unit)) + 0x1p-60;
    return y * (along_x + distance) > x * (along_y + distance);
}

/* Moves the items that are below the pivot to the front, and returns their number. With `or_equal`, those
 * equal to it go too. The low items fill `spare` from its start and the others from its end, with no branch
 * to mispredict. */
INLINE uint32_t partition(item *items, item *spare, uint32_t count, unsigned axis, double pivot,
                          bool or_equal) {
    size_t below = 0;
    for (size_t i = 0; i < count; i++) {
        bool is_below = or_equal ? items[i].centre[axis] <= pivot : items[i].centre[axis] < pivot;
        /* The mask is 0 for a low item, which goes to `below`, and all ones for a high item. i - below high
         * items came before that one, so it goes to count - 1 - (i - below). */
        spare[below + ((count - 1 - i) & ((size_t)is_below - 1))] = items[i];
        below += is_below;
    }
    memcpy(items, spare, count * sizeof *items);
    return (uint32_t)below;
}

/* Returns a value that has about `wanted` items below it, judging from a sample. */
static double choose_pivot(const item *items, uint32_t count, uint32_t wanted, unsigned axis) {
    ASSERT(count > 0 && wanted < count);
    uint32_t size = count / ITEMS_PER_PIVOT_SAMPLE + MIN_PIVOT_SAMPLES;
    if (size > MAX_PIVOT_SAMPLES)
        size = MAX_PIVOT_SAMPLES;
    const uint32_t step = count / size;
    double sorted[MAX_PIVOT_SAMPLES];
    sorted[0] = items[step / 2].centre[axis];
    for (uint32_t i = 1; i < size; i++)
        insert_sorted(sorted, i, items[step / 2 + i * step].centre[axis]);
    return sorted[(uint64_t)wanted * size / count];
}

/* Moves the `wanted` lowest items to the front, by quickselect. Input that defeats the pivots is left partly
 * sorted after MAX_PARTITIONS rounds. That bounds the time, and the tree is still correct. */
static void select_lowest(item *items, item *spare, uint32_t count, uint32_t wanted, unsigned axis) {
    for (int round = 0; round < MAX_PARTITIONS && wanted > 0; round++) { /* coverage: never false */
        double pivot = choose_pivot(items, count, wanted, axis);
        uint32_t below = partition(items, spare, count, axis, pivot, false);
        if (below > wanted) {
            count = below;
            continue;
        }
        if (below == 0) { /* The pivot is the least, so only taking its equals makes progress. */
            below = partition(items, spare, count, axis, pivot, true);
            if (below > wanted)
                return;
        }
        items += below;
        count -= below;
        wanted -= below;
    }
}

/* Returns how many of `count` items go before the cut. They would fill from 2 to FANOUT of the largest
 * subtrees that are smaller than they are, and half of those subtrees, rounded down, go first. */
static uint32_t first_half(uint32_t count) {
    uint64_t subtree = LEAF_SIZE;
    while (subtree * FANOUT < count)
        subtree *= FANOUT;
    return (uint32_t)((count + subtree - 1) / subtree / 2 * subtree);
}

static void pack_part(void *parts, size_t which) { // NOLINT(misc-no-recursion): at most 28 halvings deep
    part whole = ((const part *)parts)[which];
    item *items = whole.items + whole.first;
    uint32_t count = whole.end - whole.first;
    if (count <= LEAF_SIZE) {
        whole.tree->flags[whole.first / LEAF_SIZE].joined = (uint16_t)whole.reader->fill_leaf(
            whole.reader->context, whole.tree, whole.items, whole.first, whole.end);
        return;
    }
    uint32_t half = first_half(count);
    /* The part's leaves are still empty and are larger than its items, so they serve as scratch space. */
    item *spare = (item *)&whole.tree->leaves[whole.first / LEAF_SIZE];
    const segdist_point spread = spread_of(items, count);
    if (count >= LEAST_SAMPLED_FOR_EXTENT || count == whole.tree->count)
        whole.extent = typical_extent(ends_in_part, &whole, count, &whole.tree->frame, spread);
    select_lowest(items, spare, count, half, best_axis(spread, whole.extent, count));

    part halves[2] = {whole, whole};
    halves[0].end = whole.first + half;
    halves[1].first = halves[0].end;
    bool worth_a_thread = whole.threads > 1 && count - half >= MIN_PACKED_BY_THREAD &&
                          count - half >= half / MAX_THREAD_IMBALANCE;
    if (worth_a_thread) {
        halves[1].threads = whole.threads / 2;
        halves[0].threads -= halves[1].threads;
        segdist__parallel_for(2, 2, pack_part, halves);
    } else {
        pack_part(halves, 0);
        pack_part(halves, 1);
    }
}

void segdist__pack(tree *t, const item_reader *reader, item *items, uint32_t count, const tree_frame *shared,
                   bool may_magnify, uint32_t threads) {
    part whole = {t, reader, items, 0, count, threads, {0, 0}};
    segdist__tree_lay_out(t, count);
    t->frame = shared ? *shared : segdist__choose_frame(ends_in_part, &whole, count);
    /* In a turned frame the cuts follow the frame's axes, as the boxes do. */
    for (uint32_t i = 0; i < count && t->frame.axis.y != 0; i++) {
        segdist_point centre =
            turned_into(&t->frame, (segdist_point){items[i].centre[0], items[i].centre[1]});
        items[i].centre[0] = centre.x;
        items[i].centre[1] = centre.y;
    }
    if (count > 0)
        pack_part(&whole, 0);
    segdist__tree_enclose(t, may_magnify);
}

/* Sorts the items from position `start` into so many runs, which end at the given positions. */
// NOLINTNEXTLINE(misc-no-recursion): at most FANOUT_BITS halvings deep
static void sort_runs(item *items, item *spare, uint32_t start, const uint32_t *ends, unsigned runs,
                      segdist_point extent) {
    if (runs == 1)
        return;
    const uint32_t count = ends[runs - 1] - start;
    const uint32_t cut = ends[runs / 2 - 1];
    select_lowest(items + start, spare, count, cut - start,
                  best_axis(spread_of(items + start, count), extent, count));
    sort_runs(items, spare, start, ends, runs / 2, extent);
    sort_runs(items, spare, cut, ends + runs / 2, runs - runs / 2, extent);
}

void segdist__sort_into_groups(item *items, item *spare, uint32_t count, unsigned groups, uint32_t *ends,
                               segment_reader *read, const void *context) {
    for (unsigned i = 0; i < groups; i++)
        ends[i] = count * (i + 1) / groups;
    if (groups > 1)
        sort_runs(items, spare, 0, ends, groups,
                  typical_extent(read, context, count, &PLAIN_FRAME, spread_of(items, count)));
}
