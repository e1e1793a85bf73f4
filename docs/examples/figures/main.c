/* Writes the manual's figures into the current directory. */
#include "figures.h"

#include <stdbool.h>
#include <stdlib.h>

static bool write_figure(const char *name, segdist_status (*draw)(FILE *)) {
    FILE *file = fopen(name, "wb");
    if (!file) {
        perror(name);
        return false;
    }
    const segdist_status status = draw(file);
    const bool write_failed = ferror(file) != 0;
    if (fclose(file) != 0 || write_failed) {
        perror(name);
        return false;
    }
    if (status != SEGDIST_OK)
        fprintf(stderr, "%s: %s\n", name, segdist_status_message(status));
    return status == SEGDIST_OK;
}

int main(void) {
    const bool ok = write_figure("construction.svg", draw_construction) &&
                    write_figure("on-segment-regions.svg", draw_on_segment_regions) &&
                    write_figure("path-projections.svg", draw_path_projections) &&
                    write_figure("signed-distance.svg", draw_signed_distance) &&
                    write_figure("smooth-frame.svg", draw_smooth_frame);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
