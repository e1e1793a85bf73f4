/* Fitting a smooth spline within a tolerance of a polyline.
 *
 * The curve is a penalised least-squares fit (smooth_fit.c) whose smoothing length varies along it. That
 * length starts as long as the line's detail allows, and each round shortens it only where the curve strays
 * too far. It may change only gradually from span to span, and the knots are about one smoothing length
 * apart. So a tight turn gets short spans, a straight gets long ones, and the turn's ripples die out before
 * they get far along the straight. A vertex that is only just too far away also gets a pull of its own, which
 * moves a long stretch of the curve a little, where less smoothing would make a kink. A curve that nearly
 * stops, at the tip of a spike, is steered sideways round it.
 *
 * The rounds end when a bound on the distance, which covers every point and not just samples, is within the
 * tolerance (smooth_match.c). Each round but the last shortens some span's smoothing length by a fixed
 * share at least, and the line is refused if one gets too short, so they do end. Spans are only ever split,
 * so no round needs more memory than the result. Lengths are in tolerances throughout. */
#include <float.h>
#include <stdalign.h>
#include <string.h>

#include "frame/smooth_steps.h"
#include "platform/options.h"

/* The error that is accepted. The rest of the tolerance covers the rounding of the knots and the E of
 * frame.h, which is up to 0.011 at the least tolerance. */
#define MOST_ERROR 0.985

/* A span is split if it is wider than this many smoothing lengths. A spline then has two knots or more to
 * each half wave that the penalty lets through. */
#define MOST_WIDTH 1.5

/* The smoothing length grows by at most this for each unit of t. With a tolerance of 0.3 m before a turn of
 * radius 6 m, this leaves a straight within 2 cm and 0.001 /m of straight up to 20 m before the turn. */
#define MOST_GROWTH 0.2

/* A bend's ripples fall to between 0.5 and 0.7 of themselves in each span. A span is left alone if its error
 * is well under that of another, discounted by more gently than that: mending the other may mend it too. */
#define RIPPLE_DECAY 0.8
#define RIPPLE_SHARE 0.6

/* A waypoint is pulled if its error is under MOST_PULLED, by enough to bring it to PULLED_ERROR. The
 * first covers jitter, whose far side is at most 1.5 from the line. The second is under MOST_ERROR by enough
 * that one round usually settles it. */
#define MOST_PULLED 2.0
#define PULLED_ERROR 0.85

/* A span with less smoothing than PATIENT_SMOOTHING is at a corner. If it is pulled by jitter, it keeps this
 * share of its smoothing, so that the pulls have time to settle. Otherwise it would end with a kink. */
#define PATIENT_SMOOTHING 6.0
#define PATIENT_SHORTENING 0.95

/* The penalty prefers a parabola to a circle, and would spend the whole tolerance on making a long bend into
 * one. So the smoothing length is kept to this share of the radius. That rule stops at CORNER_SMOOTHING,
 * because at a corner less smoothing only makes the radius smaller. On noisy arcs, 0.13 bends a short one
 * more and 0.09 lets more noise into a long one. A span within NEAR_ENOUGH of the rule is left alone, so that
 * the rounds end. */
#define SHARE_OF_RADIUS 0.1
#define CORNER_SMOOTHING 12.0
#define NEAR_ENOUGH 0.88

/* A span also fails if its speed by t may be under this, as it is then close to a cusp. In a corner that
 * turns by 150 degrees the speed falls to 0.26. */
#define LEAST_SPAN_SPEED 0.07

/* Such a span is steered sideways by about the speed of that corner, and keeps most of its smoothing.
 * The samples find where to do so, to
 * within a tenth of a smoothing length. */
#define STEERED_SPEED 0.3
#define STEERED_SHORTENING 0.8
enum { CUSP_SAMPLES = 8 };

/* A span that fails with less smoothing than the first of these is stuck, and under the second it is
 * hopeless. A corner of 150 degrees needs about 1.5, and down to 0.3 if the line jitters there. No line
 * is known to be hopeless, but the limit makes certain that the rounds end. */
