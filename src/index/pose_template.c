/* Answers a call that asks about one placement of a small shape, where any match will do or only a meeting
 * counts. A packet would spend most of its time on lanes and groups that one placement has no use for.
 *
 * The upright box around the shape picks leaves by their boxes in floats. Separating axes then set the
 * shape's own box against a vector of segments at a time, and the few that are left are tested exactly.
 * Nothing is measured, so if a segment is near but does not meet the shape, or many are, the call is left to
 * the packet. */
#define SEGDIST_ONE_POINT

#include "index/accept_filter_template.h"
#include "index/hit_template.h"
#include "search/tuning.h"
#include "search/walk/walk_template.h"
#include "shape/placed_template.h"
#include "simd/floats.h"
#include "tree/sketch.h"

/* `box` holds the shape and the caller's limit round it. Its axis is only as near unit length as the
 * placement's, and its half sides allow for that. */
typedef struct pose_search {
    oriented_box box;
    const single_pose *job;
    placement at;
    int budget; /* How many more leaves may be entered, or segments tested. It is negative if the search gave
                   up. */
    bool has_met;
} pose_search;

/* The set of a vector of segments that no axis separates from the box: neither of its own, nor the segment's
 * normal. Both are doubled, so that the segment's middle and its half need no halving. Most leaves have
 * nothing near, so the normal is tried only if the box's axes leave something. */
INLINE unsigned segments_near_box(const oriented_box *b, wide_ends ends) {
    const wide_point twice_centre = point_plus(b->centre, b->centre);
    const wide_point middle = in_axes(point_minus(point_plus(ends.a, ends.b), twice_centre), b->axis);
    const wide_point along = in_axes(point_minus(ends.b, ends.a), b->axis), extent = point_abs(along);
    const wide doubt = wide_splat(SIZE_DOUBT), length = extent.x + extent.y;
    const wide_point half = {wide_mul_add(length, doubt, b->half.x + b->half.x),
                             wide_mul_add(length, doubt, b->half.y + b->half.y)};
    const wide_mask are_near = wide_at_most(wide_abs(middle.x) - extent.x, half.x) &
                               wide_at_most(wide_abs(middle.y) - extent.y, half.y);
    if (LIKELY(!mask_any(are_near)))
        return 0;
    const wide across = wide_abs(wide_mul_add(middle.x, along.y, -(middle.y * along.x)));
    return mask_bits(are_near & wide_at_most(across, wide_mul_add(half.x, extent.y,
                                                                  wide_mul_add(half.y, extent.x,
                                                                               wide_splat(ESTIMATE_FLOOR)))));
}

/* Tests some of a leaf's slots exactly, and keeps the lowest number that is met. */
OUT_OF_LINE walk_step test_slots(pose_search *s, const leaf *l, unsigned slots) {
    const single_pose *job = s->job;
    placed_shape shape;
    place_shape_once(&shape, job->shape, s->at);
    FOR_EACH_BIT (i, slots) {
        if ((s->has_met && job->out->segment < l->segment[i]) ||
            (job->search->accept &&
             !is_accepted(&(element_search){job->search, 0}, l->segment[i], l->line[i])))
            continue;
        const segment_ends ends = leaf_segment(l, i);
        segdist_point common;
        int32_t edge;
        if (WIDE(meet_one_segment)(&shape, &ends, &common, &edge)) {
            *job->out = (segdist_contact){common, common, {0, 0}, 0, l->segment[i], l->line[i], edge, 0};
            s->has_met = true;
            if (job->search->flags & SEGDIST_SEARCH_ANY)
                return STOP;
        } else if (job->max_distance > 0) {
            s->budget = 0;
        }
        if (--s->budget < 0)
            return STOP;
    }
    return GO_ON;
}

/* Reads the leaf's slots up to `end`. */
INLINE walk_step enter_leaf_of_pose(pose_search *s, const tree *t, uint32_t number, unsigned end) {
    COUNT(leaves, 1);
    const leaf *l = tree_leaf(t, number);
    unsigned slots = 0;
    UNROLLED_BY_4
    for (unsigned i = 0; i < end; i += LANES)
        slots |= segments_near_box(&s->box, leaf_ends(l, i)) << i;
    slots &= tree_flags(t, number).held;
    if (slots != 0 && test_slots(s, l, slots) == STOP)
        return STOP;
    return --s->budget < 0 ? STOP : GO_ON;
}

/* An upright box in a sketch's coordinates. Rounding its sides to the nearest float cannot carry them past
 * the sides of a node's box, which are floats themselves. */
