/* The lowest polygon that holds a point, and each of a batch. */
#include "region/locate_template.h"

#include "segment/load_template.h"

/* A point's way through the runs of a leaf. */
typedef struct leaf_scan {
    const edge_run *run;
    uint32_t winding, lowest;
} leaf_scan;

INLINE bool needs_scan(const leaf_node *n) { return n->count > 0 && n->runs[0].polygon < n->cover.lowest; }

/* Takes one run, and returns whether *found is final. Inside and outside are equally likely, so no branch
 * asks which. */
INLINE bool scan_run(const locator *l, leaf_scan *scan, segdist_point p, segdist_location *found) {
    const edge_run *run = scan->run++;
    unsigned on = 0;
    const uint32_t winding = scan->winding + run_winding(l, run, p, &on);
    if (UNLIKELY(on))
        return *found = (segdist_location){(int32_t)run->polygon, SEGDIST_BOUNDARY}, true;
    const uint32_t complete = -(uint32_t)(run->flags / LAST_OF_POLYGON & 1);
    const uint32_t inside = -(uint32_t)((winding & complete & l->fill_mask) != 0);
    scan->winding = winding & ~complete;
    *found = inside_of((run->polygon & inside) | (scan->lowest & ~inside));
    return (inside | run->flags) & LAST_BELOW_COVER;
}

INLINE segdist_status status_of(segdist_location found) {
    return found.where == SEGDIST_OUTSIDE ? SEGDIST_NO_MATCH : SEGDIST_OK;
}

/* The address may be outside the block, where no pointer may be formed. */
INLINE void prefetch_near(const void *known, int offset) {
    PREFETCH((const void *)((uintptr_t)known + (uintptr_t)offset)); // NOLINT(performance-no-int-to-ptr)
}

/* A grid below the top is usually small, with its leaves just behind it and its edges in one stretch. */
INLINE void prefetch_grid(const locator *l, const grid_node *grid) {
    UNROLLED
    for (int line = -2; line <= 2; line++)
        prefetch_near(grid, (line + 3) * CACHE_LINE),
            prefetch_near(l->vertices + grid->middle_edge, line * CACHE_LINE);
}

