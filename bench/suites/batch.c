/* Batches of distances: by size and layout on random points, and by shape on maps. */
#include "harness/report.h"
#include "harness/support.h"
#include "input/queries.h"
#include "suites/distance_rows.h"
#include "suites/suites.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { IN_LEVEL_1 = 1 << 10, IN_LEVEL_2 = 1 << 14, IN_MEMORY = 1 << 23 };

static void record_targets(size_t count, double over_class, double over_sum) {
    const bool widest = strcmp(segdist_isa(), "avx512") == 0;
    if (!widest && strcmp(segdist_isa(), "avx2") != 0) {
        return;
    }
    if (count == IN_MEMORY) {
        target_at_least(100 * over_sum, 80, "%",
                        "batch far larger than cache, share of the speed of x plus y");
    } else if (count == UNLEARNABLE_COUNT) {
        target_at_least(over_class, widest ? 20 : 10, "×",
                        "batch in cache (%zu points) against class prepared once", count);
    }
}

static void compare_layouts(size_t count) {
    enum { INTERLEAVED, COLUMNS, FLOATS, LAYOUTS };
    static const char *const layout_names[LAYOUTS] = {"interleaved", "columns", "floats"};
    triples inputs[LAYOUTS];
    for (size_t i = 0; i < LAYOUTS; i++) {
        inputs[i] = triples_draw(&random_triples, count, 1);
        inputs[i].name = layout_names[i];
    }
    triples_use_columns(&inputs[COLUMNS], SEGDIST_F64);
    triples_use_columns(&inputs[FLOATS], SEGDIST_F32);

    enum { CLASS, SUM, BATCH };
    distance_row rows[] = {
        [CLASS] = {.method = &class_prepared, .input = &inputs[INTERLEAVED]},
        [SUM] = {.method = &coordinate_sum, .input = &inputs[INTERLEAVED]},
        [BATCH] = {.method = &batch_function, .input = &inputs[INTERLEAVED]},
        {.method = &batch_function, .input = &inputs[COLUMNS]},
        {.method = &batch_function, .input = &inputs[FLOATS]},
    };
    char group[32];
    snprintf(group, sizeof group, "batch/%zu", count);
    race_distances(group, rows, COUNT_OF(rows));

    table_text("%zu", count);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        table_time(rows[i].ns, rows[CLASS].ns);
    }
    record_targets(count, rows[CLASS].ns / rows[BATCH].ns, rows[SUM].ns / rows[BATCH].ns);
    for (size_t i = 0; i < LAYOUTS; i++) {
        triples_free(&inputs[i]);
    }
}

/* The segments are the map's from number `first` on. */
static void compare_on_map(const map *lines, const char *shape, const segdist_point *points,
                           size_t point_count, size_t first, size_t segment_count) {
    triples input = triples_allocate(shape, point_count, segment_count);
    memcpy(input.p, points, point_count * sizeof *input.p);
    memcpy(input.a, lines->a + first, segment_count * sizeof *input.a);
    memcpy(input.b, lines->b + first, segment_count * sizeof *input.b);
    distance_row rows[] = {{.method = &textbook_clamp, .input = &input},
                           {.method = &free_function, .input = &input},
                           {.method = &batch_function, .input = &input}};
    char group[16 + sizeof lines->name];
    snprintf(group, sizeof group, "batch/%s", lines->name);
    race_distances(group, rows, COUNT_OF(rows));

    table_text("%s", lines->name);
    table_text("%s", shape);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        table_time(rows[i].ns, rows[0].ns);
    }
    triples_free(&input);
}

void suite_batch(const workload *work) {
    static const size_t counts[] = {IN_LEVEL_1, IN_LEVEL_2, UNLEARNABLE_COUNT, 1 << 20, IN_MEMORY};
    table_begin("Batches of random points against one segment, ns a point");
    table_columns(
        "Points|class prepared once|x plus y|batch, interleaved|batch, columns|batch, float columns");
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        compare_layouts(counts[i]);
    }
    table_end("Speeds are against the class, whose branches a predictor learns at the smaller sizes. A point "
              "and its distance take 24 bytes.");

    table_begin("Batches on maps, ns a distance");
    table_columns("Map|Shape|textbook clamp|segdist_distance|segdist_distance_many");
    for (const map *lines = work->maps; lines < work->maps + work->map_count; lines++) {
        const size_t segments = lines->segment_count;
        const queries near = queries_draw(lines, IN_ORDER, segments);
        compare_on_map(lines, "every vertex, one segment", lines->vertices, lines->vertex_count, segments / 2,
                       1);
        compare_on_map(lines, "one point, every segment", near.points + segments / 2, 1, 0, segments);
        compare_on_map(lines, "a point near each segment", near.points, segments, 0, segments);
        free(near.points);
    }
    table_end("Speeds are against the textbook clamp formula, called out of line.");
}
