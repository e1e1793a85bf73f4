/* Shapes against maps and each other, on generated input. */
#include "harness.h"

#include "allocator.h"
#include "check_shape.h"
#include "scene.h"
#include "shapes.h"
#include "trials.h"

TEST(hard_shapes_match_brute_force) { repeat_trial(trial_shape, 61, 400); }

static const segdist_point car_corners[] = {{-1, -1}, {4, -1}, {4, 1}, {-1, 1}};

static shape_model *round_shape(size_t count, double radius, double ripple, uint32_t flags) {
    segdist_point vertices[MOST_SHAPE_VERTICES];
    for (size_t i = 0; i < count; i++) {
        const double angle = 2 * PI * (double)i / (double)count, r = radius * (1 + ripple * sin(5 * angle));
        vertices[i] = xy(r * cos(angle), r * sin(angle));
    }
    return shape_model_create(vertices, count, flags, NULL);
}

static shape_model *placed_copy(const shape_model *model, pose at) {
    segdist_point vertices[MOST_SHAPE_VERTICES];
    const bool fits = segdist_shape_place(model->shape, at.origin, at.axis, vertices) == SEGDIST_OK;
    return shape_model_create(fits ? vertices : model->vertices, model->count, model->flags, NULL);
}

static void check_poses(const obstacles *targets, const shape_model *model, const segdist_point *origins,
                        const segdist_point *axes, size_t count, double limit, refusal rule) {
    const segdist_search search = search_with(&rule);
    (void)check_contact(targets, model, (pose){origins[count / 2], axes[count / 2]}, limit, &search);
    laid_out origin_view = layout_create(origins, count, 0, GUARD_AFTER),
             axis_view = layout_create(axes, count, 0, GUARD_AFTER);
    check_contact_batch(targets, model->shape, &origin_view, &axis_view, limit, &rule);
    layout_destroy(&axis_view);
    layout_destroy(&origin_view);
}

static segdist_point *draw_axes(source *from, size_t count) {
    segdist_point *axes = NEW_ARRAY(segdist_point, count);
    for (size_t i = 0; i < count; i++) {
        const double angle = draw_one_in(from, 2) ? 0 : draw_real(from, -PI, PI);
        axes[i] = xy(cos(angle), sin(angle));
    }
    return axes;
}

TEST(shapes_among_many_segments_match_brute_force) {
    enum { COUNT = 600, POSES = 34 };
    source from = source_seeded(62);
    shape_model *models[] = {shape_model_create(car_corners, 4, SEGDIST_SHAPE_CONVEX, NULL),
                             round_shape(20, 9, 0.4, 0)};
    segdist_point *axes = draw_axes(&from, POSES);
    for (shape kind = 0; kind < SHAPE_COUNT; kind++) {
        const size_t count = kind < IDENTICAL || kind == LONG_DIAGONALS ? COUNT : 60;
        segdist_point *ends = make_shape(&from, kind, count);
        segdist_point *origins = make_queries(&from, kind % 2 ? ORDERED : CLUSTERED, ends, 2 * count, POSES);
        index_model map = index_model_of_pairs(ends, count, NULL);
        for (size_t i = 0; i < 2 + scaled(2); i++) {
            const refusal rule = {i == 2 ? SEGDIST_SEARCH_ANY : 0, i % 2 ? 7 : 0, 0};
            const shape_model *model = models[i == 3];
            check_poses(&(obstacles){.map = &map}, model, origins, axes, POSES, i < 2 ? INFINITY : 3, rule);
            shape_model *placed = placed_copy(model, (pose){origins[i], axes[i]});
            (void)check_select(&map, placed, (double)(i % 2), NULL);
            shape_model_destroy(placed);
        }
        index_model_destroy(&map);
        free(origins);
        free(ends);
    }
    free(axes);
    shape_model_destroy(models[0]);
    shape_model_destroy(models[1]);
}

/* Its queries are the poses' origins, and then those of the cars. */
static scene draw_corridor(const placement *where, int poses, int cars) {
    scene s = scene_begin(NEAREST, where);
    for (int i = 0; i < 24; i++) {
        scene_add_segment(&s, xy(4 * i, -6), xy(4 * i + 4, -6));
        scene_add_segment(&s, xy(4 * i, 6), xy(4 * i + 4, 6));
    }
    for (int i = 0; i < poses + cars; i++) {
        scene_add_query(&s, i < poses ? xy(1.25 * i, i % 8 == 7 ? 5 : i % 4)
                                      : xy(7 * (i - poses), i % 2 ? 4 : -4));
    }
    return s;
}

