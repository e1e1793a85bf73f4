list(APPEND api_sources api/region.c)
list(APPEND common_sources region/build.c region/cell.c region/cut.c region/grid.c region/leaves.c
  region/locator_build.c)
list(APPEND wide_kernels region/distance_template.c region/locate_all_template.c region/locate_template.c)
