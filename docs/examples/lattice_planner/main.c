/* A lattice planner drives one lap through traffic. planner.c has its cycle.
 *
 * usage: segdist_lattice_planner [--clearances] [--svg FILE] [CENTRE_LINE]
 * A centre line has an "x y" pair a line, in metres, and is closed. Without one the track is a figure of
 * eight. */
#include "check.h"
#include "drawing.h"

#include <string.h>

enum { DRAWN_CYCLE = 42 };

static FILE *open_file(const char *name, const char *mode) {
    FILE *file = fopen(name, mode);
    if (!file) {
        perror(name);
        exit(EXIT_FAILURE);
    }
    return file;
}

static race_track read_track(const char *name) {
    FILE *file = open_file(name, "r");
    segdist_point *vertices = NULL, p;
    size_t count = 0;
    while (fscanf(file, "%lf %lf", &p.x, &p.y) == 2) { // NOLINT(cert-err34-c): the library checks the range
        vertices = checked_realloc(vertices, (count + 1) * sizeof p);
        vertices[count++] = p;
    }
    if (!feof(file)) {
        fprintf(stderr, "%s: expected \"x y\" for vertex %zu\n", name, count + 1);
        exit(EXIT_FAILURE);
    }
    fclose(file);
    const segdist_points view = segdist_points_interleaved(vertices, count);
    const race_track track = track_create(&view);
    free(vertices);
    return track;
}

static void write_picture(const char *name, const lattice_planner *plan, const simulation *world,
                          int chosen) {
    FILE *file = open_file(name, "wb");
    draw_cycle(file, plan, world, chosen);
    if (ferror(file) || fclose(file) != 0) {
        perror(name);
        exit(EXIT_FAILURE);
    }
}

static bool drive_lap(const race_track *track, double comfort, const char *picture) {
    static simulation world;
    world_start(&world, track);
    lattice_planner *plan = planner_create(track, comfort);
    int cycles = 0, cornered = 0;
    for (; world.moving.s < track->lap && world.least_clearance > 0; cycles++) {
        const int chosen = plan_cycle(plan, &world);
        cornered += plan->free_samples[chosen] < SAMPLES;
        if (picture && cycles == DRAWN_CYCLE)
            write_picture(picture, plan, &world, chosen);
        world_advance(&world, &plan->lattice, chosen, plan->origin);
    }
    const bool safe = world.least_clearance > 0;
    printf("%s: %.0f m of a %.0f m lap in %.1f s, past %d cars\n", safe ? "No collision" : "Collision",
           fmin(world.moving.s, track->lap), track->lap, world.time, world.overtaken);
    printf("The least clearance was %.2f m, and %d of %d cycles had no free trajectory\n",
           world.least_clearance, cornered, cycles);
    planner_destroy(plan);
    world_destroy(&world);
    return safe;
}

int main(int argc, char **argv) {
    const char *picture = NULL, *centre_line = NULL;
    double comfort = 0;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--clearances") == 0) {
            comfort = 2;
        } else if (strcmp(argv[i], "--svg") == 0 && i + 1 < argc) {
            picture = argv[++i];
        } else if (argv[i][0] != '-' && !centre_line) {
            centre_line = argv[i];
        } else {
            fprintf(stderr, "usage: %s [--clearances] [--svg FILE] [CENTRE_LINE]\n", argv[0]);
            return EXIT_FAILURE;
        }
    }
    race_track track = centre_line ? read_track(centre_line) : track_figure_eight();
    if (track.lap < SHORTEST_LAP)
        fprintf(stderr, "The lap is %.0f m, and the traffic needs %.0f\n", track.lap, SHORTEST_LAP);
    const bool safe = track.lap >= SHORTEST_LAP && drive_lap(&track, comfort, picture);
    track_destroy(&track);
    return safe ? EXIT_SUCCESS : EXIT_FAILURE;
}
