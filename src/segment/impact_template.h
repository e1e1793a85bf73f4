/* A ray or a moving disc against one segment. */
#ifndef SEGDIST_SEGMENT_IMPACT_TEMPLATE_H
#define SEGDIST_SEGMENT_IMPACT_TEMPLATE_H

#include <segdist/index.h>

#include "segment/kernels_template.h"

/* A disc's move. */
typedef struct sweep {
    segment_ends move;
    segdist_point axis; /* the unit direction of travel, or (1, 0) if there is none */
    double length, radius;
    bool slides;
} sweep;

/* A sweep's first contact with a segment. */
typedef struct touch {
    segment_ends segment;
    double fraction, t; /* t only for a ray */
    /* For a ray, the contact is exactly `point`, which is an end of the ray or of the segment, or else a
     * crossing. */
    bool at_point;
    segdist_point point;
} touch;

/* A disc's fraction is that of a disc whose radius is off by less than this share of the radius and of the
 * distances from the move's start to the segment's ends. */
#define DISC_ERROR 0x1p-46

/* False if there is no contact, or a sliding disc ignores the segment. */
bool SINGLE(first_touch)(const sweep *s, segment_ends segment, touch *out);

/* For a ray, exactly which contact comes first. A disc's compare as computed. */
comparison SINGLE(compare_touches)(const sweep *s, const touch *first, const touch *second);

/* All but the segment's numbers. */
void SINGLE(describe_touch)(const sweep *s, const touch *contact, segdist_impact *out);

#endif
