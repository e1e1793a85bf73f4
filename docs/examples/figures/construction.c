/* How a point's distance comes from its projection on the segment's direction. */
#include "figures.h"
#include "svg.h"

#include <segdist/segment.h>

static const segdist_point p = {3, 7};
static const segdist_point a = {2, 3};
static const segdist_point b = {5, 4};

static void draw_grid(const svg_canvas *canvas) {
    enum { LEFT = 1, RIGHT = 6, BOTTOM = 2, TOP = 7 };
    for (int x = LEFT; x <= RIGHT; x++) {
        svg_line(canvas, (segdist_point){x, BOTTOM}, (segdist_point){x, TOP}, SVG_GREY, SVG_GRID);
        svg_text(canvas, (segdist_point){x, BOTTOM - 0.22}, SVG_MIDDLE, SVG_GREY, "%d", x);
    }
    for (int y = BOTTOM; y <= TOP; y++) {
        svg_line(canvas, (segdist_point){LEFT, y}, (segdist_point){RIGHT, y}, SVG_GREY, SVG_GRID);
        svg_text(canvas, (segdist_point){LEFT - 0.15, y}, SVG_END, SVG_GREY, "%d", y);
    }
}

/* Three arrows lie along ab, so two are drawn beside it like dimension lines. */
static void draw_arrows(const svg_canvas *canvas, segdist_point u, segdist_point foot) {
    const segdist_point left = turned_left(u);
    const segdist_point unit_start = moved(a, left, -0.22);
    const segdist_point along_start = moved(a, left, -0.5);
    const segdist_point along_end = moved(foot, left, -0.5);
    const segdist_point on_ab = moved(foot, u, -0.2);
    const segdist_point right_angle[] = {on_ab, moved(on_ab, left, 0.2), moved(foot, left, 0.2)};

    svg_line(canvas, a, along_start, SVG_GREY, SVG_DASHED);
    svg_line(canvas, foot, along_end, SVG_GREY, SVG_DASHED);
    svg_polyline(canvas, right_angle, 3, SVG_GREY, SVG_THIN);
    svg_arrow(canvas, a, b, SVG_BLUE);
    svg_arrow(canvas, a, p, SVG_GREY);
    svg_arrow(canvas, unit_start, moved(unit_start, u, 1), SVG_PURPLE);
    svg_arrow(canvas, along_start, along_end, SVG_GREEN);
    svg_arrow(canvas, foot, p, SVG_ORANGE);
    svg_dot(canvas, a, SVG_BLUE);
    svg_dot(canvas, foot, SVG_ORANGE);
}

static void draw_labels(const svg_canvas *canvas) {
    svg_text(canvas, (segdist_point){1.9, 3.16}, SVG_END, SVG_BLUE, "a (%g, %g)", a.x, a.y);
    svg_text(canvas, (segdist_point){5.1, 4.16}, SVG_START, SVG_BLUE, "b (%g, %g)", b.x, b.y);
    svg_text(canvas, (segdist_point){3, 7.22}, SVG_MIDDLE, SVG_GREY, "p (%g, %g)", p.x, p.y);
    svg_text(canvas, (segdist_point){3.4, 3.68}, SVG_END, SVG_BLUE, "a→b");
    svg_text(canvas, (segdist_point){2.48, 5.5}, SVG_END, SVG_GREY, "a→p");
    svg_text(canvas, (segdist_point){3.12, 3.17}, SVG_START, SVG_PURPLE, "u");
    svg_text(canvas, (segdist_point){3.25, 2.66}, SVG_START, SVG_GREEN, "projection");
    svg_text(canvas, (segdist_point){3.66, 5.5}, SVG_START, SVG_ORANGE, "perpendicular");
    svg_text(canvas, (segdist_point){4.3, 3.55}, SVG_START, SVG_ORANGE, "foot");
}

static segdist_point key_line(double line) { return (segdist_point){6.4, 6.5 - (0.32 * line)}; }

static void draw_key(const svg_canvas *canvas, segdist_point u, const segdist_line_relation *relation) {
    svg_text(canvas, key_line(0), SVG_START, SVG_PURPLE, "<tspan font-weight='bold'>unit direction</tspan>");
    svg_text(canvas, key_line(1), SVG_START, SVG_PURPLE, "u = (b − a) / |b − a|");
    svg_text(canvas, key_line(2), SVG_START, SVG_PURPLE, "= (%.4f, %.4f)", u.x, u.y);
    svg_text(canvas, key_line(4), SVG_START, SVG_GREEN, "<tspan font-weight='bold'>projection</tspan>");
    svg_text(canvas, key_line(5), SVG_START, SVG_GREEN, "along = (p − a) · u = %.4f", relation->along);
    svg_text(canvas, key_line(7), SVG_START, SVG_ORANGE, "<tspan font-weight='bold'>perpendicular</tspan>");
    svg_text(canvas, key_line(8), SVG_START, SVG_ORANGE, "offset = u × (p − a) = %.4f", relation->offset);
    svg_text(canvas, key_line(9), SVG_START, SVG_ORANGE, "foot = (%g, %g)", relation->foot.x,
             relation->foot.y);
    svg_text(canvas, key_line(11), SVG_START, SVG_GREY, "The foot is between a and b,");
    svg_text(canvas, key_line(12), SVG_START, SVG_GREY, "so the distance is %.4f.",
             segdist_distance(p, a, b));
}

segdist_status draw_construction(FILE *file) {
    segdist_segment *segment = NULL;
    segdist_line_relation relation;
    segdist_status status = segdist_segment_create(a, b, NULL, &segment);
    if (status == SEGDIST_OK)
        status = segdist_segment_relate(segment, p, &relation);
    const segdist_point u = segdist_segment_direction(segment);
    segdist_segment_destroy(segment);
    if (status != SEGDIST_OK)
        return status;

    const svg_canvas canvas = {file, {-44, 566}, 76};
    svg_begin(&canvas, 690, 446, "The distance from a point to a segment");
    draw_grid(&canvas);
    draw_arrows(&canvas, u, relation.foot);
    draw_labels(&canvas);
    draw_key(&canvas, u, &relation);
    svg_end(&canvas);
    return SEGDIST_OK;
}
