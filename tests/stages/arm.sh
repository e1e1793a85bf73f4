# 64-bit Arm Linux under qemu-user: the layouts, and the hash with NEON and without.
# Inlining would double the time to compile, so the stage platforms has that build.
needs gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
. tests/abi/checks.sh
. tests/bits/checks.sh

check "struct layouts and constants" layout_holds aarch64-linux-gnu-gcc
prerequisite "the x86-64 reference" make_reference
prerequisite "the hash builds" build_hash arm "${arm_build[@]}" -DCMAKE_C_FLAGS_RELEASE='-O2 -fno-inline'
# The stage platforms installs a second libc for Arm. Paired with this loader, that one hangs on starting a thread.
emulator=(qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH=/usr/aarch64-linux-gnu/lib)
for isa in portable neon; do
    check "the same bits, $isa" same_bits "$isa" 3 "${emulator[@]}" "$build/bits/arm/hash"
done
