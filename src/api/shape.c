/* The functions of shape.h that make and place a shape. */
#include <segdist/shape.h>

#include <stdalign.h>

#include "api/dispatch.h"
#include "platform/options.h"
#include "shape/placement.h"

static segdist_status vertices_status(const segdist_points *vertices) {
    if (view_is_valid(vertices) && vertices->count > MAX_SHAPE_VERTICES)
        return SEGDIST_ERROR_TOO_LARGE;
    return polyline_status(vertices);
}

static void release_outline(segdist_shape *shape) {
    segdist__release(&shape->options, shape->vertices, segdist__outline_size(shape->capacity),
                     alignof(shape_vertex));
}

/* Gives the shape these vertices, which have been checked. It allocates only to grow, and a failure leaves
 * the shape as it was. */
static segdist_status adopt(segdist_shape *shape, const segdist_points *vertices) {
    const uint32_t count = (uint32_t)vertices->count;
    if (count > shape->capacity) {
        shape_vertex *block =
            segdist__allocate(&shape->options, segdist__outline_size(count), alignof(shape_vertex));
        if (!block)
            return SEGDIST_ERROR_NO_MEMORY;
        release_outline(shape);
        shape->vertices = block;
        shape->capacity = count;
    }
    segdist__outline_trace(shape, vertices, kernels()->side);
    return SEGDIST_OK;
}

segdist_status segdist_shape_create(const segdist_points *vertices, uint32_t flags,
                                    const segdist_options *options, segdist_shape **out) {
    if (!out)
        return SEGDIST_ERROR_ARGUMENT;
    *out = NULL;
    segdist_options chosen;
    if (flags > SEGDIST_SHAPE_CONVEX || !segdist__read_options(options, &chosen))
        return SEGDIST_ERROR_ARGUMENT;
    segdist_status status = vertices_status(vertices);
    if (status != SEGDIST_OK)
        return status;
    segdist_shape *shape = segdist__allocate(&chosen, sizeof *shape, alignof(segdist_shape));
    if (!shape)
        return SEGDIST_ERROR_NO_MEMORY;
    *shape = (segdist_shape){.flags = flags, .options = chosen};
    status = adopt(shape, vertices);
    if (status == SEGDIST_OK)
        *out = shape;
    else
        segdist_shape_destroy(shape);
    return status;
}

segdist_status segdist_shape_set(segdist_shape *shape, const segdist_points *vertices) {
    const segdist_status status = shape ? vertices_status(vertices) : SEGDIST_ERROR_ARGUMENT;
    return status == SEGDIST_OK ? adopt(shape, vertices) : status;
}

void segdist_shape_destroy(segdist_shape *shape) {
    if (!shape)
        return;
    release_outline(shape);
    segdist__release(&shape->options, shape, sizeof *shape, alignof(segdist_shape));
}

segdist_status segdist_shape_place(const segdist_shape *shape, segdist_point origin, segdist_point axis,
                                   segdist_point *out) {
    if (!shape || !out)
        return SEGDIST_ERROR_ARGUMENT;
    const placement at = placement_of(origin, axis);
    const segdist_status status = placement_status(shape, at);
    for (uint32_t i = 0; i < shape->given_count; i++)
        out[i] = status == SEGDIST_OK ? placed(at, shape->given[i]) : NO_POINT;
    return status;
}
