#include "batch/hilbert_sort.h"

#include "segment/view.h"

enum { SIDE = 1 << SIDE_BITS, CROWDED = 32, MAX_DEPTH = 6, LEAST_PASS_BITS = 4, MAX_PASS_BITS = 8 };

/* curve[y * SIDE + x] is the cell's place. Each doubling lays three turned copies after the curve so far. */
void segdist__draw_curve(uint16_t curve[CELLS]) {
    curve[0] = 0;
    bool upright = true; /* the curve so far ends on the x axis; each doubling transposes that */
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

typedef struct grid {
    const uint16_t *curve;
    segdist_point origin;
    double scale, first, last;
} grid;

static grid grid_over(const sorter *s, box area) {
    grid g = {s->curve, area.low, SIDE * SIDE / greater(longer_side(area), 0x1p-600), 0, SIDE * SIDE - 1};
    FROM_MEMORY(g); /* the compiler would clamp to a constant with branches */
    return g;
}

/* Points outside the grid, and NaN, go to its border. */
INLINE uint32_t key_of(grid g, segdist_point p) {
    unsigned x = (unsigned)(int)clamped((p.x - g.origin.x) * g.scale, g.first, g.last);
    unsigned y = (unsigned)(int)clamped((p.y - g.origin.y) * g.scale, g.first, g.last);
    return (uint32_t)g.curve[y / SIDE * SIDE + x / SIDE] << DIGIT_BITS | g.curve[y % SIDE * SIDE + x % SIDE];
}

void segdist__write_keys(const sorter *s, box area, uint32_t first, uint32_t end) {
    const segdist_points view = *s->points;
    const grid g = grid_over(s, area);
    sort_entry *entries = s->entries;
    for (uint32_t i = first; i < end; i++)
        entries[i] = (sort_entry){i, key_of(g, view_point(&view, i))};
}

static void rekey(const sorter *s, sort_entry *entries, uint32_t count) {
    box area = EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++)
        area = box_with(area, view_point(s->points, entries[i].point));
    const grid g = grid_over(s, area);
    for (uint32_t i = 0; i < count; i++)
        entries[i].key = key_of(g, view_point(s->points, entries[i].point));
}

/* A counting sort on `bits` bits of the keys, above the lowest `shift`. */
INLINE void distribute(const sort_entry *from, sort_entry *to, uint32_t count, unsigned shift, unsigned bits,
                       uint32_t *ends) {
    const uint32_t last = (1U << bits) - 1;
    memset(ends, 0, (last + 1) * sizeof *ends);
    for (uint32_t i = 0; i < count; i++)
        ends[from[i].key >> shift & last]++;
    for (uint32_t cell = 0, start = 0; cell <= last; cell++) {
        uint32_t size = ends[cell];
        ends[cell] = start;
        start += size;
    }
    for (uint32_t i = 0; i < count; i++)
        to[ends[from[i].key >> shift & last]++] = from[i];
}

void segdist__sort_by_cell(sorter *s, uint32_t count, uint32_t ends[CELLS]) {
    distribute(s->entries, s->spare, count, DIGIT_BITS, DIGIT_BITS, ends);
    *s = (sorter){s->points, s->curve, s->spare, s->entries};
}

// NOLINTNEXTLINE(misc-no-recursion): at most MAX_DEPTH deep
static void sort_cell(const sorter *s, uint32_t first, uint32_t count, unsigned bits, int depth) {
    if (bits == 0) {
        rekey(s, s->entries + first, count);
        bits = KEY_BITS;
    }
    unsigned pass_bits = LEAST_PASS_BITS;
    while (pass_bits < MAX_PASS_BITS && 2U << pass_bits < count)
        pass_bits++;
    pass_bits = pass_bits < bits ? pass_bits : bits;
    uint32_t ends[1 << MAX_PASS_BITS];
    memcpy(s->spare + first, s->entries + first, count * sizeof(sort_entry));
    distribute(s->spare + first, s->entries + first, count, bits - pass_bits, pass_bits, ends);
    for (uint32_t cell = 0, start = 0; start < count && depth < MAX_DEPTH; start = ends[cell++])
        if (ends[cell] - start > CROWDED)
            sort_cell(s, first + start, ends[cell] - start, bits - pass_bits, depth + 1);
}

void segdist__sort(const sorter *s, uint32_t first, uint32_t end, unsigned bits) {
    if (end - first > CROWDED)
        sort_cell(s, first, end - first, bits, 1);
}
