/* Pairs of shapes whose answers are known. */
#include "harness.h"

#include "check_shape.h"

typedef struct drawing {
    uint32_t flags;
    size_t count;
    segdist_point vertices[8];
} drawing;

#define RECTANGLE(flags, left, bottom, right, top)                                                           \
    {                                                                                                        \
        flags, 4, {                                                                                          \
            {left, bottom}, {right, bottom}, {right, top}, { left, top }                                     \
        }                                                                                                    \
    }
#define CONVEX SEGDIST_SHAPE_CONVEX

/* Checked against the oracle too. */
static segdist_contact contact_of(drawing a, pose a_at, drawing b, pose b_at, double max_distance) {
    shape_model *own = shape_model_create(a.vertices, a.count, a.flags, NULL);
    shape_model *other = shape_model_create(b.vertices, b.count, b.flags, NULL);
    const shape_model *others[] = {other};
    const segdist_contact c =
        check_contact(&(obstacles){NULL, others, &b_at, 1}, own, a_at, max_distance, NULL);
    shape_model_destroy(other);
    shape_model_destroy(own);
    return c;
}

typedef struct known_pair {
    drawing a, b;
    double distance;
} known_pair;

static void check_both_ways(const known_pair *pairs, size_t count) {
    for (const known_pair *k = pairs; k < pairs + count; k++) {
        const double tolerance = 2e-15 * fabs(k->distance);
        assert_true(fabs(contact_of(k->a, UNMOVED, k->b, UNMOVED, INFINITY).distance - k->distance) <=
                    tolerance);
        assert_true(fabs(contact_of(k->b, UNMOVED, k->a, UNMOVED, INFINITY).distance - k->distance) <=
                    tolerance);
        assert_int_equal(contact_of(k->a, UNMOVED, k->b, UNMOVED, 0).segment, k->distance <= 0 ? 0 : -1);
    }
}

/* After faults that have been reported in other libraries. */
static const known_pair reported[] = {
    /* containment with no edge crossing */
    {{0, 4, {{1, 1}, {1, 2}, {2, 2}, {2, 1}}}, {0, 4, {{0, 0}, {0, 3}, {3, 3}, {3, 0}}}, 0},
    /* containment with no edge crossing */
    {{0, 4, {{2.5, 4.5}, {3.5, 4.5}, {3.5, 5.5}, {2.5, 5.5}}},
     {0, 4, {{2.6, 4.6}, {3.4, 4.6}, {3.4, 5.4}, {2.6, 5.4}}},
     0},
    /* segment wholly inside a polygon */
    {{0, 6, {{0, 0}, {6, 0}, {6, 2}, {2, 2}, {2, 6}, {0, 6}}}, {SEGDIST_SHAPE_OPEN, 2, {{1, 1}, {1, 5}}}, 0},
    /* convex distance hangs in one argument order */
    {{0,
      7,
      {{-1.5350399, -0.18596762},
       {-0.33726108, 0.2206358},
       {-0.13836576, 0.42173427},
       {-0.33946428, 0.6206298},
       {-1.1405537, 0.8162205},
       {-1.3405507, 0.81511897},
       {-1.5372429, 0.21402647}}},
     {0,
      5,
      {{0.6649223, -0.17384565},
       {0.8649193, -0.1727441},
       {1.0616114, 0.4283484},
       {0.8616146, 0.4272468},
       {0.66271913, 0.22614834}}},
     0.824615581347016},
    /* box crosses a thin spike */
    {{0, 4, {{0, 0}, {6000, 0}, {10, 10.1}, {0, 10}}},
     {0, 4, {{2560, 0}, {5120, 0}, {5120, 2560}, {2560, 2560}}},
     0},
    /* segment touches a polygon at one end */
    {{0, 4, {{10, 0}, {0, 10}, {-10, 0}, {0, -10}}}, {SEGDIST_SHAPE_OPEN, 2, {{-5, 5}, {-10, 5}}}, 0},
    /* open line treated as closed */
    {{0, 4, {{24, 18}, {25, 18}, {25, 8}, {24, 8}}},
     {SEGDIST_SHAPE_OPEN, 3, {{20, 20}, {30, 20}, {30, 10}}},
     2},
    /* polygons that barely touch */
    {{0,
      4,
      {{3.166572116932842, 48.5390194687463},
       {3.166572116932842, 50.470470727186765},
       {4.180930086918854, 50.470470727186765},
       {4.180930086918854, 48.5390194687463}}},
     {0,
      3,
      {{2.152214146946829, 50.470470727186765},
       {18.381941666723034, 19.567250592139274},
       {2.390837642830135, 49.228045261718165}}},
     2.4572916193234028e-17},
};

