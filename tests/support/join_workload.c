#include "join_workload.h"

#include "mix.h"
#include "refusal.h"
#include "values.h"

#include <math.h>

static void run_join(uint64_t *hash, const segdist_index *index, const segdist_points *vertices,
                     const int32_t *offsets, size_t line_count, double max_distance, const refusal *rule) {
    const segdist_search search = search_with(rule);
    segdist_match matches[8];
    size_t total = 0;
    mix_result(hash,
               segdist_index_join(index, vertices, offsets, line_count, max_distance, &search,
                                  COUNT_OF(matches), matches, &total),
               &total, sizeof total);
    mix(hash, matches, (total < COUNT_OF(matches) ? total : COUNT_OF(matches)) * sizeof *matches);
}

/* A returned distance is the limit that is hardest to decide. */
void run_join_queries(uint64_t *hash, const segdist_index *index, segdist_point p, segdist_point q) {
    const segdist_point corners[] = {p, q, {p.x, q.y}};
    for (int32_t count = 1; count <= 3; count += 2) {
        const segdist_points line = segdist_points_interleaved(corners, (size_t)count);
        const int32_t offsets[] = {0, count};
        segdist_contact contact;
        mix_result(hash, segdist_index_nearest_to_lines(index, &line, offsets, 1, INFINITY, NULL, &contact),
                   &contact, sizeof contact);
        run_join(hash, index, &line, offsets, 1, contact.distance, &(refusal){0, 2, 0});
    }
}

void run_join_batches(uint64_t *hash, const segdist_index *index, const segdist_point *points, size_t count,
                      void *scratch) {
    const segdist_points half = segdist_points_interleaved(points, count / 2);
    mix_result(hash, segdist_index_nearest_to_lines(index, &half, NULL, half.count, INFINITY, NULL, scratch),
               scratch, half.count * sizeof(segdist_contact));

    /* One bad point would fail the whole join. */
    segdist_point *good = scratch;
    size_t good_count = 0;
    for (const segdist_point *p = points; p < points + count; p++) {
        if (islessequal(fabs(p->x), COORDINATE_LIMIT) && islessequal(fabs(p->y), COORDINATE_LIMIT)) {
            good[good_count++] = *p;
        }
    }
    const segdist_points all = segdist_points_interleaved(good, good_count);
    run_join(hash, index, &all, NULL, good_count, 0, &(refusal){SEGDIST_SEARCH_DISTINCT_LINES, 0, 0});
}
