#include "check_farthest.h"

#include "bounds.h"
#include "check_index.h"
#include "oracle.h"
#include "report.h"
#include "values.h"

#include <math.h>

enum { SAMPLES = 12, HALVINGS = 48 };

typedef struct probe {
    double t, least; /* a lower bound on the distance to the model */
    size_t nearest;
} probe;

static probe probe_at(const index_model *model, const segdist_point *edge, double t) {
    const segdist_point p = {edge[0].x + t * (edge[1].x - edge[0].x),
                             edge[0].y + t * (edge[1].y - edge[0].y)};
    probe found = {t, INFINITY, 0};
    for (size_t i = 0; i < model->count; i++) {
        const double least = rough_point_distance(p, model->ends[2 * i], model->ends[2 * i + 1]).least;
        found = least < found.least ? (probe){t, least, i} : found;
    }
    return found;
}

/* The distance peaks only at a vertex or where the nearest segment changes, so each change between two
 * samples is closed in on. This may miss a peak, but never claims too much. */
static double greatest_seen(const index_model *model, const segdist_point *edge) {
    probe previous = probe_at(model, edge, 0);
    double greatest = previous.least;
    for (int i = 1; i <= SAMPLES; i++) {
        const probe next = probe_at(model, edge, (double)i / SAMPLES);
        probe high = next;
        for (int step = 0; step < HALVINGS && previous.nearest != high.nearest; step++) {
            const probe middle = probe_at(model, edge, (previous.t + high.t) / 2);
            *(middle.nearest == previous.nearest ? &previous : &high) = middle;
        }
        greatest = fmax(greatest, fmax(next.least, high.least));
        previous = next;
    }
    return greatest;
}

static void check_normal(const index_model *model, segdist_contact got) {
    size_t i = 0;
    while (model->names[i].segment != got.segment) {
        i++;
    }
    const true_closest truth = oracle_closest(got.on_query, model->ends[2 * i], model->ends[2 * i + 1]);
    exact_point normal = exact_minus(exact_point_of(got.on_query), truth.place.point);
    if (exact_sign(truth.distance_squared) > 0) {
        exact distance = exact_sqrt(truth.distance_squared);
        normal = (exact_point){exact_div(normal.x, distance), exact_div(normal.y, distance)};
    }
    REQUIRE(point_error(got.normal, normal, exact_of(1)) < 1e-14);
}

segdist_contact check_farthest(const index_model *model, const laid_out *polyline, double tolerance) {
    const segdist_point *vertices = polyline->points;
    const size_t count = polyline->view.count;
    segdist_contact got;
    const segdist_status status = segdist_index_farthest(model->index, &polyline->view, tolerance, &got);
    REQUIRE(status == (model->count > 0 ? SEGDIST_OK : SEGDIST_NO_MATCH) && got.reserved == 0);
    if (status != SEGDIST_OK) {
        REQUIRE(got.distance == INFINITY && got.segment == -1 && got.query_segment == -1 &&
                isnan(got.normal.x));
        return got;
    }
    segdist_hit hit;
    check_nearest(model, got.on_query, INFINITY);
    REQUIRE(segdist_index_nearest(model->index, got.on_query, INFINITY, &hit) == SEGDIST_OK);
    REQUIRE(same_hit(hit, (segdist_hit){got.on_target, got.distance, hit.t, got.segment, got.line}));

    const size_t mark = exact_mark();
    const double magnitude = largest_magnitude(vertices, count), first = got.query_segment;
    REQUIRE(first >= 0 && (first + 1 < (double)count || first == 0));
    const segdist_point *edge = &vertices[got.query_segment];
    REQUIRE(oracle_within(oracle_closest(got.on_query, edge[0], edge[count > 1]).distance_squared,
                          1e-14 * magnitude + 4 * SMALLEST_STEP));
    check_normal(model, got);
    exact_release(mark);

    const double allowed = fmax(tolerance, 1e-13 * fmax(magnitude, got.distance));
    for (size_t i = 0; i + 1 < count; i++) {
        REQUIRE(greatest_seen(model, &vertices[i]) <= got.distance + allowed);
    }
    return got;
}
