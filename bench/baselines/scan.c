#include "baselines/scan.h"

#include <math.h>

void scan_rebuild(scanned_line *line, const segdist_point *vertices) {
    double s = 0;
    for (size_t i = 0; i < line->segment_count; i++) {
        class_segment_construct(&line->segments[i], vertices[i], vertices[i + 1]);
        line->start_s[i] = s;
        s += line->segments[i].length;
    }
}

/* s along the segment's line from its start, and l to its left. */
static station in_frame_of(const class_segment *segment, segdist_point p) {
    const double dx = p.x - segment->start.x;
    const double dy = p.y - segment->start.y;
    return (station){dx * segment->direction.x + dy * segment->direction.y,
                     dy * segment->direction.x - dx * segment->direction.y};
}

static double square_of_gap(segdist_point p, segdist_point q) {
    return (p.x - q.x) * (p.x - q.x) + (p.y - q.y) * (p.y - q.y);
}

static double distance_squared(const class_segment *segment, segdist_point p) {
    const station local = in_frame_of(segment, p);
    if (local.s <= 0) {
        return square_of_gap(p, segment->start);
    }
    return local.s >= segment->length ? square_of_gap(p, segment->end) : local.l * local.l;
}

static inline __attribute__((always_inline)) station
scan(const scanned_line *line, segdist_point p, double (*measure)(const class_segment *, segdist_point)) {
    size_t nearest = 0;
    double least = INFINITY;
    for (size_t i = 0; i < line->segment_count; i++) {
        const double candidate = measure(&line->segments[i], p);
        if (candidate < least) {
            least = candidate;
            nearest = i;
        }
    }
    const class_segment *segment = &line->segments[nearest];
    const station local = in_frame_of(segment, p);
    const double along = local.s < segment->length ? local.s : segment->length;
    return (station){line->start_s[nearest] + (along > 0 ? along : 0),
                     copysign(sqrt(distance_squared(segment, p)), local.l)};
}

station scan_distances(const scanned_line *line, segdist_point p) {
    return scan(line, p, class_segment_distance);
}

station scan_squares(const scanned_line *line, segdist_point p) { return scan(line, p, distance_squared); }
