/* The guide's recipes for a drawing, soaked in random drawings that are erased and edited as they go.
 * Expected answers come from the oracle, by brute force over the strokes. */
#include "rooms.h"

#include <string.h>

#include "drawing_blocks.h"

enum { CAPACITY = 4000, SIZE = 40 };

/* Half the coordinates are whole, so that ends coincide, segments overlap and rays pass through vertices. */
static segdist_point draw_near(source *from, segdist_point centre, double reach) {
    const double x = centre.x + draw_real(from, -reach, reach);
    const double y = centre.y + draw_real(from, -reach, reach);
    return draw_one_in(from, 2) ? xy(round(x), round(y)) : xy(x, y);
}

static segdist_index *empty_index(void) {
    const segdist_points none = segdist_points_interleaved(NULL, 0);
    segdist_index *index = NULL;
    assert_int_equal(segdist_index_create(&none, &none, NULL, &index), SEGDIST_OK);
    return index;
}

static drawing draw_drawing(source *from, segdist_point site) {
    drawing d = {empty_index(), NEW_ARRAY(stroke, CAPACITY), 0, CAPACITY, 0, 0};
    for (int k = 0; k < 40; k++) {
        segdist_point v[10] = {draw_near(from, site, SIZE)};
        stroke s = {.vertices = v, .count = draw_integer(from, 2, 10)};
        s.half_width = draw_one_in(from, 8) ? 4 : 0.5;
        s.layer = draw_integer(from, 0, 2);
        s.is_filled = draw_one_in(from, 4);
        for (int32_t i = 1; i < s.count; i++) {
            v[i] = s.is_filled && i == s.count - 1 ? v[0] : draw_near(from, v[i - 1], 15);
        }
        assert_int_equal(add_stroke(&d, s), SEGDIST_OK);
    }
    return d;
}

static void destroy(drawing *d) {
    for (int32_t line = 0; line < d->count; line++) {
        remove_stroke(d, line);
    }
    assert_int_equal(segdist_index_segment_count(d->index), 0);
    segdist_index_destroy(d->index);
    free(d->strokes);
}

static void drag_a_stroke(drawing *d, source *from) {
    const int32_t line = draw_integer(from, 0, d->count - 1);
    const segdist_point step = draw_near(from, xy(0, 0), 5);
    for (int32_t i = 0; i < d->strokes[line].count; i++) {
        segdist_point *v = &d->strokes[line].vertices[i];
        *v = xy(v->x + step.x, v->y + step.y);
    }
    assert_int_equal(put_stroke(d, line), SEGDIST_OK);
}

/* Whether a polyline comes within a distance of the segment ab. */
static bool comes_within(const segdist_point *v, int32_t count, segdist_point a, segdist_point b,
                         double distance) {
    bool is_within = false;
    for (int32_t i = 0; i + 1 < count && !is_within; i++) {
        const size_t mark = exact_mark();
        is_within = rough_pair_distance(v[i], v[i + 1], a, b).least <= distance &&
                    oracle_within(oracle_pair(v[i], v[i + 1], a, b).distance_squared, distance);
        exact_release(mark);
    }
    return is_within;
}

/* Counts the crossings of a ray upwards, where the recipe's goes to the right. p is off the ring. */
static bool ring_holds(const segdist_point *v, int32_t count, segdist_point p) {
    bool is_inside = false;
    for (int32_t i = 0; i + 1 < count; i++) {
        const size_t mark = exact_mark();
        if ((v[i].x > p.x) != (v[i + 1].x > p.x)) {
            is_inside ^= oracle_side(p, v[i], v[i + 1]) == (v[i].x > p.x ? 1 : -1);
        }
        exact_release(mark);
    }
    return is_inside;
}

/* Paints the strokes from the bottom up, and returns the last that covers p. */
static int32_t painted_at(const drawing *d, segdist_point p, double slack, bool with_fills) {
    int32_t top = -1;
    for (int32_t layer = 0; layer <= 2; layer++) {
        for (int32_t line = 0; line < d->count; line++) {
            const stroke *s = &d->strokes[line];
            if (s->layer == layer && (comes_within(s->vertices, s->count, p, p, s->half_width + slack) ||
                                      (with_fills && s->is_filled && ring_holds(s->vertices, s->count, p)))) {
                top = line;
            }
        }
    }
    return top;
}

