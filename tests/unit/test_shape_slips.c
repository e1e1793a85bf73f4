/* What ordinary programs do to shapes: axes that are only nearly unit vectors, corners that are abreast of
 * joints, and a process that flushes subnormals to zero. */
#include "harness.h"

#include "check_shape.h"

#include <fenv.h>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

static shape_model *new_car(void) {
    static const segdist_point corners[] = {{-1, -1}, {4, -1}, {4, 1}, {-1, 1}};
    return shape_model_create(corners, COUNT_OF(corners), SEGDIST_SHAPE_CONVEX, NULL);
}

static double distance_between(const shape_model *car, pose own, pose other) {
    const segdist_placements at = placements_of(&own, 1);
    segdist_contact contact;
    find_contacts(&(obstacles){NULL, &car, &other, 1}, car->shape, &at, INFINITY, NULL, &contact);
    return contact.distance;
}

/* Two cars on one spot part by their width, which an axis used as given scales by under 5e-7. */
TEST(an_axis_of_four_decimals_or_turned_in_floats_still_collides) {
    shape_model *car = new_car();
    const pose diagonal = {{7, 3}, {0.7071, 0.7071}};
    assert_true(fabs(distance_between(car, diagonal, diagonal) + 2) < 1e-12);
    const float cosine = cosf(0.01F), sine = sinf(0.01F);
    float x = 1, y = 0;
    for (int step = 0; step < 20000; step++) {
        const float turned_x = cosine * x - sine * y;
        y = sine * x + cosine * y;
        x = turned_x;
        const pose at = {{7, 3}, {(double)x, (double)y}};
        assert_true(fabs(distance_between(car, at, at) + 2) < 1.1e-6);
    }
    shape_model_destroy(car);
}

TEST(an_axis_is_used_as_given_or_normalised_or_refused) {
    static const struct {
        double length, placed;
    } cases[] = {{1 + 49e-8, 1 + 49e-8}, {1 - 49e-8, 1 - 49e-8}, {1 + 51e-8, 1}, {1 - 51e-8, 1},
                 {1.00498, 1},           {0.99499, 1},           {1.00499, NAN}, {0.99498, NAN}};
    shape_model *dot = shape_model_create(&(segdist_point){1, 0}, 1, 0, NULL);
    const shape_model *centre = dot;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const pose at = {{0, 0}, {0, cases[i].length}}, to_origin = {{-1, 0}, {1, 0}};
        segdist_point placed;
        assert_int_equal(segdist_shape_place(dot->shape, at.origin, at.axis, &placed),
                         isnan(cases[i].placed) ? SEGDIST_ERROR_ARGUMENT : SEGDIST_OK);
        assert_true(same_bits(placed.y, cases[i].placed));
        assert_true(same_bits(distance_between(centre, at, to_origin), cases[i].placed));
    }
    shape_model_destroy(dot);
}

static void scatter_rough_poses(source *from, pose *poses, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const double x = draw_real(from, -40, 40), y = draw_real(from, -40, 40);
        const double angle = draw_real(from, -PI, PI);
        const double length = draw_one_in(from, 3) ? 1 : draw_real(from, 0.9951, 1.0049);
        poses[i] = (pose){{x, y}, {length * cos(angle), length * sin(angle)}};
    }
}

/* One other is placed alone, a few are boxed on the stack, and many are packed into a tree. */
TEST(every_query_normalises_an_axis_as_placing_does) {
    enum { POSES = 70, OTHERS = 40 };
    source from = source_seeded(231);
    shape_model *car = new_car();
    pose poses[POSES], parked[OTHERS];
    const shape_model *cars[OTHERS];
    segdist_point ends[OTHERS];
    scatter_rough_poses(&from, poses, POSES);
    scatter_rough_poses(&from, parked, OTHERS);
    for (size_t j = 0; j < OTHERS; j++) {
        cars[j] = car;
        ends[j] = parked[j].origin;
    }
    index_model map = index_model_of_pairs(ends, OTHERS / 2, NULL);
    const obstacles all[] = {
        {.map = &map}, {NULL, cars, parked, 1}, {NULL, cars, parked, 9}, {NULL, cars, parked, OTHERS}};
    const segdist_placements at = placements_of(poses, POSES);
    for (const obstacles *targets = all; targets < all + COUNT_OF(all); targets++) {
        segdist_contact batch[POSES];
        find_contacts(targets, car->shape, &at, INFINITY, NULL, batch);
        for (size_t i = 0; i < POSES; i++) {
            assert_true(batch[i].segment >= 0);
            assert_true(same_contact(batch[i], check_contact(targets, car, poses[i], INFINITY, NULL)));
        }
    }
    index_model_destroy(&map);
    shape_model_destroy(car);
}

