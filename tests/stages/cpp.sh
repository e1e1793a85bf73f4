# segdist.hpp: its tests under GCC and Clang, the manual's C++ blocks, strict warnings, and clang-tidy.
needs "${test_libraries[@]}" g++ clang clang-tidy libclang-rt-dev libeigen3-dev

# tests_pass COMPILER STANDARD [CMAKE_ARGUMENT...]
tests_pass() {
    build_project "cpp/$1" tests/cpp -DSEGDIST_LIBRARY="$build/tests/src/libsegdist.so" \
        -DCMAKE_CXX_COMPILER="$1" -DCMAKE_CXX_STANDARD="$2" "${@:3}"
    run_ctest "cpp/$1"
}

# The checks that run nothing read every program as one file, since the standard headers take most of their time.
# The analyser looks into included sources only from a file with this name.
unified=$build/cpp/UnifiedSource.cpp
mkdir -p "$build/cpp"
for source in tests/cpp/*.cpp tests/package/consumer.cpp; do
    printf '#define main %s_main\n#include "%s" // NOLINT\n#undef main\n' "$(basename "$source" .cpp)" "$root/$source"
done >"$unified"
includes=(-Iinclude -isystem /usr/include/eigen3)

no_warnings() {
    printf '%s\n' 'g++ -std=c++20' 'clang++ -std=c++17' |
        xargs -P "$jobs" -I '{}' sh -c '{} "$@"' - -fsyntax-only @tests/cpp/warnings.txt "${includes[@]}" "$unified"
}

# In two halves at once. The analyser's budget for each function is cut, as a test has few branches of its own.
tidy() {
    printf '%s\0' '-clang-analyzer-*' '-bugprone-*,-cert-*,-misc-*,-performance-*,-portability-*,-readability-*' |
        xargs -0 -P "$jobs" -I '{}' clang-tidy --quiet --checks='{}' "$unified" -- -std=c++17 "${includes[@]}" \
            -Xclang -analyzer-config -Xclang max-nodes=4000
}

prerequisite "the suite builds" build_suite
check "GCC, C++17, with the manual" tests_pass g++ 17
check "Clang, C++20, with sanitizers" tests_pass clang++ 20 -DSANITIZERS=address,undefined -DTEST_MANUAL=OFF
check "the warnings of GCC at C++20 and Clang at C++17" no_warnings
check clang-tidy tidy
