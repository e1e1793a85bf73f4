/* An SDL2 window on a large drawing. The segment under the pointer turns orange, and its ends can be dragged.
 * Dragging from anywhere else draws a rectangle, and the segments that it meets turn blue. */
#include <segdist/shape.h>

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 640, HEIGHT = 480, NONE = -1, MOST_VISIBLE = 4096 };

/* Five strokes, and a wavy line of 200,000 segments that runs on far beyond the window. */
enum { STROKE_VERTICES = 10, VERTEX_COUNT = STROKE_VERTICES + 200001, LINE_COUNT = 6 };
static const int32_t offsets[LINE_COUNT + 1] = {0, 2, 4, 6, 8, STROKE_VERTICES, VERTEX_COUNT};
static const segdist_point strokes[STROKE_VERTICES] = {{80, 80},   {560, 80},  {80, 140},  {80, 420},
                                                       {160, 160}, {400, 400}, {160, 400}, {560, 160},
                                                       {480, 420}, {580, 300}};
static segdist_point vertices[VERTEX_COUNT];
static const double pick_radius = 8; /* pixels */

static const SDL_Color background = {16, 20, 28, SDL_ALPHA_OPAQUE};
static const SDL_Color grey = {160, 170, 180, SDL_ALPHA_OPAQUE};
static const SDL_Color orange = {255, 140, 0, SDL_ALPHA_OPAQUE};
static const SDL_Color blue = {60, 160, 255, SDL_ALPHA_OPAQUE};

typedef struct editor {
    segdist_index *index;
    segdist_hit hovered;
    int32_t dragged; /* a vertex of the hovered line */
    segdist_shape *rectangle;
    bool is_selecting;
    segdist_point anchor, corner; /* of the rectangle */
    segdist_item selected[MOST_VISIBLE];
    size_t selected_count;
} editor;

/* A rectangle with no width or height is a good shape too. */
static bool select_to(editor *e, segdist_point corner) {
    const segdist_point corners[] = {e->anchor, {corner.x, e->anchor.y}, corner, {e->anchor.x, corner.y}};
    const segdist_points view = segdist_points_interleaved(corners, 4);
    e->corner = corner;
    const segdist_status status = e->rectangle ? segdist_shape_set(e->rectangle, &view)
                                               : segdist_shape_create(&view, 0, NULL, &e->rectangle);
    if (status != SEGDIST_OK) {
        SDL_OutOfMemory();
        return false;
    }
    segdist_index_select(e->index, e->rectangle, 0, NULL, MOST_VISIBLE, e->selected, &e->selected_count);
    return true;
}

/* A segment has the number of its first vertex, so a vertex belongs to at most two. */
static bool move_vertex(const editor *e, segdist_point to) {
    const int32_t line = e->hovered.line;
    vertices[e->dragged] = to;
    for (int32_t i = e->dragged - 1; i <= e->dragged; i++) {
        if (i >= offsets[line] && i + 1 < offsets[line + 1] &&
            segdist_index_put(e->index, i, line, vertices[i], vertices[i + 1]) != SEGDIST_OK) {
            SDL_OutOfMemory();
            return false;
        }
    }
    return true;
}

static bool handle(editor *e, const SDL_Event *event) {
    if (event->type == SDL_MOUSEMOTION) {
        const segdist_point pointer = {event->motion.x, event->motion.y};
        if (e->dragged != NONE)
            return move_vertex(e, pointer);
        if (e->is_selecting)
            return select_to(e, pointer);
        segdist_index_nearest(e->index, pointer, pick_radius, &e->hovered);
    } else if (event->type == SDL_MOUSEBUTTONDOWN && e->hovered.segment != NONE) {
        e->dragged = e->hovered.segment + (e->hovered.t > 0.5);
    } else if (event->type == SDL_MOUSEBUTTONDOWN) {
        e->is_selecting = true;
        e->anchor = (segdist_point){event->button.x, event->button.y};
        return select_to(e, e->anchor);
    } else if (event->type == SDL_MOUSEBUTTONUP) {
        e->dragged = NONE;
        e->is_selecting = false;
    } else if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_LEAVE &&
               e->dragged == NONE) {
        e->hovered.segment = NONE;
    }
    return true;
}

