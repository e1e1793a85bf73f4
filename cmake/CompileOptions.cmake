# The flags that the library's answers depend on. They come after a parent project's flags and so override
# them. src/platform/requirements.h refuses those that are not overridden.
include(CheckLinkerFlag)

if(MSVC OR CMAKE_C_SIMULATE_ID STREQUAL "MSVC")
  message(FATAL_ERROR "libsegdist cannot be built by MSVC, clang-cl or Clang for the MSVC runtime, as it needs "
                      "POSIX threads and GCC's options. Build the DLL with MinGW-w64, and link to it through "
                      "the installed segdist.def.")
endif()

# Call it once the target has all its sources.
function(segdist_compile_options target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
    C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON
    # Link-time optimisation could inline a kernel into code that has the parent's floating-point rules.
    INTERPROCEDURAL_OPTIMIZATION OFF)

  # The error bounds count every rounding, so nothing may be reordered or fused. Without errno, sqrt is one
  # instruction.
  set(arithmetic -fno-fast-math -ffp-contract=off -fno-math-errno -fno-lto)
  if(CMAKE_C_COMPILER_ID MATCHES "Clang")
    # Clang goes on assuming that subnormals are flushed after -Ofast -fno-fast-math.
    list(APPEND arithmetic -fdenormal-fp-math=ieee)
  endif()
  # A source's options come last. A target's would precede those that it gets from link_libraries().
  get_target_property(sources ${target} SOURCES)
  set_property(SOURCE ${sources} PROPERTY COMPILE_OPTIONS ${arithmetic})

  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion -Wcast-qual -Wundef -Wvla
    -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wimplicit-fallthrough)
  if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    target_compile_options(${target} PRIVATE
      # GCC spills AVX registers with aligned moves, to a stack that Windows aligns to only 16 bytes.
      -Wa,-muse-unaligned-vector-move
      # MinGW's isnan and isfinite warn from their own unused branches.
      -Wno-float-conversion)
  endif()
endfunction()

function(segdist_link_options target)
  # Linking with -ffast-math, -Ofast or -mdaz-ftz adds start-up code that flushes subnormals to zero in every
  # process that loads the result. Only a later -O level cancels -Ofast. These go among the libraries, since
  # Makefiles put link options before CMAKE_SHARED_LINKER_FLAGS, and in one string, so that none is dropped
  # as a duplicate.
  check_linker_flag(C -mno-daz-ftz SEGDIST_HAS_DAZ_FTZ_FLAG)
  set(keep_subnormals "-fno-fast-math -fno-unsafe-math-optimizations -O2")
  if(SEGDIST_HAS_DAZ_FTZ_FLAG)
    string(APPEND keep_subnormals " -mno-daz-ftz")
  endif()
  target_link_libraries(${target} PRIVATE ${keep_subnormals})
  if(MINGW)
    # Takes in MinGW's thread library, so that there is one DLL to ship.
    target_link_options(${target} PRIVATE -static)
  endif()
endfunction()
