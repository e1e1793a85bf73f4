/* The advice to use huge pages ends with the handle that asked for it. */
#include "harness.h"

#include "shapes.h"

#include <malloc.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { COUNT = 200000 };

static size_t advised_mappings(void) {
    FILE *mappings = fopen("/proc/self/smaps", "r");
    REQUIRE(mappings != NULL);
    size_t count = 0;
    for (char line[512]; fgets(line, sizeof line, mappings) != NULL;) {
        count += strncmp(line, "VmFlags:", 8) == 0 && strstr(line, " hg") != NULL;
    }
    fclose(mappings);
    return count;
}

TEST(no_advice_outlives_a_path) {
    if (access("/sys/kernel/mm/transparent_hugepage", F_OK) != 0) {
        skip();
    }
    /* Has malloc keep large blocks in its heap, as it comes to do in a long-running program. */
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
    source from = source_seeded(172);
    segdist_point *route = make_route(&from, COUNT);
    const segdist_points vertices = segdist_points_interleaved(route, COUNT);
    const size_t before = advised_mappings();
    segdist_path *path = NULL;
    assert_int_equal(segdist_path_create(&vertices, 0, NULL, &path), SEGDIST_OK);
    assert_true(advised_mappings() > before);
    segdist_path_destroy(path);
    assert_int_equal(advised_mappings(), before);
    free(route);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_advice_outlives_a_path)};
    return RUN_TESTS(tests);
}
