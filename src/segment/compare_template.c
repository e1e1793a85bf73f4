/* Decides exactly which of two point-to-segment distances is less, in every lane. Callers come here when the
 * rounded distances are too close to tell.
 *
 * Each distance is first reduced to the part of its segment that is nearest: a point, or the line. It is then
 * written as top / sqrt(bottom), so that two of them compare by multiplication alone. The stages below run in
 * order, each only while some lane is still open, which means undecided.
 *
 * 1. The same geometry: both distances are between the same points, or to the same segment.
 * 2. Equal terms: the tops and the bottoms are exact and equal, as in symmetric geometry.
 * 3. Doubled: the products are computed in twice the precision, with an error bound. This settles near ties.
 * 4. Multiplied: exact terms are multiplied out, exactly if they are single doubles and otherwise in three
 *    times the precision. This settles ties on a lattice, and the nearest ties on a turned one.
 * 5. Big numbers settle the rest, one lane at a time. */
#include "segment/distance_template.h"

/* The part of a segment that is nearest to p. Where `beside` is set, it is the interior of s. Elsewhere it is
 * a single point, which both s.a and s.b hold. */
typedef struct nearest_part {
    wide_point p;
    wide_ends s;
    wide_mask beside;
} nearest_part;

/* If the segment is parallel to an axis, clamping p to its box gives the nearest point exactly. Otherwise
 * exact signs tell whether p is past a and before b. If it fails either test, both ends become the nearer
 * one. */
INLINE nearest_part nearest_part_of(const wide_point_and_segment *given, wide_mask wanted) {
    const wide zero = wide_splat(0);
    const wide_point p = given->p;
    const wide_point a = given->s.a;
    const wide_point b = given->s.b;
    const wide_point clamp = point_clamp(p, box_around(given->s));
    const wide_mask slanted = wanted & ~(wide_equal(a.x, b.x) | wide_equal(a.y, b.y));
    if (!mask_any(slanted))
        return (nearest_part){p, {clamp, clamp}, slanted};
    wide_mask past_a = wide_less(zero, robust_dot_in(slanted, a, b, a, p));
    wide_mask before_b = wide_less(robust_dot_in(slanted, a, b, b, p), zero);
    return (nearest_part){p,
                          {point_select(slanted, point_select(before_b, a, b), clamp),
                           point_select(slanted, point_select(past_a, b, a), clamp)},
                          slanted & past_a & before_b};
}

INLINE wide_mask same_ends(wide_ends s, wide_ends r) {
    return (point_equal(s.a, r.a) & point_equal(s.b, r.b)) | (point_equal(s.a, r.b) & point_equal(s.b, r.a));
}

/* Whether both distances are from the same point to the same part, or between the same two points in reverse.
 * Most of a map's ties are of this kind, at a shared vertex. */
INLINE wide_mask same_geometry(const nearest_part *x, const nearest_part *y) {
    return (point_equal(x->p, y->p) & same_ends(x->s, y->s)) |
           (~(x->beside | y->beside) & point_equal(x->p, y->s.a) & point_equal(x->s.a, y->p));
}

/* A distance as top / sqrt(bottom), with each term in two doubles. The top is not negative, and its error is
 * at most DOUBLED_ERROR times `size`. The bottom's is at most DOUBLED_ERROR times itself. Where `exact` is
 * set, neither has any error. */
typedef struct quotient {
    split top, bottom;
    wide size;
    wide_mask exact;
} quotient;

INLINE quotient quotient_of_length(split length) {
    return (quotient){length, {wide_splat(1), wide_splat(0)}, length.rounded, mask_of_bits(ALL_LANES)};
}

INLINE split_vector turned_right(split_vector v) {
    return (split_vector){{v.rounded.y, -v.rounded.x}, {v.lost.y, -v.lost.x}};
}

/* With w = p - a, the distance to a line of direction d is |d x w| / |d|. The distance to the point a is the
 * distance to the line through a that is perpendicular to w, so one formula serves for both. If w is parallel
 * to an axis, that distance is just its nonzero coordinate. */
