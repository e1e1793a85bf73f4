/* Finding the place on a path at a given arc length. */
#ifndef SEGDIST_PATH_PLACE_H
#define SEGDIST_PATH_PLACE_H

#include "path/geometry.h"

/* A closed path wraps s, and any other clamps it. s must be finite. */
segdist_frenet segdist__place_at(const path_geometry *line, double s);

#endif
