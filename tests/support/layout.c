#include "layout.h"

#include "values.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { IN_COLUMNS = -1 };

static const struct layout {
    int32_t type;
    ptrdiff_t stride;
    ptrdiff_t x_offset, y_offset; /* within an element; y may be IN_COLUMNS, a block of its own */
    size_t padding;               /* between the data and the guard, to spoil the alignment */
} layouts[LAYOUT_COUNT] = {
    {SEGDIST_F64, 16, 0, 8, 0},          {SEGDIST_F64, 8, 0, IN_COLUMNS, 0}, {SEGDIST_F32, 8, 0, 4, 0},
    {SEGDIST_F32, 4, 0, IN_COLUMNS, 0},  {SEGDIST_F64, 16, 8, 0, 0},         {SEGDIST_F64, 40, 0, 24, 0},
    {SEGDIST_F64, 19, 0, 9, 0},          {SEGDIST_F32, 13, 5, 0, 0},         {SEGDIST_F64, -16, 0, 8, 0},
    {SEGDIST_F32, -4, 0, IN_COLUMNS, 0}, {SEGDIST_F64, 0, 0, 8, 0},          {SEGDIST_F64, 16, 0, 8, 3},
    {SEGDIST_F64, 8, 0, IN_COLUMNS, 1},
};

/* Returns the value as it will be read back. A finite one stays finite. */
static double store(char *place, double value, int32_t type) {
    if (type == SEGDIST_F64) {
        memcpy(place, &value, sizeof value);
        return value;
    }
    const float narrow = (float)(isfinite(value) ? fmin(fmax(value, -FLT_MAX), FLT_MAX) : value);
    memcpy(place, &narrow, sizeof narrow);
    return narrow;
}

laid_out layout_create(const segdist_point *points, size_t count, size_t layout, guard_side side) {
    const struct layout *form = &layouts[layout];
    const size_t last = count > 0 ? (count - 1) * (size_t)labs(form->stride) : 0;
    const size_t element = (size_t)(form->x_offset > form->y_offset ? form->x_offset : form->y_offset) +
                           (form->type == SEGDIST_F64 ? sizeof(double) : sizeof(float));
    const size_t size = count > 0 ? last + element + form->padding : 0;
    const size_t first = (form->stride < 0 ? last : 0) + (side == GUARD_BEFORE ? form->padding : 0);

    laid_out stored = {.points = NEW_ARRAY(segdist_point, count)};
    stored.blocks[0] = guard_create(size, side);
    char *x = (char *)stored.blocks[0].memory + first + form->x_offset;
    char *y = NULL;
    if (form->y_offset == IN_COLUMNS) {
        stored.blocks[1] = guard_create(size, side);
        y = (char *)stored.blocks[1].memory + first;
    } else {
        y = x - form->x_offset + form->y_offset;
    }
    for (size_t i = 0; i < count; i++) {
        const segdist_point point = points[form->stride == 0 ? 0 : i];
        const ptrdiff_t offset = (ptrdiff_t)i * form->stride;
        stored.points[i] = xy(store(x + offset, point.x, form->type), store(y + offset, point.y, form->type));
    }
    stored.view = (segdist_points){x, y, count, form->stride, form->type, 0};
    return stored;
}

void layout_destroy(laid_out *stored) {
    free(stored->points);
    guard_destroy(stored->blocks[0]);
    guard_destroy(stored->blocks[1]);
}

segdist_point layout_point(const laid_out *stored, size_t i) {
    return stored->points[stored->view.count == 1 ? 0 : i];
}
