# abi, bits and package are not here: tests/run builds them, each in several ways.
option(SEGDIST_BUILD_FUZZERS "Build the libFuzzer targets (needs Clang)" OFF)

add_subdirectory(support)
add_subdirectory(unit)
add_subdirectory(platform)
add_subdirectory(tools)
add_subdirectory(examples)
if(SEGDIST_BUILD_FUZZERS)
  add_subdirectory(fuzz)
endif()
