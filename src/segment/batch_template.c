/* The element-wise batches, such as segdist_distance_many: point i against segment i, a vector at a time.
 * Each question has a loop of its own over the whole vectors, and one shared function answers the last few
 * elements. */
#include "segment/blank.h"
#include "segment/closest_template.h"
#include "segment/load_template.h"

INLINE void store_bytes(int8_t *out, wide values, unsigned count) {
    for (unsigned lane = 0; lane < count; lane++)
        out[lane] = (int8_t)wide_lane(values, lane);
}

INLINE void store_doubles(double *out, wide values, unsigned count) {
    if (count == LANES)
        wide_store(out, values);
    else
        for (unsigned lane = 0; lane < count; lane++)
            out[lane] = wide_lane(values, lane);
}

INLINE void store_or_blank(segdist_closest_point *out, wide_closest closest, unsigned count) {
    double *rows[LANES];
    UNROLLED
    /* Spare lanes repeat the last element, and write its answer again. */
    for (unsigned lane = 0; lane < LANES; lane++)
        rows[lane] = &out[lane < count ? lane : count - 1].point.x;
    wide_store_rows(rows, closest.point.x, closest.point.y, closest.distance, closest.t);
    /* A distance that differs from itself is NaN, and marks bad input. The second mask drops the spare
     * lanes. */
    FOR_EACH_BIT (lane, mask_bits(~wide_equal(closest.distance, closest.distance)) & ((1U << count) - 1))
        out[lane] = BLANK_CLOSEST;
}

/* Answers `count` elements, at most LANES, and stores the answers from position `first`. */
INLINE void answer(batch_question question, const batch *job, wide_point p, wide_segment s, size_t first,
                   unsigned count) {
    switch (question) {
    case ASK_DISTANCE:
        store_doubles((double *)job->out + first, distance_to(p, s, PLAIN), count);
        break;
    case ASK_DISTANCE_SQUARED:
        store_doubles((double *)job->out + first, distance_to(p, s, SQUARED), count);
        break;
    case ASK_CLOSEST:
        store_or_blank((segdist_closest_point *)job->out + first, closest_to(p, s), count);
        break;
    case ASK_SIDE:
        store_bytes((int8_t *)job->out + first, side_of_cross(robust_cross(s.a, s.b, s.a, p)), count);
        break;
    default:
        store_bytes((int8_t *)job->out + first, on_segment(p, s, job->tolerance), count);
        break;
    }
}

/* Answers all but the last count % LANES elements. It copies the job, so that the compiler knows that storing
 * an answer cannot change it. */
INLINE void answer_whole_vectors(batch_question question, const batch *shared) {
    const batch job = *shared;
    const segdist_points *p = &shared->p, *a = &shared->a, *b = &shared->b;
    const layout p_layout = layout_of(p);
    const layout a_layout = layout_of(a);
    const layout b_layout = layout_of(b);
    const size_t whole = p->count - p->count % LANES;
    if (a_layout == REPEATED && b_layout == REPEATED) {
        const wide_segment s = segment_between(load_points(a, REPEATED, 0), load_points(b, REPEATED, 0));
        for (size_t i = 0; i < whole; i += LANES)
            answer(question, &job, load_points(p, p_layout, i), s, i, LANES);
    } else {
        for (size_t i = 0; i < whole; i += LANES) {
            wide_segment s = segment_between(load_points(a, a_layout, i), load_points(b, b_layout, i));
            answer(question, &job, load_points(p, p_layout, i), s, i, LANES);
        }
    }
}

OUT_OF_LINE void answer_remainder(const batch *job, unsigned count) {
    size_t first = job->p.count - count;
    wide_segment s =
        segment_between(gather_points(&job->a, first, count), gather_points(&job->b, first, count));
    answer(job->question, job, gather_points(&job->p, first, count), s, first, count);
}

void WIDE(batch)(const batch *job) {
    /* Passing the question as a constant gives each one a loop without a switch. */
    if (job->question == ASK_DISTANCE)
        answer_whole_vectors(ASK_DISTANCE, job);
    else if (job->question == ASK_DISTANCE_SQUARED)
        answer_whole_vectors(ASK_DISTANCE_SQUARED, job);
    else if (job->question == ASK_CLOSEST)
        answer_whole_vectors(ASK_CLOSEST, job);
    else if (job->question == ASK_SIDE)
        answer_whole_vectors(ASK_SIDE, job);
    else
        answer_whole_vectors(ASK_ON_SEGMENT, job);
    unsigned remainder = (unsigned)(job->p.count % LANES);
    if (remainder > 0)
        answer_remainder(job, remainder);
}
