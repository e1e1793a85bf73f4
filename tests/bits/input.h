/* Input that is the same on every platform: it is made without libm. C leaves the order of arguments and
 * initialisers open, so no expression may hold two calls that draw random numbers. */
#ifndef BITS_INPUT_H
#define BITS_INPUT_H

#include <segdist/segdist.h>

typedef enum terrain {
    TERRAIN_UNIT,
    TERRAIN_GRID, /* small integers, full of ties */
    TERRAIN_UTM,
    TERRAIN_SUBNORMAL,
    TERRAIN_WIDE, /* exponents mixed within the range that index and path take */
    TERRAIN_HUGE,
    TERRAIN_ANY,
    TERRAIN_COUNT
} terrain;

size_t random_below(size_t bound);

/* In [0, 1). */
double random_fraction(void);

segdist_point random_point(terrain kind);

/* A point of the terrain, an end of ab, or a point on or a few roundings from it; now and then not finite. */
segdist_point random_point_against(terrain kind, segdist_point a, segdist_point b);

/* A polyline that wanders, jumps, stands still and retraces its steps. */
void random_walk(terrain kind, segdist_point *vertices, size_t count);

/* Short segments in rows, to and fro across a field at UTM coordinates. */
void random_furrows(segdist_point *vertices, size_t count);

#endif
