#include "input/landscapes.h"

#include "harness/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* One winding lap, with a vertex every five metres or so. */
static void generate_track(map *lines, size_t segments) {
    const double radius = 0.6 * (double)segments;
    for (size_t i = 0; i <= segments; i++) {
        const double angle = FULL_TURN * (double)(i % segments) / (double)segments;
        const double bends = 0.3 * sin(2 * angle + 1) + 0.2 * sin(5 * angle) + 0.08 * sin(11 * angle + 2);
        map_add_vertex(lines, point_towards((segdist_point){0, 0}, angle, radius * (1 + bends)));
    }
}

/* Curving roads in no spatial order. Most branch off a vertex of an earlier one, which makes junctions, dense
   towns and empty country. */
static void generate_roads(map *lines, size_t segments) {
    const double reach = 40 * sqrt((double)segments);
    while (lines->segment_count < segments) {
        const bool branches = lines->vertex_count > 0 && random_below(4) > 0;
        segdist_point at =
            branches ? lines->vertices[random_below(lines->vertex_count)] : random_around(UTM_ORIGIN, reach);
        double heading = random_between(0, FULL_TURN);
        const size_t wanted = lines->segment_count + (size_t)exp(random_between(0, 5));
        map_add_vertex(lines, at);
        for (size_t i = lines->segment_count; i < wanted && i < segments; i++) {
            heading += random_between(-0.3, 0.3);
            at = point_towards(at, heading, random_between(5, 35));
            map_add_vertex(lines, at);
        }
        map_end_line(lines);
    }
}

/* One line, by midpoint displacement at ever finer scales. */
static void generate_coast(map *lines, size_t segments) {
    for (size_t i = 0; i <= segments; i++) {
        map_add_vertex(lines, (segdist_point){1e6 * (double)i / (double)segments, 0});
    }
    size_t half = 1;
    while (2 * half < segments) {
        half *= 2;
    }
    for (; half > 0; half /= 2) {
        for (size_t middle = half; middle < segments; middle += 2 * half) {
            const size_t last = middle + half < segments ? middle + half : segments;
            const segdist_point a = lines->vertices[middle - half];
            const segdist_point b = lines->vertices[last];
            const double t = (double)half / (double)(last - middle + half);
            const double bulge = random_between(-2, 2) * t * (1 - t);
            const segdist_point on_chord = point_between(a, b, t);
            lines->vertices[middle] =
                (segdist_point){on_chord.x - bulge * (b.y - a.y), on_chord.y + bulge * (b.x - a.x)};
        }
    }
}

bool landscape_generate(map *lines, const char *description) {
    static const struct {
        const char *prefix;
        void (*generate)(map *lines, size_t segments);
    } landscapes[] = {{"track:", generate_track}, {"roads:", generate_roads}, {"coast:", generate_coast}};

    for (size_t i = 0; i < COUNT_OF(landscapes); i++) {
        const size_t length = strlen(landscapes[i].prefix);
        if (strncmp(description, landscapes[i].prefix, length) == 0) {
            char *end = NULL;
            const double segments = strtod(description + length, &end);
            if (*end || !(segments >= 1 && segments <= 1e9)) {
                fail("%s: expected 1 to 1e9 segments", description);
            }
            random_restart();
            landscapes[i].generate(lines, (size_t)segments);
            return true;
        }
    }
    return false;
}
