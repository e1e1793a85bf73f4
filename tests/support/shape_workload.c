#include "shape_workload.h"

#include "mix.h"
#include "refusal.h"
#include "values.h"

#include <math.h>

enum { OTHERS = 40, FEW_PLACEMENTS = 33 }; /* just enough for a tree of the others */

static const segdist_point tilt = {0.6, 0.8};

shape_workload shape_workload_create(const segdist_point *vertices, size_t count,
                                     const segdist_options *options) {
    static const segdist_point corners[] = {{-1, -1}, {4, -1}, {4, 1}, {-1, 1}};
    const segdist_points box = segdist_points_interleaved(corners, 4),
                         first = segdist_points_interleaved(vertices, count < 10 ? count : 10);
    shape_workload work;
    REQUIRE(segdist_shape_create(&box, SEGDIST_SHAPE_CONVEX, options, &work.car) == SEGDIST_OK);
    for (uint32_t flags = 0; flags < COUNT_OF(work.drawn); flags++) {
        REQUIRE(segdist_shape_create(&first, flags, options, &work.drawn[flags]) == SEGDIST_OK);
    }
    return work;
}

void shape_workload_destroy(const shape_workload *work) {
    segdist_shape_destroy(work->car);
    for (size_t i = 0; i < COUNT_OF(work->drawn); i++) {
        segdist_shape_destroy(work->drawn[i]);
    }
}

static segdist_placements tilted_at(const segdist_point *origins, size_t count) {
    return (segdist_placements){segdist_points_interleaved(origins, count),
                                segdist_points_interleaved(&tilt, 1)};
}

/* A returned distance is the limit that is hardest to decide. */
static double limit_from(segdist_contact contact) {
    return isgreater(contact.distance, 0) ? contact.distance : 0;
}

void run_shape_queries(uint64_t *hash, const shape_workload *work, const segdist_index *index,
                       segdist_point p, segdist_point q) {
    const segdist_shape *const others[] = {work->car, work->drawn[0], work->drawn[1], work->drawn[2]};
    const segdist_shape *drawn = work->drawn[*hash % 3];
    const segdist_point origins[] = {q, {0, 0}, {0, 0}, {0, 0}};
    const segdist_placements at = tilted_at(&p, 1),
                             others_at = {.origins = segdist_points_interleaved(origins, 4)};
    const refusal rule = {0, 6, 0};
    const segdist_search search = search_with(&rule);
    segdist_contact c;
    mix_result(hash, segdist_index_contact(index, work->car, &at, INFINITY, NULL, &c), &c, sizeof c);
    mix_result(hash, segdist_index_contact(index, work->car, &at, limit_from(c), NULL, &c), &c, sizeof c);
    mix_result(hash, segdist_shape_contact(work->car, &at, others, &others_at, 4, INFINITY, NULL, &c), &c,
               sizeof c);
    mix_result(hash, segdist_shape_contact(drawn, &at, others, &others_at, 4, INFINITY, NULL, &c), &c,
               sizeof c);
    mix_result(hash, segdist_shape_contact(drawn, NULL, others, &others_at, 4, 0, NULL, &c), &c, sizeof c);
    mix_result(hash, segdist_index_contact(index, drawn, NULL, INFINITY, &search, &c), &c, sizeof c);
    segdist_item items[4] = {{0, 0}};
    size_t total = 0;
    mix_result(hash,
               segdist_index_select(index, drawn, limit_from(c), &search, COUNT_OF(items), items, &total),
               items, sizeof items);
    mix(hash, &total, sizeof total);
}

void run_shape_batches(uint64_t *hash, const shape_workload *work, const segdist_index *index,
                       const segdist_point *points, size_t count, void *scratch) {
    const size_t room = count * sizeof(segdist_frenet) / sizeof(segdist_contact),
                 many = room < count ? room : count, few = many < FEW_PLACEMENTS ? many : FEW_PLACEMENTS;
    const segdist_shape *cars[OTHERS];
    segdist_point parked[OTHERS];
    for (size_t j = 0; j < OTHERS; j++) {
        cars[j] = work->car;
        parked[j] = points[j * 7 % count];
    }
    const segdist_placements all = tilted_at(points, many), some = tilted_at(points, few),
                             cars_at = {.origins = segdist_points_interleaved(parked, OTHERS)};
    const size_t size = sizeof(segdist_contact);
    mix_result(hash, segdist_index_contact(index, work->car, &all, 2, NULL, scratch), scratch, many * size);
    mix_result(hash, segdist_shape_contact(work->car, &all, cars, &cars_at, OTHERS, INFINITY, NULL, scratch),
               scratch, many * size);
    for (size_t i = 0; i < COUNT_OF(work->drawn); i++) {
        mix_result(
            hash,
            segdist_shape_contact(work->drawn[i], &some, cars, &cars_at, OTHERS, INFINITY, NULL, scratch),
            scratch, few * size);
    }
}
