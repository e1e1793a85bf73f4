/* Computing one station, from an (s, l) or from a projection. This includes the straight lines on which an
 * open frame continues beyond its ends. */
#include "frame/station_template.h"

/* Calls evaluate, and corrects its rounding at u = 1. The point there is exactly the next vertex, and the
 * curvature at the end of a natural spline is exactly 0. */
static double evaluate_exactly(const curve *line, const piece *p, const wide_piece *q, double u,
                               wide_station *at) {
    double curvature = evaluate(q, u, slowness_at(q, u), at);
    if (u == 1) {
        at->point = point_splat(p[1].a);
        if (line->is_natural && p + 1 == line->pieces + piece_count(line))
            at->curvature = curvature = 0;
    }
    return curvature;
}

/* Moves a station at an open end by `beyond` along the straight extension, and returns the flag for that
 * end. */
static uint32_t go_straight(wide_station *at, double beyond) {
    at->point = point_moved(at->point, beyond, at->tangent);
    at->curvature = 0;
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
        wide_station at = {.s = s + 0.0, .t = share_at_length(&q, s + 0.0)};
        const double u = parameter_at(&on, at.t);
        store_stations_at(&on, u, slowness_at(&q, u), l, &at, &out);
        return;
    }
    /* Here the curve is open, and s is before its start, or at or past its end. */
    const piece *p = &line->pieces[s < 0 ? 0 : piece_count(line) - 1];
    const wide_piece q = piece_splat(p);
    wide_station at = {.s = s, .t = s > 0};
    const double curvature = evaluate_exactly(line, p, &q, at.t, &at);
    const uint32_t flags = s == length ? 0 : go_straight(&at, s - at.t * length);
    set_offset(&at, &q, flags ? 0 : curvature, l);
    at.position = position_of(&at);
    store_stations(&at, &p, &out);
    out->flags |= flags;
}

/* Whether f is an open end of the curve with the query beyond it. `along` is the query's offset from f along
 * the tangent. */
static bool is_beyond_end(const curve *line, curve_point f, double along) {
    if (line->chords.closed)
        return false;
    return along < 0 ? f.slot == 0 && f.u == 0 : f.slot + 1 == piece_count(line) && f.u == 1 && along > 0;
}

void SINGLE(station_for)(const curve *line, segdist_point p, curve_point f, double s, bool cut,
                         segdist_station *out) {
    const piece *on = &line->pieces[f.slot];
    const wide_piece q = piece_splat(on);
    wide_station at = {.position = point_splat(p), .s = s, .t = share_at_length(&q, s)};
    double curvature = evaluate_exactly(line, on, &q, f.u, &at);
    const wide_point gap =
        f.u == 1 ? point_minus(at.position, at.point) : vector_from_curve(&q, f.u, at.position);
    const double along = point_dot(at.tangent, gap);
    double l = point_cross(at.tangent, gap);
    uint32_t flags = 0;
    if (cut) {
        l = l < 0 ? -f.distance : f.distance;
        flags = SEGDIST_AT_WINDOW_EDGE;
    } else if (is_beyond_end(line, f, along)) {
        flags = go_straight(&at, along);
        at.s += along;
        curvature = 0;
    }
    if (line->chords.closed && s == line->chords.length)
        at.s = 0;
    set_offset(&at, &q, curvature, l);
    store_stations(&at, &on, &out);
    out->flags |= flags;
}
