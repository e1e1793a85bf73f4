/* The nearest of many segments, and the first that a ray or a disc meets. Nearest is decided exactly, and of
 * equally near segments the one with the lowest number comes first. A coordinate, in the geometry or in a
 * query, may be up to 1e100 in magnitude; a larger one is bad input, with the status SEGDIST_ERROR_TOO_LARGE.
 * M is the largest magnitude among the coordinates and the radius concerned. base.h has the other rules. */
#ifndef SEGDIST_INDEX_H
#define SEGDIST_INDEX_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Holds its own copy of the geometry, which only segdist_index_put and segdist_index_remove change. */
typedef struct segdist_index segdist_index;

/* point, distance and t are what segdist_closest gives for the segment. Where nothing matched, the hit is
 * blank except that its distance is INFINITY. */
typedef struct segdist_hit {
    segdist_point point;
    double distance, t;
    int32_t segment, line;
} segdist_hit;

/** Indexes the separate segments from a[i] to b[i]; a hit has i as both segment and line. The counts follow
 * batch.h. Two views of count 0 make an empty index, but a and b must not be NULL; options may be. Bad input,
 * more than 2^31 - 1 segments or no memory gives an error and sets *out to NULL.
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

enum {
    SEGDIST_SEARCH_DISTINCT_LINES = 1, /* only the nearest segment of each line counts */
    SEGDIST_SEARCH_ANY = 2,            /* stop at the first match found, which may differ between machines */
    SEGDIST_SEARCH_SLIDING = 4         /* a disc may slide along what it touches, and leave it */
};

/* Narrows a query; pass NULL for none. Start from SEGDIST_SEARCH_INIT. struct_size works as in
 * segdist_options. A flag that a function does not list gives SEGDIST_ERROR_ARGUMENT. */
typedef struct segdist_search {
    uint32_t struct_size, flags;
    /* The query answers as if the segments for which this returns 0 were not there; NULL accepts all. `query`
     * is the element's position in a batch, and 0 in a single call. It may be asked in any order, more than
     * once, and from a batch's threads. It must not edit the index. Its stack is on top of the library's. */
    int32_t (*accept)(void *context, size_t query, int32_t segment, int32_t line);
    void *context;
} segdist_search;

#define SEGDIST_SEARCH_INIT                                                                                  \
    { sizeof(segdist_search), 0, NULL, NULL }

/** The k nearest segments within max_distance of p, nearest first, in out[0 .. k - 1]; k is 1 or more. Slots
 * that are left over get a hit at INFINITY, and if all are, the status is SEGDIST_NO_MATCH. Takes the flag
 * SEGDIST_SEARCH_DISTINCT_LINES. Bad input gives an error and k blank hits.
 * @since 1.1 */
SEGDIST_API segdist_status segdist_index_search(const segdist_index *index, segdist_point p,
                                                double max_distance, size_t k, const segdist_search *search,
                                                segdist_hit *out);

/** segdist_index_search for each point i, in out[i * k .. i * k + k - 1]. Memory, threads and bad input are
 * as in segdist_index_nearest_many.
 * @since 1.1 */
SEGDIST_API segdist_status segdist_index_search_many(const segdist_index *index, const segdist_points *p,
                                                     double max_distance, size_t k,
                                                     const segdist_search *search, segdist_hit *out);

/* Where nothing was touched, this is blank except that its fraction is INFINITY. */
typedef struct segdist_impact {
    segdist_point point; /* on the segment */
    /* A unit vector. For a disc it points from `point` to the centre. For a ray, or if those two coincide, it
     * is square to the segment, on the side of `from`; and if `from` is on the segment's line, it is against
     * the direction of travel, or (0, 0) if there is none. */
    segdist_point normal;
    double fraction; /* of the move; 0 only if it begins in contact */
    double t;        /* of `point` on the segment */
    int32_t segment, line;
} segdist_impact;

/** The first contact of a disc whose centre moves from `from` to `to`, or SEGDIST_NO_MATCH. A radius of 0
 * makes a ray. Whether a segment is touched is exact: it is segdist_pair_within with the move and the radius.
 * Of several that are touched at `from`, the lowest number wins.
 *
 * For a ray the first segment is decided exactly, and `fraction` has a relative error under 1e-14. For a
 * disc, the centre at `fraction` is `radius` from the segment, or nearer at 0, and was never nearer than that
 * to another on the way; both hold within 1e-13 M.
 *
 * Takes the flags SEGDIST_SEARCH_ANY and SEGDIST_SEARCH_SLIDING. The second needs a positive radius, and
 * gives up exactness. With r the lesser of the radius and a segment's distance from `from`, the segment is
 * ignored if the move stays r - 1e-13 M from it, and counts if the move comes within r - 1e-12 M.
 *
 * Bad input gives an error and a blank *out. A radius over 1e100, INFINITY included, is
 * SEGDIST_ERROR_TOO_LARGE.
 * @since 1.1 */
SEGDIST_API segdist_status segdist_index_cast(const segdist_index *index, segdist_point from,
                                              segdist_point to, double radius, const segdist_search *search,
                                              segdist_impact *out);

/** segdist_index_cast for each element. The counts follow batch.h, so one `from` makes a fan. A bad point
 * gets a blank impact, and the status is still SEGDIST_OK. Any other bad argument gives an error, and nothing
 * is written. Memory and threads are as in segdist_index_nearest_many.
 *
 * So only `fraction == INFINITY` means that a move is free. Never test `segment` for that: it is -1 for a bad
 * point too.
 * @since 1.1 */
