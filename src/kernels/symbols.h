/* The kernels of the instruction set being compiled, which call each other directly. */
#ifndef SEGDIST_KERNELS_SYMBOLS_H
#define SEGDIST_KERNELS_SYMBOLS_H

#include "kernels/kernels.h"
#include "simd/wide.h"

#define DECLARE_SINGLE(type, name) type SINGLE(name);
SINGLE_KERNELS(DECLARE_SINGLE)

#if defined(WIDE)
#define DECLARE_WIDE(type, name) type WIDE(name);
WIDE_KERNELS(DECLARE_WIDE)

/* The nearest segment, unless it is beyond the squared reach: then NO_SLOT, or any that is beyond it too. */
uint32_t WIDE(nearest_slot)(const tree *t, segdist_point p, double reach);

/* The same among the whole segments that meet the window and point into the cone. */
uint32_t WIDE(nearest_slot_met)(const tree *t, segdist_point p, double reach, const selection *kept);
#endif

/* The rest take finite coordinates, and only other kernels call them. */

/* The exact signs of (b - a) x (d - c) and of (b - a) . (d - c). */
int SINGLE(turn_sign)(segdist_point a, segdist_point b, segdist_point c, segdist_point d);
int SINGLE(advance_sign)(segdist_point a, segdist_point b, segdist_point c, segdist_point d);

/* The exact sign of first - second. */
int SINGLE(compare_gaps)(const gap *first, const gap *second);

/* A gap as wide as that between the segments, and in *distance their pair_distance. */
gap SINGLE(pair_gap)(segment_ends ab, segment_ends cd, double *distance);

/* The result for the segment that a search found, or for NO_SLOT. */
segdist_status SINGLE(hit_on)(const tree *t, uint32_t slot, segdist_point p, double max_distance,
                              segdist_hit *out);
segdist_status SINGLE(frenet_on)(const polyline *line, uint32_t slot, segdist_point p, const selection *kept,
                                 segdist_frenet *out);

/* Amends a result whose point is an end of its slot, for the corner or the end of the path that may be there.
 */
void SINGLE(amend_at_vertex)(const polyline *line, uint32_t slot, bool at_b, segdist_point p,
                             const selection *kept, segdist_frenet *out);

#endif
