/* Decides whether to turn a tree's frame, and to which direction.
 *
 * From a small sample of the segments it estimates how many upright boxes would cover a typical point of the
 * map. If that is many, it tries the direction of each sampled segment as the axis, and keeps the one that
 * makes the boxes smallest. Every estimate is a median or a quartile, so that a stray vertex far away changes
 * nothing. */
#include "tree/frame.h"

#include "segment/direction.h"
#include "tree/sample.h"

/* These four are estimates, and their break-even points have not been measured. The rows of the `cliffs`
 * benchmark with long parallel segments depend on them, where the scene is turned. */
enum {
    /* More samples find a better axis, but trying each one against all takes quadratic time. */
    FRAME_SAMPLES = 15,
    /* Fewer segments are never turned: they fill at most four leaves, which cost little to search however
     * their boxes overlap. */
    LEAST_TURNED = 64,
    /* A frame is turned only if more than this many segments' boxes cover a typical point. That is one
     * leaf's worth, which a search measures in any case. */
    DEEP_OVERLAP = 16,
    /* Each search of a turned tree must turn its query, so turning has to divide the area of a typical box
     * by more than this. */
    LEAST_GAIN_BY_TURNING = 4
};

/* Ranks in the sorted sample. If half of a map's segments suit a frame, then one sample in 270 has NEARLY_ALL
 * that do. */
enum { MEDIAN = FRAME_SAMPLES / 2, NEARLY_ALL = FRAME_SAMPLES - 3 };

/* Lengths are in units of the longer span of the middle half of the sampled points, so that no area
 * underflows or overflows. */
typedef struct slant_sample {
    segdist_point vectors[FRAME_SAMPLES];
    segdist_point middle; /* This alone is in the caller's units. */
    double deep_area;     /* Boxes of this area would cover a typical point DEEP_OVERLAP times. */
} slant_sample;

static slant_sample take_sample(segment_reader *read, const void *context, uint32_t count) {
    slant_sample taken;
    double x[FRAME_SAMPLES] = {0}, y[FRAME_SAMPLES] = {0};
    for (uint32_t i = 0; i < FRAME_SAMPLES; i++) {
        const segment_ends s = read(context, (uint32_t)sample_position(i, FRAME_SAMPLES, count));
        const segdist_point end = i % 2 ? s.a : s.b;
        insert_sorted(x, i, end.x);
        insert_sorted(y, i, end.y);
        taken.vectors[i] = minus(s.b, s.a);
    }
    /* The middle half of the sampled points spans about half of the map along each axis. */
    const int low = FRAME_SAMPLES / 4;
    const int high = FRAME_SAMPLES - 1 - low;
    const double unit = 1 / greater(greater(x[high] - x[low], y[high] - y[low]), 0x1p-1020);
    for (int i = 0; i < FRAME_SAMPLES; i++)
        taken.vectors[i] = (segdist_point){clamped(taken.vectors[i].x * unit, -1e100, 1e100),
                                           clamped(taken.vectors[i].y * unit, -1e100, 1e100)};
    const double map_area = 4 * ((x[high] - x[low]) * unit) * ((y[high] - y[low]) * unit);
    taken.middle = (segdist_point){x[MEDIAN], y[MEDIAN]};
    taken.deep_area = map_area * (double)DEEP_OVERLAP / count;
    return taken;
}

/* Returns the area of the given rank among those of the vectors' bounding boxes in the frame. */
static double ranked_area(const tree_frame *frame, const slant_sample *taken, unsigned rank) {
    double areas[FRAME_SAMPLES] = {0};
    for (uint32_t i = 0; i < FRAME_SAMPLES; i++) {
        const segdist_point d = turned_into(frame, taken->vectors[i]);
        insert_sorted(areas, i, fabs(d.x * d.y));
    }
    return areas[rank];
}

static tree_frame best_frame(const slant_sample *taken) {
    tree_frame best = PLAIN_FRAME;
    const double upright = ranked_area(&best, taken, MEDIAN);
    if (upright <= taken->deep_area)
        return best;
    double least = upright / (double)LEAST_GAIN_BY_TURNING;
    for (int i = 0; i < FRAME_SAMPLES; i++) {
        const tree_frame tried = {taken->middle, segdist__direction((segdist_point){0, 0}, taken->vectors[i]),
                                  1};
        const double area = tried.axis.y != 0 ? ranked_area(&tried, taken, MEDIAN) : upright;
        if (area < least) {
            best = tried;
            least = area;
        }
    }
    return best;
}

tree_frame segdist__choose_frame(segment_reader *read, const void *context, uint32_t count) {
    if (count < LEAST_TURNED)
        return PLAIN_FRAME;
    const slant_sample taken = take_sample(read, context, count);
    return best_frame(&taken);
}

bool segdist__frame_is_outdated(const tree_frame *frame, segment_reader *read, const void *context,
                                uint32_t count, tree_frame *better) {
    if (count < LEAST_TURNED)
        return false;
    const slant_sample taken = take_sample(read, context, count);
    const double area = ranked_area(frame, &taken, MEDIAN);
    if (area > taken.deep_area) {
        *better = best_frame(&taken);
        return ranked_area(better, &taken, NEARLY_ALL) * (double)LEAST_GAIN_BY_TURNING < area;
    }
    /* A turned frame that is no longer needed only slows the searches. */
    *better = PLAIN_FRAME;
    return frame->axis.y != 0 &&
           ranked_area(better, &taken, NEARLY_ALL) * (double)LEAST_GAIN_BY_TURNING < taken.deep_area;
}
