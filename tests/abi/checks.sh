# shellcheck shell=bash
# The ABI checks that apply to every platform.

# layout_holds COMPILER
layout_holds() { "$1" -std=c11 -fsyntax-only -Iinclude tests/abi/layout.c; }

# Reads the names of a library's exports, one a line.
exports_are_the_declared_functions() {
    local declared
    declared=$(cat include/segdist/*.h | cc -E -P -Iinclude/segdist - | grep -o 'segdist_[a-z0-9_]*(' | tr -d '(')
    sort | diff --unified=0 --label declared <(sort -u <<<"$declared") --label exported -
}
