/* How far a shape's outline reaches onto the wrong side of a region's borders. */
#ifndef SEGDIST_REGION_DEPTH_TEMPLATE_H
#define SEGDIST_REGION_DEPTH_TEMPLATE_H

#include "region/nearby_template.h"
#include "shape/placement.h"

/* Writes the contact of the deepest point to *out, or returns false if no point of the outline is on the
 * wrong side. `near` is what the last call left, or has been started for this region's outline. */
bool WIDE(find_depth)(const segdist_region *region, int32_t side, const segdist_shape *shape, placement at,
                      nearby_borders *near, segdist_contact *out);

#endif
