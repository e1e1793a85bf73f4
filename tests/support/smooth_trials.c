/* Hard lines for a smooth frame, and queries on whatever curve it chooses. */
#include "check_smooth.h"
#include "frame_trials.h"
#include "report.h"
#include "trials.h"
#include "values.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_CORNERS = 24, MOST_FIXES = 40, SAMPLES = 200 };

static segdist_point step_from(const smooth_input *line, size_t i) {
    const segdist_point a = line->vertices[i];
    const segdist_point b = line->vertices[i + 1 < line->count ? i + 1 : 0];
    return xy(b.x - a.x, b.y - a.y);
}

static double length_of(const smooth_input *line) {
    double length = 0;
    for (size_t i = 0; i + !line->closed < line->count; i++) {
        length += hypot(step_from(line, i).x, step_from(line, i).y);
    }
    return length;
}

/* Whether the line has segments of at least `shortest` tolerances, and corners of at most `degrees`. */
static bool is_plain(const smooth_input *line, double shortest, double degrees) {
    const size_t segments = line->count - !line->closed;
    for (size_t i = 0; i < segments; i++) {
        const segdist_point u = step_from(line, i);
        const segdist_point v = line->closed || i + 1 < segments ? step_from(line, (i + 1) % segments) : u;
        if (hypot(u.x, u.y) < shortest * line->tolerance ||
            fabs(atan2(cross_of(u, v), dot_of(u, v))) > degrees * PI / 180) {
            return false;
        }
    }
    return segments > 0;
}

/* Copies the line, with some vertices replaced by fixes that jitter round them. Returns the new count. */
static size_t add_stops(source *from, const smooth_input *line, segdist_point *out) {
    size_t count = 0;
    for (size_t i = 0; i < line->count; i++) {
        const size_t fixes = draw_one_in(from, 4) ? 1 + draw_below(from, MOST_FIXES) : 0;
        const double reach = 0.74 * line->tolerance * (double)draw_below(from, 3) / 2;
        out[count] = line->vertices[i];
        count += fixes == 0;
        for (size_t k = 0; k < fixes; k++) {
            const double angle = draw_real(from, -PI, PI);
            const double radius = reach * fmin(draw_real(from, 0, 2), 1);
            out[count++] =
                xy(line->vertices[i].x + radius * cos(angle), line->vertices[i].y + radius * sin(angle));
        }
    }
    return count;
}

/* A projection must be no farther than any sample of the curve, and must convert back to its point. */
static void check_projections(source *from, const segdist_frame *frame, smooth_input line) {
    const double length = segdist_frame_length(frame);
    const double largest = largest_magnitude(line.vertices, line.count) + 2 * length;
    segdist_station samples[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        segdist_frame_at(frame, length * ((double)i / (SAMPLES - 1)), 0, &samples[i]);
    }
    for (int round = 0; round < 8; round++) {
        const double s = length * draw_real(from, -0.2, 1.2);
        segdist_station asked;
        segdist_station found;
        segdist_station back;
        segdist_frame_at(frame, s, line.tolerance * draw_real(from, -8, 8), &asked);
        const segdist_point p = asked.position;
        REQUIRE(segdist_frame_project(frame, p, NULL, &found) == SEGDIST_OK);
        REQUIRE(segdist_frame_at(frame, found.s, found.l, &back) == SEGDIST_OK);
        const double error = 2e-10 * (length + fabs(found.l)) + 2e-14 * largest;
        REQUIRE(hypot(back.position.x - p.x, back.position.y - p.y) <=
                error * (1 + fabs(found.curvature * found.l)));
        for (size_t i = 0; i < SAMPLES; i++) {
            REQUIRE(fabs(found.l) <= hypot(samples[i].point.x - p.x, samples[i].point.y - p.y) + error);
        }
    }
}

void trial_smooth(source *from) {
    static const struct {
        double scale;
        segdist_point origin;
    } places[] = {
        {1, {0, 0}}, {5, {587000, 4141000}}, {1e-5, {139.7, -35.6}}, {1e90, {0, 1e92}}, {1e-280, {0, 0}}};
    const curve_kind kind = (curve_kind)draw_below(from, CURVE_KIND_COUNT);
    const size_t count = 2 + draw_below(from, MOST_CORNERS - 1);
    segdist_point *corners = draw_curve(from, kind, count);
    smooth_input line = {corners, count, draw_one_in(from, 3), 0};
    line.tolerance = fmax(length_of(&line), 1) * pow(10, draw_real(from, -2.5, -0.5));
    const bool stops = draw_one_in(from, 2);
    const bool must_accept = stops ? is_plain(&line, 8, 120) : is_plain(&line, 2.2, 150);

    segdist_point vertices[MOST_CORNERS * MOST_FIXES];
    if (stops) {
        line.count = add_stops(from, &line, vertices);
        line.vertices = vertices;
    }
    const size_t place = draw_below(from, COUNT_OF(places));
    for (size_t i = 0; i < line.count; i++) {
        vertices[i] = xy(places[place].origin.x + places[place].scale * line.vertices[i].x,
                         places[place].origin.y + places[place].scale * line.vertices[i].y);
    }
    free(corners);
    line.vertices = vertices;
    line.tolerance *= places[place].scale;
    report_geometry(vertices, line.count);
    REPORT_QUERY(line.closed, line.tolerance);

    segdist_frame *frame = NULL;
    const segdist_status status = smooth_frame_of(line, NULL, &frame);
    REQUIRE(status == SEGDIST_OK || (status == SEGDIST_ERROR_DEGENERATE && !must_accept));
    if (status == SEGDIST_OK) {
        check_smooth_frame(frame, line);
        check_projections(from, frame, line);
    }
    segdist_frame_destroy(frame);
}
