#include "input/map.h"

#include "harness/support.h"
#include "input/landscapes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Doubles the array whenever its count reaches a power of two, so that no capacity need be kept. */
static void *with_room_after(void *array, size_t count, size_t size) {
    if (count & (count - 1)) {
        return array;
    }
    void *grown = realloc(array, (count ? 2 * count : 1) * size);
    if (!grown) {
        fail("no memory for a map");
    }
    return grown;
}

void map_add_vertex(map *lines, segdist_point vertex) {
    if (!lines->offsets) {
        lines->offsets = allocate(1, sizeof *lines->offsets);
    }
    lines->vertices = with_room_after(lines->vertices, lines->vertex_count, sizeof vertex);
    lines->vertices[lines->vertex_count++] = vertex;
}

void map_end_line(map *lines) {
    const size_t added = lines->offsets ? lines->vertex_count - (size_t)lines->offsets[lines->line_count] : 0;
    if (added == 0) {
        return;
    }
    if (added == 1) { /* not every peer takes a line of one vertex */
        map_add_vertex(lines, lines->vertices[lines->vertex_count - 1]);
    }
    lines->offsets = with_room_after(lines->offsets, ++lines->line_count, sizeof *lines->offsets);
    lines->offsets[lines->line_count] = (int32_t)lines->vertex_count;
    lines->segment_count = lines->vertex_count - lines->line_count;
}

void map_finish(map *lines, const char *name) {
    map_end_line(lines);
    if (lines->segment_count == 0) {
        fail("%s has no vertices", name);
    }
    snprintf(lines->name, sizeof lines->name, "%s", name);
    lines->a = allocate(lines->segment_count, sizeof *lines->a);
    lines->b = allocate(lines->segment_count, sizeof *lines->b);
    for (size_t line = 0; line < lines->line_count; line++) {
        for (size_t i = (size_t)lines->offsets[line]; i + 1 < (size_t)lines->offsets[line + 1]; i++) {
            lines->a[i - line] = lines->vertices[i];
            lines->b[i - line] = lines->vertices[i + 1];
        }
    }
}

static void read_lines(map *lines, const char *path) {
    FILE *file = fopen(path, "r");
    if (!file) {
        fail("%s is neither a suite, a generated map nor a readable file; try --help", path);
    }
    char text[256];
    for (size_t number = 1; fgets(text, sizeof text, file); number++) {
        if (text[strspn(text, " \t\r\n")] == '\0') {
            map_end_line(lines);
            continue;
        }
        char *after_x = NULL;
        char *after_y = NULL;
        const double x = strtod(text, &after_x);
        const double y = strtod(after_x, &after_y);
        if (after_y == after_x || !isfinite(x) || !isfinite(y)) {
            fail("%s:%zu: expected two finite numbers", path, number);
        }
        map_add_vertex(lines, (segdist_point){x, y});
    }
    fclose(file);
}

map map_load(const char *source) {
    map lines = {0};
    if (!landscape_generate(&lines, source)) {
        read_lines(&lines, source);
    }
    const char *slash = strrchr(source, '/');
    map_finish(&lines, slash ? slash + 1 : source);
    return lines;
}

map map_longest_line(const map *whole) {
    const int32_t *longest = whole->offsets;
    for (const int32_t *line = whole->offsets; line < whole->offsets + whole->line_count; line++) {
        if (line[1] - line[0] > longest[1] - longest[0]) {
            longest = line;
        }
    }
    map single = {0};
    for (int32_t i = longest[0]; i < longest[1]; i++) {
        map_add_vertex(&single, whole->vertices[i]);
    }
    map_finish(&single, whole->name);
    return single;
}

map map_turned(const map *lines, double angle) {
    const segdist_point pivot = lines->vertices[0];
    const double cosine = cos(angle), sine = sin(angle);
    map turned = {0};
    for (size_t line = 0; line < lines->line_count; line++) {
        for (int32_t i = lines->offsets[line]; i < lines->offsets[line + 1]; i++) {
            const double x = lines->vertices[i].x - pivot.x, y = lines->vertices[i].y - pivot.y;
            map_add_vertex(&turned,
                           (segdist_point){pivot.x + x * cosine - y * sine, pivot.y + x * sine + y * cosine});
        }
        map_end_line(&turned);
    }
    map_finish(&turned, lines->name);
    return turned;
}

void map_free(map *lines) {
    free(lines->vertices);
    free(lines->offsets);
    free(lines->a);
    free(lines->b);
}

segdist_index *map_index(const map *lines, const segdist_options *options) {
    const segdist_points vertices = segdist_points_interleaved(lines->vertices, lines->vertex_count);
    segdist_index *index = NULL;
    require_ok(segdist_index_create_lines(&vertices, lines->offsets, lines->line_count, options, &index));
    return index;
}
