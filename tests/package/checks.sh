# shellcheck shell=bash
# What a new user sees first.

# prints_the_distance COMMAND...
prints_the_distance() {
    local output
    output=$("$@") || fail "$output"
    grep -F 3.4785 <<<"$output"
}

# Runs the README's own cmake lines, in the current directory.
readme_demo_runs() { prints_the_distance bash -ec "$(grep '^cmake ' README.md)"; }
