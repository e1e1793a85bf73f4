/* Input for the point-to-segment functions: points p and segments ab. */
#ifndef BENCH_TRIPLES_H
#define BENCH_TRIPLES_H

#include <segdist/segdist.h>

/* Far more branch outcomes than a predictor can learn, in less memory than a last-level cache holds. */
enum { UNLEARNABLE_COUNT = 1 << 17 };

typedef struct triple_kind {
    const char *name;
    void (*draw_segment)(segdist_point *a, segdist_point *b);
    segdist_point (*draw_point)(segdist_point a, segdist_point b);
} triple_kind;

extern const triple_kind published_triple; /* always p = (3,7), a = (2,3), b = (5,4) */
extern const triple_kind random_triples;
extern const triple_kind on_integer_segments;
extern const triple_kind on_long_segments; /* interpolated, so off the segment by a rounding */
extern const triple_kind on_utm_segments;
extern const triple_kind near_utm_segments;
extern const triple_kind near_an_end;
extern const triple_kind just_beside;   /* within 0.05 */
extern const triple_kind well_beside;   /* by 0.2 to 2 */
extern const triple_kind beyond_an_end; /* on the line, by 0.2 to 2 */

/* As in the batch functions, a count of 1 stands for every element. */
typedef struct triples {
    const char *name;
    segdist_point *p, *a, *b;
    size_t count, point_count, segment_count;
    segdist_points p_view; /* what the batch functions read: p, or its copy in columns */
    void *columns;
} triples;

triples triples_allocate(const char *name, size_t point_count, size_t segment_count);
triples triples_draw(const triple_kind *kind, size_t count, size_t segment_count);
void triples_use_columns(triples *input, int32_t type);
void triples_free(triples *input);

#endif