static void pick_while_editing(source *from) {
    const segdist_point site = draw_site(from);
    drawing d = draw_drawing(from, site);
    size_t fills = 0;
    for (int turn = 0; turn < 200; turn++) {
        drag_a_stroke(&d, from);
        const segdist_point p = draw_near(from, site, SIZE);
        if (turn % 20 == 0) {
            assert_int_equal(erase(&d, p, draw_near(from, p, 9), 2), SEGDIST_OK);
        }
        const double slack = draw_integer(from, 0, 2);
        assert_int_equal(pick_stroke(&d, p, slack), painted_at(&d, p, slack, false));
        assert_int_equal(pick_stroke_or_fill(&d, p, slack), painted_at(&d, p, slack, true));
        fills += pick_stroke(&d, p, slack) != pick_stroke_or_fill(&d, p, slack);
    }
    assert_in_range(fills, 0, 150);
    assert_int_equal(pick_stroke_or_fill(&d, xy(NAN, 0), 1), -1);
    destroy(&d);
}

TEST(picking_finds_what_is_painted_on_top) { repeat_trial(pick_while_editing, 2701, 30); }

static void lasso_some(source *from) {
    const segdist_point site = draw_site(from);
    drawing d = draw_drawing(from, site);
    assert_int_equal(erase(&d, xy(site.x - SIZE, site.y), xy(site.x + SIZE, site.y), 3), SEGDIST_OK);
    segdist_item *found = NEW_ARRAY(segdist_item, segdist_index_segment_count(d.index));
    segdist_point ring[1001];
    const int32_t count = draw_one_in(from, 8) ? 1000 : draw_integer(from, 1, 30);
    const double turns = draw_integer(from, 1, 2);
    for (int32_t i = 0; i < count; i++) {
        ring[i] =
            draw_near(from, towards(site, 2 * PI * turns * i / count, 20 + 15 * sin(PI * i / count)), 3);
    }
    ring[count] = ring[0];
    bool touching[CAPACITY];
    bool inside[CAPACITY];
    assert_int_equal(select_by_lasso(&d, ring, (size_t)count + 1, false, found, touching), SEGDIST_OK);
    assert_int_equal(select_by_lasso(&d, ring, (size_t)count + 1, true, found, inside), SEGDIST_OK);
    for (int32_t line = 0; line < d.count; line++) {
        const stroke *s = &d.strokes[line];
        bool crosses = false;
        int32_t held = 0;
        for (int32_t i = 0; i < s->count; i++) {
            crosses =
                crosses || (i > 0 && comes_within(ring, count + 1, s->vertices[i - 1], s->vertices[i], 0));
            held += !crosses && ring_holds(ring, count + 1, s->vertices[i]);
        }
        assert_int_equal(touching[line], crosses || held > 0);
        assert_int_equal(inside[line], !crosses && held > 0 && held == s->count);
    }
    free(found);
    destroy(&d);
}

TEST(a_lasso_selects_what_touches_it_or_lies_inside) { repeat_trial(lasso_some, 2702, 60); }

static bool has_stroke_through(const drawing *d, segdist_point p, const stroke *like) {
    bool has = false;
    for (const stroke *s = d->strokes; s < d->strokes + d->count && !has; s++) {
        has = s->layer == like->layer && s->half_width == like->half_width &&
              comes_within(s->vertices, s->count, p, p, 1e-6);
    }
    return has;
}

/* No ink is left under the eraser's path, and every part of a stroke that was clear of it is still there. */
static void drag_an_eraser(source *from) {
    enum { MOVES = 30 };
    const segdist_point site = draw_site(from);
    source same = *from;
    drawing before = draw_drawing(&same, site);
    drawing d = draw_drawing(from, site);
    const double radius = draw_integer(from, 0, 4);
    segdist_point path[MOVES + 1] = {draw_near(from, site, SIZE / 2.0)};
    for (int i = 0; i < MOVES; i++) {
        path[i + 1] = draw_one_in(from, 4) ? path[i] : draw_near(from, path[i], 8);
        assert_int_equal(erase(&d, path[i], path[i + 1], radius), SEGDIST_OK);
    }
    size_t segments = 0;
    for (const stroke *s = d.strokes; s < d.strokes + d.count; s++) {
        for (int32_t i = 0; i + 1 < s->count; i++, segments++) {
            assert_true(s->is_filled || !comes_within(path, MOVES + 1, s->vertices[i], s->vertices[i + 1],
                                                      radius + s->half_width - 1e-6));
        }
    }
    assert_int_equal(segdist_index_segment_count(d.index), segments);
    for (const stroke *s = before.strokes; s < before.strokes + before.count; s++) {
        for (int32_t k = 0; k < 4 * (s->count - 1); k++) {
            const segdist_point p = point_at(s->vertices + k / 4, k % 4 / 3.0);
            const bool is_kept =
                s->is_filled || !comes_within(path, MOVES + 1, p, p, radius + s->half_width + 1e-6);
            assert_true(!is_kept || has_stroke_through(&d, p, s));
        }
    }
    assert_int_equal(erase(&d, site, xy(NAN, 0), 1), SEGDIST_ERROR_NOT_FINITE);
    destroy(&before);
    destroy(&d);
}

