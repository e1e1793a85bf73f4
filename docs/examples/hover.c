/* An SDL2 whiteboard of 200,000 segments, made from the recipes of guide/editor.md.
 *
 * The topmost stroke or fill under the pointer turns orange. With the left button, drag an end of that
 * stroke, which snaps to the others, or else a lasso for the strokes that touch it. The middle button drags a
 * lasso for those wholly inside, and the right button erases. A revolving door pushes a disc about among the
 * strokes. */
#include "drawing_recipes.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <stdio.h>

enum {
    WIDTH = 640,
    HEIGHT = 480,
    NONE = -1,
    MOST_STROKES = 1 << 16,
    MOST_LASSO_VERTICES = 65536,
    FRAME_MS = 16
};

/* These are in pixels. */
static const double pick_slack = 6, snap_radius = 10, eraser_radius = 8, flattening_error = 0.25;
static const double door_length = 50, disc_radius = 12;
static const segdist_point hinge = {520, 250};

static const SDL_Color background = {16, 20, 28, SDL_ALPHA_OPAQUE};
static const SDL_Color grey = {160, 170, 180, SDL_ALPHA_OPAQUE};
static const SDL_Color orange = {255, 140, 0, SDL_ALPHA_OPAQUE};
static const SDL_Color blue = {60, 160, 255, SDL_ALPHA_OPAQUE};
static const SDL_Color green = {90, 200, 120, SDL_ALPHA_OPAQUE};

typedef enum gesture { HOVERING, DRAGGING, LASSOING, ERASING } gesture;

typedef struct editor {
    drawing d;
    segdist_shape *window;
    segdist_item *found; /* It has room for `found_room` segments. */
    size_t found_room;
    gesture gesture;
    segdist_point pointer;
    int32_t hovered, dragged_vertex;
    segdist_point lasso[MOST_LASSO_VERTICES];
    size_t lasso_count;
    bool wholly, selected[MOST_STROKES];
    segdist_index *movers; /* It holds the door alone. */
    double door_angle;
    segdist_point disc;
} editor;

static bool succeeds(segdist_status status) {
    if (status < 0)
        SDL_SetError("%s", segdist_status_message(status));
    return status >= 0;
}

static segdist_point on_circle(segdist_point centre, double radius, double angle) {
    return (segdist_point){centre.x + radius * cos(angle), centre.y + radius * sin(angle)};
}

/* Erasing can add segments, so this comes before each use of `found`. */
static bool make_room(editor *e) {
    const size_t count = segdist_index_segment_count(e->d.index);
    if (count <= e->found_room)
        return true;
    free(e->found);
    e->found_room = 2 * count;
    e->found = malloc(e->found_room * sizeof *e->found);
    return succeeds(e->found ? SEGDIST_OK : SEGDIST_ERROR_NO_MEMORY);
}

static bool extend_lasso(editor *e) {
    if (e->lasso_count + 1 < MOST_LASSO_VERTICES)
        e->lasso[e->lasso_count++] = e->pointer;
    e->lasso[e->lasso_count] = e->lasso[0];
    return make_room(e) &&
           succeeds(select_by_lasso(&e->d, e->lasso, e->lasso_count + 1, e->wholly, e->found, e->selected));
}

static bool move_pointer(editor *e, segdist_point to) {
    const segdist_point from = e->pointer;
    e->pointer = to;
    if (e->gesture == DRAGGING) {
        e->d.strokes[e->hovered].vertices[e->dragged_vertex] =
            snap_cursor(&e->d, to, snap_radius, e->hovered).point;
        return succeeds(put_stroke(&e->d, e->hovered));
    }
    e->hovered = e->gesture == HOVERING ? pick_stroke_or_fill(&e->d, to, pick_slack) : NONE;
    if (e->gesture == ERASING)
        return succeeds(erase(&e->d, from, to, eraser_radius));
    return e->gesture == HOVERING || extend_lasso(e);
}

static bool press(editor *e, int button) {
    const stroke *s = e->hovered != NONE ? &e->d.strokes[e->hovered] : NULL;
    if (button == SDL_BUTTON_RIGHT) {
        e->gesture = ERASING;
    } else if (button == SDL_BUTTON_LEFT && s && !s->is_filled) {
        const segdist_point first = s->vertices[0];
        const segdist_point last = s->vertices[s->count - 1];
        const bool is_first =
            segdist_distance(e->pointer, first, first) < segdist_distance(e->pointer, last, last);
        e->gesture = DRAGGING;
        e->dragged_vertex = is_first ? 0 : s->count - 1;
    } else {
        e->gesture = LASSOING;
        e->wholly = button == SDL_BUTTON_MIDDLE;
        e->lasso_count = 0;
    }
    return move_pointer(e, e->pointer);
}

