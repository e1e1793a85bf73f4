/* The two steps that all point location shares: descending from the root to the point's cell, and computing
 * the winding number from the edges of a leaf. locator.h describes the structure. */
#ifndef SEGDIST_REGION_LOCATE_TEMPLATE_H
#define SEGDIST_REGION_LOCATE_TEMPLATE_H

#include "exact/sign_template.h"
#include "region/kernels.h"
#include "segment/kernels_template.h"

REGION_KERNELS(DECLARE_WIDE)

/* A batch is located in blocks of this many points. A larger block overlaps more cache misses, and 64 is the
 * most that a set of points can hold as the bits of one word. */
enum { MAX_BLOCK = 64 };

/* Locates at most MAX_BLOCK points whose coordinates are in range. x and y are padded to whole vectors. */
void WIDE(locate_block)(const locator *region_locator, const double *x, const double *y, unsigned count,
                        segdist_location *out);

/* Whether p belongs to the second side of a cut along an edge's line. The answer is exact. `rising` is -1 for
 * an edge that runs downwards, which makes `cross` that of the line directed upwards. The operators are
 * bitwise to avoid a branch that could not be predicted. */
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

/* Returns the child of a grid or a cut that holds p. */
INLINE cell_ref step_down(const locator *l, cell_ref ref, segdist_point p) {
    COUNT(cells, 1);
    if (LIKELY(kind_of(ref) == GRID)) {
        const grid_node *grid = node_of(l->nodes, ref);
        return grid->cells[grid_position(grid, p)];
    }
    const cut_node *cut = node_of(l->nodes, ref);
    const int side =
        cut->kind > AT_Y ? is_right_of_line(l, cut, p) : (cut->kind == AT_X ? p.x : p.y) > cut->at;
    return cut->sides[side];
}

/* Descends from `ref` to the leaf or the settled cell that holds p. */
INLINE cell_ref find_cell(const locator *l, cell_ref ref, segdist_point p) {
    while (kind_of(ref) >= GRID)
        ref = step_down(l, ref, p);
    return ref;
}

/* Loads consecutive edges, one in each lane. It reads LANES + 1 vertices. */
INLINE wide_ends load_edges(const segdist_point *vertices) {
    wide_ends s;
    wide_load_pairs(vertices, &s.a.x, &s.a.y);
    wide_load_pairs(vertices + 1, &s.b.x, &s.b.y);
    return s;
}

/* Where a point is relative to a vector of edges. `left` has a bit for each edge that has the point on its
 * left, and `on` has a bit for each edge that the point lies on. */
typedef struct edge_sides {
    unsigned left, on;
} edge_sides;

/* The slow, exact test, for when rounding leaves a side in doubt. The side is correct only for the `wanted`
 * edges whose range of y holds p, as no other edge's side changes the winding number. */
OUT_OF_LINE edge_sides exact_sides(const segdist_point *vertices, segdist_point at, unsigned wanted) {
    const wide_ends s = load_edges(vertices);
    const wide_point p = point_splat(at);
    const wide_point nearest = point_clamp(p, box_around(s));
    const wide_mask in_box = mask_of_bits(wanted) & point_equal(p, nearest);
    const wide zero = wide_splat(0);
    const wide cross = robust_cross_in(in_box, s.a, s.b, s.a, p);
    /* Outside an edge's box no cross product is needed. p is left of a rising edge if it is left of the box,
     * and left of a falling edge if it is not: that is, when the two comparisons agree. */
    const wide_mask left_of_box = ~(wide_less(p.x, nearest.x) ^ wide_less(s.a.y, s.b.y));
    return (edge_sides){mask_bits((in_box & wide_less(zero, cross)) | (~in_box & left_of_box)),
                        mask_bits(in_box & wide_equal(cross, zero))};
}

/* Returns a run's contribution to the winding number at a point: its constant, plus each edge's term as
 * cell.h defines it. Makes *on nonzero if the point lies on one of the edges. */
