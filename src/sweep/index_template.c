/* Sweeps a shape among an index's segments. One walk of the tree serves a whole leg: its target is the box
 * around the leg, and sweeper_template.h tests what it finds.
 *
 * A leg whose box covers too much of the map is halved and tried again, and a single step is likewise divided
 * into parts. Those only steer the walks. A candidate is always tested over its whole step. */
#include "shape/box_target_template.h"
#include "sweep/sweeper_template.h"

/* A sliding shape ignores a segment unless the step takes it nearer than it began, or than the margin, by
 * this share of the largest coordinate. That coordinate is taken as 0.41 M to 1.42 M, so the allowance and
 * the error of the test stay between the 1e-13 M and 1e-12 M of sweep.h. */
#define SLIDING_SHARE 4e-13

typedef struct segment_sweep {
    box_target_state target;
    sweeper sweeper;
    const segdist_index *index;
    const tree *tree; /* The one that the listed slots are in. */
    unsigned leaves, most_leaves;
} segment_sweep;

/* Bounds the squared distance from a drifting box to a segment, by the gaps along the box's axes and across
 * the segment. */
INLINE wide square_from_drifting(const drifting_box *from, halved_segment s) {
    const wide_point axis = from->box.axis;
    const wide_point middle = in_axes(point_plus(point_minus(s.start, from->box.centre), s.half), axis);
    const wide_point half = in_axes(s.half, axis), drift = in_axes(from->drift, axis);
    const wide_point own = widened(from->box.half, s.margin), extent = point_abs(half);
    const wide across = wide_abs(wide_mul_add(middle.x, half.y, -(middle.y * half.x))) -
                        wide_abs(wide_mul_add(drift.x, half.y, -(drift.y * half.x))) -
                        wide_mul_add(own.x, extent.y, own.y * extent.x);
    return wide_max(square_beyond(middle, point_plus(point_plus(own, extent), point_abs(drift))),
                    wide_max(across, wide_splat(0)) * s.inverse * across);
}

INLINE unsigned steps_near_segment(void *search, const drifting_box own[RUN_VECTORS], uint32_t time,
                                   uint32_t slot) {
    (void)time;
    const segment_sweep *s = search;
    COUNT(scanned, 1);
    const halved_segment segment = halved(ends_splat(tree_segment(s->tree, slot)));
    unsigned steps = 0;
    for (unsigned v = 0; v < RUN_VECTORS; v++)
        steps |= near_bits(&s->sweeper, square_from_drifting(&own[v], segment), v * LANES);
    return steps;
}

OUT_OF_LINE bool counts_when_sliding(sweeper *s, uint32_t step, segment_ends segment) {
    const posed_shape start = posed_at(&s->own, step);
    const moving_shape *moving = moving_in(s, step);
    const double margin = s->job->margin;
    const double clearance = lesser(WIDE(pose_to_segment)(&start, segment, margin, NULL), margin);
    const double magnitude =
        greater(greater(largest_coordinate(segment.a), largest_coordinate(segment.b)),
                greater(greater(moving->motion.magnitude, margin), start.shape->size * 0.7071));
    const double allowance = SLIDING_SHARE * magnitude;
    if (clearance < 2 * allowance &&
        (clearance == 0 || WIDE(move_meets_segment)(&start, pose_at(&s->own, step + 1), segment)))
        return true;
    return clearance > allowance &&
           WIDE(slides_within)(moving, start.at.axis, segment, clearance - allowance, magnitude);
}

/* Finds the collision with a segment in a step. Only the first pose can have a segment inside the outline
 * that has not crossed it. */
INLINE bool hits_in_step(sweeper *s, uint32_t step, segment_ends segment, segdist_collision *out) {
    if (s->job->search.flags & SEGDIST_SEARCH_SLIDING && !counts_when_sliding(s, step, segment))
        return false;
    const posed_shape start = posed_at(&s->own, step);
    if (!(step == 0 && hides_point(&start, segment.a)) &&
        !WIDE(step_to_segment)(moving_in(s, step), segment, s->job->margin, s->best.time, out))
        return false;
    if (out->time == step)
        WIDE(pose_to_segment)(&start, segment, UNBOUNDED, out);
    return true;
}

