target_sources(segdist_bench PRIVATE suites/frames.c)
