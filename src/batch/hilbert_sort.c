/* Draws the Hilbert curve through a small grid, gives each point a key by looking that table up at two
 * scales, and sorts the keys. hilbert_sort.h says what the order is for. */
#include "batch/hilbert_sort.h"

#include "search/tuning.h"
#include "segment/view.h"

enum {
    SIDE = 1 << SIDE_BITS,
    /* A point is sorted at most this many times: once with all the others, and then on a finer grid each time
     * that its cell is crowded. That bounds the work. */
    MAX_DEPTH = 4,
    /* Each of the radix sort's two passes reads at least this many bits of a key. Together they then tell 256
     * cells apart, and the smallest cell that is sorted again has about half as many points. */
    LEAST_DIGIT_BITS = 4
};

/* Sets curve[y * SIDE + x] to the place of cell (x, y) on the curve. It starts from one cell, and doubles
 * the side by adding three turned copies of the curve so far. */
void segdist__draw_curve(uint16_t curve[CELLS]) {
    curve[0] = 0;
    /* The curve so far runs from cell (0, 0) to the far end of one side: the x axis if it is upright, and
     * otherwise the y axis. `along` steps along that side, and each doubling ends on the other. */
    bool upright = true;
    for (unsigned side = 1; side < SIDE; side *= 2, upright = !upright) {
        const unsigned along = upright ? 1 : SIDE, across = upright ? SIDE : 1;
        const unsigned quarter = side * side, last = side - 1;
        for (unsigned i = 0; i < side; i++) {
            for (unsigned j = 0; j < side; j++) {
                unsigned place = curve[i * along + j * across];
                curve[(side + j) * along + i * across] = (uint16_t)(quarter + place);
                curve[(side + j) * along + (side + i) * across] = (uint16_t)(2 * quarter + place);
                curve[(last - i) * along + (side + last - j) * across] = (uint16_t)(3 * quarter + place);
            }
        }
    }
}

typedef struct sort_grid {
    const uint16_t *curve;
    segdist_point origin;
    double scale, first, last;
} sort_grid;

static sort_grid grid_over(const sorter *s, box area) {
    sort_grid g = {s->curve, area.low, SIDE * SIDE / greater(longer_side(area), 0x1p-600), 0,
                   SIDE * SIDE - 1};
    FROM_MEMORY(g); /* If it knew the limits to be constants, the compiler would clamp with branches. */
    return g;
}

/* Points outside the grid, and NaN, go to its border. */
INLINE uint32_t curve_key(sort_grid g, segdist_point p) {
    unsigned x = (unsigned)(int)clamped((p.x - g.origin.x) * g.scale, g.first, g.last);
    unsigned y = (unsigned)(int)clamped((p.y - g.origin.y) * g.scale, g.first, g.last);
    return (uint32_t)g.curve[y / SIDE * SIDE + x / SIDE] << DIGIT_BITS | g.curve[y % SIDE * SIDE + x % SIDE];
}

void segdist__write_keys(const sorter *s, box area, uint32_t first, uint32_t end) {
    const segdist_points view = *s->points;
    const sort_grid g = grid_over(s, area);
    sort_entry *entries = s->entries;
    for (uint32_t i = first; i < end; i++)
        entries[i] = (sort_entry){i, curve_key(g, view_point(&view, i))};
}

/* Gives some entries new keys, on a grid that just covers their own points. */
static void rekey(const sorter *s, sort_entry *entries, uint32_t count) {
    box area = EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++)
        area = box_with(area, view_point(s->points, entries[i].point));
    const sort_grid g = grid_over(s, area);
    for (uint32_t i = 0; i < count; i++)
        entries[i].key = curve_key(g, view_point(s->points, entries[i].point));
}

/* A radix sort on the highest 2 * `bits` bits of the keys, in two passes. It counts both digits at once,
 * turns the counts into starting positions, and then distributes by the low digit and by the high one. */
OUT_OF_LINE void sort_by_keys(sort_entry *entries, sort_entry *spare, uint32_t count, unsigned bits) {
    const unsigned high_shift = KEY_BITS - bits, low_shift = high_shift - bits, last = (1U << bits) - 1;
    uint32_t low[CELLS], high[CELLS];
    memset(low, 0, sizeof *low << bits);
    memset(high, 0, sizeof *high << bits);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t key = entries[i].key;
        low[key >> low_shift & last]++;
        high[key >> high_shift]++;
    }
    for (uint32_t digit = 0, low_end = 0, high_end = 0; digit <= last; digit++) {
        const uint32_t low_start = low_end, high_start = high_end;
        low_end += low[digit];
        high_end += high[digit];
        low[digit] = low_start;
        high[digit] = high_start;
    }
    for (const sort_entry *e = entries; e < entries + count; e++)
        spare[low[e->key >> low_shift & last]++] = *e;
    for (const sort_entry *e = spare; e < spare + count; e++)
        entries[high[e->key >> high_shift]++] = *e;
}

/* Sorts by as many bits as the count of points repays, and then sorts each crowded cell again. */
// NOLINTNEXTLINE(misc-no-recursion): at most MAX_DEPTH deep
static void sort_cells(const sorter *s, uint32_t first, uint32_t end, int depth) {
    unsigned bits = LEAST_DIGIT_BITS;
    while (bits < DIGIT_BITS && (end - first) >> bits > POINTS_A_DIGIT)
        bits++;
    sort_entry *entries = s->entries;
    sort_by_keys(entries + first, s->spare + first, end - first, bits);
    const unsigned unsorted = KEY_BITS - 2 * bits;
    /* A cell's entries are now consecutive. Comparing every CROWDED-th entry with the one before it finds
     * each cell that has twice that many, and some that have fewer. */
    for (uint32_t next = first + CROWDED; next < end && depth < MAX_DEPTH; next += CROWDED) {
        uint32_t start = next - CROWDED;
        const uint32_t cell = entries[start].key >> unsorted;
        if (entries[next].key >> unsorted != cell)
            continue;
        while (start > first && entries[start - 1].key >> unsorted == cell)
            start--;
        while (next < end && entries[next].key >> unsorted == cell)
            next++;
        rekey(s, entries + start, next - start);
        sort_cells(s, start, next, depth + 1);
        first = next;
    }
}

void segdist__sort(const sorter *s, uint32_t first, uint32_t end) { sort_cells(s, first, end, 1); }
