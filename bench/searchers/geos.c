/* GEOS: the distance to a prepared multi-line, through the C API. */
#include "harness/support.h"
#include "searchers/searcher.h"

#include <geos_c.h>
#include <stdlib.h>

typedef struct prepared_lines {
    GEOSContextHandle_t context;
    GEOSGeometry *lines, *outside_point;
    const GEOSPreparedGeometry *prepared;
    GEOSGeometry **points;
    size_t point_count;
} prepared_lines;

static void report_error(const char *message, void *unused) {
    (void)unused;
    fail("GEOS: %s", message);
}

static void *load(const map *lines) {
    prepared_lines *own = allocate(1, sizeof *own);
    own->context = GEOS_init_r();
    GEOSContext_setErrorMessageHandler_r(own->context, report_error, NULL);
    GEOSGeometry **parts = allocate(lines->line_count, sizeof(GEOSGeometry *));
    for (size_t i = 0; i < lines->line_count; i++) {
        const double *coordinates = &lines->vertices[lines->offsets[i]].x;
        const unsigned count = (unsigned)(lines->offsets[i + 1] - lines->offsets[i]);
        parts[i] = GEOSGeom_createLineString_r(
            own->context, GEOSCoordSeq_copyFromBuffer_r(own->context, coordinates, count, 0, 0));
    }
    own->lines =
        GEOSGeom_createCollection_r(own->context, GEOS_MULTILINESTRING, parts, (unsigned)lines->line_count);
    free(parts);
    const double beyond = 2 * largest_coordinate(lines->vertices, lines->vertex_count) + 1;
    own->outside_point = GEOSGeom_createPointFromXY_r(own->context, beyond, beyond);
    return own;
}

static void free_points(prepared_lines *own) {
    for (size_t i = 0; i < own->point_count; i++) {
        GEOSGeom_destroy_r(own->context, own->points[i]);
    }
    free(own->points);
}

static void unload(void *state) {
    prepared_lines *own = state;
    free_points(own);
    GEOSGeom_destroy_r(own->context, own->outside_point);
    GEOSGeom_destroy_r(own->context, own->lines);
    GEOS_finish_r(own->context);
    free(own);
}

/* GEOS builds its tree at the first query. */
static void build(void *state) {
    prepared_lines *own = state;
    double distance = 0;
    own->prepared = GEOSPrepare_r(own->context, own->lines);
    GEOSPreparedDistance_r(own->context, own->prepared, own->outside_point, &distance);
}

static void release(void *state) {
    prepared_lines *own = state;
    GEOSPreparedGeom_destroy_r(own->context, own->prepared);
}

static void convert_queries(void *state, const queries *batch) {
    prepared_lines *own = state;
    free_points(own);
    own->points = allocate(batch->count, sizeof(GEOSGeometry *));
    own->point_count = batch->count;
    for (size_t i = 0; i < batch->count; i++) {
        own->points[i] = GEOSGeom_createPointFromXY_r(own->context, batch->points[i].x, batch->points[i].y);
    }
}

static void search(void *state, const queries *batch, void *answers) {
    const prepared_lines *own = state;
    for (size_t i = 0; i < batch->count; i++) {
        GEOSPreparedDistance_r(own->context, own->prepared, own->points[i], (double *)answers + i);
    }
}

static const searcher peer = {"GEOS",          load,   unload,         build, release,
                              convert_queries, search, sizeof(double), 0,     true};

const searcher *const geos_peer = &peer;
