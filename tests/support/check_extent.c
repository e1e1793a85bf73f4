#include "check_extent.h"

#include "report.h"
#include "values.h"

#include <math.h>

const segdist_extent blank_extent = {NAN, NAN, NAN, NAN, 0, 0};
const segdist_extent unmatched_extent = {INFINITY, -INFINITY, INFINITY, -INFINITY, 0, 0};

bool same_extent(segdist_extent a, segdist_extent b) {
    return same_bits(a.s_min, b.s_min) && same_bits(a.s_max, b.s_max) && same_bits(a.l_min, b.l_min) &&
           same_bits(a.l_max, b.l_max) && a.flags == b.flags && a.reserved == b.reserved;
}

/* Samples of an edge, and of a piece as a foot moves over it. A sharp tip takes the finer. */
enum { COARSE = 48, FINE = 6000 };

/* A place on the curve is a count of pieces, which runs on through a closed frame's laps. */
typedef struct sample {
    double place, along, l, unfolding; /* the last is 1 - curvature l */
} sample;

typedef struct moving_point {
    const spline_model *spline;
    segdist_point from, move;
    double share;
    int steps;
} moving_point;

static const model_piece *piece_at(const spline_model *spline, double place, double *u, double *laps) {
    const double n = (double)spline->count, whole = spline->closed ? floor(place) : fmin(floor(place), n - 1);
    *u = place - whole, *laps = floor(whole / n);
    return &spline->pieces[(size_t)(whole - *laps * n)];
}

static sample sample_at(const moving_point *p, double place) {
    double u = 0, laps = 0;
    const model_piece *piece = piece_at(p->spline, place, &u, &laps);
    const model_point m = piece_point(piece, u);
    const segdist_point start = piece_gap(piece, u, p->from),
                        gap = xy(start.x + p->share * p->move.x, start.y + p->share * p->move.y);
    const double l = cross_of(m.tangent, gap);
    return (sample){place, dot_of(m.tangent, gap), l, 1 - m.curvature * (l / piece->chord)};
}

/* Walks downhill in small steps to a foot, or to an open end. Lowers `least` to the unfolding on the way. */
static sample walk_to_foot(const moving_point *p, double place, double *least) {
    const spline_model *spline = p->spline;
    sample near = sample_at(p, place), far = near;
    const double sense = copysign(1, near.along);
    while (far.along * sense > 0) {
        near = far, *least = fmin(*least, near.unfolding);
        place += sense / p->steps;
        place = spline->closed ? place : fmin(fmax(place, 0), (double)spline->count);
        if (place == near.place) {
            return near;
        }
        far = sample_at(p, place);
    }
    for (int round = 0; round < 45 && fabs(far.along) > 1e-14 * spline->length / (double)spline->count;
         round++) {
        const double share = round < 8 ? near.along / (near.along - far.along) : 0.5;
        const sample between = sample_at(p, near.place + share * (far.place - near.place));
        if (between.along * sense <= 0) {
            far = between;
        } else if (between.along * sense > 1e-14 * spline->length / (double)spline->count) {
            near = between;
        } else {
            far = between;
            break;
        }
    }
    *least = fmin(*least, far.unfolding);
    return far;
}

typedef struct follower {
    const spline_model *spline;
    segdist_extent bounds;
    double least_unfolding;
    bool is_ambiguous; /* a ring ends at another foot, so its bounds depend on the way round */
    int steps;
} follower;

static void include(follower *f, sample at) {
    double u = 0, laps = 0;
    const model_piece *piece = piece_at(f->spline, at.place, &u, &laps);
    const double s = piece_s(piece, u) + laps * f->spline->length + at.along;
    f->bounds.s_min = fmin(f->bounds.s_min, s), f->bounds.s_max = fmax(f->bounds.s_max, s);
    f->bounds.l_min = fmin(f->bounds.l_min, at.l), f->bounds.l_max = fmax(f->bounds.l_max, at.l);
}

typedef struct peak_search {
    moving_point p;
    double place, sign;
} peak_search;

static double signed_l(const void *context, double share) {
    peak_search search = *(const peak_search *)context;
    double ignored = 0;
    search.p.share = share;
    return search.sign * walk_to_foot(&search.p, search.place, &ignored).l;
}

/* Every local extreme among the samples is refined. */
static double follow_edge(follower *f, double place, segdist_point from, segdist_point to) {
    moving_point p = {f->spline, from, xy(to.x - from.x, to.y - from.y), 0, f->steps};
    static sample samples[FINE + 1];
    if (f->least_unfolding <= 0) {
        return place;
    }
    for (int i = 0; i <= f->steps; i++) {
        p.share = (double)i / f->steps;
        samples[i] = walk_to_foot(&p, place, &f->least_unfolding), place = samples[i].place;
        if (f->least_unfolding <= 0) {
            return place;
        }
        include(f, samples[i]);
    }
    for (int k = 0; k < 2 * (f->steps + 1); k++) {
        const int i = k / 2, before = i - (i > 0), after = i + (i < f->steps);
        const peak_search search = {p, samples[i].place, k % 2 ? 1 : -1};
        const double own = search.sign * samples[i].l,
                     rise = fmax(search.sign * samples[before].l, search.sign * samples[after].l) - own;
        if (own <= search.sign * samples[before].l && own <= search.sign * samples[after].l &&
            rise > 1e-12 * f->spline->length) {
            const double l =
                search.sign * signed_l(&search, minimise(signed_l, &search, (double)before / f->steps,
                                                         (double)after / f->steps));
            f->bounds.l_min = fmin(f->bounds.l_min, l), f->bounds.l_max = fmax(f->bounds.l_max, l);
        }
    }
    return place;
}

