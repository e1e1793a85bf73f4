# The extension module, with the C library linked into it. pip runs this; the C project does not include it.
cmake_minimum_required(VERSION 3.21)
project(segdist_python LANGUAGES C CXX)

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

set(SEGDIST_BUILD_SHARED OFF)
set(SEGDIST_INSTALL OFF)
add_subdirectory(../.. libsegdist)

nanobind_add_module(_core NOMINSIZE
  binding/batch.cpp binding/index_queries.cpp binding/map.cpp binding/module.cpp binding/numbering.cpp
  binding/polylines.cpp)
set_target_properties(_core PROPERTIES UNITY_BUILD ON) # most of the time goes on the headers
target_link_libraries(_core PRIVATE segdist::segdist)
target_compile_options(_core PRIVATE -Wall -Wextra -fno-fast-math -ffp-contract=off)
segdist_link_options(_core)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Another libsegdist in the process must not stand in for this one.
  target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL)
endif()
install(TARGETS _core LIBRARY DESTINATION segdist)
