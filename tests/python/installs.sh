# shellcheck shell=bash disable=SC2154 # the variables come from harness.sh
# Installs the Python package in clean environments outside the checkout.

work=$build/python
tools=$work/tools/bin
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
export PIP_DISABLE_PIP_VERSION_CHECK=1
unset PYTHONPATH

install_python_tools() {
    python3 -m venv "$work/tools"
    "$tools/pip" install --no-compile numpy -r tests/python/tools.txt
}

# clean_install NAME PIP_ARGUMENT... makes an environment, for $python if that is set.
clean_install() {
    "${python:-python3}" -m venv --without-pip "$outside/$1"
    "$tools/pip" --python "$outside/$1/bin/python" install --no-compile "${@:2}"
}

# run_in NAME PYTHON_ARGUMENT...
run_in() { (cd "$outside" && "$1/bin/python" "${@:2}"); }

make_sdist() { (cd src/python && "$tools/python" -c "import scikit_build_core.build as b; b.build_sdist('$outside')"); }

# These two routes compile everything again, from another directory, and need not optimise it.
unoptimised='CMAKE_C_FLAGS_RELEASE=;CMAKE_CXX_FLAGS_RELEASE=-DNDEBUG;SEGDIST_INTERNAL_NO_AVX512=ON'

# The repository has the working tree's files, committed or not. NumPy is the oldest that the package allows.
from_git() {
    local repository=$outside/repository
    git init --quiet "$repository"
    cp -r CMakeLists.txt .gitignore cmake include src "$repository"
    git -C "$repository" add .
    git -C "$repository" -c user.name=test -c user.email=test@example.com commit --quiet -m Test
    local -x TMPDIR=$outside SKBUILD_CMAKE_DEFINE=$unoptimised
    clean_install git "git+file://$repository#subdirectory=src/python" 'numpy==1.24.*'
    run_in git "$root/tests/python/smoke.py"
}

from_sdist() {
    make_sdist
    local -x TMPDIR=$outside SKBUILD_CMAKE_DEFINE=$unoptimised
    clean_install sdist "$outside"/segdist-*.tar.gz
    run_in sdist "$root/tests/python/smoke.py"
}

# from_manylinux PYTHON. That is later than the Python which builds the wheel, so it tries the stable ABI.
from_manylinux() {
    local python=$1 made=$build/manylinux/3.12/bin wheel
    rm -f src/python/dist/segdist-*-abi3-manylinux*.whl
    src/python/manylinux
    wheel=$(ls src/python/dist/segdist-*-cp312-abi3-*manylinux_2_17_x86_64*.whl)
    "$made/auditwheel" show "$wheel" | tr '\n' ' ' | grep 'platform tag: *"manylinux_2_17_x86_64"'
    "$tools/pip" install --no-compile abi3audit
    "$tools/abi3audit" --strict "$wheel"
    clean_install manylinux "$wheel"
    diff /dev/null <(objdump -p "$outside"/manylinux/lib/*/site-packages/segdist/_core.abi3.so | grep -E 'RPATH|RUNPATH')
    run_in manylinux "$root/tests/python/smoke.py"
    "$tools/pip" --python "$outside/manylinux/bin/python" install --no-compile -r tests/python/requirements.txt
    run_in manylinux -m pytest --quiet "$root/tests/python"
}
