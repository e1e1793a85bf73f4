/* A map, some queries and one question to ask of them. */
#ifndef TESTS_SCENE_H
#define TESTS_SCENE_H

#include "source.h"

#include <segdist/segdist.h>

typedef enum question {
    NEAREST,
    NEAREST_MANY,
    EIGHT_NEAREST,
    NEAREST_TO_EDGE, /* two query points each */
    FOUR_LINES,
    RAY, /* two each, as for the next three */
    DISC,
    SLIDE, /* of a disc of radius 1 */
    FARTHEST,
    RAYS_AT_ONCE, /* likewise */
    PROJECT,      /* on a path through all the ends in turn */
    PROJECT_MANY,
    ON_SEGMENT,    /* three points each: p, a and b */
    PAIR_DISTANCE, /* four each */
    PAIR_CLOSEST
} question;

/* Where a scene is drawn: multiplied by `axis` as a complex number, which turns and scales it, and then
 * moved. */
typedef struct placement {
    const char *name;
    segdist_point axis, origin;
} placement;

enum { PLACEMENT_COUNT = 4 };
extern const placement placements[PLACEMENT_COUNT];

typedef struct point_list {
    segdist_point *points;
    size_t count;
} point_list;

typedef struct scene {
    question question;
    const placement *where;
    source random;
    point_list ends, queries; /* two ends for each segment */
    double heading_error;     /* if not 0, a filter about the placement's own x axis */
    double tolerance_share;   /* of each distance */
    double weight;            /* how many queries each one counts as */
    bool flushes_in_build;

    segdist_index *index;
    segdist_path *path;
    segdist_filter filter;
    double *tolerances;
    segdist_frenet *answers; /* room for those of either batch */
} scene;

scene scene_begin(question asked, const placement *where);
void scene_add_segment(scene *s, segdist_point a, segdist_point b);
void scene_add_query(scene *s, segdist_point p);
void scene_build(scene *s);
void scene_destroy(scene *s);

/* Asks every query once. */
void scene_ask(const scene *s);
double scene_query_count(const scene *s);

#endif
