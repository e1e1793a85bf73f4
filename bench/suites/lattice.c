/* The example's lattice planner over a whole lap, step by step, beside the same planner in plain code. */
#include "baselines/plain_planner.h"
#include "harness/report.h"
#include "harness/support.h"
#include "suites/suites.h"

#include <string.h>
#include <time.h>

enum { FOLLOW, EXTENTS, POSING, BORDERS, TRAFFIC, SCAN, CHOICE, STEPS, REPETITIONS = 2 };
enum { OURS, PLAIN, PLANNERS };

static const char *const step_names[STEPS] = {"Refill the frame, follow the vehicle",
                                              "Extents of 30 cars",
                                              "100,000 poses",
                                              "Against the borders",
                                              "Against the cars",

                                              "Lidar scan",
                                              "Choice"};

static const struct planner_steps {
    void (*follow)(lattice_planner *, const simulation *);
    void (*extents)(lattice_planner *, const simulation *);
    void (*poses)(lattice_planner *, int);
    void (*borders)(lattice_planner *, const simulation *, int);
    void (*traffic)(lattice_planner *, const simulation *, int);
    void (*scan)(lattice_planner *, const simulation *);
} planners[PLANNERS] = {
    {follow_vehicle, find_extents, make_poses, check_borders, check_cars, scan},
    {plain_follow_vehicle, plain_find_extents, plain_make_poses, plain_check_borders, plain_check_cars,
     plain_scan},
};

typedef struct cycle_times {
    double step[STEPS], total; /* in ms */
} cycle_times;

static double cpu_ms(void) { return (double)clock() * 1e3 / CLOCKS_PER_SEC; }

static void charge(cycle_times *times, int step, double *since) {
    const double now = cpu_ms(), spent = now - *since;
    times->step[step] += spent;
    times->total += spent;
    *since = now;
}

static cycle_times time_cycle(const struct planner_steps *steps, lattice_planner *plan,
                              const simulation *world, int *chosen) {
    cycle_times times = {{0}, 0};
    double since = cpu_ms();
    steps->follow(plan, world);
    charge(&times, FOLLOW, &since);
    steps->extents(plan, world);
    charge(&times, EXTENTS, &since);
    for (int first = 0; first < TRAJECTORIES; first += GROUP) {
        steps->poses(plan, first);
        charge(&times, POSING, &since);
        steps->borders(plan, world, first);
        charge(&times, BORDERS, &since);
        steps->traffic(plan, world, first);
        charge(&times, TRAFFIC, &since);
    }
    steps->scan(plan, world);
    charge(&times, SCAN, &since);
    *chosen = choose(plan, world);
    charge(&times, CHOICE, &since);
    return times;
}

/* The plain footprint has square corners, and is tested only at the poses. So the two differ on trajectories
 * that graze something, and in some cycles many do. */
static int count_differences(const lattice_planner *ours, const lattice_planner *plain) {
    int differing = 0;
    for (int i = 0; i < TRAJECTORIES; i++) {
        const int own = ours->free_samples[i], other = plain->free_samples[i];
        differing += other < own - 1 || other > own + 1 ||
                     (own + other == 2 * SAMPLES &&
                      fabs(ours->cost[i] - plain->cost[i]) > 1 + fabs(ours->cost[i]) / 20);
    }
    return differing;
}

typedef struct lap_times {
    cycle_times mean[PLANNERS];
    double slowest[PLANNERS];
} lap_times;

static lap_times time_lap(const race_track *track, double comfort) {
    static simulation world;
    world_start(&world, track);
    plain_prepare(track, comfort);
    lattice_planner *plans[PLANNERS] = {planner_create(track, comfort), planner_create(track, comfort)};
    lap_times lap = {0};
    int cycles = 0, differing = 0, chosen[PLANNERS];
    for (; world.moving.s < track->lap; cycles++) {
        for (int who = 0; who < PLANNERS; who++) {
            cycle_times least = {.total = INFINITY};
            for (int repetition = 0; repetition < REPETITIONS; repetition++) {
                const cycle_times times = time_cycle(&planners[who], plans[who], &world, &chosen[who]);
                least = times.total < least.total ? times : least;
            }
            for (int step = 0; step < STEPS; step++)
                lap.mean[who].step[step] += least.step[step];
            lap.slowest[who] = fmax(lap.slowest[who], least.total);
        }
        differing += count_differences(plans[OURS], plans[PLAIN]);
        require_close("the plain lidar", 0, plans[PLAIN]->sight, plans[OURS]->sight, 1e-6);
        world_advance(&world, &plans[OURS]->lattice, chosen[OURS], plans[OURS]->origin);
        if (world.least_clearance <= 0)
            fail("the planner collided at s = %.0f", world.moving.s);
    }
    if (differing > cycles * TRAJECTORIES / 20)
        fail("the plain planner differs on %d trajectories a cycle", differing / cycles);
    for (int who = 0; who < PLANNERS; who++) {
        for (int step = 0; step < STEPS; step++)
            lap.mean[who].total += lap.mean[who].step[step] /= cycles;
        planner_destroy(plans[who]);
    }
    plain_release();
    world_destroy(&world);
    return lap;
}

static void report(const char *name, race_track track) {
    const lap_times laps[] = {time_lap(&track, 0), time_lap(&track, 2)};
    table_begin("A lattice planner's cycle on %s, ms", name);
    table_columns("Step|Swept|Share|Plain code|With clearances|Share|Plain code");
    for (int step = 0; step <= STEPS; step++) {
        table_text("%s", step < STEPS ? step_names[step] : "The cycle");
        for (size_t i = 0; i < COUNT_OF(laps); i++) {
            const cycle_times *mean = laps[i].mean;
            const double ours = step < STEPS ? mean[OURS].step[step] : mean[OURS].total;
            table_figure(ours, "");
            table_figure(100 * ours / mean[OURS].total, "%");
            table_figure(step < STEPS ? mean[PLAIN].step[step] : mean[PLAIN].total, "");
        }
    }
    table_text("The slowest cycle");
    for (size_t i = 0; i < COUNT_OF(laps); i++) {
        table_figure(laps[i].slowest[OURS], "");
        table_figure(NAN, "");
        table_figure(laps[i].slowest[PLAIN], "");
    }
    table_end("Means over a lap. Each cycle counts by the faster of two runs. Clearances are "
              "asked up to 2 m.");
    target_at_least(laps[0].mean[PLAIN].total / laps[0].mean[OURS].total, 1, "×",
                    "%s, a cycle, against plain code", name);
    target_at_most(laps[0].mean[OURS].total, 20, " ms", "%s, a cycle", name);
    target_at_most(laps[0].slowest[OURS], 20, " ms", "%s, the slowest cycle", name);
    track_destroy(&track);
}

/* A file of one line whose ends nearly meet. */
static bool is_circuit(const map *lines) {
    return !strchr(lines->name, ':') && lines->line_count == 1 &&
           length_of(lines->vertices[0], lines->vertices[lines->vertex_count - 1]) < 2 * HALF_WIDTH;
}

void suite_lattice(const workload *work) {
    report("a figure of eight", track_figure_eight());
    for (const map *lines = work->maps; lines < work->maps + work->map_count; lines++) {
        if (is_circuit(lines)) {
            const segdist_points centre = segdist_points_interleaved(lines->vertices, lines->vertex_count);
            report(lines->name, track_create(&centre));
        }
    }
}
