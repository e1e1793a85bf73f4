#include "tree/frame.h"

#include "segment/direction.h"

enum {
    FRAME_SAMPLES = 32,
    AXES_TRIED = 4,
    LEAST_TURNED = 256, /* fewer segments cost little however their boxes overlap */
    DEEP_OVERLAP = 16   /* boxes over a typical point */
};

/* The mean area of the boxes around the vectors. */
static double mean_area(const tree_frame *frame, const segdist_point vectors[FRAME_SAMPLES]) {
    double sum = 0;
    for (int i = 0; i < FRAME_SAMPLES; i++) {
        segdist_point d = turned_into(frame, vectors[i]);
        sum += fabs(d.x * d.y);
    }
    return sum / FRAME_SAMPLES;
}

tree_frame segdist__choose_frame(segment_reader *read, const void *context, uint32_t count) {
    tree_frame best = PLAIN_FRAME;
    if (count < LEAST_TURNED)
        return best;
    segdist_point vectors[FRAME_SAMPLES];
    box area = {read(context, 0).a, read(context, 0).a};
    for (uint32_t i = 0, stride = count / FRAME_SAMPLES; i < FRAME_SAMPLES; i++) {
        segment_ends s = read(context, i * stride + i * 7919 % stride); /* jittered against periodic input */
        area = box_with(box_with(area, s.a), s.b);
        vectors[i] = minus(s.b, s.a);
    }
    const double side = greater(longer_side(area), 0x1p-1020);
    for (int i = 0; i < FRAME_SAMPLES; i++)
        vectors[i] = (segdist_point){vectors[i].x / side, vectors[i].y / side};
    const segdist_point extent = minus(area.high, area.low);
    const double upright = mean_area(&best, vectors);
    if (upright * count <= DEEP_OVERLAP * (extent.x / side) * (extent.y / side))
        return best;

    /* The axes tried are those of the segment with the largest box in each part of the sample. A turned tree
     * is slower to search, so its boxes must be much smaller. */
    double least = upright / 4;
    for (int part = 0; part < AXES_TRIED; part++) {
        segdist_point largest = vectors[part];
        for (int i = part; i < FRAME_SAMPLES; i += AXES_TRIED)
            if (fabs(vectors[i].x * vectors[i].y) > fabs(largest.x * largest.y))
                largest = vectors[i];
        const tree_frame tried = {box_centre(area), segdist__direction((segdist_point){0, 0}, largest), 1};
        if (tried.axis.y != 0 && mean_area(&tried, vectors) < least)
            best = tried, least = mean_area(&tried, vectors);
    }
    return best;
}
