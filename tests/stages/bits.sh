# The same answers from each compiler, optimisation level, x86 instruction set and thread count, on older
# processors, and inside a parent project whose flags would change them.
needs clang qemu-user
. tests/bits/checks.sh

# compare_build NAME [CMAKE_ARGUMENT...]
compare_build() {
    prerequisite "$1 builds" build_hash "$@"
    check_x86_isas "$1" "$build/bits/$1/hash"
}

# on_processor QEMU_CPU ISA: a request for AVX-512 must give way to what the processor has.
on_processor() { SEGDIST_ISA=avx512 prints_the_reference qemu-x86_64 -cpu "$1" "$reference/hash" "$2" 1; }

fast_math_program() { SEGDIST_ISA=portable prints_the_reference "$build/bits/$1/hash_static" portable 1 --reset-fenv; }

x87_is_refused() {
    local output
    output=$(build_hash x87 -DCMAKE_C_COMPILER=gcc -DCMAKE_C_FLAGS=-mfpmath=387 2>&1) && fail "it was built"
    grep '#error' <<<"$output"
}

prerequisite "the reference: gcc-O3, portable, one thread" make_reference
check_x86_isas gcc-O3 "$reference/hash"
check "the static library" same_bits portable 1 "$reference/hash_static"
for threads in 0 2 16; do
    check "$threads threads" same_bits portable "$threads" "$reference/hash"
done
check "an emulated processor without AVX" on_processor Nehalem portable
check "an emulated processor with AVX2 and without AVX-512" on_processor Haswell avx2

compare_build gcc-O0 -DCMAKE_C_COMPILER=gcc -DCMAKE_C_FLAGS=-O0 -DSEGDIST_INTERNAL_CHECKS=ON
compare_build clang-O0 -DCMAKE_C_COMPILER=clang -DCMAKE_C_FLAGS=-O0
compare_build clang-O3 -DCMAKE_C_COMPILER=clang -DCMAKE_C_FLAGS=-O3

reckless='-Ofast -ffast-math -funsafe-math-optimizations -ffp-contract=fast -march=native'
for compiler in gcc clang; do
    compare_build "$compiler-fast-math" -DCMAKE_C_COMPILER="$compiler" -DCMAKE_C_FLAGS="$reckless"
    check "$compiler-fast-math, linked into the program" fast_math_program "$compiler-fast-math"
done
check "x87 arithmetic is refused" x87_is_refused
