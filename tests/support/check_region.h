/* A region's answers against an exact winding count. */
#ifndef TESTS_CHECK_REGION_H
#define TESTS_CHECK_REGION_H

#include "layout.h"
#include "polygons.h"

typedef struct region_model {
    const polygons *set;
    uint32_t flags;
    segdist_region *region;
} region_model;

region_model region_model_of(const polygons *set, uint32_t flags, const segdist_options *options);

/* locate, and locate_all with all the room that it needs and with `capacity`. Returns the true location. */
segdist_location check_locate(const region_model *model, segdist_point p, size_t capacity);

/* The outline's nearest hit against every segment, and the signed distance against that. */
void check_signed_distance(const region_model *model, segdist_point p, double max_distance);

/* Both batches give the bits of single calls. */
void check_region_batches(const segdist_region *region, const laid_out *points, double max_distance);

bool same_location(segdist_location a, segdist_location b);
bool same_signed_distance(segdist_signed_distance a, segdist_signed_distance b);
extern const segdist_location blank_location;
extern const segdist_signed_distance blank_signed_distance;

#endif