INLINE quotient quotient_of(const nearest_part *part, wide_mask wanted) {
    const wide zero = wide_splat(0);
    const split_vector w = split_difference(part->p, part->s.a);
    const quotient length =
        quotient_of_length(split_abs((split){w.rounded.x + w.rounded.y, w.lost.x + w.lost.y}));
    const wide_mask on_axis = ~part->beside & (wide_equal(w.rounded.x, zero) | wide_equal(w.rounded.y, zero));
    if (!mask_any(wanted & ~on_axis))
        return length;

    split_vector d = turned_right(w);
    doubled top, bottom;
    if (mask_any(part->beside)) {
        const split_vector along = split_difference(part->s.b, part->s.a);
        d = (split_vector){point_select(part->beside, along.rounded, d.rounded),
                           point_select(part->beside, along.lost, d.lost)};
        top = doubled_cross(d, w);
        bottom = doubled_cross(turned_right(d), d);
    } else {
        top = doubled_cross(d, w);
        bottom = top;
    }
    return (quotient){
        split_select(on_axis, length.top, split_abs(top.value)),
        split_select(on_axis, length.bottom, bottom.value), wide_select(on_axis, length.size, top.size),
        on_axis | (top.exact & bottom.exact & none_is_tiny(part->s.a, part->s.b, part->s.a, part->p))};
}

/* For terms between these limits, a product of three and its error bound are normal doubles. */
#define LEAST_TERM 0x1p-260
#define GREATEST_TERM 0x1p300

INLINE wide_mask is_in_interval(wide x, double least, double greatest) {
    return wide_at_most(wide_splat(least), x) & wide_at_most(x, wide_splat(greatest));
}

INLINE wide_mask has_moderate_terms(const quotient *q) {
    return is_in_interval(q->bottom.rounded, LEAST_TERM, GREATEST_TERM) &
           wide_at_most(q->size, wide_splat(GREATEST_TERM));
}

/* A value in two doubles, and a bound on its absolute error. */
typedef struct bounded {
    split value;
    wide error;
} bounded;

INLINE split split_times(split x, split y) {
    const split product = split_product(x.rounded, y.rounded);
    return (split){product.rounded, wide_fma(x.lost, y.rounded, wide_fma(x.rounded, y.lost, product.lost))};
}

/* An error of e in the top becomes e (2 top + e) in its square. The roundings here and in a product with a
 * bottom, that bottom's own error and the caller's subtraction add up to 41 u^2 of the square. Since top <=
 * size, doubling e covers them all. Lanes that are not `in_range` get 0, so that nothing overflows. */
INLINE bounded square_of_top(const quotient *x, wide_mask in_range) {
    const wide zero = wide_splat(0);
    const wide top = wide_select(in_range, x->top.rounded, zero);
    const wide e =
        wide_max(wide_select(in_range, x->size, zero), wide_splat(LEAST_TERM)) * (2 * DOUBLED_ERROR);
    const split square = split_product(top, top);
    return (bounded){{square.rounded, wide_fma(top + top, x->top.lost, square.lost)}, 2.0 * e * (top + e)};
}

INLINE bounded square_times(const quotient *x, split bottom, wide_mask in_range) {
    const bounded square = square_of_top(x, in_range);
    return (bounded){split_times(square.value, bottom), square.error * bottom.rounded};
}

/* Computes x.top^2 y.bottom - y.top^2 x.bottom, which has the sign of x - y. It is sure where it exceeds its
 * error bound. */
INLINE attempt doubled_difference(const quotient *x, const quotient *y) {
    COUNT(doubled, 1);
    const wide_mask in_range = has_moderate_terms(x) & has_moderate_terms(y);
    const bounded left = square_times(x, y->bottom, in_range), right = square_times(y, x->bottom, in_range);
    wide difference = (left.value.rounded - right.value.rounded) + (left.value.lost - right.value.lost);
    return (attempt){difference, in_range & wide_less(left.error + right.error, wide_abs(difference))};
}

INLINE wide_mask split_equal(split x, split y) {
    return wide_equal(x.rounded, y.rounded) & wide_equal(x.lost, y.lost);
}

/* Whether the terms are exact and show the distances to be equal. This finds the ties of symmetric geometry,
 * however many digits its coordinates have. */
INLINE wide_mask have_equal_terms(const quotient *x, const quotient *y) {
    return x->exact & y->exact & split_equal(x->top, y->top) &
           (split_equal(x->bottom, y->bottom) | wide_equal(x->top.rounded, wide_splat(0)));
}

/* Whether the terms are exact, and so moderate that exact_sum can square a product of three of them, and the
 * rounding errors of that product. */
