/* What a sweep among segments and one among shapes have in common: going along a trajectory a leg at a time,
 * and testing a leg's candidates in the order of time.
 *
 * Each search lists the targets that come near a leg's box, with the runs whose boxes they come near. This
 * then takes the runs in order, finds the steps in which each candidate comes near, and tests those in order.
 * It stops after the first step that has a collision. So most poses are only ever read and boxed. */
#ifndef SEGDIST_SWEEP_SWEEPER_TEMPLATE_H
#define SEGDIST_SWEEP_SWEEPER_TEMPLATE_H

#include "sweep/leg_template.h"
#include "sweep/pose_template.h"

typedef struct sweep_candidate {
    uint32_t number; /* A slot of the tree, or one of the others. */
    uint8_t runs,
        steps; /* A bit for each run of the leg that it is near, and for each step of the run in hand. */
} sweep_candidate;

/* The state of one trajectory's sweep. Where only poses are tested, each counts as a step that goes nowhere.
 */
typedef struct sweeper {
    wide limit, reach; /* A target that is farther from the boxes is never reported. The second is squared. */
    const sweep_batch *job;
    size_t position; /* In the batch. */
    trajectory own;  /* It is cut short when a bad pose is found. */
    bool moves, is_blocked;
    segdist_collision best;
    moving_shape moving; /* In the last step that needed it. */

    trajectory leg;        /* The good poses of the leg in hand. */
    uint32_t first, steps; /* The time at which it starts, and its number of steps. */
    uint32_t run_count;
    run_boxes runs;
    sweep_candidate candidates[MAX_CANDIDATES];
    unsigned candidate_count;
} sweeper;

#define NO_STEP UINT32_MAX

INLINE void start_sweeper(sweeper *s, const sweep_batch *job, size_t position) {
    const double limit = job->margin * (1 + WIDTH_SLACK) + LEAST_SLACK;
    s->limit = wide_splat(limit);
    s->reach = wide_splat(reach_for(limit));
    s->job = job;
    s->position = position;
    s->own = trajectory_in(&job->along, position, job->shape);
    s->moves = !(job->search.flags & SEGDIST_SEARCH_POSES_ONLY);
    s->is_blocked = false;
    s->best = (segdist_collision){NO_POINT, NO_POINT, UNBOUNDED, -1, -1};
    s->moving.shape = job->shape;
    s->moving.step = NO_STEP;
    s->first = 0;
    s->candidate_count = 0;
}

/* A trajectory of one pose has one step too. */
INLINE uint32_t steps_in(const sweeper *s) { return s->own.count - (s->moves && s->own.count > 1); }

/* Bounds the runs of up to `steps` steps from s->first. Returns false if none is left that could matter. */
INLINE bool bound_next_leg(sweeper *s, uint32_t steps) {
    if (s->first >= steps_in(s) || s->best.time < s->first)
        return false;
    s->leg = leg_of(&s->own, s->first, steps + s->moves);
    const uint32_t good =
        WIDE(bound_runs)(&s->leg, runs_for(fewer(steps, steps_in(s) - s->first)), s->moves, &s->runs);
    if (UNLIKELY(good < s->leg.count)) {
        s->is_blocked = true;
        s->leg.count = good;
        s->own.count = s->first + good;
        if (s->first >= steps_in(s))
            return false;
    }
    s->steps = fewer(steps, steps_in(s) - s->first);
    s->run_count = runs_for(s->steps);
    return true;
}

INLINE void finish_sweeper(sweeper *s) {
    if (s->is_blocked && s->best.segment < 0)
        s->best.time = s->own.count > 0 ? s->own.count - 1 : 0;
    s->job->out[s->position] = s->best;
}

INLINE const moving_shape *moving_in(sweeper *s, uint32_t step) {
    if (s->moving.step != step)
        SINGLE(motion_of_step)(&s->own, step, &s->moving.motion);
    s->moving.step = step;
    return &s->moving;
}

/* Returns the lanes in which a lower bound on a squared distance is within reach, as bits from bit `first`.
 */
INLINE unsigned near_bits(const sweeper *s, wide square, unsigned first) {
    return mask_bits(wide_at_most(square, s->reach)) << first;
}

/* Lists a target if it is near any run that the leg has. Returns whether the list is then full. */
INLINE bool list_candidate(sweeper *s, uint32_t number, unsigned runs) {
    runs &= (1U << s->run_count) - 1;
    s->candidates[s->candidate_count] = (sweep_candidate){number, (uint8_t)runs, 0};
    s->candidate_count += runs != 0;
    return s->candidate_count == MAX_CANDIDATES;
}

INLINE bool would_win(const sweeper *s, double time, int32_t number) {
    return time == s->best.time ? number < s->best.segment : time < s->best.time;
}

/* Whether a target counts, and could win in this step. */
INLINE bool is_contender(const sweeper *s, uint32_t step, segdist_item name) {
    const segdist_search *asked = &s->job->search;
    return would_win(s, step, name.segment) &&
           (!asked->accept || asked->accept(asked->context, s->position, name.segment, name.line) != 0);
}

/* The two questions that depend on the kind of target. The first returns a bit for each step of a run in
 * which a candidate may be near the shape's boxes. The second tests it in one step, and keeps a collision
 * that wins. */
typedef unsigned near_steps_finder(void *search, const drifting_box own[RUN_VECTORS], uint32_t time,
                                   uint32_t number);
typedef void step_tester(void *search, uint32_t step, uint32_t number);

/* Tests the listed candidates, and empties the list. */
INLINE void test_candidates(sweeper *s, void *search, near_steps_finder *near_steps, step_tester *test) {
    sweep_candidate *const end = s->candidates + s->candidate_count;
    unsigned runs = 0;
    for (const sweep_candidate *c = s->candidates; c < end; c++)
        runs |= c->runs;
    s->candidate_count = 0;
    FOR_EACH_BIT (run, runs) {
        const uint32_t start = run * RUN_STEPS, time = s->first + start;
        if (s->best.time < time)
            return;
        drifting_box own[RUN_VECTORS];
        WIDE(bound_steps)(&s->leg, start, s->moves, own);
        unsigned steps = 0;
        for (sweep_candidate *c = s->candidates; c < end; c++) {
            c->steps = c->runs >> run & 1 ? (uint8_t)near_steps(search, own, time, c->number) : 0;
            steps |= c->steps;
        }
        FOR_EACH_BIT (step, steps & ((1U << fewer(RUN_STEPS, s->steps - start)) - 1))
            for (const sweep_candidate *c = s->candidates; c < end && s->best.time >= time + step; c++)
                if (c->steps >> step & 1)
                    test(search, time + step, c->number);
    }
}

#endif
