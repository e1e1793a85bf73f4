/* Searches that pass over nearer segments, rays and single poses, on maps that are large enough for floats to
 * narrow them. */
#include "harness.h"

#include "check_cast.h"
#include "check_index.h"
#include "check_shape.h"
#include "shapes.h"

enum { COUNT = 600 };

/* The ends of a shape's segments as the vertices of lines of the given length, so that every other segment is
 * a link. */
static index_model lines_through(const segdist_point *vertices, size_t count, size_t length) {
    int32_t *offsets = NEW_ARRAY(int32_t, count / length + 1);
    for (size_t line = 0; line <= count / length; line++) {
        offsets[line] = (int32_t)(line * length);
    }
    laid_out view = layout_create(vertices, count, 0, GUARD_AFTER);
    const index_model model = index_model_of_lines(&view, offsets, count / length, NULL);
    layout_destroy(&view);
    free(offsets);
    return model;
}

static int32_t accept_rare(void *context, size_t query, int32_t segment, int32_t line) {
    (void)query;
    (void)line;
    return segment % *(const int32_t *)context == 5;
}

static void check_searches_from(const index_model *model, source *from, segdist_point p) {
    static const size_t counts[] = {1, 2, 4, 20, 70};
    int32_t period = draw_one_in(from, 2) ? 10 : 150;
    const refusal rule = {draw_one_in(from, 2) ? SEGDIST_SEARCH_DISTINCT_LINES : 0,
                          (uint32_t)draw_below(from, 8), 0};
    const segdist_search searches[] = {search_with(&rule),
                                       {sizeof *searches, SEGDIST_SEARCH_DISTINCT_LINES, NULL, NULL},
                                       {sizeof *searches, 0, accept_rare, &period}};
    for (size_t i = 0; i < COUNT_OF(searches); i++) {
        const size_t k = DRAW_FROM(from, counts);
        segdist_hit hits[70];
        assert_true(segdist_index_search(model->index, p, INFINITY, k, &searches[i], hits) >= 0);
        check_search(model, p, draw_one_in(from, 3) ? hits[k / 2].distance : INFINITY, k, &searches[i]);
    }
}

TEST(filters_and_distinct_lines_match_brute_force) {
    source from = source_seeded(41);
    for (shape kind = 0; kind < SHAPE_COUNT; kind++) {
        segdist_point *ends = make_shape(&from, kind, COUNT / 2);
        segdist_point *points = make_queries(&from, SHUFFLED, ends, COUNT, 1 + scaled(8));
        index_model models[] = {lines_through(ends, COUNT, 6), lines_through(ends, COUNT, 120),
                                index_model_of_pairs(ends, COUNT / 2, NULL)};
        for (size_t m = 0; m < COUNT_OF(models); m++) {
            for (size_t i = 0; i < 1 + scaled(8); i++) {
                check_searches_from(&models[m], &from, points[i]);
            }
            index_model_destroy(&models[m]);
        }
        free(points);
        free(ends);
    }
}

/* Each lane is there twice, and the lanes slant, so the tree of duplicates has a sketch and both have a
 * frame. */
TEST(duplicates_are_sieved_too) {
    enum { LANE = 8, VERTICES = 4 * COUNT };
    static segdist_point vertices[VERTICES];
    source from = source_seeded(42);
    for (int stretch = 1; stretch <= 1000; stretch *= 1000) {
        for (int i = 0; i < VERTICES; i++) {
            const int lane = i / LANE / 2;
            const double along = i % LANE * stretch * 10;
            vertices[i] = xy(along * 0.8 - lane * 0.6, along * 0.6 + lane * 0.8);
        }
        index_model model = lines_through(vertices, VERTICES, LANE);
        for (size_t i = 0; i < 1 + scaled(3); i++) {
            check_searches_from(&model, &from, vertices[draw_below(&from, VERTICES)]);
        }
        index_model_destroy(&model);
    }
}

/* Lines come and go while the nodes' lists of them are kept up. */
TEST(distinct_lines_are_right_after_edits) {
    source from = source_seeded(43);
    segdist_point *route = make_route(&from, COUNT);
    index_model model = lines_through(route, COUNT, COUNT / 3);
    const segdist_search distinct = {sizeof distinct, SEGDIST_SEARCH_DISTINCT_LINES, NULL, NULL};
    for (int round = 0; round < 6; round++) {
        for (int edit = 0; edit < 20 * round; edit++) {
            const size_t i = draw_below(&from, COUNT - 1);
            const int32_t line = draw_integer(&from, 0, round == 3 ? 40 : 4);
            assert_int_equal(
                index_model_put(&model, draw_integer(&from, 0, 2 * COUNT), line, route[i], route[i + 1]),
                SEGDIST_OK);
        }
        check_search(&model, route[draw_below(&from, COUNT)], INFINITY, 6, &distinct);
    }
    index_model_destroy(&model);
    free(route);
}