#define STUCK_SMOOTHING 0.15
#define LEAST_SMOOTHING 0.02

/* A closed spline needs four spans for its control points to be distinct. */
enum { FIRST_CLOSED_SPANS = 8, MOST_PIECES = INT32_MAX / 2 };

static void release_waypoints(const smoother *fit, const segdist_options *options) {
    segdist__release(options, fit->waypoints, fit->waypoint_capacity * (uint64_t)sizeof(waypoint),
                     alignof(waypoint));
}

static void release_spans(const smoother *fit, const segdist_options *options) {
    segdist__release(options, fit->spans, fit->span_capacity * (uint64_t)sizeof(span), alignof(span));
}

void segdist__smoother_release(const smoother *fit, const segdist_options *options) {
    release_waypoints(fit, options);
    release_spans(fit, options);
}

static bool reserve_waypoints(smoother *fit, uint32_t count, const segdist_options *options) {
    if (count <= fit->waypoint_capacity)
        return true;
    waypoint *larger = segdist__allocate(options, count * (uint64_t)sizeof(waypoint), alignof(waypoint));
    if (!larger)
        return false;
    release_waypoints(fit, options);
    fit->waypoints = larger;
    fit->waypoint_capacity = count;
    return true;
}

/* Makes room for `count` spans, and keeps those that there are. It allows a quarter more, since the last
 * rounds each add only a few. */
static bool reserve_spans(smoother *fit, uint64_t count, const segdist_options *options) {
    if (count + SPARE_SPANS <= fit->span_capacity)
        return true;
    if (count > MOST_PIECES) /* coverage: never true */
        return false;        /* coverage: never run */
    const uint64_t capacity = count + count / 4 + FIRST_CLOSED_SPANS;
    span *larger = segdist__allocate(options, capacity * sizeof(span), alignof(span));
    if (!larger)
        return false;
    if (fit->span_count > 0)
        memcpy(larger, fit->spans, ((size_t)fit->span_count + 1) * sizeof(span));
    release_spans(fit, options);
    fit->spans = larger;
    fit->span_capacity = (uint32_t)capacity;
    return true;
}

static bool lay_first_spans(smoother *fit, const segdist_options *options) {
    const uint32_t count = fit->closed ? FIRST_CLOSED_SPANS : 1;
    fit->span_count = 0;
    if (!reserve_spans(fit, count, options))
        return false;
    const double width = fit->waypoints[fit->segment_count].t / count;
    for (uint32_t k = 0; k <= count; k++)
        fit->spans[k] = (span){.t = k * width, .smoothing = width};
    fit->span_count = count;
    return true;
}

/* Lets each span limit the next, going forwards and then backwards. On a closed curve it goes round twice, to
 * carry the limits across the seam. */
INLINE void sweep_spans(const smoother *fit, void (*limit)(span *own, const span *neighbour)) {
    span *const first = fit->spans;
    span *const last = first + fit->span_count - 1;
    const unsigned laps = fit->closed ? 2 : 1;
    for (unsigned lap = 0; lap < laps; lap++) {
        if (lap > 0)
            limit(first, last);
        for (span *s = first; s < last; s++)
            limit(s + 1, s);
    }
    for (unsigned lap = 0; lap < laps; lap++) {
        if (lap > 0)
            limit(last, first);
        for (span *s = last; s > first; s--)
            limit(s - 1, s);
    }
}

static void limit_growth(span *own, const span *neighbour) {
    const double apart = (width_of(own) + width_of(neighbour)) / 2;
    own->smoothing = lesser(own->smoothing, neighbour->smoothing + MOST_GROWTH * apart);
}

static void spread_error(span *own, const span *neighbour) {
    own->nearby_error = greater(own->nearby_error, flushed(RIPPLE_DECAY * neighbour->nearby_error));
}

static bool is_too_wide(const span *s, double end) { return end - s->t > MOST_WIDTH * s->smoothing; }

