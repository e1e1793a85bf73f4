/* Preparing a polyline for smoothing: giving each waypoint the parameter t at which the fit should pass it,
 * and finding where the line has detail or doubles back.
 *
 * The polyline's own arc length would be a poor t, because a vehicle at rest adds length without moving. So t
 * ignores any movement that could be jitter. */
#include <float.h>

#include "frame/smooth_steps.h"
#include "segment/view.h"

/* The limits of frame.h. They bound the number of pieces, and keep rounding far under the tolerance. */
#define MOST_LENGTH 1e7
#define LEAST_SHARE_OF_COORDINATE 1e-12

/* Vertices within 0.75 of one place are at most 1.5 apart. The rest is for their rounding. */
#define JITTER_WIDTH 1.501

static bool resolves_tolerance(const segdist_points *vertices, double tolerance) {
    double largest = DBL_MIN;
    for (size_t i = 0; i < vertices->count; i++) {
        const segdist_point p = view_point(vertices, i);
        largest = greater(largest, greater(fabs(p.x), fabs(p.y)));
    }
    return tolerance >= largest * LEAST_SHARE_OF_COORDINATE;
}

/* Matches the waypoints after an anchor, up to `last`, by how far along a direction they are from it. None
 * goes past `last`. */
static void match_along(waypoint *anchor, waypoint *last, segdist_point direction) {
    const double reach = greater(dot(minus(last->point, anchor->point), direction), 0);
    for (waypoint *w = anchor + 1; w <= last; w++)
        w->match = anchor->match + clamped(dot(minus(w->point, anchor->point), direction), 0, reach);
}

/* t is the distance along a chain of anchors. Each anchor is the first waypoint that is farther from the
 * previous anchor than jitter can be, so a stop holds at most one. Those after the last anchor carry on in
 * the direction that led to it. Returns false if the line has only its first anchor. */
static bool time_waypoints(const smoother *fit) {
    waypoint *const last = fit->waypoints + fit->segment_count;
    waypoint *anchor = fit->waypoints;
    segdist_point direction = {0, 0};
    for (waypoint *w = anchor + 1; w <= last; w++) {
        const segdist_point step = minus(w->point, anchor->point);
        if (dot(step, step) > JITTER_WIDTH * JITTER_WIDTH) {
            direction = times(step, 1 / norm(step));
            match_along(anchor, w, direction);
            anchor = w;
        }
    }
    match_along(anchor, last, direction);
    segdist__order_matches(fit, last->match);
    for (waypoint *w = fit->waypoints; w <= last; w++)
        w->t = w->match;
    return anchor != fit->waypoints;
}

static double length_of(const smoother *fit) {
    double length = 0;
    for (const waypoint *w = fit->waypoints; w < fit->waypoints + fit->segment_count; w++)
        length += norm(minus(w[1].point, w->point));
    return length;
}

segdist_status segdist__read_waypoints(smoother *fit, const segdist_points *vertices) {
    if (!resolves_tolerance(vertices, fit->tolerance))
        return SEGDIST_ERROR_TOO_LARGE;
    fit->origin = view_point(vertices, 0);
    waypoint *const w = fit->waypoints;
    w[0] = (waypoint){.t = 0};
    for (uint32_t i = 1; i <= fit->segment_count; i++) {
        const segdist_point offset = minus(view_point(vertices, i < vertices->count ? i : 0), fit->origin);
        w[i] = (waypoint){.point = {offset.x / fit->tolerance, offset.y / fit->tolerance}};
    }
    if (length_of(fit) > MOST_LENGTH)
        return SEGDIST_ERROR_TOO_LARGE;
    return time_waypoints(fit) ? SEGDIST_OK : SEGDIST_ERROR_DEGENERATE;
}

static bool is_passed_over(const waypoint *w) {
    return 2 * (w[1].t - w->t) < norm(minus(w[1].point, w->point));
}

bool segdist__is_jitter(const smoother *fit, uint32_t number) {
    const waypoint *w = &fit->waypoints[number];
    return (number > 0 && is_passed_over(w - 1)) || (number < fit->segment_count && is_passed_over(w));
}

/* Each knot keeps its place on its segment. The knots are moved as they are passed, so `s` is the span that
 * the segment starts in, and the knots after it still have their old t. */
void segdist__stretch_waypoints(smoother *fit) {
    span *s = fit->spans;
    const span *const last = s + fit->span_count - 1;
    double old_start = 0;
    for (waypoint *w = fit->waypoints; w < fit->waypoints + fit->segment_count; w++) {
        const double old_end = w[1].t;
        const double old_range = old_end - old_start;
        bool is_stuck = s->is_stuck;
        for (const span *met = s; met < last && met[1].t <= old_end; met++)
            is_stuck |= met[1].is_stuck;
        const double range = is_stuck ? greater(norm(minus(w[1].point, w->point)), old_range) : old_range;
        for (; s < last && s[1].t < old_end; s++)
            s[1].t = w->t + (s[1].t - old_start) / old_range * range;
        w[1].t = w->t + range;
        w[1].match = w[1].t;
        old_start = old_end;
    }
    fit->spans[fit->span_count].t = fit->waypoints[fit->segment_count].t;
}

/* The start of the last segment that starts at or before t. */
static waypoint *segment_at(const smoother *fit, double t) {
    waypoint *w = fit->waypoints;
    for (uint32_t left = fit->segment_count; left > 1; left -= left / 2)
        w += w[left / 2].t <= t ? left / 2 : 0;
    return w;
}

waypoint *segdist__waypoint_near(const smoother *fit, double t) {
    waypoint *w = segment_at(fit, t);
    return t - w->t <= w[1].t - t ? w : w + 1;
}

