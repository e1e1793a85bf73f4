#include "check_sweep.h"

#include "report.h"
#include "values.h"

#include <math.h>
#include <stdlib.h>

/* The oracle's own error, as a share of the coordinates. The library keeps a hundred times as far away. */
#define ORACLE_DOUBT 1e-15L

/* A scene smaller than 1e-289 is treated as that large. */
#define LEAST_ALLOWANCE 1e-300L

const segdist_collision no_collision = {{NAN, NAN}, {NAN, NAN}, INFINITY, -1, -1};

bool same_collision(segdist_collision a, segdist_collision b) {
    return same_point(a.point, b.point) && same_point(a.normal, b.normal) && same_bits(a.time, b.time) &&
           a.segment == b.segment && a.line == b.line;
}

segdist_index *index_of_ends(const segdist_point *ends, size_t count, const segdist_options *options) {
    const segdist_points a = {&ends[0].x, &ends[0].y, count, 2 * sizeof *ends, SEGDIST_F64, 0};
    const segdist_points b = {&ends[1].x, &ends[1].y, count, 2 * sizeof *ends, SEGDIST_F64, 0};
    segdist_index *index = NULL;
    REQUIRE(segdist_index_create(&a, &b, options, &index) == SEGDIST_OK);
    return index;
}

segdist_trajectories trajectory_of(const pose *poses, size_t count) {
    return (segdist_trajectories){placements_of(poses, count), NULL, 1};
}

/* Copies the movers' poses one after another. The caller frees *poses and the offsets. */
static segdist_trajectories join_movers(const mover *movers, size_t count, pose **poses) {
    int32_t *offsets = NEW_ARRAY(int32_t, count + 1);
    offsets[0] = 1;
    for (size_t j = 0; j < count; j++)
        offsets[j + 1] = offsets[j] + (int32_t)movers[j].count;
    *poses = NEW_ARRAY(pose, (size_t)offsets[count]);
    for (size_t j = 0; j < count; j++)
        for (size_t i = 0; i < movers[j].count; i++)
            (*poses)[(size_t)offsets[j] + i] = movers[j].poses[i];
    return (segdist_trajectories){placements_of(*poses, (size_t)offsets[count]), offsets, count};
}

void find_collisions(const sweep_scene *scene, const segdist_shape *shape, const segdist_trajectories *along,
                     double margin, const segdist_search *search, segdist_collision *out) {
    if (scene->index) {
        REQUIRE(segdist_index_sweep(scene->index, shape, along, margin, search, out) == SEGDIST_OK);
        return;
    }
    const segdist_shape **shapes = (const segdist_shape **)new_array(scene->count, sizeof(void *));
    for (size_t j = 0; j < scene->count; j++)
        shapes[j] = scene->others[j].model->shape;
    pose *poses = NULL;
    const segdist_trajectories others = join_movers(scene->others, scene->count, &poses);
    REQUIRE(segdist_shape_sweep(shape, along, shapes, &others, margin, search, out) == SEGDIST_OK);
    free(poses);
    free((void *)others.offsets);
    free((void *)shapes);
}

segdist_collision find_collision(const sweep_scene *scene, mover own, double margin, uint32_t flags) {
    const segdist_trajectories along = trajectory_of(own.poses, own.count);
    const segdist_search search = {sizeof search, flags, NULL, NULL};
    segdist_collision found;
    find_collisions(scene, own.model->shape, &along, margin, &search, &found);
    return found;
}

typedef struct figure_pair {
    figure own, target;
    bool is_scaled;
} figure_pair;

/* Returns false for an other that is absent. */
static bool choose_target(figure_pair *pair, const sweep_scene *scene, size_t j) {
    if (scene->index)
        figure_of_segment(scene->ends[2 * j], scene->ends[2 * j + 1], &pair->target);
    else
        figure_of_shape(scene->others[j].model, scene->others[j].poses, scene->others[j].count,
                        &pair->target);
    return pair->target.pose_count > 0;
}

static real distance_at(const void *context, real time) {
    const figure_pair *pair = context;
    real_outline own, target;
    figure_at(&pair->own, time, pair->is_scaled, &own);
    figure_at(&pair->target, time, pair->is_scaled, &target);
    return distance_between(&own, &target);
}

static step_sizes sizes_of_pair(const figure_pair *pair, size_t step, double margin) {
    const step_sizes own = sizes_of_step(&pair->own, step), target = sizes_of_step(&pair->target, step);
    return (step_sizes){own.speed + target.speed, fmaxl(fmaxl(own.magnitude, target.magnitude), margin),
                        own.stretch + target.stretch};
}

