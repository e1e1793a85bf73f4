/* A batch of stations from their (s, l). */
#include "frame/station_template.h"
#include "segment/load_template.h"

OUT_OF_LINE void answer_singly(const curve *line, segdist_point sl, segdist_station *out) {
    if (is_within_range(sl))
        SINGLE(frame_at)(line, sl.x, sl.y, out);
    else
        no_station(SEGDIST_ERROR_NOT_FINITE, out);
}

INLINE wide_mask is_on_curve(wide s, wide length) {
    return wide_at_most(wide_splat(0), s) & wide_less(s, length);
}

void WIDE(frame_at_run)(const curve *line, const segdist_points *sl, size_t first, size_t end,
                        segdist_station *out) {
    const curve own = *line; /* which no store can change */
    const layout kind = layout_of(sl);
    const wide zero = wide_splat(0), length = wide_splat(own.chords.length),
               limit = wide_splat(MAX_COORDINATE);
    const wide lap = own.chords.closed ? length : zero;
    size_t i = first;
    for (; i + LANES <= end; i += LANES) {
        const wide_point given = load_points(sl, kind, i);
        const wide_mask in_range =
            wide_at_most(wide_abs(given.x), limit) & wide_at_most(wide_abs(given.y), limit);
        wide s = given.x, l = given.y;
        wide_mask usual = in_range & is_on_curve(s, length);
        if (UNLIKELY(!mask_all(usual))) {
            /* Within a lap of the curve, this is what segdist__geometry_wrap gives. */
            s = s + wide_select(wide_less(s, zero), lap, wide_select(usual, zero, -lap));
            usual = in_range & is_on_curve(s, length);
            s = wide_select(usual, s, zero), l = wide_select(usual, l, zero);
        }
        segdist_station *places[LANES];
        UNROLLED
        for (unsigned lane = 0; lane < LANES; lane++)
            places[lane] = &out[i + lane];
        store_stations_at(&own, s + 0.0, l, places);
        FOR_EACH_BIT (lane, mask_bits(~usual))
            answer_singly(line, view_point(sl, i + lane), &out[i + lane]);
    }
    for (; i < end; i++)
        answer_singly(line, view_point(sl, i), &out[i]);
}
