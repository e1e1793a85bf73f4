/* Points projected on a path: beside it, outside a corner, past its end, and with a window. */
#include "figures.h"
#include "svg.h"

#include <segdist/path.h>

enum { VERTEX_COUNT = 6, QUERY_COUNT = 6 };

static const segdist_point vertices[VERTEX_COUNT] = {{0, 0}, {22, 0}, {26, 3}, {26, 7}, {22, 10}, {6, 10}};

static const segdist_filter window = {
    .struct_size = sizeof(segdist_filter), .flags = SEGDIST_FILTER_WINDOW, .s_min = 13, .s_max = 20};

typedef struct query {
    segdist_point point;
    const segdist_filter *filter;
    const char *caption, *colour;
    segdist_point caption_at;
} query;

static const query queries[QUERY_COUNT] = {
    {{4, 3}, NULL, "on the left", SVG_GREEN, {4, 4.9}},
    {{8, -2}, NULL, "on the right", SVG_ORANGE, {8, -2.9}},
    {{28.4, 2.3}, NULL, "outside a corner", SVG_ORANGE, {30.2, 1.3}},
    {{2, 7}, NULL, "past the end", SVG_GREEN, {-1.2, 8.2}},
    {{16, 6}, NULL, "with no window", SVG_GREEN, {19.7, 8.4}},
    {{16, 6}, &window, "in the window", SVG_PURPLE, {19.7, 3.6}},
};

static segdist_status draw_window(const svg_canvas *canvas, const segdist_path *path) {
    segdist_pose from;
    segdist_pose to;
    segdist_status status = segdist_path_pose_at(path, window.s_min, 0, &from);
    if (status == SEGDIST_OK)
        status = segdist_path_pose_at(path, window.s_max, 0, &to);
    if (status != SEGDIST_OK)
        return status;
    svg_line(canvas, from.point, to.point, SVG_PURPLE, SVG_HIGHLIGHT);
    svg_text(canvas, (segdist_point){(from.point.x + to.point.x) / 2, -1.1}, SVG_MIDDLE, SVG_PURPLE,
             "window: %g ≤ s ≤ %g", window.s_min, window.s_max);
    return SEGDIST_OK;
}

static void draw_path(const svg_canvas *canvas, double length) {
    const segdist_point first = vertices[0];
    const segdist_point last = vertices[VERTEX_COUNT - 1];
    for (int i = 1; i < VERTEX_COUNT; i++)
        svg_arrow(canvas, vertices[i - 1], vertices[i], SVG_BLUE);
    svg_dot(canvas, first, SVG_BLUE);
    svg_text(canvas, (segdist_point){first.x, first.y - 0.9}, SVG_MIDDLE, SVG_BLUE, "s = 0");
    svg_text(canvas, (segdist_point){last.x, last.y + 0.9}, SVG_MIDDLE, SVG_BLUE, "s = %g", length);
}

static segdist_status draw_query(const svg_canvas *canvas, const segdist_path *path, const query *shown) {
    segdist_frenet match;
    const segdist_status status = segdist_path_project(path, shown->point, shown->filter, &match);
    if (status != SEGDIST_OK)
        return status;
    svg_line(canvas, shown->point, match.point, shown->colour, SVG_DASHED);
    svg_dot(canvas, match.point, shown->colour);
    svg_dot(canvas, shown->point, SVG_GREY);
    svg_text(canvas, shown->caption_at, SVG_MIDDLE, shown->colour, "%s", shown->caption);
    svg_text(canvas, (segdist_point){shown->caption_at.x, shown->caption_at.y - 0.95}, SVG_MIDDLE,
             shown->colour, "s = %g, l = %g", match.s, match.l);
    return SEGDIST_OK;
}

segdist_status draw_path_projections(FILE *file) {
    const segdist_points view = segdist_points_interleaved(vertices, VERTEX_COUNT);
    segdist_path *path = NULL;
    segdist_status status = segdist_path_create(&view, 0, NULL, &path);
    if (status != SEGDIST_OK)
        return status;

    const svg_canvas canvas = {file, {90, 236}, 20};
    svg_begin(&canvas, 776, 330, "Points projected on a path");
    status = draw_window(&canvas, path);
    draw_path(&canvas, segdist_path_length(path));
    for (int i = 0; i < QUERY_COUNT && status == SEGDIST_OK; i++)
        status = draw_query(&canvas, path, &queries[i]);
    svg_end(&canvas);
    segdist_path_destroy(path);
    return status;
}
