# A project of its own, so that it needs no test library and can play a parent with hostile flags.
cmake_minimum_required(VERSION 3.21)
project(segdist_bits LANGUAGES C)

add_subdirectory(../.. segdist)

add_library(hash_objects OBJECT digest.c input.c main.c segment_queries.c tree_queries.c)
target_include_directories(hash_objects PRIVATE ../../include)
segdist_compile_options(hash_objects)

# If subnormals are flushed in this program, the shared library did it.
add_executable(hash)
target_link_libraries(hash PRIVATE hash_objects segdist::segdist m)
segdist_link_options(hash)

add_executable(hash_static)
target_link_libraries(hash_static PRIVATE hash_objects segdist::segdist_static m)
