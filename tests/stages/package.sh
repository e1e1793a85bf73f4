# The demo, the installation after a move, and a user's program built in each of the usual ways.
needs g++ make pkgconf binutils
. tests/package/checks.sh

work=$build/package
prefix=$work/moved
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
rm -rf "$work"

# Both build in build/release, so the library is compiled once.
demo_runs() {
    local -x CXX=no-such-compiler
    readme_demo_runs
    prints_the_distance cmake --workflow --preset demo
}

# As in the README, nothing is built between the demo and the installation.
install_and_move() {
    cmake --preset release -DCMAKE_INSTALL_LIBDIR=lib
    cmake --install "$build/release" --prefix "$work/installed"
    mv "$work/installed" "$prefix"
    diff /dev/null <(grep -rIF "$root" "$prefix")
}

# dynamic_entries TAG FILE
dynamic_entries() { objdump -p "$2" | awk -v tag="$1" '$1 == tag { print $2 }'; }

library_is_self_contained() {
    local library=$prefix/lib/libsegdist.so
    diff <(echo libsegdist.so.1) <(dynamic_entries SONAME "$library")
    diff /dev/null <(dynamic_entries NEEDED "$library" | grep -Ev '^lib(c|m|pthread)\.so\.')
}

headers_stand_alone() {
    local header strict=(-fsyntax-only -Wall -Wextra -Wpedantic -Wconversion -Werror)
    for header in "$prefix"/include/segdist/*.h; do
        cc -x c -std=c99 "${strict[@]}" "$header"
        c++ -x c++ -std=c++11 "${strict[@]}" "$header"
    done
    c++ -x c++ -std=c++17 "${strict[@]}" "$prefix/include/segdist/segdist.hpp"
}

# Each program in the directory gives the right answers, and is linked as its name says.
consumers_run() {
    local version language linkage program
    version=$(pkg-config --modversion segdist)
    for language in c cpp; do
        for linkage in shared static; do
            program=$1/${language}_$linkage
            "$program" | diff <(echo "headers $version, library $version: 3.4785 2.2136 0.3218") -
            if [[ $(dynamic_entries NEEDED "$program") == *libsegdist.so.1* ]]; then
                [[ $linkage == shared ]] || fail "$program needs the shared library"
            else
                [[ $linkage == static ]] || fail "$program does not use the shared library"
            fi
        done
    done
}

with_plain_flags() {
    mkdir "$work/plain"
    local -x CPATH=$prefix/include LIBRARY_PATH=$prefix/lib LD_LIBRARY_PATH=$prefix/lib
    local row compiler language standard
    for row in "cc c -std=c99" "c++ cpp -std=c++17"; do
        read -r compiler language standard <<<"$row"
        "$compiler" "$standard" "tests/package/consumer.$language" -o "$work/plain/${language}_shared" -lsegdist
        "$compiler" "$standard" "tests/package/consumer.$language" -o "$work/plain/${language}_static" \
            -static -lsegdist -lm -pthread
    done
    consumers_run "$work/plain"
}

# The README's line for a prefix of one's own.
with_rpath() {
    mkdir "$work/rpath"
    cp tests/package/consumer.c "$work/rpath/app.c"
    cd "$work/rpath" || return
    prefix=$prefix bash -ec "$(grep '^cc .*-rpath' "$root/README.md")"
    prints_the_distance env -u LD_LIBRARY_PATH ./a.out
}

with_pkg_config() {
    mkdir "$work/make"
    make -j "$jobs" -C "$work/make" -f "$root/tests/package/Makefile"
    consumers_run "$work/make"
}

# with_cmake DIRECTORY METHOD [CMAKE_ARGUMENT...]
with_cmake() {
    local directory=$work/$1
    build_project "package/$1" tests/package -DMETHOD="$2" -DCMAKE_BUILD_TYPE=Debug "$runnable_only" \
        -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${@:3}"
    consumers_run "$directory"
    echo "Nothing but the library and the consumer is compiled, and none of our flags reach the consumer:"
    diff /dev/null <(grep '"file"' "$directory/compile_commands.json" | grep -vE '/src/|/consumer\.c|/segdist(-build)?/')
    diff /dev/null <(grep '"command".*/consumer\.c' "$directory/compile_commands.json" | grep -E ' -[mfWO]')
    ctest --test-dir "$directory" --show-only | grep -x 'Total Tests: 0'
}

# install_variant NAME [CMAKE_ARGUMENT...] installs in $work/NAME. It reuses the parent project's objects.
install_variant() {
    build_project package/parent tests/package -DSEGDIST_BUILD_SHARED=ON -DSEGDIST_BUILD_STATIC=ON -DSEGDIST_INSTALL=ON \
        -DCMAKE_INSTALL_LIBDIR:PATH=lib -DCMAKE_INSTALL_INCLUDEDIR:PATH=include "${@:2}"
    cmake --install "$work/parent" --prefix "$work/$1"
}

# links_by_pc_file LIBDIR
links_by_pc_file() {
    local flags
    read -ra flags < <(PKG_CONFIG_PATH=$1/pkgconfig pkg-config --cflags --libs segdist)
    cc tests/package/consumer.c "${flags[@]}" -o "$work/by_pc_file"
    LD_LIBRARY_PATH=$1 prints_the_distance "$work/by_pc_file"
}

# only_one_library NAME OPTION_TO_TURN_OFF ABSENT_FILES
only_one_library() {
    install_variant "$1" "-D$2=OFF"
    prints_the_distance "$work/parent/c_shared"
    diff /dev/null <(find "$work/$1" -name "$3")
    links_by_pc_file "$work/$1/lib"
    build_project "package/$1-user" tests/package -DMETHOD=find_package -DCMAKE_PREFIX_PATH="$work/$1"
    prints_the_distance "$work/$1-user/c_shared"
}

installs_nothing() {
    install_variant nothing -DSEGDIST_INSTALL=OFF
    test ! -e "$work/nothing"
}

absolute_directories() {
    install_variant with-libdir -DCMAKE_INSTALL_LIBDIR:PATH="$work/libraries"
    links_by_pc_file "$work/libraries"
    # CMake refuses to export an include directory that is inside the source tree.
    headers=$(mktemp -d)
    trap 'rm -rf "$headers"' EXIT
    install_variant with-includedir -DCMAKE_INSTALL_INCLUDEDIR:PATH="$headers"
    links_by_pc_file "$work/with-includedir/lib"
}

check "the README's commands and the demo preset print the distance" demo_runs
prerequisite "the library installs, and names no path" install_and_move
check "the SONAME is right, and only libc, libm and pthreads are needed" library_is_self_contained
check "each C header compiles alone as C99 and C++11, and segdist.hpp as C++17" headers_stand_alone
check "plain -lsegdist" with_plain_flags
check "the README's rpath" with_rpath
check "a Makefile with pkg-config" with_pkg_config
check "CMake with find_package" with_cmake user find_package -DCMAKE_PREFIX_PATH="$prefix"
check "CMake with FetchContent" with_cmake parent FetchContent
check "CMake with add_subdirectory" with_cmake parent add_subdirectory
check "only the static library" only_one_library static SEGDIST_BUILD_SHARED 'libsegdist.so*'
check "only the shared library" only_one_library shared SEGDIST_BUILD_STATIC libsegdist.a
check "SEGDIST_INSTALL=OFF" installs_nothing
check "the .pc file with absolute directories" absolute_directories
