# The Python package: its installation from a wheel and from Git, its tests, the manual's snippets, the examples
# and the benchmark's answers; ruff and mypy on the project's Python, and clang-tidy on the binding.
needs g++ git clang-tidy python3-dev python3-venv

work=$build/python
tools=$work/tools/bin
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
export PIP_DISABLE_PIP_VERSION_CHECK=1
unset PYTHONPATH

export SKBUILD_BUILD_DIR=../../build/python/wheel

install_tools() {
    python3 -m venv "$work/tools"
    "$tools/pip" install --no-compile numpy -r tests/python/tools.txt
}

# clean_install NAME PIP_ARGUMENT... makes an environment outside the checkout.
clean_install() {
    python3 -m venv --without-pip "$outside/$1"
    "$tools/pip" --python "$outside/$1/bin/python" install --no-compile "${@:2}"
}

# run_in NAME PYTHON_ARGUMENT...
run_in() { (cd "$outside" && "$1/bin/python" "${@:2}"); }

from_wheel() {
    CXXFLAGS=-Werror "$tools/pip" wheel --no-deps --no-build-isolation -w "$outside" src/python
    clean_install wheel "$outside"/segdist-*.whl
    run_in wheel "$root/tests/python/smoke.py"
}

# The repository has the working tree's files, committed or not. NumPy is the oldest that the package allows.
from_git() {
    local repository=$outside/repository
    git init --quiet "$repository"
    cp -r CMakeLists.txt .gitignore cmake include src "$repository"
    git -C "$repository" add .
    git -C "$repository" -c user.name=test -c user.email=test@example.com commit --quiet -m Test
    # Everything is compiled again, from another directory, and need not be optimised.
    local -x TMPDIR=$outside
    local -x SKBUILD_CMAKE_DEFINE='CMAKE_C_FLAGS_RELEASE=;CMAKE_CXX_FLAGS_RELEASE=-DNDEBUG;SEGDIST_INTERNAL_NO_AVX512=ON'
    clean_install git "git+file://$repository#subdirectory=src/python" 'numpy==1.24.*'
    run_in git "$root/tests/python/smoke.py"
}

no_sdist() {
    cd src/python || return
    if "$tools/python" -c "import scikit_build_core.build as b; b.build_sdist('$outside')" &>"$outside/refusal"; then
        fail "an sdist was made"
    fi
    grep 'has no sdist' "$outside/refusal"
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
    clang-tidy --quiet --header-filter=binding/ "$unit" -- -std=c++17 -Iinclude -isystem "$nanobind" -isystem "$python" \
        -Xclang -analyzer-config -Xclang max-nodes=10000
}

prerequisite "the tools install" install_tools
prerequisite "a wheel works in a clean environment" from_wheel
# These and the tests each keep one core busy.
{
    check ruff run_ruff
    check mypy run_mypy
    check clang-tidy tidy_binding
    check "an sdist is refused" no_sdist
    check "an installation from Git works" from_git
} &
check "the tests, snippets and examples" run_pytest
show '[0-9]+ passed'
check "the benchmark's answers agree" benchmark_agrees
wait
