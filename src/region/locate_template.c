/* The lowest polygon that holds a point, and each of a batch. */
#include "region/locate_template.h"

#include "segment/load_template.h"

OUT_OF_LINE segdist_location locate_in_leaf(const locator *l, const leaf_node *n, segdist_point p) {
    const edge_run *run = n->runs, *end = run + n->count;
    while (run < end && run->polygon < n->lowest.polygon) {
        const uint32_t polygon = run->polygon;
        const int32_t where = where_in_polygon(l, &run, end, p);
        if (where != SEGDIST_OUTSIDE)
            return (segdist_location){(int32_t)polygon, where};
    }
    return inside_of(n->lowest.polygon);
}

segdist_status WIDE(locate)(const locator *l, segdist_point p, segdist_location *out) {
    const cell_ref ref = descend(l, l->root, p);
    const segdist_location found = kind_of(ref) == SETTLED ? inside_of(settled_polygon(ref))
                                                           : locate_in_leaf(l, node_of(l->nodes, ref), p);
    *out = found;
    return found.where == SEGDIST_OUTSIDE ? SEGDIST_NO_MATCH : SEGDIST_OK;
}

/* The points go down a level at a time, so that their cache misses overlap and no branch asks for a kind. */
void WIDE(locate_block)(const locator *shared, const double *x, const double *y, unsigned count,
                        segdist_location *out) {
    const locator l = *shared; /* a copy, which writing answers cannot change */
    const cell_ref *next[MAX_BLOCK];
    cell_ref refs[MAX_BLOCK];
    uint8_t moving[MAX_BLOCK], in_leaves[MAX_BLOCK + 1];
    unsigned leaf_count = 0;
    for (unsigned i = 0; i < count; i++) {
        moving[i] = (uint8_t)i;
        next[i] =
            kind_of(l.root) >= GRID ? step_down(&l, l.root, (segdist_point){x[i], y[i]}) : &shared->root;
        PREFETCH(next[i]);
    }
    while (count > 0) {
        unsigned still = 0;
        for (unsigned j = 0; j < count; j++) {
            const uint8_t i = moving[j];
            const cell_ref ref = refs[i] = *next[j];
            out[i] = inside_of(settled_polygon(ref));
            PREFETCH(node_of(l.nodes, ref & -(uint32_t)(kind_of(ref) != SETTLED)));
            moving[still] = in_leaves[leaf_count] = i;
            still += kind_of(ref) >= GRID, leaf_count += kind_of(ref) == LEAF;
        }
        count = still;
        for (unsigned j = 0; j < count; j++) {
            const uint8_t i = moving[j];
            next[j] = step_down(&l, refs[i], (segdist_point){x[i], y[i]});
            PREFETCH(next[j]);
        }
    }
    for (unsigned j = 0; j < leaf_count; j++) {
        const leaf_node *n = node_of(l.nodes, refs[in_leaves[j]]);
        if (n->count > 0) {
            const segdist_point *first = l.vertices + n->runs[0].first;
            PREFETCH(first), PREFETCH(first + MAX_RUN),
                PREFETCH(l.vertices + n->runs[n->count - 1].first + 1);
        }
    }
    for (unsigned j = 0; j < leaf_count; j++) {
        const uint8_t i = in_leaves[j];
        out[i] = locate_in_leaf(&l, node_of(l.nodes, refs[i]), (segdist_point){x[i], y[i]});
    }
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
