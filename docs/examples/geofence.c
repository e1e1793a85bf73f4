/* Follows a drone through overlapping geofences: which ones it is in, and which way the nearest border is. */
#include <segdist/region.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { FENCE_COUNT = 2, RING_COUNT = 3, VERTEX_COUNT = 11, FIX_COUNT = 7 };

/* Metres from the launch site: latitude and longitude must be projected first. The lowest fence wins. */
static const char *const fence_names[FENCE_COUNT] = {"airfield", "park"};
static const int32_t fence_offsets[FENCE_COUNT + 1] = {0, 1, RING_COUNT};
static const int32_t ring_offsets[RING_COUNT + 1] = {0, 3, 7, VERTEX_COUNT};
static const segdist_point fence_vertices[VERTEX_COUNT] = {
    {300, 0},  {700, 0},    {700, 300},             /* the airfield */
    {0, -100}, {500, -100}, {500, 200}, {0, 200},   /* the park */
    {100, 0},  {200, 0},    {200, 100}, {100, 100}, /* a garden that is not part of it */
};
static const double warning_distance = 30;

static const segdist_point fixes[FIX_COUNT] = {{-200, 50}, {-10, 50}, {50, 50},  {180, 50},
                                               {340, 55},  {500, 50}, {NAN, NAN}};

static segdist_status report(const segdist_region *fences, segdist_point fix) {
    segdist_location within[FENCE_COUNT];
    size_t count = 0;
    segdist_status status = segdist_region_locate_all(fences, fix, FENCE_COUNT, within, &count);
    if (status < 0)
        return status;
    if (count == 0)
        printf(" in no fence;");
    for (size_t i = 0; i < count; i++)
        printf(" %s the %s;", within[i].where == SEGDIST_INSIDE ? "in" : "on the edge of",
               fence_names[within[i].polygon]);

    segdist_signed_distance border;
    status = segdist_region_distance(fences, fix, warning_distance, &border);
    if (status == SEGDIST_OK)
        printf(" signed distance %.1f m, growing along (%.1f, %.1f)\n", border.distance, border.gradient.x,
               border.gradient.y);
    else if (status == SEGDIST_NO_MATCH)
        printf(" no border within %.0f m\n", warning_distance);
    return status;
}

int main(void) {
    const segdist_points vertices = segdist_points_interleaved(fence_vertices, VERTEX_COUNT);
    segdist_region *fences = NULL;
    segdist_status status = segdist_region_create(&vertices, ring_offsets, RING_COUNT, fence_offsets,
                                                  FENCE_COUNT, 0, NULL, &fences);
    if (status != SEGDIST_OK) {
        fprintf(stderr, "geofence: %s\n", segdist_status_message(status));
        return EXIT_FAILURE;
    }
    for (int second = 0; second < FIX_COUNT; second++) {
        printf("%d s:", second);
        if (report(fences, fixes[second]) < 0)
            printf(" bad fix\n");
    }
    segdist_region_destroy(fences);
    return EXIT_SUCCESS;
}
