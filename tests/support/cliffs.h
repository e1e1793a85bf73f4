/* Input that could be far slower than everyday input, each kind beside an everyday case to compare it with.
 * The tests bound the counted work, and the benchmarks the time. */
#ifndef TESTS_CLIFFS_H
#define TESTS_CLIFFS_H

#include "scene.h"

typedef struct cliff {
    const char *name, *compared_with;
    /* Draws the hard scene or the everyday one, with about `size` segments if it has a map. */
    void (*draw)(scene *s, bool hard, size_t size);
    question hard, everyday;
    double most; /* the greatest ratio of the times that is no cliff */
} cliff;

extern const cliff cliffs[];
extern const size_t cliff_count;

/* Ready to ask. */
scene cliff_scene(const cliff *kind, bool hard, size_t size, const placement *where);

#endif
