/* Computing a path's arc lengths, as a compensated running sum of its segments' lengths. */
#include "path/kernels.h"
#include "search/walk/query_template.h"
#include "segment/arc_length.h"

PATH_KERNELS(DECLARE_WIDE)

/* Computes magnified_length for each segment of a leaf, with the same bits. It uses vectors because the
 * square roots, taken one at a time, would be most of the time of building a path. A segment so short that
 * its square may have underflowed is measured again singly. */
INLINE void measure_leaf(const leaf *l, double steps[LEAF_SIZE]) {
    unsigned tiny = 0;
    UNROLLED_BY_4
    for (unsigned first = 0; first < LEAF_SIZE; first += LANES) {
        const wide_ends s = leaf_ends(l, first);
        const wide_point d = point_minus(s.b, s.a);
        const wide square = d.x * d.x + d.y * d.y;
        wide_store(steps + first, wide_sqrt(square) * MAGNIFIED);
        tiny |= mask_bits(wide_at_most(square, wide_splat(TINY_SQUARE))) << first;
    }
    FOR_EACH_BIT (i, tiny)
        steps[i] = magnified_length(minus(leaf_segment(l, i).b, leaf_segment(l, i).a));
}

void WIDE(measure_arcs)(path_geometry *line) {
    const uint32_t count = line->tree.count;
    double *arc = line->arc;
    arc_length so_far = {0, 0, 0};
    for (uint32_t first = 0; first < count; first += LEAF_SIZE) {
        double steps[LEAF_SIZE];
        measure_leaf(&line->tree.leaves[first / LEAF_SIZE], steps);
        for (uint32_t i = 0; i < LEAF_SIZE && first + i < count; i++)
            *++arc = add_step(&so_far, steps[i]);
    }
    line->length = so_far.length;
}
