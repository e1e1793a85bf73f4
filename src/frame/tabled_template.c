/* Converting between u and t for pieces that have a table of arc lengths. A conversion starts at the table's
 * nearest entry, and covers the rest with one short panel of quadrature. Sharp pieces are passed to
 * sharp_template.c, one lane at a time. */
#include "frame/quadrature_template.h"

/* Returns how much to subtract from u to shorten the arc by `excess`, to second order. After a step under
 * 2^-15, the excess that remains is under 2^-45 |v| / SMOOTH_RADIUS^2. */
INLINE wide step_back(const wide_piece *q, wide u, wide excess) {
    const wide slowness = 1.0 / speed_at(q, u);
    const wide first_order = excess * slowness;
    const wide half_growth = point_dot(velocity_at(q, u), half_acceleration_at(q, u)) * (slowness * slowness);
    return wide_fma(half_growth * first_order, first_order, first_order);
}

/* The iteration stops after a step smaller than this, by the bound above. */
#define LAST_STEP_BACK 0x1p-15

wide WIDE(tabled_parameter)(const piece *const pieces[LANES], wide t, wide fitted) {
    double starts[LANES], excesses[LANES];
    unsigned tabled = 0;
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++) {
        const piece *p = pieces[lane];
        const double arc = wide_lane(t, lane) * p->arcs[TABLE_STEPS];
        const unsigned step = step_near_arc(p, arc);
        starts[lane] = step * TABLE_STEP;
        excesses[lane] = p->arcs[step] - arc;
        tabled |= (unsigned)(p->kind == TABLED) << lane;
        if (UNLIKELY(p->kind == SHARP))
            fitted = wide_with_lane(fitted, lane, SINGLE(sharp_parameter)(p, arc));
    }
    const wide_piece q = load_pieces(pieces);
    wide_mask open = mask_of_bits(tabled);
    const wide zero = wide_splat(0);
    const wide start = wide_of_doubles(starts);
    const wide excess = wide_select(open, wide_of_doubles(excesses), zero);
    wide u = start - step_back(&q, start, excess);
    for (int round = 0; round < 4 && mask_any(open); round++) { /* coverage: never false */
        COUNT(steps, 1);
        const wide step = step_back(&q, u, excess + short_arc(&q, start, u - start));
        u = wide_select(open, u - step, u);
        open = open & wide_at_most(wide_splat(LAST_STEP_BACK), wide_abs(step));
    }
    ASSERT(!mask_any(open));
    return wide_select(mask_of_bits(tabled), u, fitted);
}

wide WIDE(tabled_share)(const piece *const pieces[LANES], wide u, wide fitted) {
    double starts[LANES], arcs[LANES], totals[LANES];
    unsigned tabled = 0;
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++) {
        const piece *p = pieces[lane];
        const int step = (int)(wide_lane(u, lane) * TABLE_STEPS + 0.5);
        starts[lane] = step * TABLE_STEP;
        arcs[lane] = p->arcs[step];
        totals[lane] = p->arcs[TABLE_STEPS];
        tabled |= (unsigned)(p->kind == TABLED) << lane;
        if (UNLIKELY(p->kind == SHARP))
            fitted = wide_with_lane(fitted, lane,
                                    (arcs[lane] + SINGLE(sharp_arc)(p, starts[lane], wide_lane(u, lane))) /
                                        totals[lane]);
    }
    const wide_piece q = load_pieces(pieces);
    const wide_mask is_tabled = mask_of_bits(tabled);
    const wide start = wide_of_doubles(starts);
    const wide arc = wide_of_doubles(arcs) + short_arc(&q, start, u - start);
    return wide_select(is_tabled, arc / wide_select(is_tabled, wide_of_doubles(totals), wide_splat(1)),
                       fitted);
}
