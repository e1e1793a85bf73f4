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

static station station_on(const scanned_line *line, size_t nearest, segdist_point p) {
    const class_segment *segment = &line->segments[nearest];
    const station local = in_frame_of(segment, p);
    const double along = local.s < segment->length ? local.s : segment->length;
    return (station){line->start_s[nearest] + (along > 0 ? along : 0),
                     copysign(sqrt(distance_squared(segment, p)), local.l)};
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
    return station_on(line, nearest, p);
}

station scan_distances(const scanned_line *line, segdist_point p) {
    return scan(line, p, class_segment_distance);
}

station scan_squares(const scanned_line *line, segdist_point p) { return scan(line, p, distance_squared); }

/* The points are in the lanes, so the loop over them has no branch and needs no reduction. */
void scan_squares_vectorised(const scanned_line *line, const segdist_point *points, size_t count,
                             station *out) {
    enum { BLOCK = 32 };
    for (size_t first = 0; first < count; first += BLOCK) {
        const size_t size = count - first < BLOCK ? count - first : BLOCK;
        double x[BLOCK], y[BLOCK], least[BLOCK], nearest[BLOCK];
        for (size_t i = 0; i < BLOCK; i++) {
            const segdist_point p = points[first + (i < size ? i : 0)];
            x[i] = p.x, y[i] = p.y, least[i] = INFINITY, nearest[i] = 0;
        }
        for (size_t j = 0; j < line->segment_count; j++) {
            const class_segment s = line->segments[j];
            const double number = (double)j;
            for (size_t i = 0; i < BLOCK; i++) {
                const station local = in_frame_of(&s, (segdist_point){x[i], y[i]});
                const double beyond = fabs(local.s - s.length / 2) - s.length / 2,
                             outside = (beyond + fabs(beyond)) / 2;
                const double square = outside * outside + local.l * local.l;
                const double previous = nearest[i];
                nearest[i] = previous + (square < least[i] ? number - previous : 0);
                least[i] = square < least[i] ? square : least[i];
            }
        }
        for (size_t i = 0; i < size; i++) {
            out[first + i] = station_on(line, (size_t)nearest[i], points[first + i]);
        }
    }
}