INLINE uint32_t run_winding(const locator *l, const leaf_run *run, segdist_point at, unsigned *on) {
    const segdist_point *vertices = l->vertices + run->first;
    const wide_point p = point_splat(at);
    const unsigned edges = run->edges;
    const unsigned all = (1 << MAX_RUN_EDGES) - 1;
    /* Bit i of each mask describes edge i of the run. Bits beyond the run's edges hold garbage. */
    unsigned left = 0, start_above = 0, end_above = 0;
    COUNT(edges, bit_count(edges));
    for (unsigned i = 0; i == 0 || (i < MAX_RUN_EDGES && edges >> i); i += LANES) {
        const wide_ends s = load_edges(vertices + i);
        const attempt cross = plain_cross(point_minus(s.a, p), point_minus(s.b, p), SHARE_FOR_SIGN);
        const unsigned wanted = edges >> i & ALL_LANES;
        edge_sides sides = {mask_bits(wide_less(wide_splat(0), cross.value)), 0};
        if (UNLIKELY(wanted & ~mask_bits(cross.sure))) {
            sides = exact_sides(vertices + i, at, wanted);
            *on |= sides.on;
        }
        left |= sides.left << i;
        start_above |= mask_bits(wide_less(p.y, s.a.y)) << i;
        end_above |= mask_bits(wide_less(p.y, s.b.y)) << i;
    }
    /* An edge that crosses p's level rises if its end is above p. It passes to the left of p if it rises with
     * p on its right, or falls with p on its left: that is, if `left` and `end_above` differ. For an edge
     * that does not cross the level the bit does not matter, because s(b) - s(a) is 0. */
    const unsigned passes = (left ^ end_above) & edges;
    /* The next masks have a bit for each edge's start in their low half, and for each edge's end in their
     * high half. `above` holds the values of s. The sum adds s(b) and subtracts s(a) for each edge that
     * passes. The L terms cancel at the run's inner vertices, which leaves + L s at its first vertex and - L
     * s at its last. LEFT_START and LEFT_END are stored at the bits of those two vertices. */
    const unsigned above = (start_above & all) | end_above << MAX_RUN_EDGES;
    const unsigned added = passes << MAX_RUN_EDGES | (run->flags & LEFT_START);
    const unsigned taken = passes | (run->flags & ~all);
    return (uint32_t)run->winding + bit_count(above & added) - bit_count(above & taken);
}

/* Returns whether p is outside, inside or on the boundary of the polygon of the run at *next. Advances *next
 * past all of that polygon's runs. */
INLINE int32_t where_in_polygon(const locator *l, const leaf_run **next, segdist_point p) {
    uint32_t winding = 0;
    unsigned on = 0;
    do
        winding += run_winding(l, *next, p, &on);
    while (!((*next)++->flags & LAST_OF_POLYGON));
    return on ? SEGDIST_BOUNDARY : (winding & l->fill_mask) != 0;
}

/* The set of a block's polygons whose strips hold p. No other can hold it. */
INLINE unsigned strips_holding(const strip_block *block, segdist_point p) {
    COUNT(strips, BLOCK_STRIPS);
    unsigned holding = 0;
    UNROLLED
    for (unsigned i = 0; i < BLOCK_STRIPS; i += LANES) {
        const wide across = wide_mul_add(wide_load_floats(block->normal_x + i), wide_splat(p.x),
                                         wide_mul_add(wide_load_floats(block->normal_y + i), wide_splat(p.y),
                                                      -wide_load(block->middle + i)));
        holding |= mask_bits(wide_at_most(wide_abs(across), wide_load_floats(block->half_width + i))) << i;
    }
    return holding;
}

/* The location of a point inside a polygon, or outside all for NO_POLYGON. It relies on SEGDIST_OUTSIDE being
 * 0 and SEGDIST_INSIDE being 1. */
INLINE segdist_location inside_of(uint32_t polygon) {
    return (segdist_location){(int32_t)polygon, polygon != NO_POLYGON};
}

#endif
