# The same answers from each compiler, optimisation level, x86 instruction set and thread count, on older
# processors, and inside a parent project whose flags would change them.
needs clang make qemu-user
. tests/bits/checks.sh

# on_processor QEMU_CPU ISA: a request for AVX-512 must give way to what the processor has.
on_processor() { SEGDIST_ISA=avx512 prints_the_reference qemu-x86_64 -cpu "$1" "$reference/hash" "$2" 1; }

fast_math_program() { SEGDIST_ISA=portable prints_the_reference "$build/bits/$1/hash_static" portable 1 --reset-fenv; }

# No source asks for these instructions, so only a vectoriser can have made them.
has_no_fused_rotation() { diff /dev/null <(objdump -d "$build/bits/$1/hash_static" | grep -E 'vfm(addsub|subadd)'); }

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

compare_build gcc-O0 -DCMAKE_C_COMPILER=gcc -DCMAKE_C_FLAGS=-O0 -DSEGDIST_INTERNAL_CHECKS=ON
compare_build clang-O0 -DCMAKE_C_COMPILER=clang -DCMAKE_C_FLAGS=-O0

# compare_reckless_build COMPILER FLAGS puts the flags wherever a parent project can.
compare_reckless_build() {
    local name=$1-reckless fast='-Ofast -ffast-math -funsafe-math-optimizations -ffp-contract=fast'
    compare_build "$name" -DCMAKE_C_COMPILER="$1" -DCMAKE_UNITY_BUILD=ON -DINHERITED_OPTIONS="$fast" \
        -DCMAKE_C_FLAGS="$fast -masm=intel -funsigned-char -fshort-enums $2" -DCMAKE_SHARED_LINKER_FLAGS="$fast"
    check "$name, linked into the program" fast_math_program "$name"
    check "$name has no fused rotation" has_no_fused_rotation "$name"
}

# Makefiles and Ninja order the linker's flags differently.
generator='Unix Makefiles' compare_reckless_build gcc -march=native
compare_reckless_build clang ''
check "flags that cannot be overridden are refused by name" harmful_flags_are_refused
check "clang-cl is refused by name" clang_cl_is_refused
