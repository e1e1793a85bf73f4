#ifndef SEGDIST_SHAPE_H
#define SEGDIST_SHAPE_H

#include "index.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct segdist_shape segdist_shape;

enum { SEGDIST_SHAPE_OPEN = 1, SEGDIST_SHAPE_CONVEX = 2 };
SEGDIST_API segdist_status segdist_shape_create(const segdist_points *vertices, uint32_t flags,
                                                const segdist_options *options, segdist_shape **out);
SEGDIST_API segdist_status segdist_shape_set(segdist_shape *shape, const segdist_points *vertices);
SEGDIST_API void segdist_shape_destroy(segdist_shape *shape);

typedef struct segdist_placements {
    segdist_points origins, axes;
} segdist_placements;
SEGDIST_API segdist_status segdist_shape_place(const segdist_shape *shape, segdist_point origin,
                                               segdist_point axis, segdist_point *out);

SEGDIST_API segdist_status segdist_index_contact(const segdist_index *index, const segdist_shape *shape,
                                                 const segdist_placements *at, double max_distance,
                                                 const segdist_search *search, segdist_contact *out);

SEGDIST_API segdist_status segdist_shape_contact(const segdist_shape *shape, const segdist_placements *at,
                                                 const segdist_shape *const *others,
                                                 const segdist_placements *others_at, size_t other_count,
                                                 double max_distance, const segdist_search *search,
                                                 segdist_contact *out);

typedef struct segdist_item {
    int32_t segment, line;
} segdist_item;
SEGDIST_API segdist_status segdist_index_select(const segdist_index *index, const segdist_shape *shape,
                                                double max_distance, const segdist_search *search,
                                                size_t capacity, segdist_item *out, size_t *total);

#ifdef __cplusplus
}
#endif

#endif
