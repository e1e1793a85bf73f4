#include "check_region.h"

#include "bounds.h"
#include "oracle.h"
#include "report.h"
#include "values.h"

#include <math.h>
#include <stdlib.h>

const segdist_location blank_location = {-1, -1};
const segdist_signed_distance blank_signed_distance = {{NAN, NAN}, NAN, -1, -1, -1, -1};

bool same_location(segdist_location a, segdist_location b) {
    return a.polygon == b.polygon && a.where == b.where;
}

bool same_signed_distance(segdist_signed_distance a, segdist_signed_distance b) {
    return same_point(a.gradient, b.gradient) && same_bits(a.distance, b.distance) &&
           a.segment == b.segment && a.ring == b.ring && a.polygon == b.polygon && a.where == b.where;
}

region_model region_model_of(const polygons *set, uint32_t flags, const segdist_options *options) {
    region_model model = {set, flags, NULL};
    report_geometry(set->vertices, set->vertex_count);
    REQUIRE(create_region(set, flags, options, &model.region) == SEGDIST_OK);
    return model;
}

/* For p between the ends' x. Rational arithmetic is left for where plain doubles are not clear by far. */
static int side_of(segdist_point p, segdist_point a, segdist_point b) {
    const double left = (b.x - a.x) * (p.y - a.y), right = (b.y - a.y) * (p.x - a.x);
    if (fabs(left - right) > 1e-9 * (fabs(left) + fabs(right)) + 1e-200) {
        return left > right ? 1 : -1;
    }
    const size_t mark = exact_mark();
    const int side = oracle_side(p, a, b);
    exact_release(mark);
    return side;
}

/* Counts the crossings of a ray straight up; the library's goes left. */
static int32_t true_where(const region_model *model, size_t polygon, segdist_point p) {
    const polygons *set = model->set;
    int winding = 0;
    for (int32_t ring = set->polygon_offsets[polygon]; ring < set->polygon_offsets[polygon + 1]; ring++) {
        for (int32_t i = set->ring_offsets[ring]; i < set->ring_offsets[ring + 1]; i++) {
            const segdist_point a = set->vertices[i], b = next_in_ring(set, (size_t)ring, (size_t)i);
            if ((a.x < p.x && b.x < p.x) || (a.x > p.x && b.x > p.x)) {
                continue;
            }
            const int side = side_of(p, a, b);
            if (side == 0 && fmin(a.y, b.y) <= p.y && p.y <= fmax(a.y, b.y)) {
                return SEGDIST_BOUNDARY;
            }
            winding += (b.x < p.x && p.x <= a.x && side > 0) - (a.x < p.x && p.x <= b.x && side < 0);
        }
    }
    return (model->flags == SEGDIST_REGION_NONZERO ? winding : winding % 2) ? SEGDIST_INSIDE
                                                                            : SEGDIST_OUTSIDE;
}

static void check_all(const region_model *model, segdist_point p, size_t capacity,
                      const segdist_location *truth, size_t count) {
    segdist_location *found = NEW_ARRAY(segdist_location, capacity + 1);
    size_t total = SIZE_MAX;
    const segdist_status status =
        segdist_region_locate_all(model->region, p, capacity, capacity > 0 ? found : NULL, &total);
    REQUIRE(total == count && status == (count > 0 ? SEGDIST_OK : SEGDIST_NO_MATCH));
    for (size_t i = 0; i <= capacity; i++) {
        REQUIRE(i < capacity && i < count ? same_location(found[i], truth[i])
                                          : is_untouched(&found[i], sizeof *found));
    }
    free(found);
}

segdist_location check_locate(const region_model *model, segdist_point p, size_t capacity) {
    REPORT_QUERY(p.x, p.y, (double)capacity, model->flags);
    segdist_location *truth = NEW_ARRAY(segdist_location, model->set->polygon_count + 1), found;
    size_t count = 0;
    for (size_t polygon = 0; polygon < model->set->polygon_count; polygon++) {
        const int32_t where = true_where(model, polygon, p);
        if (where != SEGDIST_OUTSIDE) {
            truth[count++] = (segdist_location){(int32_t)polygon, where};
        }
    }
    const segdist_location lowest = count > 0 ? truth[0] : (segdist_location){-1, SEGDIST_OUTSIDE};
    REQUIRE(segdist_region_locate(model->region, p, &found) == (count > 0 ? SEGDIST_OK : SEGDIST_NO_MATCH));
    REQUIRE(same_location(found, lowest));
    check_all(model, p, count + 1, truth, count);
    check_all(model, p, capacity, truth, count);
    free(truth);
    return lowest;
}

