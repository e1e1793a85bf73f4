/* How often each library's distance is as accurate as this one promises. */
#include "harness/report.h"
#include "harness/support.h"
#include "harness/truth.h"
#include "input/triples.h"
#include "suites/contest.h"
#include "suites/suites.h"

#include <math.h>

#define PROMISED_ERROR 2e-15

enum { CASES = 10000 };

static const triple_kind *const kinds[] = {&random_triples,   &near_utm_segments, &near_an_end,
                                           &on_long_segments, &on_utm_segments,   &on_integer_segments};

/* Through the same search that is timed, on a map of this one segment. */
static double search_segment(const searcher *with, segdist_point p, segdist_point a, segdist_point b) {
    segdist_point ends[] = {a, b};
    int32_t offsets[] = {0, 2};
    const map line = {"segment",         ends, &a, &b, offsets, .vertex_count = 2, .line_count = 1,
                      .segment_count = 1};
    return search_once(with, &line, p);
}

static void add_row(const char *name, const searcher *with,
                    double (*formula)(segdist_point, segdist_point, segdist_point)) {
    table_text("%s", name);
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        triples input = triples_draw(kinds[kind], CASES, CASES);
        size_t accurate = 0;
        for (size_t i = 0; i < CASES; i++) {
            const segdist_point p = input.p[i], a = input.a[i], b = input.b[i];
            const double distance = formula ? formula(p, a, b) : search_segment(with, p, a, b);
            accurate += relative_error(p, a, b, distance) < PROMISED_ERROR;
        }
        if (accurate < CASES && (with == &index_single || formula == segdist_distance)) {
            fail("%s is inaccurate on %zu points %s", name, CASES - accurate, input.name);
        }
        table_figure(floor(1000.0 * (double)accurate / CASES) / 10, "%"); /* down, so that 100% means all */
        triples_free(&input);
    }
}

void suite_accuracy(const workload *work) {
    (void)work;
    table_begin("Distances within a relative 2e-15 of the true one");
    table_columns("Method");
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        table_columns(kinds[kind]->name);
    }
    add_row("segdist_distance", NULL, segdist_distance);
    add_row("segdist_index_nearest", &index_single, NULL);
    const searcher *const peers[] = {boost_peer, geos_peer, cgal_peer};
    for (size_t i = 0; i < COUNT_OF(peers); i++) {
        if (peers[i]) {
            add_row(peers[i]->name, peers[i], NULL);
        }
    }
    add_row("classic projection", NULL, segdist_classic_distance_projection);
    add_row("classic three sides", NULL, segdist_classic_distance_three_sides);
    table_end(
        "10,000 cases a column, against GMP's rationals. Each peer is set up as it is timed; CGAL also has "
        "exact kernels, which are slower.");
}
