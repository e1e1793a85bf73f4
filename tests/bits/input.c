#include "input.h"

#include <math.h>
#include <string.h>

enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1023, LARGEST_EXPONENT = 2046 };

static uint64_t random_bits(void) {
    static uint64_t state = 1;
    state ^= state << 13;
    state ^= state >> 7;
    state ^= state << 17;
    return state;
}

size_t random_below(size_t bound) { return (size_t)((random_bits() >> 16) % bound); }

double random_fraction(void) { return (double)(random_bits() >> 11) * 0x1p-53; }

static double random_with_exponent(size_t lowest, size_t highest) {
    uint64_t exponent = lowest + random_below(highest - lowest + 1);
    uint64_t bits = (random_bits() & UINT64_C(0x800fffffffffffff)) | exponent << FRACTION_BITS;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static double random_coordinate(terrain kind) {
    switch (kind) {
    case TERRAIN_UNIT:
        return 2 * random_fraction() - 1;
    case TERRAIN_GRID:
        return (double)random_below(25) - 12;
    case TERRAIN_UTM:
        return 4.7e6 + 2e3 * random_fraction();
    case TERRAIN_SUBNORMAL:
        return random_with_exponent(0, 2);
    case TERRAIN_WIDE:
        return random_with_exponent(EXPONENT_BIAS - 330, EXPONENT_BIAS + 330);
    case TERRAIN_HUGE:
        return random_with_exponent(LARGEST_EXPONENT - 2, LARGEST_EXPONENT);
    default:
        return random_with_exponent(0, LARGEST_EXPONENT);
    }
}

segdist_point random_point(terrain kind) {
    double x = random_coordinate(kind);
    return (segdist_point){x, random_coordinate(kind)};
}

static segdist_point between(segdist_point a, segdist_point b, double t) {
    return (segdist_point){a.x * (1 - t) + b.x * t, a.y * (1 - t) + b.y * t};
}

segdist_point random_point_against(terrain kind, segdist_point a, segdist_point b) {
    if (random_below(200) == 0)
        return random_below(2) ? (segdist_point){(double)NAN, a.y} : (segdist_point){a.x, -HUGE_VAL};
    switch (random_below(8)) {
    case 0:
        return random_below(2) ? a : b;
    case 1:
        return between(a, b, (double)random_below(9) / 4 - 0.5);
    case 2:
    case 3:
        return between(a, b, random_fraction());
    case 4: /* on the perpendicular through b, where the nearest feature changes */
        return (segdist_point){b.x - (b.y - a.y), b.y + (b.x - a.x)};
    default:
        return random_point(kind);
    }
}

void random_walk(terrain kind, segdist_point *vertices, size_t count) {
    for (size_t i = 0; i < count; i++) {
        segdist_point target = random_point(kind);
        size_t move = random_below(16);
        if (i < 2 || move == 0)
            vertices[i] = target;
        else if (move <= 2)
            vertices[i] = vertices[i - move];
        else
            vertices[i] = kind == TERRAIN_GRID ? target : between(vertices[i - 1], target, 0.0625);
    }
}

void random_furrows(segdist_point *vertices, size_t count) {
    const size_t width = 130;
    for (size_t i = 0; i < count; i++) {
        size_t row = i / width, column = row % 2 ? width - 1 - i % width : i % width;
        segdist_point jitter = random_point(TERRAIN_UNIT);
        vertices[i] =
            (segdist_point){4.7e6 + 16 * (double)column + jitter.x, 4.7e6 + 16 * (double)row + jitter.y};
    }
}
