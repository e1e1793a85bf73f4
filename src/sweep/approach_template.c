/* Finds the first approach of two convex pieces by conservative advancement.
 *
 * Each round finds a line that parts the pieces, and fixes it to one of them, the holder. Nothing can happen
 * until a corner of the other, the mover, comes within reach of that line. As the holder sees it, each corner
 * has a known velocity and acceleration, and a bounded jerk, so a quadratic gives a time before which it
 * cannot. Time advances by the least of those. Any line at all would be safe, which is why a sweep is never
 * late. The choice of line only decides how many rounds it takes.
 *
 * A piece that runs along a straight wall, or turns in formation with another, has no velocity or
 * acceleration across the line, and crosses a whole step in one round however small the gap. A collision
 * takes about three.
 *
 * Each lane holds a corner. Nothing is fused, and of equal values the first counts, so every instruction set
 * gives the same bits. */
#include "sweep/approach_template.h"

#include "search/walk/query_template.h"
#include "segment/direction.h"
#include "shape/placed_template.h"

enum {
    /* After this many rounds, the line is also tried in the other's hands. A corner that circles a post never
     * stops accelerating towards a line that the post holds, but the post stands still as the corner sees it.
     */
    ONE_SIDED_ROUNDS = 3,
    /* Pieces that are within the tolerance get this many more rounds to meet or to part. A glancing collision
     * needs one or two, and none is needed for the answer to be right. */
    CLOSE_ROUNDS = 4
};

/* Each round advances at least so far, which moves nothing by more than its roundings. */
#define LEAST_ADVANCE 0x1p-52

/* Unlike point_dot, this is not fused, so it is quick on every processor. */
INLINE wide along(wide_point p, wide_point direction) { return p.x * direction.x + p.y * direction.y; }

INLINE segdist_point point_in(const wide_point lanes[PIECE_VECTORS], unsigned i) {
    return (segdist_point){key_at(&lanes[i / LANES].x, i % LANES), key_at(&lanes[i / LANES].y, i % LANES)};
}

/* Returns a piece as it stands after a fraction of the step. `room` holds it if it has to be moved. */
INLINE const convex_piece *piece_during(const encounter *e, unsigned body, const convex_piece *given,
                                        double fraction, convex_piece *room) {
    const motion *m = e->motions[body];
    if (!m)
        return given;
    placement at = fraction > 0 ? SINGLE(pose_during)(m, fraction) : (placement){{0, 0}, m->start.axis};
    if (body == OTHER)
        at.origin = plus(at.origin, e->offset);
    room->count = given->count;
    for (unsigned v = 0; v < PIECE_VECTORS; v++) {
        room->corners[v] =
            point_plus(point_splat(at.origin), turned(given->corners[v], point_splat(at.axis)));
        room->normals[v] = turned(given->normals[v], point_splat(at.axis));
    }
    return room;
}

INLINE double least_in(const wide values[PIECE_VECTORS]) {
    wide least = values[0];
    for (unsigned v = 1; v < PIECE_VECTORS; v++)
        least = wide_min(least, values[v]);
    return wide_lane(wide_least(least), 0);
}

/* Returns the first corner that has a value. */
INLINE unsigned first_with(const wide values[PIECE_VECTORS], double value) {
    unsigned corners = 0;
    for (unsigned v = 0; v < PIECE_VECTORS; v++)
        corners |= mask_bits(wide_equal(values[v], wide_splat(value))) << v * LANES;
    return lowest_bit(corners);
}

INLINE double least_along(const convex_piece *p, segdist_point direction) {
    wide values[PIECE_VECTORS];
    for (unsigned v = 0; v < PIECE_VECTORS; v++)
        values[v] = along(p->corners[v], point_splat(direction));
    return least_in(values);
}

/* A line that touches the holder, and has the whole of it behind and the mover `gap` ahead. */
typedef struct parting_line {
    segdist_point normal; /* It points from the holder to the mover. */
    double gap;
    unsigned holder;
} parting_line;

/* Returns the line along a side of the holder that leaves the widest gap, which is negative if the pieces
 * overlap. */
