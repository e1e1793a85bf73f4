/* Rays, fans of rays and discs, beside Embree. */
#include "harness/report.h"
#include "harness/support.h"
#include "harness/timer.h"
#include "input/queries.h"
#include "searchers/embree.h"
#include "suites/suites.h"

#include <math.h>
#include <stdlib.h>

enum { BEAMS = 1080, RAYS = 40 * BEAMS, LENGTH_IN_SEGMENTS = 32 };

typedef struct rays {
    const segdist_index *index;
    void *walls;
    double radius;
    segdist_point from[RAYS], to[RAYS];
    segdist_impact impacts[RAYS], other_impacts[RAYS];
    double fractions[RAYS];
} rays;

static void cast_singly(void *context) {
    rays *own = context;
    for (size_t i = 0; i < RAYS; i++) {
        segdist_index_cast(own->index, own->from[i], own->to[i], 0, NULL, &own->impacts[i]);
    }
}

static void cast_discs(void *context) {
    rays *own = context;
    for (size_t i = 0; i < RAYS; i++) {
        segdist_index_cast(own->index, own->from[i], own->to[i], own->radius, NULL, &own->other_impacts[i]);
    }
}

static void cast_fans(void *context) {
    rays *own = context;
    for (size_t i = 0; i < RAYS; i += BEAMS) {
        const segdist_points from = segdist_points_interleaved(own->from + i, 1),
                             to = segdist_points_interleaved(own->to + i, BEAMS);
        require_ok(segdist_index_cast_many(own->index, &from, &to, 0, NULL, own->impacts + i));
    }
}

static void cast_with_embree(void *context) {
    rays *own = context;
    embree_peer->cast(own->walls, own->from, own->to, RAYS, own->fractions);
}

static void cast_packets_with_embree(void *context) {
    rays *own = context;
    embree_peer->cast_packets(own->walls, own->from, own->to, RAYS, own->fractions);
}

static void cast_at_once(void *context) {
    rays *own = context;
    const segdist_points from = segdist_points_interleaved(own->from, RAYS);
    const segdist_points to = segdist_points_interleaved(own->to, RAYS);
    require_ok(segdist_index_cast_many(own->index, &from, &to, 0, NULL, own->other_impacts));
}

/* The share of Embree's fractions that are within a thousandth of ours. Floats get a few wrong. */
static double agreement(const rays *own) {
    size_t agreed = 0;
    for (size_t i = 0; i < RAYS; i++) {
        agreed += own->fractions[i] == own->impacts[i].fraction ||
                  fabs(own->fractions[i] - own->impacts[i].fraction) < 1e-3;
    }
    if (agreed < RAYS - RAYS / 20) {
        fail("Embree agrees on only %zu of %d rays", agreed, RAYS);
    }
    return 100.0 * (double)agreed / RAYS;
}

static void compare_rays(const map *lines, rays *own, bool fans) {
    const double length = LENGTH_IN_SEGMENTS * median_segment_length(lines);
    const queries starts = queries_draw(lines, SHUFFLED, RAYS);
    for (size_t i = 0; i < RAYS; i++) {
        own->from[i] = starts.points[fans ? i / BEAMS : i];
        own->to[i] = point_towards(
            own->from[i], FULL_TURN * (fans ? (double)(i % BEAMS) / BEAMS : random_between(0, 1)), length);
    }
    free(starts.points);
    const char *kind = fans ? "fans" : "single rays";
    double ours = NAN, disc = NAN, batch = NAN, embree = NAN;
    timer_add((timed_work){.run = fans ? cast_fans : cast_singly, .context = own, .items = RAYS, .ns = &ours},
              "casts/%s/%s/segdist", lines->name, kind);
    if (!fans) {
        timer_add((timed_work){.run = cast_discs, .context = own, .items = RAYS, .ns = &disc},
                  "casts/%s/discs", lines->name);
        timer_add((timed_work){.run = cast_at_once, .context = own, .items = RAYS, .ns = &batch},
                  "casts/%s/%s/cast_many", lines->name, kind);
    }
    if (embree_peer) {
        timer_add((timed_work){.run = fans ? cast_packets_with_embree : cast_with_embree,
                               .context = own,
                               .items = RAYS,
                               .ns = &embree},
                  "casts/%s/%s/Embree", lines->name, kind);
    }
    timer_run();
    table_text("%s", lines->name);
    table_text("%s of %.3g", kind, length);
    table_time(ours, embree);
    table_figure(embree, "");
    table_figure(isnan(ours + embree) ? NAN : agreement(own), "%");
    table_figure(disc / ours, "×");
    table_figure(ours / batch, "×");
    target_at_least(ours / batch, 1, "×", "%s, scattered rays in cast_many against a loop", lines->name);
    target_at_least(embree / ours, fans ? 1.2 : 1, "×", "%s, %s against Embree", lines->name, kind);
    target_at_most(disc / ours, 3, "×", "%s, a disc's time over a ray's", lines->name);
}

void suite_casts(const workload *work) {
    table_begin("Casts from near a line, ns each");
    table_columns("Map|Rays|segdist|Embree|Embree agrees|A disc's time|Speed of cast_many");
    rays *own = allocate(1, sizeof *own);
    for (const map *lines = work->maps; lines < work->maps + work->map_count; lines++) {
        segdist_index *index = map_index(lines, NULL);
        own->index = index;
        own->walls = embree_peer ? embree_peer->build(lines) : NULL;
        own->radius = median_segment_length(lines) / 16;
        compare_rays(lines, own, false);
        compare_rays(lines, own, true);
        if (embree_peer) {
            embree_peer->release(own->walls);
        }
        segdist_index_destroy(index);
    }
    free(own);
    table_end(
        "Single rays are against rtcIntersect1, and fans against coherent packets of 16. A fan is 1,080 "
        "beams in one "
        "segdist_index_cast_many. A ray is 32 median segments long, and a disc's radius a sixteenth of one.");
}
