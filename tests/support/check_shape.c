#include "check_shape.h"

#include "bounds.h"
#include "report.h"
#include "values.h"

#include <math.h>
#include <stdlib.h>

const segdist_contact blank_contact = {{NAN, NAN}, {NAN, NAN}, {NAN, NAN}, NAN, -1, -1, -1, 0},
                      unmatched_contact = {{NAN, NAN}, {NAN, NAN}, {NAN, NAN}, INFINITY, -1, -1, -1, 0};

bool same_contact(segdist_contact a, segdist_contact b) {
    return same_point(a.on_query, b.on_query) && same_point(a.on_target, b.on_target) &&
           same_point(a.normal, b.normal) && same_bits(a.distance, b.distance) && a.segment == b.segment &&
           a.line == b.line && a.query_segment == b.query_segment && a.reserved == b.reserved;
}

segdist_placements placements_of(const pose *poses, size_t count) {
    return (segdist_placements){{&poses->origin.x, &poses->origin.y, count, sizeof *poses, SEGDIST_F64, 0},
                                {&poses->axis.x, &poses->axis.y, count, sizeof *poses, SEGDIST_F64, 0}};
}

void find_contacts(const obstacles *targets, const segdist_shape *shape, const segdist_placements *at,
                   double max_distance, const segdist_search *search, segdist_contact *out) {
    if (targets->map != NULL) {
        REQUIRE(segdist_index_contact(targets->map->index, shape, at, max_distance, search, out) ==
                SEGDIST_OK);
        return;
    }
    const segdist_shape **others = (const segdist_shape **)new_array(targets->other_count, sizeof(void *));
    for (size_t j = 0; j < targets->other_count; j++) {
        others[j] = targets->others[j]->shape;
    }
    const segdist_placements others_at = placements_of(targets->others_at, targets->other_count);
    REQUIRE(segdist_shape_contact(shape, at, others, &others_at, targets->other_count, max_distance, search,
                                  out) == SEGDIST_OK);
    free((void *)others);
}

static size_t count_of(const obstacles *targets) {
    return targets->map != NULL ? targets->map->count : targets->other_count;
}

static segdist_item name_of(const obstacles *targets, size_t j) {
    return targets->map != NULL ? (segdist_item){targets->map->names[j].segment, targets->map->names[j].line}
                                : (segdist_item){(int32_t)j, (int32_t)j};
}

/* False if the search refuses it. */
static bool read_target(const obstacles *targets, size_t j, const segdist_search *search, outline *out) {
    const segdist_item name = name_of(targets, j);
    if (search != NULL && search->accept != NULL &&
        !search->accept(search->context, 0, name.segment, name.line)) {
        return false;
    }
    if (targets->map != NULL) {
        segment_outline(targets->map->ends[2 * j], targets->map->ends[2 * j + 1], out);
        return true;
    }
    REQUIRE(place_outline(targets->others[j], targets->others_at[j].origin, targets->others_at[j].axis, out));
    return true;
}

static bool is_near_edge(const outline *o, size_t i, segdist_point p, double tolerance) {
    return rough_point_distance(p, o->points[i], o->points[i + 1]).least <= tolerance &&
           oracle_within(oracle_closest(p, o->points[i], o->points[i + 1]).distance_squared, tolerance);
}

static bool is_near_outline(const outline *o, segdist_point p, double tolerance) {
    bool near = false;
    for (size_t i = 0; i < o->edge_count && !near; i++) {
        near = is_near_edge(o, i, p, tolerance);
    }
    return near;
}

static void require_on_named_edge(const outline *own, segdist_contact c, double tolerance) {
    size_t i = 0;
    while (i < own->edge_count && own->numbers[i] != c.query_segment) {
        i++;
    }
    REQUIRE(i < own->edge_count && is_near_edge(own, i, c.on_query, tolerance));
}

static double share_of_magnitude(const outline *a, const outline *b, double share) {
    return share * fmax(a->magnitude, b->magnitude) + 8 * SMALLEST_STEP;
}

/* Whether the contact is that of a vertex and an edge that are exactly nearest. */
static bool is_nearest_pair(const outline *from, const outline *to, exact square, segdist_point on_from,
                            segdist_point on_to, segdist_point normal) {
    exact magnitude = exact_of(fmax(from->magnitude, to->magnitude));
    for (size_t k = 0; k < from->count * to->edge_count; k++) {
        const segdist_point p = from->points[k % from->count], *edge = to->points + k / from->count;
        if (!equal_points(p, on_from)) {
            continue;
        }
        const true_closest closest = oracle_closest(p, edge[0], edge[1]);
        if (exact_compare(closest.distance_squared, square) != 0) {
            continue;
        }
        const exact_point away = exact_minus(exact_point_of(p), closest.place.point);
        exact length = exact_sqrt(square);
        const exact_point unit = {exact_div(away.x, length), exact_div(away.y, length)};
        if (point_error(on_to, closest.place.point, magnitude) < 1e-14 &&
            point_error(normal, unit, exact_of(1)) < 1e-14) {
            return true;
        }
    }
    return false;
}

