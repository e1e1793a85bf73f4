/* One point against one segment, then several points in one call. */
#include <segdist/batch.h>
#include <segdist/segment.h>

#include <stdio.h>
#include <stdlib.h>

enum { POINT_COUNT = 4 };

static segdist_status print_one_point(segdist_point p, segdist_point a, segdist_point b) {
    segdist_closest_point closest;
    const segdist_status status = segdist_closest(p, a, b, &closest);
    if (status != SEGDIST_OK)
        return status;

    printf("Point (%g, %g) and segment (%g, %g)-(%g, %g)\n", p.x, p.y, a.x, a.y, b.x, b.y);
    printf("  distance       %f\n", closest.distance);
    printf("  closest point  (%g, %g), at t = %g\n", closest.point.x, closest.point.y, closest.t);
    printf("  on the left    %s\n", segdist_side(p, a, b) == SEGDIST_SIDE_LEFT ? "yes" : "no");
    printf("  within 3       %s\n", segdist_on_segment(p, a, b, 3.0) == 1 ? "yes" : "no");
    return SEGDIST_OK;
}

static segdist_status print_batch(segdist_point a, segdist_point b) {
    const segdist_point points[POINT_COUNT] = {{3.5, 3.5}, {-1, -1}, {5, 2}, {10, 16}};
    const segdist_points queries = segdist_points_interleaved(points, POINT_COUNT);
    /* A view of one point is repeated for every query. */
    const segdist_points start = segdist_points_interleaved(&a, 1);
    const segdist_points end = segdist_points_interleaved(&b, 1);

    double distances[POINT_COUNT];
    const segdist_status status = segdist_distance_many(&queries, &start, &end, distances);
    if (status != SEGDIST_OK)
        return status;

    printf("A batch against that segment (%s)\n", segdist_isa());
    for (int i = 0; i < POINT_COUNT; i++)
        printf("  (%g, %g) is %g away\n", points[i].x, points[i].y, distances[i]);
    return SEGDIST_OK;
}

int main(void) {
    const segdist_point p = {3, 7};
    const segdist_point a = {2, 3};
    const segdist_point b = {5, 4};

    segdist_status status = print_one_point(p, a, b);
    if (status == SEGDIST_OK)
        status = print_batch(a, b);
    if (status != SEGDIST_OK) {
        fprintf(stderr, "demo: %s\n", segdist_status_message(status));
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
