#include "check_depth.h"

#include "report.h"
#include "values.h"

#include <math.h>
#include <stdlib.h>

typedef struct probed_edge {
    const region_model *map;
    int32_t side;
    real_point a, b;
} probed_edge;

/* The distance from the borders, which is negative on the wrong side. */
static real clearance_of(const region_model *map, int32_t side, real_point p) {
    const polygons *set = map->set;
    real least = INFINITY;
    bool is_inside = false;
    for (size_t k = 0; k < set->polygon_count; k++) {
        int winding = 0;
        for (size_t ring = (size_t)set->polygon_offsets[k]; ring < (size_t)set->polygon_offsets[k + 1];
             ring++) {
            for (size_t i = (size_t)set->ring_offsets[ring]; i < (size_t)set->ring_offsets[ring + 1]; i++) {
                const real_point a = real_point_of(set->vertices[i]),
                                 b = real_point_of(next_in_ring(set, ring, i));
                const real turn = (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x),
                           distance = distance_to_edge(p, a, b);
                least = distance < least ? distance : least;
                winding += (a.y <= p.y && b.y > p.y && turn > 0) - (a.y > p.y && b.y <= p.y && turn < 0);
            }
        }
        is_inside |= map->flags & SEGDIST_REGION_NONZERO ? winding != 0 : winding % 2 != 0;
    }
    return is_inside == (side == SEGDIST_INSIDE) ? least : -least;
}

static real clearance_along(const void *context, real t) {
    const probed_edge *e = context;
    return clearance_of(e->map, e->side,
                        (real_point){e->a.x + t * (e->b.x - e->a.x), e->a.y + t * (e->b.y - e->a.y)});
}

double true_depth(const region_model *map, int32_t side, const shape_model *model, pose at) {
    static outline placed;
    REQUIRE(place_outline(model, at.origin, at.axis, &placed));
    real least = 0;
    for (size_t i = 0; i < placed.edge_count; i++) {
        const probed_edge e = {map, side, real_point_of(placed.points[i]),
                               real_point_of(placed.points[i + 1])};
        least =
            fminl(least, least_value(clearance_along, &e, 0, 1, hypotl(e.b.x - e.a.x, e.b.y - e.a.y), least));
    }
    return (double)-least;
}

static void check_deepest_point(const region_model *map, int32_t side, const outline *placed,
                                segdist_contact found, real rounding) {
    const real_point p = real_point_of(found.on_query), q = real_point_of(found.on_target);
    real from_edge = INFINITY;
    for (size_t i = 0; i < placed->edge_count; i++)
        from_edge = fminl(from_edge, distance_to_edge(p, real_point_of(placed->points[i]),
                                                      real_point_of(placed->points[i + 1])));
    REQUIRE(from_edge <= rounding && found.query_segment >= 0 && found.reserved == 0);
    REQUIRE(fabsl(clearance_of(map, side, p) - found.distance) <= rounding);
    REQUIRE(fabsl(hypotl(q.x - p.x, q.y - p.y) + found.distance) <= rounding);
    REQUIRE(found.line == (int32_t)ring_of_vertex(map->set, (size_t)found.segment));
    REQUIRE(distance_to_edge(q, real_point_of(map->set->vertices[found.segment]),
                             real_point_of(next_in_ring(map->set, (size_t)found.line,
                                                        (size_t)found.segment))) <= rounding);
    REQUIRE(fabs(hypot(found.normal.x, found.normal.y) - 1) < 1e-14);
}

static segdist_contact ask_once(const region_model *map, int32_t side, const shape_model *model,
                                const pose *at, double max_distance) {
    const segdist_placements one = placements_of(at, 1);
    segdist_contact found;
    REQUIRE(segdist_region_contact(map->region, side, model->shape, &one, max_distance, NULL, &found) ==
            SEGDIST_OK);
    return found;
}

segdist_contact check_region_contact(const region_model *map, int32_t side, const shape_model *model, pose at,
                                     double max_distance) {
    static outline placed;
    static figure shape;
    report_geometry(model->vertices, model->count);
    REPORT_QUERY(side, at.origin.x, at.origin.y, at.axis.x, at.axis.y, max_distance);
    const segdist_contact found = ask_once(map, side, model, &at, max_distance);
    const segdist_index *borders = segdist_region_outline(map->region);
    if (!place_outline(model, at.origin, at.axis, &placed)) {
        REQUIRE(same_contact(found, blank_contact));
        return found;
    }
    if (segdist_index_segment_count(borders) == 0) {
        segdist_contact wanted = unmatched_contact;
        wanted.distance = side == SEGDIST_INSIDE ? -INFINITY : INFINITY;
        REQUIRE(same_contact(found, wanted));
        return found;
    }
    const segdist_placements one = placements_of(&at, 1);
    segdist_contact plain;
    REQUIRE(segdist_index_contact(borders, model->shape, &one, max_distance, NULL, &plain) == SEGDIST_OK);
    REQUIRE((found.distance > 0) ==
            (plain.distance > 0 && check_locate(map, placed.points[0], 0).where == side));
    figure_of_shape(model, &at, 1, &shape);
    const real magnitude =
        fmax(placed.magnitude, largest_magnitude(map->set->vertices, map->set->vertex_count));
    if (found.distance >= 0)
        REQUIRE(same_contact(found, plain));
    else
        check_deepest_point(map, side, &placed, found, 1e-13L * magnitude + 1e-318L);
    if (found.distance <= 0)
        REQUIRE(true_depth(map, side, model, at) <=
                -found.distance + 1e-5L * shape.diagonal + 1e-12L * magnitude + 1e-317L);
    return found;
}

void check_region_contact_batch(const region_model *map, int32_t side, const shape_model *model,
                                const pose *poses, size_t count, double max_distance) {
    const segdist_placements all = placements_of(poses, count);
    segdist_contact *found = NEW_ARRAY(segdist_contact, count);
    REQUIRE(segdist_region_contact(map->region, side, model->shape, &all, max_distance, NULL, found) ==
            SEGDIST_OK);
    for (size_t i = 0; i < count; i++)
        REQUIRE(same_contact(found[i], ask_once(map, side, model, &poses[i], max_distance)));
    free(found);
}
