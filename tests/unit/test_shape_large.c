/* Shapes of more than 256 vertices, which are searched where smaller ones are scanned. Those of hundreds are
 * held to the oracle, and the largest to the geometry of circles. */
#include "harness.h"

#include "check_shape.h"

enum { LARGEST = 65536 };

typedef enum figure { ELLIPSE, LENS, FLOWER, LOOPS, FIGURE_COUNT } figure;

/* A lens has two all but straight sides, whose edges are parallel within a few roundings. */
static void trace(figure kind, size_t count, double size, segdist_point centre, segdist_point *out) {
    for (size_t i = 0; i < count; i++) {
        const double angle = 2 * PI * (double)i / (double)count;
        const segdist_point p[FIGURE_COUNT] = {
            {cos(angle), 0.6 * sin(angle)},
            {cos(angle), copysign(0.5, sin(angle)) + 1e-11 * sin(angle) * fabs(sin(angle))},
            {(0.7 + 0.3 * cos(7 * angle)) * cos(angle), (0.7 + 0.3 * cos(7 * angle)) * sin(angle)},
            {cos(3 * angle), sin(2 * angle)}};
        out[i] = xy(centre.x + size * p[kind].x, centre.y + size * p[kind].y);
    }
}

static shape_model *model_of(figure kind, size_t count, double size, segdist_point centre, uint32_t flags) {
    segdist_point vertices[MOST_MODEL_VERTICES];
    trace(kind, count, size, centre, vertices);
    return shape_model_create(vertices, count, flags, NULL);
}

static pose draw_pose(source *from, double reach) {
    const double angle = draw_one_in(from, 2) ? 0 : draw_real(from, -PI, PI);
    const double x = draw_real(from, -reach, reach);
    return (pose){{x, draw_real(from, -reach, reach)}, {cos(angle), sin(angle)}};
}

static int32_t refuse_some(void *context, size_t query, int32_t segment, int32_t line) {
    (void)context;
    (void)query;
    (void)line;
    return segment % 3 != 0;
}

/* The maps are dense enough for whole leaves and nodes to lie inside. They have few duplicates, then many,
 * and then are edited. */
TEST(a_lasso_selects_what_the_oracle_does) {
    enum { SIDE = 40, COUNT = SIDE * SIDE };
    static segdist_point ends[2 * COUNT];
    const segdist_search some = {sizeof some, 0, refuse_some, NULL};
    source from = source_seeded(277);
    for (size_t round = 0; round < 3 + scaled(2); round++) {
        for (size_t i = 0; i < COUNT; i++) {
            const size_t cell = i % (round % 2 == 0 ? COUNT - 10 : COUNT - 100);
            ends[2 * i] = xy((double)(cell % SIDE), floor((double)cell / SIDE));
            ends[2 * i + 1] = xy(ends[2 * i].x + 0.5, ends[2 * i].y + 0.25 * (double)(cell % 3));
        }
        index_model map = index_model_of_pairs(ends, COUNT, NULL);
        if (round % 3 == 2) {
            assert_int_equal(index_model_remove(&map, COUNT / 2), SEGDIST_OK);
        }
        const uint32_t flags = round == 3 ? SEGDIST_SHAPE_OPEN : 0;
        const segdist_point centre = {SIDE / 2.0, draw_real(&from, 10, 20)};
        shape_model *lasso =
            model_of((figure)(round % FIGURE_COUNT), 257 + draw_below(&from, 99), 25, centre, flags);
        assert_in_range(check_select(&map, lasso, round % 2 ? 0.75 : 0, round % 3 == 1 ? &some : NULL), 50,
                        COUNT - 50);
        shape_model_destroy(lasso);
        if (round == 0) {
            lasso = model_of(ELLIPSE, 257, 200, centre, 0);
            assert_int_equal(check_select(&map, lasso, 0, NULL), COUNT);
            shape_model_destroy(lasso);
        }
        index_model_destroy(&map);
    }
}

TEST(a_large_shape_finds_its_nearest_segment) {
    source from = source_seeded(278);
    segdist_point ends[2 * 40];
    for (size_t round = 0; round < 4 + scaled(10); round++) {
        for (size_t i = 0; i < COUNT_OF(ends); i += 2) {
            const double angle = draw_real(&from, 0, 2 * PI);
            ends[i] = xy(2 * cos(angle), 2 * sin(angle));
            ends[i + 1] = xy(ends[i].x + draw_real(&from, -0.3, 0.3), ends[i].y);
        }
        index_model map = index_model_of_pairs(ends, COUNT_OF(ends) / 2, NULL);
        shape_model *model =
            model_of((figure)(round % FIGURE_COUNT), MOST_MODEL_VERTICES, 1, xy(0, 0), round % 2);
        (void)check_contact(&(obstacles){.map = &map}, model, draw_pose(&from, 0.8), INFINITY, NULL);
        shape_model_destroy(model);
        index_model_destroy(&map);
    }
}

