/* Queries from polylines, against the loops that answer them with the calls for one edge, shape or point. */
#include "harness/report.h"
#include "harness/support.h"
#include "harness/timer.h"
#include "suites/suites.h"

#include <math.h>
#include <stdlib.h>

enum { QUERY_VERTICES = 10000, ROOM = 1 << 20, MOST_SHAPE_VERTICES = 256 };

typedef struct job {
    const segdist_index *index;
    const map *queries;
    double limit;
    uint32_t flags;
    segdist_contact *contacts;
    double *distances;
    segdist_shape *shape;
    void *room;
    size_t *last_query; /* For each indexed line, one more than the latest query that matched it. */
    size_t query_number, total, total_by_loop;
} job;

static segdist_points view_of(const map *lines) {
    return segdist_points_interleaved(lines->vertices, lines->vertex_count);
}

static void nearest_by_batch(void *context) {
    const job *own = context;
    const segdist_points view = view_of(own->queries);
    require_ok(segdist_index_nearest_to_lines(own->index, &view, own->queries->offsets,
                                              own->queries->line_count, INFINITY, NULL, own->contacts));
}

/* Each edge is searched only as far as the best so far. A distance of 0 does not end the loop, since a later
 * edge may meet a segment with a lower number. */
static void nearest_by_edges(void *context) {
    const job *own = context;
    const map *q = own->queries;
    for (size_t line = 0; line < q->line_count; line++) {
        double best = INFINITY;
        for (int32_t v = q->offsets[line]; v + 1 < q->offsets[line + 1]; v++) {
            segdist_hit hit;
            segdist_index_nearest_to_segment(own->index, q->vertices[v], q->vertices[v + 1], best, &hit);
            best = fmin(best, hit.distance);
        }
        own->distances[line] = best;
    }
}

static void join_by_batch(void *context) {
    job *own = context;
    const segdist_points view = view_of(own->queries);
    const segdist_search search = {sizeof search, own->flags, NULL, NULL};
    segdist_index_join(own->index, &view, own->queries->offsets, own->queries->line_count, own->limit,
                       &search, ROOM, own->room, &own->total);
}

/* Selects by a stretch of a line, and counts the segments, or the lines that are new to this query. */
static void select_by_stretch(job *own, int32_t first, int32_t count) {
    const segdist_points view = segdist_points_interleaved(own->queries->vertices + first, (size_t)count);
    const segdist_item *items = own->room;
    size_t found = 0;
    require_ok(segdist_shape_set(own->shape, &view));
    segdist_index_select(own->index, own->shape, own->limit, NULL, ROOM, own->room, &found);
    if (own->flags == 0) {
        own->total_by_loop += found;
        return;
    }
    for (size_t i = 0; i < found && i < ROOM; i++) {
        own->total_by_loop += own->last_query[items[i].line] != own->query_number;
        own->last_query[items[i].line] = own->query_number;
    }
}

/* Pairs of segments need a selection for each edge. Pairs of lines can take a whole line as one shape. */
static void join_by_selections(void *context) {
    job *own = context;
    const map *q = own->queries;
    const int32_t step = own->flags == 0 ? 1 : MOST_SHAPE_VERTICES - 1;
    own->total_by_loop = 0;
    for (size_t line = 0; line < q->line_count; line++) {
        own->query_number++;
        for (int32_t v = q->offsets[line], last = q->offsets[line + 1] - 1; v < last; v += step) {
            select_by_stretch(own, v, (last - v < step ? last - v : step) + 1);
        }
    }
}

static double mean_length(const map *lines) {
    double sum = 0;
    for (size_t i = 0; i < lines->segment_count; i++) {
        sum += length_of(lines->a[i], lines->b[i]);
    }
    return sum / (double)lines->segment_count;
}

/* Lines of `count` vertices that start near the map, and turn by `turn` at each, or at random if that is 0.
 * Steps and the distance from the map are multiples of its mean segment. */
typedef struct query_kind {
    const char *name;
    size_t count;
    double step, turn;
} query_kind;

static map make_lines(const map *near, query_kind kind, double unit) {
    map lines = {0};
    random_restart();
    for (size_t made = 0; made < QUERY_VERTICES; made += kind.count) {
        segdist_point p = random_around(near->a[random_below(near->segment_count)], 5 * unit);
        const segdist_point start = p;
        double heading = random_between(0, FULL_TURN);
        for (size_t i = 0; i < kind.count; i++) {
            map_add_vertex(&lines, kind.turn > 0 && i + 1 == kind.count ? start : p);
            p = point_towards(p, heading, kind.step * unit);
            heading += kind.turn > 0 ? kind.turn : random_between(-0.4, 0.4);
        }
        map_end_line(&lines);
    }
    map_finish(&lines, kind.name);
    return lines;
}

