/* Small inputs that other point-in-polygon tests have got wrong. The answers are from rational arithmetic. */
#include "harness.h"

#include "check_region.h"

enum { OUTSIDE = SEGDIST_OUTSIDE, INSIDE = SEGDIST_INSIDE, BOUNDARY = SEGDIST_BOUNDARY };

typedef struct known_fault {
    const char *name;
    segdist_point vertices[12];
    size_t first_ring, count;
    segdist_point p;
    int32_t where[2]; /* even-odd, then nonzero */
    double distance;
} known_fault;

/* clang-format off */
static const known_fault faults[] = {
    {"ray through a vertex",
     {{0, 0}, {3, -1}, {4, 1}, {1, 2}, {0, 0}}, 5, 5, {2, 0}, {INSIDE, INSIDE}, 0.6324555320336759},
    {"ray through a vertex",
     {{-1, 0}, {0, -1}, {1, 0}, {0, 1}, {-1, 0}}, 5, 5, {0, 0}, {INSIDE, INSIDE}, 0.7071067811865476},
    {"slanted ray along an edge",
     {{0, 0}, {0, 1}, {1, 2}, {1, 99}, {100, 0}}, 5, 5, {3, 4}, {INSIDE, INSIDE}, 2},
    {"point level with a horizontal edge",
     {{0, 50}, {50, 50}, {50, 0}, {100, 0}, {100, 100}, {0, 100}, {0, 50}},
     7, 7, {55, 50}, {INSIDE, INSIDE}, 5},
    {"point far from a shared border misplaced",
     {{50, 50}, {50, 1130}, {1268.352295, 1130}, {1105.720703, 50}},
     4, 4, {455, 374}, {INSIDE, INSIDE}, 324},
    {"point far from a shared border misplaced",
     {{1268.352295, 1130}, {1970, 1130}, {1970, 50}, {1105.720703, 50}},
     4, 4, {455, 374}, {OUTSIDE, OUTSIDE}, 691.7115911692312},
    {"point on the line of an edge but past its end",
     {{0, 0}, {4, 0}, {1, 1}, {2, 2}, {0, 2}, {0, 1}, {-1, 4}, {0, 0}},
     8, 8, {3, 3}, {OUTSIDE, OUTSIDE}, 1.4142135623730951},
    {"boundary answer depends on the edge or the direction",
     {{-42, -42}, {42, -42}, {42, 42}, {-42, 42}}, 4, 4, {-42, 0}, {BOUNDARY, BOUNDARY}, 0},
    {"boundary answer depends on the edge or the direction",
     {{5, 5}, {5, 10}, {10, 10}, {10, 5}}, 4, 4, {5, 7}, {BOUNDARY, BOUNDARY}, 0},
    {"boundary answer depends on the edge or the direction",
     {{5, 5}, {10, 5}, {10, 10}, {5, 10}}, 4, 4, {5, 7}, {BOUNDARY, BOUNDARY}, 0},
    {"boundary answer depends on the edge or the direction",
     {{-13, -10}, {-15, -10}, {-14, -8.5}, {-13, -8.5}}, 4, 4, {-13, -9}, {BOUNDARY, BOUNDARY}, 0},
    {"rightmost vertex missed by a half-open test",
     {{0, 0}, {3, 1}, {0, 2}}, 3, 3, {3, 1}, {BOUNDARY, BOUNDARY}, 0},
    {"border shared by two polygons",
     {{0, -1}, {1, -1}, {1, 1}, {0, 1}}, 4, 4, {0, 0}, {BOUNDARY, BOUNDARY}, 0},
    {"point in a hole called inside",
     {{-180, -90}, {-180, 90}, {180, 90}, {180, -90}, {0, -34}, {0.2, 89}, {-78, 89}, {-78, -34}},
     4, 8, {-50, 0}, {OUTSIDE, OUTSIDE}, 28},
    {"false edge joins shell and hole",
     {{0, 0}, {10, 0}, {10, 10}, {0, 10}, {4, 6}, {6, 6}, {6, 4}, {4, 4}},
     4, 8, {1, 5}, {INSIDE, INSIDE}, 1},
    {"false edge joins shell and hole",
     {{0, 0}, {10, 0}, {10, 10}, {0, 10}, {4, 6}, {6, 6}, {6, 4}, {4, 4}},
     4, 8, {5, 5}, {OUTSIDE, OUTSIDE}, 1},
    {"signed distance loses its sign when there is a hole",
     {{0, 0}, {10, 0}, {10, 10}, {0, 10}, {4, 6}, {6, 6}, {6, 4}, {4, 4}},
     4, 8, {4.5, 5}, {OUTSIDE, OUTSIDE}, 0.5},
    {"overlapping rings follow neither fill rule",
     {{0, 0}, {4, 0}, {4, 4}, {0, 4}, {2, 2}, {6, 2}, {6, 6}, {2, 6}}, 4, 8, {3, 3}, {OUTSIDE, INSIDE}, 1},
    {"point on the edge of a hole",
     {{-50, -50}, {50, -50}, {50, 50}, {-50, 50}, {-25, -25}, {25, -25}, {25, 25}, {-25, 25}},
     4, 8, {-25, 0}, {BOUNDARY, BOUNDARY}, 0},
    {"unclosed ring", {{0, 2}, {2, 2}, {2, 0}}, 3, 3, {0.5, 0.5}, {OUTSIDE, OUTSIDE}, 0.7071067811865476},
    {"repeated vertex puts every point on the boundary",
     {{0, 0}, {0, 1}, {0, 1}, {1, 1}, {1, 0}, {0, 0}},
     6, 6, {2, 2}, {OUTSIDE, OUTSIDE}, 1.4142135623730951},
    {"repeated vertex puts every point on the boundary",
     {{0, 0}, {0, 1}, {0, 1}, {1, 1}, {1, 0}, {0, 0}}, 6, 6, {0.5, 0.5}, {INSIDE, INSIDE}, 0.5},
    {"ring that overlaps itself",
     {{10, 60}, {75, 60}, {80, 30}, {55, 30}, {50, 90}, {40, 90}, {30, 10}, {100, 10}, {90, 120}, {20, 120}, {10, 60}},
     11, 11, {65, 45}, {OUTSIDE, OUTSIDE}, 11.211139780254896},
    {"winding number of two",
     {{0, 10}, {6, -8}, {-10, 3}, {10, 3}, {-6, -8}}, 5, 5, {0, 0}, {OUTSIDE, INSIDE}, 3},
    {"sign of a margin follows ring direction",
     {{10, 10}, {90, 90}, {90, 10}, {10, 90}}, 4, 4, {80, 50}, {INSIDE, INSIDE}, 10},
    {"sign of a margin follows ring direction",
     {{10, 10}, {90, 90}, {90, 10}, {10, 90}}, 4, 4, {50, 50}, {BOUNDARY, BOUNDARY}, 0},
    {"cross product overflows 32 bits",
     {{0, 0}, {100000, 0}, {0, 100000}}, 3, 3, {40000, 40000}, {INSIDE, INSIDE}, 14142.13562373095},
    {"floating-point coordinates near an edge",
     {{0, 0}, {1, 0}, {0, 1}}, 3, 3, {0.25, 0.25}, {INSIDE, INSIDE}, 0.25},
    {"floating-point coordinates near an edge",
     {{0, 0}, {1, 0}, {0, 1}}, 3, 3, {0.3, 0.7}, {INSIDE, INSIDE}, 3.925231146709438e-17},
};
/* clang-format on */

