#include "planner.h"

#include "check.h"

static const double localisation_window = 10;

lattice_planner *planner_create(const race_track *track, double comfort) {
    lattice_planner *plan = checked_realloc(NULL, sizeof *plan);
    plan->comfort = comfort;
    for (int i = 0; i < BEAMS; i++) {
        const double angle = 2 * acos(-1) * i / BEAMS;
        plan->beam_directions[i] = (segdist_point){cos(angle), sin(angle)};
    }
    copy_reference(plan, track, 0);
    const segdist_points reference = segdist_points_interleaved(plan->reference, REFERENCE_VERTICES);
    check(segdist_frame_create(&reference, 0, NULL, &plan->frame));
    return plan;
}

void planner_destroy(lattice_planner *plan) {
    segdist_frame_destroy(plan->frame);
    free(plan);
}

/* It begins well behind s, because an open frame has no curvature at its ends. */
void copy_reference(lattice_planner *plan, const race_track *track, double s) {
    const size_t here = (size_t)(s / track->spacing);
    plan->origin = ((double)here - VERTICES_BEHIND) * track->spacing;
    for (size_t i = 0; i < REFERENCE_VERTICES; i++)
        plan->reference[i] =
            track->line[(here + track->line_count - VERTICES_BEHIND + i) % track->line_count];
}

void start_lattice(lattice_planner *plan, motion start) {
    lattice_fill(&plan->lattice, start);
    for (int i = 0; i < TRAJECTORIES; i++) {
        plan->cost[i] = 0;
        plan->free_samples[i] = SAMPLES;
    }
    plan->sight = 0;
}

void follow_vehicle(lattice_planner *plan, const simulation *world) {
    copy_reference(plan, world->track, world->moving.s);
    const segdist_points reference = segdist_points_interleaved(plan->reference, REFERENCE_VERTICES);
    check(segdist_frame_set(plan->frame, &reference));

    segdist_filter window = SEGDIST_FILTER_INIT;
    window.flags = SEGDIST_FILTER_WINDOW;
    window.s_min = world->moving.s - plan->origin - localisation_window;
    window.s_max = world->moving.s - plan->origin + localisation_window;
    segdist_station here;
    check(segdist_frame_project(plan->frame, world->vehicle.position, &window, &here));

    motion start = world->moving;
    start.s = here.s;
    start.l = here.l;
    start_lattice(plan, start);

    /* A vehicle that is already within the margin would find every trajectory blocked at time 0. */
    plan->margin = fmin(MARGIN, 0.9 * world->clearance);
}

void find_extents(lattice_planner *plan, const simulation *world) {
    const segdist_placements cars = placements_of(world->car_now, CARS);
    check(segdist_frame_extent(plan->frame, world->car, &cars, NULL, plan->cars));
}

void make_poses(lattice_planner *plan, int first) {
    for (int i = 0; i < GROUP; i++) {
        motion_block block;
        segdist_station stations[COLUMN];
        lattice_sample(&plan->lattice, first + i, &block);
        const segdist_points sl = segdist_points_columns(block.s, block.l, COLUMN);
        check(segdist_frame_at_many(plan->frame, &sl, stations));
        plan->cost[first + i] += lattice_face(&block, stations, plan->poses[i]);
    }
}

static segdist_trajectories trajectories_of(const void *poses, size_t count) {
    return (segdist_trajectories){placements_of(poses, count * POSES), NULL, count};
}

/* One pose of each of `count` trajectories. */
static segdist_placements abreast(const pose *first, size_t count) {
    segdist_placements poses = placements_of(first, count);
    poses.origins.stride *= POSES;
    poses.axes.stride *= POSES;
    return poses;
}

static void note_collisions(lattice_planner *plan, int first) {
    for (int i = 0; i < GROUP; i++)
        note_collision(plan, first + i, plan->collisions[i].time);
}

void check_borders(lattice_planner *plan, const simulation *world, int first) {
    const segdist_index *borders = segdist_region_outline(world->track->area);
    const segdist_trajectories along = trajectories_of(plan->poses, GROUP);
    const segdist_search search = on_own_branch(world);
    check(segdist_index_sweep(borders, world->car, &along, plan->margin, &search, plan->collisions));
    note_collisions(plan, first);

    for (int sample = 1; sample <= SAMPLES && plan->comfort > 0; sample++) {
        const segdist_placements poses = abreast(&plan->poses[0][sample], GROUP);
        segdist_contact contacts[GROUP];
        check(segdist_index_contact(borders, world->car, &poses, plan->comfort, &search, contacts));
        for (int i = 0; i < GROUP; i++)
            note_clearance(plan, first + i, contacts[i].distance);
    }
}

void check_cars(lattice_planner *plan, const simulation *world, int first) {
    const segdist_trajectories along = trajectories_of(plan->poses, GROUP),
                               traffic = trajectories_of(world->car_poses, CARS);
    check(
        segdist_shape_sweep(world->car, &along, world->cars, &traffic, plan->margin, NULL, plan->collisions));
    note_collisions(plan, first);

    for (int sample = 1; sample <= SAMPLES && plan->comfort > 0; sample++) {
        const segdist_placements poses = abreast(&plan->poses[0][sample], GROUP),
                                 cars = abreast(&world->car_poses[0][sample], CARS);
        segdist_contact contacts[GROUP];
        check(segdist_shape_contact(world->car, &poses, world->cars, &cars, CARS, plan->comfort, NULL,
                                    contacts));
        for (int i = 0; i < GROUP; i++)
            note_clearance(plan, first + i, contacts[i].distance);
    }
}

void scan(lattice_planner *plan, const simulation *world) {
    const segdist_point at = world->vehicle.position, axis = world->vehicle.axis;
    for (int i = 0; i < BEAMS; i++) {
        const segdist_point beam = plan->beam_directions[i];
        plan->beam_ends[i] = (segdist_point){at.x + LIDAR_RANGE * (axis.x * beam.x - axis.y * beam.y),
                                             at.y + LIDAR_RANGE * (axis.y * beam.x + axis.x * beam.y)};
    }
    const segdist_points from = segdist_points_interleaved(&at, 1);
    const segdist_points to = segdist_points_interleaved(plan->beam_ends, BEAMS);
    const segdist_search search = on_own_branch(world);
    check(segdist_index_cast_many(segdist_region_outline(world->track->area), &from, &to, 0, &search,
                                  plan->impacts));
    for (int i = 0; i < BEAMS; i++)
        note_range(plan, i, range_of(plan->impacts[i].fraction));
}

/* The cheapest that is free. If none is, the cheapest of those that stay free for longest. */
int choose(lattice_planner *plan, const simulation *world) {
    int longest = 0, best = -1;
    for (int i = 0; i < TRAJECTORIES; i++)
        longest = plan->free_samples[i] > longest ? plan->free_samples[i] : longest;
    for (int i = 0; i < TRAJECTORIES; i++) {
        if (plan->free_samples[i] < longest)
            continue;
        plan->cost[i] += cost_of_ending(motion_at(&plan->lattice, i, HORIZON), plan->sight, plan->cars,
                                        world->car_speed, CARS);
        if (best < 0 || plan->cost[i] < plan->cost[best])
            best = i;
    }
    return best;
}

int plan_cycle(lattice_planner *plan, const simulation *world) {
    follow_vehicle(plan, world);
    find_extents(plan, world);
    for (int first = 0; first < TRAJECTORIES; first += GROUP) {
        make_poses(plan, first);
        check_borders(plan, world, first);
        check_cars(plan, world, first);
    }
    scan(plan, world);
    return choose(plan, world);
}
