# Programs linked against an earlier release still run, and the library defines no name but its own.
needs abigail-tools binutils
. tests/abi/checks.sh

shared=$build/abi/src/libsegdist.so
archive=$build/abi/src/libsegdist.a

only_adds_to_the_baseline() {
    tests/abi/dump "$shared" >"$build/abi/current.abi"
    # Without debug information abidiff compares no types, and passes.
    grep -q "class-decl name='segdist_point'" "$build/abi/current.abi" || fail "no types in $shared"
    abidiff --no-default-suppression --no-added-syms --suppressions tests/abi/growth.abignore \
        tests/abi/libsegdist.so.1.abi "$build/abi/current.abi"
}

# Version nodes are listed as absolute symbols.
shared_exports() {
    nm --dynamic --defined-only --without-symbol-versions "$shared" | awk '$2 != "A" { print $3 }' |
        exports_are_the_declared_functions
}

archive_is_prefixed() {
    local globals
    globals=$(nm --extern-only --defined-only --just-symbols "$archive")
    diff /dev/null <(grep -v '^segdist_' <<<"$globals")
}

# An assertion, a counter or a message would show as one of these.
never_aborts_or_prints() {
    diff /dev/null <(nm --undefined-only --just-symbols "$archive" | grep -E 'abort|assert|printf|puts|^f?write|segdist__work')
}

check "struct layouts and constants" layout_holds gcc
prerequisite "the library builds" build_project abi . -DCMAKE_BUILD_TYPE=Debug "$runnable_only"
check "abidiff finds only additions" only_adds_to_the_baseline
check "the exports are exactly the headers' functions" shared_exports
check "every global in the archive starts with segdist_" archive_is_prefixed
check "a debug build has no assertion, and cannot abort or print" never_aborts_or_prints
