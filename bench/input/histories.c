#include "input/histories.h"

#include "harness/support.h"
#include "input/queries.h"

#include <math.h>
#include <stdlib.h>

/* A history that keeps the count level has about one edit for each segment, within these limits. */
enum { LEAST_EDITS = 20000, MOST_EDITS = 500000, DRAGGED = 5000 };

/* A history that is being written, and where it has put each segment. */
typedef struct script {
    const map *lines;
    edit *now, *edits;
    size_t count, wanted;
    double step; /* The length of a typical segment. */
} script;

static void shift(script *s, size_t i, segdist_point to) {
    edit *e = &s->now[i];
    e->b = (segdist_point){to.x + e->b.x - e->a.x, to.y + e->b.y - e->a.y};
    e->a = to;
    s->edits[s->count++] = *e;
}

static void erase(script *s, size_t i) {
    s->edits[s->count++] = (edit){.segment = (int32_t)i, .removes = true};
}

/* Visits each segment once, in a scattered order. The factor is a prime above any count. */
static size_t scattered(const script *s, size_t turn) {
    return (size_t)((uint64_t)turn * 2654435761U % s->lines->segment_count);
}

static void nudge(script *s) {
    while (s->count < s->wanted) {
        const size_t i = random_below(s->lines->segment_count);
        shift(s, i, random_around(s->now[i].a, s->step));
    }
}

/* Each selection is a run of segments, which moves by a segment's length a frame for 20 frames. */
static void drag(script *s) {
    const size_t all = s->lines->segment_count;
    const size_t size = all / 4 < DRAGGED ? all / 4 + 1 : DRAGGED;
    while (s->count < s->wanted) {
        const size_t first = random_below(all - size + 1);
        const double heading = random_between(0, FULL_TURN);
        for (size_t turn = 0; turn < 20 * size && s->count < s->wanted; turn++) {
            const size_t i = first + turn % size;
            shift(s, i, point_towards(s->now[i].a, heading, s->step));
        }
    }
}

static void jump(script *s) {
    while (s->count < s->wanted) {
        const segdist_point to = random_around(s->lines->a[random_below(s->lines->segment_count)], s->step);
        shift(s, random_below(s->lines->segment_count), to);
    }
}

/* Each goes on from the one before, as a pen does, across the map and out of it. */
static void redraw(script *s) {
    const size_t all = s->lines->segment_count;
    while (s->count < s->wanted) {
        edit *e = &s->now[s->count % all];
        e->a = s->now[(s->count + all - 1) % all].b;
        e->b = point_towards(e->a, sqrt((double)s->count) / 8, s->step);
        s->edits[s->count++] = *e;
    }
}

static void remove_and_put_back(script *s) {
    while (s->count + 1 < s->wanted) {
        const size_t i = scattered(s, s->count / 2);
        erase(s, i);
        s->edits[s->count++] = s->now[i];
    }
}

static void grow_in_order(script *s) {
    for (size_t i = 0; i < s->lines->segment_count; i++) {
        s->edits[s->count++] = s->now[i];
    }
}

static void grow_scattered(script *s) {
    for (size_t i = 0; i < s->lines->segment_count; i++) {
        s->edits[s->count++] = s->now[scattered(s, i)];
    }
}

static void remove_nearly_all(script *s) {
    for (size_t i = 0; i < s->lines->segment_count * 49 / 50; i++) {
        erase(s, scattered(s, i));
    }
}

static const struct {
    const char *name;
    void (*write)(script *s);
    bool starts_empty;
} kinds[HISTORY_KINDS] = {{"small moves", nudge, false},
                          {"dragging selections", drag, false},
                          {"moves across the map", jump, false},
                          {"drawing a spiral", redraw, false},
                          {"removing and putting back", remove_and_put_back, false},
                          {"growing in order", grow_in_order, true},
                          {"growing at random", grow_scattered, true},
                          {"removing nearly all", remove_nearly_all, false}};

history history_make(const map *lines, size_t kind) {
    const size_t all = lines->segment_count;
    const size_t wanted = (size_t)fmin(fmax((double)all, LEAST_EDITS), MOST_EDITS);
    script s = {lines,  allocate(all, sizeof(edit)), allocate(all > wanted ? all : wanted, sizeof(edit)), 0,
                wanted, median_segment_length(lines)};
    for (size_t i = 0; i < all; i++) {
        s.now[i] = (edit){lines->a[i], lines->b[i], (int32_t)i, false};
    }
    random_restart();
    kinds[kind].write(&s);
    free(s.now);
    return (history){kinds[kind].name, kinds[kind].starts_empty, s.edits, s.count};
}
