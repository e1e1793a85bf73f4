# The unit tests and the C examples under the address and undefined-behaviour sanitizers, and the test of
# shared handles under the thread sanitizer.
needs clang libclang-rt-dev llvm "${test_libraries[@]}"

# No instruction set has threads of its own, and an unknown processor gets only the portable kernels.
build_tsan() {
    configure_sanitized tsan -fsanitize=thread -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=unknown
    compile tsan test_threads
}

prerequisite "the suite builds with ASan and UBSan" build_asan
# The portable kernels are the same source with one lane. The stage platforms sanitizes them.
SEGDIST_TEST_SCALE=0.05 check "ASan and UBSan" run_ctest asan -LE 'large|optional-tools' -E portable
show 'tests passed|Skipped\)'

prerequisite "the thread test builds with TSan" build_tsan
# With its default history, TSan forgets the earlier access of most races here, and reports nothing.
TSAN_OPTIONS=history_size=200 check "TSan" run_unit_tests tsan 0.1 -R '^threads'
show 'tests passed|Skipped\)'
