/* The guide's recipes for smooth frames, and the figures that it gives. */
#include "harness.h"

#include "smooth_blocks.h"

/* The lane of the guide's figure. */
static const segdist_point lane[] = {{0, 0},    {36, 0},     {39, 0.7},   {41.6, 2.1},
                                     {42, 2.7}, {43.9, 5.2}, {44.6, 8.5}, {44.6, 30}};

static segdist_frame *smoothed(const segdist_point *vertices, size_t count) {
    segdist_frame *frame = NULL;
    assert_int_equal(frame_of_lane(vertices, count, &frame), SEGDIST_OK);
    return frame;
}

static segdist_station station_at(const segdist_frame *frame, double s, double l) {
    segdist_station station;
    assert_int_equal(segdist_frame_at(frame, s, l, &station), SEGDIST_OK);
    return station;
}

TEST(a_right_angle_gets_a_radius_of_about_two_tolerances) {
    segdist_frame *frame = smoothed((segdist_point[]){{-40, 0}, {0, 0}, {0, 25}}, 3);
    segdist_station apex;
    assert_int_equal(segdist_frame_project(frame, xy(0, 0), NULL, &apex), SEGDIST_OK);
    assert_true(fabs(1 / apex.curvature / 0.3 - 2) < 0.5);
    segdist_frame_destroy(frame);
}

/* The largest step in the curvature of a trajectory with l = 1 and l' = 0.2. Each must be the guide's
 * formula. */
static double largest_step(const segdist_frame *frame) {
    double largest = 0;
    segdist_station before = station_at(frame, 0, 1);
    for (int i = 1; i < segdist_frame_length(frame) * 1000; i++) {
        const segdist_station after = station_at(frame, i / 1000.0, 1);
        const motion m = motion_at(&after, 0.2, 0);
        const double step = m.curvature - motion_at(&before, 0.2, 0).curvature;
        if (after.t < before.t) {
            const double due = 0.2 * (after.curvature_rate - before.curvature_rate) / pow(m.stretch, 3);
            assert_true(fabs(step - due) < 0.02 * fabs(due) + 1e-4);
            largest = fmax(largest, fabs(step));
        }
        before = after;
    }
    return largest;
}

TEST(the_steps_in_a_trajectorys_curvature) {
    const segdist_points view = segdist_points_interleaved(lane, COUNT_OF(lane));
    segdist_frame *smooth = smoothed(lane, COUNT_OF(lane));
    segdist_frame *through = NULL;
    assert_int_equal(segdist_frame_create(&view, 0, NULL, &through), SEGDIST_OK);
    assert_true(fabs(largest_step(smooth) - 0.008) < 0.0005);
    assert_true(fabs(largest_step(through) - 0.8) < 0.05);
    segdist_frame_destroy(smooth);
    segdist_frame_destroy(through);
}

/* The position after a time, under a constant s'' and l''. */
static segdist_station after_time(const segdist_frame *frame, frame_state from, double time) {
    const double ds = (from.s_speed + from.s_acceleration * time / 2) * time;
    return station_at(frame, from.s + ds, from.l + (from.dl + from.ddl * ds / 2) * ds);
}

static frame_state draw_state(source *from) {
    frame_state drawn;
    drawn.s = draw_real(from, -5, 75);
    drawn.s_speed = draw_real(from, 1, 15);
    drawn.s_speed *= draw_one_in(from, 4) ? -1 : 1;
    drawn.s_acceleration = draw_real(from, -4, 4);
    drawn.l = draw_real(from, -3, 3);
    drawn.dl = draw_real(from, -1, 1);
    drawn.ddl = draw_real(from, -0.2, 0.2);
    return drawn;
}

/* The velocity is speed T, and the acceleration is acceleration T + speed^2 curvature N. Both are compared
 * with differences of three positions on one piece. */
