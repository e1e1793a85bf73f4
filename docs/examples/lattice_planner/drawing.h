#ifndef LATTICE_PLANNER_DRAWING_H
#define LATTICE_PLANNER_DRAWING_H

#include "planner.h"

#include <stdio.h>

/* Writes the cycle that was just planned as an SVG document, with the vehicle driving to the right. */
void draw_cycle(FILE *file, const lattice_planner *plan, const simulation *world, int chosen);

#endif
