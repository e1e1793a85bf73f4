/* The nearest of many segments. Nearest is decided exactly, and of equally near segments the first in input
 * order comes first. A coordinate, in the geometry or in a query, may be up to 1e100 in magnitude; a larger
 * one is bad input, with the status SEGDIST_ERROR_TOO_LARGE. base.h has the other rules. */
#ifndef SEGDIST_INDEX_H
#define SEGDIST_INDEX_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Holds its own copy of the geometry, and never changes once it is created. */
typedef struct segdist_index segdist_index;

/* point, distance and t are what segdist_closest gives for the segment. Where nothing matched, the hit is
 * blank except that its distance is INFINITY. */
typedef struct segdist_hit {
    segdist_point point;
    double distance, t;
    int32_t segment, line;
} segdist_hit;

/** Indexes the separate segments from a[i] to b[i]; a hit has i as both segment and line. The counts follow
 * batch.h, and may be 0. options may be NULL. Bad input, more than 2^31 - 1 segments or no memory gives an
 * error and sets *out to NULL.
 * @since 1.0 */
SEGDIST_API segdist_status segdist_index_create(const segdist_points *a, const segdist_points *b,
                                                const segdist_options *options, segdist_index **out);

/** Indexes polylines, laid out as in GeoArrow: line k runs from vertices[offsets[k]] to
 * vertices[offsets[k + 1] - 1]. A hit has k as line, and the position of the segment's first vertex in
 * `vertices` as segment. A line of one vertex is a zero-length segment; a line may be empty, and line_count 0
 * (offsets may then be NULL). Vertices in no line are not read. Offsets that decrease or leave
 * [0, vertices->count], other bad input or no memory gives an error and sets *out to NULL.
 * @since 1.0 */
SEGDIST_API segdist_status segdist_index_create_lines(const segdist_points *vertices, const int32_t *offsets,
                                                      size_t line_count, const segdist_options *options,
                                                      segdist_index **out);

/** Frees the index. NULL is ignored.
 * @since 1.0 */
SEGDIST_API void segdist_index_destroy(segdist_index *index);

/** How many segments the index holds. NULL gives 0.
 * @since 1.0 */
SEGDIST_API size_t segdist_index_segment_count(const segdist_index *index);

/** How many bytes the index holds from its allocator. NULL gives 0.
 * @since 1.0 */
SEGDIST_API size_t segdist_index_memory(const segdist_index *index);

/** The segment nearest to p, or SEGDIST_NO_MATCH if none is within max_distance, which may be INFINITY.
 * Bad input gives an error and a blank *out.
 * @since 1.0 */
SEGDIST_API segdist_status segdist_index_nearest(const segdist_index *index, segdist_point p,
                                                 double max_distance, segdist_hit *out);

/** segdist_index_nearest for each point, in any order, and several times faster than a loop. It may borrow
 * one block from the index's allocator, and is only slower if refused. A bad point gets a blank hit and an
 * unmatched one a hit at INFINITY, and the status is still SEGDIST_OK. Any other bad argument gives
 * SEGDIST_ERROR_ARGUMENT, and nothing is written.
 * @since 1.0 */
SEGDIST_API segdist_status segdist_index_nearest_many(const segdist_index *index, const segdist_points *p,
                                                      double max_distance, segdist_hit *out);

/** Up to k segments within max_distance of p, nearest first, in out[0 .. *found - 1]; the rest of out is not
 * touched, and out may be NULL if k is 0. Gives SEGDIST_NO_MATCH if no segment is within max_distance.
 * Bad input gives an error and sets *found to 0.
 * @since 1.0 */
SEGDIST_API segdist_status segdist_index_k_nearest(const segdist_index *index, segdist_point p,
                                                   double max_distance, size_t k, segdist_hit *out,
                                                   size_t *found);

/** Counts the segments within `radius` of p in *total, and stores as many as fit in out, in an order that is
 * unspecified but the same each time. The rest of out is not touched, and out may be NULL if capacity is 0.
 * Gives SEGDIST_NO_MATCH if *total is 0. Bad input gives an error and sets *total to 0.
 * @since 1.0 */
SEGDIST_API segdist_status segdist_index_within(const segdist_index *index, segdist_point p, double radius,
                                                size_t capacity, segdist_hit *out, size_t *total);

/** The segment nearest to the edge ab, or SEGDIST_NO_MATCH if none is within max_distance. The hit's point
 * and t are on the indexed segment: they are on_ab and t_ab from segdist_pair_closest with that segment
 * first. Bad input gives an error and a blank *out.
 * @since 1.0 */
SEGDIST_API segdist_status segdist_index_nearest_to_segment(const segdist_index *index, segdist_point a,
                                                            segdist_point b, double max_distance,
                                                            segdist_hit *out);

#ifdef __cplusplus
}
#endif

#endif
