/* An editor's lasso and eraser, against plain doubles. */
#include "harness/report.h"
#include "harness/support.h"
#include "harness/timer.h"
#include "suites/suites.h"

#include <math.h>
#include <stdlib.h>

enum { CLIPS = 20000 };

/* The baselines use these, since fmin and fmax are calls. */
static double lesser(double x, double y) { return x < y ? x : y; }
static double greater(double x, double y) { return x > y ? x : y; }

typedef struct lassoing {
    const map *lines;
    const segdist_index *index; /* Its segment i is the map's. */
    segdist_point *ring;        /* Its first vertex is repeated at the end. */
    size_t edges, total, plain_total;
    segdist_shape *shape, *around;
    segdist_item *items;
} lassoing;

static void select_by_lasso(void *context) {
    lassoing *own = context;
    const segdist_points view = segdist_points_interleaved(own->ring, own->edges);
    require_ok(segdist_shape_set(own->shape, &view));
    segdist_index_select(own->index, own->shape, 0, NULL, own->lines->segment_count, own->items, &own->total);
}

/* Level strips of the lasso's box. Strip k has the edges from edges[starts[k]] to before edges[starts[k +
 * 1]]. */
typedef struct strips {
    double bottom, scale;
    size_t count, *starts;
    const segdist_point **edges;
} strips;

static size_t strip_at(const strips *s, double y) {
    return (size_t)lesser(greater((y - s->bottom) * s->scale, 0), (double)s->count - 1);
}

static strips strips_of(const lassoing *own, double bottom, double top) {
    const size_t count = own->edges / 4;
    strips s = {bottom, (double)count / (top - bottom), count, allocate(count + 1, sizeof(size_t)), NULL};
    for (int pass = 0; pass < 2; pass++) {
        for (const segdist_point *e = own->ring; e < own->ring + own->edges; e++) {
            for (size_t k = strip_at(&s, lesser(e[0].y, e[1].y)),
                        last = strip_at(&s, greater(e[0].y, e[1].y));
                 k <= last; k++) {
                if (pass == 0) {
                    s.starts[k]++;
                } else {
                    s.edges[--s.starts[k]] = e;
                }
            }
        }
        for (size_t k = 0; k < count && pass == 0; k++) {
            s.starts[k + 1] += s.starts[k];
        }
        s.edges = pass == 0 ? (const segdist_point **)allocate(s.starts[count], sizeof(void *)) : s.edges;
    }
    return s;
}

static double turn(segdist_point a, segdist_point b, segdist_point p) {
    return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

static bool meets_lasso(const strips *s, segdist_point a, segdist_point b) {
    bool is_inside = false;
    for (size_t k = strip_at(s, a.y), i = s->starts[k]; i < s->starts[k + 1]; i++) {
        const segdist_point *e = s->edges[i];
        is_inside ^= (e[0].y > a.y) != (e[1].y > a.y) && (turn(e[0], e[1], a) > 0) == (e[1].y > a.y);
    }
    const size_t end = s->starts[strip_at(s, greater(a.y, b.y)) + 1];
    for (size_t i = s->starts[strip_at(s, lesser(a.y, b.y))]; i < end && !is_inside; i++) {
        const segdist_point *e = s->edges[i];
        is_inside = turn(e[0], e[1], a) * turn(e[0], e[1], b) < 0 && turn(a, b, e[0]) * turn(a, b, e[1]) < 0;
    }
    return is_inside;
}

static void select_by_strips(void *context) {
    lassoing *own = context;
    segdist_point low = own->ring[0];
    segdist_point high = low;
    for (const segdist_point *p = own->ring; p < own->ring + own->edges; p++) {
        low = (segdist_point){lesser(low.x, p->x), lesser(low.y, p->y)};
        high = (segdist_point){greater(high.x, p->x), greater(high.y, p->y)};
    }
    const segdist_point corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};
    const segdist_points view = segdist_points_interleaved(corners, 4);
    require_ok(segdist_shape_set(own->around, &view));
    size_t count = 0;
    segdist_index_select(own->index, own->around, 0, NULL, own->lines->segment_count, own->items, &count);
    const strips s = strips_of(own, low.y, high.y);
    own->plain_total = 0;
    for (size_t i = 0; i < count; i++) {
        const segdist_item item = own->items[i];
        own->items[own->plain_total] = item;
        own->plain_total += meets_lasso(&s, own->lines->a[item.segment], own->lines->b[item.segment]);
    }
    free(s.starts);
    free((void *)s.edges);
}

/* The lasso is a flower of seven petals about a vertex, which reaches about a fifth of the map. */
static void compare_lassos(lassoing *own, size_t edges) {
    const map *lines = own->lines;
    const segdist_point centre = lines->a[lines->segment_count / 2];
    double distances[101];
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        distances[i] = length_of(centre, lines->a[lines->segment_count * i / COUNT_OF(distances)]);
    }
    sort_doubles(distances, COUNT_OF(distances));
    own->edges = edges;
    own->ring = allocate(edges + 1, sizeof *own->ring);
    for (size_t i = 0; i <= edges; i++) {
        const double angle = FULL_TURN * (double)(i % edges) / (double)edges;
        own->ring[i] = point_towards(centre, angle, distances[20] * (1 + 0.3 * cos(7 * angle)));
    }
    double ours = NAN;
    double plain = NAN;
    timer_add((timed_work){.run = select_by_lasso, .context = own, .items = 1, .ns = &ours},
              "editor/lasso/%s/%zu/segdist", lines->name, edges);
    timer_add((timed_work){.run = select_by_strips, .context = own, .items = 1, .ns = &plain},
              "editor/lasso/%s/%zu/strips", lines->name, edges);
    timer_run();
    if (!isnan(ours + plain)) {
        require_close("the strips", edges, (double)own->plain_total, (double)own->total, 0);
    }
    table_text("%s", lines->name);
    table_text("%zu", edges);
    table_text("%zu", own->total);
    table_time(ours / 1e3, plain / 1e3);
    table_figure(plain / 1e3, "");
    free(own->ring);
}

