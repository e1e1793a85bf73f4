# Each libFuzzer target under the sanitizers, briefly and from a fixed seed, starting from its kept inputs.
needs clang libclang-rt-dev llvm "${test_libraries[@]}"

# libFuzzer adds what it finds to the first directory.
run_fuzzer() {
    local found=$build/asan/found/$1
    rm -rf "$found"
    mkdir -p "$found"
    "$build/asan/tests/fuzz/fuzz_$1" -seed=1 -runs=200 -artifact_prefix="$build/asan/" "$found" "tests/fuzz/kept/$1"
}

prerequisite "the fuzzers build" build_asan
for fuzzer in "$build"/asan/tests/fuzz/fuzz_*; do
    check "${fuzzer##*/}" run_fuzzer "${fuzzer##*/fuzz_}"
done