TEST(reported_faults) { check_both_ways(reported, COUNT_OF(reported)); }

TEST(reported_faults_with_hulls) {
    for (const known_pair *k = reported; k < reported + COUNT_OF(reported); k++) {
        known_pair hulls = *k;
        hulls.a.flags = hulls.b.flags = CONVEX;
        assert_true(contact_of(hulls.a, UNMOVED, hulls.b, UNMOVED, INFINITY).distance <=
                    k->distance * (1 + 2e-15));
    }
}

TEST(touching_is_zero_and_overlap_is_its_depth) {
    static const known_pair pairs[] = {
        {RECTANGLE(CONVEX, 0, 0, 2, 1), RECTANGLE(CONVEX, 2, 1, 3, 5), 0},   /* at a corner */
        {RECTANGLE(CONVEX, 0, 0, 2, 1), RECTANGLE(CONVEX, 1, 1, 5, 3), 0},   /* along an edge */
        {RECTANGLE(CONVEX, 0, 0, 8, 8), RECTANGLE(CONVEX, 3, 1, 4, 2), -2},  /* one inside the other */
        {RECTANGLE(CONVEX, 0, 0, 5, 2), RECTANGLE(CONVEX, 0, 0, 5, 2), -2},  /* identical */
        {RECTANGLE(CONVEX, 0, 0, 5, 2), RECTANGLE(CONVEX, -9, 1, 9, 7), -1}, /* past both ends */
        {RECTANGLE(CONVEX, 0, 0, 5, 2), RECTANGLE(0, 0, 0, 5, 2), 0},        /* only hulls have a depth */
        {RECTANGLE(CONVEX, 0, 0, 5, 2), RECTANGLE(CONVEX, 0, 3, 5, 5), 1},   /* four pairs tie */
        {RECTANGLE(CONVEX, 0, 0, 5, 2), RECTANGLE(CONVEX, 8, 6, 9, 9), 5},   /* corner to corner */
        {RECTANGLE(CONVEX, 0, 0, 1, 1), RECTANGLE(CONVEX, 1 - 0x1p-53, 0, 2, 1), -0x1p-53},
        {RECTANGLE(CONVEX, 0, 0, 1, 1), RECTANGLE(CONVEX, 1 + 0x1p-52, 0, 2, 1), 0x1p-52},
    };
    check_both_ways(pairs, COUNT_OF(pairs) - 2);
    for (const known_pair *k = pairs + COUNT_OF(pairs) - 2; k < pairs + COUNT_OF(pairs); k++) {
        assert_true(contact_of(k->a, UNMOVED, k->b, UNMOVED, 1).distance / k->distance > 0);
    }
}

TEST(points_segments_and_collinear_vertices) {
    static const known_pair pairs[] = {
        {{CONVEX, 1, {{1, 1}}}, {CONVEX, 2, {{1, 1}, {1, 1}}}, 0},
        {{0, 1, {{1, 1}}}, {SEGDIST_SHAPE_OPEN, 1, {{4, 5}}}, 5},
        {{CONVEX, 1, {{1, 3}}}, RECTANGLE(CONVEX, 0, 0, 8, 8), -1},
        {{CONVEX, 2, {{-1, 0}, {3, 0}}}, {CONVEX, 2, {{0, -2}, {0, 2}}}, -1},
        {{CONVEX, 3, {{0, 0}, {4, 4}, {2, 2}}}, {CONVEX, 2, {{3, 3}, {9, 9}}}, 0},
        {{CONVEX, 3, {{0, 0}, {6, 8}, {3, 4}}}, {CONVEX, 2, {{9, 12}, {12, 16}}}, 5},
        {{0, 4, {{0, 0}, {2, 0}, {6, 0}, {4, 0}}}, {0, 1, {{3, 2}}}, 2},
    };
    check_both_ways(pairs, COUNT_OF(pairs));
}