INLINE parting_line widest_side(const convex_piece *const now[BODIES], unsigned holder) {
    const convex_piece *mover = now[OTHER - holder];
    wide overlaps[PIECE_VECTORS];
    for (unsigned v = 0; v < PIECE_VECTORS; v++) {
        const wide_point normals = now[holder]->normals[v];
        wide least = along(point_splat(point_in(mover->corners, 0)), normals);
        UNROLLED
        for (unsigned i = 1; i < PIECE_CORNERS; i++)
            least = wide_min(least, along(point_splat(point_in(mover->corners, i)), normals));
        overlaps[v] = along(now[holder]->corners[v], normals) - least;
    }
    const double overlap = least_in(overlaps);
    return (parting_line){point_in(now[holder]->normals, first_with(overlaps, overlap)), -overlap, holder};
}

/* Returns the line square to the join of the nearest two corners. The distance between two convex pieces is
 * the gap of this line or of a side. */
INLINE parting_line line_between_corners(const encounter *e, const convex_piece *const now[BODIES]) {
    segdist_point shortest = {0, 0};
    double least = UNBOUNDED;
    for (unsigned j = 0; j < now[OTHER]->count; j++) {
        wide_point joins[PIECE_VECTORS];
        wide squares[PIECE_VECTORS];
        for (unsigned v = 0; v < PIECE_VECTORS; v++) {
            joins[v] =
                point_times(point_minus(now[OWN]->corners[v], point_splat(point_in(now[OTHER]->corners, j))),
                            wide_splat(e->unit));
            squares[v] = along(joins[v], joins[v]);
        }
        const double square = least_in(squares);
        shortest = square < least ? point_in(joins, first_with(squares, square)) : shortest;
        least = lesser(square, least);
    }
    const segdist_point normal = segdist__direction((segdist_point){0, 0}, shortest);
    return (parting_line){normal, least_along(now[OWN], normal) + least_along(now[OTHER], times(normal, -1)),
                          OTHER};
}

INLINE parting_line wider_of(parting_line first, parting_line second) {
    return second.gap > first.gap ? second : first;
}

/* The velocity at the point x is at_zero + turn * quarter_turn(x). */
typedef struct velocity_field {
    wide_point at_zero;
    wide turn;
} velocity_field;

INLINE wide_point velocity_at(velocity_field f, wide_point x) {
    return (wide_point){f.at_zero.x - x.y * f.turn, f.at_zero.y + x.x * f.turn};
}

INLINE velocity_field field_of(const encounter *e, unsigned body) {
    const motion *m = e->motions[body];
    if (!m)
        return (velocity_field){{wide_splat(0), wide_splat(0)}, wide_splat(0)};
    const segdist_point at_zero =
        body == OWN ? m->velocity : minus(m->velocity, times(quarter_turn(e->offset), m->turn));
    return (velocity_field){point_splat(at_zero), wide_splat(m->turn)};
}

/* Returns a time, up to `left`, for which every corner of the mover stays beyond the reach of the line.
 *
 * Let the mover turn at the rate a and the holder at b, and let a corner have the velocity V, whose size is
 * constant. As the holder sees it, the corner has the velocity R, which is V less the holder's field there.
 * Its acceleration is a quarter turn of G = (a - b) V - b R. G changes at the rate (a - b)^2 |V|, and the
 * holder's own turn adds |b| |G| to make the jerk. So after a time h the gap has shrunk by at most closing *
 * h + bend * h^2 / 2, where `bend` is the present acceleration towards the line, plus a third of what the
 * jerk could add in the time that is left. */
INLINE double time_in_hand(const encounter *e, const convex_piece *const now[BODIES], parting_line line,
                           double reach, double left) {
    const velocity_field moving = field_of(e, OTHER - line.holder);
    const velocity_field holding = field_of(e, line.holder);
    const wide zero = wide_splat(0), spin = moving.turn - holding.turn;
    const wide_point normal = point_splat(line.normal);
    const double limit = reach - least_along(now[line.holder], times(line.normal, -1));
    wide times_left[PIECE_VECTORS];
    for (unsigned i = 0; i < PIECE_VECTORS; i++) {
        const wide_point corners = now[OTHER - line.holder]->corners[i];
        const wide gap = (along(corners, normal) - limit) * e->unit;
        if (mask_any(wide_at_most(gap, zero)))
            return 0;
        const wide_point v = velocity_at(moving, corners);
        const wide_point r = point_minus(v, velocity_at(holding, corners));
        const wide closing = along(r, normal) * -e->unit;
        const wide_point g = point_minus(point_times(v, spin), point_times(r, holding.turn));
        const wide drift = spin * spin * point_size(v);
        const wide jerk = drift + wide_abs(holding.turn) * (point_size(g) + drift * left);
        const wide bend = (jerk * (left / 3) - along(point_quarter_turn(g), normal)) * e->unit;
        const wide square = closing * closing + 2 * bend * gap;
        const wide_mask closes = wide_less(zero, closing);
        const wide_mask arrives =
            wide_less(gap, left * (closing + wide_max(bend, zero) * (left / 2))) & wide_at_most(zero, square);
        times_left[i] = wide_splat(left);
        if (!mask_any(arrives))
            continue;
        /* Each form of the root is the one in which nothing cancels. */
        const wide sum = wide_sqrt(wide_abs(square)) + wide_abs(closing);
        const wide root = wide_select(closes, 2 * gap, sum) /
                          wide_select(arrives, wide_select(closes, sum, bend), wide_splat(1));
        times_left[i] = wide_select(arrives, root, times_left[i]);
    }
    return lesser(least_in(times_left), left);
}

