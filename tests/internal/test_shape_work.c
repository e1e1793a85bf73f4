/* Bounds on the counted work of shapes. */
#include "harness.h"

#include "check_shape.h"
#include "platform/checks.h"

enum { POSES = 256, CARS = 1000 };

static const segdist_point car_corners[] = {{-1, -1}, {4, -1}, {4, 1}, {-1, 1}};

static work_counters work_of(const obstacles *targets, const shape_model *model, const pose *poses,
                             size_t count, double max_distance) {
    static segdist_contact out[POSES];
    const segdist_placements at = placements_of(poses, count);
    segdist__work = (work_counters){0};
    find_contacts(targets, model->shape, &at, max_distance, NULL, out);
    return segdist__work;
}

static void scatter(source *from, pose *poses, size_t count, double reach) {
    for (size_t i = 0; i < count; i++) {
        const double x = draw_real(from, -reach, reach), y = draw_real(from, -reach, reach),
                     angle = draw_real(from, -PI, PI);
        poses[i] = (pose){{x, y}, {cos(angle), sin(angle)}};
    }
}

TEST(a_thousand_others_take_a_few_tests_each) {
    static pose poses[POSES], parked[CARS];
    static const shape_model *cars[CARS];
    source from = source_seeded(67);
    scatter(&from, poses, POSES, 250);
    scatter(&from, parked, CARS, 250);
    shape_model *car = shape_model_create(car_corners, 4, SEGDIST_SHAPE_CONVEX, NULL);
    for (size_t j = 0; j < CARS; j++) {
        cars[j] = car;
    }
    const work_counters w = work_of(&(obstacles){NULL, cars, parked, CARS}, car, poses, POSES, INFINITY);
    assert_in_range(w.outlines, POSES / 8, 8 * POSES);
    assert_in_range(w.leaves, 1, 5 * POSES);
    shape_model_destroy(car);
}

/* Of the 131,072 pairs of a vertex and an edge. */
TEST(shapes_of_256_vertices_look_at_few_pairs) {
    segdist_point vertices[MOST_SHAPE_VERTICES];
    pose poses[20];
    source from = source_seeded(68);
    scatter(&from, poses, COUNT_OF(poses), 9);
    for (uint32_t flags = 0; flags <= SEGDIST_SHAPE_CONVEX; flags++) {
        for (size_t i = 0; i < COUNT_OF(vertices); i++) {
            const double angle = 2 * PI * (double)i / 256,
                         radius = flags == SEGDIST_SHAPE_CONVEX ? 3 : 3 + sin(7 * angle);
            vertices[i] = xy(radius * cos(angle), radius * sin(angle));
        }
        shape_model *model = shape_model_create(vertices, COUNT_OF(vertices), flags, NULL);
        const shape_model *other = model;
        uint64_t pairs = 0;
        for (size_t i = 0; i < COUNT_OF(poses); i++) {
            const work_counters w =
                work_of(&(obstacles){NULL, &other, &UNMOVED, 1}, model, &poses[i], 1, INFINITY);
            assert_in_range(w.comparisons, 0, 4);
            pairs += w.pairs;
        }
        assert_in_range(pairs / COUNT_OF(poses), 1, 8000);
        shape_model_destroy(model);
    }
}

/* Both walls tie, exactly if they are upright, and but for rounding if not. At every twentieth pose or so,
 * two of the car's corners are also abreast of joints in the walls. */
TEST(a_corridor_shares_walks_and_needs_no_big_numbers) {
    enum { SEGMENTS = 2000 };
    static segdist_point ends[2 * SEGMENTS];
    static pose poses[POSES];
    static const segdist_point axes[] = {{1, 0}, {0.28, 0.96}};
    shape_model *car = shape_model_create(car_corners, 4, SEGDIST_SHAPE_CONVEX, NULL);
    for (const segdist_point *u = axes; u < axes + COUNT_OF(axes); u++) {
        for (int i = 0; i < 2 * SEGMENTS; i++) {
            const int step = i / 4 + i % 2;
            const double x = 4.0 * step, y = i % 4 < 2 ? 6 : -6, along = 100 + 1.1 * (i % POSES);
            ends[i] = xy(x * u->x - y * u->y, x * u->y + y * u->x);
            poses[i % POSES] = (pose){{along * u->x, along * u->y}, *u};
        }
        index_model map = index_model_of_pairs(ends, SEGMENTS, NULL);
        const work_counters clearance = work_of(&(obstacles){.map = &map}, car, poses, POSES, INFINITY),
                            collision = work_of(&(obstacles){.map = &map}, car, poses, POSES, 0);
        assert_in_range(clearance.leaves, 1, POSES / 2);
        assert_int_equal(clearance.big, 0);
        assert_in_range(collision.leaves, 1, POSES / 4);
        assert_int_equal(collision.pairs + collision.scanned, 0);
        index_model_destroy(&map);
    }
    shape_model_destroy(car);
}

