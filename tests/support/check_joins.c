#include "check_joins.h"

#include "bounds.h"
#include "check_shape.h"
#include "report.h"
#include "trial_sizes.h"
#include "trials.h"
#include "values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A line's edges start at the vertices from `first` to before `end`. `step` is 0 for a line of one vertex. */
typedef struct edge_range {
    const segdist_point *vertices;
    size_t first, end, step;
} edge_range;

static edge_range edges_of(polylines lines, size_t line) {
    const size_t first = lines.offsets ? (size_t)lines.offsets[line] : line;
    const size_t end = lines.offsets ? (size_t)lines.offsets[line + 1] : line + 1;
    const size_t step = end - first > 1;
    return (edge_range){lines.vertices->points, first, end - step, step};
}

static rough_distance rough_between(edge_range edges, size_t v, const segdist_point *ends) {
    return rough_pair_distance(edges.vertices[v], edges.vertices[v + edges.step], ends[0], ends[1]);
}

static true_pair true_between(edge_range edges, size_t v, const segdist_point *ends) {
    return oracle_pair(edges.vertices[v], edges.vertices[v + edges.step], ends[0], ends[1]);
}

/* The least squared distance to the model's segments from `first` to before `end`, or NULL if there is no
 * pair. *nearest is the first of them at that distance. */
static exact least_square(const index_model *model, edge_range edges, size_t first, size_t end,
                          size_t *nearest) {
    double most = INFINITY;
    for (size_t i = first; i < end; i++) {
        for (size_t v = edges.first; v < edges.end; v++) {
            most = fmin(most, rough_between(edges, v, &model->ends[2 * i]).most);
        }
    }
    exact least = NULL;
    for (size_t i = first; i < end && !(least && exact_sign(least) == 0); i++) {
        for (size_t v = edges.first; v < edges.end; v++) {
            if (rough_between(edges, v, &model->ends[2 * i]).least > most) {
                continue;
            }
            exact square = true_between(edges, v, &model->ends[2 * i]).distance_squared;
            if (!least || exact_compare(square, least) < 0) {
                least = square;
                *nearest = i;
            }
        }
    }
    return least;
}

static bool is_near_segment(segdist_point p, const segdist_point *ends, size_t step, double slack) {
    return oracle_within(oracle_closest(p, ends[0], ends[step]).distance_squared, slack);
}

/* The contact's edge must be at the least distance, with a closest pair of points and their direction. */
static void check_contact_points(edge_range edges, const segdist_point *ends, exact square,
                                 segdist_contact got) {
    const size_t v = (size_t)got.query_segment;
    REQUIRE(got.query_segment >= 0 && v >= edges.first && v < edges.end && got.reserved == 0);
    const true_pair truth = true_between(edges, v, ends);
    REQUIRE(exact_compare(truth.distance_squared, square) == 0);
    exact distance = exact_sqrt(square);
    require_measure(PAIR_DISTANCE, got.distance, distance);
    const double magnitude =
        fmax(largest_magnitude(ends, 2), largest_magnitude(&edges.vertices[v], edges.step + 1));
    const double slack = 1e-14 * magnitude + 4 * SMALLEST_STEP;
    REQUIRE(is_near_segment(got.on_query, &edges.vertices[v], edges.step, slack));
    REQUIRE(is_near_segment(got.on_target, ends, 1, slack));
    if (exact_sign(square) == 0) {
        REQUIRE(same_point(got.on_query, got.on_target) && same_point(got.normal, xy(0, 0)));
        return;
    }
    exact apart =
        exact_sqrt(exact_distance_squared(exact_point_of(got.on_query), exact_point_of(got.on_target)));
    REQUIRE(exact_at_most(exact_abs(exact_sub(apart, distance)), exact_of(2 * slack)));
    const exact_point gap = exact_minus(truth.on_ab.point, truth.on_cd.point);
    const exact_point normal = {exact_div(gap.x, distance), exact_div(gap.y, distance)};
    REQUIRE(point_error(got.normal, normal, exact_of(1)) < 1e-14);
}

static bool has_bad_vertex(edge_range edges) {
    for (size_t v = edges.first; v < edges.end + edges.step; v++) {
        if (!(fabs(edges.vertices[v].x) <= COORDINATE_LIMIT &&
              fabs(edges.vertices[v].y) <= COORDINATE_LIMIT)) {
            return true;
        }
    }
    return false;
}

static void check_line_contact(const index_model *kept, edge_range edges, double max_distance, bool any,
                               segdist_contact got) {
    if (has_bad_vertex(edges)) {
        REQUIRE(same_contact(got, blank_contact));
        return;
    }
    size_t nearest = 0;
    exact square = least_square(kept, edges, 0, kept->count, &nearest);
    if (!square || !oracle_within(square, max_distance)) {
        REQUIRE(same_contact(got, unmatched_contact));
        return;
    }
    if (any) {
        size_t found = 0;
        while (found < kept->count && kept->names[found].segment != got.segment) {
            found++;
        }
        REQUIRE(found < kept->count);
        square = least_square(kept, edges, found, found + 1, &nearest);
        REQUIRE(oracle_within(square, max_distance));
    }
    REQUIRE(got.segment == kept->names[nearest].segment && got.line == kept->names[nearest].line);
    check_contact_points(edges, &kept->ends[2 * nearest], square, got);
}