TEST(a_state_is_the_derivatives_of_its_position_and_converts_back) {
    segdist_frame *frame = smoothed(lane, COUNT_OF(lane));
    source from = source_seeded(295);
    const double step = 1e-4;
    for (int i = 0; i < 2000; i++) {
        const frame_state given = draw_state(&from);
        vehicle_state v = {.speed = NAN};
        frame_state back = {.s = NAN};
        assert_true(to_vehicle_state(frame, given, &v) && to_frame_state(frame, v, NULL, &back));
        assert_true(fabs(back.s - given.s) + fabs(back.s_speed - given.s_speed) +
                        fabs(back.s_acceleration - given.s_acceleration) <
                    1e-6);
        assert_true(fabs(back.l - given.l) + fabs(back.dl - given.dl) + fabs(back.ddl - given.ddl) < 1e-6);
        const segdist_station before = after_time(frame, given, -step);
        const segdist_station after = after_time(frame, given, step);
        if ((after.t - before.t) * given.s_speed < 0 || before.flags != after.flags) {
            continue;
        }
        const segdist_point u =
            xy((v.position.x - before.position.x) / step, (v.position.y - before.position.y) / step);
        const segdist_point w =
            xy((after.position.x - v.position.x) / step, (after.position.y - v.position.y) / step);
        const double sideways = v.speed * v.speed * v.curvature;
        assert_true(hypot((u.x + w.x) / 2 - v.speed * v.axis.x, (u.y + w.y) / 2 - v.speed * v.axis.y) < 1e-4);
        assert_true(hypot((w.x - u.x) / step - (v.acceleration * v.axis.x - sideways * v.axis.y),
                          (w.y - u.y) / step - (v.acceleration * v.axis.y + sideways * v.axis.x)) < 1e-3);
    }
    segdist_frame_destroy(frame);
}

TEST(a_state_that_has_no_form_is_refused) {
    segdist_frame *frame = smoothed(lane, COUNT_OF(lane));
    const vehicle_state bad[] = {{{10, 1}, {-1, 0}, 5, 0, 0},  {{10, 1}, {0.001, -1}, 5, 0, 0},
                                 {{NAN, 1}, {1, 0}, 5, 0, 0},  {{10, 1}, {NAN, 0}, 5, 0, 0},
                                 {{10, 1}, {1, 0}, NAN, 0, 0}, {{10, 1}, {1, 0}, 5, NAN, 0},
                                 {{10, 1}, {1, 0}, 0, 0, NAN}};
    frame_state in_frame;
    vehicle_state vehicle;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_false(to_frame_state(frame, bad[i], NULL, &in_frame));
    }
    const segdist_filter window = {sizeof window, SEGDIST_FILTER_WINDOW, 20, 30, 0, 0, 0};
    const vehicle_state standing = {{10, 1}, {1, 0}, 0, 0, 0};
    assert_true(to_frame_state(frame, standing, NULL, &in_frame) && in_frame.s_speed == 0);
    assert_false(to_frame_state(frame, standing, &window, &in_frame));
    assert_false(to_vehicle_state(frame, (frame_state){.s = 42, .l = 20}, &vehicle));
    assert_false(to_vehicle_state(frame, (frame_state){.s = 10, .ddl = NAN}, &vehicle));
    segdist_frame_destroy(frame);
}

/* The frame is a circle of radius 20 m between two squares. A square of half side h is h / max(|x|, |y|) from
 * the centre in the direction (x, y), and the disc meets the outer one as a ray meets one that is smaller by
 * its radius. */