bool WIDE(first_approach)(const encounter *e, const convex_piece pieces[BODIES], double reach, double until,
                          approach *out) {
    const double close = reach + e->tolerance;
    ASSERT(until <= 1);
    double fraction = 0;
    for (unsigned round = 0, close_rounds = 0; fraction < until; round++) {
        COUNT(steps, 1);
        convex_piece room[BODIES];
        const convex_piece *const now[] = {piece_during(e, OWN, &pieces[OWN], fraction, &room[OWN]),
                                           piece_during(e, OTHER, &pieces[OTHER], fraction, &room[OTHER])};
        parting_line line = wider_of(widest_side(now, OTHER), widest_side(now, OWN));
        if (line.gap <= close)
            line = wider_of(line, line_between_corners(e, now));
        const double left = 1 - fraction;
        double advance = 0;
        for (unsigned tries = round < ONE_SIDED_ROUNDS ? 1 : 2; tries > 0; tries--) {
            advance = greater(advance, time_in_hand(e, now, line, reach, left));
            line = (parting_line){times(line.normal, -1), line.gap, OTHER - line.holder};
        }
        if (advance >= left)
            return false;
        const bool has_arrived = advance * e->speed <= e->tolerance;
        if (line.gap <= close && (has_arrived || ++close_rounds > CLOSE_ROUNDS)) {
            *out = (approach){has_arrived ? fraction + advance : fraction,
                              times(line.normal, line.holder == OTHER ? 1 : -1)};
            return out->fraction < until;
        }
        fraction += greater(advance, LEAST_ADVANCE);
    }
    return false;
}

/* Returns a bit for each side that may hold a piece's farthest points in a direction. They are on the side
 * whose normal is most like it, but a cosine cannot tell normals apart that differ by under 1e-8. */
static unsigned sides_facing(const convex_piece *p, segdist_point direction) {
    double best = -1;
    for (unsigned i = 0; i < p->count; i++)
        best = greater(best, dot(point_in(p->normals, i), direction));
    unsigned sides = 0;
    for (unsigned i = 0; i < p->count; i++)
        sides |= (unsigned)(dot(point_in(p->normals, i), direction) >= best - 0x1p-40) << i;
    return p->count > 2 ? sides : 1;
}

INLINE segment_ends side_of(const convex_piece *p, unsigned i, segdist_point origin) {
    return (segment_ends){plus(origin, point_in(p->corners, i)),
                          plus(origin, point_in(p->corners, i + 1 < p->count ? i + 1 : 0))};
}

segdist_point WIDE(nearest_on_other)(const encounter *e, const convex_piece pieces[BODIES],
                                     const approach *at, const segment_ends *segment) {
    const segdist_point origin = e->motions[OWN]->start.origin;
    convex_piece room[BODIES];
    const convex_piece *own = piece_during(e, OWN, &pieces[OWN], at->fraction, &room[OWN]);
    const convex_piece *other = piece_during(e, OTHER, &pieces[OTHER], at->fraction, &room[OTHER]);
    segdist_closest_pair nearest = {.distance = UNBOUNDED};
    FOR_EACH_BIT (i, sides_facing(own, times(at->normal, -1))) {
        FOR_EACH_BIT (j, sides_facing(other, at->normal)) {
            const segdist_closest_pair pair =
                SINGLE(pair_closest)(segment ? *segment : side_of(other, j, origin), side_of(own, i, origin));
            nearest = pair.distance < nearest.distance ? pair : nearest;
        }
    }
    return nearest.on_ab;
}
