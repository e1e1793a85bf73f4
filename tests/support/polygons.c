#include "polygons.h"

#include <math.h>
#include <stdlib.h>

/* Doubles an array whenever its count is 0 or a power of two. */
static void *with_room(void *array, size_t count, size_t size) {
    if ((count & (count - 1)) == 0) {
        array = realloc(array, (2 * count + 2) * size); // NOLINT(bugprone-suspicious-realloc-usage)
    }
    if (array == NULL) {
        abort();
    }
    return array;
}

void add_vertex(polygons *set, segdist_point p) {
    set->vertices = with_room(set->vertices, set->vertex_count, sizeof p);
    set->vertices[set->vertex_count++] = p;
}

static int32_t *with_offset(int32_t *offsets, size_t *count, size_t end) {
    offsets = with_room(offsets, *count, sizeof *offsets);
    offsets[0] = *count > 0 ? offsets[0] : 0;
    offsets[++*count] = (int32_t)end;
    return offsets;
}

void end_ring(polygons *set) {
    set->ring_offsets = with_offset(set->ring_offsets, &set->ring_count, set->vertex_count);
}

void end_polygon(polygons *set) {
    set->polygon_offsets = with_offset(set->polygon_offsets, &set->polygon_count, set->ring_count);
}

void polygons_destroy(polygons *set) {
    free(set->vertices);
    free(set->ring_offsets);
    free(set->polygon_offsets);
}

segdist_status create_region(const polygons *set, uint32_t flags, const segdist_options *options,
                             segdist_region **out) {
    const segdist_points view = segdist_points_interleaved(set->vertices, set->vertex_count);
    return segdist_region_create(&view, set->ring_offsets, set->ring_count, set->polygon_offsets,
                                 set->polygon_count, flags, options, out);
}

segdist_point next_in_ring(const polygons *set, size_t ring, size_t vertex) {
    return set->vertices[vertex + 1 < (size_t)set->ring_offsets[ring + 1] ? vertex + 1
                                                                          : (size_t)set->ring_offsets[ring]];
}

size_t ring_of_vertex(const polygons *set, size_t vertex) {
    size_t low = 0, high = set->ring_count - 1;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if ((size_t)set->ring_offsets[middle + 1] > vertex) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

static segdist_point near_a_border(const polygons *set, source *from, double reach) {
    const size_t i = draw_below(from, set->vertex_count);
    const segdist_point a = set->vertices[i], b = next_in_ring(set, ring_of_vertex(set, i), i);
    const double t = draw_real(from, 0, 1), off = fmin(hypot(b.x - a.x, b.y - a.y), reach);
    const double dx = draw_real(from, -off, off), dy = draw_real(from, -off, off);
    return (segdist_point){a.x + t * (b.x - a.x) + dx, a.y + t * (b.y - a.y) + dy};
}

void draw_map_points(const polygons *set, source *from, point_kind kind, segdist_point *points,
                     size_t count) {
    segdist_point low = set->vertices[0], high = low;
    for (const segdist_point *v = set->vertices; v < set->vertices + set->vertex_count; v++) {
        low = (segdist_point){fmin(low.x, v->x), fmin(low.y, v->y)};
        high = (segdist_point){fmax(high.x, v->x), fmax(high.y, v->y)};
    }
    const double reach = kind == NEAR_POINT ? fmax(high.x - low.x, high.y - low.y) / 1000 : 0;
    for (segdist_point *p = points; p < points + count; p++) {
        if (kind == UNIFORM_POINT) {
            p->x = draw_real(from, low.x, high.x);
            p->y = draw_real(from, low.y, high.y);
        } else if (kind == LATTICE_POINT) {
            p->x = set->vertices[draw_below(from, set->vertex_count)].x;
            p->y = set->vertices[draw_below(from, set->vertex_count)].y;
        } else {
            *p = near_a_border(set, from, reach);
        }
    }
}
