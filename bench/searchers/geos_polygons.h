/* GEOS: prepared polygons under an STRtree, through the C API. */
#ifndef BENCH_GEOS_POLYGONS_H
#define BENCH_GEOS_POLYGONS_H

#include "polygons.h"

/* Each polygon is one ring. The points become geometries here, so that making them is not timed. */
void *geos_polygons_build(const polygons *set, const segdist_point *points, size_t count);

/* The lowest polygon that holds each of those points, or -1. */
void geos_polygons_locate(void *built, int32_t *out);

void geos_polygons_release(void *built);

#endif