static void test_segment(void *search, uint32_t step, uint32_t slot) {
    segment_sweep *among = search;
    sweeper *s = &among->sweeper;
    const segdist_item name = {tree_segment_number(among->tree, slot), tree_line_number(among->tree, slot)};
    if (!is_contender(s, step, name))
        return;
    COUNT(touches, 1);
    const segment_ends segment = tree_segment(among->tree, slot);
    segdist_collision found = {NO_POINT, NO_POINT, step, name.segment, name.line};
    if (s->moves) {
        if (hits_in_step(s, step, segment, &found) && would_win(s, found.time, name.segment))
            s->best = found;
        return;
    }
    const posed_shape pose = posed_at(&s->own, step);
    if (WIDE(pose_to_segment)(&pose, segment, s->job->margin, NULL) < UNBOUNDED)
        s->best = found;
}

OUT_OF_LINE void test_segments(segment_sweep *s) {
    test_candidates(&s->sweeper, s, steps_near_segment, test_segment);
}

/* A segment, with the part of lanes_along_axes that needs no box. */
typedef struct centred_segment {
    wide_point middle, half;
    wide limit; /* The distance that matters, with the roundings of the segment's length. */
} centred_segment;

INLINE centred_segment centred(wide_ends s, wide limit) {
    const wide_point half = point_times(point_minus(s.b, s.a), wide_splat(0.5));
    return (centred_segment){point_plus(s.a, half), half,
                             wide_mul_add(point_size(half), wide_splat(SIZE_DOUBT), limit)};
}

/* Returns the lanes in which neither axis of the box parts it from the segment. That is what parts a vehicle
 * from the borders beside it, and costs a third of the whole bound. */
INLINE unsigned lanes_along_axes(const oriented_box *b, centred_segment s) {
    const wide_point gap = point_minus(point_abs(in_axes(point_minus(s.middle, b->centre), b->axis)),
                                       point_plus(b->half, point_abs(in_axes(s.half, b->axis))));
    return mask_bits(wide_at_most(wide_max(gap.x, gap.y), s.limit));
}

/* Only a long walk repays the whole bound, which also sees a long segment that passes a corner of the box. */
OUT_OF_LINE unsigned slots_near_leg(const segment_sweep *s, const leaf *l) {
    unsigned slots = 0;
    for (unsigned i = 0; i < LEAF_SIZE; i += LANES)
        slots |= near_bits(&s->sweeper, square_to_segment(&s->target.box, halved(leaf_ends(l, i))), i);
    return slots;
}

/* Sets a leaf's segments against the leg's box a vector at a time, and each that is near it against all the
 * runs. */
OUT_OF_LINE void list_slots(segment_sweep *among, uint32_t leaf_number, unsigned held) {
    sweeper *s = &among->sweeper;
    const leaf *l = tree_leaf(among->tree, leaf_number);
    double x[LEAF_SIZE], y[LEAF_SIZE], half_x[LEAF_SIZE], half_y[LEAF_SIZE], limits[LEAF_SIZE];
    unsigned slots = 0;
    UNROLLED_BY_4
    for (unsigned i = 0; i < LEAF_SIZE; i += LANES) {
        const centred_segment segments = centred(leaf_ends(l, i), s->limit);
        wide_store(x + i, segments.middle.x);
        wide_store(y + i, segments.middle.y);
        wide_store(half_x + i, segments.half.x);
        wide_store(half_y + i, segments.half.y);
        wide_store(limits + i, segments.limit);
        slots |= lanes_along_axes(&among->target.box, segments) << i;
    }
    if (UNLIKELY(among->target.is_thorough) && slots != 0)
        slots &= slots_near_leg(among, l);
    FOR_EACH_BIT (i, slots & held) {
        const centred_segment segment = {point_splat((segdist_point){x[i], y[i]}),
                                         point_splat((segdist_point){half_x[i], half_y[i]}),
                                         wide_splat(limits[i])};
        unsigned runs = 0;
        UNROLLED
        for (unsigned run = 0; run < LEG_RUNS; run += LANES) {
            if (run > 0 && run >= s->run_count)
                break;
            const oriented_box b = boxes_of_runs(&s->runs, run);
            runs |= lanes_along_axes(&b, segment) << run;
        }
        if (runs != 0 && list_candidate(s, leaf_number * LEAF_SIZE + i, runs))
            test_segments(among);
    }
}

