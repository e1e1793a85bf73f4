/* Declares the kernels that test a shape against other shapes. Their callers must have checked the pointers,
 * views and limits, and the other shapes' placements. */
#ifndef SEGDIST_SHAPE_KERNELS_H
#define SEGDIST_SHAPE_KERNELS_H

#include "search/query_run.h"
#include "shape/others.h"

/* The arguments of a batch of placements. The batch's driver divides it into runs by the placements'
 * origins. */
typedef struct contact_batch {
    const segdist_shape *shape;
    segdist_placements at; /* It comes from segdist__read_placements. */
    double max_distance;
    segdist_search search;
    segdist_contact *out;
} contact_batch;

/* Answers one run. The run numbers its placements from the start of its own view, and `offset` is that
 * start's position in the batch. */
typedef void shape_contacts_kernel(const contact_batch *job, const other_shapes *others, const query_run *run,
                                   size_t offset);

#define SHAPE_KERNELS(X)                                                                                     \
    X(box_others_kernel, box_others)                                                                         \
    X(shape_contacts_kernel, shape_contacts)

#endif
