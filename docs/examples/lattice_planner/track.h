/* A closed track, made once from its centre line. Lengths are in metres. */
#ifndef LATTICE_PLANNER_TRACK_H
#define LATTICE_PLANNER_TRACK_H

#include <segdist/segdist.h>

#include <stdbool.h>

#define HALF_WIDTH 6.0
#define SHORTEST_LAP 600.0

typedef struct race_track {
    segdist_frame *centre;
    double lap;

    segdist_point *line; /* the centre line, resampled evenly */
    size_t line_count;
    double spacing;

    segdist_point *border; /* the left border, and then the right one backward */
    double *border_s;
    size_t border_count; /* of both together */
    segdist_region *area;
} race_track;

race_track track_create(const segdist_points *centre_line);
race_track track_figure_eight(void);
void track_destroy(race_track *track);

/* Whether a border segment is on the same branch as s, and not on one that crosses it. */
bool border_is_near(const race_track *track, int32_t segment, double s);

#endif
