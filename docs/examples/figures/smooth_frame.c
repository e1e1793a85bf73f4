/* A lane as a map has it, the frame through its vertices, the smooth frame, and their curvatures. */
#include "figures.h"
#include "svg.h"

#include <segdist/frame.h>

enum { VERTEX_COUNT = 8, SAMPLES = 400, CHART_LENGTH = 80 };

static const segdist_point lane[VERTEX_COUNT] = {{0, 0},    {36, 0},     {39, 0.7},   {41.6, 2.1},
                                                 {42, 2.7}, {43.9, 5.2}, {44.6, 8.5}, {44.6, 30}};
static const double tolerance = 0.3;

/* The chart's unit is a metre of s, and a curvature of 1 /m is this many units high. */
static const double curvature_scale = 100;

static void draw_axes(const svg_canvas *chart) {
    for (int tenths = -2; tenths <= 4; tenths += 2) {
        const double y = tenths * curvature_scale / 10;
        svg_line(chart, (segdist_point){0, y}, (segdist_point){CHART_LENGTH, y}, SVG_GREY, SVG_GRID);
        svg_text(chart, (segdist_point){-2, y}, SVG_END, SVG_GREY, "%g", tenths / 10.0);
    }
    for (int s = 0; s <= CHART_LENGTH; s += 20)
        svg_text(chart, (segdist_point){s, -27}, SVG_MIDDLE, SVG_GREY, "%d", s);
    svg_text(chart, (segdist_point){CHART_LENGTH / 2.0, 52}, SVG_MIDDLE, SVG_GREY,
             "curvature (1/m) against s (m)");
}

static void draw_lane(const svg_canvas *map) {
    svg_polyline(map, lane, VERTEX_COUNT, SVG_GREY, SVG_DASHED);
    for (int i = 0; i < VERTEX_COUNT; i++)
        svg_dot(map, lane[i], SVG_GREY);
    svg_text(map, (segdist_point){0, 28}, SVG_START, SVG_GREY, "the lane's polyline");
    svg_text(map, (segdist_point){0, 24.8}, SVG_START, SVG_BLUE, "smooth, within %g m", tolerance);
    svg_text(map, (segdist_point){0, 21.6}, SVG_START, SVG_ORANGE, "through the vertices");
}

static void draw_frame(const svg_canvas *map, const svg_canvas *chart, const segdist_frame *frame,
                       const char *colour, svg_stroke stroke) {
    segdist_point points[SAMPLES];
    segdist_point curvatures[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        segdist_station at;
        segdist_frame_at(frame, segdist_frame_length(frame) * (i / (SAMPLES - 1.0)), 0, &at);
        points[i] = at.point;
        curvatures[i] = (segdist_point){at.s, at.curvature * curvature_scale};
    }
    svg_polyline(map, points, SAMPLES, colour, stroke);
    svg_polyline(chart, curvatures, SAMPLES, colour, stroke);
}

segdist_status draw_smooth_frame(FILE *file) {
    const segdist_points view = segdist_points_interleaved(lane, VERTEX_COUNT);
    segdist_frame *through = NULL;
    segdist_frame *smooth = NULL;
    segdist_status status = segdist_frame_create(&view, 0, NULL, &through);
    if (status == SEGDIST_OK)
        status = segdist_frame_create_smooth(&view, 0, tolerance, NULL, &smooth);
    if (status == SEGDIST_OK) {
        const svg_canvas map = {file, {16, 250}, 7};
        const svg_canvas chart = {file, {430, 205}, 3.6};
        svg_begin(&map, 740, 320, "A lane, two frames along it, and their curvatures");
        draw_axes(&chart);
        draw_frame(&map, &chart, through, SVG_ORANGE, SVG_THIN);
        draw_frame(&map, &chart, smooth, SVG_BLUE, SVG_BOLD);
        draw_lane(&map);
        svg_end(&map);
    }
    segdist_frame_destroy(through);
    segdist_frame_destroy(smooth);
    return status;
}
