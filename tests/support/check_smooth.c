/* The tolerance is checked as a Frechet distance: a walker on the polyline and one on the curve must both get
 * from start to end, never going back, and never more than the tolerance apart. The one on the curve hops
 * from sample to sample. For each sample, the check finds all the places that the other can have reached. */
#include "check_smooth.h"

#include "report.h"
#include "spline_model.h"
#include "values.h"

#include <math.h>
#include <stdlib.h>

/* The samples' spacing, in tolerances. The leash is shortened by half of it, to cover the curve between. */
#define SPACING 0.0125
#define LEASH (1 - SPACING / 2)

segdist_status smooth_frame_of(smooth_input line, const segdist_options *options, segdist_frame **out) {
    const segdist_points view = segdist_points_interleaved(line.vertices, line.count);
    return segdist_frame_create_smooth(&view, line.closed ? SEGDIST_PATH_CLOSED : 0, line.tolerance, options,
                                       out);
}

/* The vector from p to q, in tolerances. */
static segdist_point between(const smooth_input *line, segdist_point p, segdist_point q) {
    return xy((q.x - p.x) / line->tolerance, (q.y - p.y) / line->tolerance);
}

/* A range of the fraction along a segment. It is empty if low > high. */
typedef struct part {
    double low, high;
} part;

static const part no_part = {INFINITY, -INFINITY};

static part part_within(const smooth_input *line, size_t segment, segdist_point p, double radius) {
    const segdist_point a = line->vertices[segment];
    const segdist_point along = between(line, a, line->vertices[(segment + 1) % line->count]);
    const segdist_point to_p = between(line, a, p);
    const double square = dot_of(along, along);
    if (square < 1e-200) {
        return dot_of(to_p, to_p) <= radius * radius ? (part){0, 1} : no_part;
    }
    const double room = radius * radius * square - cross_of(along, to_p) * cross_of(along, to_p);
    if (room < 0) {
        return no_part;
    }
    const double middle = dot_of(along, to_p);
    return (part){fmax((middle - sqrt(room)) / square, 0), fmin((middle + sqrt(room)) / square, 1)};
}

/* The places on the polyline that its walker can have reached. Only segments first to end - 1 have any. */
typedef struct reach {
    part *parts;
    size_t first, end, segment_count;
} reach;

static void hop_to(const smooth_input *line, segdist_point p, reach *r) {
    const size_t first = r->first;
    const size_t end = r->end;
    bool at_vertex = false;
    r->first = r->segment_count;
    for (size_t i = first; i < r->segment_count && (i < end || at_vertex); i++) {
        part near = part_within(line, i, p, LEASH);
        if (!at_vertex || near.low > 0) {
            const part before = i < end ? r->parts[i] : no_part;
            near = before.high < near.low ? no_part : (part){fmax(near.low, before.low), near.high};
        }
        r->parts[i] = near.low <= near.high ? near : no_part;
        at_vertex = r->parts[i].high == 1;
        if (near.low <= near.high) {
            r->first = r->first < i ? r->first : i;
            r->end = i + 1;
        }
    }
    REQUIRE(r->first < r->segment_count);
}

/* Over one step, the chord is no longer than the arc. Where the curve is gentle it is nearly as long, and the
 * tangent turns by the curvature's integral. */
static void check_step(const smooth_input *line, const segdist_station *from, const segdist_station *to,
                       double step) {
    const segdist_point chord = between(line, from->point, to->point);
    const double rounding = 1e-6 + 1e-15 * (fabs(to->point.x) + fabs(to->point.y)) / line->tolerance;
    const double length = sqrt(dot_of(chord, chord));
    const double arc = step / line->tolerance;
    REQUIRE(length <= arc + rounding);
    const double turn = cross_of(from->tangent, to->tangent);
    if (fabs(turn) < 0.003) {
        REQUIRE(length >= 0.99 * arc - rounding);
        REQUIRE(fabs(turn - (from->curvature + to->curvature) / 2 * step) < 0.01);
    }
}

double check_smooth_frame(const segdist_frame *frame, smooth_input line) {
    const double length = segdist_frame_length(frame);
    const size_t steps = (size_t)ceil(length / line.tolerance / SPACING);
    const size_t segment_count = line.count - !line.closed;
    reach r = {NEW_ARRAY(part, segment_count), 0, 1, segment_count};
    r.parts[0] = (part){0, 0};
    double most_curvature = 0;
    segdist_station before = {.segment = 0};
    for (size_t i = 0; i <= steps; i++) {
        segdist_station at;
        REQUIRE(segdist_frame_at(frame, length * ((double)i / (double)steps), 0, &at) == SEGDIST_OK);
        hop_to(&line, at.point, &r);
        REQUIRE(at.segment >= 0 && (size_t)at.segment < segment_count);
        REQUIRE(at.segment >= before.segment || (line.closed && i == steps));
        if (i == 0 || at.segment != before.segment) {
            const part near = part_within(&line, (size_t)at.segment, at.point, 2);
            REQUIRE(near.low <= near.high);
        }
        if (i > 0) {
            check_step(&line, &before, &at, length / (double)steps);
        }
        most_curvature = fmax(most_curvature, fabs(at.curvature));
        before = at;
    }
    REQUIRE(r.end == segment_count && r.parts[segment_count - 1].high == 1);
    free(r.parts);
    return most_curvature;
}
