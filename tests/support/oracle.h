/* The true answers, from the textbook definitions in rational arithmetic. Coordinates must be finite. */
#ifndef TESTS_ORACLE_H
#define TESTS_ORACLE_H

#include "exact.h"

/* A place on a segment. */
typedef struct true_place {
    exact_point point;
    exact t;
} true_place;

typedef struct true_closest {
    true_place place;
    exact distance_squared;
} true_closest;

typedef struct true_relation {
    exact_point foot;
    exact along, offset, cross;
} true_relation;

/* The closest pairs of two segments form an interval along ab; these are its ends. */
typedef struct true_pair {
    true_place on_ab, on_cd, last_on_ab;
    exact distance_squared;
} true_pair;

exact oracle_length(segdist_point a, segdist_point b);
exact_point oracle_direction(segdist_point a, segdist_point b); /* unit, or zero if a == b */
double oracle_heading(segdist_point a, segdist_point b);
int oracle_side(segdist_point p, segdist_point a, segdist_point b);
true_place oracle_place(segdist_point a, segdist_point b, exact t);
true_closest oracle_closest(segdist_point p, segdist_point a, segdist_point b);
true_relation oracle_relation(segdist_point p, segdist_point a, segdist_point b);
true_pair oracle_pair(segdist_point a, segdist_point b, segdist_point c, segdist_point d);

/* Whether a distance, given by its square, is at most `limit`, which may be infinite. */
bool oracle_within(exact distance_squared, double limit);

/* An interval that certainly holds a true distance, found in plain doubles: brute force uses it to skip the
 * segments that cannot matter. For coordinates up to 1e100. */
typedef struct rough_distance {
    double least, most;
} rough_distance;

rough_distance rough_point_distance(segdist_point p, segdist_point a, segdist_point b);
rough_distance rough_pair_distance(segdist_point a, segdist_point b, segdist_point c, segdist_point d);

#endif