/* Three quarters of a circle: a route, or with the way back a solid band. */
static shape_model *arc_shape(size_t count, segdist_point centre, double radius, uint32_t flags) {
    segdist_point vertices[MOST_SHAPE_VERTICES];
    const size_t out = flags == SEGDIST_SHAPE_OPEN ? count : count / 2;
    for (size_t i = 0; i < count; i++) {
        const double angle = 1.5 * PI * (double)(i < out ? i : count - 1 - i) / (double)(out - 1),
                     r = i < out ? radius : radius / 2;
        vertices[i] = xy(centre.x + r * cos(angle), centre.y + r * sin(angle));
    }
    return shape_model_create(vertices, count, flags, NULL);
}

/* Short dashes in rows. Long slanted ones give the tree a frame. */
static index_model dashes_around(segdist_point centre, bool slanted) {
    enum { SIDE = 36, COUNT = SIDE * SIDE };
    static segdist_point ends[2 * COUNT];
    for (int i = 0; i < COUNT; i++) {
        const int column = i % SIDE - SIDE / 2, row = i / SIDE - SIDE / 2;
        const double x = 5.0 * column, y = (slanted ? 0.01 : 5) * row;
        segdist_point *own = &ends[2 * (size_t)i];
        own[0] = slanted ? xy(centre.x + x - y, centre.y + x + y) : xy(centre.x + x, centre.y + y);
        own[1] = slanted ? xy(own[0].x + 4, own[0].y + 4) : xy(own[0].x + 1, own[0].y);
    }
    return index_model_of_pairs(ends, COUNT, NULL);
}

TEST(shapes_that_sprawl_over_many_leaves) {
    enum { POSES = 5 };
    static const size_t counts[] = {3, 8, 20, 24};
    source from = source_seeded(69);
    for (size_t i = 0; i < 2 * COUNT_OF(counts); i++) {
        const segdist_point centre = i % 3 ? xy(5e5, 4.7e6) : xy(0, 0);
        const uint32_t flags = i % 2 ? 0 : SEGDIST_SHAPE_OPEN;
        index_model map = dashes_around(centre, i >= COUNT_OF(counts));
        shape_model *in_place = arc_shape(counts[i % COUNT_OF(counts)], centre, 80, flags),
                    *movable = arc_shape(counts[i % COUNT_OF(counts)], xy(0, 0), i % 4 < 2 ? 80 : 300, flags);
        assert_in_range(check_select(&map, in_place, i % 3 ? 2 : 0, NULL), 0, map.count - 1);
        segdist_point origins[POSES], *axes = draw_axes(&from, POSES);
        for (size_t k = 0; k < POSES; k++) {
            origins[k] = xy(centre.x + draw_real(&from, -9, 9), centre.y + 3 * (double)k);
        }
        check_poses(&(obstacles){.map = &map}, movable, origins, axes, POSES, INFINITY, (refusal){0});
        free(axes);
        shape_model_destroy(movable);
        shape_model_destroy(in_place);
        index_model_destroy(&map);
    }
}

/* Down the middle of a corridor and beside its walls, with cars parked along it: everything ties. */
TEST(parallel_cars_and_walls) {
    enum { POSES = 40, CARS = 10 };
    for (const placement *where = placements; where < placements + PLACEMENT_COUNT; where++) {
        scene s = draw_corridor(where, POSES, CARS);
        const double scale = hypot(where->axis.x, where->axis.y);
        segdist_point corners[4], axes[POSES];
        for (size_t i = 0; i < POSES; i++) {
            corners[i % 4] = xy(car_corners[i % 4].x * scale, car_corners[i % 4].y * scale);
            axes[i] = xy(where->axis.x / scale, where->axis.y / scale);
        }
        shape_model *car = shape_model_create(corners, 4, SEGDIST_SHAPE_CONVEX, NULL);
        const shape_model *cars[CARS];
        pose parked[CARS];
        for (size_t j = 0; j < CARS; j++) {
            cars[j] = car;
            parked[j] = (pose){s.queries.points[POSES + j], axes[0]};
        }
        index_model map = index_model_of_pairs(s.ends.points, s.ends.count / 2, NULL);
        const obstacles both[] = {{.map = &map}, {NULL, cars, parked, CARS}};
        for (size_t k = 0; k < 2; k++) {
            for (size_t i = 0; i < 4 + scaled(12) && i < POSES; i++) {
                (void)check_contact(&both[k], car, (pose){s.queries.points[i], axes[i]}, INFINITY, NULL);
            }
            check_poses(&both[k], car, s.queries.points, axes, POSES, INFINITY, (refusal){0, 0, 0});
        }
        index_model_destroy(&map);
        shape_model_destroy(car);
        scene_destroy(&s);
    }
}

