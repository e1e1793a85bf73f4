/* Everything here is judged by medians, so that a stray vertex far away changes nothing. */
#include "tree/frame.h"

#include "segment/direction.h"
#include "tree/sample.h"

enum {
    FRAME_SAMPLES = 15,
    LEAST_TURNED = 64, /* fewer boxes cost little however they overlap */
    DEEP_OVERLAP = 16  /* boxes over a typical point */
};

/* The median area of the boxes around the vectors. */
static double typical_area(const tree_frame *frame, const segdist_point vectors[FRAME_SAMPLES]) {
    double areas[FRAME_SAMPLES] = {0};
    for (uint32_t i = 0; i < FRAME_SAMPLES; i++) {
        const segdist_point d = turned_into(frame, vectors[i]);
        insert_sorted(areas, i, fabs(d.x * d.y));
    }
    return areas[FRAME_SAMPLES / 2];
}

tree_frame segdist__choose_frame(segment_reader *read, const void *context, uint32_t count) {
    tree_frame best = PLAIN_FRAME;
    if (count < LEAST_TURNED)
        return best;
    segdist_point vectors[FRAME_SAMPLES];
    double x[FRAME_SAMPLES] = {0}, y[FRAME_SAMPLES] = {0};
    for (uint32_t i = 0; i < FRAME_SAMPLES; i++) {
        const segment_ends s = read(context, (uint32_t)sample_position(i, FRAME_SAMPLES, count));
        const segdist_point end = i % 2 ? s.a : s.b;
        insert_sorted(x, i, end.x), insert_sorted(y, i, end.y);
        vectors[i] = minus(s.b, s.a);
    }
    /* The middle half of the points spans about half of the map. Its longer side is the unit, so that no area
     * underflows or overflows. */
    const int low = FRAME_SAMPLES / 4, high = FRAME_SAMPLES - 1 - low;
    const double unit = 1 / greater(greater(x[high] - x[low], y[high] - y[low]), 0x1p-1020);
    for (int i = 0; i < FRAME_SAMPLES; i++)
        vectors[i] = (segdist_point){clamped(vectors[i].x * unit, -1e100, 1e100),
                                     clamped(vectors[i].y * unit, -1e100, 1e100)};
    const double upright = typical_area(&best, vectors),
                 map_area = 4 * ((x[high] - x[low]) * unit) * ((y[high] - y[low]) * unit);
    if (upright * count <= map_area * (double)DEEP_OVERLAP)
        return best;

    /* A turned tree is slower to search, so its boxes must be much smaller. */
    double least = upright / 4;
    for (int i = 0; i < FRAME_SAMPLES; i++) {
        const tree_frame tried = {{x[FRAME_SAMPLES / 2], y[FRAME_SAMPLES / 2]},
                                  segdist__direction((segdist_point){0, 0}, vectors[i]),
                                  1};
        const double area = tried.axis.y != 0 ? typical_area(&tried, vectors) : upright;
        if (area < least)
            best = tried, least = area;
    }
    return best;
}