static void check_apart(const outline *own, const outline *other, exact square, segdist_contact c) {
    require_measure(PAIR_DISTANCE, c.distance, exact_sqrt(square));
    REQUIRE(is_nearest_pair(own, other, square, c.on_query, c.on_target, c.normal) ||
            is_nearest_pair(other, own, square, c.on_target, c.on_query, xy(-c.normal.x, -c.normal.y)));
    require_on_named_edge(own, c, share_of_magnitude(own, other, 1e-14));
}

static void check_common_point(const outline *own, const outline *other, segdist_contact c) {
    const double tolerance = share_of_magnitude(own, other, 1e-14);
    REQUIRE(same_bits(c.distance, 0) && same_point(c.normal, xy(0, 0)) &&
            same_point(c.on_query, c.on_target));
    REQUIRE(oracle_holds(other, c.on_target) || is_near_outline(other, c.on_target, tolerance));
    if (c.query_segment == -1) {
        REQUIRE(oracle_holds(own, c.on_query));
    } else {
        require_on_named_edge(own, c, tolerance);
    }
}

static bool is_within_of(double got, exact truth, double tolerance) {
    return exact_at_most(exact_abs(exact_sub(exact_of(got), truth)), exact_of(tolerance));
}

/* The move is as short as any, and it parts them. */
static void check_depth(const outline *own, const outline *other, segdist_contact c) {
    const double tolerance = share_of_magnitude(own, other, 1e-13) + 24 * SMALLEST_STEP;
    exact depth = oracle_depth(own, other);
    REQUIRE(c.distance < 0 || same_bits(c.distance, 0));
    REQUIRE(is_within_of(-c.distance, depth, tolerance));
    if (is_still_convex(own) && is_still_convex(other)) {
        REQUIRE((c.distance < 0) == (exact_sign(depth) > 0));
    }
    REQUIRE(fabs(hypot(c.normal.x, c.normal.y) - 1) < 1e-14);
    REQUIRE(is_within_of(-c.distance, oracle_overlap(own, other, exact_point_of(c.normal)), tolerance));
    REQUIRE(hypot(c.on_query.x - c.distance * c.normal.x - c.on_target.x,
                  c.on_query.y - c.distance * c.normal.y - c.on_target.y) <= tolerance);
    REQUIRE(is_near_outline(other, c.on_target, tolerance));
    require_on_named_edge(own, c, tolerance);
}

/* A shape that meets must be deeper, as returned when asked for alone, to win against one that meets. */
static void check_deepest(const obstacles *targets, size_t j, const shape_model *model, pose at,
                          segdist_contact c) {
    segdist_contact alone = {.distance = 0};
    if (targets->map == NULL) {
        const segdist_placements one = placements_of(&at, 1);
        find_contacts(&(obstacles){NULL, targets->others + j, targets->others_at + j, 1}, model->shape, &one,
                      0, NULL, &alone);
    }
    REQUIRE(c.distance < alone.distance ||
            (c.distance == alone.distance && c.segment <= name_of(targets, j).segment));
}

/* Checks the contact against the target that it names, and returns their squared distance. */
static exact check_named_target(const obstacles *targets, const outline *own, const segdist_search *search,
                                segdist_contact c) {
    size_t j = 0;
    while (j < count_of(targets) && name_of(targets, j).segment != c.segment) {
        j++;
    }
    outline other;
    REQUIRE(j < count_of(targets) && read_target(targets, j, search, &other));
    REQUIRE(c.line == name_of(targets, j).line && c.reserved == 0);
    REQUIRE(!same_bits(c.normal.x, -0.0) && !same_bits(c.normal.y, -0.0));
    exact square = oracle_outline_square(own, &other, INFINITY);
    if (exact_sign(square) > 0) {
        check_apart(own, &other, square, c);
    } else if (own->convex && other.convex) {
        check_depth(own, &other, c);
    } else {
        check_common_point(own, &other, c);
    }
    return square;
}

