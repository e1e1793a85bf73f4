#include "queries.h"

void hash_frame_queries(const segdist_options *options) { (void)options; }