static segdist_point polyline_at(const smoother *fit, double t) {
    const waypoint *w = segment_at(fit, t);
    return w[1].t > t ? polyline_point(w, t) : w[1].point;
}

/* The fourth difference of five evenly spaced points is 0 on a cubic, and at most 24 from jitter alone. Over
 * DETAIL, no one span can follow the line there. Windows no wider than LEAST_WINDOW are left to the rounds,
 * which are then few. */
#define DETAIL 32.0
#define LEAST_WINDOW 16.0

/* The windows are centred on the span, and each is this share of the last. One alone could miss a wave whose
 * length divides its own. */
#define WINDOW_RATIO 0.3

bool segdist__has_detail(const smoother *fit, const span *s) {
    static const double weights[] = {1, -4, 6, -4, 1};
    const double middle = s->t + width_of(s) / 2;
    double window = width_of(s);
    while (window > LEAST_WINDOW) {
        segdist_point difference = {0, 0};
        for (int i = 0; i < 5; i++)
            difference =
                moved(difference, weights[i], polyline_at(fit, greater(middle + window * (i - 2) / 4, 0)));
        if (norm(difference) > DETAIL)
            return true;
        window *= WINDOW_RATIO;
    }
    return false;
}

/* The line doubles back at a waypoint if its two legs keep together for LEG_STEPS steps. A step is longer
 * than jitter is wide. Together they are a little under the ten tolerances of frame.h, because they are
 * chords of legs that may bend. */
#define LEG_STEP 1.9
enum { LEG_STEPS = 5 };

/* The most that the legs may be apart after any step, and on average. Those of a corner of 150 degrees are
 * 0.98 apart after the first. Noise that the tolerance covers parts them by about 0.2 on average. */
#define MOST_LEG_GAP 0.8
#define MEAN_LEG_GAP 0.35

/* A leg is sampled at this spacing in t, so that the many fixes of a stop cost no more than a few. */
#define LEG_SPACING 0.25
enum { MOST_LEG_SAMPLES = 32 };

/* A turn back needs a smoothing length of about 1.5, so spans with more than this are not examined. */
#define TIP_SMOOTHING 8.0

/* A place on the polyline that moves away from a tip, forwards or backwards. */
typedef struct leg {
    double t, spacing;
    segdist_point point;
} leg;

/* The polyline's point at any t. A closed line wraps round, and an open one stays at its end. */
static segdist_point leg_point(const smoother *fit, double t) {
    const double end = fit->waypoints[fit->segment_count].t;
    return polyline_at(fit, clamped(fit->closed ? t - end * floor(t / end) : t, 0, end));
}

/* Moves a leg on to where it gets LEG_STEP from a point that is nearer than that. Returns false if it does
 * not soon get so far. */
static bool step_leg(const smoother *fit, leg *own, segdist_point centre) {
    for (unsigned i = 0; i < MOST_LEG_SAMPLES; i++) {
        const segdist_point next = leg_point(fit, own->t + own->spacing);
        const double distance = norm(minus(next, centre));
        if (distance > LEG_STEP) {
            const double before = norm(minus(own->point, centre));
            own->point =
                moved(own->point, (LEG_STEP - before) / (distance - before), minus(next, own->point));
            return true;
        }
        own->t += own->spacing;
        own->point = next;
    }
    return false;
}

static bool doubles_back_at(const smoother *fit, const waypoint *tip) {
    /* Most waypoints are ruled out at once, since their legs set off in opposite directions. */
    if (dot(minus(leg_point(fit, tip->t - LEG_STEP), tip->point),
            minus(leg_point(fit, tip->t + LEG_STEP), tip->point)) <= 0)
        return false;
    leg before = {tip->t, -LEG_SPACING, tip->point};
    leg after = {tip->t, LEG_SPACING, tip->point};
    double gaps = 0;
    for (unsigned i = 0; i < LEG_STEPS; i++) {
        const segdist_point centre = times(moved(before.point, 1, after.point), 0.5);
        if (!step_leg(fit, &before, centre) || !step_leg(fit, &after, centre))
            return false;
        const double gap = norm(minus(after.point, before.point));
        if (gap > MOST_LEG_GAP)
            return false;
        gaps += gap;
    }
    return gaps <= LEG_STEPS * MEAN_LEG_GAP;
}

/* A closed line that keeps this near to one straight line goes out and comes back, however short it is. A
 * triangle whose corners turn by at most 150 degrees is at least 0.4 wide. */
#define FLAT_WIDTH 0.1

static bool is_flat(const smoother *fit) {
    const waypoint *const end = fit->waypoints + fit->segment_count;
    segdist_point farthest = {0, 0};
    for (const waypoint *w = fit->waypoints; w < end; w++)
        farthest = dot(w->point, w->point) > dot(farthest, farthest) ? w->point : farthest;
    const double most = FLAT_WIDTH * norm(farthest);
    for (const waypoint *w = fit->waypoints; w < end; w++)
        if (fabs(cross(farthest, w->point)) > most)
            return false;
    return true;
}

bool segdist__doubles_back(const smoother *fit) {
    if (fit->closed && is_flat(fit))
        return true;
    /* A closed line that is too short for both legs would lead them round it more than once. */
    if (fit->closed && length_of(fit) < 2 * LEG_STEPS * LEG_STEP)
        return false;
    const span *s = fit->spans;
    for (const waypoint *w = fit->waypoints; w < fit->waypoints + fit->segment_count; w++) {
        while (w->t > s[1].t)
            s++;
        if (s->smoothing < TIP_SMOOTHING && doubles_back_at(fit, w))
            return true;
    }
    return false;
}
