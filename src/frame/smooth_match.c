/* Bounding the distance between a polyline and its fitted curve.
 *
 * After each fit, every waypoint is matched to a parameter near its nearest point on the curve, and the
 * points between waypoints are matched linearly. Any matches that never decrease prove that the curve follows
 * the polyline in order, so they need not be exact. They do not replace the waypoints' t in the next fit,
 * because the two would then drift along the line together. */
#include "frame/smooth_steps.h"

/* A match is no farther than this from its waypoint's t. That is enough to undo what jitter adds. It is also
 * within two smoothing lengths, so that the matches approach the t as the curve approaches the polyline. */
#define MOST_SLIDE 3.0

/* The nearest such sequence, as measured by the greatest change, is midway between the greatest match so far
 * and the least still to come. So all the fixes of a stop get about the match of its middle. */
void segdist__order_matches(const smoother *fit, double end) {
    waypoint *const w = fit->waypoints;
    double peak = 0;
    for (uint32_t i = 0; i <= fit->segment_count; i++) {
        peak = greater(peak, w[i].match);
        w[i].peak = peak;
    }
    double trough = end;
    for (uint32_t i = fit->segment_count; i > 0; i--) {
        trough = lesser(trough, w[i].match);
        w[i].match = clamped((w[i].peak + trough) / 2, 0, end);
    }
    w[0].match = 0;
    w[fit->segment_count].match = end;
}

/* Each match is one step of Newton's method from t. The step is not lengthened where the curve is slow, as it
 * then turns sharply and the step would overshoot. */
static void match_waypoints(const smoother *fit) {
    const span *s = fit->spans;
    for (waypoint *w = fit->waypoints; w <= fit->waypoints + fit->segment_count; w++) {
        while (w->t > s[1].t)
            s++;
        const segdist_point velocity = span_velocity(s, w->t);
        const double step =
            dot(minus(w->point, span_point(s, w->t)), velocity) / greater(dot(velocity, velocity), 1);
        const double most = lesser(MOST_SLIDE, 2 * s->smoothing);
        w->match = w->t + clamped(step, -most, most);
    }
    segdist__order_matches(fit, fit->spans[fit->span_count].t);
}

/* The point of the polyline that is matched to t, which is between the matches of w[0] and w[1]. */
static segdist_point matched_point(const waypoint *w, double t) {
    return moved(w->point, (t - w->match) / (w[1].match - w->match), minus(w[1].point, w->point));
}

/* The polyline and the curve at one t. */
typedef struct matched_pair {
    double t;
    segdist_point point, gap, velocity; /* p, r - p and r' */
} matched_pair;

INLINE matched_pair pair_at(const span *s, double t, segdist_point p) {
    return (matched_pair){t, p, minus(span_point(s, t), p), span_velocity(s, t)};
}

/* Where p is linear, r - p is a cubic, which lies in the hull of its four Bezier points. This returns the
 * greatest squared length of those after the first. */
INLINE double most_square_gap(const matched_pair *from, const matched_pair *to) {
    const double third = (to->t - from->t) * (1.0 / 3);
    const segdist_point step = times(minus(to->point, from->point), 1.0 / 3);
    const segdist_point second = minus(moved(from->gap, third, from->velocity), step);
    const segdist_point before_last = moved(moved(to->gap, -third, to->velocity), 1, step);
    return greater(greater(dot(second, second), dot(before_last, before_last)), dot(to->gap, to->gap));
}

/* A waypoint that is nearer than this no longer needs all its pull, which is then halved. Otherwise a fix
 * that an early fit missed would go on drawing the curve towards its noise. */
#define SLACK_ERROR 0.7

void segdist__measure_spans(smoother *fit) {
    match_waypoints(fit);
    waypoint *w = fit->waypoints;
    const waypoint *const end = w + fit->segment_count + 1;
    for (span *s = fit->spans; s < fit->spans + fit->span_count; s++) {
        matched_pair from = pair_at(s, s->t, s == fit->spans ? w->point : matched_point(w - 1, s->t));
        double most = dot(from.gap, from.gap);
        double worst = 0;
        s->pull = 0;
        for (; w < end && w->match <= s[1].t; w++) {
            const matched_pair to = pair_at(s, w->match, w->point);
            const double square = dot(to.gap, to.gap);
            most = greater(most, most_square_gap(&from, &to));
            if (square > worst) {
                worst = square;
                s->worst = (uint32_t)(w - fit->waypoints);
            }
            w->pull *= square < SLACK_ERROR * SLACK_ERROR ? 0.5 : 1;
            s->pull += w->pull;
            from = to;
        }
        if (w < end) {
            const matched_pair to = pair_at(s, s[1].t, matched_point(w - 1, s[1].t));
            most = greater(most, most_square_gap(&from, &to));
        }
        s->error = sqrt(most);
        s->worst_error = sqrt(worst);
    }
}
