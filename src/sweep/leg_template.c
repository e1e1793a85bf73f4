/* Puts boxes around a shape in motion.
 *
 * Most poses of a sweep are read here and nowhere else, so this is its inner loop. Each lane takes one run,
 * and keeps the range of the shape's origin, and how far its axis swings, as it reads the run's poses. The
 * run's box is turned as the shape is in its middle, or else as the shape travels, so that it stays slim.
 *
 * Between poses, the bounds rest on one fact. In a step that turns by the angle a, each point of the shape
 * stays within a / 8 of its arc's length from where it would be if it moved steadily along its chord. With c
 * the chord and w the distance between the two axes, that bulge is at most c w (1 + 0.37 w^2) / 8 for any
 * turn up to a half. */
#include "sweep/leg_template.h"

#include "segment/load_template.h"
#include "shape/placed_template.h"
#include "simd/rows.h"

/* Where the centre of a shape's box is, and the axis of the pose that puts it there. */
typedef struct wide_pose {
    wide_point centre, axis;
} wide_pose;

/* Returns `start`, plus p turned by the axis. Unlike `turned`, it may be fused. */
INLINE wide_point turned_from(wide_point start, wide_point p, wide_point axis) {
    return (wide_point){wide_mul_add(axis.x, p.x, wide_mul_add(axis.y, -p.y, start.x)),
                        wide_mul_add(axis.y, p.x, wide_mul_add(axis.x, p.y, start.y))};
}

INLINE wide length_of(wide_point v) { return wide_sqrt(padded_square(v)); }
INLINE wide_point unit_along(wide_point v) { return point_times(v, 1 / length_of(v)); }

INLINE wide_box box_holding(wide_box b, wide_box more) {
    return (wide_box){{wide_min(b.low.x, more.low.x), wide_min(b.low.y, more.low.y)},
                      {wide_max(b.high.x, more.high.x), wide_max(b.high.y, more.high.y)}};
}

/* For an axis that is used as given. One step of Newton's method leaves its length within 4e-13 of 1, which
 * MAGNITUDE_SLACK covers. */
INLINE wide_point nearer_to_unit(wide_point axis) { return point_times(axis, 1 - axis_excess(axis) * 0.5); }

/* Bounds the bulge from the lengths of the changes in the centre and the axis, or from bounds on them. The
 * 0.126 is an eighth, with room for axes that are not quite of unit length. */
INLINE wide bulge_of(wide_point half, wide shift, wide swing) {
    return wide_mul_add(swing, half.x + half.y, shift) * swing *
           wide_mul_add(swing, swing * (0.126 * 0.37), wide_splat(0.126));
}

/* Returns the half sides of a box that holds this one however it turns, if its axis moves by no more than
 * `swing`. */
INLINE wide_point swung(wide_point half, wide swing) {
    return (wide_point){wide_mul_add(swing, half.y, half.x), wide_mul_add(swing, half.x, half.y)};
}

/* Returns the axis for a box around a stretch. It is that of the box in the middle, unless the stretch runs
 * aslant of that by more than the box's own size. The travel of a tiny scene is too short to give a
 * direction. */
INLINE wide_point axis_for(wide_point axis, wide_point half, wide_point travel) {
    const wide_point along = point_abs(in_axes(travel, axis));
    const wide_mask is_aslant = wide_less(half.x + half.y + 0x1p-300, wide_min(along.x, along.y));
    return UNLIKELY(mask_any(is_aslant)) ? point_select(is_aslant, unit_along(travel), axis) : axis;
}

/* Turns a range, which is measured from `start` along the axis, into a box that also holds `half` all round.
 */
INLINE oriented_box box_of_range(wide_box range, wide_point start, wide_point axis, wide_point half) {
    const wide_point middle = point_times(point_plus(range.low, range.high), wide_splat(0.5));
    half = point_plus(half, point_minus(range.high, middle));
    return (oriented_box){turned_from(start, middle, axis), axis,
                          widened(half, (point_size(start) + 4 * (half.x + half.y)) * MAGNITUDE_SLACK)};
}

/* Reads a pose of each lane's run from views of doubles. */
typedef struct run_reader {
    segdist_placements poses;
    ptrdiff_t origins[LANES], axes[LANES]; /* The byte at which each lane's run starts, in each view. */
} run_reader;

/* Whether the poses are laid out as in an array of structs, or two of points: each y follows its x, and the
 * two views have one stride. */
