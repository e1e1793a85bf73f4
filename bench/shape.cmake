target_sources(segdist_bench PRIVATE suites/shapes.c)
