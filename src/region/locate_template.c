/* Finding the lowest-numbered polygon that holds a point, for one point or for a batch.
 *
 * A point descends to its cell. In a leaf, the runs are scanned in ascending order of polygon, until one
 * polygon holds the point or no remaining polygon is lower than the leaf's cover. On a large map most of the
 * time goes to cache misses. So a batch takes a block of points through each step together, and prefetches
 * for all of them before it reads for any. */
#include "region/locate_template.h"

#include "segment/load_template.h"

/* The state of one point's scan of a leaf. */
typedef struct leaf_scan {
    const leaf_run *run; /* the next to read */
    uint32_t winding;    /* the sum so far for that run's polygon */
    uint32_t lowest; /* the lowest polygon that covers the leaf, which is the answer if no run gives one */
} leaf_scan;

/* Whether any of a leaf's runs belongs to a lower polygon than those that cover it. */
INLINE bool needs_scan(const leaf_node *n) { return n->count > 0 && n->runs[0].polygon < n->cover.lowest; }

/* Adds one run to a scan, and returns whether *found is now final. Inside and outside are about equally
 * likely, so masks choose between them where a branch would often be mispredicted. */
INLINE bool scan_run(const locator *l, leaf_scan *scan, segdist_point p, segdist_location *found) {
    const leaf_run *run = scan->run++;
    unsigned on = 0;
    const uint32_t winding = scan->winding + run_winding(l, run, p, &on);
    if (UNLIKELY(on)) {
        *found = (segdist_location){(int32_t)run->polygon, SEGDIST_BOUNDARY};
        return true;
    }
    /* Negating 0 or 1 gives a mask of no bits or all bits. `complete` is all ones if this is the polygon's
     * last run, and `inside` is all ones if, in addition, the polygon holds p. */
    const uint32_t complete = -(uint32_t)(run->flags / LAST_OF_POLYGON & 1);
    const uint32_t inside = -(uint32_t)((winding & complete & l->fill_mask) != 0);
    /* The sum starts again from 0 for the next polygon. The answer is this polygon if it holds p, and
     * otherwise the cover. The scan ends if `inside` is set or the run has the flag LAST_BELOW_COVER. */
    scan->winding = winding & ~complete;
    *found = inside_of((run->polygon & inside) | (scan->lowest & ~inside));
    return (inside | run->flags) & LAST_BELOW_COVER;
}

/* Scans a leaf that has strips, and reads the runs of only those polygons whose strips hold p. */
OUT_OF_LINE segdist_location scan_strips(const locator *l, leaf_node *n, segdist_point p) {
    const strip_table *table = strips_of(n);
    for (const strip_block *block = table->blocks; block < table->blocks + table->count; block++) {
        FOR_EACH_BIT (i, strips_holding(block, p)) {
            const leaf_run *run = n->runs + block->first_run[i];
            const uint32_t polygon = run->polygon;
            if (polygon > n->cover.lowest)
                return inside_of(n->cover.lowest);
            const int32_t where = where_in_polygon(l, &run, p);
            if (where != SEGDIST_OUTSIDE)
                return (segdist_location){(int32_t)polygon, where};
        }
    }
    return inside_of(n->cover.lowest);
}

INLINE segdist_status status_of(segdist_location found) {
    return found.where == SEGDIST_OUTSIDE ? SEGDIST_NO_MATCH : SEGDIST_OK;
}

/* Prefetches at an offset from a pointer. The address may be outside the allocation, where pointer arithmetic
 * is undefined, so it is computed as an integer. */
INLINE void prefetch_near(const void *known, int offset) {
    PREFETCH((const void *)((uintptr_t)known + (uintptr_t)offset)); // NOLINT(performance-no-int-to-ptr)
}

/* How many cache lines prefetch_grid asks for on each side of the middle one. More lines hide more misses,
 * and waste more bandwidth on lines that are not read. The break-even has not been measured. */
enum { PREFETCH_LINES = 2 };

/* Prefetches what a single query will need below a grid that is not the root. Such a grid is usually small,
 * its leaves follow it in memory, and its edges are one stretch of a ring. */
