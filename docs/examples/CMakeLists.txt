# add_example(<name> <source>...) defines the program segdist_<name>.
function(add_example name)
  add_executable(segdist_${name} ${ARGN})
  target_link_libraries(segdist_${name} PRIVATE segdist::segdist)
endfunction()

add_example(demo demo.c)
