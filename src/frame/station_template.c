/* Single stations, and the straights beyond an open frame's ends. */
#include "frame/station_template.h"

/* The end of a piece is the next one's start, which is a vertex exactly. */
static double evaluate_exactly(const curve *line, const piece *p, const wide_piece *q, double u,
                               wide_station *at) {
    double curvature = evaluate(q, u, slowness_at(q, u), at);
    if (u == 1) {
        at->point = point_splat(p[1].a);
        if (!line->chords.closed && p + 1 == line->pieces + piece_count(line))
            at->curvature = curvature = 0;
    }
    return curvature;
}

/* Moves a station at an open end along the straight there, and returns its flag. */
static uint32_t go_straight(wide_station *at, double beyond) {
    at->point = point_moved(at->point, beyond, at->tangent);
    at->curvature_rate = 0;
    return beyond < 0 ? SEGDIST_BEFORE_START : SEGDIST_PAST_END;
}

void SINGLE(frame_at)(const curve *line, double s, double l, segdist_station *out) {
    const double length = line->chords.length;
    if (UNLIKELY(s < 0 || s >= length) && line->chords.closed)
        s = segdist__geometry_wrap(&line->chords, s);
    if (LIKELY(s >= 0 && s < length)) {
        const piece *on = &line->pieces[slot_at(line, s)];
        const wide_piece q = piece_splat(on);
        wide_station at = {.s = s + 0.0, .t = share_of(&q, s + 0.0)};
        const double u = parameter_at(&on, at.t);
        store_stations_at(&on, u, slowness_at(&q, u), l, &at, &out);
        return;
    }
    const piece *p = &line->pieces[s < 0 ? 0 : piece_count(line) - 1];
    const wide_piece q = piece_splat(p);
    wide_station at = {.s = s, .t = s > 0};
    set_offset(&at, &q, evaluate_exactly(line, p, &q, at.t, &at), l);
    const uint32_t flags = s == length ? 0 : go_straight(&at, s - at.t * length);
    at.position = position_of(&at);
    store_stations(&at, &p, &out);
    out->flags = flags;
}

static bool is_beyond_end(const curve *line, curve_point f, double along) {
    if (line->chords.closed)
        return false;
    return along < 0 ? f.slot == 0 && f.u == 0 : f.slot + 1 == piece_count(line) && f.u == 1 && along > 0;
}

void SINGLE(station_for)(const curve *line, segdist_point p, curve_point f, double s, bool cut,
                         segdist_station *out) {
    const piece *on = &line->pieces[f.slot];
    const wide_piece q = piece_splat(on);
    wide_station at = {.position = point_splat(p), .s = s, .t = share_of(&q, s)};
    const double curvature = evaluate_exactly(line, on, &q, f.u, &at);
    const wide_point gap = f.u == 1 ? point_minus(at.position, at.point) : gap_to(&q, f.u, at.position);
    const double along = point_dot(at.tangent, gap);
    double l = point_cross(at.tangent, gap);
    uint32_t flags = 0;
    if (cut) {
        l = l < 0 ? -f.distance : f.distance, flags = SEGDIST_AT_WINDOW_EDGE;
    } else if (is_beyond_end(line, f, along)) {
        flags = go_straight(&at, along), at.s += along;
    }
    if (line->chords.closed && s == line->chords.length)
        at.s = 0;
    set_offset(&at, &q, curvature, l);
    store_stations(&at, &on, &out);
    out->flags |= flags;
}
