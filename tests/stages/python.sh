# The Python package: its installation from a wheel, its tests, the manual's snippets, the examples
# and the benchmark's answers; ruff and mypy on the project's Python, and clang-tidy on the binding.
needs g++ clang-tidy python3-dev python3-venv
. tests/python/installs.sh

export SKBUILD_BUILD_DIR=../../build/python/wheel

# Left alone, the build would use Python's name for the compiler, and so miss the release's objects in the cache.
from_wheel() {
    CC=${CC:-cc} CXXFLAGS=-Werror "$tools/pip" wheel --no-deps --no-build-isolation -w "$outside" src/python
    clean_install wheel "$outside"/segdist-*.whl
    run_in wheel "$root/tests/python/smoke.py"
}

# The stage platforms builds from it. An include that climbs out of the binding would work only in a checkout.
sdist_has_the_library() {
    make_sdist
    tar -xf "$outside"/segdist-*.tar.gz -C "$outside" --strip-components=1 --one-top-level=unpacked
    diff -r --exclude=python src "$outside/unpacked/libsegdist/src"
    diff /dev/null <(grep -rF '#include "../' "$outside/unpacked/binding")
    configure python/sdist "$outside/unpacked" --fresh -DPython_EXECUTABLE="$tools/python" \
        -Dnanobind_DIR="$("$tools/python" -m nanobind --cmake_dir)"
}

run_pytest() {
    "$tools/pip" --python "$outside/wheel/bin/python" install --no-compile -r tests/python/requirements.txt
    run_in wheel -m pytest --quiet "$root/tests/python"
}

benchmark_agrees() {
    cc -shared -o "$outside/libsegdist.so" -Wl,--whole-archive "$work/wheel/libsegdist/src/libsegdist.a" \
        -Wl,--no-whole-archive -lm -pthread
    run_in wheel "$root/bench/python/compare.py" "$outside/libsegdist.so" --points 20000 --features 100 --repeats 1
    run_in wheel "$root/bench/python/joins.py" --share 0.002 --features 100 --repeats 1
}

run_ruff() {
    "$tools/ruff" check .
    "$tools/ruff" format --diff src/python tests/python bench/python docs/examples
}

# Shapely, pandas and the other optional packages are not among the tools, and so count as untyped.
run_mypy() {
    local mypy=("$tools/mypy" --strict --ignore-missing-imports --cache-dir="$work/mypy")
    "${mypy[@]}" src/python/segdist
    find bench docs tests -name '*.py' -not -path 'tests/python/*' \
        -exec env MYPYPATH=src/python "${mypy[@]}" {} +
}

# One unit reads the headers once. The analyser follows the files that a unit of this name includes.
tidy_binding() {
    local nanobind python unit=$work/UnifiedSource.cpp
    nanobind=$("$tools/python" -m nanobind --include_dir)
    python=$("$tools/python" -c 'import sysconfig; print(sysconfig.get_path("include"))')
    printf '#include "%s" // NOLINT(bugprone-suspicious-include)\n' "$root"/src/python/binding/*.cpp >"$unit"
    clang-tidy --quiet --header-filter=binding/ "$unit" -- -std=c++17 -Iinclude -Isrc -isystem "$nanobind" -isystem "$python" \
        -Xclang -analyzer-config -Xclang max-nodes=10000
}

prerequisite "the tools install" install_python_tools
prerequisite "a wheel works in a clean environment" from_wheel
# These and the tests each keep one core busy.
{
    check ruff run_ruff
    check mypy run_mypy
    check clang-tidy tidy_binding
    check "the sdist has the C library" sdist_has_the_library
} &
check "the tests, snippets and examples" run_pytest
show '[0-9]+ passed'
check "the benchmark's answers agree" benchmark_agrees
wait
