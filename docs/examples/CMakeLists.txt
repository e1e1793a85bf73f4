# segdist_add_example(<name> <source>...) defines the program segdist_<name>.
function(segdist_add_example name)
  add_executable(segdist_${name} ${ARGN})
  target_link_libraries(segdist_${name} PRIVATE segdist::segdist $<$<BOOL:${UNIX}>:m>)
endfunction()

segdist_add_example(demo demo.c)
segdist_add_example(geofence geofence.c)
segdist_add_example(planner_cycle planner_cycle.c)
segdist_add_example(snap_to_roads snap_to_roads.c)
segdist_add_example(figures
  figures/main.c figures/construction.c figures/on_segment_regions.c figures/path_projections.c
  figures/signed_distance.c figures/smooth_frame.c)
segdist_add_example(lattice_planner
  lattice_planner/drawing.c lattice_planner/lattice.c lattice_planner/main.c lattice_planner/planner.c
  lattice_planner/track.c lattice_planner/world.c)
# The first lets its loops vectorise, and the second makes it drive the same lap on every processor.
segdist_add_options(segdist_lattice_planner -fno-math-errno -ffp-contract=off)

add_library(segdist_svg OBJECT figures/svg.c)
target_link_libraries(segdist_svg PRIVATE segdist::segdist)
target_link_libraries(segdist_figures PRIVATE segdist_svg)
target_link_libraries(segdist_lattice_planner PRIVATE segdist_svg)

find_package(SDL2 CONFIG QUIET)
if(TARGET SDL2::SDL2 AND NOT CMAKE_CROSSCOMPILING)
  segdist_add_example(hover hover.c)
  target_link_libraries(segdist_hover PRIVATE SDL2::SDL2)
endif()
