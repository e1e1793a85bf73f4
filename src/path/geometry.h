/* A path's geometry: a tree of its segments, and the arc length s along them.
 *
 * The tree is packed in input order, so consecutive slots are consecutive segments, and a window of s is a
 * range of slots. Segments of zero length are left out, and each slot remembers its segment's number. The
 * tree and all the arrays share one block of memory. */
#ifndef SEGDIST_PATH_GEOMETRY_H
#define SEGDIST_PATH_GEOMETRY_H

#include <segdist/path.h>

#include "path/heading_bounds.h"

typedef struct path_geometry {
    tree tree;   /* has at least one segment, which has zero length only if the whole path does */
    double *arc; /* s at the start of each slot, and at the end of the last; it never decreases */
    /* For each vertex of `arc`, 1 if the path certainly turns there by less than a right angle. It is 0 at
     * the first and the last, even on a closed path. */
    uint8_t *shallow_turn;
    node_headings *headings; /* one for each node of the tree */
    double length;
    bool closed, extended; /* SEGDIST_PATH_CLOSED and SEGDIST_PATH_EXTEND */
} path_geometry;

/* Returns the bytes of memory that a path of up to `vertex_count` vertices needs. */
uint64_t segdist__geometry_size(uint32_t vertex_count);

/* Builds the tree of one or more vertices, whose coordinates are in range, in the memory at
 * line->tree.leaves. The kernels measure_arcs and bound_headings then fill in the arc lengths and the
 * headings. */
void segdist__geometry_trace(path_geometry *line, const segdist_points *vertices);

/* Returns the last slot that starts at or before s, or slot 0 if none does. */
uint32_t segdist__geometry_slot_at(const path_geometry *line, double s);

/* Reduces a finite s to [0, length). The path must be closed, with a length above 0. */
double segdist__geometry_wrap(const path_geometry *line, double s);

/* Returns the point at an s within a slot, and sets *t to its fraction of the segment. At an end of the
 * segment it returns that vertex exactly. */
segdist_point segdist__geometry_point_at(const path_geometry *line, uint32_t slot, double s, double *t);

/* Returns the point l to the left of the path at s, and the path's heading there. s and l are finite. */
segdist_pose segdist__geometry_pose_at(const path_geometry *line, double s, double l);

#endif
