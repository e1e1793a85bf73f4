# The same answers from each compiler, with and without optimisation, each x86 instruction set and thread count,
# with other systems' heaps and threads, and inside a parent project whose flags would change them.
needs clang qemu-user
. tests/bits/checks.sh

# chooses QEMU_CPU ISA
chooses() { qemu-x86_64 -cpu "$1" "$reference/hash" --isa | diff <(echo "$2") -; }

needs_every_feature() {
    local feature
    for feature in xsave avx avx2 fma; do
        chooses "Haswell,-$feature" portable
    done
    chooses Haswell avx2
    SEGDIST_ISA=avx512 chooses Dhyana avx2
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

cl_exe_is_refused() {
    is_refused '-T ClangCL' cmake -DMSVC=ON -DCMAKE_C_COMPILER_ID=MSVC -P cmake/CompileOptions.cmake
}

# with_platform NAME FLAG... links the reference's hash, with its heap and threads compiled again under those flags.
with_platform() {
    gcc -std=c11 -Wall -Wextra -Werror -Isrc "${@:2}" src/platform/{heap,threads}.c -o "$reference/$1" \
        "$reference"/CMakeFiles/hash_objects.dir/*.o "$reference/segdist/src/libsegdist.a" -lm -pthread
    same_bits portable 3 "$reference/$1"
}

# lacks_symbols PATTERN FILE
lacks_symbols() { diff /dev/null <(nm --undefined-only "$2" | grep -E "$1"); }

as_on_android() {
    with_platform android -D__ANDROID__
    lacks_symbols 'aligned_alloc|pthread_setcancelstate' "$reference/android"
    nm "$reference/android" | grep pthread_create
}

as_without_threads() {
    with_platform no-threads -D__EMSCRIPTEN__
    lacks_symbols pthread_ "$reference/no-threads"
}

as_on_macos() {
    gcc -std=c11 -Wall -Wextra -Werror -Isrc -D__APPLE__ -Itests/bits/macos tests/bits/macos/avx512.c -o "$reference/macos"
    "$reference/macos"
}

prerequisite "the reference: gcc-O3, portable, one thread" make_reference
check_x86_isas gcc-O3 "$reference/hash"
check "the static library" same_bits portable 1 "$reference/hash_static"
for threads in 0 2 16; do
    check "$threads threads" same_bits portable "$threads" "$reference/hash"
done
check "AVX2 is chosen only with all that it needs" needs_every_feature
check "Android's heap and threads, on glibc" as_on_android
check "a system without threads" as_without_threads
check "AVX-512 on macOS, by a mock of its kernel" as_on_macos

compare_build gcc-O0 -DCMAKE_BUILD_TYPE=Debug "$runnable_only"

# The stage platforms repeats this with inlining, which takes twice as long to compile.
compare_reckless_build clang -fno-inline
check "flags that cannot be overridden are refused by name" harmful_flags_are_refused
check "cl.exe is told to use clang-cl" cl_exe_is_refused
