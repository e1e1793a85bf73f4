/* Finding a seed: a first foot for a point, by Newton's method on the piece of its nearest chord or on a
 * neighbour of that piece. The seed is usually the nearest point, but project_template.c must confirm
 * that. */
#ifndef SEGDIST_FRAME_SEED_TEMPLATE_H
#define SEGDIST_FRAME_SEED_TEMPLATE_H

#include "frame/foot_template.h"

/* Sets each lane's pointer to the piece that is `later` pieces after its slot. */
INLINE void point_at_slots(const curve *line, const uint32_t slots[LANES], uint32_t later,
                           const piece *pieces[LANES]) {
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++)
        pieces[lane] = &line->pieces[slots[lane] + later];
}

/* Moves each slot to the previous piece if the distance from p is already rising at the piece's start, and to
 * the next piece if it is still falling at the piece's end. If both are true the slot stays. */
INLINE void step_downhill(const curve *line, wide_point p, const uint32_t from[LANES], uint32_t to[LANES]) {
    const piece *own[LANES], *next[LANES];
    point_at_slots(line, from, 0, own);
    point_at_slots(line, from, 1, next);
    const wide_piece q = load_pieces(own);
    const wide_piece after = load_pieces(next);
    const unsigned back = mask_bits(wide_less(wide_splat(0), slope_at_start(&q, p)));
    const unsigned on = mask_bits(wide_at_most(slope_at_start(&after, p), wide_splat(0)));
    const uint32_t count = piece_count(line);
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++) {
        to[lane] = from[lane] + (on >> lane & 1) - (back >> lane & 1);
        /* Stepping off either end gives at least `count`. A closed curve wraps round, and an open one
         * stays. */
        if (UNLIKELY(to[lane] >= count))
            to[lane] = line->chords.closed ? count - 1 - from[lane] : from[lane];
    }
}

/* A seed gets this many steps of Newton's method, and a lane that needs more is left to the general search.
 * Counted on an Andorran road, 4 steps nearly double the pieces that those searches refine, and 12 save none.
 * A change could alter an answer's last bits. */
enum { SEED_ROUNDS = 6 };

/* Runs Newton's method in the lanes that are `open`, and returns those in which it converged to a foot. A
 * lane gives up if the slope's derivative is not clearly positive, as happens near a centre of curvature. */
INLINE wide_mask refine_seed(const wide_piece *q, wide_point w, wide *u, wide_mask open) {
    const wide least_rate = wide_splat(0x1p-10);
    wide_mask found = mask_of_bits(0);
    for (int round = 0; round < SEED_ROUNDS && mask_any(open); round++) {
        COUNT(steps, 1);
        const slope g = slope_at(q, w, *u);
        const wide step = g.value / wide_max(g.rate, least_rate);
        const wide_mask is_last = wide_less(wide_abs(step), wide_splat(LAST_STEP));
        *u = wide_select(open, wide_clamp(*u - step, wide_splat(0), wide_splat(1)), *u);
        open = open & wide_less(least_rate, g.rate);
        found = found | (open & is_last);
        open = open & ~is_last;
    }
    *u = *u + 0.0;
    return found;
}

/* A seed for each lane. */
typedef struct seeds {
    uint32_t slots[LANES];
    wide u, distance;
    unsigned found; /* a bit for each lane that has a foot which the filter keeps */
} seeds;

INLINE wide_mask is_in_window(const path_filter *kept, wide s) {
    const wide_mask after_first = wide_at_most(wide_splat(kept->bounds[0].s), s);
    const wide_mask before_last = wide_at_most(s, wide_splat(kept->bounds[1].s));
    return kept->wraps ? after_first | before_last : after_first & before_last;
}

/* Looks for a foot on the piece of each lane's nearest chord, or on a neighbour. It writes a station for
 * every lane, which the caller must overwrite unless the seed is found and proves to be the answer. */
INLINE void find_seeds(const curve *line, wide_point p, const uint32_t chords[LANES], const path_filter *kept,
                       seeds *seed, segdist_station *const out[LANES]) {
    step_downhill(line, p, chords, seed->slots);
    const piece *own[LANES], *next[LANES];
    point_at_slots(line, seed->slots, 0, own);
    point_at_slots(line, seed->slots, 1, next);
    const wide_piece q = load_pieces(own);
    const wide_piece after = load_pieces(next);
    const wide zero = wide_splat(0);
    const wide first = slope_at_start(&q, p);
    const wide last = slope_at_start(&after, p);
    wide_mask found = wide_at_most(first, zero) & wide_less(zero, last);
    /* Newton's method starts where the straight line between the slopes at the two ends crosses zero. */
    wide unit;
    wide u = wide_select(found, first, zero) / wide_select(found, first - last, wide_splat(1));
    found = refine_seed(&q, in_chords(&q, p, &unit), &u, found);

    wide_station at = {.position = p, .t = share_at(own, u)};
    at.s = wide_fma(at.t, q.length, q.start);
    const wide curvature = evaluate(&q, u, slowness_at(&q, u), &at);
    set_offset(&at, &q, curvature, point_cross(at.tangent, vector_from_curve(&q, u, p)));
    /* A foot at the very end of the curve is left to the search, which applies the rules for ends and
     * seams. */
    found = found & wide_less(at.s, wide_splat(line->chords.length));
    if (kept->has_window)
        found = found & is_in_window(kept, at.s);
    if (kept->has_heading)
        found = found & has_heading(&kept->heading, q.a, after.a);
    store_stations(&at, own, out);

    seed->u = u;
    seed->distance = wide_abs(at.l);
    seed->found = mask_bits(found);
}

/* Does find_seeds for one point, and returns whether it found a seed. */
bool SINGLE(find_seed)(const curve *line, segdist_point p, uint32_t chord, const path_filter *kept,
                       curve_point *seed, segdist_station *out);

#endif
