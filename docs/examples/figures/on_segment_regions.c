/* The points that each on-segment test accepts, traced by asking the test itself. */
#include "figures.h"
#include "svg.h"

#include <segdist/classic.h>
#include <segdist/segment.h>

#include <math.h>

enum { RAY_COUNT = 1440, BISECTIONS = 32, PANEL_COUNT = 3, PANEL_WIDTH = 270 };

static const segdist_point a = {0, 0};
static const segdist_point b = {4, 3};
static const double tolerance = 0.1;

typedef int32_t on_segment_test(segdist_point p, segdist_point a, segdist_point b, double tolerance);

typedef struct panel {
    on_segment_test *test;
    const char *name, *shape, *colour;
} panel;

static const panel panels[PANEL_COUNT] = {
    {segdist_classic_on_segment_length_sum, "Length sum", "an ellipse", SVG_ORANGE},
    {segdist_classic_on_segment_slope, "Slope test", "a band", SVG_PURPLE},
    {segdist_on_segment, "segdist_on_segment", "a capsule", SVG_GREEN},
};

/* Each region is convex and holds the midpoint, so a ray from there leaves it once. Rays are spread over a
 * flat ellipse, which aims most of them at the sharply curved ends. */
static segdist_point edge_on_ray(on_segment_test *test, int ray) {
    const segdist_point middle = {(a.x + b.x) / 2, (a.y + b.y) / 2};
    const segdist_point ab = {b.x - a.x, b.y - a.y};
    const double angle = 2 * acos(-1) * ray / RAY_COUNT;
    segdist_point inside = middle;
    segdist_point outside = moved(moved(middle, ab, cos(angle)), turned_left(ab), sin(angle) / 6);
    for (int i = 0; i < BISECTIONS; i++) {
        const segdist_point probe = {(inside.x + outside.x) / 2, (inside.y + outside.y) / 2};
        if (test(probe, a, b, tolerance) == 1)
            inside = probe;
        else
            outside = probe;
    }
    return inside;
}

/* Leaves out the points that add nothing visible, to keep the file small. */
static size_t trace_outline(on_segment_test *test, segdist_point outline[RAY_COUNT]) {
    const double invisible = 2e-4;
    size_t count = 0;
    for (int ray = 0; ray < RAY_COUNT; ray++) {
        const segdist_point edge = edge_on_ray(test, ray);
        if (count >= 2 && segdist_on_segment(outline[count - 1], outline[count - 2], edge, invisible) == 1)
            count--;
        outline[count++] = edge;
    }
    return count;
}

static void draw_panel(const svg_canvas *canvas, const panel *shown) {
    segdist_point outline[RAY_COUNT];
    const size_t count = trace_outline(shown->test, outline);
    double reach = 0;
    for (size_t i = 0; i < count; i++)
        reach = fmax(reach, segdist_distance(outline[i], a, b));

    svg_region(canvas, outline, count, shown->colour);
    svg_line(canvas, a, b, SVG_GREY, SVG_THIN);
    svg_dot(canvas, a, SVG_GREY);
    svg_dot(canvas, b, SVG_GREY);
    svg_text(canvas, (segdist_point){-0.25, -0.1}, SVG_END, SVG_GREY, "a");
    svg_text(canvas, (segdist_point){4.25, 3.1}, SVG_START, SVG_GREY, "b");
    svg_text(canvas, (segdist_point){2, 3.75}, SVG_MIDDLE, shown->colour,
             "<tspan font-weight='bold'>%s</tspan>", shown->name);
    svg_text(canvas, (segdist_point){2, -0.65}, SVG_MIDDLE, shown->colour, "%s, up to %.2f away",
             shown->shape, reach);
}

segdist_status draw_on_segment_regions(FILE *file) {
    svg_canvas canvas = {file, {35, 208}, 50};
    svg_begin(&canvas, PANEL_COUNT * PANEL_WIDTH, 296, "The points that three on-segment tests accept");
    for (int i = 0; i < PANEL_COUNT; i++) {
        draw_panel(&canvas, &panels[i]);
        if (i == PANEL_COUNT / 2)
            svg_text(&canvas, (segdist_point){2, -1.4}, SVG_MIDDLE, SVG_GREY,
                     "a = (%g, %g), b = (%g, %g), and a tolerance of %g in all three", a.x, a.y, b.x, b.y,
                     tolerance);
        canvas.origin.x += PANEL_WIDTH;
    }
    svg_end(&canvas);
    return SEGDIST_OK;
}
