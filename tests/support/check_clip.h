/* Holds segdist_pair_clip to its rules in segment.h. */
#ifndef TESTS_CHECK_CLIP_H
#define TESTS_CHECK_CLIP_H

#include "oracle.h"

/* `ends` is a, b, c and d, which must be finite, and `truth` is their closest pair. The radii are 0, those
 * that tie with the distance of the pair or of an end, and one between. */
void check_clips(const segdist_point ends[4], const true_pair *truth);

#endif