OUT_OF_LINE segdist_status locate_below(const locator *l, cell_ref ref, segdist_point p,
                                        segdist_location *out) {
    if (kind_of(ref) == GRID)
        prefetch_grid(l, node_of(l->nodes, ref));
    ref = descend(l, ref, p);
    if (kind_of(ref) == SETTLED)
        return status_of(*out = inside_of(settled_polygon(ref)));
    const leaf_node *n = node_of(l->nodes, ref);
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

/* Some of a block's points, as bits. A list would be stored to at places that are known late, and some
 * processors hold up every load until then. */
typedef uint64_t point_bits;

INLINE unsigned take_point(point_bits *points) {
    const unsigned i = lowest_bit(*points);
    *points &= *points - 1;
    return i;
}

INLINE void prefetch_run(const locator *l, const edge_run *run) {
    PREFETCH(l->vertices + run->first), PREFETCH(l->vertices + run->first + MAX_RUN);
}

/* Takes one run of each point's leaf in turn, after asking for the vertices of all. */
INLINE void scan_leaves(const locator *l, const double *x, const double *y, const cell_ref *refs,
                        point_bits in_leaves, segdist_location *out) {
    leaf_scan scans[MAX_BLOCK];
    point_bits waiting = 0;
    while (in_leaves != 0) {
        const unsigned i = take_point(&in_leaves);
        const leaf_node *n = node_of(l->nodes, refs[i]);
        scans[i] = (leaf_scan){n->runs, 0, n->cover.lowest};
        out[i] = inside_of(n->cover.lowest);
        if (needs_scan(n))
            waiting |= (point_bits)1 << i, prefetch_run(l, n->runs);
    }
    while (waiting != 0) {
        point_bits round = waiting;
        for (waiting = 0; round != 0;) {
            const unsigned i = take_point(&round);
            waiting |= (point_bits)!scan_run(l, &scans[i], (segdist_point){x[i], y[i]}, &out[i]) << i;
        }
        for (round = waiting; round != 0;)
            prefetch_run(l, scans[take_point(&round)].run);
    }
}

/* Adding this rounds to a whole number, which the last bits then hold. */
#define WHOLE_NUMBERS 0x1p52

/* band_of, but for its choice on a boundary, which both bands hold. */
INLINE wide biased_bands(const grid_axis *axis, const double *at) {
    const wide bands = (wide_load(at) - axis->origin) * axis->scale - 0.5;
    return wide_clamp(bands, wide_splat(0), wide_splat(axis->last)) + WHOLE_NUMBERS;
}

INLINE void find_positions(const grid_node *grid, const double *x, const double *y, unsigned count,
                           double *positions) {
    const grid_axis across = grid->x, up = grid->y;
    const double columns = grid->columns;
    COUNT(cells, count);
    for (unsigned i = 0; i < count; i += LANES)
        wide_store(positions + i,
                   (biased_bands(&up, y + i) - WHOLE_NUMBERS) * columns + biased_bands(&across, x + i));
}

/* The points go down a level at a time, so that their cache misses overlap and no branch asks for a kind. */
void WIDE(locate_block)(const locator *region_locator, const double *x, const double *y, unsigned count,
                        segdist_location *out) {
    const locator l = *region_locator; /* a copy, which writing answers cannot change */
    const grid_node *top = kind_of(l.root) == GRID ? node_of(l.nodes, l.root) : NULL;
    double positions[MAX_BLOCK];
    cell_ref refs[MAX_BLOCK];
    point_bits moving = 0, in_leaves = 0;
    if (top)
        find_positions(top, x, y, count, positions);
    for (unsigned i = count; i-- > 0;) {
        const cell_ref ref = refs[i] = top ? top->cells[tag_of(positions[i], UINT64_C(1) << 32)] : l.root;
        out[i] = inside_of(settled_polygon(ref));
        moving = 2 * moving + (kind_of(ref) != SETTLED);
    }
    while (moving != 0) {
        for (point_bits round = moving; round != 0;) {
            const unsigned i = take_point(&round);
            const char *below = node_of(l.nodes, refs[i]);
            PREFETCH(below), prefetch_near(below, sizeof(leaf_node) + 2 * sizeof(edge_run) - 1);
            in_leaves |= (point_bits)(kind_of(refs[i]) == LEAF) << i;
        }
        point_bits round = moving & ~in_leaves;
        for (moving = 0; round != 0;) {
            const unsigned i = take_point(&round);
            const cell_ref ref = refs[i] = step_down(&l, refs[i], (segdist_point){x[i], y[i]});
            out[i] = inside_of(settled_polygon(ref));
            moving |= (point_bits)(kind_of(ref) != SETTLED) << i;
        }
    }
    scan_leaves(&l, x, y, refs, in_leaves, out);
}

void WIDE(locate_range)(const locator *l, const segdist_points *points, size_t first, size_t end,
                        segdist_location *out) {
    const layout kind = layout_of(points);
    const wide limit = wide_splat(MAX_COORDINATE), zero = wide_splat(0);
    for (; first < end; first += MAX_BLOCK) {
        const unsigned count = end - first < MAX_BLOCK ? (unsigned)(end - first) : MAX_BLOCK;
        double x[MAX_BLOCK], y[MAX_BLOCK];
        wide_mask all_good = mask_of_bits(ALL_LANES);
        for (unsigned i = 0; i < count; i += LANES) {
            const wide_point p = i + LANES <= count ? load_points(points, kind, first + i)
                                                    : gather_points(points, first + i, count - i);
            const wide_mask good = wide_at_most(wide_abs(p.x), limit) & wide_at_most(wide_abs(p.y), limit);
            wide_store(x + i, wide_select(good, p.x, zero)), wide_store(y + i, wide_select(good, p.y, zero));
            all_good &= good;
        }
        WIDE(locate_block)(l, x, y, count, out + first);
        for (size_t i = first; UNLIKELY(!mask_all(all_good)) && i < first + count; i++)
            if (!is_within_range(view_point(points, i)))
                out[i] = BLANK_LOCATION;
    }
}