static bool set_colour(SDL_Renderer *renderer, SDL_Color colour) {
    return SDL_SetRenderDrawColor(renderer, colour.r, colour.g, colour.b, colour.a) == 0;
}

static bool draw_segment(SDL_Renderer *renderer, int32_t segment, SDL_Color colour) {
    const segdist_point *ends = &vertices[segment];
    return set_colour(renderer, colour) &&
           SDL_RenderDrawLine(renderer, (int)ends[0].x, (int)ends[0].y, (int)ends[1].x, (int)ends[1].y) == 0;
}

static bool draw_rectangle(SDL_Renderer *renderer, segdist_point a, segdist_point b) {
    const SDL_Rect outline = {(int)fmin(a.x, b.x), (int)fmin(a.y, b.y), (int)fabs(b.x - a.x) + 1,
                              (int)fabs(b.y - a.y) + 1};
    return set_colour(renderer, blue) && SDL_RenderDrawRect(renderer, &outline) == 0;
}

/* The index also says which few segments can be in the window. */
static bool draw(SDL_Renderer *renderer, const editor *e) {
    static segdist_hit visible[MOST_VISIBLE];
    size_t count;
    segdist_index_within(e->index, (segdist_point){WIDTH / 2.0, HEIGHT / 2.0}, hypot(WIDTH, HEIGHT) / 2,
                         MOST_VISIBLE, visible, &count);
    bool ok = set_colour(renderer, background) && SDL_RenderClear(renderer) == 0;
    for (size_t i = 0; ok && i < count && i < MOST_VISIBLE; i++)
        ok = draw_segment(renderer, visible[i].segment, grey);
    for (size_t i = 0; ok && i < e->selected_count && i < MOST_VISIBLE; i++)
        ok = draw_segment(renderer, e->selected[i].segment, blue);
    if (ok && e->hovered.segment != NONE)
        ok = draw_segment(renderer, e->hovered.segment, orange);
    if (ok && e->is_selecting)
        ok = draw_rectangle(renderer, e->anchor, e->corner);
    SDL_RenderPresent(renderer);
    return ok;
}

/* Runs until the window is closed, or gives false if something fails. */
static bool handle_events(SDL_Renderer *renderer, segdist_index *index) {
    editor e = {.index = index, .hovered.segment = NONE, .dragged = NONE};
    SDL_Event event;
    bool has_quit = false;
    while (!has_quit && draw(renderer, &e) && SDL_WaitEvent(&event) && handle(&e, &event))
        has_quit = event.type == SDL_QUIT;
    segdist_shape_destroy(e.rectangle);
    return has_quit;
}

static bool show_window(segdist_index *index) {
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) == 0)
        window = SDL_CreateWindow("segdist hover", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH,
                                  HEIGHT, 0);
    if (window)
        renderer = SDL_CreateRenderer(window, -1, 0);
    const bool ok = renderer && handle_events(renderer, index);
    if (!ok)
        fprintf(stderr, "hover: %s\n", SDL_GetError());

    if (renderer)
        SDL_DestroyRenderer(renderer);
    if (window)
        SDL_DestroyWindow(window);
    SDL_Quit();
    return ok;
}

int main(void) {
    for (int i = 0; i < VERTEX_COUNT; i++)
        vertices[i] = i < STROKE_VERTICES ? strokes[i]
                                          : (segdist_point){20.0 * (i - STROKE_VERTICES), 455 + 15 * sin(i)};
    const segdist_points drawing = segdist_points_interleaved(vertices, VERTEX_COUNT);
    segdist_index *index = NULL;
    const segdist_status status = segdist_index_create_lines(&drawing, offsets, LINE_COUNT, NULL, &index);
    if (status != SEGDIST_OK) {
        fprintf(stderr, "hover: %s\n", segdist_status_message(status));
        return EXIT_FAILURE;
    }
    const bool ok = show_window(index);
    segdist_index_destroy(index);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
