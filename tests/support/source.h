/* Where generators get their choices: a seeded sequence, or a fuzzer's bytes and then such a sequence.
 * Draw once a statement: C leaves the order of operands open, and input must not depend on the compiler. */
#ifndef TESTS_SOURCE_H
#define TESTS_SOURCE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct source {
    uint64_t state;
    const uint8_t *bytes;
    size_t byte_count;
} source;

static inline source source_seeded(uint64_t seed) { return (source){seed, NULL, 0}; }
static inline source source_of_bytes(const uint8_t *bytes, size_t count) { return (source){0, bytes, count}; }

size_t draw_below(source *from, size_t limit);
int draw_integer(source *from, int low, int high); /* both included */
bool draw_one_in(source *from, size_t chances);
double draw_real(source *from, double low, double high);
#define DRAW_FROM(from, array) ((array)[draw_below(from, sizeof(array) / sizeof((array)[0]))])

#endif
