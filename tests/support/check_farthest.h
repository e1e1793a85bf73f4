/* Holds segdist_index_farthest to its rules in index.h. */
#ifndef TESTS_CHECK_FARTHEST_H
#define TESTS_CHECK_FARTHEST_H

#include "index_model.h"

/* Returns the contact, once it has passed. */
segdist_contact check_farthest(const index_model *model, const laid_out *polyline, double tolerance);

#endif