segdist_contact check_contact(const obstacles *targets, const shape_model *model, pose at,
                              double max_distance, const segdist_search *search) {
    report_geometry(model->vertices, model->count);
    REPORT_QUERY(model->flags, at.origin.x, at.origin.y, at.axis.x, at.axis.y, max_distance);
    const segdist_placements one = placements_of(&at, 1);
    segdist_contact c;
    find_contacts(targets, model->shape, &one, max_distance, search, &c);
    outline own, other;
    if (!place_outline(model, at.origin, at.axis, &own)) {
        REQUIRE(same_contact(c, blank_contact));
        return c;
    }
    const size_t mark = exact_mark();
    exact best = same_contact(c, unmatched_contact) ? NULL : check_named_target(targets, &own, search, c);
    REQUIRE(best == NULL || oracle_within(best, max_distance));
    const bool any_will_do = best != NULL && search != NULL && (search->flags & SEGDIST_SEARCH_ANY);
    const double enough = best == NULL ? max_distance : fmax(c.distance, 0) * (1 + 1e-14) + 8 * SMALLEST_STEP;
    for (size_t j = 0; j < count_of(targets) && !any_will_do; j++) {
        const size_t inner = exact_mark();
        exact square =
            read_target(targets, j, search, &other) ? oracle_outline_square(&own, &other, enough) : NULL;
        REQUIRE(square == NULL || best != NULL);
        if (square != NULL && exact_sign(square) == 0) {
            check_deepest(targets, j, model, at, c);
        } else if (square != NULL) {
            REQUIRE(exact_compare(best, square) < (c.segment <= name_of(targets, j).segment));
        }
        exact_release(inner);
    }
    exact_release(mark);
    return c;
}

static int32_t accept_only(void *wanted, size_t query, int32_t segment, int32_t line) {
    (void)query;
    (void)line;
    return segment == *(const int32_t *)wanted;
}

void check_contact_batch(const obstacles *targets, const segdist_shape *shape, const laid_out *origins,
                         const laid_out *axes, double max_distance, const refusal *rule) {
    const size_t count = origins->view.count;
    const segdist_search search = search_with(rule);
    segdist_contact *all = NEW_ARRAY(segdist_contact, count + 1), single;
    find_contacts(targets, shape, &(segdist_placements){origins->view, axes->view}, max_distance, &search,
                  all);
    REQUIRE(is_untouched(all + count, sizeof *all));
    for (size_t i = 0; i < count; i++) {
        const pose at = {origins->points[i], axes->view.count > 0 ? layout_point(axes, i) : xy(1, 0)};
        REPORT_QUERY((double)i, at.origin.x, at.origin.y, at.axis.x, at.axis.y, max_distance, rule->flags);
        const segdist_placements one = placements_of(&at, 1);
        refusal own = refusal_for_element(rule, i);
        segdist_search alone = search_with(&own);
        if (rule->flags == SEGDIST_SEARCH_ANY && all[i].segment >= 0) {
            REQUIRE(accept_by_rule(&own, 0, all[i].segment, all[i].line));
            alone = (segdist_search){sizeof alone, 0, accept_only, &all[i].segment};
        }
        find_contacts(targets, shape, &one, max_distance, &alone, &single);
        REQUIRE(same_contact(all[i], single));
    }
    free(all);
}

static int by_segment(const void *a, const void *b) {
    const int32_t x = ((const segdist_item *)a)->segment, y = ((const segdist_item *)b)->segment;
    return (x > y) - (x < y);
}

size_t check_select(const index_model *map, const shape_model *model, double max_distance,
                    const segdist_search *search) {
    report_geometry(model->vertices, model->count);
    REPORT_QUERY(model->flags, max_distance);
    segdist_item *all = NEW_ARRAY(segdist_item, map->count + 1),
                 *some = NEW_ARRAY(segdist_item, map->count + 1);
    size_t total = 0, again = 0, found = 0;
    const segdist_status status =
        segdist_index_select(map->index, model->shape, max_distance, search, map->count, all, &total);
    REQUIRE(status == (total > 0 ? SEGDIST_OK : SEGDIST_NO_MATCH) && total <= map->count);
    REQUIRE(segdist_index_select(map->index, model->shape, max_distance, search, total / 2, some, &again) ==
            status);
    REQUIRE(again == total && is_untouched(all + total, sizeof *all) &&
            is_untouched(some + total / 2, sizeof *some));
    for (size_t i = 0; i < total / 2; i++) {
        REQUIRE(some[i].segment == all[i].segment && some[i].line == all[i].line);
    }
    qsort(all, total, sizeof *all, by_segment);
    outline own, other;
    REQUIRE(place_outline(model, xy(0, 0), xy(1, 0), &own));
    for (size_t j = 0; j < map->count; j++) {
        const size_t mark = exact_mark();
        if (read_target(&(obstacles){.map = map}, j, search, &other) &&
            oracle_outline_square(&own, &other, max_distance) != NULL) {
            REQUIRE(found < total && all[found].segment == map->names[j].segment);
            REQUIRE(all[found++].line == map->names[j].line);
        }
        exact_release(mark);
    }
    REQUIRE(found == total);
    free(some);
    free(all);
    return total;
}