double least_clearance(const sweep_scene *scene, mover own) {
    static figure_pair pair;
    figure_of_shape(own.model, own.poses, own.count, &pair.own);
    real least = INFINITY;
    for (size_t j = 0; j < scene->count && own.count > 0; j++) {
        if (!choose_target(&pair, scene, j))
            continue;
        least = fminl(least, distance_at(&pair, 0));
        for (size_t step = 0; step + 1 < own.count && least > 0; step++)
            least = fminl(least, least_value(distance_at, &pair, step, step + 1,
                                             sizes_of_pair(&pair, step, 0).speed, least));
    }
    return (double)least;
}

/* Returns 1 if a sliding shape must count the target in a step, -1 if it must ignore it, and otherwise 0. */
static int sliding_rule(figure_pair *pair, size_t step, double margin) {
    const bool was_scaled = pair->is_scaled;
    pair->is_scaled = true;
    const step_sizes sizes = sizes_of_pair(pair, step, margin);
    const real r = fminl(margin, distance_at(pair, step));
    const real least = least_value(distance_at, pair, step, step + 1, sizes.speed, r);
    pair->is_scaled = was_scaled;
    if (least <= r - 1e-12L * sizes.magnitude)
        return 1;
    return least >= r - 1e-13L * sizes.magnitude + LEAST_ALLOWANCE &&
                   least > 1e-13L * sizes.magnitude + LEAST_ALLOWANCE
               ? -1
               : 0;
}

static void require_clear_before(figure_pair *pair, double time, double margin, bool slides) {
    const size_t last = pair->own.pose_count - 1;
    for (size_t step = 0; (double)step < time && (step < last || step == 0); step++) {
        if (slides && sliding_rule(pair, step, margin) <= 0)
            continue;
        const step_sizes sizes = sizes_of_pair(pair, step, margin);
        const real end = fminl(fminl(step + 1, time), last);
        /* A very long segment rounds more than the shape does. The library allows for that and the oracle
         * cannot, so there it can only see a clear breach. */
        const real own_doubt = ORACLE_DOUBT * fmaxl(sizes_of_step(&pair->own, step).magnitude, margin);
        const real least = least_value(distance_at, pair, step, end, sizes.speed, margin + own_doubt);
        REQUIRE(least > margin + own_doubt - 1e-18L * sizes.magnitude);
    }
}

static real allowance_at(const figure_pair *pair, double time, double margin) {
    const step_sizes sizes = sizes_of_pair(pair, (size_t)time, margin);
    return 1e-5L * (pair->own.diagonal + pair->target.diagonal + margin) + 1e-12L * sizes.magnitude +
           sizes.stretch + sizes.speed * (nextafter(time, INFINITY) - time) + LEAST_ALLOWANCE;
}

static void check_description(const figure_pair *pair, segdist_collision found, double margin) {
    real_outline own, target;
    figure_at(&pair->own, found.time, pair->is_scaled, &own);
    figure_at(&pair->target, found.time, pair->is_scaled, &target);
    const real allowance = allowance_at(pair, found.time, margin), distance = distance_between(&own, &target);
    const step_sizes sizes = sizes_of_pair(pair, (size_t)found.time, margin);
    const real rounding = 1e-13L * sizes.magnitude + sizes.stretch + LEAST_ALLOWANCE;
    REQUIRE(distance <= margin + allowance);
    REQUIRE(distance_to_outline(real_point_of(found.point), &target) <= rounding);
    REQUIRE(distance_to_outline(real_point_of(found.point), &own) <= distance + allowance);
    if (equal_points(found.normal, xy(0, 0))) {
        REQUIRE(found.time == 0 && distance <= rounding);
        return;
    }
    REQUIRE(fabs(hypot(found.normal.x, found.normal.y) - 1) < 1e-14);
    /* Between convex outlines, a move along the normal adds its length to the distance. Between others it
     * does unless another edge is about as near, and then no direction is the one right answer. */
    if (pair->own.count > 3 || pair->target.count > 3 || (!pair->own.solid && pair->own.count > 2) ||
        (!pair->target.solid && pair->target.count > 2))
        return;
    const real move = 10 * allowance;
    for (size_t i = 0; i <= own.edge_count; i++)
        own.points[i] =
            (real_point){own.points[i].x + move * found.normal.x, own.points[i].y + move * found.normal.y};
    REQUIRE(distance_between(&own, &target) >= distance + 0.8L * move);
}

