/* The depth and the distance of two rectangles. The depth is the widest of their four gaps, and the signs of
 * a few coordinates pick the side and the corner that give it. For the distance, each of the eight corners is
 * estimated against the other rectangle's box, and those within rounding of the least are offered as pairs.
 *
 * In a rectangle's own frame, corners 0 to 3 are (-, -), (+, -), (+, +) and (-, +). Side k runs from corner k
 * to the next, so sides 0 to 3 face -y, +x, +y and -x. */
#include "shape/rectangles_template.h"

#include "search/walk/query_template.h"

INLINE wide_bits bits_by_sign(wide x, uint64_t positive, uint64_t otherwise) {
    return bits_select(wide_less(wide_splat(0), x), bits_splat(positive), bits_splat(otherwise));
}

/* Returns the corner that is farthest in direction v of a rectangle's own frame. */
INLINE wide_bits corner_towards(wide_point v) {
    return bits_select(wide_less(wide_splat(0), v.y), bits_by_sign(v.x, 2, 3), bits_by_sign(v.x, 1, 0));
}

/* Returns the side that faces v. It is one that faces along x if lead.x > lead.y, and otherwise one that
 * faces along y. */
INLINE wide_bits side_towards(wide_point v, wide_point lead) {
    return bits_select(wide_less(lead.y, lead.x), bits_by_sign(v.x, 1, 3), bits_by_sign(v.y, 2, 0));
}

/* The widest gap is across a side of one rectangle, and the parting move brings the other's deepest corner
 * onto that side's line. If the corner lands past the side's end, then one of the corner's own sides is
 * parallel to that line. The contact slides back along it, by `past`. */
void WIDE(rectangle_depth)(const rectangles *r, const placed_shape *p, const placed_shape *other,
                           wide_contact *out) {
    const wide zero = wide_splat(0);
    /* `is_own` has the lanes in which that side is the shape's and not the other's. `is_end` has those in
     * which it faces along its rectangle's x axis. */
    const wide_mask is_own = wide_equal(wide_max(r->other.gap.x, r->other.gap.y), r->gap);
    const wide_mask is_end = wide_equal(wide_select(is_own, r->other.gap.x, r->own.gap.x), r->gap);
    const wide_point axis = point_select(is_own, p->box.axis, other->box.axis);
    const wide_point across = point_select(is_end, axis, point_quarter_turn(axis));
    const wide_point half = point_select(is_own, r->other.half, r->own.half);
    const wide ahead = turned_back(point_minus(p->box.centre, other->box.centre), across).x;
    const wide_point normal =
        point_select(wide_less(ahead, zero), (wide_point){-across.x, -across.y}, across);
    const wide_point facing = turned_back((wide_point){-normal.x, -normal.y}, p->box.axis);
    const wide_point corner =
        point_select(is_own, corner_in_lanes(other, corner_towards(turned_back(normal, other->box.axis)), 0),
                     corner_in_lanes(p, corner_towards(facing), 0));
    const wide aside =
        turned_back(point_minus(corner, point_select(is_own, p->box.centre, other->box.centre)), normal).y;
    const wide past = wide_max(wide_abs(aside) - wide_select(is_end, half.y, half.x), zero);
    const wide_point point = point_plus(
        corner, point_times(point_quarter_turn(normal), wide_select(wide_less(aside, zero), past, -past)));
    const wide_point move = point_times(normal, r->gap);
    *out =
        (wide_contact){point_select(is_own, point_plus(point, move), point),
                       point_select(is_own, point, point_minus(point, move)), widened(normal, zero), r->gap,
                       wide_pick(p->shape->corners.number, side_towards(facing, point_abs(facing)))};
}

/* The shape's corners are numbered before the other's, because its vertices win ties among pairs. */
enum { CORNERS = 8, FIRST_OTHER_CORNER = 4 };

static const double signs_along[] = {-1, 1, 1, -1}, signs_across[] = {-1, -1, 1, 1};

