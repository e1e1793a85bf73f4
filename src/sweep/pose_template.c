/* Tests one pose against one target exactly. A sweep needs that when it tests only poses, and to describe a
 * collision at a whole time, where the two may be much nearer than the margin. It also tests a straight move
 * exactly, for a sliding shape that is too near a segment for rounded gaps to tell which side it is on. */
#include "sweep/pose_template.h"

#include "shape/kernels.h"
#include "shape/nearest_pair_template.h"

SHAPE_KERNELS(DECLARE_WIDE)

/* Every lane holds the same placement, and only the first is asked about. */
enum { FIRST_LANE = 1 };

OUT_OF_LINE bool measure_segment(const placed_shape *p, const wide_ends *ends, double max_distance,
                                 wide_contact *out) {
    wide reach = wide_splat(reach_for(max_distance));
    nearest_pair best;
    start_nearest_pair(&best, &reach);
    WIDE(offer_segment)(&best, p, &(offered_segment){.ends = *ends}, FIRST_LANE);
    return (lanes_with_pairs(&best) & FIRST_LANE) != 0 &&
           WIDE(pair_contact)(&best, p, FIRST_LANE, max_distance, out) != 0;
}

double WIDE(pose_to_segment)(const posed_shape *own, segment_ends segment, double max_distance,
                             segdist_collision *out) {
    placed_shape p;
    place_shape_once(&p, own->shape, own->at);
    const wide_ends ends = ends_splat(segment);
    wide_contact found;
    const bool meets = WIDE(meet_segment)(&p, &ends, FIRST_LANE, out ? &found : NULL) != 0;
    if (!meets && (max_distance == 0 || !measure_segment(&p, &ends, max_distance, &found)))
        return UNBOUNDED;
    if (out) {
        out->point = point_lane(found.on_target, 0);
        out->normal = point_lane(found.normal, 0);
    }
    return meets ? 0 : wide_lane(found.distance, 0);
}

/* Whether p is strictly inside the quadrilateral between two places of an edge. */
static bool is_swept_over(segdist_point p, segment_ends before, segment_ends after) {
    const segdist_point corners[] = {before.a, before.b, after.b, after.a, before.a};
    int sides = 0;
    for (unsigned i = 0; i < 4; i++)
        sides += SINGLE(side)(p, corners[i], corners[i + 1]);
    return sides == 4 || sides == -4;
}

/* A segment that meets the area that an edge sweeps either meets that area's outline or is wholly inside it.
 */
bool WIDE(move_meets_segment)(const posed_shape *from, placement to, segment_ends segment) {
    const segdist_shape *shape = from->shape;
    for (uint32_t i = 0; i < shape->edge_count; i++) {
        const segment_ends before = {placed_vertex(shape, from->at, i),
                                     placed_vertex(shape, from->at, i + 1)};
        const segment_ends after = {placed_vertex(shape, to, i), placed_vertex(shape, to, i + 1)};
        const segment_ends outline[] = {{before.a, after.a}, after, {after.b, before.b}};
        for (unsigned k = 0; k < 3; k++)
            if (SINGLE(pair_intersects)(outline[k], segment))
                return true;
        if (is_swept_over(segment.a, before, after))
            return true;
    }
    return false;
}

double WIDE(pose_to_shape)(const posed_shape *own, const posed_shape *other, double max_distance,
                           segdist_collision *out) {
    /* Two hulls that meet get a depth, whose points need not be common to both. A collision's point must be.
     */
    segdist_shape plain;
    if (out) {
        plain = *own->shape;
        plain.convex = false;
    }
    segdist_contact found;
    const contact_batch job = {out ? &plain : own->shape, view_of_poses(&own->at, 1), max_distance,
                               SEGDIST_SEARCH_INIT, &found};
    const other_shapes others = {.shapes = &other->shape, .at = view_of_poses(&other->at, 1), .count = 1};
    WIDE(shape_contacts)(&job, &others, &(query_run){&job.at.origins, NULL, 0, 1}, 0);
    if (out) {
        out->point = found.on_target;
        out->normal = found.normal;
    }
    return found.distance;
}
