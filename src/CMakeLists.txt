find_package(Threads REQUIRED)
include(sources.cmake)

# SEGDIST_INTERNAL_CHECKS is private to tests/run: such a library counts its work, and aborts if an assertion fails.
if(SEGDIST_INTERNAL_CHECKS)
  add_compile_definitions(SEGDIST_INTERNAL_CHECKS)
endif()

set(objects)
function(segdist_objects name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;OPTIONS")
  set(target segdist_${name}_objects)
  add_library(${target} OBJECT ${arg_SOURCES})
  target_include_directories(${target} PRIVATE . ../include)
  segdist_compile_options(${target})
  target_compile_options(${target} PRIVATE ${arg_OPTIONS})
  set(objects ${objects} $<TARGET_OBJECTS:${target}> PARENT_SCOPE)
endfunction()

# Points arrive in registers, a coordinate each. The vectoriser would pair them up through memory.
set(no_pairing -fno-tree-slp-vectorize)

# The kernels, once for each vocabulary in simd/. Only they get instruction-set flags.
segdist_objects(portable SOURCES ${single_kernels} ${wide_kernels} OPTIONS ${no_pairing})
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  set(available_kernels -DSEGDIST_HAS_X86_KERNELS)
  segdist_objects(fma SOURCES ${single_kernels} ${shared_kernels} OPTIONS -DSEGDIST_SIMD_FMA -mavx2 -mfma ${no_pairing})
  segdist_objects(avx2 SOURCES ${wide_kernels} OPTIONS -DSEGDIST_SIMD_AVX2 -mavx2 -mfma ${no_pairing})
  segdist_objects(avx512 SOURCES ${wide_kernels}
    OPTIONS -DSEGDIST_SIMD_AVX512 -mavx512f -mavx512dq -mavx512vl -mfma ${no_pairing})
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  set(available_kernels -DSEGDIST_HAS_NEON_KERNELS)
  segdist_objects(neon SOURCES ${wide_kernels} OPTIONS -DSEGDIST_SIMD_NEON ${no_pairing})
endif()

segdist_objects(api
  SOURCES ${api_sources}
  OPTIONS ${available_kernels} ${no_pairing} -fno-semantic-interposition)
segdist_objects(common SOURCES ${common_sources} platform/options.c platform/processor.c platform/threads.c)

if(MINGW)
  target_sources(segdist_common_objects PRIVATE platform/software_fma.c)
endif()
if(SEGDIST_INTERNAL_CHECKS)
  target_sources(segdist_common_objects PRIVATE platform/checks.c tree/validate.c)
endif()

add_library(segdist SHARED ${objects})
add_library(segdist_static STATIC ${objects})
foreach(library IN ITEMS segdist segdist_static)
  add_library(segdist::${library} ALIAS ${library})
  set_target_properties(${library} PROPERTIES OUTPUT_NAME segdist)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${library} PRIVATE Threads::Threads m)
endforeach()

set(version_script ${CMAKE_CURRENT_SOURCE_DIR}/segdist.map)
set_target_properties(segdist PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1 LINK_DEPENDS ${version_script})
target_link_options(segdist PRIVATE LINKER:--version-script=${version_script})
