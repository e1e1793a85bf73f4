# The exact oracle, which the tests and the benchmarks share. It takes no answer from the library.
find_library(GMP_LIBRARY gmp REQUIRED)
find_library(MPFR_LIBRARY mpfr REQUIRED)

add_library(segdist_oracle STATIC
  tests/support/exact.c tests/support/oracle.c tests/support/report.c tests/support/values.c)
target_include_directories(segdist_oracle PUBLIC tests/support include)
target_compile_features(segdist_oracle PUBLIC c_std_11)
target_compile_options(segdist_oracle PRIVATE "SHELL:-fno-fast-math -ffp-contract=off" -Wall -Wextra -Wpedantic -Wshadow)
target_link_libraries(segdist_oracle PUBLIC ${MPFR_LIBRARY} ${GMP_LIBRARY} m)