/* A box slides round a large hull, either as the query or as the other. It is often parallel to the lens's
 * sides. */
TEST(a_large_hull_and_a_box_have_the_oracles_contact) {
    static const segdist_point corners[] = {{-0.1, -0.05}, {0.1, -0.05}, {0.1, 0.05}, {-0.1, 0.05}};
    source from = source_seeded(279);
    shape_model *small = shape_model_create(corners, 4, SEGDIST_SHAPE_CONVEX, NULL);
    size_t overlaps = 0;
    for (figure kind = ELLIPSE; kind <= LENS; kind++) {
        shape_model *large = model_of(kind, 300, 1, xy(0, 0), SEGDIST_SHAPE_CONVEX);
        assert_true(large->corner_count > 256);
        for (size_t round = 0; round < 8 + scaled(10); round++) {
            const shape_model *both[] = {small, large};
            const pose at[] = {draw_pose(&from, 0.7), UNMOVED};
            const obstacles other = {NULL, &both[round % 2], &at[round % 2], 1};
            overlaps +=
                check_contact(&other, both[1 - round % 2], at[1 - round % 2], INFINITY, NULL).distance < 0;
        }
        shape_model_destroy(large);
    }
    assert_true(overlaps > 8);
    shape_model_destroy(small);
}

/* Its vertices are scrambled if it is convex, and lie on the axes exactly. */
static segdist_shape *largest_circle(uint32_t flags) {
    segdist_point *vertices = NEW_ARRAY(segdist_point, LARGEST);
    for (size_t i = 0; i < LARGEST / 4; i++) {
        segdist_point p = {cos(2 * PI * (double)i / LARGEST), sin(2 * PI * (double)i / LARGEST)};
        for (size_t k = i; k < LARGEST; k += LARGEST / 4) {
            vertices[flags == SEGDIST_SHAPE_CONVEX ? k * 40503 % LARGEST : k] = p;
            p = xy(-p.y, p.x);
        }
    }
    const segdist_points view = segdist_points_interleaved(vertices, LARGEST);
    segdist_shape *circle = NULL;
    assert_int_equal(segdist_shape_create(&view, flags, NULL, &circle), SEGDIST_OK);
    free(vertices);
    return circle;
}

/* The polygon is within 1.2e-9 of its circle. */
TEST(the_largest_shapes_behave_as_circles) {
    segdist_shape *hull = largest_circle(SEGDIST_SHAPE_CONVEX);
    segdist_shape *ring = largest_circle(0);
    static const segdist_point centres[] = {{2, 0}, {1.2, -0.5}, {-3, 4}, {-0.3, 0.4}};
    for (size_t i = 0; i < COUNT_OF(centres); i++) {
        const pose at = {centres[i], {1, 0}};
        const segdist_placements one = placements_of(&at, 1);
        const double apart = hypot(at.origin.x, at.origin.y);
        segdist_contact c;
        assert_int_equal(
            segdist_shape_contact(hull, &one, (const segdist_shape *[]){hull}, NULL, 1, INFINITY, NULL, &c),
            SEGDIST_OK);
        assert_true(apart == 2 ? same_bits(c.distance, 0) : fabs(c.distance - (apart - 2)) < 3e-9);
        assert_true(hypot(c.normal.x - at.origin.x / apart, c.normal.y - at.origin.y / apart) < 1e-4);
        assert_true(fabs(hypot(c.on_target.x, c.on_target.y) - 1) < 2e-9);
        assert_true(fabs(hypot(c.on_query.x - at.origin.x, c.on_query.y - at.origin.y) - 1) < 2e-9);
    }

    /* The last vertex has the highest number that there is. */
    const double angle = -2 * PI / LARGEST;
    const segdist_point ends[] = {{3 * cos(angle), 3 * sin(angle)}, {4 * cos(angle), 4 * sin(angle)}};
    index_model map = index_model_of_pairs(ends, 1, NULL);
    segdist_contact c;
    assert_int_equal(segdist_index_contact(map.index, ring, NULL, INFINITY, NULL, &c), SEGDIST_OK);
    assert_true(fabs(c.distance - 2) < 1e-14);
    assert_int_equal(c.query_segment, LARGEST - 1);
    index_model_destroy(&map);
    segdist_shape_destroy(ring);
    segdist_shape_destroy(hull);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lasso_selects_what_the_oracle_does),
        cmocka_unit_test(a_large_shape_finds_its_nearest_segment),
        cmocka_unit_test(a_large_hull_and_a_box_have_the_oracles_contact),
        cmocka_unit_test(the_largest_shapes_behave_as_circles),
    };
    return RUN_TESTS(tests);
}
