/* Polygons in the layout that a region takes, and maps of them for tests and benchmarks. */
#ifndef TESTS_POLYGONS_H
#define TESTS_POLYGONS_H

#include "source.h"

#include <segdist/region.h>

/* Starts as all zeros. */
typedef struct polygons {
    segdist_point *vertices;
    int32_t *ring_offsets, *polygon_offsets;
    size_t vertex_count, ring_count, polygon_count;
} polygons;

void add_vertex(polygons *set, segdist_point p);
void end_ring(polygons *set);
void end_polygon(polygons *set); /* with the rings ended since the last */
void polygons_destroy(polygons *set);

segdist_status create_region(const polygons *set, uint32_t flags, const segdist_options *options,
                             segdist_region **out);

/* Where the segment that starts at a vertex of a ring ends. */
segdist_point next_in_ring(const polygons *set, size_t ring, size_t vertex);
size_t ring_of_vertex(const polygons *set, size_t vertex);

typedef enum point_kind {
    UNIFORM_POINT, /* in the map's box */
    NEAR_POINT,    /* off a segment by up to its length, or 1/1000 of the box if that is less */
    BORDER_POINT,  /* on a segment, as nearly as rounding allows */
    LATTICE_POINT, /* with the x of one vertex and the y of another */
    POINT_KINDS
} point_kind;

void draw_map_points(const polygons *set, source *from, point_kind kind, segdist_point *points, size_t count);

/* Each map has about `size` vertices. The everyday ones come first. */
typedef struct polygon_map {
    const char *name;
    polygons (*make)(size_t size);
    bool is_crowded; /* a number of edges that grows with the size pass close to most points */
} polygon_map;

enum { EVERYDAY_MAPS = 3 };
extern const polygon_map polygon_maps[];
extern const size_t polygon_map_count;

polygons ragged_island(size_t size);
polygons archipelago(size_t size);

/* Discs of radius 1,000 and 64 vertices, with their centres anywhere in a square of side 10,000. */
polygons fences(size_t count);

/* Rectangles of 10,000 by 8 across that square. They run along x and y in turn, give or take `most_turns`. */
polygons crossing_streets(size_t count, double most_turns);

/* The square from 0 to 1000, in side * side tiles that share borders of `steps` segments. */
polygons ragged_tiling(size_t side, size_t steps);

#endif
