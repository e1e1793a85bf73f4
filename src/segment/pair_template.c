/* The queries for two segments: whether they meet, how far apart they are, and their closest points.
 *
 * Exact signs tell whether they cross, touch or lie apart. Unless they cross, the least distance is from one
 * of the four ends to the other segment, so all four are measured. Where it matters which end is nearest and
 * the rounded distances are too close to tell, cheap tests recognise the two common ties before the exact
 * comparison is tried. */
#include "segment/closest_template.h"

enum { ENDS = 4 };

static bool segment_boxes_overlap(segment_ends ab, segment_ends cd) {
    return lesser(ab.a.x, ab.b.x) <= greater(cd.a.x, cd.b.x) &&
           lesser(cd.a.x, cd.b.x) <= greater(ab.a.x, ab.b.x) &&
           lesser(ab.a.y, ab.b.y) <= greater(cd.a.y, cd.b.y) &&
           lesser(cd.a.y, cd.b.y) <= greater(ab.a.y, ab.b.y);
}

/* Returns -1 if the ends of `other` are on opposite sides of the line of s, 0 if one is on it, and otherwise
 * 1. */
static int sides_of(segment_ends other, segment_ends s) {
    return SINGLE(side)(other.a, s.a, s.b) * SINGLE(side)(other.b, s.a, s.b);
}

/* Segments cross if each passes strictly between the other's ends. */
typedef enum meeting { APART, TOUCHING, CROSSING } meeting;

INLINE meeting meeting_of(segment_ends ab, segment_ends cd) {
    const int first = segment_boxes_overlap(ab, cd) ? sides_of(cd, ab) : 1;
    const int second = first <= 0 ? sides_of(ab, cd) : 1;
    if (second > 0)
        return APART;
    return first * second > 0 ? CROSSING : TOUCHING;
}

bool SINGLE(pair_intersects)(segment_ends ab, segment_ends cd) { return meeting_of(ab, cd) != APART; }

/* Lists each end with the other segment, in the order a, c, d, b. */
static void list_ends(segment_ends ab, segment_ends cd, point_and_segment ends[ENDS]) {
    ends[0] = (point_and_segment){ab.a, cd.a, cd.b};
    ends[1] = (point_and_segment){cd.a, ab.a, ab.b};
    ends[2] = (point_and_segment){cd.b, ab.a, ab.b};
    ends[3] = (point_and_segment){ab.b, cd.a, cd.b};
}

static double measure_ends(const point_and_segment ends[ENDS], double distances[ENDS]) {
    double least = UNBOUNDED;
    for (int i = 0; i < ENDS; i++) {
        distances[i] = SINGLE(distance)(ends[i].p, ends[i].a, ends[i].b);
        least = lesser(least, distances[i]);
    }
    return least;
}

INLINE wide_point_and_segment in_lanes(const point_and_segment *given) {
    return (wide_point_and_segment){point_splat(given->p), {point_splat(given->a), point_splat(given->b)}};
}

static bool is_nearer(const point_and_segment *first, const point_and_segment *second) {
    const wide_point_and_segment x = in_lanes(first), y = in_lanes(second);
    return WIDE(compare_distances)(&x, &y, 1).less;
}

/* Whether the perpendicular from the point falls on the segment, ends included. */
static bool is_abreast(const point_and_segment *end) {
    return SINGLE(dot_sign)(end->a, end->b, end->a, end->p) >= 0 &&
           SINGLE(dot_sign)(end->a, end->b, end->b, end->p) <= 0;
}

/* Whether q is an end of the given segment, and is also that segment's closest point to p. */
INLINE bool is_nearest_end(const point_and_segment *given, segdist_point q) {
    const bool is_a = same_point(given->a, q);
    return (is_a || same_point(given->b, q)) &&
           SINGLE(dot_sign)(q, is_a ? given->b : given->a, q, given->p) <= 0;
}

/* Whether both distances are between the same two ends, which is the commonest tie. */
static bool face_each_other(const point_and_segment *x, const point_and_segment *y) {
    return is_nearest_end(x, y->p) && is_nearest_end(y, x->p);
}

static bool are_parallel(const point_and_segment *x, const point_and_segment *y) {
    return SINGLE(cross_sign)(x->a, x->b, y->a, y->b) == 0 && !same_point(x->a, x->b) &&
           !same_point(y->a, y->b);
}

/* Returns the position in the list of the end that is exactly nearest, or of the first if several tie, and
 * sets *distance. If the segments are parallel, any end that is abreast of the other segment is nearest. */