/* The box around these two legs holds half of the map's 2,500 leaves. */
TEST(a_long_bent_shape_enters_only_the_leaves_along_it) {
    enum { SIDE = 200, SEGMENTS = SIDE * SIDE };
    static segdist_point ends[2 * SEGMENTS];
    static segdist_item items[SEGMENTS];
    for (size_t i = 0; i < SEGMENTS; i++) {
        const size_t row = i / SIDE;
        ends[2 * i] = xy((double)(i % SIDE), (double)row);
        ends[2 * i + 1] = xy(ends[2 * i].x + 0.3, (double)row);
    }
    index_model map = index_model_of_pairs(ends, SEGMENTS, NULL);
    const segdist_point legs[] = {{30.5, 170.5}, {30.5, 30.5}, {170.5, 30.5}};
    shape_model *route = shape_model_create(legs, COUNT_OF(legs), SEGDIST_SHAPE_OPEN, NULL);
    assert_in_range(work_of(&(obstacles){.map = &map}, route, &UNMOVED, 1, INFINITY).leaves, 35, 200);
    size_t total;
    segdist__work = (work_counters){0};
    assert_int_equal(segdist_index_select(map.index, route->shape, 0.25, NULL, SEGMENTS, items, &total),
                     SEGDIST_OK);
    assert_int_equal(total, 140); /* one in each row that the first leg passes */
    assert_in_range(segdist__work.leaves, 35, 200);
    shape_model_destroy(route);
    index_model_destroy(&map);
}

static segdist_shape *wavy_ring(size_t count, double radius, double waves, uint32_t flags) {
    segdist_point *vertices = NEW_ARRAY(segdist_point, count);
    for (size_t i = 0; i < count; i++) {
        const double angle = 2 * PI * (double)i / (double)count;
        const double reach = radius * (1 + waves * cos(9 * angle));
        vertices[i] = xy(reach * cos(angle), reach * sin(angle));
    }
    const segdist_points view = segdist_points_interleaved(vertices, count);
    segdist_shape *ring = NULL;
    assert_int_equal(segdist_shape_create(&view, flags, NULL, &ring), SEGDIST_OK);
    free(vertices);
    return ring;
}

/* Every edge against every selected segment would be over a billion pairs. */
TEST(a_lasso_tests_only_the_segments_along_it) {
    enum { SIDE = 300, COUNT = SIDE * SIDE, EDGES = 65536 };
    segdist_point *ends = NEW_ARRAY(segdist_point, (size_t)2 * COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        ends[2 * i] = xy((double)(i % SIDE) - SIDE / 2.0, floor((double)i / SIDE) - SIDE / 2.0);
        ends[2 * i + 1] = xy(ends[2 * i].x + 0.01, ends[2 * i].y + 0.01);
    }
    index_model map = index_model_of_pairs(ends, COUNT, NULL);
    for (int is_wavy = 0; is_wavy < 2; is_wavy++) {
        segdist_shape *lasso = wavy_ring(EDGES, 120, 0.2 * is_wavy, 0);
        size_t total = 0;
        segdist__work = (work_counters){0};
        assert_int_equal(segdist_index_select(map.index, lasso, 0, NULL, 0, NULL, &total), SEGDIST_OK);
        assert_true(fabs((double)total / (PI * 120 * 120 * (1 + 0.02 * is_wavy)) - 1) < 0.01);
        assert_in_range(segdist__work.leaves, 100, total / 16 / 3);
        assert_in_range(segdist__work.pairs, 1, 8 * total);
        segdist_shape_destroy(lasso);
    }
    index_model_destroy(&map);
    free(ends);
}

/* Two circles lie on each other, overlap, touch and are apart. Each edge against each vertex would be 16,384
 * pairs an edge. */
TEST(two_large_hulls_look_at_few_pairs_an_edge) {
    enum { EDGES = 8192 };
    segdist_shape *circle = wavy_ring(EDGES, 1, 0, SEGDIST_SHAPE_CONVEX);
    for (int apart = 0; apart <= 3; apart++) {
        const pose at = {{apart, 0}, {1, 0}};
        const segdist_placements one = placements_of(&at, 1);
        segdist_contact c;
        segdist__work = (work_counters){0};
        assert_int_equal(segdist_shape_contact(circle, &one, (const segdist_shape *[]){circle}, NULL, 1,
                                               INFINITY, NULL, &c),
                         SEGDIST_OK);
        assert_true(fabs(c.distance - (apart - 2)) < 1e-6);
        assert_in_range(segdist__work.pairs, 1, 600 * EDGES);
    }
    segdist_shape_destroy(circle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_others_take_a_few_tests_each),
        cmocka_unit_test(shapes_of_256_vertices_look_at_few_pairs),
        cmocka_unit_test(a_corridor_shares_walks_and_needs_no_big_numbers),
        cmocka_unit_test(a_long_bent_shape_enters_only_the_leaves_along_it),
        cmocka_unit_test(a_lasso_tests_only_the_segments_along_it),
        cmocka_unit_test(two_large_hulls_look_at_few_pairs_an_edge),
    };
    return RUN_TESTS(tests);
}
