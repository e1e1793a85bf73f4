target_sources(segdist_bench PRIVATE suites/regions.c)
