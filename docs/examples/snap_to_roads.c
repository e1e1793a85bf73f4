/* Lists the candidate roads for each noisy position fix, nearest first, with the distance along each. The
 * fixes are read in place from the program's own records. */
#include <segdist/index.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROAD_COUNT = 2, VERTEX_COUNT = 5, FIX_COUNT = 6, CANDIDATES = 2 };

/* Coordinates are UTM metres: latitude and longitude must be projected first. */
static const char *const road_names[ROAD_COUNT] = {"High Street", "Mill Lane"};
static const int32_t road_offsets[ROAD_COUNT + 1] = {0, 3, VERTEX_COUNT};
static const segdist_point road_vertices[VERTEX_COUNT] = {
    {500000, 4700000}, {500100, 4700000}, {500180, 4700060}, /* High Street */
    {500050, 4700000}, {500050, 4700090},                    /* Mill Lane */
};
static const double snap_radius = 15;

typedef struct position_fix {
    double east, north;
    int second;
} position_fix;

static const position_fix fixes[FIX_COUNT] = {
    {500020, 4699997.5, 0}, {500046, 4700004, 1}, {500052, 4700040, 2},
    {NAN, NAN, 3},          {500137, 4700034, 4}, {500120, 4700090, 5},
};

/* along[i] is the distance from its road's start to vertex i. */
static void print_candidates(int second, const segdist_hit hits[CANDIDATES], const double *along) {
    if (hits[0].line < 0)
        printf("%d s: %s\n", second, isnan(hits[0].distance) ? "bad fix" : "no road nearby");
    for (const segdist_hit *hit = hits; hit < hits + CANDIDATES && hit->line >= 0; hit++) {
        /* A road of one vertex has no next one, and its t is 0. */
        const double start = along[hit->segment], end = along[hit->segment + (hit->t > 0)];
        printf("%d s: %.1f m from (%.1f, %.1f), %.1f m along %s\n", second, hit->distance, hit->point.x,
               hit->point.y, start + hit->t * (end - start), road_names[hit->line]);
    }
}

int main(void) {
    const segdist_points vertices = segdist_points_interleaved(road_vertices, VERTEX_COUNT);
    const segdist_points positions = {
        .x = &fixes[0].east, .y = &fixes[0].north, .count = FIX_COUNT, .stride = sizeof(position_fix)};

    segdist_index *roads = NULL;
    segdist_hit hits[FIX_COUNT * CANDIDATES];
    double along[VERTEX_COUNT];
    segdist_search each_road_once = SEGDIST_SEARCH_INIT;
    each_road_once.flags = SEGDIST_SEARCH_DISTINCT_LINES;
    segdist_status status = segdist_index_create_lines(&vertices, road_offsets, ROAD_COUNT, NULL, &roads);
    if (status == SEGDIST_OK)
        status = segdist_arc_lengths(&vertices, road_offsets, ROAD_COUNT, along);
    if (status == SEGDIST_OK)
        status = segdist_index_search_many(roads, &positions, snap_radius, CANDIDATES, &each_road_once, hits);
    segdist_index_destroy(roads);
    if (status != SEGDIST_OK) {
        fprintf(stderr, "snap_to_roads: %s\n", segdist_status_message(status));
        return EXIT_FAILURE;
    }

    for (size_t i = 0; i < FIX_COUNT; i++)
        print_candidates(fixes[i].second, &hits[i * CANDIDATES], along);
    return EXIT_SUCCESS;
}