/* Grades the smoothing lengths, and halves the spans until none is too wide. Returns false for no memory. */
static bool refine_spans(smoother *fit, const segdist_options *options) {
    for (;;) {
        sweep_spans(fit, limit_growth);
        uint64_t count = fit->span_count;
        for (const span *s = fit->spans; s < fit->spans + fit->span_count; s++)
            count += is_too_wide(s, s[1].t);
        if (count == fit->span_count)
            return true;
        if (!reserve_spans(fit, count, options))
            return false;
        span *to = &fit->spans[count];
        to->t = fit->spans[fit->span_count].t;
        for (uint32_t k = fit->span_count; k-- > 0;) {
            const double start = fit->spans[k].t;
            const double smoothing = fit->spans[k].smoothing;
            if (is_too_wide(&fit->spans[k], to->t)) {
                to[-1].t = (start + to->t) / 2;
                (--to)->smoothing = smoothing;
            }
            (--to)->t = start;
            to->smoothing = smoothing;
        }
        fit->span_count = (uint32_t)count;
    }
}

/* Splits the first spans where the polyline plainly needs it. That costs far less than a round, and without
 * it a longer line would take more rounds. Returns false for no memory. */
static bool split_at_detail(smoother *fit, const segdist_options *options) {
    for (;;) {
        bool any = false;
        for (span *s = fit->spans; s < fit->spans + fit->span_count; s++)
            if (segdist__has_detail(fit, s)) {
                s->smoothing = width_of(s) / 4;
                any = true;
            }
        if (!any)
            return true;
        if (!refine_spans(fit, options))
            return false;
    }
}

/* The share of its smoothing length that a span with too large an error keeps. The error is proportional to
 * that length at a corner, and to about its fourth power on an arc. A large error is taken to be an arc's, so
 * as not to overshoot. An error near the limit is taken to be between the two. */
static double shortening_for(double error) {
    const double root = sqrt(PULLED_ERROR / error);
    return lesser(greater(root, 0.7), sqrt(root));
}

/* A weight W at one point moves the curve by W / (W + 3 L) of its distance from that point, and other pulls
 * nearby resist as the 3 L does. Returns whether it pulled. */
static bool pull_worst_waypoint(const smoother *fit, const span *s) {
    if (s->worst_error <= MOST_ERROR || s->error >= MOST_PULLED)
        return false;
    fit->waypoints[s->worst].pull += (3 + s->pull) * (s->worst_error / PULLED_ERROR - 1);
    return true;
}

/* Where the line turns straight back, the curve would stop and reverse however little it was smoothed. So it
 * is steered sideways at its slowest sample, towards the side to which it already leans. */
static void steer_round_cusp(const smoother *fit, const span *s) {
    double slowest = s->t;
    for (unsigned i = 1; i <= CUSP_SAMPLES; i++) {
        const double t = s->t + width_of(s) * i / CUSP_SAMPLES;
        slowest = norm(span_velocity(s, t)) < norm(span_velocity(s, slowest)) ? t : slowest;
    }
    const segdist_point back = span_acceleration(s, slowest);
    const segdist_point side = {-back.y, back.x};
    const double speed = dot(side, span_velocity(s, slowest)) < 0 ? -STEERED_SPEED : STEERED_SPEED;
    waypoint *tip = segdist__waypoint_near(fit, slowest);
    tip->steer = moved(tip->steer, speed / greater(norm(side), DBL_EPSILON), side);
}

/* The longest smoothing length that the radius at a span's middle allows, if that is under `most`. */
static double smoothing_for_radius(const span *s, double most) {
    const double middle = s->t + width_of(s) / 2;
    const segdist_point velocity = span_velocity(s, middle);
    const double turn = fabs(cross(velocity, span_acceleration(s, middle)));
    const double allowed = SHARE_OF_RADIUS * dot(velocity, velocity) * norm(velocity);
    return turn * most > allowed ? greater(allowed / turn, CORNER_SMOOTHING) : most;
}

