#include "searchers/geos_polygons.h"

#include "harness/support.h"

#include <geos_c.h>
#include <stdlib.h>
#include <string.h>

typedef struct prepared_polygon {
    GEOSGeometry *geometry;
    const GEOSPreparedGeometry *prepared;
} prepared_polygon;

typedef struct prepared_map {
    GEOSContextHandle_t context;
    GEOSSTRtree *tree;
    prepared_polygon *polygons;
    GEOSGeometry **points;
    size_t polygon_count, point_count;
    const GEOSGeometry *query;
    size_t lowest;
} prepared_map;

static GEOSGeometry *polygon_of(GEOSContextHandle_t context, const segdist_point *ring, size_t count) {
    segdist_point *closed = allocate(count + 1, sizeof *closed);
    memcpy(closed, ring, count * sizeof *ring);
    closed[count] = ring[0];
    GEOSCoordSequence *sequence =
        GEOSCoordSeq_copyFromBuffer_r(context, &closed->x, (unsigned)count + 1, 0, 0);
    free(closed);
    return GEOSGeom_createPolygon_r(context, GEOSGeom_createLinearRing_r(context, sequence), NULL, 0);
}

void *geos_polygons_build(const polygons *set, const segdist_point *points, size_t count) {
    prepared_map *own = allocate(1, sizeof *own);
    own->context = GEOS_init_r();
    own->tree = GEOSSTRtree_create_r(own->context, 10);
    own->polygon_count = set->polygon_count, own->point_count = count;
    own->polygons = allocate(set->polygon_count, sizeof *own->polygons);
    for (size_t i = 0; i < set->polygon_count; i++) {
        const int32_t *offsets = set->ring_offsets + i;
        GEOSGeometry *made =
            polygon_of(own->context, set->vertices + offsets[0], (size_t)(offsets[1] - offsets[0]));
        own->polygons[i] = (prepared_polygon){made, GEOSPrepare_r(own->context, made)};
        GEOSSTRtree_insert_r(own->context, own->tree, made, &own->polygons[i]);
    }
    own->points = allocate(count, sizeof(GEOSGeometry *));
    for (size_t i = 0; i < count; i++) {
        own->points[i] = GEOSGeom_createPointFromXY_r(own->context, points[i].x, points[i].y);
    }
    return own;
}

static void try_polygon(void *item, void *built) {
    prepared_map *own = built;
    const prepared_polygon *candidate = item;
    const size_t number = (size_t)(candidate - own->polygons);
    if (number < own->lowest &&
        GEOSPreparedIntersects_r(own->context, candidate->prepared, own->query) == 1) {
        own->lowest = number;
    }
}

void geos_polygons_locate(void *built, int32_t *out) {
    prepared_map *own = built;
    for (size_t i = 0; i < own->point_count; i++) {
        own->query = own->points[i], own->lowest = SIZE_MAX;
        GEOSSTRtree_query_r(own->context, own->tree, own->query, try_polygon, own);
        out[i] = own->lowest == SIZE_MAX ? -1 : (int32_t)own->lowest;
    }
}

void geos_polygons_release(void *built) {
    prepared_map *own = built;
    GEOSSTRtree_destroy_r(own->context, own->tree);
    for (size_t i = 0; i < own->polygon_count; i++) {
        GEOSPreparedGeom_destroy_r(own->context, own->polygons[i].prepared);
        GEOSGeom_destroy_r(own->context, own->polygons[i].geometry);
    }
    for (size_t i = 0; i < own->point_count; i++) {
        GEOSGeom_destroy_r(own->context, own->points[i]);
    }
    GEOS_finish_r(own->context);
    free(own->points);
    free(own->polygons);
    free(own);
}
