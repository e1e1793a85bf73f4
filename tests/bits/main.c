/* Prints hashes of a fixed set of queries, which every build of the library must reproduce. */
#include "queries.h"

#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int usage(void) {
    fputs("usage: hash ISA THREADS [--reset-fenv]\n       hash --isa\n", stderr);
    return EXIT_FAILURE;
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--isa") == 0) {
        puts(segdist_isa());
        return EXIT_SUCCESS;
    }
    /* The documented remedy for a program that is itself linked with -ffast-math. */
    if (argc == 4 && strcmp(argv[3], "--reset-fenv") == 0)
        fesetenv(FE_DFL_ENV);
    else if (argc != 3)
        return usage();
    if (strcmp(argv[1], segdist_isa()) != 0) {
        fprintf(stderr, "the library chose %s, not %s\n", segdist_isa(), argv[1]);
        return EXIT_FAILURE;
    }

    segdist_options options = SEGDIST_OPTIONS_INIT;
    options.threads = (uint32_t)strtoul(argv[2], NULL, 10);
    hash_segment_queries();
    hash_tree_queries(&options);
    hash_join_queries(&options);
    hash_region_queries(&options);
    hash_shape_queries(&options);
    hash_frame_queries(&options);
    hash_sweep_queries(&options);
    return EXIT_SUCCESS;
}