INLINE wide_mask has_exact_terms(const quotient *q) {
    return q->exact & is_in_interval(q->top.rounded, 0x1p-100, 0x1p150) &
           is_in_interval(q->bottom.rounded, 0x1p-100, 0x1p150);
}

/* Whether each of those exact terms is also a single double. */
INLINE wide_mask has_short_terms(const quotient *q) {
    return has_exact_terms(q) & wide_equal(wide_abs(q->top.lost) + wide_abs(q->bottom.lost), wide_splat(0));
}

enum { PRODUCT_TERMS = 6 };

/* Writes top^2 bottom as a sum of doubles, which is exact if both are single doubles.
 *
 * Otherwise only the last term is rounded. Relative to the first, it gathers the parts of second order: 4 u^2
 * that three products lost, and 6 u^2 of smaller products. Its roundings come to 36 u^3, and the parts of
 * third order that it leaves out to 3 u^3. So the sum's error is under 64 u^3, or 2^-153, of the first term.
 * That term is at least 2^-300, so whatever underflows is far smaller still. */
INLINE void expand_square_times(split top, split bottom, wide terms[PRODUCT_TERMS]) {
    const split square = split_product(top.rounded, top.rounded);
    const split mixed = split_product(top.rounded + top.rounded, top.lost);
    const split parts[] = {
        split_product(square.rounded, bottom.rounded), split_product(square.lost, bottom.rounded),
        split_product(mixed.rounded, bottom.rounded), split_product(square.rounded, bottom.lost)};
    for (int i = 0; i < 4; i++)
        terms[i] = parts[i].rounded;
    terms[4] = parts[0].lost;
    terms[5] =
        (parts[1].lost + parts[2].lost + parts[3].lost) +
        ((mixed.lost + top.lost * top.lost) * bottom.rounded + (square.lost + mixed.rounded) * bottom.lost);
}

/* Computes the same difference from exact terms. If they are short it is exact, which settles the ties on a
 * lattice whose terms are not equal. If not, it is sure where it exceeds twice its error bound. That settles
 * the near ties on a turned lattice, where two distances can differ by only the square of a rounding. */
INLINE attempt multiplied_difference(const quotient *x, const quotient *y, wide_mask wanted) {
    COUNT(multiplied, 1);
    const split zero = {wide_splat(0), wide_splat(0)};
    wanted &= has_exact_terms(x) & has_exact_terms(y);
    wide terms[2 * PRODUCT_TERMS];
    expand_square_times(split_select(wanted, x->top, zero), y->bottom, terms);
    expand_square_times(split_select(wanted, y->top, zero), (split){-x->bottom.rounded, -x->bottom.lost},
                        terms + PRODUCT_TERMS);
    /* The second product is negated, so this adds their magnitudes. */
    const wide error = (terms[0] - terms[PRODUCT_TERMS]) * 0x1p-152;
    const attempt difference = exact_sum(terms, 2 * PRODUCT_TERMS, wanted);
    const wide_mask is_clear =
        (has_short_terms(x) & has_short_terms(y)) | wide_less(error, wide_abs(difference.value));
    return (attempt){difference.value, difference.sure & wanted & is_clear};
}

/* Adds to *known the outcome of each open lane in which the difference is sure, and closes those lanes. */
INLINE void record(comparison *known, wide_mask *open, attempt difference) {
    const wide_mask settled = *open & difference.sure;
    known->less |= mask_bits(settled & wide_less(difference.value, wide_splat(0)));
    known->equal |= mask_bits(settled & wide_equal(difference.value, wide_splat(0)));
    *open &= ~settled;
}

/* At extreme exponents the terms are out of range even if the distances are far from equal. So this tries the
 * rounded distances before it resorts to big numbers. */
static int compare_in_one_lane(point_and_segment first, point_and_segment second) {
    double x = SINGLE(distance)(first.p, first.a, first.b);
    double y = SINGLE(distance)(second.p, second.a, second.b);
    if (x == 0 || y == 0 || mask_all(surely_less(wide_splat(lesser(x, y)), wide_splat(greater(x, y)))))
        return (x > y) - (x < y);
    return segdist__exact_compare(first, second);
}

OUT_OF_LINE comparison compare_multiplied(comparison known, unsigned *lanes, const quotient terms[2]) {
    wide_mask open = mask_of_bits(*lanes);
    record(&known, &open, multiplied_difference(&terms[0], &terms[1], open));
    *lanes = mask_bits(open);
    return known;
}