SEGDIST_API segdist_status segdist_index_cast_many(const segdist_index *index, const segdist_points *from,
                                                   const segdist_points *to, double radius,
                                                   const segdist_search *search, segdist_impact *out);

/* A point of the query's geometry, and its nearest point on the target's. Where nothing matched, this is
 * blank except that its distance is INFINITY. */
typedef struct segdist_contact {
    segdist_point on_query, on_target;
    segdist_point normal; /* the unit vector from on_target to on_query, or (0, 0) at distance 0 */
    double distance;
    int32_t segment, line; /* the target's */
    int32_t query_segment; /* the first vertex of an edge that holds on_query */
    int32_t reserved;      /* 0 */
} segdist_contact;

/** The point anywhere along a polyline that is farthest from the index, and its nearest hit: the directed
 * Hausdorff distance. The distance is short of the greatest by at most `tolerance` or 1e-13 M, whichever is
 * more. An empty index gives SEGDIST_NO_MATCH. Bad input, a polyline of no vertices included, gives an error
 * and a blank *out. Nothing is allocated.
 * @since 1.1 */
SEGDIST_API segdist_status segdist_index_farthest(const segdist_index *index, const segdist_points *polyline,
                                                  double tolerance, segdist_contact *out);

/** For each polyline i, the nearest segment within max_distance of any point along it, in out[i]. The
 * polylines are laid out as for segdist_index_create_lines. If offsets is NULL, each vertex is a point by
 * itself, and line_count must be the count of the vertices. `query`, for `accept`, is the polyline. Takes the
 * flag SEGDIST_SEARCH_ANY.
 *
 * query_segment is the position in `vertices` of the first vertex of an edge that holds on_query. If several
 * pairs of points are as near, the contact has one of them. Where the two meet, `distance` is 0, `normal` is
 * (0, 0), and both points are the same common point. A polyline that closes is only a ring, with no inside.
 *
 * A polyline with a bad vertex gets a blank contact, and an empty or unmatched one a contact at INFINITY, and
 * the status is still SEGDIST_OK. More than 2^31 - 1 vertices or lines give SEGDIST_ERROR_TOO_LARGE, and any
 * other bad argument SEGDIST_ERROR_ARGUMENT; nothing is then written. Memory and threads are as in
 * segdist_index_nearest_many. One polyline allocates nothing.
 * @since 1.2 */
SEGDIST_API segdist_status segdist_index_nearest_to_lines(const segdist_index *index,
                                                          const segdist_points *vertices,
                                                          const int32_t *offsets, size_t line_count,
                                                          double max_distance, const segdist_search *search,
                                                          segdist_contact *out);

/* A segment of a query's polyline, and a segment of the index. */
typedef struct segdist_match {
    int32_t query_segment, query_line; /* the position of its first vertex in `vertices`, and its polyline */
    int32_t segment, line;
} segdist_match;

/** Counts in *total the pairs of a polyline's segment and an indexed segment that are within max_distance of
 * each other, exactly as segdist_pair_within decides; 0 gives those that meet. The polylines and `accept` are
 * as for segdist_index_nearest_to_lines. It stores as many pairs as fit in out, by rising query_line, and
 * otherwise in an order that is unspecified but the same each time. The rest of out is not touched, and out
 * may be NULL if capacity is 0. Gives SEGDIST_NO_MATCH if *total is 0.
 *
 * With the flag SEGDIST_SEARCH_DISTINCT_LINES, each pair of lines comes once, with -1 for both segments.
 *
 * Bad input, a bad vertex included, gives an error and sets *total to 0, and nothing is stored. It may borrow
 * one block from the index's allocator, and is only slower if refused, except that distinct lines need the
 * block once a polyline matches more than 256. A refusal then gives SEGDIST_ERROR_NO_MEMORY and sets *total
 * to 0, and some pairs may have been stored.
 * @since 1.2 */
SEGDIST_API segdist_status segdist_index_join(const segdist_index *index, const segdist_points *vertices,
                                              const int32_t *offsets, size_t line_count, double max_distance,
                                              const segdist_search *search, size_t capacity,
                                              segdist_match *out, size_t *total);

/** Sets out[i], for each of the vertices, to the distance along its own line from that line's start, as
 * accurate as a path's s. A vertex in no line gets NaN. The arguments are those of
 * segdist_index_create_lines, and bad ones give the same errors; nothing is then written.
 * @since 1.1 */
SEGDIST_API segdist_status segdist_arc_lengths(const segdist_points *vertices, const int32_t *offsets,
                                               size_t line_count, double *out);

/** Adds the segment of that number, or replaces it. Both numbers may be any from 0 up, and memory follows the
 * count held, not the numbers. An edit needs the index to itself. The first edit copies the whole index, and
 * later ones take time in the logarithm of its count. Bad input, an index of 2^29 segments or more, or no
 * memory gives an error and changes nothing.
 * @since 1.1 */
SEGDIST_API segdist_status segdist_index_put(segdist_index *index, int32_t segment, int32_t line,
                                             segdist_point a, segdist_point b);

/** Removes the segment of that number, or gives SEGDIST_NO_MATCH if there is none. It is an edit, as
 * segdist_index_put is. A negative number is bad input. Only as the first edit can it lack memory.
 * @since 1.1 */
SEGDIST_API segdist_status segdist_index_remove(segdist_index *index, int32_t segment);

#ifdef __cplusplus
}
#endif

#endif
