include(sources.cmake)

# SEGDIST_INTERNAL_CHECKS is private to tests/run: such a library counts its work, and aborts if an assertion fails.
if(SEGDIST_INTERNAL_CHECKS)
  add_compile_definitions(SEGDIST_INTERNAL_CHECKS)
endif()

set(objects "")
set(available_kernels "")
set(unfused "")
function(segdist_objects name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;OPTIONS")
  set(target segdist_${name}_objects)
  add_library(${target} OBJECT ${arg_SOURCES})
  target_include_directories(${target} PRIVATE . ../include)
  segdist_compile_options(${target})
  segdist_add_options(${target} ${arg_OPTIONS})
  set(objects ${objects} $<TARGET_OBJECTS:${target}> PARENT_SCOPE)
endfunction()

# Points arrive in registers, a coordinate each. The vectoriser would pair them up through memory.
set(no_pairing -fno-tree-slp-vectorize)

# A universal macOS build lists several, and so gets only the portable kernels.
if(APPLE AND CMAKE_OSX_ARCHITECTURES)
  set(processor "${CMAKE_OSX_ARCHITECTURES}")
elseif(CMAKE_C_SIMULATE_ID STREQUAL "MSVC")
  # Visual Studio leaves CMAKE_SYSTEM_PROCESSOR as the host's, whatever it builds for.
  set(processor "${CMAKE_C_COMPILER_ARCHITECTURE_ID}")
else()
  set(processor "${CMAKE_SYSTEM_PROCESSOR}")
endif()

# The kernels, once for each vocabulary in simd/. Only they get instruction-set flags.
if(processor MATCHES "^(x86_64|AMD64|amd64|x64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  set(available_kernels -DSEGDIST_HAS_AVX2_KERNELS)
  # Given FMA by a parent's -march, GCC 12's vectoriser fuses a rotation in spite of -ffp-contract=off.
  set(unfused -mno-fma -mno-fma4 -mno-avx512f)
  segdist_objects(fma SOURCES ${single_kernels} ${shared_kernels} OPTIONS -DSEGDIST_SIMD_FMA -mavx2 -mfma ${no_pairing})
  segdist_objects(avx2 SOURCES ${wide_kernels} OPTIONS -DSEGDIST_SIMD_AVX2 -mavx2 -mfma ${no_pairing})
  # SEGDIST_INTERNAL_NO_AVX512 is private to tests/run, which leaves out kernels that a build would never run.
  if(NOT SEGDIST_INTERNAL_NO_AVX512)
    list(APPEND available_kernels -DSEGDIST_HAS_AVX512_KERNELS)
    segdist_objects(avx512 SOURCES ${wide_kernels}
      OPTIONS -DSEGDIST_SIMD_AVX512 -mavx512f -mavx512dq -mavx512vl -mfma ${no_pairing})
    # In these releases 512-bit vectors are a feature of their own, which `zig cc` leaves off.
    if(CMAKE_C_COMPILER_ID STREQUAL "Clang" AND CMAKE_C_COMPILER_VERSION MATCHES "^(18|19|20)\\.")
      segdist_add_options(segdist_avx512_objects -mevex512)
    endif()
  endif()
elseif(processor MATCHES "^(aarch64|arm64|ARM64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  set(available_kernels -DSEGDIST_HAS_NEON_KERNELS)
  segdist_objects(neon SOURCES ${wide_kernels} OPTIONS -DSEGDIST_SIMD_NEON ${no_pairing})
endif()
segdist_objects(portable SOURCES ${single_kernels} ${wide_kernels} OPTIONS ${no_pairing} ${unfused})

segdist_objects(api
  SOURCES ${api_sources}
  OPTIONS ${available_kernels} ${no_pairing} $<$<NOT:$<PLATFORM_ID:Darwin,Emscripten,WASI,Windows>>:-fno-semantic-interposition>)
list(APPEND common_sources
  platform/heap.c platform/integer_fma.c platform/options.c platform/processor.c platform/software_fma.c
  platform/threads.c)
if(SEGDIST_INTERNAL_CHECKS)
  list(APPEND common_sources platform/checks.c tree/validate.c)
endif()
segdist_objects(common SOURCES ${common_sources} OPTIONS ${unfused})
segdist_spell_options(no_pairing ${no_pairing})
set_property(SOURCE segment/direction.c shape/outline.c APPEND PROPERTY COMPILE_OPTIONS ${no_pairing})

function(segdist_library name type)
  add_library(${name} ${type} ${objects})
  add_library(segdist::${name} ALIAS ${name})
  set_target_properties(${name} PROPERTIES OUTPUT_NAME segdist)
  target_include_directories(${name} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${name} PRIVATE ${system_libraries})
endfunction()

if(SEGDIST_BUILD_STATIC)
  segdist_library(segdist_static STATIC)
endif()
if(SEGDIST_BUILD_SHARED)
  segdist_library(segdist SHARED)
  set_target_properties(segdist PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1)
else()
  # segdist::segdist links in every build.
  add_library(segdist INTERFACE)
  add_library(segdist::segdist ALIAS segdist)
  target_link_libraries(segdist INTERFACE segdist_static)
endif()

# Microsoft's tools would call both the archive and the import library segdist.lib. The DLL keeps the name that
# MinGW gives it, so that either build serves a program which loads it by name.
if(CMAKE_C_SIMULATE_ID STREQUAL "MSVC")
  if(SEGDIST_BUILD_STATIC)
    set_target_properties(segdist_static PROPERTIES OUTPUT_NAME segdist_static)
  endif()
  if(SEGDIST_BUILD_SHARED)
    set_target_properties(segdist PROPERTIES PREFIX lib)
  endif()
endif()
