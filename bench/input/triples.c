#include "input/triples.h"

#include "harness/support.h"

#include <stdlib.h>

enum { GRID_STEPS = 64 };

static const segdist_point origin = {0, 0};

static void published_segment(segdist_point *a, segdist_point *b) {
    *a = (segdist_point){2, 3};
    *b = (segdist_point){5, 4};
}

/* Near the middle of the random points, so that both ends and the interior are each often nearest. */
static void central_segment(segdist_point *a, segdist_point *b) {
    const segdist_point centre = random_around(origin, 20);
    const double heading = random_between(0, FULL_TURN);
    const double half_length = random_between(20, 50);
    *a = point_towards(centre, heading, -half_length);
    *b = point_towards(centre, heading, half_length);
}

static double integer_within(size_t reach) { return (double)random_below(2 * reach + 1) - (double)reach; }

static void integer_segment(segdist_point *a, segdist_point *b) {
    a->x = integer_within(1000);
    a->y = integer_within(1000);
    do {
        b->x = a->x + GRID_STEPS * integer_within(10);
        b->y = a->y + GRID_STEPS * integer_within(10);
    } while (a->x == b->x && a->y == b->y);
}

static void long_segment(segdist_point *a, segdist_point *b) {
    *a = random_around(origin, 1e4);
    *b = random_around(origin, 1e4);
}

static void utm_segment(segdist_point *a, segdist_point *b) {
    *a = random_around(UTM_ORIGIN, 1e4);
    *b = random_around(*a, 50);
}

static segdist_point published_point(segdist_point a, segdist_point b) {
    (void)a, (void)b;
    return (segdist_point){3, 7};
}

static segdist_point anywhere(segdist_point a, segdist_point b) {
    (void)a, (void)b;
    return random_around(origin, 100);
}

static segdist_point grid_point(segdist_point a, segdist_point b) {
    return point_between(a, b, (double)random_below(GRID_STEPS + 1) / GRID_STEPS);
}

static segdist_point interpolated(segdist_point a, segdist_point b) {
    return point_between(a, b, random_between(0, 1));
}

static segdist_point beside(segdist_point a, segdist_point b, double least, double most) {
    const segdist_point foot = interpolated(a, b);
    const double turn = random_below(2) ? FULL_TURN / 4 : -FULL_TURN / 4;
    return point_towards(foot, heading_of(a, b) + turn, random_between(least, most));
}

static segdist_point slightly_off(segdist_point a, segdist_point b) { return beside(a, b, 0, 0.05); }

static segdist_point clearly_off(segdist_point a, segdist_point b) { return beside(a, b, 0.2, 2); }

static segdist_point by_an_end(segdist_point a, segdist_point b) {
    return random_around(random_below(2) ? a : b, 1e-6);
}

static segdist_point past_the_end(segdist_point a, segdist_point b) {
    return point_towards(b, heading_of(a, b), random_between(0.2, 2));
}

const triple_kind published_triple = {"published", published_segment, published_point};
const triple_kind random_triples = {"random", central_segment, anywhere};
const triple_kind on_integer_segments = {"on integer segments", integer_segment, grid_point};
const triple_kind on_long_segments = {"interpolated on long segments", long_segment, interpolated};
const triple_kind on_utm_segments = {"interpolated at UTM", utm_segment, interpolated};
const triple_kind near_utm_segments = {"within 5 cm at UTM", utm_segment, slightly_off};
const triple_kind near_an_end = {"within 1e-6 of an end", central_segment, by_an_end};
const triple_kind just_beside = {"within 0.05", central_segment, slightly_off};
const triple_kind well_beside = {"0.2 to 2 beside", central_segment, clearly_off};
const triple_kind beyond_an_end = {"0.2 to 2 past an end", central_segment, past_the_end};

triples triples_allocate(const char *name, size_t point_count, size_t segment_count) {
    segdist_point *p = allocate(point_count, sizeof *p);
    return (triples){.name = name,
                     .p = p,
                     .a = allocate(segment_count, sizeof *p),
                     .b = allocate(segment_count, sizeof *p),
                     .count = point_count > segment_count ? point_count : segment_count,
                     .point_count = point_count,
                     .segment_count = segment_count,
                     .p_view = segdist_points_interleaved(p, point_count)};
}

triples triples_draw(const triple_kind *kind, size_t count, size_t segment_count) {
    const triples input = triples_allocate(kind->name, count, segment_count);
    random_restart();
    for (size_t i = 0; i < segment_count; i++) {
        kind->draw_segment(&input.a[i], &input.b[i]);
    }
    for (size_t i = 0; i < count; i++) {
        const size_t segment = segment_count > 1 ? i : 0;
        input.p[i] = kind->draw_point(input.a[segment], input.b[segment]);
    }
    return input;
}

void triples_use_columns(triples *input, int32_t type) {
    input->p_view = copy_to_columns(input->p, input->point_count, type, &input->columns);
}

void triples_free(triples *input) {
    free(input->p);
    free(input->a);
    free(input->b);
    free(input->columns);
}
