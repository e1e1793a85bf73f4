#include "values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { UNTOUCHED_BYTE = 0xA5 };

const segdist_point blank_point = {NAN, NAN};
const segdist_closest_point blank_closest = {{NAN, NAN}, NAN, NAN};
const segdist_line_relation blank_relation = {{NAN, NAN}, NAN, NAN, NAN, SEGDIST_SIDE_UNDEFINED, 0};
const segdist_hit blank_hit = {{NAN, NAN}, NAN, NAN, -1, -1};
const segdist_hit unmatched_hit = {{NAN, NAN}, INFINITY, NAN, -1, -1};
const segdist_impact blank_impact = {{NAN, NAN}, {NAN, NAN}, NAN, NAN, -1, -1};
const segdist_impact unmatched_impact = {{NAN, NAN}, {NAN, NAN}, INFINITY, NAN, -1, -1};
const segdist_frenet blank_frenet = {{NAN, NAN}, NAN, NAN, NAN, NAN, -1, 0};
const segdist_frenet unmatched_frenet = {{NAN, NAN}, INFINITY, NAN, NAN, NAN, -1, 0};

bool same_bits(double a, double b) {
    return (isnan(a) && isnan(b)) || (a == b && !signbit(a) == !signbit(b));
}

bool same_point(segdist_point a, segdist_point b) { return same_bits(a.x, b.x) && same_bits(a.y, b.y); }

bool same_closest(segdist_closest_point a, segdist_closest_point b) {
    return same_point(a.point, b.point) && same_bits(a.distance, b.distance) && same_bits(a.t, b.t);
}

bool same_relation(segdist_line_relation a, segdist_line_relation b) {
    return same_point(a.foot, b.foot) && same_bits(a.along, b.along) && same_bits(a.offset, b.offset) &&
           same_bits(a.cross, b.cross) && a.side == b.side && a.reserved == b.reserved;
}

bool same_hit(segdist_hit a, segdist_hit b) {
    return same_point(a.point, b.point) && same_bits(a.distance, b.distance) && same_bits(a.t, b.t) &&
           a.segment == b.segment && a.line == b.line;
}

bool same_impact(segdist_impact a, segdist_impact b) {
    return same_point(a.normal, b.normal) &&
           same_hit((segdist_hit){a.point, a.fraction, a.t, a.segment, a.line},
                    (segdist_hit){b.point, b.fraction, b.t, b.segment, b.line});
}

bool same_frenet(segdist_frenet a, segdist_frenet b) {
    return same_point(a.point, b.point) && same_bits(a.distance, b.distance) && same_bits(a.t, b.t) &&
           same_bits(a.s, b.s) && same_bits(a.l, b.l) && a.segment == b.segment && a.flags == b.flags;
}

double largest_magnitude(const segdist_point *points, size_t count) {
    double largest = 0;
    for (size_t i = 0; i < count; i++) {
        largest = fmax(largest, fmax(fabs(points[i].x), fabs(points[i].y)));
    }
    return largest;
}

double stepped(double value, int steps) {
    for (int i = 0; i < abs(steps); i++) {
        value = nextafter(value, steps > 0 ? INFINITY : -INFINITY);
    }
    return value;
}

void mark_untouched(void *memory, size_t size) { memset(memory, UNTOUCHED_BYTE, size); }

bool is_untouched(const void *memory, size_t size) {
    const unsigned char *bytes = memory;
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] != UNTOUCHED_BYTE) {
            return false;
        }
    }
    return true;
}

void *new_array(size_t count, size_t size) {
    void *array = malloc(count > 0 ? count * size : 1);
    if (array == NULL) {
        abort();
    }
    mark_untouched(array, count * size);
    return array;
}

size_t scaled(size_t count) {
    const char *text = getenv("SEGDIST_TEST_SCALE");
    const double scale = text != NULL && *text != '\0' ? strtod(text, NULL) : 1;
    return (size_t)fmax(1, (double)count * scale);
}
