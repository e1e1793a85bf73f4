# The tests that need much memory or time, and the examples in C# and in a window.
needs "${test_libraries[@]}" libsdl2-dev xvfb xdotool x11-apps mono-mcs mono-runtime

prerequisite "the suite builds" build_suite -DSEGDIST_REQUIRE_OPTIONAL_TOOLS=ON
check "large input" run_ctest tests -L large
show 'tests passed|Skipped\)'
check "SDL2 and C# examples" run_ctest tests -L optional-tools
show 'tests passed|Skipped\)'
