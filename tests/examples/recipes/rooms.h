/* Walls for the recipes to be tried in, and their true distances. */
#ifndef TESTS_RECIPES_ROOMS_H
#define TESTS_RECIPES_ROOMS_H

#include "harness.h"

#include "oracle.h"

enum { MOST_ROOM_VERTICES = 200 };

/* One polyline of walls. */
typedef struct room {
    segdist_point vertices[MOST_ROOM_VERTICES];
    size_t count;
    segdist_index *walls;
} room;

static inline segdist_index *index_of(const segdist_point *vertices, size_t count) {
    const segdist_points view = segdist_points_interleaved(vertices, count);
    segdist_index *index = NULL;
    assert_int_equal(segdist_index_create_lines(&view, (const int32_t[]){0, (int32_t)count}, 1, NULL, &index),
                     SEGDIST_OK);
    return index;
}

static inline segdist_shape *hull_of(const segdist_point *vertices, size_t count) {
    const segdist_points view = segdist_points_interleaved(vertices, count);
    segdist_shape *hull = NULL;
    assert_int_equal(segdist_shape_create(&view, SEGDIST_SHAPE_CONVEX, NULL, &hull), SEGDIST_OK);
    return hull;
}

static inline segdist_region *region_of(const segdist_point *ring, size_t count) {
    const segdist_points view = segdist_points_interleaved(ring, count);
    segdist_region *region = NULL;
    assert_int_equal(segdist_region_create(&view, (const int32_t[]){0, (int32_t)count}, 1,
                                           (const int32_t[]){0, 1}, 1, 0, NULL, &region),
                     SEGDIST_OK);
    return region;
}

static inline segdist_point towards(segdist_point from, double angle, double length) {
    return xy(from.x + length * cos(angle), from.y + length * sin(angle));
}

static inline double gap_between(segdist_point a, segdist_point b) { return hypot(a.x - b.x, a.y - b.y); }

/* Half the scenes are at the origin, and half at UTM coordinates. */
static inline segdist_point draw_site(source *from) {
    return draw_one_in(from, 2) ? xy(0, 0) : xy(587000.1, 4141000.7);
}

/* Cuts each wall between the corners into pieces, so that it goes straight on at its joints. */
static inline room room_through(const segdist_point *corners, size_t count, int pieces) {
    room r = {.vertices = {corners[0]}, .count = 1};
    for (size_t i = 1; i < count; i++) {
        const segdist_point a = corners[i - 1], b = corners[i];
        for (int k = 1; k < pieces; k++) {
            r.vertices[r.count++] = xy(a.x + (b.x - a.x) * k / pieces, a.y + (b.y - a.y) * k / pieces);
        }
        r.vertices[r.count++] = b;
    }
    r.walls = index_of(r.vertices, r.count);
    return r;
}

/* A closed room whose corners are from `least` to 10 away from its centre. */
static inline room draw_room(source *from, segdist_point centre, size_t corner_count, double least) {
    segdist_point corners[MOST_ROOM_VERTICES / 3];
    for (size_t i = 0; i < corner_count; i++) {
        corners[i] = towards(centre, 2 * PI * (double)i / (double)corner_count, draw_real(from, least, 10));
    }
    corners[corner_count] = corners[0];
    return room_through(corners, corner_count + 1, 3);
}

/* Two walls of length 100 that leave the apex at `opening` radians to each other, on either side of `middle`.
 */
static inline room corner_at(segdist_point apex, double middle, double opening, int pieces) {
    const segdist_point corners[] = {towards(apex, middle - opening / 2, 100), apex,
                                     towards(apex, middle + opening / 2, 100)};
    return room_through(corners, 3, pieces);
}

/* An upper bound on the distance from the segment ab to the walls, which is tight to a few roundings. */
static inline double clearance_of(const room *r, segdist_point a, segdist_point b) {
    double least = INFINITY;
    for (size_t i = 1; i < r->count; i++) {
        least = fmin(least, rough_pair_distance(a, b, r->vertices[i - 1], r->vertices[i]).most);
    }
    return least;
}

/* By the even-odd rule, for a closed room and a point that is well off its walls. */
static inline bool is_in_room(const room *r, segdist_point p) {
    bool inside = false;
    for (size_t i = 1; i < r->count; i++) {
        const segdist_point a = r->vertices[i - 1], b = r->vertices[i];
        inside ^= (a.y > p.y) != (b.y > p.y) && p.x - a.x < (b.x - a.x) * (p.y - a.y) / (b.y - a.y);
    }
    return inside;
}

#endif
