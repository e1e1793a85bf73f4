/* A path's geometry: a tree in input order, without the zero-length segments, and the arc length along it. */
#ifndef SEGDIST_PATH_GEOMETRY_H
#define SEGDIST_PATH_GEOMETRY_H

#include <segdist/path.h>

#include "path/heading_bounds.h"

typedef struct path_geometry {
    tree tree;             /* at least one segment, which has zero length only if the path does */
    double *arc;           /* s at the start of each slot and at the end of the last; it never decreases */
    uint8_t *shallow_turn; /* at the same places: surely a joint that turns by less than a right angle */
    node_headings *headings;
    double length;
    bool closed, extended;
} path_geometry;

/* The bytes for up to `vertex_count` vertices. */
uint64_t segdist__geometry_size(uint32_t vertex_count);

/* Lays out one or more vertices, which are in range, in the memory at line->tree.leaves. The arc lengths and
 * the headings are left to their kernels. */
void segdist__geometry_trace(path_geometry *line, const segdist_points *vertices);

/* The last slot that starts at or before s, or the first. */
uint32_t segdist__geometry_slot_at(const path_geometry *line, double s);

/* A finite s brought into [0, length) on a closed path of some length. */
double segdist__geometry_wrap(const path_geometry *line, double s);

/* The point at an s within the slot, exact at its ends, and its t. */
segdist_point segdist__geometry_point_at(const path_geometry *line, uint32_t slot, double s, double *t);

/* For a finite s and l. */
segdist_pose segdist__geometry_pose_at(const path_geometry *line, double s, double l);

#endif
