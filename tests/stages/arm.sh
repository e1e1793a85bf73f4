# 64-bit Arm Linux under qemu-user: the layouts, the hash with NEON and without, and the unit tests.
needs gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user "${test_libraries[@]/%/:arm64}"
. tests/abi/checks.sh
. tests/bits/checks.sh

cross=(--toolchain "$root/cmake/toolchains/aarch64-linux-gnu.cmake" -DCMAKE_BUILD_TYPE=Release)

check "struct layouts and constants" layout_holds aarch64-linux-gnu-gcc
prerequisite "the x86-64 reference" make_reference
prerequisite "the hash builds" build_hash arm "${cross[@]}" -DCMAKE_C_FLAGS=-Werror
for isa in portable neon; do
    check "the same bits, $isa" same_bits "$isa" 3 qemu-aarch64 "$build/bits/arm/hash"
done
prerequisite "the unit tests build" build_unit_tests arm "${cross[@]}"
# A single query under NEON is the portable code, so these cover that too. Threads and allocation have no
# code of their own for Arm.
check "unit tests" run_unit_tests arm 0.05 -R 'neon|dispatch' -E 'thread|allocation'
show 'tests passed|Skipped\)'
