find_package(Threads REQUIRED)

# Each program links one of the two libraries itself.
add_library(segdist_test_support STATIC
  check_clip.c check_smooth.c smooth_trials.c
  allocator.c bounds.c check_cast.c check_extent.c check_farthest.c check_frame.c check_index.c check_path.c
  check_region.c check_segment.c check_shape.c cliffs.c frame_trials.c frame_workload.c guard.c hard_input.c
  index_model.c index_trials.c layout.c path_model.c polygon_maps.c polygons.c region_trials.c region_workload.c
  scene.c shape_model.c shape_trials.c shape_workload.c shapes.c source.c spline_model.c trials.c workload.c)
target_sources(segdist_test_support PRIVATE check_joins.c join_workload.c)
target_sources(segdist_test_support PRIVATE check_depth.c check_sweep.c figure.c sweep_trials.c sweep_workload.c)
target_include_directories(segdist_test_support PUBLIC .)
target_compile_features(segdist_test_support PUBLIC c_std_11)
target_compile_definitions(segdist_test_support PUBLIC _GNU_SOURCE)
target_compile_options(segdist_test_support PUBLIC
  "SHELL:-fno-fast-math -ffp-contract=off" -Wall -Wextra -Wpedantic -Wshadow)
target_link_libraries(segdist_test_support PUBLIC segdist_oracle Threads::Threads)
