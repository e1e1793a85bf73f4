# The hash on more processors, C libraries, compilers and optimisation levels; the unit tests on Arm; the link for
# macOS; clang-cl; an old CMake; the Python package from Git, from an sdist and as a manylinux wheel.
# It is slow and takes tools from conda-forge, so `tests/run all` leaves it out. It needs micromamba.
needs gcc-arm-linux-gnueabihf libc6-dev-armhf-cross gcc-riscv64-linux-gnu libc6-dev-riscv64-cross \
    gcc-i686-linux-gnu libc6-dev-i386-cross musl-tools qemu-user nodejs llvm make clang \
    gcc-aarch64-linux-gnu libc6-dev-arm64-cross emscripten gcc-arm-none-eabi libnewlib-arm-none-eabi \
    clang-tools-14 lld-14 libwine-dev wine wine64 g++ git python3-dev python3-venv "${test_libraries[@]/%/:arm64}"
. tests/abi/checks.sh
. tests/bits/checks.sh
. tests/package/checks.sh
. tests/bits/clang-cl.sh
. tests/python/installs.sh

environments=$build/tools

# conda_environment NAME PACKAGE...
conda_environment() {
    test -d "$environments/$1/bin" || micromamba create --yes --prefix "$environments/$1" --override-channels -c conda-forge "${@:2}"
}

install_tools() {
    conda_environment zig zig=0.15
    conda_environment cmake cmake=3.22
    conda_environment newest gcc_linux-64 clang
    conda_environment python python=3.13
    install_python_tools
}

# on_processor QEMU_CPU ISA: a request for AVX-512 must give way to what the processor has.
on_processor() { SEGDIST_ISA=avx512 prints_the_reference qemu-x86_64 -cpu "$1" "$reference/hash" "$2" 1; }

# on_linux TRIPLE EMULATOR FLAGS
on_linux() {
    build_hash "$1" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR="${1%%-*}" -DCMAKE_C_COMPILER="$1-gcc" \
        -DCMAKE_C_FLAGS="-O2 $3" -DCMAKE_EXE_LINKER_FLAGS=-static -DSEGDIST_BUILD_SHARED=OFF
    same_bits portable 3 "$2" "$build/bits/$1/hash"
}

riscv_uses_its_fma() {
    local symbols
    symbols=$(llvm-nm --undefined-only "$build/bits/riscv64-linux-gnu/segdist/src/libsegdist.a")
    diff /dev/null <(grep -wE 'fma|segdist__software_fma' <<<"$symbols")
}

# with_zig TARGET SYSTEM PROCESSOR [CMAKE_ARGUMENT...]
with_zig() {
    local -x CC="$environments/zig/bin/zig cc -target $1" ZIG_GLOBAL_CACHE_DIR=$environments/zig-cache
    build_hash "$1" -DCMAKE_SYSTEM_NAME="$2" -DCMAKE_SYSTEM_PROCESSOR="$3" \
        -DCMAKE_AR="$(command -v llvm-ar)" -DCMAKE_RANLIB="$(command -v llvm-ranlib)" "${@:4}"
}

# WASI starts no threads, so the caller does all the work.
on_webassembly() {
    with_zig wasm32-wasi WASI wasm32 -DCMAKE_C_FLAGS=-O2
    same_bits portable 3 node --experimental-wasi-unstable-preview1 tests/bits/run_wasi.mjs "$build/bits/wasm32-wasi/hash"
}

# Debian's Emscripten needs Debian's modules, which a Node.js from elsewhere does not look for.
export NODE_PATH=/usr/share/nodejs

# That Emscripten would load a program by fetch, which cannot read a file.
run_in_node() { node --no-experimental-fetch "$@"; }

with_emscripten() {
    emcmake cmake -G Ninja -S tests/bits -B "$build/bits/emscripten" \
        -DCMAKE_EXE_LINKER_FLAGS='-sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME'
    compile bits/emscripten hash
    same_bits portable 3 run_in_node "$build/bits/emscripten/hash.js"
}

emscripten_threads_run_together() {
    emcc -std=c11 -pthread -sPROXY_TO_PTHREAD -sINITIAL_MEMORY=64MB -sEXIT_RUNTIME -Isrc \
        tests/bits/rendezvous.c src/platform/threads.c -o "$build/bits/emscripten/rendezvous.js"
    run_in_node "$build/bits/emscripten/rendezvous.js"
}

# This has neither shared libraries nor threads. Its C library, newlib 3.3, builds aligned_alloc on a posix_memalign that it
# lacks, so the archive is not linked.
builds_for_bare_metal() {
    build_project bare-metal . -DCMAKE_SYSTEM_NAME=Generic -DCMAKE_SYSTEM_PROCESSOR=arm -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_C_COMPILER=arm-none-eabi-gcc -DCMAKE_C_FLAGS=-mcpu=cortex-m7 -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY
    diff /dev/null <(llvm-nm --undefined-only "$build/bare-metal/src/libsegdist.a" | grep pthread)
}

