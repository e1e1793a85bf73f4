/* The two point targets that are seldom needed, and so are not inlined: one for a tree whose boxes are in
 * a turned or magnified frame, and one for a point that is very far from the tree. */
#include "search/walk/point_target_template.h"

#include "segment/direction.h"

comparison WIDE(compare_from_point)(const void *p, const leaf *l, leaf_bits slots,
                                    const segment_ends *rival) {
    const wide_point_and_segment second = {*(const wide_point *)p, ends_splat(*rival)};
    comparison all = {0, 0};
    for (unsigned first = 0; first < LEAF_SIZE; first += LANES) {
        const unsigned lanes = slots.kept >> first & ALL_LANES;
        if (lanes != 0)
            add_comparison(&all,
                           WIDE(compare_distances)(&(wide_point_and_segment){second.p, leaf_ends(l, first)},
                                                   &second, lanes),
                           first);
    }
    return all;
}

/* The target for a tree that has a frame. Its keys are squared distances at the frame's scale. */
typedef struct framed_point {
    wide_point p, in_frame;
    wide scale;
} framed_point;

static wide bound_boxes_in_frame(const void *self, wide_box boxes) {
    return box_square_to(boxes, ((const framed_point *)self)->in_frame);
}

static interval bound_segments_in_frame(const void *self, wide_ends s, unsigned joined) {
    const framed_point *from = self;
    return estimate_from(point_times(point_minus(from->p, s.a), from->scale),
                         point_times(point_minus(s.b, s.a), from->scale), fold_of(joined));
}

static interval measure_in_frame(const void *self, segment_ends s) {
    const framed_point *from = self;
    return square_of_distance(&from->p, s, wide_lane(from->scale, 0));
}

static target framed_target(framed_point *from, const tree_frame *frame, segdist_point p,
                            double max_distance) {
    *from = (framed_point){point_splat(p), point_splat(in_frame(frame, p, frame->scale)),
                           wide_splat(frame->scale)};
    return (target){from,
                    bound_boxes_in_frame,
                    bound_segments_in_frame,
                    WIDE(compare_from_point),
                    measure_in_frame,
                    square_floor(max_distance * frame->scale),
                    square_bound(max_distance * frame->scale)};
}

/* The target for a distant point. All its squared distances are nearly that to the tree's centre o, so
 * rounding would hide their differences, and the key leaves the common part out. Write the point as p = o
 * + G n, with n a unit vector, and a point of the tree as q = o + v. The key of q is then (|p - q|^2 -
 * G^2) / 2G = v . (v / 2G - n), at the frame's scale.
 *
 * As |v| is at most the tree's radius R, and G is over a thousand times that, a key is about R at most.
 * The roundings of n, v, the key and a tag, and those in choosing the nearest point, come to under 64u R. */
#define FAR_DOUBT 0x1p-46

typedef struct far_point {
    wide_point p, centre, direction;
    wide_point centre_in_frame, direction_in_frame;
    /* `distance` is G, `curvature` is 1 / 2G, and `doubt` is R times FAR_DOUBT. */
    wide scale, distance, curvature, doubt;
} far_point;

INLINE wide far_key(const far_point *from, wide_point direction, wide_point v) {
    return wide_mul_add(v.x, wide_mul_add(v.x, from->curvature, -direction.x),
                        v.y * wide_mul_add(v.y, from->curvature, -direction.y));
}

/* Puts the error bound round a key. It first adds 2 R, so that every key is a positive normal number. */
INLINE interval far_interval(const far_point *from, wide key) {
    key = wide_mul_add(from->doubt, wide_splat(2 / FAR_DOUBT), key);
    return (interval){key - from->doubt, key + from->doubt};
}

static wide bound_boxes_from_afar(const void *self, wide_box boxes) {
    const far_point *from = self;
    const wide_box around = {point_minus(boxes.low, from->centre_in_frame),
                             point_minus(boxes.high, from->centre_in_frame)};
    const wide_point v = point_clamp(point_times(from->direction_in_frame, from->distance), around);
    return unless_missing(boxes, far_interval(from, far_key(from, from->direction_in_frame, v)).lower);
}

/* Along a segment the key is a parabola in t, which is least at t = fall / rise, or at an end. `rise` is
 * padded so that it is never 0, which changes the least key by less than a rounding of R. */
static interval bound_segments_from_afar(const void *self, wide_ends s, unsigned joined) {
    (void)joined;
    const far_point *from = self;
    const wide_point a = point_times(point_minus(s.a, from->centre), from->scale);
    const wide_point d = point_times(point_minus(s.b, s.a), from->scale);
    const wide bend = from->curvature + from->curvature;
    const wide fall = d.x * (from->direction.x - bend * a.x) + d.y * (from->direction.y - bend * a.y);
    const wide rise = d.x * (bend * d.x) + d.y * (bend * d.y) + from->doubt * 0x1p-8;
    const wide t = wide_clamp(fall, wide_splat(0), rise) / rise;
    return far_interval(from, far_key(from, from->direction,
                                      (wide_point){wide_mul_add(t, d.x, a.x), wide_mul_add(t, d.y, a.y)}));
}

static target far_target(far_point *from, const tree *t, segdist_point p, double max_distance) {
    const double scale = t->frame.scale, radius = t->radius * scale;
    const segdist_point w = minus(p, t->centre), n = segdist__direction(t->centre, p);
    /* G is capped so that it cannot overflow. At the cap, the curvature's term is far below a rounding. */
    const double distance = lesser(hypot(w.x * scale, w.y * scale), 1e140);
    *from = (far_point){.p = point_splat(p),
                        .centre = point_splat(t->centre),
                        .direction = point_splat(n),
                        .centre_in_frame = point_splat(in_frame(&t->frame, t->centre, scale)),
                        .direction_in_frame = point_splat(turned_into(&t->frame, n)),
                        .scale = wide_splat(scale),
                        .distance = wide_splat(distance),
                        .curvature = wide_splat(0.5 / distance),
                        .doubt = wide_splat(radius * FAR_DOUBT)};
    /* The limit is G + x for some x, whose key is x + x^2 / 2G. Only |x| <= R matters, so the second term
     * is under R / FAR_RADII. */
    const double to_centre = hypot(w.x, w.y), doubt = to_centre * FAR_DOUBT + 0x1p-1070;
    const double least = clamped((max_distance - to_centre - doubt) * scale, -2 * radius, 2 * radius);
    const double most = clamped((max_distance - to_centre + doubt) * scale, -2 * radius, 2 * radius);
    return (target){from,
                    bound_boxes_from_afar,
                    bound_segments_from_afar,
                    WIDE(compare_from_point),
                    NULL,
                    least + radius * (2 - FAR_DOUBT),
                    most + radius * (2 + 1 / FAR_RADII)};
}

void WIDE(search_from_any_point)(const tree *trees, unsigned tree_count, segdist_point p, double max_distance,
                                 filter keep, collector into) {
    far_point distant;
    framed_point framed;
    const bool is_far = distance_from_centre(trees, p) > trees->radius * FAR_RADII;
    search(trees, tree_count,
           is_far ? far_target(&distant, trees, p, max_distance)
                  : framed_target(&framed, &trees->frame, p, max_distance),
           keep, into);
}