static int32_t accept_one(void *context, size_t query, int32_t segment, int32_t line) {
    (void)query;
    (void)line;
    return segment == *(const int32_t *)context;
}

/* From inside a ring all its nodes are about as near. */
TEST(a_filter_finds_any_one_segment_of_a_ring) {
    enum { RING = 20000 };
    source from = source_seeded(44);
    segdist_point *ends = make_shape(&from, SCATTERED, RING);
    for (size_t i = 0; i < 2 * (size_t)RING; i++) {
        const size_t vertex = (i + 1) / 2;
        const double angle = 2 * PI * (double)vertex / RING, radius = 100 + 60 * sin(angle * 80);
        ends[i] = xy(radius * cos(angle), radius * sin(angle));
    }
    index_model model = index_model_of_pairs(ends, RING, NULL);
    for (int32_t wanted = 7; wanted < RING; wanted += 997) {
        segdist_hit hit;
        const segdist_search search = {sizeof search, 0, accept_one, &wanted};
        assert_int_equal(segdist_index_search(model.index, xy(1, 2), INFINITY, 1, &search, &hit), SEGDIST_OK);
        assert_int_equal(hit.segment, wanted);
    }
    index_model_destroy(&model);
    free(ends);
}

/* Each node to the right of `left` has a few long segments whose boxes hold the point, and its other leaves
 * are far away. So all those nodes wait at once. */
static void overflow_the_frontier(double left, double long_reach, segdist_point p) {
    enum { MANY = 20000 };
    static segdist_point ends[MANY][2];
    source from = source_seeded(48);
    for (size_t i = 0; i < MANY; i++) {
        const double x = draw_real(&from, -100, 100);
        const double y = draw_real(&from, -100, 100);
        const double reach = i % 100 == 0 && x > left ? long_reach : 0.1;
        ends[i][0] = xy(x - reach, y - reach);
        ends[i][1] = xy(x + reach, y + reach);
    }
    index_model model = index_model_of_pairs(ends[0], MANY, NULL);
    for (int32_t wanted = 7; wanted < MANY; wanted += 997) {
        segdist_hit hit;
        const segdist_search search = {sizeof search, 0, accept_one, &wanted};
        assert_int_equal(segdist_index_search(model.index, p, INFINITY, 1, &search, &hit), SEGDIST_OK);
        assert_int_equal(hit.segment, wanted);
    }
    index_model_destroy(&model);
}

/* From the last point, the search then descends into the nearer nodes on the left. */
TEST(a_frontier_that_overflows_loses_no_node) {
    overflow_the_frontier(-INFINITY, 101, xy(1, 2));
    overflow_the_frontier(0, 300, xy(1, 2));
    overflow_the_frontier(0, 300, xy(-150, 0));
}

/* A point on a segment, as nearly as rounding allows, or one of its ends. */
static segdist_point on_some_segment(const index_model *model, source *from) {
    const segdist_point *ends = model->ends + 2 * draw_below(from, model->count);
    const double t = draw_one_in(from, 2) ? (double)draw_below(from, 2) : draw_real(from, 0, 1);
    return xy(ends[0].x + t * (ends[1].x - ends[0].x), ends[0].y + t * (ends[1].y - ends[0].y));
}

/* Floats cannot tell on which side of a vertex these pass, or on which side of a wall they start or end. */
TEST(rays_to_and_from_the_segments_match_brute_force) {
    source from = source_seeded(45);
    for (shape kind = 0; kind < SHAPE_COUNT; kind++) {
        segdist_point *ends = make_shape(&from, kind, COUNT / 4);
        index_model model = index_model_of_pairs(ends, COUNT / 4, NULL);
        segdist_point *near = make_queries(&from, SHUFFLED, ends, COUNT / 2, 40), aims[40];
        for (size_t i = 0; i < COUNT_OF(aims); i++) {
            const segdist_point aim = on_some_segment(&model, &from);
            const double beyond = i % 3 == 0 ? 0 : pow(10, draw_integer(&from, -9, 14));
            near[i] = i % 4 == 0 ? on_some_segment(&model, &from) : near[i];
            aims[i] = xy(aim.x + beyond * (aim.x - near[i].x), aim.y + beyond * (aim.y - near[i].y));
            aims[i] = fmax(fabs(aims[i].x), fabs(aims[i].y)) <= COORDINATE_LIMIT ? aims[i] : aim;
        }
        for (size_t i = 0; i < 4 + scaled(20) && i < COUNT_OF(aims); i++) {
            const refusal rule = {0, i % 2 ? 0 : 4, 0};
            const segdist_search search = search_with(&rule);
            (void)check_cast(&model, near[i], aims[i], 0, &search);
        }
        laid_out starts = layout_create(near, COUNT_OF(aims), 0, GUARD_AFTER);
        laid_out stops = layout_create(aims, COUNT_OF(aims), 0, GUARD_AFTER);
        check_cast_many(model.index, &starts, &stops, 0, &(refusal){0, 0, 0});
        layout_destroy(&starts);
        layout_destroy(&stops);
        index_model_destroy(&model);
        free(near);
        free(ends);
    }
}

