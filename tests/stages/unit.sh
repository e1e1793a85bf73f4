# The unit tests on each instruction set that this processor runs, and the examples.
needs "${test_libraries[@]}"

prerequisite "the suite builds" build_suite
check "unit tests and examples" run_ctest tests -LE 'large|optional-tools'
show 'tests passed|Skipped\)'
