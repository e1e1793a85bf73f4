#include "input/queries.h"

#include "harness/support.h"

#include <math.h>
#include <stdlib.h>

double median_segment_length(const map *lines) {
    enum { SAMPLES = 1001 };
    double lengths[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        const size_t segment = i * lines->segment_count / SAMPLES;
        lengths[i] = length_of(lines->a[segment], lines->b[segment]);
    }
    sort_doubles(lengths, SAMPLES);
    return lengths[SAMPLES / 2];
}

static void draw_along(const map *lines, segdist_point *points, size_t count) {
    const double noise = median_segment_length(lines);
    for (size_t i = 0; i < count; i++) {
        /* Jittered, or round counts would put every point square to a vertex, which is a near tie. */
        const double position =
            ((double)i + random_between(0, 0.999)) * (double)lines->segment_count / (double)count;
        const segdist_point a = lines->a[(size_t)position];
        const segdist_point b = lines->b[(size_t)position];
        points[i] = point_towards(point_between(a, b, position - floor(position)),
                                  heading_of(a, b) + FULL_TURN / 4, random_between(-noise, noise));
    }
}

static void shuffle(segdist_point *points, size_t count) {
    for (size_t left = count; left > 1; left--) {
        const size_t chosen = random_below(left);
        const segdist_point displaced = points[left - 1];
        points[left - 1] = points[chosen];
        points[chosen] = displaced;
    }
}

static void draw_uniform(const map *lines, segdist_point *points, size_t count) {
    segdist_point low = lines->vertices[0];
    segdist_point high = low;
    for (size_t i = 1; i < lines->vertex_count; i++) {
        const segdist_point vertex = lines->vertices[i];
        low = (segdist_point){fmin(low.x, vertex.x), fmin(low.y, vertex.y)};
        high = (segdist_point){fmax(high.x, vertex.x), fmax(high.y, vertex.y)};
    }
    for (size_t i = 0; i < count; i++) {
        points[i].x = random_between(low.x, high.x);
        points[i].y = random_between(low.y, high.y);
    }
}

queries queries_draw(const map *lines, query_pattern pattern, size_t count) {
    segdist_point *points = allocate(count, sizeof *points);
    random_restart();
    if (pattern == UNIFORM) {
        draw_uniform(lines, points, count);
    } else {
        draw_along(lines, points, count);
    }
    if (pattern == SHUFFLED) {
        shuffle(points, count);
    }
    return (queries){points, count, pattern};
}

const char *pattern_name(query_pattern pattern) {
    static const char *const names[PATTERN_COUNT] = {"in order", "shuffled", "uniform"};
    return names[pattern];
}
