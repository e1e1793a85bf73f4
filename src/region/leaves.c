/* Packing a cell's kept edges into the runs of a leaf, and its covering polygons into cover nodes. */
#include "region/leaves.h"

/* Counts the edges of the run that starts at `first`. A ring's closing vertex starts no edge, which leaves a
 * gap in the numbers between rings. So edges with consecutive numbers are always in one ring. */
static uint32_t run_length(edge_list list, uint32_t first) {
    uint32_t count = 1;
    while (count < MAX_RUN_EDGES && first + count < list.count &&
           list.edges[first + count].edge == list.edges[first].edge + count)
        count++;
    return count;
}

leaf_tally segdist__tally_leaf(edge_list list, uint32_t lowest_cover) {
    leaf_tally tally = {0, 0, 0};
    uint32_t polygons = 0, thin = 0, last_polygon = NO_POLYGON;
    for (uint32_t i = 0; i < list.count; i += run_length(list, i)) {
        const kept_edge *e = &list.edges[i];
        const uint32_t starts_polygon = e->polygon != last_polygon;
        tally.runs++;
        tally.open_runs += e->polygon < lowest_cover;
        polygons += starts_polygon;
        thin += starts_polygon & e->flags / IS_THIN;
        last_polygon = e->polygon;
    }
    if (thin >= LEAST_STRIPS && thin > polygons / 2)
        tally.strip_blocks = (polygons + BLOCK_STRIPS - 1) / BLOCK_STRIPS;
    return tally;
}

/* Writes the table of a leaf whose runs are written. */
static void write_strips(leaf_node *n, const strip *strips) {
    strip_table *table = strips_of(n);
    uint32_t listed = 0;
    for (uint32_t run = 0; run < n->count || listed % BLOCK_STRIPS != 0; run++) {
        const bool is_spare = run >= n->count;
        if (!is_spare && run > 0 && n->runs[run - 1].polygon == n->runs[run].polygon)
            continue;
        const strip own = is_spare ? (strip){0, 0, 0, -1} : strips[n->runs[run].polygon];
        strip_block *block = &table->blocks[listed / BLOCK_STRIPS];
        const uint32_t i = listed++ % BLOCK_STRIPS;
        block->middle[i] = own.middle;
        block->normal_x[i] = own.normal_x;
        block->normal_y[i] = own.normal_y;
        block->half_width[i] = own.half_width;
        block->first_run[i] = run;
    }
    table->count = listed / BLOCK_STRIPS;
}

/* A run has 16 bits for its polygon's constant, so a larger constant is spread over the polygon's runs. If
 * some is still left over it can be dropped: what was stored is already too large for those runs' edges to
 * bring the winding number to 0. Under the even-odd rule the constant is only ever 0 or 1. */
void segdist__write_leaf(edge_list list, cover covers, const strip *strips, leaf_node *out) {
    *out = (leaf_node){.cover = covers, .has_strips = strips != NULL};
    int32_t rest = 0;
    for (uint32_t i = 0, count; i < list.count; i += count) {
        const kept_edge *e = &list.edges[i];
        count = run_length(list, i);
        if (i == 0 || e[-1].polygon != e->polygon)
            rest = (int32_t)e->winding;
        const int32_t share = (int32_t)clamped(rest, -INT16_MAX, INT16_MAX);
        const uint32_t next = i + count < list.count ? e[count].polygon : NO_POLYGON;
        const uint32_t flags = (e->flags & STARTS_LEFT ? LEFT_START : 0U) |
                               (e[count - 1].flags & ENDS_LEFT ? (unsigned)LEFT_END << (count - 1) : 0U) |
                               (next != e->polygon ? LAST_OF_POLYGON : 0U) |
                               (next >= covers.lowest ? LAST_BELOW_COVER : 0U);
        out->runs[out->count++] =
            (leaf_run){e->edge, e->polygon, (int16_t)share, (uint8_t)((1U << count) - 1), (uint8_t)flags};
        rest -= share;
    }
    if (strips)
        write_strips(out, strips);
}

static void add_cover_item(uint32_t *items, uint32_t *count, uint32_t item) {
    if (items)
        items[*count] = item;
    ++*count;
}

/* Writes the items of a cover node, or only counts them if `items` is NULL. The `count` polygons are listed
 * backwards from `end`, in ascending order. Of a range of consecutive polygons only the first and the last
 * are written. If a single polygon covered the larger cell it is in no node yet, so it is written too. */
static uint32_t list_covers(cover before, const kept_edge *end, uint32_t count, uint32_t *items) {
    uint32_t listed = 0;
    if (before.all == 0 && before.lowest != NO_POLYGON)
        add_cover_item(items, &listed, before.lowest);
    for (const kept_edge *e = end - 1; e >= end - count; e--) {
        const bool follows = e + 1 < end && e[1].polygon + 1 == e->polygon;
        const bool is_followed = e > end - count && e[-1].polygon == e->polygon + 1;
        if (!follows || !is_followed)
            add_cover_item(items, &listed, e->polygon | (follows ? UP_TO : 0));
    }
    return listed;
}

uint64_t segdist__covers_size(cover before, const kept_edge *end, uint32_t count) {
    if (count == 0 || (count == 1 && before.lowest == NO_POLYGON))
        return 0;
    return in_whole_units(sizeof(cover_node) +
                          (uint64_t)list_covers(before, end, count, NULL) * sizeof(uint32_t));
}

cover segdist__write_covers(cover before, const kept_edge *end, uint32_t count, char *nodes, uint32_t place) {
    const uint32_t lowest = lowest_with(before, end, count);
    if (segdist__covers_size(before, end, count) == 0)
        return (cover){lowest, 0};
    cover_node *made = node_at(nodes, place);
    made->next = before.all;
    made->count = list_covers(before, end, count, made->items);
    return (cover){lowest, place};
}