static bool handle(editor *e, const SDL_Event *event) {
    if (event->type == SDL_MOUSEMOTION)
        return move_pointer(e, (segdist_point){event->motion.x, event->motion.y});
    if (event->type == SDL_MOUSEBUTTONDOWN && e->gesture == HOVERING &&
        event->button.button <= SDL_BUTTON_RIGHT)
        return press(e, event->button.button);
    if (event->type == SDL_MOUSEBUTTONUP)
        e->gesture = HOVERING;
    return true;
}

static bool put_door(editor *e, double angle) {
    e->door_angle = angle;
    return succeeds(segdist_index_put(e->movers, 0, 0, hinge, on_circle(hinge, door_length, angle)));
}

/* The door's tip moves by a pixel, which is well under half the disc's radius. The disc rolls back towards
 * the hinge, so that the door meets it again. A move that wedges the disc is taken back. */
static bool animate(editor *e) {
    const double before = e->door_angle;
    segdist_point disc = {e->disc.x + (hinge.x - e->disc.x) / 500, e->disc.y + (hinge.y - e->disc.y) / 500};
    if (!put_door(e, before + 1 / door_length))
        return false;
    if (!push_disc_out(e->d.index, e->movers, &disc, disc_radius))
        return put_door(e, before);
    e->disc = disc;
    return true;
}

static bool set_colour(SDL_Renderer *renderer, SDL_Color colour) {
    return SDL_SetRenderDrawColor(renderer, colour.r, colour.g, colour.b, colour.a) == 0;
}

/* SDL's lines have no width, so a square is stamped at each pixel along the way. */
static bool draw_line(SDL_Renderer *renderer, segdist_point a, segdist_point b, double half_width) {
    const int steps = 1 + (int)hypot(b.x - a.x, b.y - a.y);
    bool ok = true;
    for (int i = 0; i <= steps && ok; i++) {
        const segdist_point p = point_at((const segdist_point[]){a, b}, (double)i / steps);
        const int side = 1 + (int)(2 * half_width);
        ok = SDL_RenderFillRect(
                 renderer, &(SDL_Rect){(int)(p.x - half_width), (int)(p.y - half_width), side, side}) == 0;
    }
    return ok;
}

/* A fill is shown as a pattern of dots. */
static bool draw_stroke(SDL_Renderer *renderer, const editor *e, int32_t line) {
    const stroke *s = &e->d.strokes[line];
    const SDL_Color unhovered = e->selected[line] ? blue : grey;
    bool ok = set_colour(renderer, line == e->hovered ? orange : unhovered);
    for (int32_t i = 0; i + 1 < s->count && ok; i++)
        ok = draw_line(renderer, s->vertices[i], s->vertices[i + 1], s->half_width);
    for (int y = 0; y < HEIGHT && s->is_filled; y += 8)
        for (int x = 0; x < WIDTH && ok; x += 8)
            ok = !fill_holds(s, (segdist_point){x, y}) || SDL_RenderDrawPoint(renderer, x, y) == 0;
    return ok;
}

/* The index also says which few strokes are in the window. They are drawn from the bottom up. */
static bool draw_strokes(SDL_Renderer *renderer, editor *e) {
    static bool is_visible[MOST_STROKES];
    size_t count = 0;
    bool ok = make_room(e) && succeeds(segdist_index_select(e->d.index, e->window, e->d.half_width, NULL,
                                                            e->found_room, e->found, &count));
    memset(is_visible, 0, sizeof is_visible);
    for (size_t i = 0; i < count; i++)
        is_visible[e->found[i].line] = true;
    for (int32_t layer = 0; layer < 2; layer++)
        for (int32_t line = 0; line < e->d.count && ok; line++)
            ok = !is_visible[line] || e->d.strokes[line].layer != layer || draw_stroke(renderer, e, line);
    return ok;
}

