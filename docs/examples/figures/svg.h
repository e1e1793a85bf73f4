/* Draws in SVG, in a figure's own coordinates with y up. Write errors are left on the stream, for ferror. */
#ifndef FIGURES_SVG_H
#define FIGURES_SVG_H

#include <segdist/base.h>

#include <stdio.h>

/* Mid-tones, with about the same contrast on a white page as on a black one. */
#define SVG_GREY "#727b86"
#define SVG_BLUE "#2f7be0"
#define SVG_ORANGE "#c9600f"
#define SVG_GREEN "#238c45"
#define SVG_PURPLE "#9560dc"

typedef struct svg_canvas {
    FILE *file;
    segdist_point origin; /* where (0, 0) falls, in pixels from the top left */
    double scale;         /* pixels per unit */
} svg_canvas;

typedef enum svg_stroke { SVG_GRID, SVG_THIN, SVG_DASHED, SVG_BOLD, SVG_HIGHLIGHT } svg_stroke;
typedef enum svg_anchor { SVG_START, SVG_MIDDLE, SVG_END } svg_anchor;

/* The point that is `distance` from p in the unit direction given. */
static inline segdist_point moved(segdist_point p, segdist_point direction, double distance) {
    return (segdist_point){p.x + (direction.x * distance), p.y + (direction.y * distance)};
}

static inline segdist_point turned_left(segdist_point v) { return (segdist_point){-v.y, v.x}; }

void svg_begin(const svg_canvas *canvas, int width, int height, const char *title);
void svg_end(const svg_canvas *canvas);

void svg_polyline(const svg_canvas *canvas, const segdist_point *points, size_t count, const char *colour,
                  svg_stroke stroke);
void svg_line(const svg_canvas *canvas, segdist_point from, segdist_point to, const char *colour,
              svg_stroke stroke);
void svg_arrow(const svg_canvas *canvas, segdist_point from, segdist_point to, const char *colour);
void svg_region(const svg_canvas *canvas, const segdist_point *outline, size_t count, const char *colour);
void svg_dot(const svg_canvas *canvas, segdist_point at, const char *colour);

/* One line of printf-style text, centred vertically on `at`. It may hold markup, and is not escaped. */
void svg_text(const svg_canvas *canvas, segdist_point at, svg_anchor anchor, const char *colour,
              const char *format, ...) __attribute__((format(printf, 5, 6)));

#endif