TEST(a_concave_shape_round_an_obstacle) {
    static const known_pair pairs[] = {
        {{0, 8, {{0, 0}, {9, 0}, {9, 9}, {7, 9}, {7, 2}, {2, 2}, {2, 9}, {0, 9}}},
         RECTANGLE(0, 4, 5, 6, 6),
         1},
        /* The middle of a pentagram is outside by the even-odd rule. */
        {{0, 5, {{0, 10}, {6, -8}, {-9, 3}, {9, 3}, {-6, -8}}}, {0, 1, {{0, 2}}}, 1},
        {RECTANGLE(SEGDIST_SHAPE_OPEN, 0, 0, 8, 8), RECTANGLE(0, 1, 3, 2, 5), 3},
    };
    check_both_ways(pairs, COUNT_OF(pairs));
}

/* All the edges of a ring tie for its centre. Three of a comb's teeth tie for a segment. */
TEST(many_edges_tie) {
    segdist_point ring[64], comb[64];
    for (int i = 0; i < 64; i++) {
        ring[i] = xy(5 * cos(2 * PI * i / 64), 5 * sin(2 * PI * i / 64));
        comb[i] = xy(i, 2 + i % 2);
    }
    const segdist_point targets[] = {{0, 0}, {0, 0}, {20, 0}, {24, 0}};
    for (size_t k = 0; k < 2; k++) {
        shape_model *model = shape_model_create(k == 0 ? ring : comb, 64, SEGDIST_SHAPE_OPEN, NULL);
        index_model map = index_model_of_pairs(targets + 2 * k, 1, NULL);
        const segdist_contact c = check_contact(&(obstacles){.map = &map}, model, UNMOVED, INFINITY, NULL);
        assert_true(fabs(c.distance - (k == 0 ? 5 * cos(PI / 64) : 2)) < 1e-14);
        index_model_destroy(&map);
        shape_model_destroy(model);
    }
}

TEST(edges_are_named_by_the_vertices_given) {
    const drawing clockwise = {0, 6, {{0, 0}, {0, 2}, {0, 2}, {5, 2}, {5, 0}, {0, 0}}},
                  above = {0, 1, {{1, 3}}},
                  unordered = {CONVEX, 6, {{2, 1}, {0, 2}, {3, 2}, {0, 0}, {5, 2}, {5, 0}}},
                  inside = {0, 1, {{1, 1}}};
    assert_int_equal(contact_of(clockwise, UNMOVED, above, UNMOVED, 1).query_segment, 2);
    assert_int_equal(contact_of(unordered, UNMOVED, above, UNMOVED, 1).query_segment, 4);
    assert_int_equal(contact_of(clockwise, UNMOVED, inside, UNMOVED, 1).query_segment, -1);
    assert_int_equal(contact_of(inside, UNMOVED, clockwise, UNMOVED, 1).query_segment, 0);
}