INLINE bool are_paired(const segdist_placements *poses) {
    return has_pairs(&poses->origins) && has_pairs(&poses->axes) &&
           poses->origins.stride == poses->axes.stride;
}

INLINE wide_point read_points(const segdist_points *view, bool is_paired, const ptrdiff_t starts[LANES],
                              uint32_t i) {
    const char *first_x = (const char *)view->x + (ptrdiff_t)i * view->stride;
    const char *first_y = (const char *)view->y + (ptrdiff_t)i * view->stride;
    const void *pairs[LANES];
    double x[LANES], y[LANES];
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++) {
        pairs[lane] = first_x + starts[lane];
        memcpy(&x[lane], pairs[lane], sizeof(double));
        memcpy(&y[lane], first_y + starts[lane], sizeof(double));
    }
    return is_paired ? wide_gather_pairs(pairs) : (wide_point){wide_of_doubles(x), wide_of_doubles(y)};
}

/* Sums of squares over the poses that have been read. A NaN stays in a sum, so one test at the end serves
 * them all. Both start above 0, since a subnormal sum is slow on some processors. */
typedef struct pose_sums {
    wide origins, excesses;
} pose_sums;

#define NO_POSES ((pose_sums){wide_splat(1), wide_splat(0x1p-100)})

/* Returns true only if all the poses are good, with axes that are used as given. The margins cover the
 * roundings. */
INLINE bool are_surely_plain(pose_sums sums, const segdist_shape *shape) {
    const double safe = safe_origin(shape) * 0.999;
    return mask_all(wide_at_most(sums.origins, wide_splat(safe * fabs(safe))) &
                    wide_at_most(sums.excesses, wide_splat(AXIS_TOLERANCE * AXIS_TOLERANCE * 0.999)));
}

typedef struct wide_placement {
    wide_point origin, axis;
} wide_placement;

INLINE wide_placement read_poses(const run_reader *from, bool is_paired, uint32_t i, pose_sums *sums) {
    const wide_point origin = read_points(&from->poses.origins, is_paired, from->origins, i);
    const wide_point axis =
        read_points(&from->poses.axes, is_paired, is_paired ? from->origins : from->axes, i);
    const wide excess = wide_mul_add(axis.x, axis.x, wide_mul_add(axis.y, axis.y, wide_splat(-1)));
    sums->origins = wide_mul_add(origin.x, origin.x, wide_mul_add(origin.y, origin.y, sums->origins));
    sums->excesses = wide_mul_add(excess, excess, sums->excesses);
    return (wide_placement){origin, axis};
}

/* Sets the box around `length` poses in each lane. Unless they `are_checked`, it returns false if any needs a
 * closer look. */
INLINE bool bound_lanes(const run_reader *from, bool is_paired, bool are_checked, const segdist_shape *shape,
                        uint32_t length, bool moves, oriented_box *out) {
    pose_sums sums = NO_POSES;
    const wide_placement middle = read_poses(from, is_paired, (length - 1) / 2, &sums);
    const wide_placement last = read_poses(from, is_paired, length - 1, &sums);
    /* These two give the box its axis, so they are tested before anything can overflow. */
    if (UNLIKELY(!are_surely_plain(sums, shape)) && !are_checked)
        return false;
    const wide_point zero = {wide_splat(0), wide_splat(0)}, half = point_splat(slack_half_of(shape));
    const wide_point facing = turned_from(zero, point_splat(shape->axis), nearer_to_unit(middle.axis));
    const wide_point axis = axis_for(facing, half, point_minus(last.origin, middle.origin));
    const wide_point start = in_axes(middle.origin, axis);
    wide_box range = box_around((wide_ends){start, in_axes(last.origin, axis)});
    wide squared_swing = padded_square(point_minus(last.axis, middle.axis));
    for (uint32_t i = 0; i + 1 < length; i++) {
        if (i == (length - 1) / 2)
            continue;
        const wide_placement p = read_poses(from, is_paired, i, &sums);
        const wide_point w = in_axes(p.origin, axis);
        range = box_holding(range, (wide_box){w, w});
        squared_swing = wide_max(squared_swing, padded_square(point_minus(p.axis, middle.axis)));
    }
    if (UNLIKELY(!are_surely_plain(sums, shape)) && !are_checked)
        return false;
    /* The centre strays from where the middle's axis would put it by up to the swing times its own distance.
     */
    const wide swing = wide_sqrt(squared_swing);
    const wide stray = swing * (fabs(shape->centre.x) + fabs(shape->centre.y));
    const wide shift = point_size(point_minus(range.high, range.low)) + 2 * stray;
    const wide margin = moves ? stray + bulge_of(half, shift, 2 * swing) : stray;
    *out = box_of_range(
        (wide_box){point_minus(range.low, start), point_minus(range.high, start)},
        turned_from(middle.origin, point_splat(shape->centre), middle.axis), axis,
        plus_turned_half((wide_point){margin, margin}, swung(half, swing), in_axes(facing, axis)));
    return true;
}

