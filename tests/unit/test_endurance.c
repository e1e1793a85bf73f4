/* Long runs: rays in a closed room, and a million moves in an index. */
#include "harness.h"

#include "index_model.h"
#include "scene.h"
#include "shapes.h"

enum { ROOM_WALLS = 120 };

/* A closed star-shaped room about the origin of the placement. Some walls go straight on at a joint. */
static scene make_room(const placement *where, source *from) {
    scene s = scene_begin(NEAREST, where);
    segdist_point corners[ROOM_WALLS / 3];
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        const double angle = 6 * PI * (double)i / ROOM_WALLS, radius = draw_real(from, 9, 10);
        corners[i] = xy(radius * cos(angle), radius * sin(angle));
    }
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        const segdist_point a = corners[i], b = corners[(i + 1) % COUNT_OF(corners)];
        const segdist_point third = {(2 * a.x + b.x) / 3, (2 * a.y + b.y) / 3},
                            next = {(a.x + 2 * b.x) / 3, (a.y + 2 * b.y) / 3};
        scene_add_segment(&s, a, third);
        scene_add_segment(&s, third, next);
        scene_add_segment(&s, next, b);
    }
    scene_build(&s);
    return s;
}

TEST(no_ray_leaks_out_of_a_closed_room) {
    source from = source_seeded(24);
    for (const placement *where = placements; where < placements + PLACEMENT_COUNT; where++) {
        scene room = make_room(where, &from);
        for (size_t i = 0; i < scaled(20000); i++) {
            const segdist_point start = {where->origin.x + draw_real(&from, -0.1, 0.1), where->origin.y};
            const segdist_point joint = room.ends.points[i % room.ends.count];
            const segdist_point end = {stepped(3 * joint.x - 2 * start.x, draw_integer(&from, -2, 2)),
                                       3 * joint.y - 2 * start.y};
            segdist_impact impact;
            assert_int_equal(segdist_index_cast(room.index, start, end, 0, NULL, &impact), SEGDIST_OK);
            assert_true(fabs(impact.fraction - 1.0 / 3) < 1e-6);
        }
        scene_destroy(&room);
    }
}

/* Both limits include the tree's sketch, its copy in floats, which adds 16 bytes to the 40 of a slot. Without
 * it they would be 150 and 200 bytes a segment. */
TEST(memory_follows_the_count) {
    enum { COUNT = 2000 };
    source from = source_seeded(45);
    segdist_point *ends = make_shape(&from, SCATTERED, COUNT);
    index_model model = index_model_of_pairs(ends, 0, NULL);
    size_t most = 0;
    for (size_t move = 0; move < scaled(1000000) + COUNT;
         move++) { /* each under a number never used before */
        const segdist_point *s = &ends[2 * draw_below(&from, COUNT)];
        assert_int_equal(segdist_index_put(model.index, (int32_t)move * 2000, 0, s[0], s[1]), SEGDIST_OK);
        if (move >= COUNT) {
            assert_int_equal(segdist_index_remove(model.index, (int32_t)(move - COUNT) * 2000), SEGDIST_OK);
        }
        most = segdist_index_memory(model.index) > most ? segdist_index_memory(model.index) : most;
    }
    assert_in_range(most, 1, 200 * COUNT);
    for (size_t move = scaled(1000000); move < scaled(1000000) + COUNT; move++) {
        assert_int_equal(segdist_index_remove(model.index, (int32_t)move * 2000), SEGDIST_OK);
        assert_in_range(segdist_index_memory(model.index), 1,
                        270 * segdist_index_segment_count(model.index) + 16384);
    }
    index_model_destroy(&model);
    free(ends);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_ray_leaks_out_of_a_closed_room),
        cmocka_unit_test(memory_follows_the_count),
    };
    return RUN_TESTS(tests);
}
