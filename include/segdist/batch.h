/* The point functions of segment.h over arrays, on the vector path and with the same bits.
 *
 * out[i] is the answer for p[i], a[i] and b[i]. A view of one point is repeated for every i, so a call can
 * take many points and one segment, one point and many segments, or one of each for every i. All the other
 * counts must be equal, and out has that many elements. They may be 0, and out may then be NULL.
 *
 * A NULL or malformed view, unequal counts, a NULL out or a bad tolerance gives SEGDIST_ERROR_ARGUMENT, and
 * nothing is written. Otherwise the status is SEGDIST_OK, and a coordinate that is not finite affects only
 * the elements that use it. Nothing is allocated. */
#ifndef SEGDIST_BATCH_H
#define SEGDIST_BATCH_H

#include "base.h"
#include "segment.h"

#ifdef __cplusplus
extern "C" {
#endif

/** segdist_distance for each element; a bad one gets NaN.
 * @since 1.0 */
SEGDIST_API segdist_status segdist_distance_many(const segdist_points *p, const segdist_points *a,
                                                 const segdist_points *b, double *out);

/** segdist_distance_squared for each element; a bad one gets NaN.
 * @since 1.0 */
SEGDIST_API segdist_status segdist_distance_squared_many(const segdist_points *p, const segdist_points *a,
                                                         const segdist_points *b, double *out);

/** segdist_closest for each element; a bad one is blank.
 * @since 1.0 */
SEGDIST_API segdist_status segdist_closest_many(const segdist_points *p, const segdist_points *a,
                                                const segdist_points *b, segdist_closest_point *out);

/** segdist_side for each element; a bad one gets SEGDIST_SIDE_UNDEFINED.
 * @since 1.0 */
SEGDIST_API segdist_status segdist_side_many(const segdist_points *p, const segdist_points *a,
                                             const segdist_points *b, int8_t *out);

/** segdist_on_segment for each element; a bad one gets -1.
 * @since 1.0 */
SEGDIST_API segdist_status segdist_on_segment_many(const segdist_points *p, const segdist_points *a,
                                                   const segdist_points *b, double tolerance, int8_t *out);

#ifdef __cplusplus
}
#endif

#endif
