# The extension module, with the C library linked into it. pip runs this; the C project does not include it.
cmake_minimum_required(VERSION 3.21)

# An sdist has the C library inside it. In a checkout, the library is around this directory.
if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/libsegdist)
  set(library_dir ${CMAKE_CURRENT_SOURCE_DIR}/libsegdist)
else()
  set(library_dir ${CMAKE_CURRENT_SOURCE_DIR}/../..)
endif()
if(CMAKE_HOST_WIN32 AND NOT CMAKE_TOOLCHAIN_FILE AND NOT DEFINED ENV{CMAKE_TOOLCHAIN_FILE})
  set(CMAKE_TOOLCHAIN_FILE ${library_dir}/cmake/toolchains/prefer-clang-cl.cmake)
endif()
project(segdist_python LANGUAGES C CXX)

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)

set(SEGDIST_BUILD_SHARED OFF)
set(SEGDIST_INSTALL OFF)
add_subdirectory(${library_dir} libsegdist)

nanobind_add_module(_core NOMINSIZE STABLE_ABI
  binding/areas.cpp binding/batch.cpp binding/edge_tree.cpp binding/ellipsoid.cpp binding/gate.cpp binding/globe.cpp
  binding/index_queries.cpp binding/map.cpp binding/module.cpp binding/numbering.cpp binding/polylines.cpp
  binding/region_queries.cpp binding/solids.cpp binding/sweeps.cpp binding/answers.cpp binding/subset.cpp)
target_sources(_core PRIVATE binding/crossings.cpp binding/globe_join.cpp binding/join.cpp binding/join_queries.cpp
  binding/plane_join.cpp binding/separation.cpp)
# Most of the time goes on the headers, so they are read once.
set_target_properties(_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(_core PRIVATE segdist::segdist)
# The binding uses an internal header, which is not at the same relative path in an sdist.
target_include_directories(_core PRIVATE ${library_dir}/src)
segdist_add_options(_core -Wall -Wextra -fno-fast-math -fno-math-errno -ffp-contract=off)
segdist_link_options(_core)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Another libsegdist in the process must not stand in for this one.
  target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL)
endif()
install(TARGETS _core LIBRARY DESTINATION segdist)