typedef struct sketch_box {
    floats low_x, low_y, high_x, high_y;
} sketch_box;

INLINE sketch_box sketch_box_around(const tree *t, const pose_search *s) {
    const segdist_point centre = in_sketch(t, point_lane(s->box.centre, 0));
    const segdist_point axis = step_in_sketch(t, point_lane(s->box.axis, 0));
    const wide_point none = point_splat((segdist_point){0, 0});
    const segdist_point half = point_lane(plus_turned_half(none, s->box.half, point_splat(axis)), 0);
    /* The cap takes in every box but the missing ones. Within it, BOX_FLOOR exceeds the roundings in doubles.
     */
    const double x = lesser(half.x, 4 * SKETCH_RANGE), y = lesser(half.y, 4 * SKETCH_RANGE);
    return (sketch_box){floats_splat((float)(centre.x - x)), floats_splat((float)(centre.y - y)),
                        floats_splat((float)(centre.x + x)), floats_splat((float)(centre.y + y))};
}

INLINE unsigned children_in_box(const sketch_node *n, const sketch_box *b) {
    COUNT(nodes, 1);
    unsigned children = 0;
    UNROLLED
    for (unsigned i = 0; i < FANOUT; i += FLOAT_LANES)
        children |=
            sign_bits((floats_load(n->min_x + i) <= b->high_x) & (floats_load(n->min_y + i) <= b->high_y) &
                      (floats_load(n->max_x + i) >= b->low_x) & (floats_load(n->max_y + i) >= b->low_y))
            << i;
    return children;
}

/* `waiting` holds, for each level, the children that overlap the box and have not been entered. */
INLINE void walk_for_pose(pose_search *s, const tree *t) {
    const sketch_box around = sketch_box_around(t, s);
    unsigned waiting[MAX_HEIGHT], level = t->height - 1;
    uint32_t numbers[MAX_HEIGHT], number = 0;
    for (unsigned children = children_in_box(sketched_node(t, level, 0), &around);;) {
        if (children == 0) {
            if (++level == t->height)
                return;
            // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): the descent filled it
            children = waiting[level];
            number = numbers[level];
            continue;
        }
        const uint32_t below = child_of(t, level, number, lowest_bit(children));
        children &= children - 1;
        if (level > 0) {
            waiting[level] = children;
            numbers[level] = number;
            number = below;
            children = children_in_box(sketched_node(t, --level, number), &around);
        } else if (enter_leaf_of_pose(s, t, below, LEAF_SIZE) == STOP) {
            return;
        }
    }
}

/* Unlike place_box, this does not wait for the axis's length. OWN_DOUBT covers it, in the box and in what is
 * measured along its axes. */
INLINE oriented_box rough_box(const segdist_shape *shape, placement at, double limit) {
    const given_box given = given_box_of(shape);
    const wide_point origin = point_splat(at.origin), axis = point_splat(at.axis);
    const wide margin = (point_size(origin) + (given.size + 0x1p-254)) * SIZE_DOUBT;
    const wide_point half =
        point_times(widened(given.box.half, wide_splat(limit)), wide_splat(1 + OWN_DOUBT));
    return (oriented_box){point_plus(origin, turned(given.box.centre, axis)), turned(given.box.axis, axis),
                          widened(half, margin)};
}

bool WIDE(pose_contact)(const segdist_index *index, const single_pose *job, const segdist_placements *given) {
    const tree *t = &index->trees[PRIMARY];
    placement at = only_placement(given);
    if (UNLIKELY(placement_status(job->shape, at) != SEGDIST_OK)) {
        at = placement_of(at.origin, at.axis);
        if (placement_status(job->shape, at) != SEGDIST_OK)
            return false;
    }
    if (has_runs(job->shape) || job->max_distance > MAX_COORDINATE ||
        (job->search->accept && index->trees[DUPLICATES].count > 0))
        return false;
    pose_search s = {rough_box(job->shape, at, job->max_distance), job, at, POSE_STEPS, false};
    if (t->height == 0) {
        for (uint32_t first = 0; first < t->count; first += LEAF_SIZE)
            if (enter_leaf_of_pose(&s, t, first / LEAF_SIZE,
                                   t->count - first < LEAF_SIZE ? t->count - first : LEAF_SIZE) == STOP)
                break;
    } else if (is_on_sketch(t, point_lane(s.box.centre, 0))) {
        walk_for_pose(&s, t);
    } else {
        return false;
    }
    if (!s.has_met)
        no_contact(SEGDIST_NO_MATCH, job->out);
    return s.budget >= 0;
}
