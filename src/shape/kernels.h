/* A shape's queries. They trust their callers with pointers, views, limits and the other shapes' placements.
 */
#ifndef SEGDIST_SHAPE_KERNELS_H
#define SEGDIST_SHAPE_KERNELS_H

#include "search/query_run.h"
#include "shape/others.h"

/* What a batch of placements asks. Its runs are of the origins. */
typedef struct contact_batch {
    const segdist_shape *shape;
    segdist_placements at; /* as read */
    double max_distance;
    segdist_search search;
    segdist_contact *out;
} contact_batch;

/* `offset` is the position in the batch of the first origin of the run's view. */
typedef void shape_contacts_kernel(const contact_batch *job, const other_shapes *others, const query_run *run,
                                   size_t offset);

#define SHAPE_KERNELS(X)                                                                                     \
    X(box_others_kernel, box_others)                                                                         \
    X(shape_contacts_kernel, shape_contacts)

#endif
