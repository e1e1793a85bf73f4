#include "check_path.h"

#include "bounds.h"
#include "report.h"
#include "values.h"

#include <math.h>

typedef enum verdict { NO, MAYBE, YES } verdict;

typedef struct span {
    exact low, high;
} span;

typedef struct projection {
    const path_model *model;
    segdist_point p;
    segdist_filter filter;
    segdist_frenet got;
    span window[3]; /* on a closed path, the window a lap earlier and later too */
    size_t span_count;
    exact s_unit, edge_unit, doubt;
} projection;

/* What a segment competes with: its own match, or a point at a bound of the window. */
typedef struct offer {
    int32_t index;
    bool own;
    exact distance_squared; /* NULL for infinity */
} offer;

static bool uses(const projection *asked, uint32_t flag) { return (asked->filter.flags & flag) != 0; }

static void place_window(projection *asked) {
    const path_model *model = asked->model;
    const bool windowed = uses(asked, SEGDIST_FILTER_WINDOW);
    const double s_min = windowed ? asked->filter.s_min : -INFINITY;
    const double s_max = windowed ? asked->filter.s_max : INFINITY;
    const bool wraps = model->closed && isfinite(s_min) && isfinite(s_max);
    const bool on_lattice = model->on_lattice && is_lattice_value(asked->p.x) &&
                            is_lattice_value(asked->p.y) && (isinf(s_min) || is_lattice_value(s_min)) &&
                            (isinf(s_max) || is_lattice_value(s_max));
    const double magnitude = largest_magnitude(&asked->p, 1);
    asked->s_unit = arc_unit(model, magnitude, 0);
    asked->edge_unit = arc_unit(model, magnitude, wraps ? fmax(fabs(s_min), fabs(s_max)) : 0);
    asked->doubt = arc_doubt(asked->edge_unit, on_lattice);

    /* A bound that excludes nothing is moved clear of all doubt. */
    exact clear = exact_add(exact_of(1), exact_add(asked->doubt, asked->doubt));
    span *window = asked->window;
    window[0] = (span){exact_sub(exact_of(0), clear), exact_add(model->length, clear)};
    asked->span_count = 1;
    const double length = segdist_path_length(model->path);
    if (wraps && length > 0) {
        exact width = exact_sub(exact_of(s_max), exact_of(s_min));
        if (exact_compare(width, exact_add(model->length, asked->doubt)) < 0) {
            exact low = exact_sub(wrapped(model, s_min), model->length);
            for (asked->span_count = 0; asked->span_count < COUNT_OF(asked->window); asked->span_count++) {
                window[asked->span_count] = (span){low, exact_add(low, width)};
                low = exact_add(low, model->length);
            }
        }
    } else if (!model->closed && length > 0) {
        if (s_min > 0) {
            window[0].low = s_min >= length ? model->length : exact_of(s_min);
            window[0].low = exact_clamp(window[0].low, exact_of(0), model->length);
        }
        if (s_max < length) {
            window[0].high = exact_clamp(exact_of(fmax(s_max, 0)), exact_of(0), model->length);
        }
    }
}

static bool overlaps(span window, exact start, exact end, exact margin) {
    return exact_at_most(exact_add(window.low, margin), end) &&
           exact_at_most(start, exact_sub(window.high, margin));
}

static verdict window_meets(const projection *asked, exact start, exact end) {
    verdict result = NO;
    for (size_t i = 0; i < asked->span_count; i++) {
        if (overlaps(asked->window[i], start, end, asked->doubt)) {
            return YES;
        }
        if (overlaps(asked->window[i], start, end, exact_sub(exact_of(0), asked->doubt))) {
            result = MAYBE;
        }
    }
    return result;
}

static verdict heading_keeps(const projection *asked, const model_segment *segment) {
    if (!uses(asked, SEGDIST_FILTER_HEADING)) {
        return YES;
    }
    /* sin and cos reduce a large heading exactly, which subtracting multiples of a rounded pi would not. */
    const double wanted = atan2(sin(asked->filter.heading), cos(asked->filter.heading));
    const double heading = atan2((segment->b.y - segment->a.y) + 0.0, (segment->b.x - segment->a.x) + 0.0);
    const double excess = fabs(remainder(heading - wanted, 2 * PI)) - asked->filter.max_heading_error;
    if (fabs(excess) <= 1.2e-14) { /* the contract's 1e-14, and the roundings here */
        return MAYBE;
    }
    return excess < 0 ? YES : NO;
}

static exact arc_length_of(const model_segment *segment, exact t) {
    return exact_add(segment->start, exact_mul(t, exact_sub(segment->end, segment->start)));
}

