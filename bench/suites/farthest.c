/* The farthest point of one map's longest line from the map before it, and arc lengths. */
#include "harness/report.h"
#include "harness/support.h"
#include "harness/timer.h"
#include "suites/suites.h"

#include <math.h>
#include <stdlib.h>

#define TOLERANCE 1e-3

typedef struct job {
    const segdist_index *index;
    const map *line;
    segdist_points view;
    double at_vertices, anywhere, *lengths;
} job;

static void ask_each_vertex(void *context) {
    job *own = context;
    own->at_vertices = 0;
    for (size_t i = 0; i < own->view.count; i++) {
        segdist_hit hit;
        segdist_index_nearest(own->index, own->line->vertices[i], INFINITY, &hit);
        own->at_vertices = hit.distance > own->at_vertices ? hit.distance : own->at_vertices;
    }
}

static void ask_farthest(void *context) {
    job *own = context;
    segdist_contact contact;
    require_ok(segdist_index_farthest(own->index, &own->view, TOLERANCE, &contact));
    own->anywhere = contact.distance;
}

static void ask_lengths(void *context) {
    const job *own = context;
    require_ok(segdist_arc_lengths(&own->view, own->line->offsets, 1, own->lengths));
}

void suite_farthest(const workload *work) {
    static void (*const runs[])(void *) = {ask_each_vertex, ask_farthest, ask_lengths};
    table_begin("The farthest point to 0.001, and arc lengths, ns a vertex");
    table_columns("From the longest line of|To|nearest|farthest|arc_lengths|Distance|At the vertices alone");
    for (const map *to = work->maps; to + 1 < work->maps + work->map_count; to++) {
        map line = map_longest_line(to + 1);
        segdist_index *index = map_index(to, NULL);
        job own = {index, &line, segdist_points_interleaved(line.vertices, line.vertex_count),
                   NAN,   NAN,   allocate(line.vertex_count, sizeof(double))};
        double ns[COUNT_OF(runs)];
        for (size_t i = 0; i < COUNT_OF(runs); i++) {
            timer_add((timed_work){.run = runs[i], .context = &own, .items = line.vertex_count, .ns = &ns[i]},
                      "farthest/%s/%zu", line.name, i);
        }
        timer_run();
        if (own.anywhere < own.at_vertices) {
            fail("a vertex of %s is farther than its farthest point", line.name);
        }
        table_text("%s", line.name);
        table_text("%s", to->name);
        for (size_t i = 0; i < COUNT_OF(runs); i++) {
            table_figure(ns[i], "");
        }
        table_figure(own.anywhere, "");
        table_figure(own.at_vertices, "");
        target_at_most(ns[1] / ns[0], 5, "", "farthest from %s to %s, in queries a vertex", line.name,
                       to->name);
        free(own.lengths);
        segdist_index_destroy(index);
        map_free(&line);
    }
    table_end("Each map is measured against the one before it.");
}
