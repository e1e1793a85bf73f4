/* One example of each rule in path.h, worked from the rule. They also check the model. */
#include "harness.h"

#include "check_path.h"

enum {
    OPEN = 0,
    CLOSED = SEGDIST_PATH_CLOSED,
    EXTEND = SEGDIST_PATH_EXTEND,
    BEFORE = SEGDIST_BEFORE_START,
    PAST = SEGDIST_PAST_END,
    EDGE = SEGDIST_AT_WINDOW_EDGE
};

typedef struct polyline {
    size_t count;
    segdist_point vertices[6];
} polyline;

static const polyline dot = {3, {{1, 1}, {1, 1}, {1, 1}}};
static const polyline straight = {3, {{0, 0}, {8, 0}, {16, 0}}};
static const polyline stuttering = {6, {{0, 0}, {0, 0}, {8, 0}, {8, 0}, {8, 8}, {8, 8}}};
static const polyline sharp_left = {3, {{0, 0}, {8, 0}, {0, 6}}};
static const polyline reversal = {3, {{0, 0}, {8, 0}, {4, 0}}};
static const polyline hairpin = {4, {{0, 0}, {16, 0}, {16, 2}, {0, 2}}};
static const polyline square = {4, {{0, 0}, {8, 0}, {8, 8}, {0, 8}}};
static const polyline repeating_square = {5, {{0, 0}, {8, 0}, {8, 8}, {0, 8}, {0, 0}}};

#define NONE                                                                                                 \
    { sizeof(segdist_filter), 0, 0, 0, 0, 0, 0 }
#define WINDOW(s_min, s_max)                                                                                 \
    { sizeof(segdist_filter), SEGDIST_FILTER_WINDOW, s_min, s_max, 0, 0, 0 }
#define HEADING(heading, error)                                                                              \
    { sizeof(segdist_filter), SEGDIST_FILTER_HEADING, 0, 0, heading, error, 0 }
#define WITHIN(distance)                                                                                     \
    { sizeof(segdist_filter), SEGDIST_FILTER_DISTANCE, 0, 0, 0, 0, distance }

static const struct projection_example {
    const char *rule;
    const polyline *line;
    size_t path_flags;
    segdist_filter filter;
    segdist_point p;
    int32_t segment;
    uint32_t flags;
    double t, s, l;
} projections[] = {
    {"left is positive", &straight, OPEN, NONE, {2, 3}, 0, 0, 0.25, 2, 3},
    {"a straight joint", &straight, OPEN, NONE, {8, -3}, 0, 0, 1, 8, -3},
    {"abreast of the start", &straight, OPEN, NONE, {0, 3}, 0, 0, 0, 0, 3},
    {"abreast of the end", &straight, EXTEND, NONE, {16, -3}, 1, 0, 1, 16, -3},
    {"before the start", &straight, OPEN, NONE, {-4, -3}, 0, BEFORE, 0, 0, -5},
    {"past the end, on the line", &straight, OPEN, NONE, {20, 0}, 1, PAST, 1, 16, 4},
    {"extended backwards", &stuttering, EXTEND, NONE, {-4, -3}, 1, BEFORE, 0, -4, -3},
    {"extended forwards", &stuttering, EXTEND, NONE, {5, 12}, 3, PAST, 1, 20, 3},
    {"a corner of repeated vertices", &stuttering, OPEN, NONE, {11, 0}, 1, 0, 1, 8, -3},
    {"outside a sharp corner", &sharp_left, OPEN, NONE, {12, 3}, 0, 0, 1, 8, -5},
    {"half a corner", &sharp_left, OPEN, HEADING(0, 0.1), {12, 3}, 0, 0, 1, 8, 5},
    {"a window that ends short of a corner", &sharp_left, OPEN, WINDOW(0, 4), {8, 3}, 0, EDGE, 0.5, 4, 5},
    {"a window that ends on a corner", &sharp_left, OPEN, WINDOW(0, 8), {12, 3}, 0, 0, 1, 8, -5},
    {"the same, where the next segment is nearer", &square, OPEN, WINDOW(0, 8), {12, 3}, 0, 0, 1, 8, 5},
    {"a reversal", &reversal, OPEN, NONE, {12, 3}, 0, 0, 1, 8, 5},
    {"a reversal, on the line", &reversal, OPEN, NONE, {12, 0}, 0, 0, 1, 8, 4},
    {"the first wins a tie", &hairpin, OPEN, NONE, {4, 1}, 0, 0, 0.25, 4, 1},
    {"a window picks the branch", &hairpin, OPEN, WINDOW(20, 99), {4, 0.5}, 2, 0, 0.75, 30, 1.5},
    {"so does a heading, modulo a turn",
     &hairpin,
     OPEN,
     HEADING(-3 * PI, 0.1),
     {4, 0.5},
     2,
     0,
     0.75,
     30,
     1.5},
    {"no segment has the heading", &hairpin, OPEN, HEADING(-PI / 2, 1), {4, 0.5}, -1, 0, NAN, NAN, NAN},
    {"the distance is inclusive", &straight, OPEN, WITHIN(5), {-4, 3}, 0, BEFORE, 0, 0, 5},
    {"the distance is not the extended l", &straight, EXTEND, WITHIN(4), {-4, 3}, -1, 0, NAN, NAN, NAN},
    {"a match on the bound is unchanged", &straight, OPEN, WINDOW(2, 6), {6, 3}, 0, 0, 0.75, 6, 3},
    {"a window is clamped", &straight, OPEN, WINDOW(30, 40), {12, 3}, 1, EDGE, 1, 16, 5},
    {"and then keeps an extended match", &straight, EXTEND, WINDOW(-9, -8), {-4, 3}, 0, BEFORE, 0, -4, 3},
    {"the closing segment", &square, CLOSED, NONE, {1, 2}, 3, 0, 0.75, 30, 1},
    {"the seam is a corner", &square, CLOSED, NONE, {-3, 0}, 0, 0, 0, 0, -3},
    {"the first vertex may be repeated", &repeating_square, CLOSED, NONE, {-3, 0}, 0, 0, 0, 0, -3},
    {"a lap is 0", &square, CLOSED, HEADING(-PI / 2, 0.1), {4, -3}, 3, 0, 1, 0, 5},
    {"a window wraps backwards", &square, CLOSED, WINDOW(-4, 4), {1, 2}, 3, 0, 0.75, 30, 1},
    {"and forwards, laps on", &square, CLOSED, WINDOW(94, 100), {8, 3}, 0, EDGE, 0.5, 4, 5},
    {"a gap within one segment", &square, CLOSED, WINDOW(7, 33), {5, 0}, 0, EDGE, 0.875, 7, 2},
    {"a lap is no window", &square, CLOSED, WINDOW(7, 39), {5, 0}, 0, 0, 0.625, 5, 0},
    {"a single point", &dot, EXTEND, NONE, {-2, -3}, 0, 0, 0, 0, 5},
    {"is in every window", &dot, CLOSED, WINDOW(3, 4), {-2, -3}, 0, 0, 0, 0, 5},
    {"and has heading 0", &dot, OPEN, HEADING(PI, 3), {-2, -3}, -1, 0, NAN, NAN, NAN},
};