INLINE void prefetch_grid(const locator *l, const grid_node *grid) {
    UNROLLED
    for (int line = -PREFETCH_LINES; line <= PREFETCH_LINES; line++) {
        prefetch_near(grid, (line + PREFETCH_LINES + 1) * CACHE_LINE);
        prefetch_near(l->vertices + grid->middle_edge, line * CACHE_LINE);
    }
}

/* Finishes a query that the root did not settle. It is out of line to keep the common case short. */
OUT_OF_LINE segdist_status locate_below(const locator *l, cell_ref ref, segdist_point p,
                                        segdist_location *out) {
    if (kind_of(ref) == GRID)
        prefetch_grid(l, node_of(l->nodes, ref));
    ref = find_cell(l, ref, p);
    if (kind_of(ref) == SETTLED)
        return status_of(*out = inside_of(settled_polygon(ref)));
    leaf_node *n = node_of(l->nodes, ref);
    if (UNLIKELY(n->has_strips))
        return status_of(*out = scan_strips(l, n, p));
    leaf_scan scan = {n->runs, 0, n->cover.lowest};
    segdist_location found = inside_of(scan.lowest);
    for (bool done = !needs_scan(n); !done;)
        done = scan_run(l, &scan, p, &found);
    return status_of(*out = found);
}

segdist_status WIDE(locate)(const locator *l, segdist_point p, segdist_location *out) {
    const cell_ref ref = LIKELY(kind_of(l->root) == GRID) ? step_down(l, l->root, p) : l->root;
    return kind_of(ref) == SETTLED ? status_of(*out = inside_of(settled_polygon(ref)))
                                   : locate_below(l, ref, p, out);
}

/* A set of a block's points, with a bit for each. A list of indices would be written at addresses that are
 * known only late, and some processors delay every later load until they know such an address. */
typedef uint64_t block_bits;

/* Removes the lowest point from a set that is not empty, and returns it. x & (x - 1) clears the lowest
 * bit. */
INLINE unsigned take_point(block_bits *points) {
    const unsigned i = lowest_bit(*points);
    *points &= *points - 1;
    return i;
}

INLINE void prefetch_run(const locator *l, const leaf_run *run) {
    PREFETCH(l->vertices + run->first);
    PREFETCH(l->vertices + run->first + MAX_RUN_EDGES);
}

/* Scans the leaves of the points `in_leaves`. Each round prefetches the vertices of every waiting point's
 * next run, and then scans one run for each of them. */
INLINE void scan_leaves(const locator *l, const double *x, const double *y, const cell_ref *refs,
                        block_bits in_leaves, segdist_location *out) {
    leaf_scan scans[MAX_BLOCK];
    block_bits waiting = 0;
    while (in_leaves != 0) {
        const unsigned i = take_point(&in_leaves);
        leaf_node *n = node_of(l->nodes, refs[i]);
        scans[i] = (leaf_scan){n->runs, 0, n->cover.lowest};
        out[i] = inside_of(n->cover.lowest);
        if (UNLIKELY(n->has_strips)) {
            out[i] = scan_strips(l, n, (segdist_point){x[i], y[i]});
        } else if (needs_scan(n)) {
            waiting |= (block_bits)1 << i;
            prefetch_run(l, n->runs);
        }
    }
    while (waiting != 0) {
        block_bits round = waiting;
        for (waiting = 0; round != 0;) {
            const unsigned i = take_point(&round);
            waiting |= (block_bits)!scan_run(l, &scans[i], (segdist_point){x[i], y[i]}, &out[i]) << i;
        }
        for (round = waiting; round != 0;)
            prefetch_run(l, scans[take_point(&round)].run);
    }
}

/* Adding this to a smaller number that is not negative rounds it to a whole number, and leaves that whole
 * number in the low bits of the double. */
#define WHOLE_NUMBERS 0x1p52

/* Computes band_of for a vector of coordinates, plus WHOLE_NUMBERS. It subtracts a half and rounds to
 * nearest, so on a boundary it may choose the other band than band_of. Both bands' cells hold such a
 * point. */
INLINE wide biased_bands(const grid_axis *axis, const double *at) {
    const wide bands = (wide_load(at) - axis->origin) * axis->scale - 0.5;
    return wide_clamp(bands, wide_splat(0), wide_splat(axis->last)) + WHOLE_NUMBERS;
}

