#include "queries.h"

void hash_region_queries(const segdist_options *options) { (void)options; }
