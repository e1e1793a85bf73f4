/* Finding the candidates for the nearest point on one piece. They are all of its feet, and the points at
 * which a window, a heading filter or an open end stops the curve. These kernels have one lane. */
#include "frame/seed_template.h"

#include "segment/arc_length.h"

bool SINGLE(find_seed)(const curve *line, segdist_point p, uint32_t chord, const path_filter *kept,
                       curve_point *seed, segdist_station *out) {
    seeds one;
    find_seeds(line, point_splat(p), &chord, kept, &one, &out);
    *seed = (curve_point){one.u, one.distance, one.slots[0]};
    return one.found != 0;
}

/* The slope at u. At a knot it comes from slope_at_start, so that both pieces see the same sign. A positive
 * slope must stay positive even if dividing it by `unit` underflows. */
static double slope_in_chords(const piece *on, const wide_piece *q, segdist_point p, wide_point w,
                              double unit, double u) {
    if (u > 0 && u < 1)
        return slope_at(q, w, u).value;
    const wide_piece starting = piece_splat(u == 0 ? on : on + 1);
    const double value = slope_at_start(&starting, point_splat(p));
    return value > 0 ? greater(value / unit, DBL_MIN) : value / unit;
}

bool SINGLE(is_receding)(const piece *on, segdist_point p, double u) {
    const wide_piece q = piece_splat(on);
    double unit;
    const wide_point w = in_chords(&q, point_splat(p), &unit);
    return slope_in_chords(on, &q, p, w, unit, u) > 0;
}

void SINGLE(bracket_feet)(const piece *on, segdist_point p, bracket range, feet *found) {
    COUNT(pieces, 1);
    const wide_piece q = piece_splat(on);
    double unit;
    const wide_point w = in_chords(&q, point_splat(p), &unit);
    found->w = point_lane(w, 0);
    found->end_slopes[0] = slope_in_chords(on, &q, p, w, unit, range.low);
    found->end_slopes[1] = slope_in_chords(on, &q, p, w, unit, range.high);
    double points[MAX_DEGREE + 1];
    slope_polynomial(&q, w, points);
    found->count =
        range.low < range.high ? segdist__find_rises(points, range, found->end_slopes, found->brackets) : 0;
}

/* Runs Newton's method within the bracket, which shrinks at each step. It bisects instead whenever Newton's
 * step would not be under half of the previous step. So the number of steps is bounded even for a point at a
 * centre of curvature, where the slope's derivative vanishes. */
double SINGLE(polish_foot)(const piece *on, const feet *found, unsigned which) {
    const wide_piece q = piece_splat(on);
    bracket b = found->brackets[which];
    double u = (b.low + b.high) / 2;
    double last_step = 2 * (b.high - b.low);
    while (b.high - b.low > 0x1p-52) {
        COUNT(steps, 1);
        const slope g = slope_at(&q, point_splat(found->w), u);
        *(g.value > 0 ? &b.high : &b.low) = u;
        const bool converges = fabs(g.value) < g.rate * last_step / 2;
        const double next = converges ? clamped(u - g.value / g.rate, b.low, b.high) : (b.low + b.high) / 2;
        if (converges && fabs(g.value) < g.rate * LAST_STEP)
            return next + 0.0;
        last_step = converges ? lesser(fabs(next - u), last_step / 2) : last_step / 2;
        u = next;
    }
    return u;
}

/* The part of a piece that a filter keeps, as a range of u and the same range in s. */
typedef struct kept_part {
    uint32_t slot;
    bracket u, s;
} kept_part;

/* Makes the point at u the search's best if it is nearer than the bound. At an end of the part, s is copied
 * and not computed, so that it equals the window's bound or the knot's s exactly. */
static void offer_point(foot_search *search, const kept_part *part, double u, bool cut) {
    const piece *on = &search->line->pieces[part->slot];
    const wide_piece q = piece_splat(on);
    const segdist_point gap =
        u == 1 ? minus(search->p, on[1].a) : point_lane(vector_from_curve(&q, u, point_splat(search->p)), 0);
    const double distance = magnified_length(gap) * (1 / MAGNIFIED);
    if (distance >= search->bound)
        return;
    search->best = (curve_point){u, distance, part->slot};
    search->bound = distance;
    search->is_found = true;
    search->cut = cut;
    if (u == part->u.low || u == part->u.high)
        search->s = u == part->u.low ? part->s.low : part->s.high;
    else
        search->s = clamped(wide_fma(share_at(&on, u), q.length, q.start), part->s.low, part->s.high);
}

/* Offers a part's feet. It also offers an end of the part if the curve that is kept stops there and the
 * distance falls towards it. `bounded` says which of the part's ends are bounds of the window. Such a point
 * is reported as cut, unless it is an open end of the curve or happens to be a true foot. */
static void offer_part(foot_search *search, const kept_part *part, const bool bounded[2]) {
    const curve *line = search->line;
    const piece *on = &line->pieces[part->slot];
    feet found = {.count = 0};
    SINGLE(bracket_feet)(on, search->p, part->u, &found);
    const bool open = !line->chords.closed;
    if (found.end_slopes[0] > 0 && (bounded[0] || !keeps_neighbour(line, search->kept, part->slot, false)))
        offer_point(search, part, part->u.low, !(open && part->s.low == 0));
    for (unsigned i = 0; i < found.count; i++)
        offer_point(search, part, SINGLE(polish_foot)(on, &found, i), false);
    if (found.end_slopes[1] <= 0 && (bounded[1] || !keeps_neighbour(line, search->kept, part->slot, true))) {
        const wide_piece q = piece_splat(on);
        const bool falls_beyond =
            found.end_slopes[1] < 0 || slope_at(&q, point_splat(found.w), part->u.high).rate < 0;
        offer_point(search, part, part->u.high,
                    falls_beyond && !(open && part->s.high == line->chords.length));
    }
}

void SINGLE(offer_piece)(foot_search *search, uint32_t slot) {
    const path_filter *kept = search->kept;
    const piece *on = &search->line->pieces[slot];
    const double *arc = search->line->chords.arc;
    /* A window has two ranges of slots if it spans the seam. If it is nearly a lap, one piece is in both. */
    for (int i = 0; i < 2; i++) {
        const slot_range met = slots_met(kept, i);
        if (slot < met.first || slot >= met.end)
            continue;
        const bool bounded[] = {kept->has_window && i == 0 && slot == met.first,
                                kept->has_window && i == kept->wraps && slot + 1 == met.end};
        kept_part part = {slot, {0, 1}, {arc[slot], arc[slot + 1]}};
        if (bounded[0]) {
            part.u.low = parameter_at(&on, kept->bounds[0].t);
            part.s.low = kept->bounds[0].s;
        }
        if (bounded[1]) {
            part.u.high = greater(parameter_at(&on, kept->bounds[1].t), part.u.low);
            part.s.high = kept->bounds[1].s;
        }
        offer_part(search, &part, bounded);
    }
}
