# The unit tests and the C examples under the address and undefined-behaviour sanitizers, and the tests with
# threads under the thread sanitizer.
needs clang libclang-rt-dev llvm "${test_libraries[@]}"

# build_sanitized NAME SANITIZERS
build_sanitized() {
    build_project "$1" . -DSEGDIST_BUILD_TESTS=ON -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=Debug \
        -DCMAKE_C_FLAGS="-fsanitize=$2 -fno-sanitize-recover=all"
}

prerequisite "the suite builds with ASan and UBSan" build_sanitized asan address,undefined
SEGDIST_TEST_SCALE=0.1 check "ASan and UBSan" run_ctest asan -LE 'large|optional-tools'
show 'tests passed|Skipped\)'

prerequisite "the suite builds with TSan" build_sanitized tsan thread
check "TSan" run_unit_tests tsan 0.1 -R threads
show 'tests passed|Skipped\)'
