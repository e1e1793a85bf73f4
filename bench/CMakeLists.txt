enable_language(CXX)
include(CheckCCompilerFlag)
include(CheckSymbolExists)

find_package(benchmark REQUIRED)

# Baselines and peers get the best code this processor can run; the library is built as it ships.
check_c_compiler_flag(-march=native BENCH_HAVE_MARCH_NATIVE)
add_compile_options(-O3 -fno-math-errno -fno-trapping-math $<$<BOOL:${BENCH_HAVE_MARCH_NATIVE}>:-march=native> -Wall -Wextra)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF) # would inline the baselines and drop their unused work
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)

add_library(segdist_bench_common OBJECT
  baselines/plain.c
  harness/report.c
  harness/support.c
  harness/timer.cpp
  input/triples.c
  suites/class.c
  suites/distance_rows.c)
target_include_directories(segdist_bench_common PUBLIC .)
target_link_libraries(segdist_bench_common PUBLIC segdist::segdist benchmark::benchmark m)
check_symbol_exists(mallinfo2 malloc.h BENCH_HAVE_MALLINFO2)
target_compile_definitions(segdist_bench_common PRIVATE
  _DEFAULT_SOURCE $<$<BOOL:${BENCH_HAVE_MALLINFO2}>:BENCH_HAVE_MALLINFO2>)

add_executable(segdist_class_versus_static class_versus_static.c)
target_link_libraries(segdist_class_versus_static PRIVATE segdist_bench_common)

add_executable(segdist_bench
  main.c
  baselines/boxes.c
  baselines/plain_collisions.c
  baselines/plain_frame.c
  baselines/plain_sweeps.c
  baselines/scan.c
  harness/truth.c
  input/cycle.c
  input/histories.c
  input/landscapes.c
  input/map.c
  input/queries.c
  input/traffic.c
  searchers/absent.c
  searchers/segdist.c
  suites/accuracy.c
  suites/batch.c
  suites/casts.c
  suites/cliffs.c
  suites/contest.c
  suites/editor.c
  suites/edits.c
  suites/farthest.c
  suites/filters.c
  suites/frames.c
  suites/hard.c
  suites/index_queries.c
  suites/joins.c
  suites/latency.c
  suites/lattice.c
  suites/nearest.c
  suites/on_segment.c
  suites/planner.c
  suites/poses.c
  suites/regions.c
  suites/routes.c
  suites/scaling.c
  suites/selection.c
  suites/shapes.c
  suites/sweeps.c
  suites/threads.c
  suites/worst_case.c)
target_link_libraries(segdist_bench PRIVATE segdist_bench_common segdist_bench_scenes)

set(planner lattice.c planner.c track.c world.c)
list(TRANSFORM planner PREPEND ../docs/examples/lattice_planner/)
target_sources(segdist_bench PRIVATE ${planner})
target_include_directories(segdist_bench PRIVATE ../docs/examples)

# The tests' scenes. Fused arithmetic would round their ties differently.
add_library(segdist_bench_scenes STATIC ../tests/support/cliffs.c ../tests/support/polygon_maps.c
  ../tests/support/polygons.c ../tests/support/scene.c ../tests/support/source.c)
target_compile_options(segdist_bench_scenes PRIVATE -ffp-contract=off)
target_link_libraries(segdist_bench_scenes PUBLIC segdist_oracle segdist::segdist)

# Each peer is optional: -DCMAKE_DISABLE_FIND_PACKAGE_CGAL=ON and the like leave one out.
function(add_peer name source target)
  if(TARGET ${target})
    add_library(segdist_bench_${name} OBJECT ${source}) # so that its flags reach no one else
    target_link_libraries(segdist_bench_${name} PRIVATE segdist_bench_common ${target})
    target_link_libraries(segdist_bench PRIVATE segdist_bench_${name})
    set_property(SOURCE searchers/absent.c APPEND PROPERTY COMPILE_DEFINITIONS BENCH_HAVE_${name})
  else()
    message(NOTICE "Benchmarking without ${name}, which was not found")
  endif()
endfunction()

find_package(Boost CONFIG QUIET)
add_peer(BOOST searchers/boost.cpp Boost::headers)
# GCC warns about the part of std::sort that is for longer arrays than a node of four.
set_source_files_properties(searchers/boost.cpp PROPERTIES COMPILE_OPTIONS -Wno-array-bounds)
find_package(GEOS 3.10 CONFIG QUIET)
add_peer(GEOS searchers/geos.c GEOS::geos_c)
find_package(embree 3 CONFIG QUIET)
add_peer(EMBREE searchers/embree.c embree)
find_package(CGAL CONFIG QUIET)
add_peer(CGAL searchers/cgal.cpp CGAL::CGAL)
# CGAL asks for -frounding-math for its interval arithmetic, which plain doubles do not use.
set_source_files_properties(searchers/cgal.cpp PROPERTIES
  COMPILE_OPTIONS -fno-rounding-math COMPILE_DEFINITIONS CGAL_DISABLE_ROUNDING_MATH_CHECK)

if(TARGET GEOS::geos_c)
  target_sources(segdist_bench_GEOS PRIVATE searchers/geos_polygons.c)
  target_link_libraries(segdist_bench_GEOS PRIVATE segdist_bench_scenes)
  set_property(SOURCE suites/regions.c APPEND PROPERTY COMPILE_DEFINITIONS BENCH_HAVE_GEOS)
endif()

add_peer(BOOST_BOXES searchers/boost_boxes.cpp Boost::headers)
if(TARGET segdist_bench_BOOST_BOXES)
  set_property(SOURCE suites/shapes.c APPEND PROPERTY COMPILE_DEFINITIONS BENCH_HAVE_BOOST)
endif()
find_package(box2d 2.4...<3 CONFIG QUIET)
add_peer(BOX2D searchers/box2d.cpp box2d::box2d)
if(TARGET segdist_bench_BOX2D)
  target_sources(segdist_bench_BOX2D PRIVATE searchers/box2d_sweeps.cpp searchers/box2d_walls.cpp)
  set_property(SOURCE suites/edits.c suites/poses.c suites/selection.c suites/sweeps.c
    APPEND PROPERTY COMPILE_DEFINITIONS BENCH_HAVE_BOX2D)
endif()
