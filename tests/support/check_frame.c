#include "check_frame.h"

#include "report.h"
#include "values.h"

#include <math.h>
#include <stdlib.h>

const segdist_station blank_station = {{NAN, NAN}, {NAN, NAN}, {NAN, NAN}, NAN, NAN, NAN, NAN, NAN, -1, 0};
const segdist_station unmatched_station = {{NAN, NAN}, {NAN, NAN}, {NAN, NAN}, NAN, INFINITY,
                                           NAN,        NAN,        NAN,        -1,  0};

enum { BEYOND = SEGDIST_BEFORE_START | SEGDIST_PAST_END, SAMPLES = 64 };

bool same_station(segdist_station a, segdist_station b) {
    return same_point(a.position, b.position) && same_point(a.point, b.point) &&
           same_point(a.tangent, b.tangent) && same_bits(a.s, b.s) && same_bits(a.l, b.l) &&
           same_bits(a.curvature, b.curvature) && same_bits(a.curvature_rate, b.curvature_rate) &&
           same_bits(a.t, b.t) && a.segment == b.segment && a.flags == b.flags;
}

double frame_tolerance(const spline_model *spline, double l, segdist_point p) {
    return 1e-10 * (spline->length + fabs(l)) + 1e-14 * fmax(spline->magnitude, largest_magnitude(&p, 1));
}

frame_model frame_model_create(const laid_out *vertices, bool closed, const segdist_options *options) {
    report_geometry(vertices->points, vertices->view.count);
    REPORT_QUERY(closed);
    frame_model model = {spline_model_create(vertices->points, vertices->view.count, closed), NULL};
    const segdist_status status =
        segdist_frame_create(&vertices->view, closed ? SEGDIST_PATH_CLOSED : 0, options, &model.frame);
    if (status != SEGDIST_OK) {
        REQUIRE(status == SEGDIST_ERROR_DEGENERATE && model.frame == NULL && model.spline.least_speed <= 0.1);
        return model;
    }
    REQUIRE(model.spline.least_speed >= 0.01);
    REQUIRE(fabs(segdist_frame_length(model.frame) - model.spline.length) <= 1e-14 * model.spline.length);
    return model;
}

void frame_model_destroy(const frame_model *model) {
    spline_model_destroy(&model->spline);
    segdist_frame_destroy(model->frame);
}

static double norm(segdist_point v) { return hypot(v.x, v.y); }

static const model_piece *piece_named(const spline_model *spline, int32_t name) {
    size_t i = 0;
    while (i < spline->count && spline->pieces[i].name != name) {
        i++;
    }
    REQUIRE(i < spline->count);
    return &spline->pieces[i];
}

static bool is_among(double value, double a, double b, double c, double rounding) {
    const double slack = rounding * (1 + fabs(b));
    return value >= fmin(fmin(a, c), b) - slack && value <= fmax(fmax(a, c), b) + slack;
}

/* They must be the spline's at an s within `near`. */
static void check_derivatives(const model_piece *piece, const segdist_station *at, double s, double near) {
    model_point m[3];
    for (int i = 0; i < 3; i++) {
        m[i] = piece_point(piece, piece_parameter(piece, s + (i - 1) * near));
    }
    REQUIRE(fabs(norm(at->tangent) - 1) <= 1e-14 && dot_of(at->tangent, m[1].tangent) > 0);
    REQUIRE(is_among(cross_of(m[1].tangent, at->tangent), cross_of(m[1].tangent, m[0].tangent), 0,
                     cross_of(m[1].tangent, m[2].tangent), 1e-13));
    if (at->flags & BEYOND) {
        REQUIRE(same_bits(at->curvature, 0) && same_bits(at->curvature_rate, 0));
        return;
    }
    const double h = piece->chord;
    REQUIRE(is_among(at->curvature * h, m[0].curvature, m[1].curvature, m[2].curvature, 1e-11));
    REQUIRE(h < 1e-140 ? !isnan(at->curvature_rate) /* it may overflow */
                       : is_among(at->curvature_rate * h * h, m[0].curvature_rate, m[1].curvature_rate,
                                  m[2].curvature_rate, 1e-10));
}

