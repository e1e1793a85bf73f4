/* An SDL2 window of segments, in which the one under the pointer turns orange. */
#include <segdist/index.h>

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 640, HEIGHT = 480, SEGMENT_COUNT = 5, NO_SEGMENT = -1 };

static const segdist_point starts[SEGMENT_COUNT] = {{80, 80}, {80, 140}, {160, 160}, {160, 400}, {480, 420}};
static const segdist_point ends[SEGMENT_COUNT] = {{560, 80}, {80, 420}, {400, 400}, {560, 160}, {580, 300}};
static const double pick_radius = 8; /* pixels */

static const SDL_Color background = {16, 20, 28, SDL_ALPHA_OPAQUE};
static const SDL_Color grey = {160, 170, 180, SDL_ALPHA_OPAQUE};
static const SDL_Color orange = {255, 140, 0, SDL_ALPHA_OPAQUE};

static int segment_under(const segdist_index *index, segdist_point pointer) {
    segdist_hit hit;
    return segdist_index_nearest(index, pointer, pick_radius, &hit) == SEGDIST_OK ? hit.segment : NO_SEGMENT;
}

static bool set_colour(SDL_Renderer *renderer, SDL_Color colour) {
    return SDL_SetRenderDrawColor(renderer, colour.r, colour.g, colour.b, colour.a) == 0;
}

static bool draw(SDL_Renderer *renderer, int hovered) {
    bool ok = set_colour(renderer, background) && SDL_RenderClear(renderer) == 0;
    for (int i = 0; ok && i < SEGMENT_COUNT; i++)
        ok = set_colour(renderer, i == hovered ? orange : grey) &&
             SDL_RenderDrawLine(renderer, (int)starts[i].x, (int)starts[i].y, (int)ends[i].x,
                                (int)ends[i].y) == 0;
    SDL_RenderPresent(renderer);
    return ok;
}

/* Runs until the window is closed, or gives false if SDL fails. */
static bool handle_events(SDL_Renderer *renderer, const segdist_index *index) {
    int hovered = NO_SEGMENT;
    SDL_Event event;
    while (draw(renderer, hovered) && SDL_WaitEvent(&event)) {
        if (event.type == SDL_QUIT)
            return true;
        if (event.type == SDL_MOUSEMOTION)
            hovered = segment_under(index, (segdist_point){event.motion.x, event.motion.y});
        if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE)
            hovered = NO_SEGMENT;
    }
    return false;
}

static bool show_window(const segdist_index *index) {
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
    const segdist_points a = segdist_points_interleaved(starts, SEGMENT_COUNT);
    const segdist_points b = segdist_points_interleaved(ends, SEGMENT_COUNT);
    segdist_index *index = NULL;
    const segdist_status status = segdist_index_create(&a, &b, NULL, &index);
    if (status != SEGDIST_OK) {
        fprintf(stderr, "hover: %s\n", segdist_status_message(status));
        return EXIT_FAILURE;
    }
    const bool ok = show_window(index);
    segdist_index_destroy(index);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