# links_for_macos TARGET PROCESSOR. Zig's linker adds two symbols of its own to every library.
links_for_macos() {
    with_zig "$1" Darwin "$2" -DCMAKE_C_FLAGS='-O0 -fno-sanitize=undefined' \
        -DCMAKE_INSTALL_NAME_TOOL="$(llvm-config --bindir)/llvm-install-name-tool"
    llvm-nm --extern-only --defined-only --just-symbol-name "$build/bits/$1/segdist/src/libsegdist.dylib" |
        sed 's/^_//' | grep -vxE '__dso_handle|_mh_dylib_header' | exports_are_the_declared_functions
}

# In a copy, as the README's commands build in build/release.
with_old_cmake() {
    local copy=$build/old-cmake
    rm -rf "$copy"
    mkdir "$copy"
    cp -r CMakeLists.txt CMakePresets.json README.md cmake docs include pkgconfig src "$copy"
    cd "$copy" || return
    local -x PATH=$environments/cmake/bin:$PATH CMAKE_BUILD_TYPE=Debug
    readme_demo_runs
    cmake --install build/release --prefix "$copy/installed"
}

prerequisite "the tools install" install_tools
prerequisite "the x86-64 reference" make_reference
check "an emulated processor without AVX" on_processor Nehalem portable
check "an emulated Hygon processor, with AVX2 and without AVX-512" on_processor Dhyana avx2
check "WebAssembly" on_webassembly
check "Emscripten" with_emscripten
check "Emscripten's threads run together" emscripten_threads_run_together
check "bare metal builds, without threads" builds_for_bare_metal
check "macOS on Arm links, with the same exports" links_for_macos aarch64-macos arm64
check "macOS on x86-64 links, with the same exports" links_for_macos x86_64-macos x86_64
check "32-bit Arm" on_linux arm-linux-gnueabihf qemu-arm ''
check "64-bit RISC-V" on_linux riscv64-linux-gnu qemu-riscv64 ''
check "RISC-V uses its fma instruction" riscv_uses_its_fma
check "i686 with SSE2" on_linux i686-linux-gnu qemu-i386 '-msse2 -mfpmath=sse'
check "the README's commands with CMake 3.22" with_old_cmake
check_clang_cl

check "Python: an installation from Git" from_git
check "Python: an installation from an sdist" from_sdist
check "Python: a manylinux wheel, under a later Python" from_manylinux "$environments/python/bin/python"

compare_build musl-Os -DCMAKE_C_COMPILER=musl-gcc -DCMAKE_C_FLAGS=-Os
compare_build gcc-Og -DCMAKE_C_COMPILER=gcc -DCMAKE_C_FLAGS=-Og
compare_build newest-gcc -DCMAKE_C_COMPILER="$environments/newest/bin/x86_64-conda-linux-gnu-gcc" -DCMAKE_C_FLAGS=-O3
compare_build newest-clang -DCMAKE_C_COMPILER="$environments/newest/bin/clang" -DCMAKE_C_FLAGS=-O3
compare_build gcc-O1 -DCMAKE_C_COMPILER=gcc -DCMAKE_C_FLAGS=-O1
compare_build clang-O0 -DCMAKE_C_COMPILER=clang -DCMAKE_C_FLAGS=-O0
compare_reckless_build clang ''
# Makefiles and Ninja order the linker's flags differently.
generator='Unix Makefiles' compare_reckless_build gcc -march=native

check "the unit tests build with GCC's ASan" build_unit_tests gcc-asan -DCMAKE_BUILD_TYPE=None \
    -DSEGDIST_INTERNAL_NO_AVX512=ON -DCMAKE_C_FLAGS='-Og -fno-inline -g1 -fsanitize=address'
check "GCC's ASan, with uses after scope and on every instruction set" run_unit_tests gcc-asan 0.02

check "64-bit Arm builds" build_hash arm-O3 "${arm_build[@]}"
for isa in portable neon; do
    check "64-bit Arm, $isa" same_bits "$isa" 3 qemu-aarch64 "$build/bits/arm-O3/hash"
done
check "the unit tests build for Arm" build_unit_tests arm "${arm_build[@]}"
# A single query under NEON is the portable code, so these cover that too. Threads and allocation have no
# code of their own for Arm.
check "the unit tests on Arm" run_unit_tests arm 0.05 -R 'neon|dispatch' -E 'thread|allocation'
show 'tests passed|Skipped\)'

# Unoptimised, MinGW calls its own square root unless the library prevents that.
# shellcheck disable=SC2034 # the stage windows reads it
for windows_build_type in None Release; do
    # shellcheck source=/dev/null
    . tests/stages/windows.sh
done