static void report_lassos(const workload *work) {
    table_begin("Selecting by a lasso, µs each");
    table_columns("Map|Vertices|Selected|segdist|Strips");
    for (const map *lines = work->maps; lines < work->maps + work->map_count; lines++) {
        const segdist_points a = segdist_points_interleaved(lines->a, lines->segment_count);
        const segdist_points b = segdist_points_interleaved(lines->b, lines->segment_count);
        const segdist_points one = segdist_points_interleaved(lines->a, 1);
        segdist_index *index = NULL;
        require_ok(segdist_index_create(&a, &b, NULL, &index));
        lassoing own = {
            .lines = lines, .index = index, .items = allocate(lines->segment_count, sizeof *own.items)};
        require_ok(segdist_shape_create(&one, 0, NULL, &own.shape));
        require_ok(segdist_shape_create(&one, 0, NULL, &own.around));
        for (size_t edges = 256; edges <= 65536; edges *= 16) {
            compare_lassos(&own, edges);
        }
        segdist_shape_destroy(own.shape);
        segdist_shape_destroy(own.around);
        segdist_index_destroy(index);
        free(own.items);
    }
    table_end("Each time includes preparing the lasso. The baseline selects by the lasso's box with the "
              "library, and "
              "tests each of those segments in plain doubles against the edges in its level strips.");
}

/* Narrows t to where |start + t rate| is at most `half`. */
static void clip_to_slab(double start, double rate, double half, double t[2]) {
    const double first = (-half - start) / rate;
    const double second = (half - start) / rate;
    t[0] = greater(t[0], lesser(first, second));
    t[1] = lesser(t[1], greater(first, second));
}

/* Takes the union of what a rectangle and two discs cover. */
static void plain_clip(const segdist_point p[4], double radius, double t[2]) {
    const segdist_point d = {p[1].x - p[0].x, p[1].y - p[0].y};
    const segdist_point e = {p[3].x - p[2].x, p[3].y - p[2].y};
    const double length = sqrt(e.x * e.x + e.y * e.y);
    const segdist_point u = {e.x / length, e.y / length};
    const segdist_point w = {p[0].x - (p[2].x + p[3].x) / 2, p[0].y - (p[2].y + p[3].y) / 2};
    double box[2] = {-INFINITY, INFINITY};
    clip_to_slab(w.x * u.x + w.y * u.y, d.x * u.x + d.y * u.y, length / 2, box);
    clip_to_slab(w.y * u.x - w.x * u.y, d.y * u.x - d.x * u.y, radius, box);
    t[0] = box[0] <= box[1] ? box[0] : INFINITY;
    t[1] = box[0] <= box[1] ? box[1] : -INFINITY;
    for (int end = 2; end < 4; end++) {
        const double square = d.x * d.x + d.y * d.y;
        const double along = (p[end].x - p[0].x) * d.x + (p[end].y - p[0].y) * d.y;
        const double across = turn(p[0], p[1], p[end]);
        const double chord = radius * radius * square - across * across;
        if (chord >= 0) {
            t[0] = lesser(t[0], (along - sqrt(chord)) / square);
            t[1] = greater(t[1], (along + sqrt(chord)) / square);
        }
    }
    t[0] = greater(t[0], 0);
    t[1] = lesser(t[1], 1);
}

typedef struct clipping {
    const segdist_point *ends;
    bool is_plain;
    double covered, ns;
} clipping;

static void run_clips(void *context) {
    clipping *own = context;
    own->covered = 0;
    for (const segdist_point *p = own->ends; p < own->ends + (size_t)4 * CLIPS; p += 4) {
        double t[2];
        if (own->is_plain) {
            plain_clip(p, 0.1, t);
        } else {
            segdist_pair_clip(p[0], p[1], p[2], p[3], 0.1, t);
        }
        own->covered += t[0] <= t[1] ? t[1] - t[0] : 0;
    }
}

static void report_clips(void) {
    segdist_point *ends = allocate((size_t)4 * CLIPS, sizeof *ends);
    random_restart();
    for (size_t i = 0; i < (size_t)4 * CLIPS; i++) {
        ends[i] = random_around((segdist_point){0, 0}, 0.5);
    }
    clipping rows[] = {{ends, false, 0, NAN}, {ends, true, 0, NAN}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        timer_add((timed_work){.run = run_clips, .context = &rows[i], .items = CLIPS, .ns = &rows[i].ns},
                  "editor/clip/%s", i == 0 ? "segdist" : "plain");
    }
    timer_run();
    if (!isnan(rows[0].ns + rows[1].ns)) {
        require_close("the plain clip", 0, rows[1].covered, rows[0].covered, 1e-6);
    }
    table_begin("Clipping a segment to an eraser's move, ns each");
    table_columns("segdist_pair_clip|Plain doubles");
    table_time(rows[0].ns, rows[1].ns);
    table_figure(rows[1].ns, "");
    table_end("The ends are random in a unit square, and the radius is 0.1.");
    free(ends);
}

void suite_editor(const workload *work) {
    report_lassos(work);
    report_clips();
}
