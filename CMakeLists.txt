cmake_minimum_required(VERSION 3.21)
project(segdist VERSION 1.0.0 DESCRIPTION "Exact and fast point-to-segment queries" LANGUAGES C)

option(SEGDIST_BUILD_TESTS "Build the tests (needs cmocka and GMP)" OFF)
option(SEGDIST_BUILD_BENCHMARKS "Build the benchmarks (needs Google Benchmark)" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/CompileOptions.cmake)
add_subdirectory(src)
segdist_link_options(segdist)

if(SEGDIST_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(SEGDIST_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
