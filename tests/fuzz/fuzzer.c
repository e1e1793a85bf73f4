/* The body of each libFuzzer target; the build names its TRIAL. The bytes steer the generators of hard input
 * instead of being coordinates, which would almost never tie.
 *
 * Copy an input that fails into kept/TARGET, where the unit tests replay it. A change to the generators
 * changes what it means, so also add the coordinates that the failure prints to a unit test. */
#include "trials.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    source from = source_of_bytes(bytes, count);
    TRIAL(&from);
    return 0;
}
