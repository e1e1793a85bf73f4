/* The kernels of a region's queries. They do not check pointers, views, limits or the range of a single
 * query's coordinates: their callers in api/ have done so. */
#ifndef SEGDIST_REGION_KERNELS_H
#define SEGDIST_REGION_KERNELS_H

#include "region/handle.h"
#include "search/query_run.h"
#include "segment/blank.h"
#include "shape/kernels.h"

typedef segdist_status locate_kernel(const locator *l, segdist_point p, segdist_location *out);
/* Locates the points of the view from `first` up to, but not including, `end`. */
typedef void locate_range_kernel(const locator *l, const segdist_points *points, size_t first, size_t end,
                                 segdist_location *out);
/* Writes the `capacity` lowest-numbered polygons that hold p, and returns how many hold it in all. */
typedef size_t locate_all_kernel(const locator *l, segdist_point p, size_t capacity, segdist_location *out);
typedef segdist_status signed_distance_kernel(const segdist_region *region, segdist_point p,
                                              double max_distance, segdist_signed_distance *out);
typedef void signed_distance_run_kernel(const segdist_region *region, const query_run *run,
                                        double max_distance, segdist_signed_distance *out);
/* `offset` is the position in the batch of the first origin of the run's view. */
typedef void region_contacts_kernel(const segdist_region *region, int32_t side, const contact_batch *job,
                                    const query_run *run, size_t offset);

#define REGION_KERNELS(X)                                                                                    \
    X(region_contacts_kernel, region_contacts)                                                               \
    X(locate_kernel, locate)                                                                                 \
    X(locate_range_kernel, locate_range)                                                                     \
    X(locate_all_kernel, locate_all)                                                                         \
    X(signed_distance_kernel, signed_distance)                                                               \
    X(signed_distance_run_kernel, signed_distance_run)

/* The results for bad input. */
#define BLANK_LOCATION ((segdist_location){-1, -1})
#define BLANK_SIGNED_DISTANCE ((segdist_signed_distance){NO_POINT, NOT_A_NUMBER, -1, -1, -1, -1})

#endif