static follower follow_outline(const spline_model *spline, const segdist_point *outline, size_t count,
                               bool ring, size_t first, double start, int steps) {
    follower f = {spline, unmatched_extent, INFINITY, false, steps};
    double ignored = 0;
    const sample foot =
        walk_to_foot(&(moving_point){f.spline, outline[first], {0, 0}, 0, steps}, start, &ignored);
    include(&f, foot);
    f.least_unfolding = foot.unfolding;
    double place = foot.place;
    for (size_t i = first; i < (ring ? first + count : count - 1); i++) {
        place = follow_edge(&f, place, outline[i % count], outline[(i + 1) % count]);
    }
    const double moved = place - foot.place;
    f.is_ambiguous = ring && fabs(spline->closed ? remainder(moved, (double)spline->count) : moved) > 1e-6;
    place = foot.place;
    for (size_t k = 0; k < (ring ? count * f.is_ambiguous : first); k++) {
        const size_t i = first + count - k;
        place = follow_edge(&f, place, outline[i % count], outline[(i - 1) % count]);
    }
    return f;
}

static double place_of(const spline_model *spline, const segdist_station *at) {
    size_t i = 0;
    while (spline->pieces[i].name != at->segment) {
        i++;
    }
    const model_piece *piece = &spline->pieces[i];
    return (double)i + piece_parameter(piece, piece->start + at->t * (piece->end - piece->start));
}

/* The vertex whose projection is nearest, or `count` if none has one. Projections are checked elsewhere. */
static size_t first_vertex(const frame_model *model, const segdist_point *outline, size_t count,
                           const segdist_filter *filter, double *place, bool *is_tied) {
    size_t first = count;
    double least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        segdist_station at;
        if (segdist_frame_project(model->frame, outline[i], filter, &at) != SEGDIST_OK) {
            continue;
        }
        const double distance = hypot(at.l, at.s - fmin(fmax(at.s, 0), model->spline.length));
        const bool ties = fabs(distance - least) < 1e-12 * (model->spline.length + distance);
        *is_tied = ties || (*is_tied && distance > least);
        if (distance < least) {
            first = i, least = distance, *place = place_of(&model->spline, &at);
        }
    }
    return first;
}

static void compare(const follower *f, const segdist_extent *got, segdist_point near) {
    const spline_model *spline = f->spline;
    const segdist_extent *due = &f->bounds;
    const double error = frame_tolerance(spline, fmax(-due->l_min, due->l_max), near),
                 s_error = error / fmin(f->least_unfolding, 1);
    const double laps =
        spline->closed ? round((got->s_min - due->s_min) / spline->length) * spline->length : 0;
    REQUIRE(fabs(got->s_min - laps - due->s_min) <= s_error &&
            fabs(got->s_max - laps - due->s_max) <= s_error);
    REQUIRE(fabs(got->l_min - due->l_min) <= error && fabs(got->l_max - due->l_max) <= error);
}

segdist_extent check_extent(const frame_model *model, const segdist_point *vertices, size_t count, bool ring,
                            segdist_point origin, segdist_point axis, const segdist_filter *filter) {
    REQUIRE(count <= MOST_OUTLINE_VERTICES);
    const segdist_points view = segdist_points_interleaved(vertices, count);
    const segdist_placements at = {segdist_points_interleaved(&origin, 1),
                                   segdist_points_interleaved(&axis, 1)};
    segdist_shape *shape = NULL;
    segdist_point outline[MOST_OUTLINE_VERTICES] = {{0, 0}};
    segdist_extent got;
    REQUIRE(segdist_shape_create(&view, ring ? 0 : SEGDIST_SHAPE_OPEN, NULL, &shape) == SEGDIST_OK);
    REQUIRE(segdist_shape_place(shape, origin, axis, outline) == SEGDIST_OK);
    REQUIRE(segdist_frame_extent(model->frame, shape, &at, filter, &got) == SEGDIST_OK);
    segdist_shape_destroy(shape);
    REPORT_QUERY(model->spline.closed, ring, count, outline[0].x, outline[0].y, outline[1].x, outline[1].y,
                 outline[2].x, outline[2].y, outline[3].x, outline[3].y, got.s_min, got.s_max, got.l_min,
                 got.l_max, got.flags);

    double start = 0;
    bool is_tied = false;
    const size_t first = first_vertex(model, outline, count, filter, &start, &is_tied);
    if (first == count) {
        REQUIRE(same_extent(got, unmatched_extent));
        return got;
    }
    const double length = segdist_frame_length(model->frame);
    REQUIRE(isfinite(got.s_min + got.s_max + got.l_min + got.l_max) && got.s_min <= got.s_max &&
            got.l_min <= got.l_max);
    REQUIRE(got.reserved == 0 && !(got.flags & SEGDIST_AT_WINDOW_EDGE) &&
            (got.s_min < 0) == ((got.flags & SEGDIST_BEFORE_START) != 0));
    REQUIRE(got.flags & SEGDIST_PAST_END ? !model->spline.closed && got.s_max >= length
                                         : (model->spline.closed ? got.s_min < length : got.s_max <= length));

    follower f = follow_outline(&model->spline, outline, count, ring && count > 2, first, start, COARSE);
    if (got.flags & SEGDIST_FOLDED ? f.least_unfolding > 0.25 : f.least_unfolding <= -0.25) {
        f = follow_outline(&model->spline, outline, count, ring && count > 2, first, start, FINE);
    }
    /* Samples cannot tell a near fold from a fold. */
    REQUIRE(is_tied || f.least_unfolding > -0.25 || got.flags & SEGDIST_FOLDED);
    if (!is_tied && f.least_unfolding > 0.25) {
        REQUIRE(!(got.flags & SEGDIST_FOLDED));
        if (!f.is_ambiguous) {
            compare(&f, &got, outline[first]);
        }
    }
    return got;
}
