# The unit tests take every branch of the exact arithmetic, the trees and the queries both ways, in a build
# without assertions. That build also makes Clang's warnings errors. The log lists what they miss
# elsewhere.
needs clang libclang-rt-dev llvm python3 "${test_libraries[@]}"

profiles=$build/coverage/profiles
export LLVM_PROFILE_FILE=$profiles/%m.profraw
rm -rf "$profiles"

gated_code_is_covered() {
    llvm-profdata merge "$profiles"/*.profraw -o "$profiles/merged"
    llvm-cov export "$build/coverage/src/libsegdist.so" --instr-profile="$profiles/merged" --skip-expansions |
        python3 tests/coverage/branches.py
}

prerequisite "the unit tests build" build_unit_tests coverage -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=None \
    -DSEGDIST_INTERNAL_NO_AVX512=ON -DCMAKE_C_FLAGS='-Werror -O1 -fno-inline -fprofile-instr-generate -fcoverage-mapping -fprofile-update=atomic'
# Some counts are differences of others, so one lost in a race between threads would invent a visit.
prerequisite "the unit tests pass" run_unit_tests coverage 0.1 -E 'thread|same_bits|stack|avx512|allocation.portable'
check "every branch of the exact arithmetic, searches and trees" gated_code_is_covered
show '^coverage of'
