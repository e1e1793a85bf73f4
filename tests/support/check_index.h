/* Holds an index to exact brute force over the segments that it was built from. */
#ifndef TESTS_CHECK_INDEX_H
#define TESTS_CHECK_INDEX_H

#include "index_model.h"
#include "refusal.h"
#include "source.h"

void check_nearest(const index_model *model, segdist_point p, double max_distance);
void check_k_nearest(const index_model *model, segdist_point p, double max_distance, size_t k);
void check_within(const index_model *model, segdist_point p, double radius);
void check_nearest_to_segment(const index_model *model, segdist_point a, segdist_point b,
                              double max_distance);

void check_search(const index_model *model, segdist_point p, double max_distance, size_t k,
                  const segdist_search *search);

/* The first four, with limits that tie or nearly tie with some segment's distance. The edge runs from p to q.
 */
void check_index_queries(const index_model *model, source *from, segdist_point p, segdist_point q);

/* The batch against single queries. Points may be bad. */
void check_nearest_many(const segdist_index *index, const laid_out *p, double max_distance);
void check_search_many(const segdist_index *index, const laid_out *p, double max_distance, size_t k,
                       const refusal *rule);

#endif
