/* Computing a batch of stations from their (s, l). One station is a long chain of dependent operations: find
 * the piece, find u, take a square root, evaluate. So a chunk of stations goes through one short loop for
 * each stage, and the processor overlaps the independent iterations of each loop. */
#include "frame/station_template.h"
#include "platform/options.h"
#include "segment/load_template.h"

/* The stations in a chunk. More give the processor more to overlap, and take 48 bytes of stack each. 32 is
 * the most that load_chunk's mask can hold. Smaller chunks have not been measured. */
enum { CHUNK = 32, CHUNK_VECTORS = CHUNK / LANES };

typedef struct chunk {
    double s[CHUNK];
    wide l[CHUNK_VECTORS], t[CHUNK_VECTORS], u[CHUNK_VECTORS], slowness[CHUNK_VECTORS];
    const piece *pieces[CHUNK];
} chunk;

INLINE wide_mask is_on_curve(wide s, wide length) {
    return wide_at_most(wide_splat(0), s) & wide_less(s, length);
}

/* Loads a chunk's s and l. Returns a bit for each element that must be answered singly, because it is bad,
 * beyond an open end, or more than a lap outside a closed curve. Such an element is replaced by (0, 0). */
INLINE uint32_t load_chunk(const curve *line, const segdist_points *sl, size_t first, size_t count,
                           chunk *c) {
    const layout kind = layout_of(sl);
    const wide zero = wide_splat(0);
    const wide length = wide_splat(line->chords.length);
    const wide limit = wide_splat(MAX_COORDINATE);
    const wide lap = line->chords.closed ? length : zero;
    uint32_t unusual = 0;
    for (size_t i = 0; i < count; i += LANES) {
        const wide_point given = load_points(sl, kind, first + i);
        const wide_mask in_range =
            wide_at_most(wide_abs(given.x), limit) & wide_at_most(wide_abs(given.y), limit);
        wide s = given.x;
        wide l = given.y;
        wide_mask usual = in_range & is_on_curve(s, length);
        if (UNLIKELY(!mask_all(usual))) {
            /* Within one lap of the curve, adding or subtracting a lap gives the same result as
             * segdist__geometry_wrap. */
            s = s + wide_select(wide_less(s, zero), lap, wide_select(usual, zero, -lap));
            usual = in_range & is_on_curve(s, length);
            s = wide_select(usual, s, zero);
            l = wide_select(usual, l, zero);
            unusual |= mask_bits(~usual) << i;
        }
        wide_store(c->s + i, s + 0.0);
        c->l[i / LANES] = l;
    }
    return unusual;
}

/* Writes a chunk's stations. `count` is a multiple of LANES. */
INLINE void answer_chunk(const curve *line, size_t count, chunk *c, segdist_station *out) {
    UNROLLED_BY_4
    for (size_t i = 0; i < count; i++)
        c->pieces[i] = &line->pieces[slot_at(line, c->s[i])];
    for (size_t v = 0; v < count / LANES; v++) {
        for (size_t offset = 0; offset < LANES * sizeof *out; offset += CACHE_LINE)
            PREFETCH_TO_WRITE((const char *)&out[v * LANES] + offset);
        const wide_piece q = load_pieces(c->pieces + v * LANES);
        c->t[v] = share_at_length(&q, wide_load(c->s + v * LANES));
        c->u[v] = parameter_at(c->pieces + v * LANES, c->t[v]);
    }
    for (size_t v = 0; v < count / LANES; v++) {
        const wide_piece q = load_pieces(c->pieces + v * LANES);
        c->slowness[v] = slowness_at(&q, c->u[v]);
    }
    for (size_t v = 0; v < count / LANES; v++) {
        segdist_station *places[LANES];
        UNROLLED
        for (unsigned lane = 0; lane < LANES; lane++)
            places[lane] = &out[v * LANES + lane];
        wide_station at = {.s = wide_load(c->s + v * LANES), .t = c->t[v]};
        store_stations_at(c->pieces + v * LANES, c->u[v], c->slowness[v], c->l[v], &at, places);
    }
}

OUT_OF_LINE void answer_singly(const curve *line, const segdist_points *sl, size_t i, segdist_station *out) {
    const segdist_point given = view_point(sl, i);
    if (is_within_range(given))
        SINGLE(frame_at)(line, given.x, given.y, &out[i]);
    else
        no_station(SEGDIST_ERROR_NOT_FINITE, &out[i]);
}

void WIDE(frame_at_run)(const curve *line, const segdist_points *sl, size_t first, size_t end,
                        segdist_station *out) {
    while (end - first >= LANES) {
        const size_t count = end - first < CHUNK ? (end - first) / LANES * LANES : CHUNK;
        chunk c;
        const uint32_t unusual = load_chunk(line, sl, first, count, &c);
        answer_chunk(line, count, &c, out + first);
        FOR_EACH_BIT (i, unusual)
            answer_singly(line, sl, first + i, out);
        first += count;
    }
    for (; first < end; first++)
        answer_singly(line, sl, first, out);
}
