/* Converting between a frame's pieces and stored rows. The rows come from a file, so they are checked for all
 * that the queries rely on to stay within their arrays and to finish. */
#include "api/frame_stored.h"

#include "frame/curve.h"
#include "frame/spline.h"
#include "segment/direction.h"
#include "segment/limits.h"

/* No term of a fitted piece comes near this many chords. It bounds the steps of segdist__keeps_moving. */
#define MOST_TERM 1000.0

/* A piece's end may miss the next start by this many chords, which is far more than rounding. */
#define MOST_MISS 0x1p-36

void segdist__curve_store(const curve *line, stored_piece *rows) {
    const uint32_t count = piece_count(line);
    for (uint32_t i = 0; i < count; i++) {
        const piece *p = &line->pieces[i];
        rows[i] = (stored_piece){p->a, p->b, p->c, p->d, p->segment};
    }
    rows[count] = (stored_piece){.start = line->pieces[count].a};
}

/* Whether a row is a piece that runs to the next row's start. Every comparison fails for a NaN. A fitted
 * curve may pass the limit on coordinates by its tolerance, so the starts are halved twice for that test. */
static bool is_piece(const stored_piece *row) {
    const cubic q = {row->b, row->c, row->d};
    if (!is_within_range(times(row[0].start, 0.25)) || !is_within_range(times(row[1].start, 0.25)) ||
        same_point(row[0].start, row[1].start))
        return false;
    const segdist_point miss = minus(chord_of(q), segdist__direction(row[0].start, row[1].start));
    return row->segment >= 0 && row->segment <= INT32_MAX && dot(miss, miss) < MOST_MISS * MOST_MISS &&
           dot(q.c, q.c) + dot(q.d, q.d) < MOST_TERM * MOST_TERM && segdist__keeps_moving(q, LEAST_SPEED);
}

bool segdist__spline_restore(spline *solved, const stored_curve *stored) {
    const stored_piece *rows = stored->rows;
    const uint32_t count = (uint32_t)stored->count - 1;
    for (uint32_t i = 0; i < count; i++) {
        if (!is_piece(&rows[i]))
            return false;
        solved->knots[i] = (knot){.point = rows[i].start,
                                  .shape = {rows[i].b, rows[i].c, rows[i].d},
                                  .name = (int32_t)rows[i].segment};
    }
    solved->knots[count].point = rows[count].start;
    solved->piece_count = count;
    return !solved->closed || same_point(rows[count].start, rows[0].start);
}
