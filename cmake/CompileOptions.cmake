# The flags that the library's answers depend on. They come after a parent project's flags and so override
# them. src/platform/requirements.h refuses those that are not overridden.
include(CheckLinkerFlag)

if(MSVC AND NOT CMAKE_C_COMPILER_ID MATCHES "Clang")
  message(FATAL_ERROR
    "libsegdist cannot be built by cl.exe. Use clang-cl: add \"C++ Clang tools for Windows\" in the Visual Studio "
    "Installer, and configure a new build directory with -T ClangCL, or for Ninja with -DCMAKE_C_COMPILER=clang-cl. "
    "A project that stays with cl.exe can link the installed result, through find_package(segdist).")
endif()

# Sets `result` to GCC's options as this compiler takes them. Unless they follow /clang:, clang-cl drops some with
# only a warning, -ffp-contract=off among them, and reads -Wall as -Weverything.
function(segdist_spell_options result)
  set(options ${ARGN})
  if(MSVC)
    list(TRANSFORM options PREPEND /clang: REGEX "^-[fmW]")
  endif()
  set(${result} ${options} PARENT_SCOPE)
endfunction()

function(segdist_add_options target)
  segdist_spell_options(options ${ARGN})
  target_compile_options(${target} PRIVATE ${options})
endfunction()

# Sets `result` to options that add -fno-inline wherever a target is compiled at -Og, which no macro reveals. There GCC
# learns where a function pointer leads only after it has stopped inlining, and fails if that function must be inlined.
function(segdist_no_inlining_at_og result target)
  set(options "")
  get_target_property(inherited ${target} COMPILE_OPTIONS)
  if(inherited MATCHES "-Og")
    # This keeps any condition that the parent has put round it.
    string(REPLACE "-Og" "-fno-inline" options "${inherited}")
  endif()
  foreach(config IN ITEMS "${CMAKE_BUILD_TYPE}" ${CMAKE_CONFIGURATION_TYPES})
    string(TOUPPER "${config}" suffix)
    # Only the last -O counts.
    if("${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${suffix}}" MATCHES ".*-O(.)" AND CMAKE_MATCH_1 STREQUAL "g")
      list(APPEND options $<$<CONFIG:${config}>:-fno-inline>)
    endif()
  endforeach()
  set(${result} "${options}" PARENT_SCOPE)
endfunction()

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
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    segdist_no_inlining_at_og(no_inlining ${target})
    target_compile_options(${target} PRIVATE ${no_inlining})
  endif()
  segdist_spell_options(arithmetic ${arithmetic})
  # A source's options come last. A target's would precede those that it gets from link_libraries().
  get_target_property(sources ${target} SOURCES)
  set_property(SOURCE ${sources} PROPERTY COMPILE_OPTIONS ${arithmetic})

  segdist_add_options(${target}
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion -Wcast-qual -Wundef -Wvla
    -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wimplicit-fallthrough)
  if(CMAKE_C_SIMULATE_ID STREQUAL "MSVC")
    # Microsoft's headers call getenv deprecated.
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
    # In this ABI every enum is signed.
    segdist_add_options(${target} -Wno-sign-conversion)
  elseif(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    target_compile_options(${target} PRIVATE
      # GCC spills AVX registers with aligned moves, to a stack that Windows aligns to only 16 bytes.
      -Wa,-muse-unaligned-vector-move
      # MinGW's isnan and isfinite warn from their own unused branches.
      -Wno-float-conversion)
  endif()
endfunction()

function(segdist_link_options target)
  # Microsoft's linker takes none of these flags, and needs none.
  if(CMAKE_C_SIMULATE_ID STREQUAL "MSVC")
    return()
  endif()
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
    # Takes in GCC's support library, so that there is one DLL to ship.
    target_link_options(${target} PRIVATE -static)
  endif()
endfunction()