/* Each ring runs the other way in the odd variants, and x and y change places in the upper ones. */
static polygons variant_of(const known_fault *fault, unsigned variant) {
    polygons set = {0};
    for (size_t i = 0; i < fault->count; i++) {
        const size_t first = i < fault->first_ring ? 0 : fault->first_ring;
        const size_t last = (i < fault->first_ring ? fault->first_ring : fault->count) - 1;
        const segdist_point v = fault->vertices[variant % 2 ? first + last - i : i];
        add_vertex(&set, variant / 2 ? xy(v.y, v.x) : v);
        if (i == last) {
            end_ring(&set);
        }
    }
    end_polygon(&set);
    return set;
}

TEST(each_is_answered_rightly_however_it_is_turned) {
    for (const known_fault *fault = faults; fault < faults + COUNT_OF(faults); fault++) {
        for (unsigned variant = 0; variant < 8; variant++) {
            const uint32_t flags = variant / 4;
            const segdist_point p = variant % 4 / 2 ? xy(fault->p.y, fault->p.x) : fault->p;
            polygons set = variant_of(fault, variant % 4);
            const region_model model = region_model_of(&set, flags, NULL);
            segdist_signed_distance found;
            assert_int_equal(segdist_region_distance(model.region, p, INFINITY, &found), SEGDIST_OK);
            const double truth = fault->where[flags] == OUTSIDE ? fault->distance : -fault->distance;
            if (found.where != fault->where[flags] ||
                fabs(found.distance - truth) > 2e-15 * fault->distance) {
                fail_msg("%s, variant %u", fault->name, variant);
            }
            for (int i = 0; i < 9; i++) {
                check_signed_distance(&model, xy(stepped(p.x, i / 3 - 1), stepped(p.y, i % 3 - 1)), INFINITY);
            }
            segdist_region_destroy(model.region);
            polygons_destroy(&set);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_is_answered_rightly_however_it_is_turned)};
    return RUN_TESTS(tests);
}