/* The nearest segment, and then three joins. `limit` is in the map's mean segments. */
static const struct question {
    const char *name;
    void (*loop)(void *), (*batch)(void *);
    double limit;
    uint32_t flags;
} questions[] = {{"nearest", nearest_by_edges, nearest_by_batch, 0, 0},
                 {"crossings", join_by_selections, join_by_batch, 0, 0},
                 {"pairs", join_by_selections, join_by_batch, 1, 0},
                 {"lines", join_by_selections, join_by_batch, 3, SEGDIST_SEARCH_DISTINCT_LINES}};

static void time_queries(job *shared, const map *indexed, const map *queries, double unit) {
    shared->queries = queries;
    shared->contacts = allocate(queries->line_count, sizeof *shared->contacts);
    shared->distances = allocate(queries->line_count, sizeof *shared->distances);
    shared->last_query = allocate(indexed->line_count, sizeof *shared->last_query);
    job jobs[COUNT_OF(questions)];
    double ns[COUNT_OF(questions)][2];
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        const struct question *asked = &questions[i];
        jobs[i] = *shared;
        jobs[i].limit = asked->limit * unit;
        jobs[i].flags = asked->flags;
        for (size_t way = 0; way < 2; way++) {
            timer_add((timed_work){.run = way == 0 ? asked->loop : asked->batch,
                                   .context = &jobs[i],
                                   .items = queries->segment_count,
                                   .ns = &ns[i][way]},
                      "joins/%s/%s/%s/%s", indexed->name, queries->name, asked->name,
                      way == 0 ? "loop" : "batch");
        }
    }
    timer_run();
    table_text("%s", indexed->name);
    table_text("%s", queries->name);
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        table_time(ns[i][1], ns[i][0]);
        questions[i].loop(&jobs[i]);
        questions[i].batch(&jobs[i]);
        require_close("a loop of selections", i, (double)jobs[i].total_by_loop, (double)jobs[i].total, 0);
    }
    for (size_t i = 0; i < queries->line_count; i++) {
        const double ours = shared->contacts[i].distance;
        require_close("a loop over edges", i, shared->distances[i], ours, PLAIN_ROUNDING * ours);
    }
    free(shared->last_query);
    free(shared->distances);
    free(shared->contacts);
}

/* The map's own first lines, which tie with it everywhere. */
static map first_lines(const map *whole) {
    map lines = {0};
    for (size_t line = 0; line < whole->line_count && lines.vertex_count + 2 <= QUERY_VERTICES; line++) {
        for (int32_t v = whole->offsets[line];
             v < whole->offsets[line + 1] && lines.vertex_count < QUERY_VERTICES; v++) {
            map_add_vertex(&lines, whole->vertices[v]);
        }
        map_end_line(&lines);
    }
    map_finish(&lines, "its own lines");
    return lines;
}

void suite_joins(const workload *work) {
    static const query_kind kinds[] = {
        {"squares", 5, 0.5, FULL_TURN / 4}, {"tracks", 40, 1, 0}, {"long edges", 4, 50, 0}};
    job own = {.room = allocate(ROOM, sizeof(segdist_match))};
    table_begin("Queries from polylines, ns an edge, and against a loop");
    table_columns("Map|Queries|Nearest|Crossings|Segments within 1|Lines within 3");
    for (const map *indexed = work->maps; indexed < work->maps + work->map_count; indexed++) {
        const double unit = mean_length(indexed);
        const segdist_points first = segdist_points_interleaved(indexed->vertices, 1);
        segdist_index *index = map_index(indexed, NULL);
        own.index = index;
        require_ok(segdist_shape_create(&first, SEGDIST_SHAPE_OPEN, NULL, &own.shape));
        for (size_t i = 0; i <= COUNT_OF(kinds); i++) {
            map queries = i < COUNT_OF(kinds) ? make_lines(indexed, kinds[i], unit) : first_lines(indexed);
            time_queries(&own, indexed, &queries, unit);
            map_free(&queries);
        }
        segdist_shape_destroy(own.shape);
        segdist_index_destroy(index);
    }
    table_end(
        "Distances are in the map's mean segments. The loops call nearest_to_segment for each edge, and "
        "select for each edge or, for distinct lines, each polyline.");
    free(own.room);
}
