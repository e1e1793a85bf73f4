# shellcheck shell=bash disable=SC2154 # the variables come from harness.sh
# The library by clang-cl, for Microsoft's ABI, under Wine. Its parent project asks for /fp:fast.

clang_cl=$build/bits/clang-cl
clang_cl_toolchain=(--toolchain "$root/tests/bits/clang-cl-wine.cmake" -DCMAKE_BUILD_TYPE=Release)

# An option that clang-cl does not know would otherwise be dropped with a warning.
clang_cl_builds() {
    build_hash clang-cl "${clang_cl_toolchain[@]}" -DCMAKE_RUNTIME_OUTPUT_DIRECTORY="$clang_cl" \
        -DINHERITED_OPTIONS='/fp:fast -Werror=unknown-argument' "$runnable_only"
}

clang_cl_exports() {
    llvm-readobj --coff-exports "$clang_cl/libsegdist.dll" | sed -n 's/^ *Name: \(.\)/\1/p' | exports_are_the_declared_functions
}

# Beside the cost of big numbers, a call does not matter.
clang_cl_inlines_its_tests() {
    local symbols
    symbols=$(llvm-nm -A --undefined-only "$clang_cl/segdist/src/segdist_static.lib")
    diff /dev/null <(grep -E '_f?d(class|pcomp|sign)$' <<<"$symbols" | grep -vF big.c.obj)
}

clang_cl_installs() {
    local prefix=$clang_cl/installed linkage
    rm -rf "$prefix"
    cmake --install "$clang_cl" --prefix "$prefix"
    ls "$prefix"/{bin/libsegdist.dll,lib/segdist.lib,lib/segdist_static.lib}
    diff /dev/null <(grep -E -e '-lm|-pthread' "$prefix/lib/pkgconfig/segdist.pc")
    configure bits/clang-cl-user tests/package "${clang_cl_toolchain[@]}" -DMETHOD=find_package \
        -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_RUNTIME_OUTPUT_DIRECTORY="$prefix/bin"
    for linkage in shared static; do
        compile bits/clang-cl-user "c_$linkage"
        prints_the_distance wine "$prefix/bin/c_$linkage.exe"
    done
}

check_clang_cl() {
    check "clang-cl builds" clang_cl_builds
    # shellcheck disable=SC2181 # see check
    (($? == 0)) || return 0
    check_x86_isas clang-cl wine "$clang_cl/hash.exe"
    check "clang-cl, static" same_bits portable 3 wine "$clang_cl/hash_static.exe"
    check "clang-cl's exports" clang_cl_exports
    check "clang-cl calls nothing to classify a double" clang_cl_inlines_its_tests
    check "clang-cl's installation serves find_package" clang_cl_installs
    wineserver --wait
}