segdist_contact check_nearest_to_lines(const index_model *model, polylines lines, double max_distance,
                                       const refusal *rule) {
    const segdist_search search = search_with(rule);
    segdist_contact *got = NEW_ARRAY(segdist_contact, lines.count + 1);
    REQUIRE(segdist_index_nearest_to_lines(model->index, &lines.vertices->view, lines.offsets, lines.count,
                                           max_distance, &search, got) == SEGDIST_OK);
    REQUIRE(is_untouched(&got[lines.count], sizeof *got));
    for (size_t line = 0; line < lines.count; line++) {
        REPORT_QUERY((double)line, max_distance, rule->flags, rule->eighths);
        const size_t mark = exact_mark();
        index_model kept = index_model_accepted(model, &search, line);
        check_line_contact(&kept, edges_of(lines, line), max_distance, rule->flags & SEGDIST_SEARCH_ANY,
                           got[line]);
        index_model_forget(&kept);
        exact_release(mark);
    }
    const segdist_contact first = lines.count > 0 ? got[0] : unmatched_contact;
    free(got);
    return first;
}

static bool is_pair_within(edge_range edges, size_t v, const segdist_point *ends, double max_distance) {
    const rough_distance rough = rough_between(edges, v, ends);
    if (rough.least > max_distance || rough.most <= max_distance) {
        return rough.most <= max_distance;
    }
    const size_t mark = exact_mark();
    const bool within = oracle_within(true_between(edges, v, ends).distance_squared, max_distance);
    exact_release(mark);
    return within;
}

static int compare_matches(const void *a, const void *b) { return memcmp(a, b, sizeof(segdist_match)); }

/* Lists the true matches in the order of their bytes, each once, and returns their count. */
static size_t list_true_matches(const index_model *model, polylines lines, double max_distance,
                                const segdist_search *search, segdist_match *truth) {
    const bool distinct = search->flags & SEGDIST_SEARCH_DISTINCT_LINES;
    size_t count = 0;
    for (size_t line = 0; line < lines.count; line++) {
        index_model kept = index_model_accepted(model, search, line);
        const edge_range edges = edges_of(lines, line);
        for (size_t i = 0; i < kept.count; i++) {
            for (size_t v = edges.first; v < edges.end; v++) {
                if (is_pair_within(edges, v, &kept.ends[2 * i], max_distance)) {
                    truth[count++] =
                        (segdist_match){distinct ? -1 : (int32_t)v, (int32_t)line,
                                        distinct ? -1 : kept.names[i].segment, kept.names[i].line};
                }
            }
        }
        index_model_forget(&kept);
    }
    qsort(truth, count, sizeof *truth, compare_matches);
    size_t unique = 0;
    for (size_t i = 0; i < count; i++) {
        if (unique == 0 || compare_matches(&truth[unique - 1], &truth[i]) != 0) {
            truth[unique++] = truth[i];
        }
    }
    return unique;
}

/* Asks with that capacity, and checks the total and that nothing else is written. The result is for free().
 */
static segdist_match *joined(const index_model *model, polylines lines, double max_distance,
                             const segdist_search *search, size_t capacity, size_t true_total) {
    segdist_match *got = NEW_ARRAY(segdist_match, capacity + 1);
    size_t total = SIZE_MAX;
    const segdist_status status =
        segdist_index_join(model->index, &lines.vertices->view, lines.offsets, lines.count, max_distance,
                           search, capacity, got, &total);
    REQUIRE(total == true_total && status == (total > 0 ? SEGDIST_OK : SEGDIST_NO_MATCH));
    const size_t stored = total < capacity ? total : capacity;
    REQUIRE(is_untouched(got + stored, (capacity + 1 - stored) * sizeof *got));
    return got;
}

size_t check_join(const index_model *model, polylines lines, double max_distance, const refusal *rule) {
    REPORT_QUERY(max_distance, rule->flags, rule->eighths);
    const segdist_search search = search_with(rule);
    segdist_match *truth = NEW_ARRAY(segdist_match, model->count * lines.vertices->view.count);
    const size_t total = list_true_matches(model, lines, max_distance, &search, truth);
    segdist_match *all = joined(model, lines, max_distance, &search, total + 2, total);
    segdist_match *some = joined(model, lines, max_distance, &search, total / 2, total);
    REQUIRE(memcmp(all, some, total / 2 * sizeof *all) == 0);
    for (size_t i = 1; i < total; i++) {
        REQUIRE(all[i - 1].query_line <= all[i].query_line);
    }
    qsort(all, total, sizeof *all, compare_matches);
    REQUIRE(memcmp(all, truth, total * sizeof *all) == 0);
    free(some);
    free(all);
    free(truth);
    return total;
}

