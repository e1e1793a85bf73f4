#include "index/hit_template.h"

segdist_status SINGLE(hit_on)(const tree *t, uint32_t slot, segdist_point p, double max_distance,
                              segdist_hit *out) {
    if (slot == NO_SLOT)
        return no_hit(SEGDIST_NO_MATCH, out);
    segment_ends ends = tree_segment(t, slot);
    wide_segment s = segment_splat(ends.a, ends.b);
    wide_closest closest = closest_to(point_splat(p), s);
    if (!mask_all(is_within(point_splat(p), s.a, s.b, closest.distance, max_distance)))
        return no_hit(SEGDIST_NO_MATCH, out);
    *out = hit_of(tree_leaf(t, slot / LEAF_SIZE), slot % LEAF_SIZE, closest_lane(&closest, 0));
    return SEGDIST_OK;
}