TEST(a_corridor_follows_long_chords) {
    segdist_point circle[200];
    for (int i = 0; i < 200; i++) {
        circle[i] = xy(20 * cos(i * PI / 100), 20 * sin(i * PI / 100));
    }
    const segdist_point squares[] = {{-12, -12}, {12, -12}, {12, 12}, {-12, 12}, {-12, -12},
                                     {-23, -23}, {23, -23}, {23, 23}, {-23, 23}, {-23, -23}};
    const int32_t offsets[] = {0, 5, 10};
    const segdist_points centre = segdist_points_interleaved(circle, COUNT_OF(circle));
    const segdist_points vertices = segdist_points_interleaved(squares, COUNT_OF(squares));
    segdist_frame *frame = NULL;
    segdist_index *borders = NULL;
    assert_int_equal(segdist_frame_create(&centre, SEGDIST_PATH_CLOSED, NULL, &frame), SEGDIST_OK);
    assert_int_equal(segdist_index_create_lines(&vertices, offsets, 2, NULL, &borders), SEGDIST_OK);
    double l[2] = {NAN, NAN};
    for (int s = 0; s < 125; s++) {
        const double most = fmax(fabs(cos(s / 20.0)), fabs(sin(s / 20.0)));
        assert_true(corridor_at(frame, borders, s, 0, 50, l));
        assert_true(fabs(l[0] - (20 - 23 / most)) < 1e-3 && fabs(l[1] - (20 - 12 / most)) < 1e-3);
        assert_true(corridor_at(frame, borders, s, 1, 5, l));
        assert_true(fabs(l[0] - fmax(20 - 22 / most, -5)) < 1e-3 && l[1] <= 20 - 12 / most - 1);
    }
    assert_false(corridor_at(frame, borders, 0, 3.5, 5, l));
    assert_false(corridor_at(frame, borders, NAN, 1, 5, l));
    assert_false(corridor_at(frame, borders, 0, NAN, 5, l));
    assert_false(corridor_at(frame, borders, 0, 1, NAN, l));
    segdist_index_destroy(borders);
    assert_int_equal(segdist_index_create_lines(&vertices, (int32_t[]){0, 10}, 1, NULL, &borders),
                     SEGDIST_OK);
    assert_int_equal(segdist_index_remove(borders, 1), SEGDIST_OK);
    assert_int_equal(segdist_index_remove(borders, 3), SEGDIST_OK);
    assert_true(corridor_at(frame, borders, 0, 0, 50, l) && fabs(l[1] - 18) < 0.01);
    segdist_index_destroy(borders);
    segdist_frame_destroy(frame);
}

enum { GEARS = 4, MOST_POSES = 2000 };

/* Drives arcs in alternate gears, with noise, and stands for a while before, between and after them. */
static size_t drive(source *from, segdist_pose poses[MOST_POSES], segdist_point stops[GEARS]) {
    segdist_pose car = {{587000, 4141000}, draw_real(from, -PI, PI)};
    double step = draw_real(from, 0.05, 0.5);
    step *= draw_one_in(from, 2) ? 1 : -1;
    size_t count = 0;
    for (int gear = 0; gear < GEARS; gear++) {
        const double curvature = draw_real(from, -0.2, 0.2);
        const int steps = (int)(draw_real(from, 2, 12) / fabs(step));
        const int rest = draw_integer(from, 0, 40);
        for (int i = -rest; i <= steps + rest; i++) {
            poses[count] = car;
            poses[count].point.x += draw_real(from, -0.05, 0.05);
            poses[count].point.y += draw_real(from, -0.05, 0.05);
            count++;
            if (i >= 0 && i < steps) {
                car.point = xy(car.point.x + step * cos(car.heading), car.point.y + step * sin(car.heading));
                car.heading += step * curvature;
            }
        }
        stops[gear] = car.point;
        step = -step;
    }
    return count;
}

TEST(each_gear_of_a_manoeuvre_gets_a_frame) {
    static segdist_pose poses[MOST_POSES];
    source from = source_seeded(296);
    for (int round = 0; round < 200; round++) {
        segdist_point stops[GEARS];
        const size_t count = drive(&from, poses, stops);
        size_t first = 0;
        for (int gear = 0; gear < GEARS; gear++) {
            const size_t last = end_of_gear(poses, count, first, 1.5 * 0.3);
            assert_true(hypot(poses[last].point.x - stops[gear].x, poses[last].point.y - stops[gear].y) <
                        0.2);
            const segdist_points run = {&poses[first].point.x, &poses[first].point.y, last - first + 1,
                                        sizeof *poses,         SEGDIST_F64,           0};
            segdist_frame *frame = NULL;
            assert_int_equal(segdist_frame_create_smooth(&run, 0, 0.3, NULL, &frame), SEGDIST_OK);
            assert_true(fabs(station_at(frame, segdist_frame_length(frame) / 2, 0).curvature) < 0.4);
            segdist_frame_destroy(frame);
            first = last;
        }
        assert_int_equal(first, count - 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_right_angle_gets_a_radius_of_about_two_tolerances),
        cmocka_unit_test(the_steps_in_a_trajectorys_curvature),
        cmocka_unit_test(a_state_is_the_derivatives_of_its_position_and_converts_back),
        cmocka_unit_test(a_state_that_has_no_form_is_refused),
        cmocka_unit_test(a_corridor_follows_long_chords),
        cmocka_unit_test(each_gear_of_a_manoeuvre_gets_a_frame),
    };
    return RUN_TESTS(tests);
}
