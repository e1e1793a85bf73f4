#include "svg.h"

#include <math.h>
#include <stdarg.h>

/* In pixels. */
static const double head_length = 12;
static const double head_half_width = 4.5;
static const double half_text_height = 5;

static const char *const stroke_attributes[] = {
    [SVG_GRID] = "stroke-opacity='0.2'",
    [SVG_THIN] = "stroke-width='1.3'",
    [SVG_DASHED] = "stroke-width='1.3' stroke-dasharray='4 4'",
    [SVG_BOLD] = "stroke-width='2.5'",
    [SVG_HIGHLIGHT] = "stroke-width='14' stroke-opacity='0.35'",
};
static const char *const anchor_names[] = {[SVG_START] = "start", [SVG_MIDDLE] = "middle", [SVG_END] = "end"};

static segdist_point to_pixels(const svg_canvas *canvas, segdist_point p) {
    return (segdist_point){canvas->origin.x + (p.x * canvas->scale),
                           canvas->origin.y - (p.y * canvas->scale)};
}

/* Leaves the tag open for more attributes. */
static void open_shape(const svg_canvas *canvas, const char *tag, const segdist_point *points, size_t count) {
    fprintf(canvas->file, "<%s points='", tag);
    for (size_t i = 0; i < count; i++) {
        const segdist_point pixel = to_pixels(canvas, points[i]);
        fprintf(canvas->file, "%s%.1f,%.1f", i > 0 ? " " : "", pixel.x, pixel.y);
    }
    fputs("' ", canvas->file);
}

void svg_begin(const svg_canvas *canvas, int width, int height, const char *title) {
    fprintf(canvas->file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' role='img' "
            "font-family='Verdana, DejaVu Sans, sans-serif' font-size='14' stroke-linejoin='round'>\n"
            "<title>%s</title>\n",
            width, height, width, height, title);
}

void svg_end(const svg_canvas *canvas) { fputs("</svg>\n", canvas->file); }

void svg_polyline(const svg_canvas *canvas, const segdist_point *points, size_t count, const char *colour,
                  svg_stroke stroke) {
    open_shape(canvas, "polyline", points, count);
    fprintf(canvas->file, "fill='none' stroke='%s' %s/>\n", colour, stroke_attributes[stroke]);
}

void svg_line(const svg_canvas *canvas, segdist_point from, segdist_point to, const char *colour,
              svg_stroke stroke) {
    svg_polyline(canvas, (segdist_point[]){from, to}, 2, colour, stroke);
}

void svg_arrow(const svg_canvas *canvas, segdist_point from, segdist_point to, const char *colour) {
    const double pixels = hypot(to.x - from.x, to.y - from.y) * canvas->scale;
    const segdist_point one_pixel = {(to.x - from.x) / pixels, (to.y - from.y) / pixels};
    const segdist_point neck = moved(to, one_pixel, -head_length);
    const segdist_point head[] = {to, moved(neck, turned_left(one_pixel), head_half_width),
                                  moved(neck, turned_left(one_pixel), -head_half_width)};
    svg_line(canvas, from, moved(neck, one_pixel, 1), colour, SVG_BOLD);
    open_shape(canvas, "polygon", head, 3);
    fprintf(canvas->file, "fill='%s'/>\n", colour);
}

void svg_region(const svg_canvas *canvas, const segdist_point *outline, size_t count, const char *colour) {
    open_shape(canvas, "polygon", outline, count);
    fprintf(canvas->file, "fill='%s' fill-opacity='0.22' stroke='%s' %s/>\n", colour, colour,
            stroke_attributes[SVG_THIN]);
}

void svg_dot(const svg_canvas *canvas, segdist_point at, const char *colour) {
    const segdist_point pixel = to_pixels(canvas, at);
    fprintf(canvas->file, "<circle cx='%.1f' cy='%.1f' r='3.5' fill='%s'/>\n", pixel.x, pixel.y, colour);
}

void svg_text(const svg_canvas *canvas, segdist_point at, svg_anchor anchor, const char *colour,
              const char *format, ...) {
    const segdist_point pixel = to_pixels(canvas, at);
    fprintf(canvas->file, "<text x='%.1f' y='%.1f' text-anchor='%s' fill='%s'>", pixel.x,
            pixel.y + half_text_height, anchor_names[anchor], colour);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(canvas->file, format, arguments);
    va_end(arguments);
    fputs("</text>\n", canvas->file);
}