static bool draw(SDL_Renderer *renderer, editor *e) {
    bool ok = set_colour(renderer, background) && SDL_RenderClear(renderer) == 0 &&
              draw_strokes(renderer, e) && set_colour(renderer, green) &&
              draw_line(renderer, hinge, on_circle(hinge, door_length, e->door_angle), 0);
    for (int i = 0; i < 63 && ok; i++)
        ok = draw_line(renderer, on_circle(e->disc, disc_radius, i / 10.0),
                       on_circle(e->disc, disc_radius, (i + 1) / 10.0), 0);
    for (size_t i = 0; e->gesture == LASSOING && i < e->lasso_count && ok; i++)
        ok = draw_line(renderer, e->lasso[i], e->lasso[i + 1], 0);
    SDL_RenderPresent(renderer);
    return ok;
}

/* Runs until the window is closed, or gives false if something fails. */
static bool run(SDL_Renderer *renderer, editor *e) {
    for (; animate(e) && draw(renderer, e); SDL_Delay(FRAME_MS))
        for (SDL_Event event; SDL_PollEvent(&event);)
            if (event.type == SDL_QUIT || !handle(e, &event))
                return event.type == SDL_QUIT;
    return false;
}

static bool show_window(editor *e) {
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) == 0)
        window = SDL_CreateWindow("segdist hover", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH,
                                  HEIGHT, 0);
    if (window)
        renderer = SDL_CreateRenderer(window, -1, 0);
    const bool ok = renderer && run(renderer, e);
    if (renderer)
        SDL_DestroyRenderer(renderer);
    if (window)
        SDL_DestroyWindow(window);
    return ok;
}

static bool add_curves(drawing *d) {
    segdist_point v[MOST_STROKE_VERTICES];
    const double full_turn = 2 * acos(-1);
    const int32_t around = steps_for_arc(40, full_turn, flattening_error);
    for (int32_t i = 0; i <= around; i++)
        v[i] = on_circle((segdist_point){320, 160}, 40, full_turn * (i % around) / around);
    if (!succeeds(add_stroke(d, (stroke){v, around + 1, 1, 0, true})))
        return false;
    const segdist_point control[] = {{420, 400}, {500, 300}, {600, 420}};
    const int32_t along = steps_for_bezier(control, 2, flattening_error);
    for (int32_t i = 0; i <= along; i++) {
        const double t = (double)i / along;
        v[i] = point_at((const segdist_point[]){point_at(control, t), point_at(control + 1, t)}, t);
    }
    return succeeds(add_stroke(d, (stroke){v, along + 1, 1, 0, false}));
}

/* Adds four straight strokes, two curves, and a wave that runs on far beyond the window. */
static bool add_strokes(drawing *d) {
    segdist_point ends[][2] = {
        {{80, 80}, {560, 80}}, {{80, 140}, {80, 420}}, {{160, 200}, {360, 400}}, {{160, 400}, {360, 200}}};
    bool ok = add_curves(d);
    for (int i = 0; i < 4 && ok; i++)
        ok = succeeds(add_stroke(d, (stroke){ends[i], 2, i == 2 ? 6 : 2, i == 2, false}));
    segdist_point wave[101];
    for (int first = 0; first < 200000 && ok; first += 100) {
        for (int i = 0; i <= 100; i++)
            wave[i] = (segdist_point){20.0 * (first + i), 460 + 10 * sin(first + i)};
        ok = succeeds(add_stroke(d, (stroke){wave, 101, 0.5, 0, false}));
    }
    return ok;
}

int main(void) {
    static stroke strokes[MOST_STROKES];
    static editor e;
    e.d = (drawing){.strokes = strokes, .capacity = MOST_STROKES};
    e.hovered = NONE;
    e.disc = (segdist_point){hinge.x, hinge.y + 30};
    const segdist_point corners[] = {{0, 0}, {WIDTH, 0}, {WIDTH, HEIGHT}, {0, HEIGHT}};
    const segdist_points window = segdist_points_interleaved(corners, 4);
    const segdist_points none = segdist_points_interleaved(NULL, 0);
    const bool ok = succeeds(segdist_index_create(&none, &none, NULL, &e.d.index)) &&
                    succeeds(segdist_index_create(&none, &none, NULL, &e.movers)) &&
                    succeeds(segdist_shape_create(&window, 0, NULL, &e.window)) && add_strokes(&e.d) &&
                    show_window(&e);
    if (!ok)
        fprintf(stderr, "hover: %s\n", SDL_GetError());
    SDL_Quit();
    for (int32_t line = 0; line < e.d.count; line++)
        free(strokes[line].vertices);
    free(e.found);
    segdist_shape_destroy(e.window);
    segdist_index_destroy(e.movers);
    segdist_index_destroy(e.d.index);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
