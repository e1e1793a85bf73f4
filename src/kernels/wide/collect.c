/* The searches that report several segments. */
#include "kernels/result.h"
#include "kernels/tie.h"
#include "kernels/walk.h"

typedef struct collection {
    wide_point p;
    const forest *trees;
    const tree *tree; /* the one being walked */
    double max_distance, reach;
    segdist_hit *hits;
    size_t capacity, count;
} collection;

/* Passes `take` the leaf's segments that are exactly within max_distance, but not those surely out of reach.
 */
INLINE wide visit_and_take(collection *found, uint32_t leaf_number,
                           void (*take)(collection *, uint32_t slot, segdist_closest_point)) {
    const leaf *l = &found->tree->leaves[leaf_number];
    unsigned real = slots_in_range(leaf_number, (slot_range){0, found->tree->count});
    for (unsigned i = 0; i < LEAF_SIZE; i += LANES) {
        wide_ends s = leaf_ends(l, i);
        unsigned near =
            real >> i & mask_bits(wide_at_most(estimate_to(found->p, s).lower, wide_splat(found->reach)));
        if (near == 0)
            continue;
        wide_closest closest = closest_to(found->p, segment_between(s.a, s.b));
        near &= mask_bits(is_within(found->p, s.a, s.b, closest.distance, found->max_distance));
        FOR_EACH_BIT (lane, near)
            take(found, leaf_number * LEAF_SIZE + i + lane, closest_lane(&closest, lane));
    }
    return wide_splat(found->reach);
}

INLINE size_t collect(const forest *trees, walker how, collection *found) {
    found->trees = trees;
    found->reach = square_bound(found->max_distance);
    for (int i = 0; i < 2; i++) {
        found->tree = i == 0 ? &trees->exposed : &trees->shadowed;
        walk(found->tree, how, found, found->reach);
    }
    return found->count;
}

INLINE void take_any(collection *found, uint32_t slot, segdist_closest_point closest) {
    if (found->count < found->capacity)
        found->hits[found->count] = hit_of(found->tree, slot, closest);
    found->count++;
}

INLINE wide visit_for_within(void *found, uint32_t leaf_number) {
    return visit_and_take(found, leaf_number, take_any);
}

/* Equal keys for all that is within reach, so that the order of the hits owes nothing to rounding. */
INLINE wide keys_in_tree_order(const void *context, wide_box boxes, place at) {
    (void)at;
    const collection *found = context;
    wide_mask near = wide_at_most(box_square_to(boxes, found->p), wide_splat(found->reach));
    return wide_select(near, wide_splat(ESTIMATE_LEAST_SQUARE), wide_splat(VISITED));
}

size_t WIDE(within)(const forest *trees, segdist_point p, double max_distance, size_t capacity,
                    segdist_hit *out) {
    collection found = {.p = point_splat(p), .max_distance = max_distance, .hits = out, .capacity = capacity};
    return collect(trees, (walker){.keys = keys_in_tree_order, .visit = visit_for_within}, &found);
}

/* The k nearest so far form a heap in the caller's array, with the farthest at its root. Until the search
 * ends, a hit's `line` holds its slot, complemented if it is in the shadowed tree. */

INLINE const tree *tree_of(const collection *found, const segdist_hit *hit) {
    return hit->line < 0 ? &found->trees->shadowed : &found->trees->exposed;
}

INLINE uint32_t slot_of(const segdist_hit *hit) { return (uint32_t)(hit->line < 0 ? ~hit->line : hit->line); }

INLINE bool is_farther(const collection *found, const segdist_hit *x, const segdist_hit *y) {
    if (LIKELY(mask_any(surely_less(wide_splat(lesser(x->distance, y->distance)),
                                    wide_splat(greater(x->distance, y->distance))))))
        return x->distance > y->distance;
    segment_ends s = tree_segment(tree_of(found, x), slot_of(x)),
                 r = tree_segment(tree_of(found, y), slot_of(y));
    if (mask_any(surely_tied(found->p, ends_splat(s), ends_splat(r))))
        return x->segment > y->segment;
    return beats(point_lane(found->p, 0), r, y->segment < x->segment, s);
}

/* Replaces the root of the first `count` hits. */
static void sink(const collection *found, size_t count, segdist_hit hit) {
    segdist_hit *heap = found->hits;
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += child + 1 < count && is_farther(found, &heap[child + 1], &heap[child]);
        if (!is_farther(found, &heap[child], &hit))
            break;
        heap[hole] = heap[child];
        hole = child;
    }
    heap[hole] = hit;
}

static void take_if_nearer(collection *found, uint32_t slot, segdist_closest_point closest) {
    segdist_hit hit = hit_of(found->tree, slot, closest), *heap = found->hits;
    hit.line = found->tree == &found->trees->shadowed ? ~(int32_t)slot : (int32_t)slot;
    if (found->count < found->capacity) {
        size_t hole = found->count++;
        for (; hole > 0 && is_farther(found, &hit, &heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
            heap[hole] = heap[(hole - 1) / 2];
        heap[hole] = hit;
    } else if (is_farther(found, &heap[0], &hit)) {
        sink(found, found->count, hit);
    }
    if (found->count == found->capacity)
        found->reach = square_bound(heap[0].distance);
}

INLINE wide visit_for_k_nearest(void *found, uint32_t leaf_number) {
    return visit_and_take(found, leaf_number, take_if_nearer);
}

size_t WIDE(k_nearest)(const forest *trees, segdist_point p, double max_distance, size_t capacity,
                       segdist_hit *out) {
    collection found = {.p = point_splat(p), .max_distance = max_distance, .hits = out, .capacity = capacity};
    const walker how = {.keys = keys_from_point, .visit = visit_for_k_nearest};
    for (size_t last = collect(trees, how, &found); last-- > 0;) {
        segdist_hit farthest = out[0];
        sink(&found, last, out[last]);
        farthest.line = tree_line_number(tree_of(&found, &farthest), slot_of(&farthest));
        out[last] = farthest;
    }
    return found.count;
}
