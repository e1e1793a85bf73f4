# The files that are the same on every system, by how they are compiled.
set(api_sources
  api/base.c api/batch.c api/classic.c api/dispatch.c api/frame.c api/frame_stored.c api/index.c api/index_queries.c
  api/path.c api/region.c api/segment.c api/shape.c api/shape_queries.c api/sweep.c)
set(common_sources
  batch/driver.c batch/hilbert_sort.c exact/big.c exact/big_geometry.c frame/curve.c frame/downhill.c frame/roots.c
  frame/smooth.c frame/smooth_fit.c frame/smooth_line.c frame/smooth_match.c frame/smooth_pieces.c frame/spline.c
  index/build.c index/build_input.c index/edit.c path/filter.c path/geometry.c region/build.c region/cell.c
  region/cut.c region/grid.c region/leaves.c region/locator_build.c region/strips.c segment/direction.c shape/others.c
  shape/outline.c shape/placement.c shape/support.c tree/balance.c tree/cut.c tree/edit.c tree/editable.c tree/erode.c tree/frame.c
  tree/line_lists.c tree/pack.c tree/pool.c tree/regroup.c tree/sketch.c tree/slot_table.c tree/survey.c tree/tree.c)
list(APPEND api_sources api/index_lines.c)
list(APPEND common_sources index/chain.c index/join.c path/place.c)

# For one lane, for both, and for all lanes.
set(single_kernels
  frame/foot_template.c frame/outline_template.c frame/sharp_template.c frame/station_template.c index/hit_template.c
  path/frenet_template.c segment/crossing_template.c segment/impact_template.c segment/pair_template.c
  segment/point_template.c sweep/motion_template.c)
set(shared_kernels
  frame/tabled_template.c segment/compare_template.c)
set(wide_kernels
  api/table_template.c frame/at_template.c frame/clearance_template.c frame/extent_template.c frame/fit_template.c
  frame/project_template.c frame/search_template.c index/cast_run_template.c index/cast_template.c
  index/contact_template.c index/farthest_template.c index/join_template.c index/k_nearest_template.c
  index/nearest_template.c index/nearest_to_line_template.c index/nearest_to_segment_template.c index/pose_template.c
  index/select_template.c index/within_template.c path/arc_template.c path/heading_bounds_template.c
  path/project_many_template.c path/project_template.c region/contact_template.c region/depth_template.c
  region/distance_template.c region/locate_all_template.c region/locate_template.c region/nearby_template.c
  search/packet/challenge_template.c search/packet/fan_template.c search/packet/group_template.c
  search/packet/packet_template.c search/packet/wave_template.c search/packet/wave_walk_template.c
  search/sketch/nearest_template.c search/sketch/ray_template.c search/sketch/shortlist_template.c
  search/sketch/sieve_template.c search/walk/nearest_template.c search/walk/point_target_template.c
  segment/batch_template.c shape/contact_template.c shape/depth_template.c shape/estimate_template.c
  shape/group_template.c shape/meet_template.c shape/nearest_pair_template.c shape/others_template.c
  shape/packet_template.c shape/rectangles_template.c shape/sprawl_template.c sweep/approach_template.c
  sweep/index_template.c sweep/leg_template.c sweep/pose_template.c sweep/step_template.c sweep/traffic_template.c
  ${shared_kernels})