static bool is_within_at(const sweep_scene *scene, mover own, size_t j, size_t time, double margin) {
    static outline placed, target;
    REQUIRE(place_outline(own.model, own.poses[time].origin, own.poses[time].axis, &placed));
    if (scene->index) {
        segment_outline(scene->ends[2 * j], scene->ends[2 * j + 1], &target);
    } else {
        const mover *other = &scene->others[j];
        if (other->count == 0)
            return false;
        const pose at = other->poses[time < other->count ? time : other->count - 1];
        REQUIRE(place_outline(other->model, at.origin, at.axis, &target));
    }
    const size_t mark = exact_mark();
    const exact square = oracle_outline_square(&placed, &target, margin);
    const bool is_within = square && oracle_within(square, margin);
    exact_release(mark);
    return is_within;
}

static bool is_accepted(const refusal *rule, size_t j) {
    return accept_by_rule((void *)rule, 0, (int32_t)j, (int32_t)j) != 0;
}

static segdist_collision first_at_a_pose(const sweep_scene *scene, mover own, double margin,
                                         const refusal *rule) {
    for (size_t time = 0; time < own.count; time++)
        for (size_t j = 0; j < scene->count; j++)
            if (is_accepted(rule, j) && is_within_at(scene, own, j, time, margin))
                return (segdist_collision){blank_point, blank_point, (double)time, (int32_t)j, (int32_t)j};
    return no_collision;
}

/* For a trajectory of good poses, of which there is at least one. */
static void check_motion(const sweep_scene *scene, mover own, double margin, const refusal *rule,
                         segdist_collision found) {
    static figure_pair pair;
    const bool slides = rule->flags & SEGDIST_SEARCH_SLIDING;
    figure_of_shape(own.model, own.poses, own.count, &pair.own);
    for (size_t j = 0; j < scene->count; j++) {
        if (!is_accepted(rule, j) || !choose_target(&pair, scene, j))
            continue;
        pair.is_scaled = (j + own.count) % 2;
        require_clear_before(&pair, found.time, margin, slides);
        if (is_within_at(scene, own, j, 0, slides ? 0 : margin))
            REQUIRE(found.time == 0 && found.segment <= (int32_t)j);
    }
    if (found.segment < 0) {
        REQUIRE(same_collision(found, no_collision));
        return;
    }
    const size_t j = (size_t)found.segment;
    REQUIRE(j < scene->count && found.line == found.segment && is_accepted(rule, j) &&
            choose_target(&pair, scene, j));
    REQUIRE(found.time >= 0 && found.time <= (double)(own.count - 1));
    pair.is_scaled = found.time == floor(found.time);
    check_description(&pair, found, margin);
    if (slides)
        REQUIRE(sliding_rule(&pair, (size_t)found.time, margin) >= 0);
}

static size_t count_good_poses(mover own) {
    static outline placed;
    size_t good = 0;
    while (good < own.count &&
           place_outline(own.model, own.poses[good].origin, own.poses[good].axis, &placed))
        good++;
    return good;
}

/* The trajectory is the last of three, after its own first half and one with no pose. */
static void check_in_batch(const sweep_scene *scene, mover own, double margin, refusal rule,
                           segdist_collision alone) {
    const mover movers[] = {{own.model, own.poses, own.count / 2}, {own.model, NULL, 0}, own};
    pose *poses = NULL;
    const segdist_trajectories along = join_movers(movers, COUNT_OF(movers), &poses);
    rule.element -= 2;
    const segdist_search search = search_with(&rule);
    segdist_collision found[COUNT_OF(movers)];
    find_collisions(scene, own.model->shape, &along, margin, &search, found);
    REQUIRE(same_collision(found[1], no_collision) && same_collision(found[2], alone));
    free(poses);
    free((void *)along.offsets);
}

segdist_collision check_sweep(const sweep_scene *scene, mover own, double margin, refusal rule) {
    const segdist_trajectories along = trajectory_of(own.poses, own.count);
    const segdist_search search = search_with(&rule);
    segdist_collision found;
    find_collisions(scene, own.model->shape, &along, margin, &search, &found);
    report_geometry(own.model->vertices, own.model->count);
    REPORT_QUERY(margin, rule.flags, (double)own.count, (double)scene->count, found.time, found.segment);
    check_in_batch(scene, own, margin, rule, found);
    const mover good = {own.model, own.poses, count_good_poses(own)};
    segdist_collision unblocked = found;
    if (good.count < own.count && found.segment < 0) {
        REQUIRE(found.time == (good.count > 0 ? (double)(good.count - 1) : 0));
        unblocked.time = INFINITY;
    }
    if (rule.flags & SEGDIST_SEARCH_POSES_ONLY || good.count == 0)
        REQUIRE(same_collision(unblocked, first_at_a_pose(scene, good, margin, &rule)));
    else
        check_motion(scene, good, margin, &rule, unblocked);
    return found;
}