/* Along the x axis, s and l are x and y. Used as given, this axis would put the nose 16 mm farther on. */
TEST(an_extent_normalises_its_axis) {
    const segdist_point line[] = {{0, 0}, {50, 0}};
    const segdist_points view = segdist_points_interleaved(line, 2);
    const segdist_placements at = placements_of(&(pose){{20, 3}, {1.004, 0}}, 1);
    shape_model *car = new_car();
    segdist_frame *frame = NULL;
    segdist_extent e;
    assert_int_equal(segdist_frame_create(&view, 0, NULL, &frame), SEGDIST_OK);
    assert_int_equal(segdist_frame_extent(frame, car->shape, &at, NULL, &e), SEGDIST_OK);
    assert_true(fabs(e.s_max - 24) < 1e-8 && fabs(e.l_min - 2) < 1e-8);
    segdist_frame_destroy(frame);
    shape_model_destroy(car);
}

/* Rounding puts each corner a little before or after the joint, and that decides which segment is nearest. */
TEST(a_corner_abreast_of_a_joint_matches_the_oracle) {
    enum { JOINTS = 12 };
    source from = source_seeded(232);
    shape_model *car = new_car();
    for (size_t trial = 0; trial < scaled(100); trial++) {
        const double angle = draw_real(&from, -PI, PI);
        const segdist_point u = trial % 2 ? xy(cos(angle), sin(angle)) : xy(0.28, 0.96);
        const int first = draw_integer(&from, 0, 90);
        segdist_point ends[4 * JOINTS];
        for (int i = 0; i < 4 * JOINTS; i++) {
            const int joint = first + i / 4 + i % 2;
            const double x = 4.0 * joint, y = i % 4 < 2 ? 6 : -6;
            ends[i] = xy(x * u.x - y * u.y, x * u.y + y * u.x);
        }
        index_model map = index_model_of_pairs(ends, COUNT_OF(ends) / 2, NULL);
        for (int i = 0; i < 2 * JOINTS; i++) {
            const int joint = first + i / 2;
            const double along = 4.0 * joint + i % 2;
            check_contact(&(obstacles){.map = &map}, car, (pose){{along * u.x, along * u.y}, u}, INFINITY,
                          NULL);
        }
        index_model_destroy(&map);
    }
    shape_model_destroy(car);
}

/* Does what loading a library that was linked with -ffast-math does to its process. */
static void flush_subnormals(void) {
#ifdef __x86_64__
    _mm_setcsr(_mm_getcsr() | 0x8040);
#elif defined(__aarch64__)
    uint64_t control = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    __asm__ volatile("msr fpcr, %0" : : "r"(control | 1U << 24));
#endif
}

/* The cosine of a right angle is 6e-17, so boxes that would touch on a grid overlap by about as much. */
TEST(a_depth_survives_the_flushing_of_subnormals) {
    source from = source_seeded(233);
    shape_model *model = new_car();
    const shape_model *car = model;
    size_t slight = 0;
    for (size_t trial = 0; trial < 20000; trial++) {
        pose at[2];
        for (size_t k = 0; k < 2; k++) {
            const double x = draw_integer(&from, -3, 3), y = draw_integer(&from, -3, 3);
            const double angle = draw_integer(&from, -2, 2) * PI / 2;
            at[k] = (pose){{x, y}, {cos(angle), sin(angle)}};
        }
        const double distance = distance_between(car, at[0], at[1]);
        assert_int_not_equal(fpclassify(distance), FP_SUBNORMAL);
        if (distance < 0 && distance > -1e-15 && slight++ < 100) {
            check_contact(&(obstacles){NULL, &car, &at[1], 1}, car, at[0], INFINITY, NULL);
        }
        fenv_t usual;
        fegetenv(&usual);
        flush_subnormals();
        const double flushed = distance_between(car, at[0], at[1]);
        fesetenv(&usual);
        assert_true(same_bits(flushed, distance));
    }
    assert_true(slight > 20);
    shape_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_axis_of_four_decimals_or_turned_in_floats_still_collides),
        cmocka_unit_test(an_axis_is_used_as_given_or_normalised_or_refused),
        cmocka_unit_test(every_query_normalises_an_axis_as_placing_does),
        cmocka_unit_test(an_extent_normalises_its_axis),
        cmocka_unit_test(a_corner_abreast_of_a_joint_matches_the_oracle),
        cmocka_unit_test(a_depth_survives_the_flushing_of_subnormals),
    };
    return RUN_TESTS(tests);
}