/* All but the position. Returns how far that is from the spline's (s, l). */
static double check_station(const frame_model *model, const segdist_station *at) {
    const spline_model *spline = &model->spline;
    const double length = segdist_frame_length(model->frame), near = 1e-10 * spline->length;
    const model_piece *piece = piece_named(spline, at->segment);
    const bool ends_lap = spline->closed && at->s == 0 && piece != spline->pieces;
    const double s = ends_lap ? length : at->s, within = fmin(fmax(s, 0), length);
    REQUIRE(!spline->closed || (at->s >= 0 && at->s < length && !(at->flags & BEYOND)));
    REQUIRE((s < 0) == ((at->flags & SEGDIST_BEFORE_START) != 0));
    REQUIRE(at->flags & SEGDIST_PAST_END ? s >= length : s <= length);
    REQUIRE(!(at->flags & BEYOND) || at->t == (s > 0));
    REQUIRE(at->t >= 0 && at->t <= 1 &&
            fabs(piece->start + at->t * (piece->end - piece->start) - within) <= near);
    check_derivatives(piece, at, s, near);

    const double u = piece_parameter(piece, s), beyond = s - within;
    const model_point m = piece_point(piece, u);
    const segdist_point t = m.tangent, to_point = piece_gap(piece, u, at->point),
                        to_position = piece_gap(piece, u, at->position);
    REQUIRE(norm(xy(to_point.x - beyond * t.x, to_point.y - beyond * t.y)) <=
            frame_tolerance(spline, 0, at->point));
    const double fold = 1 - at->curvature * at->l;
    REQUIRE(at->flags & SEGDIST_FOLDED ? fold <= 1e-6 : fold >= -1e-6);
    /* No s is finer than its own rounding, which the offset magnifies. */
    const double unresolved = 1e-15 * spline->length / piece->chord * fabs(m.curvature * at->l);
    return norm(xy(to_position.x - beyond * t.x + at->l * t.y, to_position.y - beyond * t.y - at->l * t.x)) -
           unresolved;
}

segdist_station check_frame_at(const frame_model *model, double s, double l) {
    REPORT_QUERY(model->spline.closed, s, l);
    segdist_station at;
    REQUIRE(segdist_frame_at(model->frame, s, l, &at) == SEGDIST_OK);
    const double length = segdist_frame_length(model->frame);
    REQUIRE(model->spline.closed ? fabs(remainder(at.s - fmod(s, length), length)) <= 1e-15 * length
                                 : at.s == s);
    REQUIRE(at.l == l && !(at.flags & SEGDIST_AT_WINDOW_EDGE) && (s != length || !(at.flags & BEYOND)));
    REQUIRE(check_station(model, &at) <= frame_tolerance(&model->spline, l, at.position));
    return at;
}

/* With a `slack` to either side of the filter's limit. */
static bool keeps_chord(const segdist_filter *filter, const model_piece *piece, double slack) {
    const double heading = atan2(piece->to.y - piece->from.y, piece->to.x - piece->from.x);
    return !(filter->flags & SEGDIST_FILTER_HEADING) ||
           fabs(remainder(heading - filter->heading, 2 * PI)) <= filter->max_heading_error + slack;
}

typedef struct window {
    double low,
        high; /* on a closed frame, the first is in [0, length] and the second may be in the next lap */
} window;

static window window_of(const frame_model *model, const segdist_filter *filter) {
    const double length = segdist_frame_length(model->frame), width = filter->s_max - filter->s_min;
    if (!(filter->flags & SEGDIST_FILTER_WINDOW) || (model->spline.closed && width >= length)) {
        return (window){0, length};
    }
    if (!model->spline.closed) {
        return (window){fmin(fmax(filter->s_min, 0), length), fmin(fmax(filter->s_max, 0), length)};
    }
    const double low = fmod(filter->s_min, length) + (fmod(filter->s_min, length) < 0 ? length : 0);
    return (window){low, low + width};
}

typedef struct probe {
    const model_piece *piece;
    segdist_point p;
} probe;

static double distance_at(const void *context, double u) {
    const probe *from = context;
    return norm(piece_gap(from->piece, u, from->p));
}

static double nearest_in_range(const probe *from, double low, double high) {
    const double step = (high - low) / SAMPLES;
    double distances[SAMPLES + 1], least = INFINITY;
    for (int i = 0; i <= SAMPLES; i++) {
        distances[i] = distance_at(from, low + i * step);
    }
    for (int i = 0; i <= SAMPLES; i++) {
        const int before = i - (i > 0), after = i + (i < SAMPLES);
        if ((i == 0 || distances[i] < distances[before]) && distances[i] <= distances[after]) {
            const double u = minimise(distance_at, from, low + before * step, low + after * step);
            least = fmin(least, fmin(distances[i], distance_at(from, u)));
        }
    }
    return least;
}

/* The distance to a point that the filter surely keeps, by brute force, if that is under `limit`. */
static double nearest_kept(const frame_model *model, segdist_point p, const segdist_filter *filter,
                           double limit) {
    const spline_model *spline = &model->spline;
    const window kept = window_of(model, filter);
    const double doubt = filter->flags & SEGDIST_FILTER_HEADING ? 1e-12 * spline->length : 0;
    for (const model_piece *piece = spline->pieces; piece < spline->pieces + spline->count; piece++) {
        const probe from = {piece, p};
        if (distance_at(&from, 0) - (piece->end - piece->start) > limit ||
            !keeps_chord(filter, piece, -1e-13)) {
            continue;
        }
        for (int lap = 0; lap <= spline->closed; lap++) {
            const double low = kept.low - lap * spline->length, high = kept.high - lap * spline->length;
            if (low <= piece->end - doubt && high >= piece->start + doubt) {
                limit = fmin(limit, nearest_in_range(&from, piece_parameter(piece, low),
                                                     piece_parameter(piece, high)));
            }
        }
    }
    return limit;
}

