# Formatting and static analysis of all the project's code, and the library's warnings as errors.
needs clang clang-format clang-tidy cppcheck shellcheck python3 libsdl2-dev "${test_libraries[@]}" \
    g++ libbenchmark-dev libboost-dev libgeos-dev libcgal-dev libembree-dev libbox2d-dev \
    gcc-aarch64-linux-gnu libc6-dev-arm64-cross

code=(.ci bench cmake docs include src tests)

formatted() { find "${code[@]}" -regex '.*\.\(c\|cpp\|h\|hpp\)' -exec clang-format --dry-run --Werror {} +; }

# These are the flags of cmake/CompileOptions.cmake, on the release. The cache keeps a compiler's warnings with its
# objects, so this need compile nothing. The stage coverage has Clang's.
no_gcc_warnings() {
    local output
    rm -rf "$build/lint/gcc"
    output=$(build_project lint/gcc . -DCMAKE_BUILD_TYPE=Release 2>&1) || fail "$output"
    if grep -q 'warning:' <<<"$output"; then fail "$output"; fi
}

# The analyser's budget for each function is cut to a tenth. With all of it, this takes most of the stage's time.
tidy_each() {
    xargs -0 -P "$jobs" -I '{}' clang-tidy --quiet --extra-arg={-Xclang,-analyzer-config,-Xclang,max-nodes=20000} '{}' "$@" 2>&1 |
        sed '/warnings\? generated\.$/d'
}

# A file outside that build, as in tests/bits, gets the flags of its nearest neighbour. The stages cpp and
# python have the headers that their own C++ needs, and check it.
tidy() {
    configure lint/tidy . -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
        -DSEGDIST_BUILD_TESTS=ON -DSEGDIST_BUILD_FUZZERS=ON -DSEGDIST_BUILD_BENCHMARKS=ON -DSEGDIST_INTERNAL_CHECKS=ON
    find "${code[@]}" -regex '.*\.\(c\|cpp\)' -not -name '*_template.c' \
        -not -path 'src/python/*' -not -path 'tests/cpp/*' -not -name consumer.cpp -print0 | tidy_each -p "$build/lint/tidy"
}

# Every kernel with one vocabulary, and one kernel with each of the others.
tidy_kernels() {
    find src -name '*_template.c' -print0 | tidy_each -- -Iinclude -Isrc
    printf '%s\n' '-DSEGDIST_SIMD_FMA -mavx2 -mfma' '-DSEGDIST_SIMD_AVX2 -mavx2 -mfma' \
        '-DSEGDIST_SIMD_AVX512 -march=skylake-avx512' '-DSEGDIST_SIMD_NEON --target=aarch64-linux-gnu' |
        xargs -L 1 -P "$jobs" clang-tidy --quiet src/segment/point_template.c -- -Iinclude -Isrc
}

# The kernels have conditions that are constant only when they are compiled for one lane.
run_cppcheck() {
    configure lint/cppcheck . -DSEGDIST_INTERNAL_NO_AVX512=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    cppcheck --project="$build/lint/cppcheck/compile_commands.json" --file-filter="$root/src/*" -j "$jobs" \
        --enable=warning,style,performance,portability --inline-suppr --error-exitcode=1 --quiet \
        --suppress='knownConditionTrueFalse:*_template.*' --suppress='moduloofone:*_template.*'
}

run_shellcheck() {
    grep -rlZE '^(#!.*[/ ](ba)?sh$|# shellcheck shell=)' "${code[@]}" | xargs -0 shellcheck --external-sources
    # A stage sees the variables of the harness.
    shellcheck --external-sources --shell=bash --exclude=SC2154 tests/stages/*.sh
}

check clang-format formatted
check "the layout of src" python3 tests/lint/layout.py
check "GCC's warnings" no_gcc_warnings
check clang-tidy tidy
check "clang-tidy, kernels" tidy_kernels
check cppcheck run_cppcheck
check shellcheck run_shellcheck
