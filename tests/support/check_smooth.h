/* Checks of a smooth frame. The library chooses the curve, so these check what frame.h promises of any
 * choice, and use nothing but the frame's stations. */
#ifndef TESTS_CHECK_SMOOTH_H
#define TESTS_CHECK_SMOOTH_H

#include <segdist/segdist.h>

#include <stdbool.h>

typedef struct smooth_input {
    const segdist_point *vertices;
    size_t count;
    bool closed;
    double tolerance;
} smooth_input;

segdist_status smooth_frame_of(smooth_input line, const segdist_options *options, segdist_frame **out);

/* Checks that the frame follows the line in order and within the tolerance, that its stations name nearby
 * segments in order, and that it is an unbroken curve with s as its arc length. It takes 80 stations for each
 * tolerance of length. Returns the greatest magnitude of their curvatures. */
double check_smooth_frame(const segdist_frame *frame, smooth_input line);

#endif
