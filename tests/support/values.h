/* Comparisons of the library's results, and small conveniences that every test needs. */
#ifndef TESTS_VALUES_H
#define TESTS_VALUES_H

#include <segdist/segdist.h>

#include <stdbool.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PI 3.14159265358979323846
#define SMALLEST_STEP 0x1p-1074
#define COORDINATE_LIMIT 1e100 /* of the index and the path */

static inline segdist_point xy(double x, double y) { return (segdist_point){x, y}; }

/* Bit for bit, except that all NaNs are the same. */
bool same_bits(double a, double b);
bool same_point(segdist_point a, segdist_point b);
bool same_closest(segdist_closest_point a, segdist_closest_point b);
bool same_relation(segdist_line_relation a, segdist_line_relation b);
bool same_hit(segdist_hit a, segdist_hit b);
bool same_impact(segdist_impact a, segdist_impact b);
bool same_frenet(segdist_frenet a, segdist_frenet b);

/* As numbers: -0 equals +0. */
static inline bool equal_points(segdist_point a, segdist_point b) { return a.x == b.x && a.y == b.y; }

/* What bad input and a fruitless search leave in an output. */
extern const segdist_point blank_point;
extern const segdist_closest_point blank_closest;
extern const segdist_line_relation blank_relation;
extern const segdist_hit blank_hit, unmatched_hit;
extern const segdist_impact blank_impact, unmatched_impact;
extern const segdist_frenet blank_frenet, unmatched_frenet;

double largest_magnitude(const segdist_point *points, size_t count);

/* The double that is `steps` places above (or below) `value`. */
double stepped(double value, int steps);

/* Fills memory with a pattern that no result has, so that a write to it shows. */
void mark_untouched(void *memory, size_t size);
bool is_untouched(const void *memory, size_t size);

/* Memory for free(), marked untouched. Never NULL. */
void *new_array(size_t count, size_t size);
#define NEW_ARRAY(type, count) ((type *)new_array(count, sizeof(type)))

/* `count` times the environment variable SEGDIST_TEST_SCALE, and at least 1. */
size_t scaled(size_t count);

#endif
