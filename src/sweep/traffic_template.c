/* Sweeps a shape among other shapes that move. All share one clock, so a leg, a run or a step of the shape
 * need only be set against the same one of each other.
 *
 * A batch bounds the others' legs and runs once, in a table. Without the table, each trajectory bounds them
 * again. Either way an other's own steps are loaded only for a run in which it comes near. */
#include "search/walk/walk_template.h"
#include "sweep/sweeper_template.h"

typedef struct traffic_sweep {
    sweeper sweeper;
    const traffic *others;
} traffic_sweep;

INLINE trajectory trajectory_of(const traffic *others, uint32_t number) {
    return trajectory_in(&others->along, number, others->shapes[number]);
}

/* Bounds an other's runs in a number of steps from the time `first`, and returns the upright box around them.
 */
static box bound_other(const traffic *others, uint32_t number, uint32_t first, uint32_t steps,
                       run_boxes *out) {
    const trajectory t = trajectory_of(others, number);
    if (t.count == 0)
        return MISSING_BOX;
    const trajectory leg = leg_of(&t, first, steps + 1);
    oriented_box around;
    WIDE(bound_runs)(&leg, runs_for(steps), true, out);
    WIDE(enclose_runs)(out, runs_for(steps), &around);
    const wide_box upright = upright_around(&around);
    return (box){point_lane(upright.low, 0), point_lane(upright.high, 0)};
}

void WIDE(tabulate_traffic)(const traffic *others, uint32_t longest) {
    for (uint32_t leg = 0; leg < others->tabled_legs; leg++) {
        const uint32_t first = leg * LEG_STEPS, steps = fewer(LEG_STEPS, longest - first);
        for (uint32_t j = 0; j < blocks_a_leg(others) * FANOUT; j++) {
            traffic_block *block = others->table + (size_t)leg * blocks_a_leg(others) + j / FANOUT;
            set_child_box(&block->around, j % FANOUT,
                          j < others->along.count
                              ? bound_other(others, j, first, steps, &block->runs[j % FANOUT])
                              : MISSING_BOX);
        }
    }
}

/* Bounds the squared distance between two drifting boxes at any one moment, by the gaps along the first's
 * axes. */
INLINE wide square_between_drifting(const drifting_box *from, const drifting_box *to) {
    oriented_box widest = from->box;
    widest.half =
        point_plus(widest.half, point_abs(in_axes(point_minus(to->drift, from->drift), widest.axis)));
    return square_along_axes(&widest, &to->box);
}

INLINE unsigned steps_near_other(void *search, const drifting_box own[RUN_VECTORS], uint32_t time,
                                 uint32_t number) {
    const traffic_sweep *s = search;
    COUNT(scanned, 1);
    const trajectory t = trajectory_of(s->others, number);
    drifting_box other[RUN_VECTORS];
    WIDE(bound_steps)(&t, time, s->sweeper.moves, other);
    unsigned steps = 0;
    for (unsigned v = 0; v < RUN_VECTORS; v++)
        steps |= near_bits(&s->sweeper,
                           wide_max(square_between_drifting(&own[v], &other[v]),
                                    square_between_drifting(&other[v], &own[v])),
                           v * LANES);
    return steps;
}

INLINE bool hides_shape(const posed_shape *outer, const posed_shape *inner) {
    return hides_point(outer, placed_vertex(inner->shape, inner->at, 0));
}

/* Finds the collision with an other in a step. Only at the first pose can one be inside the other's outline
 * without having crossed it. */
INLINE bool hits_other_in_step(sweeper *s, uint32_t step, const trajectory *t, segdist_collision *out) {
    const posed_shape own = posed_at(&s->own, step), other = posed_at(t, step);
    if (step > 0 || !(hides_shape(&own, &other) || hides_shape(&other, &own))) {
        /* A sweep of one pose ends at time 0, so the other does not get to move either. */
        const trajectory seen = {t->shape, t->poses, t->first, fewer(t->count, s->own.count)};
        moving_shape moving = {.shape = t->shape, .step = step};
        SINGLE(motion_of_step)(&seen, step, &moving.motion);
        if (!WIDE(step_to_shape)(moving_in(s, step), &moving, s->job->margin, s->best.time, out))
            return false;
    }
    if (out->time == step)
        WIDE(pose_to_shape)(&own, &other, UNBOUNDED, out);
    return true;
}

static void test_other(void *search, uint32_t step, uint32_t number) {
    traffic_sweep *among = search;
    sweeper *s = &among->sweeper;
    const segdist_item name = {(int32_t)number, (int32_t)number};
    if (!is_contender(s, step, name))
        return;
    COUNT(touches, 1);
    const trajectory t = trajectory_of(among->others, number);
    segdist_collision found = {NO_POINT, NO_POINT, step, name.segment, name.line};
    if (s->moves) {
        if (hits_other_in_step(s, step, &t, &found) && would_win(s, found.time, name.segment))
            s->best = found;
        return;
    }
    const posed_shape own = posed_at(&s->own, step), other = posed_at(&t, step);
    if (WIDE(pose_to_shape)(&own, &other, s->job->margin, NULL) < UNBOUNDED)
        s->best = found;
}

OUT_OF_LINE void test_others(traffic_sweep *s) {
    test_candidates(&s->sweeper, s, steps_near_other, test_other);
}

INLINE void list_other(traffic_sweep *among, uint32_t number, const run_boxes *boxes) {
    sweeper *s = &among->sweeper;
    COUNT(outlines, 1);
    unsigned runs = 0;
    for (unsigned run = 0; run < s->run_count; run += LANES) {
        const oriented_box own = boxes_of_runs(&s->runs, run), other = boxes_of_runs(boxes, run);
        runs |= near_bits(s, square_along_axes(&own, &other), run);
    }
    if (list_candidate(s, number, runs))
        test_others(among);
}

static void list_from_table(traffic_sweep *s, const traffic_block *blocks, const wide_box *around) {
    for (uint32_t b = 0; b < blocks_a_leg(s->others); b++) {
        unsigned near = 0;
        for (unsigned i = 0; i < FANOUT; i += LANES)
            near |= near_bits(&s->sweeper, square_between(*around, node_boxes(&blocks[b].around, i)), i);
        FOR_EACH_BIT (i, near)
            list_other(s, b * FANOUT + i, &blocks[b].runs[i]);
    }
}

static void list_from_poses(traffic_sweep *among, const wide_box *around) {
    const sweeper *s = &among->sweeper;
    for (uint32_t j = 0; j < among->others->along.count; j++) {
        run_boxes boxes;
        const box b = bound_other(among->others, j, s->first, s->steps, &boxes);
        if (near_bits(s, square_between(*around, (wide_box){point_splat(b.low), point_splat(b.high)}), 0) !=
            0)
            list_other(among, j, &boxes);
    }
}

void WIDE(shape_sweeps)(const traffic *others, const sweep_batch *job, size_t first, size_t end) {
    traffic_sweep among;
    sweeper *s = &among.sweeper;
    among.others = others;
    for (size_t position = first; position < end; position++) {
        start_sweeper(s, job, position);
        for (; bound_next_leg(s, LEG_STEPS); s->first += s->steps) {
            oriented_box own;
            WIDE(enclose_runs)(&s->runs, s->run_count, &own);
            const wide_box around = upright_around(&own);
            const uint32_t number = s->first / LEG_STEPS;
            if (number < others->tabled_legs)
                list_from_table(&among, others->table + (size_t)number * blocks_a_leg(others), &around);
            else
                list_from_poses(&among, &around);
            test_others(&among);
        }
        finish_sweeper(s);
    }
}
