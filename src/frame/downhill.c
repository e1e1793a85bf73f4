/* Skipping the pieces on which a distant point can have no foot.
 *
 * Let g be how far ahead the point is along the tangent, in the direction of travel, and D its distance. A
 * foot needs g = 0. Moving by ds, while the tangent turns by da, lowers g by at most ds + D da, and D only
 * falls while g is positive. So there is no foot until the arc length plus D times the turning has used up g.
 * Both are kept as running totals, so a search finds that place without looking at the pieces between. The
 * bound is then taken afresh from there. A straight takes a few such jumps however long it is, and a winding
 * road a few for each radian that it turns. */
#include "frame/curve.h"
#include "frame/spline.h"
#include "segment/arc_length.h"

/* A jump uses up only this share of g, and starts only if g is at least LEAST_AHEAD of D and far from
 * subnormal. What remains of g is then so far above rounding that a search of any skipped piece would have
 * found nothing, so skipping changes no answer. */
#define USED_SHARE 0.95
#define LEAST_AHEAD 0x1p-10
#define LEAST_DISTANCE 0x1p-900

/* How much of g the curve between two knots can use up. */
static double cost_between(const curve *line, uint32_t a, uint32_t b, double distance) {
    const uint32_t first = a < b ? a : b;
    const uint32_t last = a < b ? b : a;
    const double turn = (double)(int64_t)(line->turning[last] - line->turning[first]) * TURN_UNIT;
    return (line->chords.arc[last] - line->chords.arc[first]) + distance * turn;
}

/* The farthest knot that one jump reaches. The step doubles while it fits, and then halves. */
static uint32_t jump(const curve *line, segdist_point p, uint32_t from, bool onwards) {
    const piece *on = &line->pieces[from];
    const segdist_point gap = minus(p, on->a);
    const double distance = magnified_length(gap) * (1 / MAGNIFIED);
    const double ahead = dot(gap, on->b) / sqrt(dot(on->b, on->b)) * (onwards ? 1 : -1);
    if (ahead < LEAST_AHEAD * distance + LEAST_DISTANCE)
        return from;
    const uint32_t room = onwards ? piece_count(line) - from : from;
    uint32_t taken = 0;
    bool grows = true;
    for (uint32_t step = 1; step > 0; step = grows ? 2 * step : step / 2) {
        const uint32_t tried = taken + step;
        const bool fits = tried <= room && cost_between(line, from, onwards ? from + tried : from - tried,
                                                        distance) < USED_SHARE * ahead;
        taken = fits ? tried : taken;
        grows &= fits;
    }
    return onwards ? from + taken : from - taken;
}

uint32_t segdist__skip_downhill(const curve *line, segdist_point p, uint32_t from, bool onwards) {
    for (;;) {
        COUNT(steps, 1);
        const uint32_t reached = jump(line, p, from, onwards);
        if (reached == from)
            return from;
        from = reached;
    }
}
