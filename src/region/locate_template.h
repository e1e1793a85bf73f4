/* From a point to its cell, and from a leaf's edges to where the point is in each polygon. */
#ifndef SEGDIST_REGION_LOCATE_TEMPLATE_H
#define SEGDIST_REGION_LOCATE_TEMPLATE_H

#include "exact/sign_template.h"
#include "region/kernels.h"
#include "segment/kernels_template.h"

REGION_KERNELS(DECLARE_WIDE)

enum { MAX_BLOCK = 64 };

/* Locates at most MAX_BLOCK points that are in range. The arrays are filled up to a whole vector. */
void WIDE(locate_block)(const locator *region_locator, const double *x, const double *y, unsigned count,
                        segdist_location *out);

INLINE bool is_right_of_line(const locator *l, const cut_node *cut, segdist_point p) {
    const segdist_point *ends = l->vertices + cut->edge;
    const double rising = 1 - 2 * (ends[1].y < ends[0].y);
    const wide_point a = point_splat(ends[0]);
    const attempt plain =
        plain_cross(point_minus(point_splat(ends[1]), a), point_minus(point_splat(p), a), SHARE_FOR_SIGN);
    const double cross = rising * (LIKELY(mask_any(plain.sure)) ? wide_lane(plain.value, 0)
                                                                : SINGLE(side)(p, ends[0], ends[1]));
    return (cross < 0) | ((cross == 0) & (cut->kind == LINE_GOES_RIGHT));
}

/* The cell below a grid or a cut. */
INLINE cell_ref step_down(const locator *l, cell_ref ref, segdist_point p) {
    COUNT(cells, 1);
    if (LIKELY(kind_of(ref) == GRID)) {
        const grid_node *grid = node_of(l->nodes, ref);
        return grid->cells[grid_position(grid, p)];
    }
    const cut_node *cut = node_of(l->nodes, ref);
    return cut
        ->sides[cut->kind > AT_Y ? is_right_of_line(l, cut, p) : (cut->kind == AT_X ? p.x : p.y) > cut->at];
}

/* A leaf, or a settled cell. */
INLINE cell_ref descend(const locator *l, cell_ref ref, segdist_point p) {
    while (kind_of(ref) >= GRID)
        ref = step_down(l, ref, p);
    return ref;
}

INLINE wide_ends load_edges(const segdist_point *vertices) {
    wide_ends s;
    wide_load_pairs(vertices, &s.a.x, &s.a.y);
    wide_load_pairs(vertices + 1, &s.b.x, &s.b.y);
    return s;
}

/* A bit for each edge that has p on its left, and for each that p is on. */
typedef struct edge_sides {
    unsigned left, on;
} edge_sides;

/* The side is right for the `wanted` edges that p is level with. */
OUT_OF_LINE edge_sides exact_sides(const segdist_point *vertices, segdist_point at, unsigned wanted) {
    const wide_ends s = load_edges(vertices);
    const wide_point p = point_splat(at), nearest = point_clamp(p, box_around(s));
    const wide_mask in_box = mask_of_bits(wanted) & point_equal(p, nearest);
    const wide zero = wide_splat(0), cross = robust_cross_in(in_box, s.a, s.b, s.a, p);
    const wide_mask left_of_box = ~(wide_less(p.x, nearest.x) ^ wide_less(s.a.y, s.b.y));
    return (edge_sides){mask_bits((in_box & wide_less(zero, cross)) | (~in_box & left_of_box)),
                        mask_bits(in_box & wide_equal(cross, zero))};
}

/* The run's terms, as cell.h has them. Sets bits in `on` if p is on it. */
INLINE uint32_t run_winding(const locator *l, const edge_run *run, segdist_point at, unsigned *on) {
    const segdist_point *vertices = l->vertices + run->first;
    const wide_point p = point_splat(at);
    const unsigned edges = run->edges, all = (1 << MAX_RUN) - 1;
    unsigned left = 0, start_above = 0, end_above = 0;
    COUNT(edges, bit_count(edges));
    for (unsigned i = 0; i == 0 || (i < MAX_RUN && edges >> i); i += LANES) {
        const wide_ends s = load_edges(vertices + i);
        const attempt cross = plain_cross(point_minus(s.a, p), point_minus(s.b, p), SHARE_FOR_SIGN);
        const unsigned wanted = edges >> i & ALL_LANES;
        edge_sides sides = {mask_bits(wide_less(wide_splat(0), cross.value)), 0};
        if (UNLIKELY(wanted & ~mask_bits(cross.sure))) {
            sides = exact_sides(vertices + i, at, wanted);
            *on |= sides.on;
        }
        left |= sides.left << i;
        start_above |= mask_bits(wide_less(p.y, s.a.y)) << i, end_above |= mask_bits(wide_less(p.y, s.b.y))
                                                                           << i;
    }
    /* A rising edge passes to the left of a p that is on its right, and a falling one the other way. */
    const unsigned passes = (left ^ end_above) & edges;
    const unsigned above = (start_above & all) | end_above << MAX_RUN;
    const unsigned added = passes << MAX_RUN | (run->flags & LEFT_START),
                   taken = passes | (run->flags & ~all);
    return (uint32_t)run->winding + bit_count(above & added) - bit_count(above & taken);
}

INLINE segdist_location inside_of(uint32_t polygon) {
    return (segdist_location){(int32_t)polygon, polygon != NO_POLYGON};
}

#endif
