#include "lattice.h"

static const double least_speed = 9, speed_step = 2, least_length = 25, length_step = 10, offset_step = 0.42;
static const double braking = 8, lane_half_width = 1.4, look_ahead = 40;

static trajectory towards(motion start, double end_speed, double end_l, double length) {
    const double t = SPEED_CHANGE_TIME, a = start.acceleration, gain = end_speed - start.speed;
    /* What the quintic's first three terms leave to be made up in l, l' and l'', scaled to lengths. */
    const double d = length, d3 = d * d * d;
    const double e0 = end_l - (start.l + d * (start.dl + d * start.ddl / 2));
    const double e1 = -d * (start.dl + d * start.ddl), e2 = -d * d * start.ddl;
    return (trajectory){.s = {start.s, start.speed, a / 2, (3 * gain - 2 * a * t) / (3 * t * t),
                              (a * t - 2 * gain) / (4 * t * t * t)},
                        .l = {start.l, start.dl, start.ddl / 2, (10 * e0 - 4 * e1 + e2 / 2) / d3,
                              (-15 * e0 + 7 * e1 - e2) / (d3 * d), (6 * e0 - 3 * e1 + e2 / 2) / (d3 * d * d)},
                        .length = length};
}

/* Neighbours in the array are neighbours on the track, which lets a batch share work between them. */
void lattice_fill(trajectory lattice[TRAJECTORIES], motion start) {
    for (int speed = 0; speed < SPEEDS; speed++)
        for (int offset = -(OFFSETS / 2); offset <= OFFSETS / 2; offset++)
            for (int length = 0; length < LENGTHS; length++)
                *lattice++ = towards(start, least_speed + speed * speed_step, offset * offset_step,
                                     least_length + length * length_step);
}

double cost_of_ending(motion end, double sight, const segdist_extent *cars, const double *speeds, int count) {
    double room = look_ahead;
    for (int i = 0; i < count; i++) {
        const double ahead = cars[i].s_min + speeds[i] * HORIZON - end.s;
        if (ahead > 0 && ahead < room && end.l > cars[i].l_min - lane_half_width &&
            end.l < cars[i].l_max + lane_half_width)
            room = ahead;
    }
    const double overrun = end.speed * end.speed / (2 * braking) - sight;
    return -end.speed + 0.02 * end.l * end.l + (overrun > 0 ? overrun : 0) + 0.1 * (look_ahead - room);
}
