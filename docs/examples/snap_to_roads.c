/* Snaps noisy position fixes to the nearest road, reading them in place from the program's own records. */
#include <segdist/index.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROAD_COUNT = 2, VERTEX_COUNT = 5, FIX_COUNT = 6 };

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

static void print_hit(int second, const segdist_hit *hit) {
    printf("%d s: ", second);
    if (isnan(hit->distance))
        printf("bad fix\n");
    else if (hit->line < 0)
        printf("no road within %g m\n", snap_radius);
    else
        printf("moved %.1f m to (%.1f, %.1f) on segment %d of %s\n", hit->distance, hit->point.x,
               hit->point.y, (int)(hit->segment - road_offsets[hit->line]), road_names[hit->line]);
}

int main(void) {
    const segdist_points vertices = segdist_points_interleaved(road_vertices, VERTEX_COUNT);
    const segdist_points positions = {
        .x = &fixes[0].east, .y = &fixes[0].north, .count = FIX_COUNT, .stride = sizeof(position_fix)};

    segdist_index *roads = NULL;
    segdist_hit hits[FIX_COUNT];
    segdist_status status = segdist_index_create_lines(&vertices, road_offsets, ROAD_COUNT, NULL, &roads);
    if (status == SEGDIST_OK)
        status = segdist_index_nearest_many(roads, &positions, snap_radius, hits);
    segdist_index_destroy(roads);
    if (status != SEGDIST_OK) {
        fprintf(stderr, "snap_to_roads: %s\n", segdist_status_message(status));
        return EXIT_FAILURE;
    }

    for (int i = 0; i < FIX_COUNT; i++)
        print_hit(fixes[i].second, &hits[i]);
    return EXIT_SUCCESS;
}