enum { MOST_LINES = 4, MOST_LINE_VERTICES = 50 };

/* Draws lines that follow the points in order or jump among the last few, which no index segment need share.
 * Some are rings. Returns their count. */
static size_t draw_polylines(source *from, const segdist_point *points, size_t count, segdist_point *vertices,
                             int32_t *offsets) {
    const size_t line_count = 1 + draw_below(from, MOST_LINES);
    vertices[0] = points[0];
    offsets[0] = (int32_t)draw_below(from, 2);
    for (size_t line = 0; line < line_count; line++) {
        const size_t size = draw_below(from, draw_one_in(from, 10) ? MOST_LINE_VERTICES : 6);
        const bool follows = draw_one_in(from, 3);
        const size_t start = draw_below(from, count);
        segdist_point *own = vertices + offsets[line];
        for (size_t i = 0; i < size; i++) {
            own[i] = points[follows ? (start + i) % count : count - 1 - draw_below(from, QUERY_COUNT)];
        }
        if (size > 2 && draw_one_in(from, 3)) {
            own[size - 1] = own[0];
        }
        offsets[line + 1] = offsets[line] + (int32_t)size;
    }
    return line_count;
}

static refusal draw_rule(source *from, uint32_t flag) {
    static const uint32_t eighths[] = {0, 0, 0, 0, 1, 4, 7, 8};
    const uint32_t flags = draw_one_in(from, 3) ? flag : 0;
    return (refusal){flags, DRAW_FROM(from, eighths), 0};
}

void check_drawn_joins(index_model *model, source *from, const segdist_point *points, size_t count) {
    for (size_t left = draw_one_in(from, 6) ? 20 : 0; left > 0; left--) {
        draw_edit(model, from, points, count, 3);
    }
    segdist_point vertices[MOST_LINES * MOST_LINE_VERTICES];
    int32_t offsets[MOST_LINES + 1];
    const size_t line_count = draw_polylines(from, points, count, vertices, offsets);
    const bool are_points = draw_one_in(from, 8);
    const size_t vertex_count = are_points && offsets[line_count] > 6 ? 6 : (size_t)offsets[line_count];
    laid_out stored = draw_layout(from, vertices, vertex_count);
    const polylines lines = {&stored, are_points ? NULL : offsets, are_points ? vertex_count : line_count};

    const refusal filter = draw_rule(from, 0);
    const double distance = check_nearest_to_lines(model, lines, INFINITY, &filter).distance;
    const refusal joining = draw_rule(from, SEGDIST_SEARCH_DISTINCT_LINES);
    (void)check_join(model, lines, draw_limit(from, distance), &joining);
    layout_destroy(&stored);

    spoil_points(from, COORDINATE_LIMIT, 30, vertices, vertex_count);
    stored = layout_create(vertices, vertex_count, 0, GUARD_AFTER);
    const refusal searching = draw_rule(from, SEGDIST_SEARCH_ANY);
    (void)check_nearest_to_lines(model, lines, draw_limit(from, distance), &searching);
    layout_destroy(&stored);
}

void check_path_at(const path_model *model, double s) {
    REPORT_QUERY(s);
    segdist_frenet got;
    REQUIRE(segdist_path_at(model->path, s, &got) == SEGDIST_OK);
    const size_t mark = exact_mark();
    const double length = segdist_path_length(model->path);
    const uint32_t flags = s < 0 ? SEGDIST_BEFORE_START : s > length ? SEGDIST_PAST_END : 0;
    REQUIRE(got.flags == (model->closed ? 0 : flags) && same_bits(got.distance, 0) && same_bits(got.l, 0));
    if (model->closed && length > 0) {
        const double rounded = exact_round(wrapped(model, s));
        REQUIRE(same_bits(got.s, rounded < length ? rounded + 0.0 : 0));
    } else {
        REQUIRE(same_bits(got.s, fmin(fmax(s, 0), length) + 0.0));
    }

    const model_segment *own = model->segments;
    const model_segment *last = own + model->count - 1;
    while (own < last && own->index != got.segment) {
        own++;
    }
    exact unit = arc_unit(model, model->magnitude, 0);
    exact doubt = arc_doubt(unit, model->on_lattice);
    exact along = exact_of(got.s);
    REQUIRE(own->index == got.segment && got.t >= 0 && got.t <= 1);
    REQUIRE(exact_at_most(own->start, exact_add(along, doubt)));
    /* Only the last segment holds its own end. */
    REQUIRE(own == last || exact_compare(exact_sub(along, doubt), own->end) < 0);
    require_error(POSE, point_error(got.point, place_at(own, along).point, unit));
    require_error(POSE, point_error(got.point, oracle_place(own->a, own->b, exact_of(got.t)).point, unit));
    exact_release(mark);
}
