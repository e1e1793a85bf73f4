#ifndef SEGDIST_FRAME_H
#define SEGDIST_FRAME_H

#include "path.h"
#include "shape.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct segdist_frame segdist_frame;
SEGDIST_API segdist_status segdist_frame_create(const segdist_points *vertices, uint32_t flags,
                                                const segdist_options *options, segdist_frame **out);
SEGDIST_API segdist_status segdist_frame_set(segdist_frame *frame, const segdist_points *vertices);
SEGDIST_API void segdist_frame_destroy(segdist_frame *frame);
SEGDIST_API double segdist_frame_length(const segdist_frame *frame);

enum { SEGDIST_FOLDED = 8 };
typedef struct segdist_station {
    segdist_point position, point, tangent;
    double s, l, curvature, curvature_rate, t;
    int32_t segment;
    uint32_t flags;
} segdist_station;
SEGDIST_API segdist_status segdist_frame_at(const segdist_frame *frame, double s, double l,
                                            segdist_station *out);
SEGDIST_API segdist_status segdist_frame_at_many(const segdist_frame *frame, const segdist_points *sl,
                                                 segdist_station *out);
SEGDIST_API segdist_status segdist_frame_project(const segdist_frame *frame, segdist_point p,
                                                 const segdist_filter *filter, segdist_station *out);
SEGDIST_API segdist_status segdist_frame_project_many(const segdist_frame *frame, const segdist_points *p,
                                                      const segdist_filter *filter, segdist_station *out);

typedef struct segdist_extent {
    double s_min, s_max, l_min, l_max;
    uint32_t flags, reserved;
} segdist_extent;
SEGDIST_API segdist_status segdist_frame_extent(const segdist_frame *frame, const segdist_shape *shape,
                                                const segdist_placements *at, const segdist_filter *filter,
                                                segdist_extent *out);

#ifdef __cplusplus
}
#endif

#endif