/* What a round found, in order of precedence. */
typedef enum verdict { FINISHED, TIGHTENED, STUCK, HOPELESS } verdict;

/* Judges a span, and shortens its smoothing length if it fails. */
static verdict tighten_span(const smoother *fit, span *s) {
    s->is_stuck = s->smoothing < STUCK_SMOOTHING;
    if (s->nearby_error > MOST_ERROR) {
        if (s->error <= greater(MOST_ERROR, RIPPLE_SHARE * s->nearby_error))
            return TIGHTENED;
        const bool is_patient = pull_worst_waypoint(fit, s) && s->smoothing < PATIENT_SMOOTHING &&
                                segdist__is_jitter(fit, s->worst);
        s->smoothing *= is_patient ? PATIENT_SHORTENING : shortening_for(s->error);
    } else if (!segdist__keeps_moving(span_cubic(s), LEAST_SPAN_SPEED)) {
        steer_round_cusp(fit, s);
        s->smoothing *= STEERED_SHORTENING;
    } else {
        const double allowed = smoothing_for_radius(s, s->smoothing);
        if (allowed > NEAR_ENOUGH * s->smoothing)
            return FINISHED;
        s->smoothing = greater(allowed, s->smoothing / 2);
    }
    s->is_stuck = s->smoothing < STUCK_SMOOTHING;
    if (s->smoothing < LEAST_SMOOTHING) /* coverage: never true */
        return HOPELESS;                /* coverage: never run */
    return s->is_stuck ? STUCK : TIGHTENED;
}

static verdict tighten_spans(const smoother *fit) {
    span *const end = fit->spans + fit->span_count;
    for (span *s = fit->spans; s < end; s++)
        s->nearby_error = s->error;
    sweep_spans(fit, spread_error);
    verdict worst = FINISHED;
    for (span *s = fit->spans; s < end; s++) {
        const verdict own = tighten_span(fit, s);
        worst = own > worst ? own : worst;
    }
    return worst;
}

/* A span gets stuck where the polyline has real detail that its t passes over as if it were jitter. That
 * part, which may be in a span nearby, is then given its true length, with which the fit approaches the
 * polyline as the smoothing length falls. */
static segdist_status run_rounds(smoother *fit, const segdist_options *options) {
    for (;;) {
        segdist__fit_spans(fit);
        segdist__measure_spans(fit);
        const verdict found = tighten_spans(fit);
        if (found == FINISHED)
            return SEGDIST_OK;
        if (found == HOPELESS)               /* coverage: never true */
            return SEGDIST_ERROR_DEGENERATE; /* coverage: never run */
        if (found == STUCK)
            segdist__stretch_waypoints(fit);
        if (!refine_spans(fit, options))
            return SEGDIST_ERROR_NO_MEMORY;
    }
}

segdist_status segdist__smooth(smoother *fit, const segdist_points *vertices,
                               const segdist_options *options) {
    fit->segment_count = (uint32_t)vertices->count - !fit->closed;
    if (!reserve_waypoints(fit, fit->segment_count + 1, options))
        return SEGDIST_ERROR_NO_MEMORY;
    segdist_status status = segdist__read_waypoints(fit, vertices);
    if (status != SEGDIST_OK)
        return status;
    status = lay_first_spans(fit, options) && split_at_detail(fit, options) ? run_rounds(fit, options)
                                                                            : SEGDIST_ERROR_NO_MEMORY;
    if (status != SEGDIST_OK)
        return status;
    if (segdist__doubles_back(fit))
        return SEGDIST_ERROR_DEGENERATE;
    /* A later line of no more pieces must not allocate, and each of its pieces might be a whole span. */
    const uint64_t pieces = segdist__count_pieces(fit);
    if (!reserve_spans(fit, pieces, options))
        return SEGDIST_ERROR_NO_MEMORY;
    fit->piece_count = (uint32_t)pieces;
    return SEGDIST_OK;
}