static const struct pose_example {
    const char *rule;
    const polyline *line;
    size_t path_flags;
    double s, l;
    segdist_pose expected;
} poses[] = {
    {"left is positive", &square, OPEN, 10, 1, {{7, 2}, PI / 2}},
    {"a corner uses the segment that starts there", &stuttering, OPEN, 8, 1, {{7, 0}, PI / 2}},
    {"clamped to the start", &stuttering, OPEN, -5, 1, {{0, 1}, 0}},
    {"clamped to the end", &stuttering, OPEN, 1e300, 1, {{7, 8}, PI / 2}},
    {"extended backwards", &stuttering, EXTEND, -5, 1, {{-5, 1}, 0}},
    {"extended forwards", &stuttering, EXTEND, 20, -1, {{9, 12}, PI / 2}},
    {"wrapped backwards", &square, CLOSED, -2, 1, {{1, 2}, -PI / 2}},
    {"a lap is the start", &repeating_square, CLOSED, 3200, 1, {{0, 1}, 0}},
    {"a single point", &dot, OPEN, 7, 2, {{1, 3}, 0}},
};

TEST(projection_examples) {
    for (size_t i = 0; i < COUNT_OF(projections); i++) {
        const struct projection_example *example = &projections[i];
        laid_out vertices = layout_create(example->line->vertices, example->line->count, 0, GUARD_AFTER);
        path_model model = path_model_create(&vertices, (uint32_t)example->path_flags, NULL);
        const segdist_frenet got = check_projection(&model, example->p, &example->filter);
        if (got.segment != example->segment || got.flags != example->flags || !same_bits(got.t, example->t) ||
            !same_bits(got.s, example->s) || !same_bits(got.l, example->l)) {
            fail_msg("%s: segment %d, flags %u, t %g, s %g, l %g", example->rule, got.segment, got.flags,
                     got.t, got.s, got.l);
        }
        path_model_destroy(&model);
        layout_destroy(&vertices);
    }
}

TEST(pose_examples) {
    for (const struct pose_example *example = poses; example < poses + COUNT_OF(poses); example++) {
        laid_out vertices = layout_create(example->line->vertices, example->line->count, 0, GUARD_BEFORE);
        path_model model = path_model_create(&vertices, (uint32_t)example->path_flags, NULL);
        check_pose(&model, example->s, example->l);
        segdist_pose got;
        assert_int_equal(segdist_path_pose_at(model.path, example->s, example->l, &got), SEGDIST_OK);
        if (!same_point(got.point, example->expected.point) ||
            fabs(got.heading - example->expected.heading) > 1e-15) {
            fail_msg("%s: (%g, %g), heading %g", example->rule, got.point.x, got.point.y, got.heading);
        }
        path_model_destroy(&model);
        layout_destroy(&vertices);
    }
}