static int nearest_end(const point_and_segment ends[ENDS], double *distance) {
    double distances[ENDS];
    *distance = measure_ends(ends, distances);
    /* Bit i is set if end i is not surely farther than the least rounded distance. */
    unsigned contenders = 0;
    for (int i = 0; i < ENDS; i++)
        contenders |= mask_bits(~surely_less(wide_splat(*distance), wide_splat(distances[i]))) << i;
    unsigned best = lowest_bit(contenders);
    if (contenders == 1U << best || distances[best] == 0)
        return (int)best;
    /* If exactly two ends contend and they face each other, they tie. */
    if (contenders == (1U << best | 1U << highest_bit(contenders)) &&
        face_each_other(&ends[best], &ends[highest_bit(contenders)]))
        return (int)best;
    if (are_parallel(&ends[0], &ends[1]))
        FOR_EACH_BIT (i, contenders)
            if (is_abreast(&ends[i]))
                return (int)i;
    /* The mask drops the lowest bit, which is `best` itself. */
    FOR_EACH_BIT (i, contenders & (contenders - 1))
        if (is_nearer(&ends[i], &ends[best]))
            best = i;
    return (int)best;
}

double SINGLE(pair_distance)(segment_ends ab, segment_ends cd) {
    if (SINGLE(pair_intersects)(ab, cd))
        return 0;
    point_and_segment ends[ENDS];
    double distances[ENDS];
    list_ends(ab, cd, ends);
    return measure_ends(ends, distances);
}

bool SINGLE(pair_within)(segment_ends ab, segment_ends cd, double tolerance) {
    point_and_segment ends[ENDS];
    list_ends(ab, cd, ends);
    for (int i = 0; i < ENDS && tolerance > 0; i++)
        if (SINGLE(on_segment)(ends[i].p, ends[i].a, ends[i].b, tolerance))
            return true;
    return SINGLE(pair_intersects)(ab, cd);
}

point_and_segment SINGLE(pair_witness)(segment_ends ab, segment_ends cd) {
    if (SINGLE(pair_intersects)(ab, cd))
        return (point_and_segment){ab.a, ab.a, ab.a};
    point_and_segment ends[ENDS];
    double distance;
    list_ends(ab, cd, ends);
    return ends[nearest_end(ends, &distance)];
}

static segdist_closest_pair pair_at_crossing(segment_ends ab, segment_ends cd) {
    const segdist_point point = SINGLE(crossing_point)(ab, cd);
    return (segdist_closest_pair){point, point, 0, SINGLE(crossing_t)(ab, cd), SINGLE(crossing_t)(cd, ab)};
}

/* Of several closest pairs, this returns the first along ab. Ends can tie at different places only if the
 * segments are parallel. So the ends are listed in their order along ab: a, the earlier of c and d, the
 * later, and b. */
segdist_closest_pair SINGLE(pair_closest)(segment_ends ab, segment_ends cd) {
    if (meeting_of(ab, cd) == CROSSING)
        return pair_at_crossing(ab, cd);
    bool reversed = SINGLE(dot_sign)(ab.a, ab.b, cd.a, cd.b) < 0;
    point_and_segment ends[ENDS];
    list_ends(ab, cd, ends);
    if (reversed) {
        ends[1].p = cd.b;
        ends[2].p = cd.a;
    }
    double distance;
    int end = nearest_end(ends, &distance);

    segdist_closest_point other;
    SINGLE(closest)(ends[end].p, ends[end].a, ends[end].b, &other);
    if (end == 0 || end == ENDS - 1)
        return (segdist_closest_pair){ends[end].p, other.point, distance, end != 0, other.t};
    return (segdist_closest_pair){other.point, ends[end].p, distance, other.t, (end == 2) != reversed};
}

/* Overlapping segments share a stretch. Its last point along ab is its first point along ba. */
bool SINGLE(pair_intersection)(segment_ends ab, segment_ends cd, segdist_point out[2]) {
    if (!SINGLE(pair_intersects)(ab, cd))
        return false;
    out[0] = SINGLE(pair_closest)(ab, cd).on_ab;
    out[1] = out[0];
    bool parallel = SINGLE(cross_sign)(ab.a, ab.b, cd.a, cd.b) == 0;
    if (parallel)
        out[1] = SINGLE(pair_closest)((segment_ends){ab.b, ab.a}, cd).on_ab;
    return true;
}
