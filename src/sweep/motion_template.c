/* Finds the steady turn that takes one pose to the next, and the poses on the way.
 *
 * A point that turns through the angle 2h runs on an arc. The chord of that arc is the point's first
 * velocity, turned by h and shortened by the factor sin(h) / h. That one fact gives the velocity from the two
 * poses, and each pose between from the velocity, and it loses nothing as h goes to 0.
 *
 * The C library's sines and arctangents differ between systems, so these are our own. Each halves its angle
 * until a short series is enough. Their errors, and so those of an axis, are under 32u. */
#include "sweep/motion_template.h"

#define HALF_TURN 3.141592653589793

/* Up to this argument, the terms that the series below leave out are under u / 2. Most steps of a vehicle
 * turn less than twice as far, and need no halving. */
#define SERIES_LIMIT 0.0625

typedef struct sine_and_cosine {
    double sinc, cosine; /* The first is the sine divided by the angle. */
} sine_and_cosine;

INLINE sine_and_cosine sine_and_cosine_of(double angle) {
    unsigned halvings = 0;
    for (; fabs(angle) > SERIES_LIMIT; halvings++)
        angle /= 2;
    const double x = angle * angle;
    const double xx = x * x;
    sine_and_cosine of = {(1 - x * (1.0 / 6)) + xx * ((1.0 / 120 - x * (1.0 / 5040)) + xx * (1.0 / 362880)),
                          (1 - x * 0.5) + xx * ((1.0 / 24 - x * (1.0 / 720)) + xx * (1.0 / 40320))};
    for (; halvings > 0; halvings--) {
        const double sine = of.sinc * angle;
        of = (sine_and_cosine){of.sinc * of.cosine, 1 - 2 * sine * sine};
        angle *= 2;
    }
    return of;
}

/* Returns the angle of a unit vector whose x is not negative. */
INLINE double acute_angle_of(segdist_point unit) {
    double tangent = unit.y / (1 + unit.x); /* of half the angle */
    double parts = 2;
    while (fabs(tangent) > SERIES_LIMIT) {
        tangent /= 1 + sqrt(1 + tangent * tangent);
        parts *= 2;
    }
    const double x = tangent * tangent;
    const double xx = x * x;
    const double tail = (1.0 / 9 - x * (1.0 / 11)) + xx * (1.0 / 13);
    return parts * tangent * ((1 - x * (1.0 / 3)) + xx * ((1.0 / 5 - x * (1.0 / 7)) + xx * tail));
}

/* Near a half turn, rounding could send the shape round the other way. So the direction comes from the exact
 * sign for the axes as the caller gave them. */
OUT_OF_LINE double obtuse_turn(const trajectory *t, uint32_t step, segdist_point relative) {
    const segdist_point zero = {0, 0};
    const int sign = SINGLE(cross_sign)(zero, view_point(&t->poses->axes, position_at(t, step)), zero,
                                        view_point(&t->poses->axes, position_at(t, step + 1)));
    const double size = HALF_TURN - acute_angle_of((segdist_point){-relative.x, fabs(relative.y)});
    return sign < 0 ? -size : size;
}

/* The excess is at most AXIS_TOLERANCE, so the series for the reciprocal length leaves out under 1e-18. */
INLINE segdist_point unit_axis(segdist_point axis, double excess) {
    return times(axis, 1 - excess * (0.5 - excess * 0.375));
}

void SINGLE(motion_of_step)(const trajectory *t, uint32_t step, motion *out) {
    const placement from = pose_at(t, step);
    const placement to = pose_at(t, step + 1);
    const double from_excess = dot(from.axis, from.axis) - 1;
    const double to_excess = dot(to.axis, to.axis) - 1;
    const segdist_point axis = unit_axis(from.axis, from_excess);
    const segdist_point relative = turned_by(unit_axis(to.axis, to_excess), (segdist_point){axis.x, -axis.y});
    const double turn = relative.x >= 0 ? acute_angle_of(relative) : obtuse_turn(t, step, relative);
    const sine_and_cosine half = sine_and_cosine_of(turn / 2);
    *out = (motion){
        {from.origin, axis},
        turned_by(minus(to.origin, from.origin), (segdist_point){half.cosine / half.sinc, -turn / 2}),
        turn,
        greater(fabs(from_excess), fabs(to_excess)),
        greater(largest_coordinate(from.origin), largest_coordinate(to.origin))};
}

placement SINGLE(pose_during)(const motion *m, double fraction) {
    const double angle = m->turn * fraction / 2;
    const sine_and_cosine half = sine_and_cosine_of(angle);
    const segdist_point half_turn = {half.cosine, half.sinc * angle};
    return (placement){turned_by(times(m->velocity, fraction * half.sinc), half_turn),
                       turned_by(turned_by(m->start.axis, half_turn), half_turn)};
}