TEST(bad_and_unmatched_points_leave_the_window_where_it_was) {
    const segdist_points vertices = segdist_points_interleaved(hairpin.vertices, hairpin.count);
    const segdist_point points[] = {{4, 1.5}, {NAN, 0}, {6, 50}, {6, 1.5}, {9, 0}, {1, 0}};
    const segdist_points view = segdist_points_interleaved(points, COUNT_OF(points));
    const segdist_filter near = WITHIN(10);
    segdist_path *path = NULL;
    segdist_frenet got[COUNT_OF(points)];
    assert_int_equal(segdist_path_create(&vertices, OPEN, NULL, &path), SEGDIST_OK);
    assert_int_equal(segdist_path_follow(path, &view, 3, 1, 2, &near, got), SEGDIST_OK);
    assert_true(got[0].s == 4 && got[0].l == 1.5 && got[0].flags == 0);
    assert_true(same_frenet(got[1], blank_frenet) && same_frenet(got[2], unmatched_frenet));
    assert_true(got[3].s == 6 && got[3].flags == 0);
    assert_true(got[4].s == 8 && got[4].flags == EDGE);
    assert_true(got[5].s == 7 && got[5].flags == EDGE);
    segdist_path_destroy(path);
}

/* The projection, once the model has passed it and a batch has agreed with it. */
static segdist_frenet project_every_way(const polyline *line, segdist_point p, const segdist_filter *filter) {
    laid_out vertices = layout_create(line->vertices, line->count, 0, GUARD_AFTER);
    laid_out with_vertex =
        layout_create((segdist_point[]){p, line->vertices[line->count / 2]}, 2, 0, GUARD_AFTER);
    path_model model = path_model_create(&vertices, OPEN, NULL);
    const segdist_frenet got = check_projection(&model, p, filter);
    check_project_many(model.path, &with_vertex, filter);
    path_model_destroy(&model);
    layout_destroy(&with_vertex);
    layout_destroy(&vertices);
    return got;
}

/* Each window ends on the last segment, at a point that rounds towards p. */
TEST(a_rounded_bound_is_never_nearer_than_its_segment) {
    const segdist_point start = {500000, 5000000}, end = {500030, 5000040};
    const polyline there_and_back = {3, {start, end, start}};
    const segdist_point beside_both = {0x1.e84f26664d3bfp+18, 0x1.312d9f33311a5p+22};
    segdist_frenet got = project_every_way(&there_and_back, beside_both, &(segdist_filter)WINDOW(0, 51));
    assert_true(got.segment == 0 && got.flags == 0 && got.l > 0);

    const segdist_point p = {0x1.e848400002844p+18, 0x1.312d0c000035bp+22};
    const polyline detour = {
        5, {{0x1.e847c00002845p+18, p.y}, {0x1.e848000002845p+18, p.y}, {499000, 5000000}, start, end}};
    got = project_every_way(&detour, p, &(segdist_filter)WINDOW(0, 0x1.f50049bcda392p+10));
    assert_int_equal(got.segment, 0);

    const polyline alone = {2, {start, end}};
    segdist_filter filter = WINDOW(0, 3);
    got = project_every_way(&alone, p, &filter);
    assert_true(got.distance >= segdist_distance(p, start, end));
    filter.flags |= SEGDIST_FILTER_DISTANCE;
    filter.max_distance = got.distance * (1 + 1e-14);
    assert_true(same_frenet(project_every_way(&alone, p, &filter), got));
}

TEST(a_whole_bound_along_an_axis_is_exact) {
    for (int length = 2; length < 30; length++) {
        for (int bound = 1; bound < length; bound++) {
            const polyline line = {2, {{0, 0}, {length, 0}}};
            const segdist_filter window = WINDOW(0, bound);
            assert_true(project_every_way(&line, (segdist_point){bound, 0}, &window).distance == 0);
            assert_true(project_every_way(&line, (segdist_point){bound + 1, 0}, &window).distance == 1);
        }
    }
}

/* The window is short of a lap by half a rounding, so its bounds wrap to the same s. */
TEST(a_window_of_all_but_a_lap_keeps_everything) {
    const segdist_point ends[] = {{0, 0}, {1.5 + 0x1p-52, 0}};
    const segdist_points vertices = segdist_points_interleaved(ends, 2);
    segdist_path *path = NULL;
    assert_int_equal(segdist_path_create(&vertices, SEGDIST_PATH_CLOSED, NULL, &path), SEGDIST_OK);
    const segdist_filter window = window_filter(-0.5 - 0x1p-52, 2.5);
    segdist_frenet match;
    assert_int_equal(segdist_path_project(path, xy(1.25, 1), &window, &match), SEGDIST_OK);
    assert_true(match.flags == 0 && match.distance == 1);
    segdist_path_destroy(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(projection_examples),
        cmocka_unit_test(pose_examples),
        cmocka_unit_test(a_rounded_bound_is_never_nearer_than_its_segment),
        cmocka_unit_test(a_whole_bound_along_an_axis_is_exact),
        cmocka_unit_test(bad_and_unmatched_points_leave_the_window_where_it_was),
        cmocka_unit_test(a_window_of_all_but_a_lap_keeps_everything),
    };
    return RUN_TESTS(tests);
}
