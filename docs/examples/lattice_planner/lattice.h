/* The candidate trajectories, in the (s, l) of a frame, and what they cost. Nothing here calls the library.
 */
#ifndef LATTICE_PLANNER_LATTICE_H
#define LATTICE_PLANNER_LATTICE_H

#include <segdist/frame.h>

#include <math.h>

enum { SPEEDS = 10, LENGTHS = 8, OFFSETS = 25, TRAJECTORIES = SPEEDS * LENGTHS * OFFSETS };

/* A trajectory's pose 0 is where the vehicle is now, and pose i is i * SAMPLE_TIME seconds later. */
enum { SAMPLES = 50, POSES = SAMPLES + 1 };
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

/* Each reaches its end speed by a quartic in time, and its end offset by a quintic in distance; then keeps
 * both. */
typedef struct trajectories {
    double s[5][TRAJECTORIES], l[6][TRAJECTORIES];
    double length[TRAJECTORIES]; /* of the quintic */
} trajectories;

void lattice_fill(trajectories *lattice, motion start);

static inline motion motion_at(const trajectories *lattice, int i, double time) {
    const double s1 = lattice->s[1][i], s2 = lattice->s[2][i], s3 = lattice->s[3][i], s4 = lattice->s[4][i];
    const double l1 = lattice->l[1][i], l2 = lattice->l[2][i], l3 = lattice->l[3][i], l4 = lattice->l[4][i],
                 l5 = lattice->l[5][i];
    const double t = time < SPEED_CHANGE_TIME ? time : SPEED_CHANGE_TIME;
    const double speed = s1 + t * (2 * s2 + t * (3 * s3 + t * 4 * s4));
    const double driven = t * (s1 + t * (s2 + t * (s3 + t * s4))) + speed * (time - t);
    const double d = driven < lattice->length[i] ? driven : lattice->length[i];
    return (motion){.s = lattice->s[0][i] + driven,
                    .l = lattice->l[0][i] + d * (l1 + d * (l2 + d * (l3 + d * (l4 + d * l5)))),
                    .dl = l1 + d * (2 * l2 + d * (3 * l3 + d * (4 * l4 + d * 5 * l5))),
                    .ddl = 2 * l2 + d * (6 * l3 + d * (12 * l4 + d * 20 * l5)),
                    .speed = speed,
                    .acceleration = 2 * s2 + t * (6 * s3 + t * 12 * s4)};
}

/* The motion at each pose of a trajectory. The columns are padded to whole vectors. */
enum { COLUMN = (POSES + 3) / 4 * 4 };
typedef struct motion_block {
    double s[COLUMN], l[COLUMN], dl[COLUMN], ddl[COLUMN], speed[COLUMN];
} motion_block;

void lattice_sample(const trajectories *restrict lattice, int trajectory, motion_block *restrict out);

/* The trajectory's direction against the line's, and its sideways acceleration, where the line has the
 * curvature k. */
static inline segdist_point slant_of(const motion *m, double k, double k_rate, double *sideways) {
    const double forward = 1 - k * m->l, inverse = 1 / sqrt(forward * forward + m->dl * m->dl);
    const double bend =
        forward * m->ddl + k * (forward * forward + 2 * m->dl * m->dl) + k_rate * m->l * m->dl;
    *sideways = m->speed * m->speed * bend * inverse;
    return (segdist_point){forward * inverse, m->dl * inverse};
}

static inline pose slanted(const segdist_station *line, double c, double s) {
    return (pose){line->position,
                  {c * line->tangent.x - s * line->tangent.y, c * line->tangent.y + s * line->tangent.x}};
}

/* The pose that faces along the trajectory, from the line's station. */
static inline pose pose_along(const segdist_station *line, const motion *m) {
    double sideways;
    const segdist_point slant = slant_of(m, line->curvature, line->curvature_rate, &sideways);
    return slanted(line, slant.x, slant.y);
}

/* Turns a trajectory's samples into poses, and returns what its turning costs. */
double lattice_face(const motion_block *restrict block, const segdist_station *restrict stations,
                    pose *restrict poses);

/* Of ending slowly, off centre, too fast to stop within `sight`, or close behind one of the cars. */
double cost_of_ending(motion end, double sight, const segdist_extent *cars, const double *speeds, int count);

#endif
