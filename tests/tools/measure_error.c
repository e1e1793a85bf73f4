/* Prints the worst error of each bounded quantity over generated hard input, as a Markdown table. It aborts
 * at the first answer that breaks the contract. */
#include "bounds.h"
#include "trials.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    const long point_count = argc == 2 ? strtol(argv[1], NULL, 10) : 3000000;
    if (argc > 2 || point_count < 1) {
        fprintf(stderr, "usage: measure_error [POINT_COUNT]\n");
        return 2;
    }
    source from = source_seeded(1);
    for (long i = 0; i < point_count; i++) {
        trial_point(&from);
        if (i % 4 == 0) {
            trial_pair(&from);
        }
        if (i % 200 == 0) {
            trial_scene_path(&from);
        }
    }
    printf("Worst errors on %s. M is the largest coordinate magnitude.\n\n", segdist_isa());
    printf("| Quantity | Relative to | Bound | Worst | Samples |\n|---|---|---|---|---|\n");
    for (int which = 0; which < QUANTITY_COUNT; which++) {
        const error_record *record = error_record_of((quantity)which);
        printf("| %s | %s | %.0e | %.1e | %zu |\n", record->name, record->unit, record->bound, record->worst,
               record->samples);
    }
    return 0;
}
