# Each libFuzzer target, briefly and from a fixed seed.
needs clang libclang-rt-dev llvm "${test_libraries[@]}"

fuzzers=(fuzz_segment fuzz_index fuzz_path fuzz_search fuzz_cast fuzz_farthest fuzz_edits fuzz_region fuzz_shape
    fuzz_frame fuzz_smooth fuzz_joins)

build_fuzzers() {
    configure fuzz . -DSEGDIST_BUILD_TESTS=ON -DSEGDIST_BUILD_FUZZERS=ON -DCMAKE_C_COMPILER=clang \
        -DSEGDIST_INTERNAL_CHECKS=ON -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS='-O1 -fno-inline'
    compile fuzz "${fuzzers[@]}"
}

prerequisite "the fuzzers build" build_fuzzers
for fuzzer in "${fuzzers[@]}"; do
    check "$fuzzer" "$build/fuzz/tests/fuzz/$fuzzer" -seed=1 -runs=500 -artifact_prefix="$build/fuzz/"
done
