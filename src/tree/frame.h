/* A tree's frame is the coordinate system that its boxes are in. The segments in its leaves always keep the
 * caller's coordinates.
 *
 * Most trees have the plain frame, which is the caller's own. The frame is turned if the segments are long
 * and slant one way, because upright boxes around them would all overlap. It is magnified if the map is so
 * tiny that squared distances would underflow. */
#ifndef SEGDIST_TREE_FRAME_H
#define SEGDIST_TREE_FRAME_H

#include "simd/scalar.h"

typedef struct tree_frame {
    segdist_point origin, axis; /* The axis is the unit vector along the frame's x. */
    double scale;               /* A power of two. It is at least 1, except in a sketch's frame. */
} tree_frame;

#define PLAIN_FRAME ((tree_frame){{0, 0}, {1, 0}, 1})

INLINE bool is_plain(const tree_frame *frame) { return frame->axis.y == 0 && frame->scale == 1; }

/* Returns a vector's components along the frame's axes, without scaling them. */
INLINE segdist_point turned_into(const tree_frame *frame, segdist_point v) {
    return (segdist_point){v.x * frame->axis.x + v.y * frame->axis.y,
                           v.y * frame->axis.x - v.x * frame->axis.y};
}

/* in_frame errs by at most 6u of its result's length. A box is widened by FRAME_ERROR times its coordinates,
 * which covers that error for its own segments, and for a query that is as far from the origin as they are.
 * What remains of a query's error is 6u of its distance from the box. */
#define FRAME_ERROR 0x1p-48

INLINE segdist_point in_frame(const tree_frame *frame, segdist_point p, double scale) {
    return turned_into(frame,
                       (segdist_point){(p.x - frame->origin.x) * scale, (p.y - frame->origin.y) * scale});
}

typedef segment_ends segment_reader(const void *context, uint32_t position);

/* Returns a frame of scale 1 that suits `count` segments, judging from a sample of them. */
tree_frame segdist__choose_frame(segment_reader *read, const void *context, uint32_t count);

/* Whether a frame has become a poor one for `count` segments. If so, it sets *better. It asks for much more
 * evidence than segdist__choose_frame does, so that a mixed map is not turned back and forth. */
bool segdist__frame_is_outdated(const tree_frame *frame, segment_reader *read, const void *context,
                                uint32_t count, tree_frame *better);

#endif
