/* Checks the queries of shape.h against brute force in exact arithmetic. */
#ifndef TESTS_CHECK_SHAPE_H
#define TESTS_CHECK_SHAPE_H

#include "index_model.h"
#include "refusal.h"
#include "shape_model.h"

typedef struct pose {
    segdist_point origin, axis;
} pose;

#define UNMOVED ((pose){{0, 0}, {1, 0}})

/* What a shape is tested against: an index, or else other shapes. */
typedef struct obstacles {
    const index_model *map;
    const shape_model *const *others;
    const pose *others_at;
    size_t other_count;
} obstacles;

extern const segdist_contact blank_contact, unmatched_contact;
bool same_contact(segdist_contact a, segdist_contact b);

segdist_placements placements_of(const pose *poses, size_t count);

/* Asks the library, unchecked but for the status. */
void find_contacts(const obstacles *targets, const segdist_shape *shape, const segdist_placements *at,
                   double max_distance, const segdist_search *search, segdist_contact *out);

/* Asks for one placement, and returns the answer. */
segdist_contact check_contact(const obstacles *targets, const shape_model *model, pose at,
                              double max_distance, const segdist_search *search);

/* A batch gives the bits of single calls. With SEGDIST_SEARCH_ANY, it gives the bits for some target that
 * matches. */
void check_contact_batch(const obstacles *targets, const segdist_shape *shape, const laid_out *origins,
                         const laid_out *axes, double max_distance, const refusal *rule);

/* Returns the total. */
size_t check_select(const index_model *map, const shape_model *model, double max_distance,
                    const segdist_search *search);

#endif
