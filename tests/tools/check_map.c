/* Checks index, path and frame queries on a map against brute force, and aborts at the first wrong answer.
 * The file has one "x y" pair a line, and a blank line between polylines. */
#include "check_index.h"
#include "check_path.h"
#include "frame_trials.h"
#include "trials.h"
#include "values.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BATCH_FACTOR = 50, LINES_AS_PATHS = 50 };

typedef struct map {
    segdist_point *vertices;
    int32_t *offsets;
    size_t count, line_count;
} map;

static bool parse_vertex(const char *text, segdist_point *vertex) {
    char *after_x = NULL;
    char *after_y = NULL;
    vertex->x = strtod(text, &after_x);
    vertex->y = strtod(after_x, &after_y);
    return after_y != after_x && fabs(vertex->x) <= COORDINATE_LIMIT && fabs(vertex->y) <= COORDINATE_LIMIT;
}

static bool read_map(FILE *file, map *read) {
    char text[256];
    size_t rows = 0;
    while (fgets(text, sizeof text, file) != NULL) {
        rows++;
    }
    rewind(file);
    *read = (map){NEW_ARRAY(segdist_point, rows), NEW_ARRAY(int32_t, rows + 1), 0, 0};
    read->offsets[0] = 0;
    bool in_line = false;
    while (read->count < rows && fgets(text, sizeof text, file) != NULL) {
        const bool is_vertex = text[strspn(text, " \t\r\n")] != '\0';
        if (is_vertex && !parse_vertex(text, &read->vertices[read->count++])) {
            return false;
        }
        read->line_count += is_vertex && !in_line;
        read->offsets[read->line_count] = (int32_t)read->count;
        in_line = is_vertex;
    }
    return read->count > 0;
}

/* On a vertex, on a segment, or off it by anything from a millionth of its length to a hundred times that. */
static segdist_point draw_query(source *from, const segdist_point *vertices, size_t count) {
    const size_t first = draw_below(from, count);
    const segdist_point a = vertices[first];
    const segdist_point b = vertices[(first + 1) % count];
    const double along = draw_one_in(from, 3) ? 0 : draw_real(from, -0.5, 1.5);
    const double reach = draw_one_in(from, 3) ? 0 : pow(10, draw_integer(from, -6, 2));
    const double across = draw_real(from, -reach, reach);
    return xy(a.x + along * (b.x - a.x) - across * (b.y - a.y),
              a.y + along * (b.y - a.y) + across * (b.x - a.x));
}

static laid_out draw_batch(source *from, const laid_out *near, size_t count) {
    segdist_point *queries = NEW_ARRAY(segdist_point, count);
    for (size_t i = 0; i < count; i++) {
        queries[i] = draw_query(from, near->points, near->view.count);
    }
    const laid_out batch = layout_create(queries, count, 0, GUARD_AFTER);
    free(queries);
    return batch;
}

static size_t check_as_index(source *from, const map *lines, size_t query_count) {
    laid_out vertices = layout_create(lines->vertices, lines->count, 0, GUARD_AFTER);
    laid_out batch = draw_batch(from, &vertices, BATCH_FACTOR * query_count);
    index_model model = index_model_of_lines(&vertices, lines->offsets, lines->line_count, NULL);
    for (size_t i = 0; i < query_count; i++) {
        const segdist_point p = batch.points[i];
        const segdist_point toward = batch.points[i + 1];
        check_index_queries(&model, from, p, xy(p.x + (toward.x - p.x) / 100, p.y + (toward.y - p.y) / 100));
    }
    check_nearest_many(model.index, &batch, INFINITY);
    check_nearest_many(model.index, &vertices, 0);
    const size_t segment_count = model.count;
    index_model_destroy(&model);
    layout_destroy(&batch);
    layout_destroy(&vertices);
    return segment_count;
}

static void check_as_path(source *from, const segdist_point *points, size_t count, size_t query_count) {
    laid_out vertices = layout_create(points, count, 0, GUARD_AFTER);
    laid_out batch = draw_batch(from, &vertices, BATCH_FACTOR * query_count);
    for (uint32_t flags = 0; flags < 3; flags++) {
        path_model model = path_model_create(&vertices, flags, NULL);
        for (size_t i = flags; i < query_count; i += 3) {
            check_path_queries(&model, from, batch.points[i]);
        }
        const segdist_filter filter =
            draw_filter(from, &model, check_projection(&model, batch.points[0], NULL));
        const double reach = segdist_path_length(model.path) / 20;
        check_project_many(model.path, &batch, NULL);
        check_project_many(model.path, &batch, &filter);
        check_follow(model.path, &vertices, 0, reach, reach, NULL);
        path_model_destroy(&model);
    }
    layout_destroy(&batch);
    layout_destroy(&vertices);
}

/* Open and closed. Returns how many of the two are not degenerate. */
static size_t check_as_frame(source *from, const segdist_point *points, size_t count, size_t query_count) {
    laid_out vertices = layout_create(points, count, 0, GUARD_AFTER);
    size_t made = 0;
    for (int closed = 0; closed < 2; closed++) {
        const frame_model model = frame_model_create(&vertices, closed, NULL);
        if (model.frame != NULL) {
            check_frame_queries(&model, from, query_count, BATCH_FACTOR * query_count);
            made++;
        }
        frame_model_destroy(&model);
    }
    layout_destroy(&vertices);
    return made;
}

static void check_map(const char *name, const map *lines, size_t query_count) {
    source from = source_seeded(1);
    const size_t segment_count = check_as_index(&from, lines, query_count);
    const size_t paths = lines->line_count < LINES_AS_PATHS ? lines->line_count : LINES_AS_PATHS;
    for (size_t i = 0; i < paths; i++) {
        const int32_t *range = &lines->offsets[i * lines->line_count / paths];
        check_as_path(&from, lines->vertices + range[0], (size_t)(range[1] - range[0]),
                      query_count / paths + 1);
    }
    /* All the lines joined make a long path that crosses itself often. */
    check_as_path(&from, lines->vertices, lines->count, query_count / 20 + 1);
    size_t frames = 0;
    for (size_t i = 0; i < lines->line_count; i++) {
        const int32_t *range = &lines->offsets[i];
        frames += check_as_frame(&from, lines->vertices + range[0], (size_t)(range[1] - range[0]),
                                 query_count / lines->line_count + 1);
    }
    printf("%s: %zu segments in %zu lines, %zu frames, %zu query points on %s: all as brute force gives\n",
           name, segment_count, lines->line_count, frames, query_count, segdist_isa());
}

int main(int argc, char **argv) {
    const long query_count = argc == 3 ? strtol(argv[2], NULL, 10) : 1000;
    if (argc < 2 || argc > 3 || query_count < 1) {
        fprintf(stderr, "usage: check_map FILE.xy [QUERY_COUNT]\n");
        return 2;
    }
    FILE *file = fopen(argv[1], "r");
    if (file == NULL) {
        perror(argv[1]);
        return 2;
    }
    map lines;
    const bool valid = read_map(file, &lines);
    fclose(file);
    if (valid) {
        check_map(argv[1], &lines, (size_t)query_count);
    } else {
        fprintf(stderr, "%s: expected lines of \"x y\", each at most 1e100 in magnitude\n", argv[1]);
    }
    free(lines.vertices);
    free(lines.offsets);
    return valid ? 0 : 2;
}
