/* The answers on small versions of the scenes that could be slow, against exact brute force. */
#include "harness.h"

#include "check_cast.h"
#include "check_farthest.h"
#include "check_index.h"
#include "check_path.h"
#include "check_segment.h"
#include "cliffs.h"

enum { SEGMENTS = 300, CHECKED_QUERIES = 2, BATCH = 520 };

static void check_index_scene(const scene *s, source *from, const laid_out *batch) {
    index_model model = index_model_of_pairs(s->ends.points, s->ends.count / 2, NULL);
    for (size_t n = 0; n < scaled(CHECKED_QUERIES) && n < s->queries.count; n++) {
        const size_t i = n == 0 ? s->queries.count / 4 * 2 : draw_below(from, s->queries.count) / 2 * 2;
        const segdist_point ends[] = {s->queries.points[i], s->queries.points[(i + 1) % s->queries.count]};
        laid_out edge = layout_create(ends, 2, 0, GUARD_AFTER);
        if (s->question == RAY || s->question == DISC) {
            (void)check_cast(&model, ends[0], ends[1], s->question == DISC ? s->where->axis.x / 4 : 0, NULL);
        } else if (s->question == FARTHEST) {
            (void)check_farthest(&model, &edge, 0);
        } else {
            check_index_queries(&model, from, ends[0], ends[1]);
        }
        layout_destroy(&edge);
    }
    check_nearest_many(model.index, batch, INFINITY);
    index_model_destroy(&model);
}

static void check_path_scene(const scene *s, source *from, const laid_out *batch) {
    laid_out vertices = layout_create(s->ends.points, s->ends.count, 0, GUARD_AFTER);
    path_model model = path_model_create(&vertices, 0, NULL);
    for (size_t n = 0; n < scaled(CHECKED_QUERIES); n++) {
        (void)check_projection(&model, s->queries.points[draw_below(from, s->queries.count)], &s->filter);
    }
    check_project_many(model.path, batch, &s->filter);
    path_model_destroy(&model);
    layout_destroy(&vertices);
}

static void check_scene(const scene *s, source *from) {
    const segdist_point *q = s->queries.points;
    laid_out batch = layout_create(q, s->queries.count < BATCH ? s->queries.count : BATCH, 0, GUARD_AFTER);
    if (s->index != NULL) {
        check_index_scene(s, from, &batch);
    } else if (s->path != NULL) {
        check_path_scene(s, from, &batch);
    }
    for (size_t i = 0; i < scaled(20) && s->question >= ON_SEGMENT && 4 * i < s->queries.count; i++) {
        if (s->question == ON_SEGMENT) {
            check_point(q[3 * i], q[3 * i + 1], q[3 * i + 2]);
        } else {
            check_pair(q[4 * i], q[4 * i + 1], q[4 * i + 2], q[4 * i + 3]);
        }
    }
    layout_destroy(&batch);
}

TEST(hard_scenes_get_exact_answers) {
    source from = source_seeded(5);
    for (const cliff *kind = cliffs; kind < cliffs + cliff_count; kind++) {
        for (size_t p = 0; p < PLACEMENT_COUNT; p++) {
            scene s = cliff_scene(kind, true, SEGMENTS, &placements[p]);
            check_scene(&s, &from);
            scene_destroy(&s);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(hard_scenes_get_exact_answers)};
    return RUN_TESTS(tests);
}
