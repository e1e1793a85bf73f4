# The same answers from each compiler, with and without optimisation, each x86 instruction set and thread count,
# on older processors, and inside a parent project whose flags would change them.
needs clang qemu-user
. tests/bits/checks.sh

# on_processor QEMU_CPU ISA: a request for AVX-512 must give way to what the processor has.
on_processor() { SEGDIST_ISA=avx512 prints_the_reference qemu-x86_64 -cpu "$1" "$reference/hash" "$2" 1; }

# chooses QEMU_CPU ISA
chooses() { qemu-x86_64 -cpu "$1" "$reference/hash" --isa | diff <(echo "$2") -; }

needs_every_feature() {
    local feature
    for feature in xsave avx avx2 fma; do
        chooses "Haswell,-$feature" portable
    done
    chooses Haswell avx2
}

# is_refused CAUSE COMMAND...
is_refused() {
    local output
    output=$("${@:2}" 2>&1) && fail "not refused: ${*:2}"
    grep -e "$1" <<<"$output"
}

check_requirements() { "$@" -std=c11 -fsyntax-only -x c src/platform/requirements.h; }

harmful_flags_are_refused() {
    local compiler
    is_refused 'error.*-mfpmath=sse' build_hash x87 -DCMAKE_C_COMPILER=gcc -DCMAKE_C_FLAGS=-mfpmath=387
    is_refused 'error.*-mfpmath=sse' check_requirements gcc -mfpmath=both
    is_refused 'error.*-ffast-math' check_requirements gcc -funsafe-math-optimizations
    is_refused 'error.*-fsingle-precision-constant' check_requirements gcc -fsingle-precision-constant
    for compiler in gcc clang; do
        check_requirements "$compiler" -m32 -msse2 -mfpmath=sse
        is_refused 'error.*-mfpmath=sse' check_requirements "$compiler" -m32 -msse -mno-sse2 -mfpmath=sse
        is_refused 'error.*-ffast-math' check_requirements "$compiler" -ffast-math
        is_refused 'error.*-fpack-struct' check_requirements "$compiler" -fpack-struct=4
    done
}

clang_cl_is_refused() {
    rm -rf "$build/bits/clang-cl"
    mkdir -p "$build/bits/clang-cl"
    ln -s "$(command -v clang)" "$build/bits/clang-cl/clang-cl"
    is_refused 'cannot be built by MSVC' configure bits/clang-cl . -DCMAKE_SYSTEM_NAME=Windows \
        -DCMAKE_C_COMPILER="$build/bits/clang-cl/clang-cl" -DCMAKE_C_COMPILER_WORKS=ON -DCMAKE_C_ABI_COMPILED=ON
}

prerequisite "the reference: gcc-O3, portable, one thread" make_reference
check_x86_isas gcc-O3 "$reference/hash"
check "the static library" same_bits portable 1 "$reference/hash_static"
for threads in 0 2 16; do
    check "$threads threads" same_bits portable "$threads" "$reference/hash"
done
check "an emulated processor without AVX" on_processor Nehalem portable
check "an emulated Hygon processor, with AVX2 and without AVX-512" on_processor Dhyana avx2
check "AVX2 is chosen only with all that it needs" needs_every_feature

compare_build gcc-O0 -DCMAKE_BUILD_TYPE=Debug

compare_reckless_build clang ''
check "flags that cannot be overridden are refused by name" harmful_flags_are_refused
check "clang-cl is refused by name" clang_cl_is_refused
