/* The coordinates that a tree's boxes are in. They are the caller's own, unless the segments are long and
 * slant one way, so that upright boxes would all overlap, or the map is so tiny that its squares would
 * underflow. */
#ifndef SEGDIST_TREE_FRAME_H
#define SEGDIST_TREE_FRAME_H

#include "simd/scalar.h"

typedef struct tree_frame {
    segdist_point origin, axis; /* the axis is a unit vector */
    double scale;               /* a power of two; for a tree, 1 or more */
} tree_frame;

#define PLAIN_FRAME ((tree_frame){{0, 0}, {1, 0}, 1})

INLINE bool is_plain(const tree_frame *frame) { return frame->axis.y == 0 && frame->scale == 1; }

INLINE segdist_point turned_into(const tree_frame *frame, segdist_point v) {
    return (segdist_point){v.x * frame->axis.x + v.y * frame->axis.y,
                           v.y * frame->axis.x - v.x * frame->axis.y};
}

/* Within 6u of the result's length. A box is widened by FRAME_ERROR of its coordinates, which covers that for
 * its own segments and for a query as far out; the rest of a query's error is 6u of its distance. */
#define FRAME_ERROR 0x1p-48

INLINE segdist_point in_frame(const tree_frame *frame, segdist_point p, double scale) {
    return turned_into(frame,
                       (segdist_point){(p.x - frame->origin.x) * scale, (p.y - frame->origin.y) * scale});
}

typedef segment_ends segment_reader(const void *context, uint32_t position);

/* A frame of scale 1 that suits `count` segments, judged from a sample. */
tree_frame segdist__choose_frame(segment_reader *read, const void *context, uint32_t count);

#endif
