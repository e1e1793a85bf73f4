/* Embree's rays, on a map whose segments stand up as walls. */
#ifndef BENCH_EMBREE_H
#define BENCH_EMBREE_H

#include "input/map.h"

/* NULL if Embree was not found when the benchmarks were configured. */
typedef struct ray_tracer {
    void *(*build)(const map *lines);
    /* Each ray's fraction, or INFINITY. */
    void (*cast)(void *walls, const segdist_point *from, const segdist_point *to, size_t count,
                 double *fractions);
    /* The same by coherent packets of 16, which must divide the count. */
    void (*cast_packets)(void *walls, const segdist_point *from, const segdist_point *to, size_t count,
                         double *fractions);
    void (*release)(void *walls);
} ray_tracer;

extern const ray_tracer *const embree_peer;

#endif
