/* The signed distance field of a polygon with a hole. Contours are traced by following the library's
 * gradient. */
#include "figures.h"
#include "svg.h"

#include <segdist/region.h>
#include <segdist/segment.h>

#include <math.h>

enum { SHELL = 8, VERTEX_COUNT = SHELL + 4, MOST_STEPS = 4000, CORRECTIONS = 8 };

static const segdist_point vertices[VERTEX_COUNT] = {{0, 1},   {6, 0},    {9, 2.5},  {14, 0},
                                                     {17, 4},  {13, 8},   {8, 6},    {1, 8.5},
                                                     {3, 3.5}, {5, 3.25}, {5.25, 5}, {3.25, 5.5}};
static const double step = 1.0 / 32;

/* Each contour, by its level and a point near it. */
static const struct contour {
    double level;
    segdist_point start;
} contours[] = {{0.5, {-1, 4}},    {1, {-1, 4}},     {1.5, {-1, 4}},   {0.5, {4, 3.8}},
                {-0.5, {1, 4}},    {-0.5, {2.6, 4}}, {-1, {15, 4.5}},  {-1.5, {1.8, 2.35}},
                {-1.5, {15, 4.5}}, {-2, {15, 4.5}},  {-2.5, {15, 4.5}}};

static segdist_signed_distance field_at(const segdist_region *region, segdist_point p) {
    segdist_signed_distance found;
    segdist_region_distance(region, p, HUGE_VAL, &found);
    return found;
}

/* The gradient is a unit vector, so a step of Newton's method needs no division. */
static segdist_point onto_level(const segdist_region *region, segdist_point p, double level) {
    for (int i = 0; i < CORRECTIONS; i++) {
        const segdist_signed_distance here = field_at(region, p);
        p = moved(p, here.gradient, level - here.distance);
    }
    return p;
}

/* Leaves out the points that add nothing visible, to keep the file small. */
static void draw_contour(const svg_canvas *canvas, const segdist_region *region, struct contour shown) {
    static segdist_point line[MOST_STEPS + 1];
    segdist_point p = line[0] = onto_level(region, shown.start, shown.level);
    size_t count = 1;
    for (int i = 1; i < MOST_STEPS && (i < 4 || segdist_distance(p, line[0], line[0]) > step); i++) {
        p = onto_level(region, moved(p, turned_left(field_at(region, p).gradient), step), shown.level);
        if (count >= 2 && segdist_on_segment(line[count - 1], line[count - 2], p, 2e-3) == 1)
            count--;
        line[count++] = p;
    }
    line[count++] = line[0];
    svg_polyline(canvas, line, count, shown.level < 0 ? SVG_BLUE : SVG_ORANGE, SVG_THIN);
}

static void draw_probe(const svg_canvas *canvas, const segdist_region *region, segdist_point p) {
    const segdist_signed_distance here = field_at(region, p);
    svg_dot(canvas, p, SVG_GREEN);
    svg_arrow(canvas, p, moved(p, here.gradient, 1), SVG_GREEN);
    svg_text(canvas, moved(p, here.gradient, here.distance < 0 ? -0.45 : 1.45), SVG_MIDDLE, SVG_GREEN,
             "<tspan font-weight='bold'>%+.2f</tspan>", here.distance);
}

segdist_status draw_signed_distance(FILE *file) {
    const segdist_points view = segdist_points_interleaved(vertices, VERTEX_COUNT);
    const int32_t rings[] = {0, SHELL, VERTEX_COUNT}, polygons[] = {0, 2};
    segdist_region *region = NULL;
    const segdist_status status = segdist_region_create(&view, rings, 2, polygons, 1, 0, NULL, &region);
    if (status != SEGDIST_OK)
        return status;

    const svg_canvas canvas = {file, {75, 375}, 36};
    svg_begin(&canvas, 760, 490, "The signed distance field of a polygon with a hole");
    for (size_t i = 0; i < sizeof contours / sizeof *contours; i++)
        draw_contour(&canvas, region, contours[i]);
    for (int ring = 0; ring < 2; ring++)
        for (int32_t i = rings[ring]; i < rings[ring + 1]; i++)
            svg_line(&canvas, vertices[i], vertices[i + 1 < rings[ring + 1] ? i + 1 : rings[ring]], SVG_GREY,
                     SVG_BOLD);
    draw_probe(&canvas, region, (segdist_point){12.9, 4.5});
    draw_probe(&canvas, region, (segdist_point){8.4, 7.5});
    draw_probe(&canvas, region, (segdist_point){16.4, 1.6});
    svg_text(&canvas, (segdist_point){8.5, -2.5}, SVG_MIDDLE, SVG_GREY,
             "Contours every 0.5: <tspan fill='" SVG_BLUE
             "'>negative</tspan> inside and <tspan fill='" SVG_ORANGE
             "'>positive</tspan> outside. An arrow is a <tspan fill='" SVG_GREEN "'>gradient</tspan>.");
    svg_end(&canvas);
    segdist_region_destroy(region);
    return SEGDIST_OK;
}
