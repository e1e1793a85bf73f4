/* Computes the boxes around placed other shapes, with one shape in each lane. */
#include "segment/load_template.h"
#include "shape/kernels.h"
#include "shape/placed_template.h"

SHAPE_KERNELS(DECLARE_WIDE)

INLINE given_box gather_boxes(const segdist_shape *const *shapes, const size_t numbers[LANES]) {
    double fields[7][LANES];
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++) {
        const segdist_shape *s = shapes[numbers[lane]];
        fields[0][lane] = s->centre.x;
        fields[1][lane] = s->centre.y;
        fields[2][lane] = s->axis.x;
        fields[3][lane] = s->axis.y;
        fields[4][lane] = s->half.x;
        fields[5][lane] = s->half.y;
        fields[6][lane] = s->size;
    }
    return (given_box){{{wide_of_doubles(fields[0]), wide_of_doubles(fields[1])},
                        {wide_of_doubles(fields[2]), wide_of_doubles(fields[3])},
                        {wide_of_doubles(fields[4]), wide_of_doubles(fields[5])}},
                       wide_of_doubles(fields[6])};
}

INLINE void store_points(double *x, double *y, wide_point p) { wide_store(x, p.x), wide_store(y, p.y); }

void WIDE(box_others)(const other_shapes *others, uint32_t first, uint32_t count, const box_tree *listed) {
    const segdist_points origins = others->at.origins;
    const segdist_points axes = others->at.axes;
    placed_shape p = {.shape = NULL};
    for (uint32_t slot = 0; slot < leaves_for(count) * LEAF_SIZE; slot += LANES) {
        leaf *l = &listed->tree.leaves[slot / LEAF_SIZE];
        box_leaf *b = &listed->boxes[slot / LEAF_SIZE];
        const unsigned i = slot % LEAF_SIZE;
        /* Spare lanes repeat the last shape, and a vector that is wholly spare repeats the one before it. */
        if (slot < count) {
            size_t numbers[LANES];
            UNROLLED
            for (unsigned lane = 0; lane < LANES; lane++) {
                numbers[lane] = first + (slot + lane < count ? slot + lane : count - 1);
                l->segment[i + lane] = l->line[i + lane] = (int32_t)numbers[lane];
            }
            wide_point axis = gather_listed(&axes, numbers);
            if (UNLIKELY(!mask_all(are_unit_axes(axis))))
                axis = normalised_axes(axis);
            place_box(&p, gather_boxes(others->shapes, numbers), gather_listed(&origins, numbers), axis);
        }
        const wide_box upright = upright_around(&p.box);
        store_points(l->ax + i, l->ay + i, upright.low);
        store_points(l->bx + i, l->by + i, upright.high);
        store_points(b->x + i, b->y + i, p.box.centre);
        store_points(b->axis_x + i, b->axis_y + i, p.box.axis);
        store_points(b->half_x + i, b->half_y + i, p.box.half);
    }
}
