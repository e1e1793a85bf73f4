/* Puts boxes around a shape in motion.
 *
 * Most poses of a sweep are read here and nowhere else, so this is its inner loop. Each lane takes one run,
 * and keeps the range of the shape's centre and of its axis as it reads the run's poses. The run's box is
 * turned as the shape is in its middle, or else as the shape travels, so that it stays slim.
 *
 * Between poses, the bounds rest on one fact. In a step that turns by the angle a, each point of the shape
 * stays within a / 8 of its arc's length from where it would be if it moved steadily along its chord. With c
 * the chord and w the distance between the two axes, that bulge is at most c w (1 + 0.37 w^2) / 8 for any
 * turn up to a half. */
#include "sweep/leg_template.h"

#include "segment/load_template.h"
#include "shape/placed_template.h"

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
    wide_point centre;
    wide safe;
    segdist_placements poses;
    ptrdiff_t origins[LANES], axes[LANES]; /* The byte at which each lane's run starts, in each view. */
} run_reader;

INLINE wide_point read_points(const segdist_points *view, const ptrdiff_t starts[LANES], uint32_t i) {
    const char *first_x = (const char *)view->x + (ptrdiff_t)i * view->stride;
    const char *first_y = (const char *)view->y + (ptrdiff_t)i * view->stride;
    double x[LANES], y[LANES];
    UNROLLED
    for (unsigned lane = 0; lane < LANES; lane++) {
        memcpy(&x[lane], first_x + starts[lane], sizeof(double));
        memcpy(&y[lane], first_y + starts[lane], sizeof(double));
    }
    return (wide_point){wide_of_doubles(x), wide_of_doubles(y)};
}

/* Returns false unless all are good, with axes that are used as given. `are_alike` says that the two views
 * have one stride, as they do in an array of structs. */
INLINE bool read_poses(const run_reader *from, bool are_alike, uint32_t i, wide_pose *out) {
    const wide_point origin = read_points(&from->poses.origins, from->origins, i);
    out->axis = read_points(&from->poses.axes, are_alike ? from->origins : from->axes, i);
    if (UNLIKELY(!mask_all(wide_at_most(point_size(origin), from->safe) & are_unit_axes(out->axis))))
        return false;
    out->centre = turned_from(origin, from->centre, out->axis);
    return true;
}

/* Sets the box around `length` poses in each lane, or returns false as read_poses does. */
INLINE bool bound_lanes(const run_reader *from, bool are_alike, const segdist_shape *shape, uint32_t length,
                        bool moves, oriented_box *out) {
    wide_pose middle, last;
    if (!read_poses(from, are_alike, (length - 1) / 2, &middle) ||
        !read_poses(from, are_alike, length - 1, &last))
        return false;
    const wide_point zero = {wide_splat(0), wide_splat(0)}, half = point_splat(slack_half_of(shape));
    /* One step of Newton's method leaves the axis's length within 4e-13 of 1, which MAGNITUDE_SLACK covers.
     */
    const wide_point facing = point_times(turned_from(zero, point_splat(shape->axis), middle.axis),
                                          1 - axis_excess(middle.axis) * 0.5);
    const wide_point travel = point_minus(last.centre, middle.centre), axis = axis_for(facing, half, travel);
    wide_box range = box_around((wide_ends){zero, in_axes(travel, axis)});
    wide_box axes = box_around((wide_ends){middle.axis, last.axis});
    UNROLLED
    for (uint32_t i = 0; i + 1 < RUN_POSES; i++) {
        wide_pose p;
        if (i == (length - 1) / 2 || i + 1 >= length)
            continue;
        if (!read_poses(from, are_alike, i, &p))
            return false;
        const wide_point w = in_axes(point_minus(p.centre, middle.centre), axis);
        range = box_holding(range, (wide_box){w, w});
        axes = box_holding(axes, (wide_box){p.axis, p.axis});
    }
    const wide_point below = point_minus(middle.axis, axes.low), above = point_minus(axes.high, middle.axis);
    const wide swing = length_of((wide_point){wide_max(below.x, above.x), wide_max(below.y, above.y)});
    const wide bulge = moves ? bulge_of(half, point_size(point_minus(range.high, range.low)),
                                        length_of(point_plus(below, above)))
                             : zero.x;
    *out =
        box_of_range(range, middle.centre, axis,
                     plus_turned_half((wide_point){bulge, bulge}, swung(half, swing), in_axes(facing, axis)));
    return true;
}