/* Only a map this large is sorted for scattered rays. */
TEST(scattered_rays_on_a_large_map_give_the_bits_of_single_ones) {
    enum { LARGE = 20000, RAYS = 1000 };
    source from = source_seeded(46);
    segdist_point *ends = make_shape(&from, ROUTE, LARGE);
    segdist_point *points = make_queries(&from, SHUFFLED, ends, 2 * (size_t)LARGE, RAYS + 1);
    index_model model = index_model_of_pairs(ends, LARGE, NULL);
    laid_out starts = layout_create(points, RAYS, 0, GUARD_AFTER);
    laid_out stops = layout_create(points + 1, RAYS, 0, GUARD_AFTER);
    check_cast_many(model.index, &starts, &stops, 0, &(refusal){0, 1, 0});
    layout_destroy(&starts);
    layout_destroy(&stops);
    index_model_destroy(&model);
    free(points);
    free(ends);
}

/* The disc runs a little inside, at and a little outside the distance at which it would ignore the wall. */
TEST(a_disc_that_slides_along_a_fine_wall_matches_brute_force) {
    enum { WALL = 200 };
    static const segdist_point axes[] = {{1, 0}, {0.8, 0.6}}, origins[] = {{0, 0}, {587000, 4141000}};
    const segdist_search sliding = {sizeof sliding, SEGDIST_SEARCH_SLIDING, NULL, NULL};
    for (size_t place = 0; place < 4; place++) {
        const segdist_point u = axes[place % 2], o = origins[place / 2];
        segdist_point wall[WALL];
        for (int i = 0; i < WALL; i++) {
            wall[i] = xy(o.x + 0.05 * i * u.x, o.y + 0.05 * i * u.y);
        }
        index_model model = lines_through(wall, WALL, WALL);
        for (int depth = -1; depth <= 15; depth += 2) {
            const double side = 0.5 - depth * 1e-13 * (o.y + 8);
            const segdist_point start = {wall[40].x - side * u.y, wall[40].y + side * u.x};
            const segdist_point end = {start.x + 4 * u.x, start.y + 4 * u.y};
            (void)check_cast(&model, start, end, 0.5, depth % 4 == 1 ? NULL : &sliding);
        }
        index_model_destroy(&model);
    }
}

/* Cars from a hundredth of a segment's length to many leaves long, with a corner on a segment or anywhere
 * near. */
TEST(single_poses_match_brute_force) {
    source from = source_seeded(47);
    for (shape kind = 0; kind <= TWINS; kind++) {
        segdist_point *ends = make_shape(&from, kind, COUNT);
        segdist_point *points = make_queries(&from, SHUFFLED, ends, 2 * (size_t)COUNT, 6 + scaled(20));
        index_model model = index_model_of_pairs(ends, COUNT, NULL);
        for (size_t i = 0; i < 6 + scaled(20); i++) {
            const double size =
                segdist_distance(ends[0], ends[1], ends[1]) * pow(10, draw_real(&from, -2, 2.5));
            const segdist_point corners[] = {
                {0, 0}, {size, 0}, {size, size / 2}, {size / 2, size / 8}, {0, size / 2}};
            shape_model *car = shape_model_create(corners, 2 + i % 4, (uint32_t)(i % 3), NULL);
            const double angle = i % 2 ? draw_real(&from, -PI, PI) : 0;
            const pose at = {i % 5 == 0 ? on_some_segment(&model, &from) : points[i],
                             {cos(angle), sin(angle)}};
            const refusal rule = {draw_one_in(&from, 3) ? 0 : SEGDIST_SEARCH_ANY,
                                  draw_one_in(&from, 3) ? 7 : 0, 0};
            const segdist_search search = search_with(&rule);
            (void)check_contact(&(obstacles){.map = &model}, car, at, draw_one_in(&from, 3) ? size / 4 : 0,
                                &search);
            shape_model_destroy(car);
        }
        index_model_destroy(&model);
        free(points);
        free(ends);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(filters_and_distinct_lines_match_brute_force),
        cmocka_unit_test(duplicates_are_sieved_too),
        cmocka_unit_test(distinct_lines_are_right_after_edits),
        cmocka_unit_test(a_filter_finds_any_one_segment_of_a_ring),
        cmocka_unit_test(a_frontier_that_overflows_loses_no_node),
        cmocka_unit_test(rays_to_and_from_the_segments_match_brute_force),
        cmocka_unit_test(scattered_rays_on_a_large_map_give_the_bits_of_single_ones),
        cmocka_unit_test(a_disc_that_slides_along_a_fine_wall_matches_brute_force),
        cmocka_unit_test(single_poses_match_brute_force),
    };
    return RUN_TESTS(tests);
}