TEST(an_eraser_takes_all_that_it_covers_and_no_more) { repeat_trial(drag_an_eraser, 2703, 20); }

/* Sets the least distance of each kind of thing to snap to. */
static void measure_snaps(const drawing *d, segdist_point p, double radius, int32_t dragged,
                          double least[TO_END + 1]) {
    const segdist_point *near[CAPACITY];
    size_t count = 0;
    for (int32_t line = 0; line < d->count; line++) {
        const stroke *s = &d->strokes[line];
        for (const segdist_point *v = s->vertices; line != dragged && v + 1 < s->vertices + s->count; v++) {
            least[TO_END] = fmin(least[TO_END], fmin(gap_between(p, s->vertices[0]),
                                                     gap_between(p, s->vertices[s->count - 1])));
            least[TO_NEAREST] = fmin(least[TO_NEAREST], rough_point_distance(p, v[0], v[1]).most);
            near[count] = v;
            count += comes_within(v, 2, p, p, radius);
        }
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < count; j++) {
            const segdist_point *u = near[i];
            const segdist_point *v = near[j];
            if (u != v && u + 1 != v && v + 1 != u && comes_within(u, 2, v[0], v[1], 0)) {
                const size_t mark = exact_mark();
                const exact_point at = oracle_pair(u[0], u[1], v[0], v[1]).on_ab.point;
                least[TO_CROSSING] =
                    fmin(least[TO_CROSSING], gap_between(p, xy(exact_round(at.x), exact_round(at.y))));
                exact_release(mark);
            }
        }
    }
}

TEST(the_cursor_snaps_to_the_best_kind_and_the_nearest_of_it) {
    source from = source_seeded(2704);
    size_t kinds[TO_END + 1] = {0};
    for (size_t round = 0; round < scaled(20); round++) {
        const segdist_point site = draw_site(&from);
        drawing d = draw_drawing(&from, site);
        for (int turn = 0; turn < 200; turn++) {
            const segdist_point p = draw_near(&from, site, SIZE);
            const double radius = draw_real(&from, 1, 4);
            const int32_t dragged = pick_stroke(&d, p, turn % 2 ? 1 : NAN);
            double least[] = {0, INFINITY, INFINITY, INFINITY};
            measure_snaps(&d, p, radius, dragged, least);
            int kind = TO_END;
            while (least[kind] > radius) {
                kind--;
            }
            const snap got = snap_cursor(&d, p, radius, dragged);
            assert_int_equal(got.kind, kind);
            assert_true(fabs(gap_between(p, got.point) - least[kind]) < 1e-6);
            kinds[kind]++;
        }
        destroy(&d);
    }
    assert_true(kinds[NO_SNAP] > 0 && kinds[TO_NEAREST] > 0 && kinds[TO_CROSSING] > 0 && kinds[TO_END] > 0);
}

/* Makes a curve's point by de Casteljau's steps, or for a degree of 0 an ellipse's from (radii, (angle, 0)).
 */
static segdist_point curve_at(const segdist_point control[4], int degree, double t) {
    if (degree == 0) {
        return xy(control[0].x * cos(t * control[1].x), control[0].y * sin(t * control[1].x));
    }
    REQUIRE(degree <= 3);
    segdist_point p[4] = {control[0], control[1], control[2], control[3]};
    for (int left = degree; left > 0; left--) {
        for (int i = 0; i < left; i++) {
            p[i] = point_at(p + i, t);
        }
    }
    return p[0];
}