OUT_OF_LINE comparison compare_singly(comparison known, unsigned lanes, const wide_point_and_segment *x,
                                      const wide_point_and_segment *y) {
    FOR_EACH_BIT (lane, lanes) {
        int order = compare_in_one_lane(point_and_segment_in(x->p, x->s.a, x->s.b, lane),
                                        point_and_segment_in(y->p, y->s.a, y->s.b, lane));
        known.less |= (unsigned)(order < 0) << lane;
        known.equal |= (unsigned)(order == 0) << lane;
    }
    return known;
}

/* Runs the stages that use doubles, and leaves in *lanes those that they cannot settle. It is not inlined, so
 * that its vectors have left the stack before the big numbers need it. */
OUT_OF_LINE comparison compare_in_doubles(const wide_point_and_segment *first,
                                          const wide_point_and_segment *second, unsigned *lanes) {
    wide_mask open = mask_of_bits(*lanes);
    const nearest_part x = nearest_part_of(first, open), y = nearest_part_of(second, open);
    comparison known = {0, 0};
    *lanes = 0;
    record(&known, &open, (attempt){wide_splat(0), same_geometry(&x, &y)});
    if (!mask_any(open))
        return known;
    const quotient u = quotient_of(&x, open), v = quotient_of(&y, open);
    record(&known, &open, (attempt){wide_splat(0), have_equal_terms(&u, &v)});
    if (mask_any(open))
        record(&known, &open, doubled_difference(&u, &v));
    if (LIKELY(!mask_any(open)))
        return known;
    *lanes = mask_bits(open);
    return compare_multiplied(known, lanes, (quotient[]){u, v});
}

comparison WIDE(compare_distances)(const wide_point_and_segment *first, const wide_point_and_segment *second,
                                   unsigned lanes) {
    COUNT(comparisons, 1);
    ASSERT(lanes != 0 && lanes <= ALL_LANES);
    const comparison known = compare_in_doubles(first, second, &lanes);
    return LIKELY(lanes == 0) ? known : compare_singly(known, lanes, first, second);
}

/* A limit that is this close is most often a rounded distance, and so a near tie and not an exact one. The
 * doubled stage therefore comes first here: it compares top^2 with limit^2 bottom, and needs no proof that
 * the terms are exact. */
comparison WIDE(compare_with_limit)(const wide_point_and_segment *first, double limit, unsigned lanes) {
    COUNT(comparisons, 1);
    ASSERT(limit >= 0 && limit < UNBOUNDED);
    const wide zero = wide_splat(0);
    const wide length = wide_splat(limit);
    wide_mask open = mask_of_bits(lanes);
    const nearest_part part = nearest_part_of(first, open);
    const quotient x = quotient_of(&part, open);
    const wide_mask in_range = has_moderate_terms(&x) & wide_at_most(length, wide_splat(GREATEST_TERM));
    const bounded own = square_of_top(&x, in_range);
    const wide kept = wide_select(in_range, length, zero);
    const split square = split_product(kept, kept);
    const split most = split_times(square, x.bottom);
    const wide difference = (own.value.rounded - most.rounded) + (own.value.lost - most.lost);
    comparison known = {0, 0};
    record(&known, &open,
           (attempt){difference,
                     in_range & wide_less(wide_fma(most.rounded, wide_splat(4 * DOUBLED_ERROR), own.error),
                                          wide_abs(difference))});
    if (!mask_any(open))
        return known;
    /* Each side is exactly the sum of its two doubles if its factors were single doubles, so equal sides then
     * prove a tie. */
    const quotient y = quotient_of_length((split){length, zero});
    const wide_mask is_exact =
        has_short_terms(&x) & wide_equal(square.lost, zero) & is_in_interval(length, 0x1p-100, 0x1p150);
    record(&known, &open,
           (attempt){zero, have_equal_terms(&x, &y) | (is_exact & split_equal(own.value, most))});
    if (LIKELY(!mask_any(open)))
        return known;
    lanes = mask_bits(open);
    known = compare_multiplied(known, &lanes, (quotient[]){x, y});
    /* The last stage takes the limit as the distance from (limit, 0) to the origin. */
    return compare_singly(known, lanes, first,
                          &(wide_point_and_segment){{length, zero}, {{zero, zero}, {zero, zero}}});
}
