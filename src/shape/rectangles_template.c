#include "shape/rectangles_template.h"

#include "search/walk/query_template.h"

INLINE wide_bits bits_by_sign(wide x, uint64_t positive, uint64_t otherwise) {
    return bits_select(wide_less(wide_splat(0), x), bits_splat(positive), bits_splat(otherwise));
}

/* The vertex that is farthest in a direction of a rectangle's own frame. */
INLINE wide_bits corner_towards(wide_point v) {
    return bits_select(wide_less(wide_splat(0), v.y), bits_by_sign(v.x, 2, 3), bits_by_sign(v.x, 1, 0));
}

/* The edge on the side of v, across the axis for which `lead` is the greater. */
INLINE wide_bits side_towards(wide_point v, wide_point lead) {
    return bits_select(wide_less(lead.y, lead.x), bits_by_sign(v.x, 1, 3), bits_by_sign(v.y, 2, 0));
}

/* The widest gap is across a side of one rectangle, and the other's deepest corner moves onto that side's
 * line. If that is past the side's end, a side from that corner is parallel and reaches back to it. */
void WIDE(rectangle_depth)(const rectangles *r, const placed_shape *p, const placed_shape *other,
                           wide_contact *out) {
    const wide zero = wide_splat(0);
    const wide_mask is_own = wide_equal(wide_max(r->other.gap.x, r->other.gap.y), r->gap),
                    is_end = wide_equal(wide_select(is_own, r->other.gap.x, r->own.gap.x), r->gap);
    const wide_point axis = point_select(is_own, p->box.axis, other->box.axis),
                     across = point_select(is_end, axis, point_quarter_turn(axis)),
                     half = point_select(is_own, r->other.half, r->own.half);
    const wide ahead = turned_back(point_minus(p->box.centre, other->box.centre), across).x;
    const wide_point normal =
                         point_select(wide_less(ahead, zero), (wide_point){-across.x, -across.y}, across),
                     facing = turned_back((wide_point){-normal.x, -normal.y}, p->box.axis);
    const wide_point corner =
        point_select(is_own, corner_in_lanes(other, corner_towards(turned_back(normal, other->box.axis)), 0),
                     corner_in_lanes(p, corner_towards(facing), 0));
    const wide aside =
                   turned_back(point_minus(corner, point_select(is_own, p->box.centre, other->box.centre)),
                               normal)
                       .y,
               past = wide_max(wide_abs(aside) - wide_select(is_end, half.y, half.x), zero);
    const wide_point point =
                         point_plus(corner, point_times(point_quarter_turn(normal),
                                                        wide_select(wide_less(aside, zero), past, -past))),
                     move = point_times(normal, r->gap);
    *out =
        (wide_contact){point_select(is_own, point_plus(point, move), point),
                       point_select(is_own, point, point_minus(point, move)), widened(normal, zero), r->gap,
                       wide_pick(p->shape->corners.number, side_towards(facing, point_abs(facing)))};
}

/* The shape's corners come first, as vertices do among pairs. */
enum { CORNERS = 8, FIRST_OTHER_CORNER = 4 };

static const double signs_along[] = {-1, 1, 1, -1}, signs_across[] = {-1, -1, 1, 1};

INLINE wide_point corner_of(const seen_rectangle *seen, wide along, wide across) {
    return (wide_point){
        wide_mul_add(across, seen->across.x, wide_mul_add(along, seen->along.x, seen->centre.x)),
        wide_mul_add(across, seen->across.y, wide_mul_add(along, seen->along.y, seen->centre.y))};
}

/* Two corners that are nearest to each other are one of the shape's pairs, so a fold holds back the other's.
 */
INLINE wide estimate_corner(const rectangles *r, unsigned k) {
    const seen_rectangle *seen = k < FIRST_OTHER_CORNER ? &r->own : &r->other;
    const wide zero = wide_splat(0);
    const wide_point past = point_minus(
        point_abs(corner_of(seen, wide_splat(signs_along[k % 4]), wide_splat(signs_across[k % 4]))),
        seen->half);
    const wide aside = wide_max(wide_min(past.x, past.y), zero),
               fold = k < FIRST_OTHER_CORNER ? aside
                                             : aside + wide_min(aside, wide_min(seen->half.x, seen->half.y));
    return wide_tagged(padded_square((wide_point){wide_max(past.x, past.y), fold}), bits_splat(k), CORNERS);
}

/* A corner against the side that it is farthest beyond. Where that is in doubt, their common end is nearest.
 */
INLINE wide_pair pair_of_corner(const rectangles *r, const corner_table *placed, wide estimate, wide lower) {
    const wide_bits k = bits_of(estimate) & (CORNERS - 1);
    const wide_mask is_own = wide_less(rank_of(k), rank_of(bits_splat(FIRST_OTHER_CORNER)));
    const wide along = wide_pick(signs_along, k), across = wide_pick(signs_across, k);
    const wide_point corner =
        point_select(is_own, corner_of(&r->own, along, across), corner_of(&r->other, along, across));
    const wide_bits side =
                        side_towards(corner, point_minus(point_abs(corner),
                                                         point_select(is_own, r->own.half, r->other.half))),
                    start = bits_select(is_own, side, k),
                    tag = bits_select(is_own, k + FROM_VERTEX, side + FROM_START);
    return (wide_pair){{{wide_pick(placed->x, start), wide_pick(placed->y, start)},
                        {wide_pick(placed->x + 1, start), wide_pick(placed->y + 1, start)}},
                       rank_of(k * TAGS + tag),
                       lower};
}

void WIDE(offer_rectangle)(nearest_pair *best, const rectangles *r, const placed_shape *p,
                           const corner_table *placed, const wide_name *name, unsigned lanes) {
    COUNT(pairs, CORNERS);
    const wide beyond = wide_splat(BEYOND_REACH), doubt = 2.0 * r->doubt;
    wide estimates[CORNERS], least = beyond, next = beyond;
    UNROLLED
    for (unsigned k = 0; k < CORNERS; k++) {
        estimates[k] = estimate_corner(r, k);
        next = wide_min(next, wide_max(least, estimates[k])), least = wide_min(least, estimates[k]);
    }
    const interval square = square_within(wide_sqrt(least), doubt);
    lanes = narrow_reach(best, square, lanes);
    while (lanes != 0) {
        const wide_pair pair = pair_of_corner(r, placed, least, square.lower);
        WIDE(offer_pair)(best, p, &pair, name, lanes);
        lanes &= mask_bits(wide_at_most(square_within(wide_sqrt(next), doubt).lower, *best->reach));
        least = next, next = lanes != 0 ? least_above(estimates, CORNERS, least) : beyond;
    }
}