INLINE wide_point corner_of(const seen_rectangle *seen, wide along, wide across) {
    return (wide_point){
        wide_mul_add(across, seen->across.x, wide_mul_add(along, seen->along.x, seen->centre.x)),
        wide_mul_add(across, seen->across.y, wide_mul_add(along, seen->along.y, seen->centre.y))};
}

/* Estimates the squared distance from corner k to the opposite rectangle, tagged with k. Where two corners
 * are nearest to each other, both would give the same distance, and the shape's must win. So the estimate of
 * the other's corner is raised there, by counting twice how far it is past the side's end. */
INLINE wide estimate_corner(const rectangles *r, unsigned k) {
    const seen_rectangle *seen = k < FIRST_OTHER_CORNER ? &r->own : &r->other;
    const wide zero = wide_splat(0);
    const wide_point past = point_minus(
        point_abs(corner_of(seen, wide_splat(signs_along[k % 4]), wide_splat(signs_across[k % 4]))),
        seen->half);
    const wide aside = wide_max(wide_min(past.x, past.y), zero);
    const wide fold =
        k < FIRST_OTHER_CORNER ? aside : aside + wide_min(aside, wide_min(seen->half.x, seen->half.y));
    return wide_tagged(padded_square((wide_point){wide_max(past.x, past.y), fold}), bits_splat(k), CORNERS);
}

/* Returns the pair of the corner that an estimate is tagged with, and the side that it is farthest beyond. If
 * rounding could choose either of two sides, their common end is the nearest point, so both give the same
 * distance. */
INLINE wide_pair pair_of_corner(const rectangles *r, const corner_table *placed, wide estimate, wide lower) {
    /* The mask takes the tag from the estimate's last three bits. wide_pick reads only the last two, which
     * are the corner's number in its own rectangle. */
    const wide_bits k = bits_of(estimate) & (CORNERS - 1);
    const wide_mask is_own = wide_less(rank_of(k), rank_of(bits_splat(FIRST_OTHER_CORNER)));
    const wide along = wide_pick(signs_along, k);
    const wide across = wide_pick(signs_across, k);
    const wide_point corner =
        point_select(is_own, corner_of(&r->own, along, across), corner_of(&r->other, along, across));
    const wide_bits side = side_towards(
        corner, point_minus(point_abs(corner), point_select(is_own, r->own.half, r->other.half)));
    const wide_bits start = bits_select(is_own, side, k);
    const wide_bits tag = bits_select(is_own, k + FROM_VERTEX, side + FROM_START);
    return (wide_pair){{{wide_pick(placed->x, start), wide_pick(placed->y, start)},
                        {wide_pick(placed->x + 1, start), wide_pick(placed->y + 1, start)}},
                       rank_of(k * TAGS + tag),
                       lower};
}

void WIDE(offer_rectangle)(nearest_pair *best, const rectangles *r, const placed_shape *p,
                           const corner_table *placed, const wide_name *name, unsigned lanes) {
    COUNT(pairs, CORNERS);
    const wide beyond = wide_splat(BEYOND_REACH);
    const wide doubt = 2.0 * r->doubt;
    wide estimates[CORNERS], least = beyond, next = beyond;
    UNROLLED
    for (unsigned k = 0; k < CORNERS; k++) {
        estimates[k] = estimate_corner(r, k);
        next = wide_min(next, wide_max(least, estimates[k]));
        least = wide_min(least, estimates[k]);
    }
    const interval square = square_within(wide_sqrt(least), doubt);
    lanes = narrow_reach(best, square, lanes);
    /* Each round offers every lane's least remaining corner. A lane goes on while its next is still within
     * reach. */
    while (lanes != 0) {
        const wide_pair pair = pair_of_corner(r, placed, least, square.lower);
        WIDE(offer_pair)(best, p, &pair, name, lanes);
        lanes &= mask_bits(wide_at_most(square_within(wide_sqrt(next), doubt).lower, *best->reach));
        least = next;
        next = lanes != 0 ? least_above(estimates, CORNERS, least) : beyond;
    }
}