static exact distance_squared_at(const projection *asked, const model_segment *segment, exact s) {
    const true_place place = place_at(segment, exact_clamp(s, segment->start, segment->end));
    return exact_distance_squared(exact_point_of(asked->p), place.point);
}

static bool beats(const projection *asked, offer rival, offer winner) {
    if (winner.distance_squared == NULL) {
        return true;
    }
    const int order = exact_compare(rival.distance_squared, winner.distance_squared);
    if (exact_sign(asked->doubt) == 0 || (rival.own && winner.own)) {
        return order < 0 || (order == 0 && rival.index < winner.index);
    }
    /* Each of the two points may be a doubt along the path from where the model has it. */
    return order < 0 && !exact_at_most(exact_sqrt(winner.distance_squared),
                                       exact_add(exact_sqrt(rival.distance_squared),
                                                 exact_add(asked->doubt, asked->doubt)));
}

static void require_no_better_offer(const projection *asked, const model_segment *segment, offer winner) {
    if (heading_keeps(asked, segment) != YES || window_meets(asked, segment->start, segment->end) == NO) {
        return;
    }
    const true_closest own = oracle_closest(asked->p, segment->a, segment->b);
    exact s = arc_length_of(segment, own.place.t);
    if (window_meets(asked, s, s) == YES) {
        REQUIRE(!beats(asked, (offer){segment->index, true, own.distance_squared}, winner));
        return;
    }
    /* If rounding takes this segment out of the window, a neighbour offers nearly the same point, unless its
     * heading rules it out. */
    exact margin = uses(asked, SEGDIST_FILTER_HEADING) ? asked->doubt : exact_of(0);
    for (size_t i = 0; i < asked->span_count; i++) {
        const span window = asked->window[i];
        if (overlaps(window, segment->start, segment->end, margin)) {
            exact at_bound = distance_squared_at(asked, segment, exact_clamp(s, window.low, window.high));
            REQUIRE(!beats(asked, (offer){segment->index, false, at_bound}, winner));
        }
    }
}

static void require_unbeaten(const projection *asked, offer winner) {
    const double reach = winner.distance_squared == NULL
                             ? INFINITY
                             : stepped(exact_round(exact_sqrt(winner.distance_squared)), 1);
    for (size_t i = 0; i < asked->model->count; i++) {
        const model_segment *segment = &asked->model->segments[i];
        if (rough_point_distance(asked->p, segment->a, segment->b).least <= reach) {
            const size_t mark = exact_mark();
            require_no_better_offer(asked, segment, winner);
            exact_release(mark);
        }
    }
}

static void require_arc_length(const projection *asked, quantity which, exact truth, exact unit) {
    const double s = asked->got.s;
    double error = scalar_error(s, truth, unit);
    if (asked->model->closed) {
        REQUIRE(s == 0 || (s > 0 && s < segdist_path_length(asked->model->path)));
        error = fmin(error, scalar_error(s, exact_sub(truth, asked->model->length), unit));
        error = fmin(error, scalar_error(s, exact_add(truth, asked->model->length), unit));
    } else if (!asked->model->extended) {
        REQUIRE(s >= 0 && s <= segdist_path_length(asked->model->path));
    }
    require_error(which, error);
    REQUIRE(!same_bits(s, -0.0));
}

static bool has_side(const projection *asked, int side) {
    const double distance = asked->got.distance;
    return same_bits(asked->got.l, side < 0 && distance > 0 ? -distance : distance);
}

/* The segment that shares the end at which t is 0 or 1, if there is one. */
static const model_segment *neighbour_at(const path_model *model, const model_segment *segment, exact t) {
    const size_t position = (size_t)(segment - model->segments);
    const bool forward = exact_sign(t) > 0;
    if (!exact_is_integer(t) || (!model->closed && position == (forward ? model->count - 1 : 0))) {
        return NULL;
    }
    return &model->segments[(position + (forward ? 1 : model->count - 1)) % model->count];
}

static void require_own_side(const projection *asked, const model_segment *segment, exact t) {
    const int side = oracle_side(asked->p, segment->a, segment->b);
    const model_segment *neighbour = neighbour_at(asked->model, segment, t);
    verdict is_corner = NO;
    int turn = 0;
    if (neighbour != NULL) {
        const bool follows = exact_sign(t) > 0;
        turn = follows ? oracle_side(neighbour->b, segment->a, segment->b)
                       : oracle_side(segment->b, neighbour->a, neighbour->b);
        exact neighbour_t = oracle_closest(asked->p, neighbour->a, neighbour->b).place.t;
        if (turn != 0 && exact_compare(neighbour_t, exact_of(follows ? 0 : 1)) == 0) {
            is_corner = heading_keeps(asked, neighbour);
        }
    }
    REQUIRE((is_corner != YES && has_side(asked, side)) || (is_corner != NO && has_side(asked, -turn)));
}

