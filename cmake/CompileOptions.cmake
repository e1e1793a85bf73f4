# The flags that the library's answers depend on. They come after a parent project's flags and so override
# them. SHELL: keeps each group whole, where CMake would drop a flag that the parent has already given.

function(segdist_compile_options target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
    C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON
    # Link-time optimisation could inline a kernel into code that has the parent's floating-point rules.
    INTERPROCEDURAL_OPTIMIZATION OFF)
  target_compile_options(${target} PRIVATE
    # The error bounds count every rounding, so nothing may be reordered or fused. Without errno, sqrt is
    # one instruction.
    "SHELL:-fno-fast-math -ffp-contract=off -fno-math-errno -fno-lto"
    # Clang goes on assuming that subnormals are flushed after -Ofast -fno-fast-math.
    $<$<C_COMPILER_ID:Clang,AppleClang>:-fdenormal-fp-math=ieee>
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
  # Linking with -ffast-math or -Ofast adds start-up code that flushes subnormals to zero in every process
  # that loads the result. Only a later -O level cancels -Ofast.
  target_link_options(${target} PRIVATE "SHELL:-fno-fast-math -fno-unsafe-math-optimizations -O2")
  if(MINGW)
    # Takes in MinGW's thread library, so that there is one DLL to ship.
    target_link_options(${target} PRIVATE -static)
  endif()
endfunction()
