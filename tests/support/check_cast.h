/* Holds casts to their rules in index.h, by brute force. */
#ifndef TESTS_CHECK_CAST_H
#define TESTS_CHECK_CAST_H

#include "index_model.h"
#include "refusal.h"

/* Returns the impact, once it has passed. The search may be NULL. */
segdist_impact check_cast(const index_model *model, segdist_point from, segdist_point to, double radius,
                          const segdist_search *search);

/* The batch against single casts. Points may be bad. */
void check_cast_many(const segdist_index *index, const laid_out *from, const laid_out *to, double radius,
                     const refusal *rule);

#endif
