/* Each function asks its kinds of query and prints their digests. Headings, and the one classic formula that
 * calls hypot, are left out: they come from the C library. */
#ifndef BITS_QUERIES_H
#define BITS_QUERIES_H

#include <segdist/segdist.h>

void hash_segment_queries(void);
void hash_tree_queries(const segdist_options *options);
void hash_join_queries(const segdist_options *options);
void hash_region_queries(const segdist_options *options);
void hash_shape_queries(const segdist_options *options);
void hash_sweep_queries(const segdist_options *options);
void hash_frame_queries(const segdist_options *options);

#endif