/* For a leg in views of doubles. A last run that is short starts early instead, so that every lane reads as
 * many poses. Returns false as bound_lanes does. */
OUT_OF_LINE bool bound_plain_runs(const trajectory *leg, uint32_t runs, bool moves, bool are_checked,
                                  run_boxes *out) {
    const uint32_t length = fewer(leg->count, RUN_POSES);
    run_reader from = {*leg->poses, {0}, {0}};
    for (uint32_t run = 0; run < runs; run += LANES) {
        UNROLLED
        for (unsigned lane = 0; lane < LANES; lane++) {
            const ptrdiff_t position =
                (ptrdiff_t)leg->first + (ptrdiff_t)fewer((run + lane) * RUN_STEPS, leg->count - length);
            from.origins[lane] = position * from.poses.origins.stride;
            from.axes[lane] = position * from.poses.axes.stride;
        }
        oriented_box b;
        /* The commonest layout gets a copy of its own. */
        if (!(are_paired(leg->poses) ? bound_lanes(&from, true, are_checked, leg->shape, length, moves, &b)
                                     : bound_lanes(&from, false, are_checked, leg->shape, length, moves, &b)))
            return false;
        wide_store(out->x + run, b.centre.x);
        wide_store(out->y + run, b.centre.y);
        wide_store(out->axis_x + run, b.axis.x);
        wide_store(out->axis_y + run, b.axis.y);
        wide_store(out->half_x + run, b.half.x);
        wide_store(out->half_y + run, b.half.y);
    }
    return true;
}

/* For poses that are known to be good, and whose axes are used as given. */
static void bound_listed(const segdist_shape *shape, const placement *poses, uint32_t count, uint32_t runs,
                         bool moves, run_boxes *out) {
    const segdist_placements views = view_of_poses(poses, count);
    (void)bound_plain_runs(&(trajectory){shape, &views, 0, count}, runs, moves, true, out);
}

/* Copies the good poses, with floats widened and axes normalised, and bounds the copy. */
OUT_OF_LINE uint32_t bound_copied_runs(const trajectory *leg, uint32_t runs, bool moves, run_boxes *out) {
    placement poses[LEG_STEPS + 1];
    uint32_t good = 0;
    for (; good < leg->count; good++) {
        poses[good] = pose_at(leg, good);
        if (placement_status(leg->shape, poses[good]) != SEGDIST_OK)
            break;
    }
    if (good > 0)
        bound_listed(leg->shape, poses, good, runs, moves, out);
    return good;
}

uint32_t WIDE(bound_runs)(const trajectory *leg, uint32_t runs, bool moves, run_boxes *out) {
    ASSERT(leg->count <= runs * RUN_STEPS + 1);
    const bool are_doubles = leg->poses->origins.type == SEGDIST_F64 && leg->poses->axes.type == SEGDIST_F64;
    if (LIKELY(are_doubles && bound_plain_runs(leg, runs, moves, false, out)))
        return leg->count;
    return bound_copied_runs(leg, runs, moves, out);
}

bool WIDE(has_good_poses)(const trajectory *t) {
    for (uint32_t first = 0; first < t->count; first += LEG_STEPS) {
        const trajectory leg = leg_of(t, first, LEG_STEPS);
        run_boxes unwanted;
        if (WIDE(bound_runs)(&leg, runs_for(leg.count), false, &unwanted) < leg.count)
            return false;
    }
    return true;
}

/* The part's poses are computed, so they carry the roundings of the whole step. */
void WIDE(bound_part)(const moving_shape *m, double from, double to, run_boxes *out) {
    placement ends[] = {SINGLE(pose_during)(&m->motion, from), SINGLE(pose_during)(&m->motion, to)};
    for (unsigned i = 0; i < 2; i++)
        ends[i].origin = plus(ends[i].origin, m->motion.start.origin);
    bound_listed(m->shape, ends, 2, 1, true, out);
    wide_store(out->half_x, wide_load(out->half_x) + MAGNITUDE_SLACK * m->motion.magnitude);
    wide_store(out->half_y, wide_load(out->half_y) + MAGNITUDE_SLACK * m->motion.magnitude);
}

