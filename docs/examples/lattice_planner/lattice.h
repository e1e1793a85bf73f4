/* The candidate trajectories, in the (s, l) of a frame, and what they cost. Nothing here calls the library.
 */
#ifndef LATTICE_PLANNER_LATTICE_H
#define LATTICE_PLANNER_LATTICE_H

#include <segdist/frame.h>

#include <math.h>

enum { SPEEDS = 10, LENGTHS = 8, OFFSETS = 25, TRAJECTORIES = SPEEDS * LENGTHS * OFFSETS, SAMPLES = 50 };

/* In seconds. Sample i is at (i + 1) * SAMPLE_TIME. */
#define SAMPLE_TIME 0.1
#define HORIZON (SAMPLES * SAMPLE_TIME)
#define SPEED_CHANGE_TIME 3.0

typedef struct motion {
    double s, l;
    double dl, ddl;             /* by s */
    double speed, acceleration; /* of s */
} motion;

typedef struct pose {
    segdist_point position, axis;
} pose;

/* Reaches its end speed by a quartic in time, and its end offset by a quintic in distance; then keeps both.
 */
typedef struct trajectory {
    double s[5], l[6];
    double length; /* of the quintic */
} trajectory;

void lattice_fill(trajectory lattice[TRAJECTORIES], motion start);

static inline motion motion_at(const trajectory *path, double time) {
    const double *s = path->s, *l = path->l;
    const double t = time < SPEED_CHANGE_TIME ? time : SPEED_CHANGE_TIME;
    const double speed = s[1] + t * (2 * s[2] + t * (3 * s[3] + t * 4 * s[4]));
    const double driven = t * (s[1] + t * (s[2] + t * (s[3] + t * s[4]))) + speed * (time - t);
    const double d = driven < path->length ? driven : path->length;
    return (motion){.s = s[0] + driven,
                    .l = l[0] + d * (l[1] + d * (l[2] + d * (l[3] + d * (l[4] + d * l[5])))),
                    .dl = l[1] + d * (2 * l[2] + d * (3 * l[3] + d * (4 * l[4] + d * 5 * l[5]))),
                    .ddl = 2 * l[2] + d * (6 * l[3] + d * (12 * l[4] + d * 20 * l[5])),
                    .speed = speed,
                    .acceleration = 2 * s[2] + t * (6 * s[3] + t * 12 * s[4])};
}

/* The pose that faces along the trajectory, and its sideways acceleration, from the line's station. */
static inline pose pose_along(const segdist_station *line, const motion *m, double *sideways) {
    const double k = line->curvature, forward = 1 - k * m->l;
    const double inverse = 1 / sqrt(forward * forward + m->dl * m->dl);
    const double c = forward * inverse, s = m->dl * inverse;
    const double bend =
        forward * m->ddl + k * (forward * forward + 2 * m->dl * m->dl) + line->curvature_rate * m->l * m->dl;
    *sideways = m->speed * m->speed * bend * inverse;
    return (pose){line->position,
                  {c * line->tangent.x - s * line->tangent.y, c * line->tangent.y + s * line->tangent.x}};
}

/* Tyres grip up to about 6 m/s^2. */
static inline double cost_of_turning(double sideways) {
    const double excess = fabs(sideways) > 6 ? fabs(sideways) - 6 : 0;
    return 0.002 * sideways * sideways + excess * excess;
}

/* Of ending slowly, off centre, too fast to stop within `sight`, or close behind one of the cars. */
double cost_of_ending(motion end, double sight, const segdist_extent *cars, const double *speeds, int count);

#endif
