find_package(Threads REQUIRED)

# Each program links one of the two libraries itself.
add_library(segdist_test_support STATIC
  allocator.c bounds.c check_cast.c check_farthest.c check_index.c check_path.c check_segment.c cliffs.c guard.c
  hard_input.c index_model.c index_trials.c layout.c path_model.c scene.c shapes.c source.c trials.c workload.c)
target_include_directories(segdist_test_support PUBLIC .)
target_compile_features(segdist_test_support PUBLIC c_std_11)
target_compile_definitions(segdist_test_support PUBLIC _GNU_SOURCE)
target_compile_options(segdist_test_support PUBLIC
  "SHELL:-fno-fast-math -ffp-contract=off" -Wall -Wextra -Wpedantic -Wshadow)
target_link_libraries(segdist_test_support PUBLIC segdist_oracle Threads::Threads)
