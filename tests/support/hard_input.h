/* Points that are hard to get right: every range of magnitude, and full of ties and near-degeneracies. */
#ifndef TESTS_HARD_INPUT_H
#define TESTS_HARD_INPUT_H

#include "source.h"

#include <segdist/segdist.h>

/* Where a scene's independent points come from. */
typedef enum family {
    SMALL_GRID,
    INTEGERS,
    UNIFORM,
    DECIMALS,
    UTM,
    NEAR_OVERFLOW,
    SUBNORMAL,
    CLOSE_EXPONENTS,    /* differences round */
    MODERATE_EXPONENTS, /* products of differences neither overflow nor underflow */
    ANY_EXPONENTS,
    LANDMARKS, /* zeros, extremes, and magnitudes at which some product leaves the range */
    TWO_RAYS,  /* on two perpendicular lines through the origin: exact ties, though differences round */
    FAMILY_COUNT
} family;

/* A scene: points of one family, many of them built from earlier ones so as to be equal, collinear,
 * perpendicular, parallel or equally far, or to miss that by a rounding. No magnitude exceeds `limit`. */
void draw_family_scene(source *from, family kind, double limit, segdist_point *points, size_t count);
void draw_scene(source *from, double limit, segdist_point *points, size_t count);

void shuffle_points(source *from, segdist_point *points, size_t count);

/* Makes about one point in `chances` bad input: not finite, or beyond `limit`. */
void spoil_points(source *from, double limit, size_t chances, segdist_point *points, size_t count);

/* A valid limit on a distance, most often within a rounding of `distance`. */
double draw_limit(source *from, double distance);

#endif
