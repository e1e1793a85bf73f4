/* Each writes one SVG document, in which every measured point and number is an answer of the library. */
#ifndef FIGURES_FIGURES_H
#define FIGURES_FIGURES_H

#include <segdist/base.h>

#include <stdio.h>

segdist_status draw_construction(FILE *file);
segdist_status draw_on_segment_regions(FILE *file);
segdist_status draw_path_projections(FILE *file);
segdist_status draw_signed_distance(FILE *file);
segdist_status draw_smooth_frame(FILE *file);

#endif
