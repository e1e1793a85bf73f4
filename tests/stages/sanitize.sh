# The unit tests and the C examples under the address and undefined-behaviour sanitizers, and the test of
# shared handles under the thread sanitizer.
needs clang libclang-rt-dev llvm "${test_libraries[@]}"

# configure_sanitized NAME SANITIZERS COMPILER
# Instrumented kernels take minutes to compile if they are inlined.
configure_sanitized() {
    configure "$1" . -DSEGDIST_BUILD_TESTS=ON -DCMAKE_C_COMPILER="$3" -DCMAKE_BUILD_TYPE=Debug -DSEGDIST_INTERNAL_CHECKS=ON \
        -DCMAKE_C_FLAGS="-O1 -fno-inline -fsanitize=$2 -fno-sanitize-recover=all"
}

# Clang 14's ASan, when optimising, misreports structs that are passed by value.
build_asan() {
    configure_sanitized asan address,undefined,float-cast-overflow gcc
    compile asan all
}

build_tsan() {
    configure_sanitized tsan thread clang
    compile tsan test_threads
}

prerequisite "the suite builds with ASan and UBSan" build_asan
SEGDIST_TEST_SCALE=0.05 check "ASan and UBSan" run_ctest asan -LE 'large|optional-tools'
show 'tests passed|Skipped\)'

prerequisite "the thread test builds with TSan" build_tsan
# With its default history, TSan forgets the earlier access of most races here, and reports nothing.
TSAN_OPTIONS=history_size=200 check "TSan" run_unit_tests tsan 0.1 -R '^threads'
show 'tests passed|Skipped\)'