INLINE oriented_box box_of_run(const run_boxes *boxes, uint32_t i) {
    return (oriented_box){point_splat((segdist_point){boxes->x[i], boxes->y[i]}),
                          point_splat((segdist_point){boxes->axis_x[i], boxes->axis_y[i]}),
                          point_splat((segdist_point){boxes->half_x[i], boxes->half_y[i]})};
}

void WIDE(enclose_runs)(const run_boxes *boxes, uint32_t runs, oriented_box *out) {
    const oriented_box middle = *out = box_of_run(boxes, runs / 2);
    if (runs == 1)
        return;
    const wide_point zero = {wide_splat(0), wide_splat(0)};
    const wide_point axis =
        axis_for(middle.axis, middle.half,
                 point_minus(box_of_run(boxes, runs - 1).centre, box_of_run(boxes, 0).centre));
    wide_box range = {zero, zero};
    for (uint32_t run = 0; run < runs; run += LANES) {
        const oriented_box b = boxes_of_runs(boxes, run);
        range = box_holding(range, box_about(in_axes(point_minus(b.centre, middle.centre), axis),
                                             plus_turned_half(zero, b.half, in_axes(b.axis, axis))));
    }
    range = (wide_box){{wide_least(range.low.x), wide_least(range.low.y)},
                       {wide_greatest(range.high.x), wide_greatest(range.high.y)}};
    *out = box_of_range(range, middle.centre, axis, zero);
}

/* Reads the poses at consecutive times of a run, one in each lane, and normalises their axes. */
INLINE wide_pose poses_from(const trajectory *run, bool is_paired, uint32_t time) {
    size_t positions[LANES];
    ptrdiff_t starts[LANES];
    UNROLLED
    for (uint32_t lane = 0; lane < LANES; lane++) {
        positions[lane] = position_at(run, time + lane);
        starts[lane] = (ptrdiff_t)positions[lane] * run->poses->origins.stride;
    }
    const segdist_points *origins = &run->poses->origins, *axes = &run->poses->axes;
    const wide_point origin =
        is_paired ? read_points(origins, true, starts, 0) : gather_listed(origins, positions);
    wide_point axis = is_paired ? read_points(axes, true, starts, 0) : gather_listed(axes, positions);
    axis = LIKELY(mask_all(are_unit_axes(axis))) ? nearer_to_unit(axis) : unit_along(axis);
    return (wide_pose){turned_from(origin, point_splat(run->shape->centre), axis), axis};
}

INLINE void bound_steps_of(const trajectory *run, bool is_paired, bool moves, drifting_box out[RUN_VECTORS]) {
    const wide_point zero = {wide_splat(0), wide_splat(0)}, half = point_splat(slack_half_of(run->shape));
    for (uint32_t i = 0; i < RUN_POSES; i += LANES) {
        const wide_pose from = poses_from(run, is_paired, i);
        const wide_pose to = moves ? poses_from(run, is_paired, i + 1) : from;
        const wide_point shift = point_minus(to.centre, from.centre);
        const wide_point drift = point_times(shift, wide_splat(0.5));
        const wide swing = point_size(point_minus(to.axis, from.axis));
        const wide slack =
            wide_mul_add(point_size(from.centre) + point_size(shift), wide_splat(MAGNITUDE_SLACK),
                         bulge_of(half, point_size(shift), swing));
        out[i / LANES] = (drifting_box){{point_plus(from.centre, drift),
                                         turned_from(zero, point_splat(run->shape->axis), from.axis),
                                         widened(swung(half, swing), slack)},
                                        drift};
    }
}

void WIDE(bound_steps)(const trajectory *t, uint32_t time, bool moves, drifting_box out[RUN_VECTORS]) {
    const trajectory run = leg_of(t, time, RUN_POSES);
    /* The commonest case gets a copy of its own, in which the compiler knows every lane's position. */
    if (run.count == RUN_POSES && are_paired(t->poses))
        bound_steps_of(&(trajectory){run.shape, run.poses, run.first, RUN_POSES}, true, moves, out);
    else
        bound_steps_of(&run, false, moves, out);
}
