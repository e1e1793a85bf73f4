# A project of its own, so that it needs no test library and can play a parent with hostile flags.
cmake_minimum_required(VERSION 3.21)
project(segdist_bits LANGUAGES C)

# Options that a target inherits come after its own.
if(INHERITED_OPTIONS)
  add_library(parent_options INTERFACE IMPORTED)
  target_compile_options(parent_options INTERFACE "SHELL:${INHERITED_OPTIONS}")
  link_libraries($<BUILD_INTERFACE:parent_options>)
endif()

add_subdirectory(../.. segdist)
set(CMAKE_UNITY_BUILD OFF)

add_library(hash_objects OBJECT digest.c input.c main.c
  frame_queries.c join_queries.c region_queries.c segment_queries.c shape_queries.c sweep_queries.c tree_queries.c)
target_include_directories(hash_objects PRIVATE ../../include)
segdist_compile_options(hash_objects)

if(NOT MSVC)
  set(math_library m)
endif()

# If subnormals are flushed in this program, the shared library did it.
add_executable(hash)
target_link_libraries(hash PRIVATE hash_objects segdist::segdist ${math_library})
segdist_link_options(hash)

add_executable(hash_static)
target_link_libraries(hash_static PRIVATE hash_objects segdist::segdist_static ${math_library})
