/* The functions of region.h. */
#include "digest.h"
#include "input.h"
#include "queries.h"

#include <math.h>

/* The largest scene is big enough for its batches to be shared among threads. */
enum { MOST_VERTICES = 600, MOST_QUERIES = 17001, SINGLE_QUERIES = 60, RINGS = 6, POLYGONS = 4 };

static segdist_point vertices[MOST_VERTICES], queries[MOST_QUERIES];

static void digest_locations(const segdist_location *found, size_t count) {
    for (size_t i = 0; i < count; i++) {
        digest_integer(found[i].polygon);
        digest_integer(found[i].where);
    }
}

static void digest_distances(const segdist_signed_distance *found, size_t count) {
    for (size_t i = 0; i < count; i++) {
        digest_point(found[i].gradient);
        digest_double(found[i].distance);
        digest_integer(found[i].segment);
        digest_integer(found[i].ring);
        digest_locations(&(segdist_location){found[i].polygon, found[i].where}, 1);
    }
}

static void ask_region(const segdist_region *region, size_t count) {
    static segdist_location locations[MOST_QUERIES];
    static segdist_signed_distance distances[MOST_QUERIES];
    for (size_t i = 0; i < SINGLE_QUERIES; i++) {
        size_t total;
        digest_integer(segdist_region_locate(region, queries[i], locations));
        digest_locations(locations, 1);
        digest_integer(segdist_region_locate_all(region, queries[i], POLYGONS, locations, &total));
        digest_locations(locations, total);
        digest_integer(segdist_region_distance(region, queries[i], HUGE_VAL, distances));
        digest_integer(segdist_region_distance(region, queries[i], fabs(distances->distance), distances + 1));
        digest_distances(distances, 2);
    }
    const segdist_points view = segdist_points_interleaved(queries, count);
    require_ok(segdist_region_locate_many(region, &view, locations));
    digest_locations(locations, count);
    require_ok(segdist_region_distance_many(region, &view, HUGE_VAL, distances));
    digest_distances(distances, count);
}

static void hash_scene(terrain kind, int32_t size, size_t query_count, uint32_t flags,
                       const segdist_options *options) {
    const int32_t rings[RINGS + 1] = {0, 1, size / 8, size / 4, size / 4, size / 2, size};
    const int32_t polygons[POLYGONS + 1] = {0, 2, 3, 4, RINGS};
    random_walk(kind, vertices, (size_t)size);
    for (size_t i = 0; i < query_count; i++) {
        const size_t first = random_below((size_t)size - 1);
        queries[i] = random_point_against(kind, vertices[first], vertices[first + 1]);
    }
    const segdist_points view = segdist_points_interleaved(vertices, (size_t)size);
    segdist_region *region;
    require_ok(segdist_region_create(&view, rings, RINGS, polygons, POLYGONS, flags, options, &region));
    ask_region(region, query_count);
    segdist_region_destroy(region);
}

void hash_region_queries(const segdist_options *options) {
    for (terrain kind = TERRAIN_UNIT; kind <= TERRAIN_WIDE; kind++) {
        hash_scene(kind, 16, 100, SEGDIST_REGION_NONZERO, options);
        hash_scene(kind, 120, 100, 0, options);
    }
    digest_print("region", "small");
    hash_scene(TERRAIN_UTM, MOST_VERTICES, MOST_QUERIES, SEGDIST_REGION_NONZERO, options);
    digest_print("region", "large");
}
