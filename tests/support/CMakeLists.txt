find_package(Threads REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)
find_library(MPFR_LIBRARY mpfr REQUIRED)

add_library(segdist_test_support STATIC
  allocator.c bounds.c check_index.c check_path.c check_segment.c exact.c guard.c hard_input.c layout.c
  oracle.c path_model.c report.c shapes.c source.c trials.c values.c workload.c)
target_include_directories(segdist_test_support PUBLIC .)
target_compile_features(segdist_test_support PUBLIC c_std_11)
target_compile_definitions(segdist_test_support PUBLIC _GNU_SOURCE)
target_compile_options(segdist_test_support PUBLIC
  "SHELL:-fno-fast-math -ffp-contract=off" -Wall -Wextra -Wpedantic -Wshadow)
target_link_libraries(segdist_test_support PUBLIC
  segdist::segdist ${MPFR_LIBRARY} ${GMP_LIBRARY} Threads::Threads m)
