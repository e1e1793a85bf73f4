/* Saving a smooth frame's fitted curve, and making a frame from it again with the same bits, whatever curve a
 * later smoother would choose. The Python package pickles frames this way. It links the library statically,
 * so these are not exported. This header is also compiled as C++. */
#ifndef SEGDIST_API_FRAME_STORED_H
#define SEGDIST_API_FRAME_STORED_H

#include <stdbool.h>

#include <segdist/frame.h>

/* The cubic start + chord (b u + c u^2 + d u^3) for u in [0, 1], where chord is the distance to the next
 * start. After the last piece comes a row that has only a start, and zeros. Pickles hold these rows, so their
 * layout and meaning must not change. */
typedef struct stored_piece {
    segdist_point start, b, c, d;
    double segment; /* the number that a station reports */
} stored_piece;

typedef struct stored_curve {
    const stored_piece *rows;
    size_t count;
} stored_curve;

// NOLINTBEGIN(bugprone-reserved-identifier): C++ reserves the double underscore of the library's own names

/* Returns the number of rows, which is one more than the pieces, and writes them unless `rows` is NULL. */
size_t segdist__frame_store(const segdist_frame *frame, stored_piece *rows);

/* As segdist_frame_create_smooth, but from stored rows. Rows that are not a curve give an error. */
segdist_status segdist__frame_restore(const stored_curve *stored, uint32_t flags, double tolerance,
                                      const segdist_options *options, segdist_frame **out);

/* The steps of those two that do not need the handle. The second sets the knots and the count of pieces from
 * two or more rows, and returns false if they are not a curve. */
struct curve;
struct spline;
void segdist__curve_store(const struct curve *line, stored_piece *rows);
bool segdist__spline_restore(struct spline *solved, const stored_curve *stored);

// NOLINTEND(bugprone-reserved-identifier)

#endif
