/* What exactness costs where the fast filter cannot decide: points on or all but on their segments. */
#include "harness/report.h"
#include "harness/support.h"
#include "suites/distance_rows.h"
#include "suites/suites.h"

static const triple_kind *const kinds[] = {&random_triples, &on_integer_segments, &on_long_segments,
                                           &on_utm_segments};
static const distance_method *const methods[] = {&free_function, &batch_function};

enum { KINDS = COUNT_OF(kinds), METHODS = COUNT_OF(methods) };

static void compare_kinds(const char *group, const char *shape, size_t segment_count) {
    triples inputs[KINDS];
    distance_row rows[KINDS * METHODS];
    for (size_t kind = 0; kind < KINDS; kind++) {
        inputs[kind] = triples_draw(kinds[kind], UNLEARNABLE_COUNT, segment_count);
        for (size_t method = 0; method < METHODS; method++) {
            rows[kind * METHODS + method] = (distance_row){.method = methods[method], .input = &inputs[kind]};
        }
    }
    race_distances(group, rows, COUNT_OF(rows));

    for (size_t kind = 0; kind < KINDS; kind++) {
        table_text("%s", kinds[kind]->name);
        table_text("%s", shape);
        for (size_t method = 0; method < METHODS; method++) {
            const double ns = rows[kind * METHODS + method].ns;
            table_time(ns, rows[method].ns);
            if (kind > 0) {
                target_at_most(ns / rows[method].ns, 4, "×", "time of %s over random points: %s, %s",
                               methods[method]->name, kinds[kind]->name, shape);
            }
        }
        triples_free(&inputs[kind]);
    }
}

void suite_hard(const workload *work) {
    (void)work;
    table_begin("Hard input, ns a distance");
    table_columns("Points|Against");
    for (size_t method = 0; method < METHODS; method++) {
        table_columns(methods[method]->name);
    }
    compare_kinds("hard/one", "one segment", 1);
    compare_kinds("hard/each", "a segment each", UNLEARNABLE_COUNT);
    table_end("Speeds are against random points.");
}