TEST(shapes_of_many_vertices) {
    enum { POSES = 9 };
    source from = source_seeded(65);
    const size_t most = scaled(10) < 10 ? 40 : MOST_SHAPE_VERTICES;
    shape_model *models[] = {round_shape(most, 3, 0, SEGDIST_SHAPE_CONVEX),
                             round_shape(37, 2, 0, SEGDIST_SHAPE_CONVEX), round_shape(most, 3, 0.5, 0),
                             round_shape(33, 7, 0.1, SEGDIST_SHAPE_OPEN)};
    segdist_point *axes = draw_axes(&from, POSES), origins[POSES];
    for (size_t k = 0; k < 8; k++) {
        for (size_t i = 0; i < POSES; i++) {
            const double angle = draw_real(&from, -PI, PI),
                         distance = i == POSES / 2 ? (k < 4 ? 4 : 11) : (double)i;
            origins[i] = xy(distance * cos(angle), distance * sin(angle));
        }
        const shape_model *other = models[(k + 1) % 4];
        check_poses(&(obstacles){NULL, &other, &UNMOVED, 1}, models[k % 4], origins, axes, POSES, INFINITY,
                    (refusal){0, 0, 0});
    }
    free(axes);
    for (size_t k = 0; k < COUNT_OF(models); k++) {
        shape_model_destroy(models[k]);
    }
}

/* One time step of many rollouts. Each pose is 1 + step / 8 from the wall. */
TEST(a_view_strides_through_rollouts) {
    enum { ROLLOUTS = 48, STEPS = 5 };
    static pose poses[ROLLOUTS][STEPS];
    shape_model *car = shape_model_create(car_corners, 4, SEGDIST_SHAPE_CONVEX, NULL);
    index_model map = index_model_of_pairs((const segdist_point[]){{-10, 0}, {100, 0}}, 1, NULL);
    for (int step = 0; step < STEPS; step++) {
        for (int r = 0; r < ROLLOUTS; r++) {
            poses[r][step] = (pose){{r, 2 + step / 8.0}, {1, 0}};
        }
        segdist_placements at = placements_of(&poses[0][step], ROLLOUTS);
        at.origins.stride = at.axes.stride = sizeof poses[0];
        segdist_contact out[ROLLOUTS];
        find_contacts(&(obstacles){.map = &map}, car->shape, &at, 2, NULL, out);
        for (int r = 0; r < ROLLOUTS; r++) {
            assert_true(out[r].distance == 1 + step / 8.0 && fabs(out[r].on_query.x - (r + 1.5)) <= 2.5);
        }
    }
    index_model_destroy(&map);
    shape_model_destroy(car);
}

/* Sorted or not, with a tree of the others or without, on one thread or two. */
TEST(large_batches_do_not_depend_on_their_block_or_threads) {
    enum { VERTICES = 600, CARS = 300, POSES = 8300 };
    const size_t count = scaled(10) < 10 ? 600 : POSES;
    source from = source_seeded(66);
    segdist_point *route = make_route(&from, VERTICES), *axes = draw_axes(&from, POSES);
    segdist_point *origins = make_queries(&from, SHUFFLED, route, VERTICES, POSES);
    test_allocator allocator = {0};
    const segdist_options options = allocator_options(&allocator, 2);
    shape_model *car = shape_model_create(car_corners, 4, SEGDIST_SHAPE_CONVEX, &options);
    index_model map = index_model_of_pairs(route, VERTICES / 2, &options);
    const shape_model *cars[CARS];
    pose parked[CARS];
    for (size_t j = 0; j < CARS; j++) {
        cars[j] = car;
        parked[j] = (pose){route[2 * j], axes[j]};
    }
    const obstacles both[] = {{.map = &map}, {NULL, cars, parked, CARS}};
    const segdist_placements at = {segdist_points_interleaved(origins, count),
                                   segdist_points_interleaved(axes, count)};
    const refusal rule = {0, 3, 0};
    const segdist_search search = search_with(&rule);
    segdist_contact *granted = NEW_ARRAY(segdist_contact, 2 * count), *refused = granted + count;
    for (size_t k = 0; k < 2; k++) {
        const size_t requests = allocator.requests;
        find_contacts(&both[k], car->shape, &at, 2, &search, granted);
        assert_int_equal(allocator.requests, requests + 1);
        allocator_refuse(&allocator, 0, 1);
        find_contacts(&both[k], car->shape, &at, 2, &search, refused);
        assert_int_equal(allocator.refusals, 1);
        for (size_t i = 0; i < count; i++) {
            assert_true(same_contact(granted[i], refused[i]));
        }
        check_poses(&both[k], car, origins, axes, 100, INFINITY, rule);
    }
    free(granted);
    index_model_destroy(&map);
    shape_model_destroy(car);
    require_all_released(&allocator);
    free(origins);
    free(axes);
    free(route);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hard_shapes_match_brute_force),
        cmocka_unit_test(shapes_among_many_segments_match_brute_force),
        cmocka_unit_test(shapes_that_sprawl_over_many_leaves),
        cmocka_unit_test(parallel_cars_and_walls),
        cmocka_unit_test(shapes_of_many_vertices),
        cmocka_unit_test(a_view_strides_through_rollouts),
        cmocka_unit_test(large_batches_do_not_depend_on_their_block_or_threads),
    };
    return RUN_TESTS(tests);
}
