/* Histories of edits to a map, made in advance so that each library replays the same ones. */
#ifndef BENCH_HISTORIES_H
#define BENCH_HISTORIES_H

#include "input/map.h"

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Puts the segment of that number at ab, or removes it. */
typedef struct edit {
    segdist_point a, b;
    int32_t segment;
    bool removes;
} edit;

typedef struct history {
    const char *name;
    bool starts_empty; /* Otherwise it starts with segment i of the map as number i. */
    edit *edits;       /* Release with free. */
    size_t count;
} history;

enum { HISTORY_KINDS = 8 };

history history_make(const map *lines, size_t kind);

/* Box2D's dynamic tree, as it is at the start of a history. Release it with box2d_release. */
void *box2d_begin_history(const map *lines, const history *h);
void box2d_replay(void *built, const edit *edits, size_t count);

#ifdef __cplusplus
}
#endif

#endif
