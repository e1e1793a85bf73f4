/* Generated geometry, in metres: a race track, a road network and a fractal coast. */
#ifndef BENCH_LANDSCAPES_H
#define BENCH_LANDSCAPES_H

#include "input/map.h"

#include <stdbool.h>

/* Adds the lines of "track:N", "roads:N" or "coast:N", N segments in all. False for any other text. */
bool landscape_generate(map *lines, const char *description);

#endif
