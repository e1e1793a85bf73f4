/* The class-versus-static comparison as a program of its own, which needs no peer and no GMP. */
#include "harness/report.h"
#include "harness/timer.h"
#include "suites/suites.h"

#include <stdio.h>
#include <stdlib.h>

static void print_usage(void) { puts("usage: segdist_class_versus_static [--benchmark_OPTION=VALUE...]"); }

int main(int argc, char **argv) {
    if (timer_start(argc, argv, print_usage) > 1) {
        print_usage();
        return EXIT_FAILURE;
    }
    suite_class(NULL);
    targets_print();
    return EXIT_SUCCESS;
}
