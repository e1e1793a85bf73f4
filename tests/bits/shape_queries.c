#include "queries.h"

void hash_shape_queries(const segdist_options *options) { (void)options; }
