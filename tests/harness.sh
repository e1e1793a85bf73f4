# shellcheck shell=bash
# What the stages share: running and counting checks, and building. Sourced from the project's root.

root=$PWD
build=$root/build
logs=$build/logs
jobs=$(getconf _NPROCESSORS_ONLN)
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$jobs} CTEST_PARALLEL_LEVEL=$jobs
unset SEGDIST_ISA

# Several stages need the same compiler's objects with the same flags, each in a project of its own. The cache
# compiles them once. There are two such builds by GCC: the release, and one for debugging.
export CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_DIR=$build/ccache CCACHE_NOHASHDIR=1
rm -rf "$logs"
mkdir -p "$logs"

# shellcheck disable=SC2034 # for the stages
test_libraries=(libcmocka-dev libgmp-dev libmpfr-dev)

record() { printf '  %-5s %s\n' "$1" "$2" | tee -a "$logs/results"; }

# check DESCRIPTION COMMAND...
# Stops the command at its first error, and shows its output only then. Never call it left of && or in an if,
# where the shell ignores set -e.
check() {
    local description=$1 started=$SECONDS status
    shift
    log=$logs/$stage-${description//[^[:alnum:]]/_}.log
    (
        set -e -o pipefail
        shopt -s inherit_errexit
        "$@"
    ) >"$log" 2>&1 </dev/null
    status=$?
    if ((status == 0)); then
        record ok "$description ($((SECONDS - started)) s)"
    else
        tail -n 100 "$log"
        record FAIL "$description: see ${log#"$root"/}"
    fi
    return "$status"
}

# A check without which the rest of the stage would mean nothing.
prerequisite() {
    check "$@"
    # shellcheck disable=SC2181 # see check
    (($? == 0)) || exit 0
}

# Shows the lines of the last check's output that match a pattern.
show() { grep -E "$1" "$log" | sed 's/^/        /'; }

# Only one stage at a time may use apt.
needs() { (flock 9 && require_packages "$@") 9>"$logs/apt.lock" || exit; }

# The compiler is asked, not the library, whose own detection is under test.
processor_runs() {
    local -A macro=([portable]=__x86_64__ [avx2]=__AVX2__ [avx512]=__AVX512DQ__)
    [[ $(gcc -march=native -dM -E - </dev/null) == *"${macro[$1]}"* ]]
}

# A build that exists only to be run leaves out the kernels that this processor cannot run.
runnable_only=-DSEGDIST_INTERNAL_NO_AVX512=$(processor_runs avx512 && echo OFF || echo ON)

run_stage() {
    local stage=$1 started=$SECONDS
    echo "$stage"
    (
        # shellcheck source=/dev/null
        . "tests/stages/$stage.sh"
        exit 0
    )
    # shellcheck disable=SC2181 # see check
    (($? == 0)) || record FAIL "the stage $stage could not run"
    echo "  $stage took $((SECONDS - started)) s"
}

# Prints each stage's lines together when it ends, so that those of two lanes do not mingle.
run_lane() {
    local stage
    for stage; do
        run_stage "$stage" >"$logs/$stage.out" 2>&1
        cat "$logs/$stage.out"
    done
}

summarise() {
    local passed failed skipped
    passed=$(grep -c '^  ok' "$logs/results")
    failed=$(grep -c '^  FAIL' "$logs/results")
    skipped=$(grep -c '^  skip' "$logs/results")
    echo
    grep -v '^  ok' "$logs/results"
    printf '%d passed, %d failed' "$passed" "$failed"
    ((skipped == 0)) || printf ', %d skipped' "$skipped"
    echo
    ((failed == 0))
}

fail() {
    echo "$*" >&2
    return 1
}

# configure NAME SOURCE [CMAKE_ARGUMENT...] sets up build/NAME, for Ninja unless $generator names another.
configure() { cmake -G "${generator:-Ninja}" -B "$build/$1" -S "${@:2}"; }

compile() { cmake --build "$build/$1" --target "${@:2}"; }

build_project() {
    configure "$@"
    compile "$1" all
}

# run_ctest DIRECTORY [CTEST_ARGUMENT...], for a directory in build/.
run_ctest() { ctest --output-on-failure --no-tests=error --test-dir "$build/$1" "${@:2}"; }

# build_suite [CMAKE_ARGUMENT...], optimised as it ships, but with assertions and counters.
build_suite() {
    build_project tests . -DCMAKE_BUILD_TYPE=Release -DSEGDIST_BUILD_TESTS=ON -DSEGDIST_INTERNAL_CHECKS=ON \
        "$runnable_only" "$@"
}

# configure_sanitized NAME FLAGS [CMAKE_ARGUMENT...]. Instrumented kernels take minutes to compile if they are inlined.
configure_sanitized() {
    configure "$1" . -DSEGDIST_BUILD_TESTS=ON -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=None -DSEGDIST_INTERNAL_CHECKS=ON \
        "$runnable_only" -DCMAKE_C_FLAGS="-O1 -fno-inline -gline-tables-only -fno-sanitize-recover=all $2" "${@:3}"
}

# The tests and the fuzzers, under the address and undefined-behaviour sanitizers. Clang 14 optimises away the
# copies of structs that are passed by value, and its ASan then misreports them. So it is told to make none of its own, and to
# leave uses after scope to GCC, in the stage platforms.
build_asan() {
    local quirks='-mllvm -asan-redzone-byval-args=0 -fno-sanitize-address-use-after-scope'
    configure_sanitized asan "-fsanitize=address,undefined,float-cast-overflow $quirks" \
        -DSEGDIST_BUILD_FUZZERS=ON -DCMAKE_EXE_LINKER_FLAGS=-Wno-unused-command-line-argument
    compile asan all
}

# build_unit_tests NAME [CMAKE_ARGUMENT...]
build_unit_tests() {
    configure "$1" . -DSEGDIST_BUILD_TESTS=ON "${@:2}"
    compile "$1" tests/unit/all
}

# run_unit_tests NAME SCALE [CTEST_ARGUMENT...], where SCALE shrinks the generated input for slow builds.
run_unit_tests() { SEGDIST_TEST_SCALE=$2 run_ctest "$1/tests/unit" -LE large "${@:3}"; }
