/* Polylines, read from an .xy file or generated. */
#ifndef BENCH_MAP_H
#define BENCH_MAP_H

#include <segdist/segdist.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Line k is vertices offsets[k] .. offsets[k + 1] - 1, at least two. Segment i is a[i]-b[i]. */
typedef struct map {
    char name[64];
    segdist_point *vertices, *a, *b;
    int32_t *offsets;
    size_t vertex_count, line_count, segment_count;
} map;

/* The source is a file of "x y" lines with a blank line between polylines, or track:N, roads:N or coast:N
   for a generated map of N segments. */
map map_load(const char *source);
map map_longest_line(const map *whole);         /* the one with most vertices */
map map_turned(const map *lines, double angle); /* about its first vertex */
segdist_index *map_index(const map *lines, const segdist_options *options);
void map_free(map *lines);

/* To make a map: start from all zeros, add each line's vertices and end it, then finish. */
void map_add_vertex(map *lines, segdist_point vertex);
void map_end_line(map *lines);
void map_finish(map *lines, const char *name);

#ifdef __cplusplus
}
#endif
#endif