static uint32_t beyond_flags(const projection *asked, const model_segment *segment) {
    const path_model *model = asked->model;
    const exact_point a = exact_point_of(segment->a);
    const exact_point b = exact_point_of(segment->b);
    const exact_point p = exact_point_of(asked->p);
    if (!model->closed && segment == &model->segments[0] &&
        exact_sign(exact_dot(exact_minus(p, a), exact_minus(b, a))) < 0) {
        return SEGDIST_BEFORE_START;
    }
    if (!model->closed && segment == &model->segments[model->count - 1] &&
        exact_sign(exact_dot(exact_minus(p, b), exact_minus(b, a))) > 0) {
        return SEGDIST_PAST_END;
    }
    return 0;
}

static offer check_own_match(const projection *asked, const model_segment *segment) {
    const path_model *model = asked->model;
    const segdist_frenet got = asked->got;
    segdist_closest_point closest;
    REQUIRE(segdist_closest(asked->p, segment->a, segment->b, &closest) == SEGDIST_OK);
    REQUIRE(same_closest((segdist_closest_point){got.point, got.distance, got.t}, closest));
    REQUIRE(got.flags == beyond_flags(asked, segment));

    const true_closest truth = oracle_closest(asked->p, segment->a, segment->b);
    exact s = arc_length_of(segment, truth.place.t);
    REQUIRE(window_meets(asked, s, s) != NO);
    REQUIRE(!uses(asked, SEGDIST_FILTER_DISTANCE) ||
            oracle_within(truth.distance_squared, asked->filter.max_distance));
    if (model->extended && got.flags != 0) {
        const true_relation line = oracle_relation(asked->p, segment->a, segment->b);
        require_arc_length(asked, ARC_LENGTH, exact_add(segment->start, line.along), asked->s_unit);
        require_measure(OFFSET, got.l, line.offset);
    } else {
        require_arc_length(asked, ARC_LENGTH, s, asked->s_unit);
        require_own_side(asked, segment, truth.place.t);
        const double length = segdist_path_length(model->path);
        REQUIRE(exact_sign(s) != 0 || got.s == 0);
        REQUIRE(exact_compare(s, model->length) != 0 || got.s == (model->closed ? 0 : length));
        if (uses(asked, SEGDIST_FILTER_WINDOW) && !model->closed) {
            REQUIRE(got.s >= fmin(asked->filter.s_min, length) && got.s <= fmax(asked->filter.s_max, 0));
        }
    }
    return (offer){segment->index, true, truth.distance_squared};
}

static exact bound_nearest_to(const projection *asked, exact s) {
    exact nearest = asked->window[0].low;
    for (size_t i = 1; i < 2 * asked->span_count; i++) {
        exact bound = i % 2 ? asked->window[i / 2].high : asked->window[i / 2].low;
        if (exact_at_most(exact_abs(exact_sub(bound, s)), exact_abs(exact_sub(nearest, s)))) {
            nearest = bound;
        }
    }
    return nearest;
}

static offer check_edge_match(const projection *asked, const model_segment *segment) {
    const segdist_frenet got = asked->got;
    REQUIRE(uses(asked, SEGDIST_FILTER_WINDOW) && got.flags == SEGDIST_AT_WINDOW_EDGE);
    REQUIRE(got.t >= 0 && got.t <= 1 && !equal_points(segment->a, segment->b));
    exact own_s = arc_length_of(segment, oracle_closest(asked->p, segment->a, segment->b).place.t);
    REQUIRE(window_meets(asked, own_s, own_s) != YES);
    REQUIRE(window_meets(asked, segment->start, segment->end) != NO);

    exact unit = asked->edge_unit;
    exact bound = bound_nearest_to(asked, arc_length_of(segment, exact_of(got.t)));
    const true_place truth = place_at(segment, exact_clamp(bound, segment->start, segment->end));
    exact distance_squared = distance_squared_at(asked, segment, bound);
    require_arc_length(asked, WINDOW_EDGE, bound, unit);
    require_error(WINDOW_EDGE, point_error(got.point, truth.point, unit));
    require_scalar(WINDOW_EDGE, got.distance, exact_sqrt(distance_squared), unit);
    exact t_error = exact_sub(arc_length_of(segment, exact_of(got.t)), arc_length_of(segment, truth.t));
    require_scalar(WINDOW_EDGE, 0, t_error, unit);
    REQUIRE(has_side(asked, oracle_side(asked->p, segment->a, segment->b)));
    if (uses(asked, SEGDIST_FILTER_DISTANCE) && isfinite(asked->filter.max_distance)) {
        exact limit = exact_add(exact_of(asked->filter.max_distance), asked->doubt);
        REQUIRE(exact_at_most(distance_squared, exact_mul(limit, limit)));
    }
    return (offer){segment->index, false, distance_squared};
}