/* For a leg in views of doubles. A last run that is short starts early instead, so that every lane reads as
 * many poses. Returns false if a pose needs a closer look. Its origin does if the sum of its coordinates'
 * sizes is over `safe`. */
OUT_OF_LINE bool bound_plain_runs(const trajectory *leg, uint32_t runs, bool moves, double safe,
                                  run_boxes *out) {
    const uint32_t length = fewer(leg->count, RUN_POSES);
    run_reader from = {point_splat(leg->shape->centre), wide_splat(safe), *leg->poses, {0}, {0}};
    for (uint32_t run = 0; run < runs; run += LANES) {
        UNROLLED
        for (unsigned lane = 0; lane < LANES; lane++) {
            const ptrdiff_t position =
                (ptrdiff_t)leg->first + (ptrdiff_t)fewer((run + lane) * RUN_STEPS, leg->count - length);
            from.origins[lane] = position * from.poses.origins.stride;
            from.axes[lane] = position * from.poses.axes.stride;
        }
        oriented_box b;
        /* The commonest case gets a copy of its own, which is unrolled and keeps its addresses in registers.
         */
        if (!(length == RUN_POSES && from.poses.origins.stride == from.poses.axes.stride
                  ? bound_lanes(&from, true, leg->shape, RUN_POSES, moves, &b)
                  : bound_lanes(&from, false, leg->shape, length, moves, &b)))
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
    const bool are_plain =
        bound_plain_runs(&(trajectory){shape, &views, 0, count}, runs, moves, UNBOUNDED, out);
    ASSERT(are_plain);
    (void)are_plain;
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
    if (LIKELY(are_doubles && bound_plain_runs(leg, runs, moves, safe_origin(leg->shape), out)))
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

void WIDE(bound_steps)(const trajectory *t, uint32_t time, bool moves, drifting_box out[RUN_VECTORS]) {
    const segdist_shape *shape = t->shape;
    const trajectory run = leg_of(t, time, RUN_POSES);
    const segdist_points origins = t->poses->origins, axes = t->poses->axes;
    const bool is_strided = run.count == RUN_POSES && origins.type == SEGDIST_F64 && axes.type == SEGDIST_F64;
    /* The last pose of a run starts no step of it, so what follows that pose is only there to be loaded. */
    double x[RUN_POSES + 1], y[RUN_POSES + 1], axis_x[RUN_POSES + 1], axis_y[RUN_POSES + 1];
    x[RUN_POSES] = y[RUN_POSES] = axis_x[RUN_POSES] = axis_y[RUN_POSES] = 0;
    for (uint32_t i = 0; i < RUN_POSES; i += LANES) {
        const size_t position = position_at(&run, i), left = run.first + run.count - position;
        const wide_point origin =
            is_strided ? load_strided(&origins, position) : gather_points(&origins, position, left);
        const wide_point axis =
            unit_along(is_strided ? load_strided(&axes, position) : gather_points(&axes, position, left));
        const wide_point centre = turned_from(origin, point_splat(shape->centre), axis);
        wide_store(x + i, centre.x);
        wide_store(y + i, centre.y);
        wide_store(axis_x + i, axis.x);
        wide_store(axis_y + i, axis.y);
    }
    const wide_point zero = {wide_splat(0), wide_splat(0)}, half = point_splat(slack_half_of(shape));
    for (uint32_t i = 0; i < RUN_POSES; i += LANES) {
        const wide_point from = points_at(x, y, i), axis = points_at(axis_x, axis_y, i);
        const wide_point shift = point_minus(points_at(x, y, i + moves), from),
                         drift = point_times(shift, wide_splat(0.5));
        const wide swing = point_size(point_minus(points_at(axis_x, axis_y, i + moves), axis));
        const wide slack = wide_mul_add(point_size(from) + point_size(shift), wide_splat(MAGNITUDE_SLACK),
                                        bulge_of(half, point_size(shift), swing));
        out[i / LANES] =
            (drifting_box){{point_plus(from, drift), turned_from(zero, point_splat(shape->axis), axis),
                            widened(swung(half, swing), slack)},
                           drift};
    }
}
