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

typedef struct pose_search {
    placed_shape placed;
    wide_point half; /* The half sides of its box, widened by the caller's limit. */
    const contact_batch *job;
    int budget; /* How many more leaves may be entered, or segments tested. It is negative if the search gave
                   up. */
    bool has_met;
} pose_search;

/* The set of a vector of segments that no axis separates from the box: neither of its own, nor the segment's
 * normal. Both are doubled, so that the segment's middle and its half need no halving. */
INLINE unsigned segments_near_box(const pose_search *s, wide_ends ends) {
    const oriented_box *b = &s->placed.box;
    const wide_point a = point_minus(ends.a, b->centre), d = point_minus(ends.b, ends.a);
    const wide_point middle = in_axes(point_plus(point_plus(a, a), d), b->axis), along = in_axes(d, b->axis);
    const wide_point extent = point_abs(along);
    const wide_point half = widened(point_plus(s->half, s->half), (extent.x + extent.y) * SIZE_DOUBT);
    const wide across = wide_abs(wide_mul_add(middle.x, along.y, -(middle.y * along.x)));
    return mask_bits(
        wide_at_most(wide_abs(middle.x), half.x + extent.x) &
        wide_at_most(wide_abs(middle.y), half.y + extent.y) &
        wide_at_most(across, wide_mul_add(half.x, extent.y,
                                          wide_mul_add(half.y, extent.x, wide_splat(ESTIMATE_FLOOR)))));
}

/* Tests some of a leaf's slots exactly, and keeps the lowest number that is met. */
OUT_OF_LINE walk_step test_slots(pose_search *s, const leaf *l, unsigned slots) {
    const contact_batch *job = s->job;
    FOR_EACH_BIT (i, slots) {
        if ((s->has_met && job->out->segment < l->segment[i]) ||
            (job->search.accept &&
             !is_accepted(&(element_search){&job->search, 0}, l->segment[i], l->line[i])))
            continue;
        const segment_ends ends = leaf_segment(l, i);
        segdist_point common;
        int32_t edge;
        if (WIDE(meet_one_segment)(&s->placed, &ends, &common, &edge)) {
            *job->out = (segdist_contact){common, common, {0, 0}, 0, l->segment[i], l->line[i], edge, 0};
            s->has_met = true;
            if (job->search.flags & SEGDIST_SEARCH_ANY)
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
        slots |= segments_near_box(s, leaf_ends(l, i)) << i;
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
    const segdist_point centre = in_sketch(t, point_lane(s->placed.box.centre, 0));
    const segdist_point axis = step_in_sketch(t, point_lane(s->placed.box.axis, 0));
    const wide_point none = point_splat((segdist_point){0, 0});
    const segdist_point half = point_lane(plus_turned_half(none, s->half, point_splat(axis)), 0);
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

bool WIDE(pose_contact)(const segdist_index *index, const contact_batch *job) {
    const tree *t = &index->trees[PRIMARY];
    const placement at = placement_at(&job->at, 0);
    if (has_runs(job->shape) || placement_status(job->shape, at) != SEGDIST_OK ||
        job->max_distance > MAX_COORDINATE || (job->search.accept && index->trees[DUPLICATES].count > 0))
        return false;
    pose_search s;
    place_shape_once(&s.placed, job->shape, at);
    s.half = widened(s.placed.box.half, wide_splat(job->max_distance * (1 + REACH_DOUBT)));
    s.job = job;
    s.budget = POSE_STEPS;
    s.has_met = false;
    if (t->height == 0) {
        for (uint32_t first = 0; first < t->count; first += LEAF_SIZE)
            if (enter_leaf_of_pose(&s, t, first / LEAF_SIZE,
                                   t->count - first < LEAF_SIZE ? t->count - first : LEAF_SIZE) == STOP)
                break;
    } else if (is_on_sketch(t, point_lane(s.placed.box.centre, 0))) {
        walk_for_pose(&s, t);
    } else {
        return false;
    }
    if (!s.has_met)
        no_contact(SEGDIST_NO_MATCH, job->out);
    return s.budget >= 0;
}