static offer check_match(const projection *asked) {
    const model_segment *segment = NULL;
    for (size_t i = 0; i < asked->model->count && segment == NULL; i++) {
        segment = asked->model->segments[i].index == asked->got.segment ? &asked->model->segments[i] : NULL;
    }
    REQUIRE(segment != NULL && heading_keeps(asked, segment) != NO);
    return asked->got.flags & SEGDIST_AT_WINDOW_EDGE ? check_edge_match(asked, segment)
                                                     : check_own_match(asked, segment);
}

/* No match is right if no segment can beat an offer at the distance limit that loses every tie. */
static offer check_no_match(const projection *asked) {
    REQUIRE(same_frenet(asked->got, unmatched_frenet));
    const double limit = uses(asked, SEGDIST_FILTER_DISTANCE) ? asked->filter.max_distance : INFINITY;
    return (offer){INT32_MAX, true, isinf(limit) ? NULL : exact_mul(exact_of(limit), exact_of(limit))};
}

static segdist_filter filter_or_none(const segdist_filter *filter) {
    return filter != NULL ? *filter : (segdist_filter)SEGDIST_FILTER_INIT;
}

segdist_frenet check_projection(const path_model *model, segdist_point p, const segdist_filter *filter) {
    const size_t mark = exact_mark();
    projection asked = {.model = model, .p = p, .filter = filter_or_none(filter)};
    const segdist_status status = segdist_path_project(model->path, p, filter, &asked.got);
    const segdist_filter used = asked.filter;
    const segdist_frenet got = asked.got;
    report_geometry(model->vertices->points, model->vertices->view.count);
    REPORT_QUERY(model->closed, model->extended, p.x, p.y, used.flags, used.s_min, used.s_max, used.heading,
                 used.max_heading_error, used.max_distance, got.segment, got.flags, got.t, got.s, got.l);
    REQUIRE(status == SEGDIST_OK || status == SEGDIST_NO_MATCH);
    place_window(&asked);
    require_unbeaten(&asked, status == SEGDIST_OK ? check_match(&asked) : check_no_match(&asked));
    exact_release(mark);
    return got;
}

static void require_as_single(const segdist_path *path, segdist_point p, segdist_filter used,
                              segdist_frenet got) {
    segdist_frenet single;
    const segdist_status status = segdist_path_project(path, p, &used, &single);
    REPORT_QUERY(p.x, p.y, used.flags, used.s_min, used.s_max, used.heading, used.max_heading_error,
                 used.max_distance, got.segment, got.s, got.l, single.segment, single.s, single.l);
    REQUIRE(same_frenet(got, status < 0 ? blank_frenet : single));
}

void check_project_many(const segdist_path *path, const laid_out *p, const segdist_filter *filter) {
    const guarded block = guard_create(p->view.count * sizeof(segdist_frenet), GUARD_AFTER);
    segdist_frenet *got = block.memory;
    REQUIRE(segdist_path_project_many(path, &p->view, filter, got) == SEGDIST_OK);
    for (size_t i = 0; i < p->view.count; i++) {
        require_as_single(path, p->points[i], filter_or_none(filter), got[i]);
    }
    guard_destroy(block);
}

void check_follow(const segdist_path *path, const laid_out *p, double s_start, double behind, double ahead,
                  const segdist_filter *filter) {
    const guarded block = guard_create(p->view.count * sizeof(segdist_frenet), GUARD_AFTER);
    segdist_frenet *got = block.memory;
    REQUIRE(segdist_path_follow(path, &p->view, s_start, behind, ahead, filter, got) == SEGDIST_OK);
    segdist_filter moving = filter_or_none(filter);
    moving.flags |= SEGDIST_FILTER_WINDOW;
    double s = s_start;
    for (size_t i = 0; i < p->view.count; i++) {
        moving.s_min = s - behind;
        moving.s_max = s + ahead;
        require_as_single(path, p->points[i], moving, got[i]);
        s = got[i].segment >= 0 ? got[i].s : s;
    }
    guard_destroy(block);
}
