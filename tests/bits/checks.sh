# shellcheck shell=bash disable=SC2154 # build comes from harness.sh
# Compares the hashes that two builds print. The reference is GCC's portable code on one thread.

reference=$build/bits/gcc-O3

# build_hash NAME [CMAKE_ARGUMENT...] builds in build/bits/NAME.
build_hash() { build_project "bits/$1" tests/bits "${@:2}"; }

make_reference() {
    build_hash gcc-O3 -DCMAKE_C_COMPILER=gcc -DCMAKE_C_FLAGS=-O3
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

# The compiler is asked, not the library, whose own detection is under test.
processor_runs() {
    local -A macro=([portable]=__x86_64__ [avx2]=__AVX2__ [avx512]=__AVX512DQ__)
    [[ $(gcc -march=native -dM -E - </dev/null) == *"${macro[$1]}"* ]]
}

# compare_build NAME [CMAKE_ARGUMENT...]
compare_build() {
    check "$1 builds" build_hash "$@"
    # shellcheck disable=SC2181 # see check
    (($? == 0)) || return 0
    check_x86_isas "$1" "$build/bits/$1/hash"
}
