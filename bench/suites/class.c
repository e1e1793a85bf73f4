/* Class versus static: what it costs to construct a segment object for one query. */
#include "harness/report.h"
#include "harness/support.h"
#include "suites/distance_rows.h"
#include "suites/suites.h"

#include <math.h>

enum { PUBLISHED_QUERIES = 10000 };

/* The rows that others are compared with. */
enum { CONSTRUCTED, STATIC_FUNCTION, OURS, TEXTBOOK, PREPARED, BATCH, VECTORISED };

static const struct {
    const distance_method *method;
    double published_ms;
} entrants[] = {
    [CONSTRUCTED] = {&class_constructed, 1.245},
    [STATIC_FUNCTION] = {&classic_projection, 0.252},
    [OURS] = {&free_function, NAN},
    [TEXTBOOK] = {&textbook_clamp, NAN},
    [PREPARED] = {&handle_prepared, NAN},
    [BATCH] = {&batch_function, NAN},
    [VECTORISED] = {&textbook_vectorised, NAN},
    {&classic_three_sides, 0.477},
    {&class_prepared, NAN},
    {&handle_created, NAN},
    {&handle_set, NAN},
};

enum { ENTRANTS = COUNT_OF(entrants) };

static void race(triples input, const char *name, distance_row *rows) {
    input.name = name;
    for (size_t i = 0; i < ENTRANTS; i++) {
        rows[i] = (distance_row){.method = entrants[i].method, .input = &input};
    }
    race_distances("class", rows, ENTRANTS);
    triples_free(&input);
}

static void compare_on_published_input(void) {
    distance_row rows[ENTRANTS];
    race(triples_draw(&published_triple, PUBLISHED_QUERIES, 1), "published", rows);

    table_begin("Class versus static: 10,000 queries of p = (3,7), a = (2,3), b = (5,4)");
    table_columns("Method|ms|Time ratio|Published ms|Published ratio|ns a query (speed)");
    for (size_t i = 0; i < ENTRANTS; i++) {
        table_text("%s", entrants[i].method->name);
        table_figure(rows[i].ns * PUBLISHED_QUERIES / 1e6, "");
        table_figure(rows[i].ns / rows[STATIC_FUNCTION].ns, "");
        if (isnan(entrants[i].published_ms)) {
            table_figure(NAN, "");
            table_figure(NAN, "");
        } else {
            table_text("%.3f", entrants[i].published_ms);
            table_text("%.1f", entrants[i].published_ms / entrants[STATIC_FUNCTION].published_ms);
        }
        table_time(rows[i].ns, rows[CONSTRUCTED].ns);
    }
    table_end("Time ratios are to the classic projection, which is the published static function. Speeds are "
              "against the first row.");
    target_at_least(rows[CONSTRUCTED].ns / rows[OURS].ns, 5, "×",
                    "segdist_distance against class constructed and queried, published input");
}

static void compare_on_random_input(void) {
    enum { REPLAYED, POINTS, PAIRS, INPUTS };
    distance_row rows[INPUTS][ENTRANTS];
    race(triples_draw(&random_triples, PUBLISHED_QUERIES, 1), "replayed", rows[REPLAYED]);
    race(triples_draw(&random_triples, UNLEARNABLE_COUNT, 1), "points", rows[POINTS]);
    race(triples_draw(&random_triples, UNLEARNABLE_COUNT, UNLEARNABLE_COUNT), "pairs", rows[PAIRS]);

    table_begin("Class versus static on random input, ns a query");
    table_columns("Method|10,000 points, replayed|131,072 points|131,072 points and segments");
    for (size_t i = 0; i < ENTRANTS; i++) {
        table_text("%s", entrants[i].method->name);
        for (size_t input = 0; input < INPUTS; input++) {
            table_time(rows[input][i].ns, rows[input][CONSTRUCTED].ns);
        }
    }
    table_end("Speeds are against the first row. A branch predictor can learn 10,000 replayed points, which "
              "flatters code that branches.");
    const distance_row *points = rows[POINTS];
    target_at_most(points[OURS].ns / points[TEXTBOOK].ns, 1.3, "×",
                   "segdist_distance, time over the textbook's: random points");
    target_at_most(rows[PAIRS][OURS].ns / rows[PAIRS][TEXTBOOK].ns, 1.3, "×",
                   "the same, random points and segments");
    target_at_most(points[PREPARED].ns / points[OURS].ns, 1, "×",
                   "a prepared handle, time over segdist_distance's");
    target_at_most(points[BATCH].ns / points[VECTORISED].ns, 2, "×",
                   "segdist_distance_many, time over the vectorised textbook's");
}

void suite_class(const workload *work) {
    (void)work;
    compare_on_published_input();
    compare_on_random_input();
}
