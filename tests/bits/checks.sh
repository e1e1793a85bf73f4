# shellcheck shell=bash disable=SC2154 # the variables come from harness.sh
# Compares the hashes that two builds print. The reference is GCC's portable code on one thread.

reference=$build/bits/gcc-O3
# shellcheck disable=SC2034 # for the stages
arm_build=(--toolchain "$root/cmake/toolchains/aarch64-linux-gnu.cmake" -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS=-Werror)

# The overrides keep Wine from offering to download its .NET and browser engines.
export WINEPREFIX=$build/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='

# build_hash NAME [CMAKE_ARGUMENT...] builds in build/bits/NAME.
build_hash() { build_project "bits/$1" tests/bits "${@:2}"; }

make_reference() {
    build_hash gcc-O3 -DCMAKE_BUILD_TYPE=Release
    SEGDIST_ISA=portable "$reference/hash" portable 1 >"$reference/hashes"
    test -s "$reference/hashes"
}

prints_the_reference() { "$@" | diff --strip-trailing-cr "$reference/hashes" -; }

# same_bits ISA THREADS [EMULATOR...] PROGRAM
same_bits() { SEGDIST_ISA=$1 prints_the_reference "${@:3}" "$1" "$2"; }

# check_x86_isas DESCRIPTION [EMULATOR...] PROGRAM
check_x86_isas() {
    local isa
    for isa in portable avx2 avx512; do
        if processor_runs "$isa"; then
            check "$1, $isa" same_bits "$isa" 3 "${@:2}"
        else
            record skip "$1, $isa: this processor lacks it"
        fi
    done
}

# compare_build NAME [CMAKE_ARGUMENT...]
compare_build() {
    check "$1 builds" build_hash "$@"
    # shellcheck disable=SC2181 # see check
    (($? == 0)) || return 0
    check_x86_isas "$1" "$build/bits/$1/hash"
}

fast_math_program() { SEGDIST_ISA=portable prints_the_reference "$build/bits/$1/hash_static" portable 1 --reset-fenv; }

# No source asks for these instructions, so only a vectoriser can have made them.
has_no_fused_rotation() { diff /dev/null <(objdump -d "$build/bits/$1/hash_static" | grep -E 'vfm(addsub|subadd)'); }

# compare_reckless_build COMPILER FLAGS puts the flags wherever a parent project can.
compare_reckless_build() {
    local name=$1-reckless fast='-Ofast -ffast-math -funsafe-math-optimizations -ffp-contract=fast'
    compare_build "$name" -DCMAKE_C_COMPILER="$1" "$runnable_only" -DCMAKE_UNITY_BUILD=ON -DINHERITED_OPTIONS="$fast" \
        -DCMAKE_C_FLAGS="$fast -masm=intel -funsigned-char -fshort-enums $2" -DCMAKE_SHARED_LINKER_FLAGS="$fast"
    check "$name, linked into the program" fast_math_program "$name"
    check "$name has no fused rotation" has_no_fused_rotation "$name"
}