/* The collector bounds a leaf's segments itself. */
INLINE interval bound_no_segments(const void *self, wide_ends s, unsigned joined) {
    (void)self;
    (void)s;
    (void)joined;
    return (interval){wide_splat(0), wide_splat(BEYOND_REACH)};
}

/* A walk in stored order cannot stop, so a crowded one is ended by a reach that nothing is within. */
INLINE walk_step take_slots(void *self, target from, const measured_leaf *m, wide *reach) {
    (void)from;
    segment_sweep *s = self;
    s->target.is_thorough |= ++s->leaves > LOOSE_LEAVES;
    if (s->leaves > s->most_leaves)
        *reach = wide_splat(-UNBOUNDED);
    else
        list_slots(s, m->number, m->kept);
    return GO_ON;
}

/* Tests everything near the leg in hand. Returns false if it has given up, which it does only if `may_divide`
 * and a shorter leg would have a much smaller box. */
OUT_OF_LINE bool search_leg(segment_sweep *s, bool may_divide) {
    const tree *trees = s->index->trees;
    const sweep_batch *job = s->sweeper.job;
    oriented_box around;
    WIDE(enclose_runs)(&s->sweeper.runs, s->sweeper.run_count, &around);
    const segdist_point half = slack_half_of(job->shape);
    const bool is_long =
        wide_lane(around.half.x + around.half.y, 0) > 4 * (half.x + half.y) + job->margin + trees->leaf_side;
    s->leaves = 0;
    s->most_leaves = may_divide && is_long ? CROWDED_LEAVES : UINT32_MAX;
    /* A duplicate can win only if the segment that covers it may be refused or ignored. */
    const unsigned tree_count =
        job->search.accept || job->search.flags & SEGDIST_SEARCH_SLIDING ? INDEX_TREES : 1;
    target from = box_target(&s->target, trees, &around, wide_lane(s->sweeper.reach, 0), false);
    from.bound_segments = bound_no_segments;
    for (s->tree = trees; s->tree < trees + tree_count; s->tree++) {
        search(s->tree, 1, from, NO_FILTER, (collector){s, take_slots, TREE_ORDER, false, NULL});
        if (s->leaves > s->most_leaves) {
            s->sweeper.candidate_count = 0;
            return false;
        }
        if (s->sweeper.candidate_count > 0)
            test_segments(s);
    }
    return true;
}

/* Searches a leg of one step in parts, the earliest first. A target is near the box of the part in which its
 * collision falls, before that time is rounded down by less than a shortest part. */
OUT_OF_LINE void search_in_parts(segment_sweep *among) {
    sweeper *s = &among->sweeper;
    double from = 0, length = 0.5;
    while (from < 1 && s->first + from <= s->best.time + SHORTEST_PART) {
        WIDE(bound_part)(moving_in(s, s->first), from, lesser(from + length, 1), &s->runs);
        if (search_leg(among, length > SHORTEST_PART)) {
            from += length;
            length *= among->leaves <= CROWDED_LEAVES / 4 ? 2 : 1;
        } else {
            length /= 2;
        }
    }
}

void WIDE(index_sweeps)(const segdist_index *index, const sweep_batch *job, size_t first, size_t end) {
    segment_sweep among;
    sweeper *s = &among.sweeper;
    among.index = index;
    for (size_t position = first; position < end; position++) {
        start_sweeper(s, job, position);
        for (uint32_t steps = LEG_STEPS; bound_next_leg(s, steps);) {
            if (search_leg(&among, s->moves || s->steps > 1)) {
                /* Twice the steps may cover four times the leaves. */
                steps = fewer(among.leaves <= CROWDED_LEAVES / 4 ? 2 * steps : steps, LEG_STEPS);
                s->first += s->steps;
            } else if (s->steps > 1) {
                steps = s->steps / 2;
            } else {
                search_in_parts(&among);
                s->first++;
            }
        }
        finish_sweeper(s);
    }
}
