/* Long runs: rays and a sliding disc in a closed room, and a million moves in an index. */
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

/* The guide's recipe. */
static segdist_point move_and_slide(const segdist_index *walls, segdist_point at, segdist_point step,
                                    double radius) {
    const segdist_search sliding = {sizeof sliding, SEGDIST_SEARCH_SLIDING, NULL, NULL};
    for (int turn = 0; turn < 4; turn++) {
        const segdist_point to = {at.x + step.x, at.y + step.y};
        segdist_impact hit;
        if (segdist_index_cast(walls, at, to, radius, &sliding, &hit) != SEGDIST_OK) {
            return to;
        }
        at = xy(at.x + hit.fraction * step.x, at.y + hit.fraction * step.y);
        const double into = step.x * hit.normal.x + step.y * hit.normal.y, left = 1 - hit.fraction;
        step = xy(left * (step.x - into * hit.normal.x), left * (step.y - into * hit.normal.y));
    }
    return at;
}

/* It is pushed round the room and a little outwards, so it is against a wall nearly all the time. */
TEST(a_sliding_disc_neither_sticks_nor_passes_through) {
    source from = source_seeded(25);
    for (const placement *where = placements; where < placements + PLACEMENT_COUNT;
         where += PLACEMENT_COUNT - 1) {
        scene room = make_room(where, &from);
        const double radius = 0.5, speed = 0.05;
        segdist_point at = {where->origin.x + 8, where->origin.y};
        size_t touching = 0;
        for (size_t i = 0; i < scaled(100000); i++) {
            const double heading = atan2(at.y - where->origin.y, at.x - where->origin.x) + 1.2;
            const segdist_point next =
                move_and_slide(room.index, at, xy(speed * cos(heading), speed * sin(heading)), radius);
            segdist_hit nearest;
            assert_int_equal(segdist_index_nearest_to_segment(room.index, at, next, INFINITY, &nearest),
                             SEGDIST_OK);
            assert_true(nearest.distance >
                        radius - speed / 10); /* a chord cuts a corner that the disc went round */
            assert_int_equal(segdist_index_nearest(room.index, next, INFINITY, &nearest), SEGDIST_OK);
            assert_true(nearest.distance > radius - 1e-4);
            assert_true(hypot(next.x - at.x, next.y - at.y) > speed / 10);
            touching += nearest.distance < radius + 1e-6;
            at = next;
        }
        assert_true(touching + 100 > scaled(100000) / 3);
        scene_destroy(&room);
    }
}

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
        cmocka_unit_test(a_sliding_disc_neither_sticks_nor_passes_through),
        cmocka_unit_test(memory_follows_the_count),
    };
    return RUN_TESTS(tests);
}