/* The bound must also be nearly reached, or the steps are needlessly fine. */
TEST(flattened_curves_stay_within_the_error) {
    source from = source_seeded(2705);
    double worst[4] = {0};
    for (int round = 0; round < 400; round++) {
        const int degree = round % 4;
        segdist_point control[4];
        for (int i = 0; i < 4; i++) {
            control[i] = draw_near(&from, xy(0, 0), degree == 0 && i == 1 ? 7 : 100);
        }
        const double error = pow(10, draw_real(&from, -2, 2));
        const int32_t steps =
            degree == 0 ? steps_for_arc(fmax(fabs(control[0].x), fabs(control[0].y)), control[1].x, error)
                        : steps_for_bezier(control, degree, error);
        for (int32_t k = 0; k < 8 * steps; k++) {
            const double first = floor(k / 8.0);
            const rough_distance off = rough_point_distance(curve_at(control, degree, k / 8.0 / steps),
                                                            curve_at(control, degree, first / steps),
                                                            curve_at(control, degree, (first + 1) / steps));
            worst[degree] = fmax(worst[degree], off.most / error);
        }
    }
    for (int degree = 0; degree < 4; degree++) {
        assert_true(worst[degree] <= 1 && (degree == 1 || worst[degree] > 0.8));
    }
}

/* A door on a hinge near the wall swings until it is stopped, and then swings back. */
static void swing_a_door(source *from) {
    const segdist_point site = draw_site(from);
    const room r = draw_room(from, site, 12, 8);
    segdist_index *movers = empty_index();
    const double radius = draw_real(from, 0.3, 1.5);
    const segdist_point hinge = towards(site, PI, 4);
    double angle = -1.5;
    double step = draw_real(from, 0.1, 0.45) * radius / 12;
    segdist_point at = towards(site, draw_real(from, -1, 1), 1);
    size_t pushes = 0;
    for (int frame = 0; frame < 600; frame++) {
        const segdist_point tip = towards(hinge, angle + step, 12);
        const segdist_point before = at;
        assert_int_equal(segdist_index_put(movers, 0, 0, hinge, tip), SEGDIST_OK);
        if (!push_disc_out(r.walls, movers, &at, radius)) {
            /* Only a wall can wedge it. */
            assert_true(equal_points(at, before) && clearance_of(&r, at, at) < 2 * radius);
            step = -step;
            continue;
        }
        angle += step;
        pushes += !equal_points(at, before);
        assert_true(is_in_room(&r, at) && clearance_of(&r, at, at) > radius);
        assert_true(rough_point_distance(at, hinge, tip).most > radius);
        assert_false(comes_within((const segdist_point[]){before, at}, 2, hinge, tip, 0));
    }
    assert_true(pushes > 0 || fabs(step) * 600 < 2);
    assert_false(push_disc_out(r.walls, movers, &(segdist_point){NAN, 0}, radius));
    segdist_index_destroy(movers);
    segdist_index_destroy(r.walls);
}

TEST(a_door_pushes_a_disc_and_never_through_a_wall) { repeat_trial(swing_a_door, 2706, 100); }

TEST(a_stroke_that_shrinks_leaves_no_ink_behind) {
    drawing d = {empty_index(), NEW_ARRAY(stroke, CAPACITY), 0, CAPACITY, 0, 0};
    segdist_point v[] = {{0, 50}, {10, 50}, {20, 50}, {30, 50}};
    assert_int_equal(add_stroke(&d, (stroke){v, 4, 0.5, 0, false}), SEGDIST_OK);
    d.strokes[0].count = 2;
    assert_int_equal(put_stroke(&d, 0), SEGDIST_OK);
    assert_int_equal(segdist_index_segment_count(d.index), 1);
    assert_int_equal(pick_stroke(&d, xy(8, 50), 0), 0);
    assert_int_equal(pick_stroke(&d, xy(18, 50), 0), -1);
    destroy(&d);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stroke_that_shrinks_leaves_no_ink_behind),
        cmocka_unit_test(picking_finds_what_is_painted_on_top),
        cmocka_unit_test(a_lasso_selects_what_touches_it_or_lies_inside),
        cmocka_unit_test(an_eraser_takes_all_that_it_covers_and_no_more),
        cmocka_unit_test(the_cursor_snaps_to_the_best_kind_and_the_nearest_of_it),
        cmocka_unit_test(flattened_curves_stay_within_the_error),
        cmocka_unit_test(a_door_pushes_a_disc_and_never_through_a_wall),
    };
    return RUN_TESTS(tests);
}