/* Computes grid_position for each point. A position is left in the low 32 bits of its double. */
INLINE void find_positions(const grid_node *grid, const double *x, const double *y, unsigned count,
                           double *positions) {
    const grid_axis across = grid->x;
    const grid_axis up = grid->y;
    const double columns = grid->columns;
    COUNT(cells, count);
    for (unsigned i = 0; i < count; i += LANES)
        wide_store(positions + i,
                   (biased_bands(&up, y + i) - WHOLE_NUMBERS) * columns + biased_bands(&across, x + i));
}

/* The points descend together, a level at a time, so that their cache misses overlap. They are sorted into
 * sets by arithmetic on bits, so that no branch depends on the kind of a cell. Every step writes an answer as
 * if the cell were settled, and a later step overwrites it if the cell was not. */
void WIDE(locate_block)(const locator *region_locator, const double *x, const double *y, unsigned count,
                        segdist_location *out) {
    /* This is copied, so that the compiler knows that writing answers does not change it. */
    const locator l = *region_locator;
    const grid_node *top = kind_of(l.root) == GRID ? node_of(l.nodes, l.root) : NULL;
    double positions[MAX_BLOCK];
    cell_ref refs[MAX_BLOCK];
    block_bits moving = 0, in_leaves = 0;
    if (top)
        find_positions(top, x, y, count, positions);
    /* `moving` holds the points that are not settled. The loop runs backwards, so that doubling the set
     * shifts each point's bit up to its place. */
    for (unsigned i = count; i-- > 0;) {
        const cell_ref ref = refs[i] = top ? top->cells[tag_of(positions[i], UINT64_C(1) << 32)] : l.root;
        out[i] = inside_of(settled_polygon(ref));
        moving = 2 * moving + (kind_of(ref) != SETTLED);
    }
    while (moving != 0) {
        for (block_bits round = moving; round != 0;) {
            const unsigned i = take_point(&round);
            const char *below = node_of(l.nodes, refs[i]);
            /* This fetches the start of the node, and as far as the second run if it is a leaf. */
            PREFETCH(below);
            prefetch_near(below, sizeof(leaf_node) + 2 * sizeof(leaf_run) - 1);
            in_leaves |= (block_bits)(kind_of(refs[i]) == LEAF) << i;
        }
        block_bits round = moving & ~in_leaves;
        for (moving = 0; round != 0;) {
            const unsigned i = take_point(&round);
            const cell_ref ref = refs[i] = step_down(&l, refs[i], (segdist_point){x[i], y[i]});
            out[i] = inside_of(settled_polygon(ref));
            moving |= (block_bits)(kind_of(ref) != SETTLED) << i;
        }
    }
    scan_leaves(&l, x, y, refs, in_leaves, out);
}

/* A bad point is located as the origin, so that the block needs no test for it, and its result is then
 * blanked. */
void WIDE(locate_range)(const locator *l, const segdist_points *points, size_t first, size_t end,
                        segdist_location *out) {
    const layout kind = layout_of(points);
    const wide zero = wide_splat(0);
    for (; first < end; first += MAX_BLOCK) {
        const unsigned count = end - first < MAX_BLOCK ? (unsigned)(end - first) : MAX_BLOCK;
        double x[MAX_BLOCK], y[MAX_BLOCK];
        wide_mask all_good = mask_of_bits(ALL_LANES);
        for (unsigned i = 0; i < count; i += LANES) {
            const wide_point p = i + LANES <= count ? load_points(points, kind, first + i)
                                                    : gather_points(points, first + i, count - i);
            const wide_mask good = are_within_range(p);
            wide_store(x + i, wide_select(good, p.x, zero));
            wide_store(y + i, wide_select(good, p.y, zero));
            all_good &= good;
        }
        WIDE(locate_block)(l, x, y, count, out + first);
        for (size_t i = first; UNLIKELY(!mask_all(all_good)) && i < first + count; i++)
            if (!is_within_range(view_point(points, i)))
                out[i] = BLANK_LOCATION;
    }
}