typedef struct true_border {
    int32_t segment, ring, polygon;
    true_closest closest;
} true_border;

/* A repeated first vertex starts no segment, but would only tie with the ring's first. */
static true_border nearest_border(const polygons *set, segdist_point p) {
    true_border best = {.segment = -1};
    double most = INFINITY;
    for (int32_t polygon = 0; polygon < (int32_t)set->polygon_count; polygon++) {
        for (int32_t ring = set->polygon_offsets[polygon]; ring < set->polygon_offsets[polygon + 1]; ring++) {
            for (int32_t i = set->ring_offsets[ring]; i < set->ring_offsets[ring + 1]; i++) {
                const segdist_point a = set->vertices[i], b = next_in_ring(set, (size_t)ring, (size_t)i);
                const rough_distance rough = rough_point_distance(p, a, b);
                if (rough.least > most) {
                    continue;
                }
                most = fmin(most, rough.most);
                const true_closest c = oracle_closest(p, a, b);
                if (best.segment < 0 ||
                    exact_compare(c.distance_squared, best.closest.distance_squared) < 0) {
                    best = (true_border){i, ring, polygon, c};
                }
            }
        }
    }
    return best;
}

static void check_gradient(segdist_point gradient, segdist_point p, true_closest closest, double sign) {
    const exact_point zero = exact_point_of(xy(0, 0));
    if (exact_sign(closest.distance_squared) == 0) {
        REQUIRE(same_point(gradient, xy(0, 0)));
        return;
    }
    const exact_point truth = exact_advance(zero, exact_minus(exact_point_of(p), closest.place.point),
                                            exact_div(exact_of(sign), exact_sqrt(closest.distance_squared)));
    REQUIRE(point_error(gradient, truth, exact_of(1)) < 1e-15);
    REQUIRE(!same_bits(gradient.x, -0.0) && !same_bits(gradient.y, -0.0));
}

void check_signed_distance(const region_model *model, segdist_point p, double max_distance) {
    const segdist_location at = check_locate(model, p, 1);
    REPORT_QUERY(p.x, p.y, max_distance, model->flags);
    const size_t mark = exact_mark();
    const true_border border = nearest_border(model->set, p);
    const double sign = at.where == SEGDIST_OUTSIDE ? 1 : -1;
    segdist_signed_distance found;
    const segdist_status status = segdist_region_distance(model->region, p, max_distance, &found);
    if (border.segment < 0 || !oracle_within(border.closest.distance_squared, max_distance)) {
        const segdist_signed_distance beyond = {{0, 0}, sign * INFINITY, -1, -1, at.polygon, at.where};
        REQUIRE(status == SEGDIST_NO_MATCH && same_signed_distance(found, beyond));
    } else {
        segdist_hit hit;
        REQUIRE(segdist_index_nearest(segdist_region_outline(model->region), p, INFINITY, &hit) ==
                SEGDIST_OK);
        REQUIRE(hit.segment == border.segment && hit.line == border.ring);
        require_measure(DISTANCE, hit.distance, exact_sqrt(border.closest.distance_squared));
        REQUIRE(status == SEGDIST_OK &&
                same_bits(found.distance, hit.distance > 0 ? sign * hit.distance : 0));
        REQUIRE(found.segment == border.segment && found.ring == border.ring && found.where == at.where);
        REQUIRE(found.polygon == (at.where == SEGDIST_OUTSIDE ? border.polygon : at.polygon));
        check_gradient(found.gradient, p, border.closest, sign);
    }
    exact_release(mark);
}

void check_region_batches(const segdist_region *region, const laid_out *points, double max_distance) {
    const size_t count = points->view.count;
    segdist_location *locations = NEW_ARRAY(segdist_location, count + 1), location;
    segdist_signed_distance *distances = NEW_ARRAY(segdist_signed_distance, count + 1), distance;
    REQUIRE(segdist_region_locate_many(region, &points->view, locations) == SEGDIST_OK);
    REQUIRE(segdist_region_distance_many(region, &points->view, max_distance, distances) == SEGDIST_OK);
    for (size_t i = 0; i < count; i++) {
        const segdist_point p = layout_point(points, i);
        REPORT_QUERY(p.x, p.y, max_distance, (double)i);
        (void)segdist_region_locate(region, p, &location);
        (void)segdist_region_distance(region, p, max_distance, &distance);
        REQUIRE(same_location(locations[i], location) && same_signed_distance(distances[i], distance));
    }
    REQUIRE(is_untouched(locations + count, sizeof location) &&
            is_untouched(distances + count, sizeof distance));
    free(locations);
    free(distances);
}
