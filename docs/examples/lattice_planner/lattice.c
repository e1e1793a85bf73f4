#include "lattice.h"

static const double least_speed = 9, speed_step = 2, least_length = 25, length_step = 10, offset_step = 0.42;
static const double grip = 6, braking = 8, lane_half_width = 1.4, look_ahead = 40;

static void aim(trajectories *lattice, int i, motion start, double end_speed, double end_l, double length) {
    const double t = SPEED_CHANGE_TIME, a = start.acceleration, gain = end_speed - start.speed;
    lattice->s[0][i] = start.s;
    lattice->s[1][i] = start.speed;
    lattice->s[2][i] = a / 2;
    lattice->s[3][i] = (3 * gain - 2 * a * t) / (3 * t * t);
    lattice->s[4][i] = (a * t - 2 * gain) / (4 * t * t * t);

    /* What the quintic's first three terms leave to be made up in l, l' and l'', scaled to lengths. */
    const double d = lattice->length[i] = length, d3 = d * d * d;
    const double e0 = end_l - (start.l + d * (start.dl + d * start.ddl / 2));
    const double e1 = -d * (start.dl + d * start.ddl), e2 = -d * d * start.ddl;
    lattice->l[0][i] = start.l;
    lattice->l[1][i] = start.dl;
    lattice->l[2][i] = start.ddl / 2;
    lattice->l[3][i] = (10 * e0 - 4 * e1 + e2 / 2) / d3;
    lattice->l[4][i] = (-15 * e0 + 7 * e1 - e2) / (d3 * d);
    lattice->l[5][i] = (6 * e0 - 3 * e1 + e2 / 2) / (d3 * d * d);
}

void lattice_fill(trajectories *lattice, motion start) {
    int i = 0;
    for (int speed = 0; speed < SPEEDS; speed++)
        for (int offset = -(OFFSETS / 2); offset <= OFFSETS / 2; offset++)
            for (int length = 0; length < LENGTHS; length++)
                aim(lattice, i++, start, least_speed + speed * speed_step, offset * offset_step,
                    least_length + length * length_step);
}

void lattice_sample(const trajectories *restrict lattice, int trajectory, motion_block *restrict out) {
    for (int i = 0; i < COLUMN; i++) {
        const motion m = motion_at(lattice, trajectory, i * SAMPLE_TIME);
        out->s[i] = m.s;
        out->l[i] = m.l;
        out->dl[i] = m.dl;
        out->ddl[i] = m.ddl;
        out->speed[i] = m.speed;
    }
}

double lattice_face(const motion_block *restrict block, const segdist_station *restrict stations,
                    pose *restrict poses) {
    double k[COLUMN], k_rate[COLUMN], c[COLUMN], s[COLUMN],
        costs[COLUMN]; /* in columns, the roots vectorise */
    for (int i = 0; i < COLUMN; i++) {
        k[i] = stations[i].curvature;
        k_rate[i] = stations[i].curvature_rate;
    }
    for (int i = 0; i < COLUMN; i++) {
        const motion m = {
            .l = block->l[i], .dl = block->dl[i], .ddl = block->ddl[i], .speed = block->speed[i]};
        double sideways;
        const segdist_point slant = slant_of(&m, k[i], k_rate[i], &sideways);
        const double over = fabs(sideways) - grip, excess = (over + fabs(over)) / 2;
        c[i] = slant.x;
        s[i] = slant.y;
        costs[i] = 0.002 * sideways * sideways + excess * excess;
    }
    double cost = 0;
    for (int i = 0; i < POSES; i++) {
        poses[i] = slanted(&stations[i], c[i], s[i]);
        cost += costs[i];
    }
    return cost;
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
