# The files that are the same on every system, by how they are compiled.
set(api_sources api/base.c api/batch.c api/classic.c api/dispatch.c api/index.c api/index_queries.c
  api/path.c api/segment.c)
set(common_sources
  batch/hilbert_sort.c batch/schedule.c exact/big.c exact/big_geometry.c index/build.c index/build_input.c
  index/edit.c path/filter.c path/geometry.c segment/direction.c tree/edit.c
  tree/frame.c tree/pack.c tree/tree.c)

# For one lane, for both, and for all lanes.
set(single_kernels index/hit_template.c path/frenet_template.c segment/crossing_template.c
  segment/impact_template.c segment/pair_template.c segment/point_template.c)
set(shared_kernels segment/compare_template.c)
set(wide_kernels
  api/table_template.c index/cast_template.c index/fan_template.c index/farthest_template.c
  index/k_nearest_template.c index/nearest_template.c index/nearest_to_segment_template.c index/within_template.c
  path/heading_bounds_template.c path/project_many_template.c path/project_template.c
  search/nearest_template.c search/packet_template.c search/point_target_template.c search/group_template.c
  segment/batch_template.c ${shared_kernels})
include(region/sources.cmake)
include(shape/sources.cmake)
include(frame/sources.cmake)
