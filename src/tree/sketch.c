#include "tree/sketch.h"

/* Every segment is lengthened by this, a quarter of a rounding of the least box, so that it has a direction.
 */
#define LEAST_LENGTH 0x1p-36F

/* Queries are served within this many typical leaves of the origin, where that widening is an eighth of a
 * leaf, and within this many of the tree's radii, beyond which floats tell few segments apart. */
#define SERVED_LEAVES 0x1p19
#define SERVED_RADII 4

#define LEAST_LEAF_SIDE 0x1p-200 /* so that no scaling overflows */

uint64_t segdist__sketch_size(uint32_t count) {
    uint64_t nodes = 0;
    for (uint32_t children = leaves_for(count); children > 1; nodes += children)
        children = parents_for(children);
    return leaves_for(count) > MAX_SCANNED_LEAVES ? sketch_size(leaves_for(count), nodes) : 0;
}

/* A turned tree's boxes are already about the sketch's origin. */
static segdist_point origin_of_boxes(const tree *t) {
    return is_plain(&t->frame) ? t->sketch.frame.origin : (segdist_point){0, 0};
}

static bool is_in_range(const tree *t, box b) {
    const segdist_point origin = origin_of_boxes(t);
    return longer_side(box_with(b, origin)) * t->sketch.frame.scale < SKETCH_RANGE;
}

/* `outwards` is -1 for a lower side and 1 for an upper one. */
INLINE float side_in_floats(double side, double origin, double scale, float outwards) {
    const float x = (float)lesser((side - origin) * scale, (double)SKETCH_NOWHERE);
    return x + outwards * margin_at(x);
}

INLINE void draw_boxes(const tree *t, const node *from, sketch_node *to, unsigned first, unsigned end) {
    const segdist_point origin = origin_of_boxes(t);
    const double scale = t->sketch.frame.scale;
    for (unsigned i = first; i < end; i++) {
        to->min_x[i] = side_in_floats(from->min_x[i], origin.x, scale, -1);
        to->min_y[i] = side_in_floats(from->min_y[i], origin.y, scale, -1);
        to->max_x[i] = side_in_floats(from->max_x[i], origin.x, scale, 1);
        to->max_y[i] = side_in_floats(from->max_y[i], origin.y, scale, 1);
    }
}

INLINE void draw_segments(const leaf *from, const tree_frame *frame, bool turns, segdist_point corner,
                          sketch_leaf *to) {
    for (unsigned i = 0; i < LEAF_SIZE; i++) {
        const segment_ends s = leaf_segment(from, i);
        segdist_point a = minus(s.a, frame->origin), d = minus(s.b, s.a);
        if (turns)
            a = turned_into(frame, a), d = turned_into(frame, d);
        to->x[i] = (float)(a.x * frame->scale - corner.x), to->dx[i] = (float)(d.x * frame->scale);
        to->y[i] = (float)(a.y * frame->scale - corner.y), to->dy[i] = (float)(d.y * frame->scale);
        to->dx[i] += copysignf(LEAST_LENGTH, to->dx[i]);
    }
}

/* The leaf's box comes first. Spare slots must not tie with the segment that they repeat. */
static void draw_leaf(const tree *t, uint32_t place) {
    const uint32_t number = child_of(t, 0, place / FANOUT, place % FANOUT);
    const sketch_node *parent = &t->sketch.levels[0][place / FANOUT];
    const segdist_point corner = {(double)parent->min_x[place % FANOUT],
                                  (double)parent->min_y[place % FANOUT]};
    sketch_leaf *to = &t->sketch.leaves[number];
    if (t->frame.axis.y != 0)
        draw_segments(&t->leaves[number], &t->sketch.frame, true, corner, to);
    else
        draw_segments(&t->leaves[number], &t->sketch.frame, false, corner, to);
    FOR_EACH_BIT (i, UINT16_MAX & ~(unsigned)t->flags[number].held)
        to->x[i] = SKETCH_NOWHERE, to->dx[i] = 1, to->dy[i] = 0;
}

void segdist__sketch_renew(tree *t, unsigned level, uint32_t place) {
    const box b = child_box(t->levels[level], place);
    const bool is_there = b.low.x != NOWHERE;
    if (!has_sketch(t) || (is_there && !is_in_range(t, b))) {
        t->sketch.radius = 0;
        return;
    }
    draw_boxes(t, &t->levels[level][place / FANOUT], &t->sketch.levels[level][place / FANOUT], place % FANOUT,
               place % FANOUT + 1);
    if (is_there && level == 0)
        draw_leaf(t, place);
}

/* The median of three leaves' starts, which a stray one does not move. */
static segdist_point typical_point(const tree *t) {
    double x[3], y[3];
    for (uint32_t i = 0; i < 3; i++) {
        const segdist_point p = tree_segment(t, t->count / 4 * (i + 1)).a;
        insert_sorted(x, i, p.x), insert_sorted(y, i, p.y);
    }
    return (segdist_point){x[1], y[1]};
}

/* Segments that span the map, and are so many that floats could seldom tell one from the next. A turned tree
 * gains even so, as it is slower to search in doubles. */
static bool has_close_rows(const tree *t) {
    const double share = t->leaf_side / t->radius;
    return is_plain(&t->frame) && share * share * t->count > 0x1p13;
}

void segdist__sketch_draw(tree *t, void *memory, uint32_t leaves) {
    sketch *s = &t->sketch;
    ASSERT(!has_sketch(t));
    if (t->height == 0 || t->frame.scale != 1 || t->leaf_side < LEAST_LEAF_SIDE)
        return;
    s->frame = (tree_frame){is_plain(&t->frame) ? typical_point(t) : t->frame.origin, t->frame.axis,
                            ldexp(1, -ilogb(t->leaf_side))};
    if (!is_in_range(t, segdist__node_box(t->levels[t->height - 1])) || has_close_rows(t))
        return;
    s->radius = lesser(t->leaf_side * SERVED_LEAVES, t->radius * SERVED_RADII);
    s->leaves = memory;
    for (unsigned level = 0; level < (t->links ? MAX_HEIGHT : t->height); level++)
        s->levels[level] = (sketch_node *)(s->leaves + leaves) + node_position(t, level, 0);
    uint32_t children = leaves_for(t->count);
    for (unsigned level = 0; level < t->height; level++) {
        children = parents_for(children);
        for (uint32_t number = 0; number < children; number++)
            draw_boxes(t, &t->levels[level][number], &s->levels[level][number], 0, FANOUT);
    }
    for (uint32_t place = 0; place < leaves_for(t->count); place++)
        draw_leaf(t, place);
}