/* Its long sides bulge by far less than a rounding of where it is placed. */
TEST(a_hull_that_placing_makes_concave) {
    const drawing lens = {CONVEX,
                          8,
                          {{-3, -1},
                           {-1, -1 - 1e-12},
                           {1, -1 - 1e-12},
                           {3, -1},
                           {3, 1},
                           {1, 1 + 1e-12},
                           {-1, 1 + 1e-12},
                           {-3, 1}}};
    source from = source_seeded(63);
    shape_model *model = shape_model_create(lens.vertices, lens.count, CONVEX, NULL);
    size_t concave = 0;
    for (size_t left = 10 + scaled(40); left > 0; left--) {
        const double angle = draw_real(&from, -PI, PI), along = draw_real(&from, -2, 2),
                     across = draw_one_in(&from, 2) ? 2 : draw_real(&from, 0, 3);
        const pose at = {{587654.321, 4141592.653}, {cos(angle), sin(angle)}},
                   beside = {{at.origin.x + along * at.axis.x - across * at.axis.y,
                              at.origin.y + along * at.axis.y + across * at.axis.x},
                             at.axis};
        outline placed;
        assert_true(place_outline(model, at.origin, at.axis, &placed));
        concave += !is_still_convex(&placed);
        assert_true(fabs(contact_of(lens, at, lens, beside, INFINITY).distance - (across - 2)) < 1e-8);
    }
    assert_true(concave > 0);
    shape_model_destroy(model);
}

static pose moved(pose at, segdist_point direction, double length) {
    return (pose){{at.origin.x + direction.x * length, at.origin.y + direction.y * length}, at.axis};
}

TEST(normals_are_gradients_and_depths_are_moves) {
    const drawing kinds[] = {RECTANGLE(CONVEX, -1, -1, 4, 1),
                             {CONVEX, 5, {{0, 2}, {2, 1}, {1, -2}, {-1, -2}, {-3, 1}}}};
    const double step = 1e-7;
    source from = source_seeded(64);
    for (size_t i = 0; i < 4 + scaled(60); i++) {
        const drawing a = kinds[i % 2], b = kinds[i / 2 % 2];
        const double angle = draw_real(&from, -PI, PI), x = draw_real(&from, -6, 6),
                     y = draw_real(&from, -5, 5);
        const pose at = {{x, y}, {cos(angle), sin(angle)}};
        const segdist_contact c = contact_of(a, at, b, UNMOVED, INFINITY);
        const double by_x =
                         contact_of(a, moved(at, xy(1, 0), step), b, UNMOVED, INFINITY).distance - c.distance,
                     by_y =
                         contact_of(a, moved(at, xy(0, 1), step), b, UNMOVED, INFINITY).distance - c.distance;
        assert_true(hypot(by_x / step - c.normal.x, by_y / step - c.normal.y) < 1e-5);
        assert_int_equal(contact_of(a, moved(at, c.normal, -c.distance + 1e-12), b, UNMOVED, 0).segment, -1);
        assert_int_equal(contact_of(a, moved(at, c.normal, -c.distance - 1e-12), b, UNMOVED, 0).segment, 0);
    }
}

/* A few margins apart, where the overlaps along their made-up normals can both be positive. */
TEST(two_points_meet_only_if_they_are_equal) {
    const drawing point = {CONVEX, 1, {{0, 0}}};
    const pose here = {{5e5, 5e6}, {1, 0}};
    assert_true(contact_of(point, here, point, here, 0).distance == 0);
    for (int i = 0; i < 400; i++) {
        const pose near = {{5e5 + 2.4e-7 * cos(i), 5e6 + 2.4e-7 * sin(i)}, {cos(i * 0.37), sin(i * 0.37)}};
        assert_int_equal(contact_of(point, here, point, near, 0).segment, -1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_points_meet_only_if_they_are_equal),
        cmocka_unit_test(reported_faults),
        cmocka_unit_test(reported_faults_with_hulls),
        cmocka_unit_test(touching_is_zero_and_overlap_is_its_depth),
        cmocka_unit_test(points_segments_and_collinear_vertices),
        cmocka_unit_test(a_concave_shape_round_an_obstacle),
        cmocka_unit_test(many_edges_tie),
        cmocka_unit_test(edges_are_named_by_the_vertices_given),
        cmocka_unit_test(a_hull_that_placing_makes_concave),
        cmocka_unit_test(normals_are_gradients_and_depths_are_moves),
    };
    return RUN_TESTS(tests);
}
