#ifndef SEGDIST_REGION_H
#define SEGDIST_REGION_H

#include "index.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct segdist_region segdist_region;
enum { SEGDIST_REGION_NONZERO = 1 };

SEGDIST_API segdist_status segdist_region_create(const segdist_points *vertices, const int32_t *ring_offsets,
                                                 size_t ring_count, const int32_t *polygon_offsets,
                                                 size_t polygon_count, uint32_t flags,
                                                 const segdist_options *options, segdist_region **out);
SEGDIST_API void segdist_region_destroy(segdist_region *region);
SEGDIST_API size_t segdist_region_memory(const segdist_region *region);
SEGDIST_API const segdist_index *segdist_region_outline(const segdist_region *region);

enum { SEGDIST_OUTSIDE = 0, SEGDIST_INSIDE = 1, SEGDIST_BOUNDARY = 2 };
typedef struct segdist_location {
    int32_t polygon, where;
} segdist_location;
SEGDIST_API segdist_status segdist_region_locate(const segdist_region *region, segdist_point p,
                                                 segdist_location *out);
SEGDIST_API segdist_status segdist_region_locate_many(const segdist_region *region, const segdist_points *p,
                                                      segdist_location *out);
SEGDIST_API segdist_status segdist_region_locate_all(const segdist_region *region, segdist_point p,
                                                     size_t capacity, segdist_location *out, size_t *total);

typedef struct segdist_signed_distance {
    segdist_point gradient;
    double distance;
    int32_t segment, ring, polygon, where;
} segdist_signed_distance;
SEGDIST_API segdist_status segdist_region_distance(const segdist_region *region, segdist_point p,
                                                   double max_distance, segdist_signed_distance *out);
SEGDIST_API segdist_status segdist_region_distance_many(const segdist_region *region, const segdist_points *p,
                                                        double max_distance, segdist_signed_distance *out);

#ifdef __cplusplus
}
#endif

#endif