static bool is_near_s(const spline_model *spline, double a, double b) {
    return fabs(spline->closed ? remainder(a - b, spline->length) : a - b) <= 1e-10 * spline->length;
}

/* The filter must keep the match. If that is no foot, it must refuse what is downhill from there. */
static void check_is_kept(const frame_model *model, const segdist_station *at, const segdist_filter *filter,
                          double along, double error) {
    const spline_model *spline = &model->spline;
    const model_piece *piece = piece_named(spline, at->segment);
    const window kept = window_of(model, filter);
    const double s = fmin(fmax(at->s, 0), spline->length), next_lap = spline->closed ? s + spline->length : s;
    const bool at_low = is_near_s(spline, s, kept.low), at_high = is_near_s(spline, s, kept.high);
    REQUIRE(keeps_chord(filter, piece, 1e-13));
    REQUIRE(at_low || at_high || (s >= kept.low && s <= kept.high) ||
            (next_lap >= kept.low && next_lap <= kept.high));
    if (!(at->flags & SEGDIST_AT_WINDOW_EDGE)) {
        return;
    }
    REQUIRE(!(at->flags & BEYOND) && filter->flags & (SEGDIST_FILTER_WINDOW | SEGDIST_FILTER_HEADING));
    const size_t n = spline->count, i = (size_t)(piece - spline->pieces);
    const bool starts =
        at_low || (at->t == 0 && !keeps_chord(filter, &spline->pieces[(i + n - 1) % n], -1e-13));
    const bool ends = at_high || (at->t == 1 && !keeps_chord(filter, &spline->pieces[(i + 1) % n], -1e-13));
    REQUIRE((starts && along <= error) || (ends && along >= -error));
}

segdist_station check_frame_projection(const frame_model *model, segdist_point p,
                                       const segdist_filter *filter) {
    const segdist_filter f = filter != NULL ? *filter : (segdist_filter)SEGDIST_FILTER_INIT;
    REPORT_QUERY(model->spline.closed, p.x, p.y, f.flags, f.s_min, f.s_max, f.heading, f.max_heading_error,
                 f.max_distance);
    const double limit = f.flags & SEGDIST_FILTER_DISTANCE ? f.max_distance : INFINITY;
    segdist_station at;
    const segdist_status status = segdist_frame_project(model->frame, p, filter, &at);
    if (status != SEGDIST_OK) {
        REQUIRE(status == SEGDIST_NO_MATCH && same_station(at, unmatched_station));
        const double nearest = nearest_kept(model, p, &f, limit);
        REQUIRE(nearest == limit || nearest + frame_tolerance(&model->spline, nearest, p) >= limit);
        return at;
    }
    const double miss = check_station(model, &at), error = frame_tolerance(&model->spline, at.l, p);
    const segdist_point gap = xy(p.x - at.point.x, p.y - at.point.y);
    REQUIRE(same_point(at.position, p));
    if (at.flags & SEGDIST_AT_WINDOW_EDGE) {
        REQUIRE(fabs(fabs(at.l) - norm(gap)) <= error &&
                copysign(1, at.l) * cross_of(at.tangent, gap) >= -error);
    } else {
        REQUIRE(miss <= error && 1 - at.curvature * at.l >= -1e-6);
    }
    check_is_kept(model, &at, &f, dot_of(at.tangent, gap), error);
    const double distance = hypot(at.l, at.s - fmin(fmax(at.s, 0), model->spline.length));
    REQUIRE(distance <= limit + error && distance <= nearest_kept(model, p, &f, distance) + error);
    return at;
}

void check_frame_at_many(const segdist_frame *frame, const laid_out *sl) {
    const size_t count = sl->view.count;
    const guarded block = guard_create(count * sizeof(segdist_station), GUARD_AFTER);
    segdist_station *many = block.memory, one;
    REQUIRE(segdist_frame_at_many(frame, &sl->view, many) == SEGDIST_OK);
    for (size_t i = 0; i < count; i++) {
        const segdist_point p = sl->points[i];
        REPORT_QUERY(p.x, p.y);
        segdist_frame_at(frame, p.x, p.y, &one);
        REQUIRE(same_station(many[i], one));
    }
    guard_destroy(block);
}

void check_frame_project_many(const segdist_frame *frame, const laid_out *points,
                              const segdist_filter *filter) {
    const size_t count = points->view.count;
    const guarded block = guard_create(count * sizeof(segdist_station), GUARD_AFTER);
    segdist_station *many = block.memory, one;
    REQUIRE(segdist_frame_project_many(frame, &points->view, filter, many) == SEGDIST_OK);
    for (size_t i = 0; i < count; i++) {
        const segdist_point p = points->points[i];
        REPORT_QUERY(p.x, p.y);
        segdist_frame_project(frame, p, filter, &one);
        REQUIRE(same_station(many[i], one));
    }
    guard_destroy(block);
}
