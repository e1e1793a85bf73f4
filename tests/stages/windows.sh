# 64-bit Windows by MinGW-w64: the layouts, the DLL's exports and imports, and the hash under Wine.
# The stage platforms runs this on both an unoptimised and an optimised build.
needs gcc-mingw-w64-x86-64-win32 wine wine64
. tests/abi/checks.sh
. tests/bits/checks.sh
. tests/package/checks.sh

target=x86_64-w64-mingw32
programs=$build/bits/windows
dll=$programs/libsegdist.dll

dll_exports() {
    "$target-objdump" -p "$dll" | sed -n '/^\[Ordinal\/Name Pointer\] Table/,/^$/ s/^\t\[ *[0-9]*\] //p' |
        exports_are_the_declared_functions
}

dll_imports() {
    "$target-objdump" -p "$dll" | sed -n 's/^\tDLL Name: //p' | sort | diff <(printf '%s\n' KERNEL32.dll msvcrt.dll) -
}

# As an MSVC user would, with lib.exe in the place of dlltool.
links_by_the_installed_def() {
    local prefix=$programs/installed
    rm -rf "$prefix"
    cmake --install "$programs" --prefix "$prefix"
    grep '^segdist_' "$prefix/lib/segdist.def" | exports_are_the_declared_functions
    "$target-dlltool" --input-def "$prefix/lib/segdist.def" --output-lib "$prefix/segdist.lib"
    "$target-gcc" -I"$prefix/include" tests/package/consumer.c "$prefix/segdist.lib" -o "$prefix/bin/consumer.exe"
    prints_the_distance wine "$prefix/bin/consumer.exe"
}

libraries_keep_their_names() { ls "$programs"/installed/{bin/libsegdist.dll,lib/libsegdist.dll.a,lib/libsegdist.a}; }

# That one rounds twice, and the hash's input might miss the difference in some file.
avoids_mingw_sqrt() { diff /dev/null <("$target-nm" -A --undefined-only "$programs/segdist/src/libsegdist.a" | grep -E ' sqrtf?$'); }

# The caller would do the work of threads that never started, so the hash cannot tell.
threads_run_together() {
    "$target-gcc" -std=c11 -Isrc tests/bits/rendezvous.c src/platform/threads.c -o "$programs/rendezvous.exe"
    wine "$programs/rendezvous.exe"
}

csharp_names_the_dll() { test -f "$programs/$(sed -n 's/.*const string Library = "\(.*\)";/\1/p' docs/examples/HitTest.cs).dll"; }

check "struct layouts and constants" layout_holds "$target-gcc"
prerequisite "the DLL and the hash build" build_hash windows -DCMAKE_BUILD_TYPE="${windows_build_type:-Release}" \
    "$runnable_only" -DCMAKE_C_FLAGS=-Werror \
    --toolchain "$root/cmake/toolchains/$target.cmake" \
    -DCMAKE_RUNTIME_OUTPUT_DIRECTORY="$programs" -DCMAKE_EXE_LINKER_FLAGS=-static
check "the exports are exactly the headers' functions" dll_exports
check "the DLL needs only what Windows has" dll_imports
check "a program links by the installed .def file" links_by_the_installed_def
check "the libraries keep their names" libraries_keep_their_names
check "no file calls MinGW's square root" avoids_mingw_sqrt
check "the threads run together" threads_run_together
check "the C# example names the DLL" csharp_names_the_dll
prerequisite "the Linux reference" make_reference
check_x86_isas "the same bits" wine "$programs/hash.exe"
check "the same bits, static" same_bits portable 1 wine "$programs/hash_static.exe"
wineserver --wait
