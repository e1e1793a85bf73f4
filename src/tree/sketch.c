/* Builds a tree's sketch, or draws the parts of it that an edit changes.
 *
 * Floats have only 24 bits, so the sketch chooses its coordinates with care. Boxes are measured from a
 * typical point of the map, in units of about one leaf's side, and are widened to cover their rounding.
 * Segments are measured from the corner of their own leaf's box, so they keep their precision however large
 * the map is. search/ derives the error bounds that follow from this. */
#include "tree/sketch.h"

#include "segment/direction.h"

/* A shorter segment is lengthened to this, so that its squared length is a normal float. The change is only a
 * quarter of one rounding error of the smallest box. */
#define LEAST_LENGTH 0x1p-36F

/* The sketch serves queries within SERVED_LEAVES typical leaves of its origin. There a box's margin,
 * BOX_ERROR of its coordinates, has grown to an eighth of a leaf, and farther out the boxes would prune
 * poorly. A query must also be within SERVED_RADII of the tree's radii, because from farther away floats tell
 * few segments apart, and most leaves would be measured in doubles as well. That limit is an estimate. */
#define SERVED_LEAVES 0x1p19
#define SERVED_RADII 4

/* A map gets no sketch if its leaves lie side by side in more than MANY_LAYERS layers, and its rows of
 * segments are closer together than CLOSE_ROWS of a leaf's side. A distance in floats is in doubt by some
 * 2^-19 of the leaf's girth, so such rows often tie, and are then measured in doubles too. A turned tree is
 * slower to search in doubles, so it keeps its sketch for closer rows. The rows of the `cliffs` benchmark
 * with long parallel segments depend on these; their break-even points are not on record. */
#define MANY_LAYERS 4
#define CLOSE_ROWS 0x1p-15
#define CLOSE_TURNED_ROWS 0x1p-18

uint64_t segdist__sketch_size(uint32_t count) {
    const uint64_t nodes = segdist__node_count(count);
    return nodes > 0 ? (uint64_t)leaves_for(count) * sizeof(sketch_leaf) + nodes * sizeof(sketch_node) : 0;
}

/* Returns the sketch's origin in the coordinates of the tree's boxes. A turned tree shares its origin with
 * its sketch. */
static segdist_point origin_of_boxes(const tree *t) {
    return is_plain(&t->frame) ? t->sketch.frame.origin : (segdist_point){0, 0};
}

static bool fits_sketch(const tree *t, box b) {
    const segdist_point origin = origin_of_boxes(t);
    return t->frame.scale == 1 && longer_side(box_with(b, origin)) * t->sketch.frame.scale < SKETCH_RANGE;
}

/* Converts one side of a box, and moves it outwards by its margin. `outwards` is -1 for a lower side and 1
 * for an upper one. The sides of a missing child end up at SKETCH_NOWHERE. */
INLINE float side_in_floats(double side, double origin, double scale, float outwards) {
    const float x = (float)clamped((side - origin) * scale, -(double)SKETCH_NOWHERE, (double)SKETCH_NOWHERE);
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
        segdist_point a = minus(s.a, frame->origin);
        segdist_point d = minus(s.b, s.a);
        if (turns) {
            a = turned_into(frame, a);
            d = turned_into(frame, d);
        }
        to->x[i] = (float)(a.x * frame->scale - corner.x);
        to->dx[i] = (float)(d.x * frame->scale);
        to->y[i] = (float)(a.y * frame->scale - corner.y);
        to->dy[i] = (float)(d.y * frame->scale);
    }
}

INLINE bool is_short(const sketch_leaf *l, unsigned i) {
    return fabsf(l->dx[i]) + fabsf(l->dy[i]) < LEAST_LENGTH;
}

/* A lengthened segment keeps its direction, because a search uses that to tell whether a point lies before
 * the start of a joined segment. */
OUT_OF_LINE void lengthen_short_segments(const leaf *from, const tree_frame *frame, sketch_leaf *to) {
    for (unsigned i = 0; i < LEAF_SIZE; i++) {
        if (!is_short(to, i))
            continue;
        const segment_ends s = leaf_segment(from, i);
        const segdist_point d =
            same_point(s.a, s.b) ? (segdist_point){1, 0} : turned_into(frame, segdist__direction(s.a, s.b));
        to->dx[i] = (float)d.x * LEAST_LENGTH;
        to->dy[i] = (float)d.y * LEAST_LENGTH;
    }
}

/* Converts the segments of a leaf, measuring them from the low corner that draw_boxes gives its box. Spare
 * slots are moved far away, so that they do not tie with the segment that they repeat. */
static void draw_leaf(const tree *t, const leaf *from, unsigned held, box around, sketch_leaf *to) {
    const tree_frame *frame = &t->sketch.frame;
    const segdist_point origin = origin_of_boxes(t);
    const segdist_point corner = {(double)side_in_floats(around.low.x, origin.x, frame->scale, -1),
                                  (double)side_in_floats(around.low.y, origin.y, frame->scale, -1)};
    if (t->frame.axis.y != 0)
        draw_segments(from, frame, true, corner, to);
    else
        draw_segments(from, frame, false, corner, to);
    unsigned short_count = 0;
    for (unsigned i = 0; i < LEAF_SIZE; i++)
        short_count += is_short(to, i);
    if (short_count > 0)
        lengthen_short_segments(from, frame, to);
    FOR_EACH_BIT (i, UINT16_MAX & ~held) {
        to->x[i] = SKETCH_NOWHERE;
        to->dx[i] = 1;
        to->dy[i] = 0;
    }
}

float_box segdist__sketch_box(const tree *t, box b) {
    const segdist_point origin = origin_of_boxes(t);
    const double scale = t->sketch.frame.scale;
    return (float_box){
        side_in_floats(b.low.x, origin.x, scale, -1), side_in_floats(b.low.y, origin.y, scale, -1),
        side_in_floats(b.high.x, origin.x, scale, 1), side_in_floats(b.high.y, origin.y, scale, 1)};
}

void segdist__sketch_child(const tree *t, node_record *parent, unsigned i) {
    draw_boxes(t, &parent->boxes, &parent->sketch, i, i + 1);
}

void segdist__sketch_node(const tree *t, node_record *record) {
    draw_boxes(t, &record->boxes, &record->sketch, 0, FANOUT);
}

void segdist__sketch_leaf(const tree *t, leaf_record *record, box around) {
    if (fits_sketch(t, around))
        draw_leaf(t, &record->leaf, record->flags.held, around, &record->sketch);
}

/* Returns the median of three segments' starts, coordinate by coordinate, so that one stray vertex does not
 * move it. */
static segdist_point typical_point(const tree *t) {
    double x[3] = {0}, y[3] = {0};
    for (uint32_t i = 0; i < 3; i++) {
        const segdist_point p = tree_segment(t, t->count / 4 * (i + 1)).a;
        insert_sorted(x, i, p.x);
        insert_sorted(y, i, p.y);
    }
    return (segdist_point){x[1], y[1]};
}

/* Whether the map consists of long rows that are too close together for floats. `layers` is how many times
 * the leaves, laid end to end, would span the map's length. Each layer holds about LEAF_SIZE rows, and
 * together those fill the map's width. */
static bool has_close_rows(const tree *t, box all) {
    const double layers = leaves_for(t->count) * t->leaf_side / greater(longer_side(all), t->leaf_side);
    const double width = lesser(all.high.x - all.low.x, all.high.y - all.low.y);
    return layers > MANY_LAYERS && width / (layers * LEAF_SIZE) <
                                       t->leaf_side * (is_plain(&t->frame) ? CLOSE_ROWS : CLOSE_TURNED_ROWS);
}

/* Whether floats in the sketch's frame are fine enough for the tree. */
static bool suits_floats(const tree *t, box all) {
    return t->leaf_side >= TINY_SIDE && fits_sketch(t, all) && !has_close_rows(t, all);
}

/* Edits may have moved the map away from the sketch's origin, and changed the size of its leaves. The second
 * limit is the most that a packed tree's sketch serves, whose leaves have a side of under 2 units. */
double segdist__sketch_radius(const tree *t, box all) {
    if (!suits_floats(t, all))
        return 0;
    return lesser(lesser(t->leaf_side, 2 / t->sketch.frame.scale) * SERVED_LEAVES,
                  t->radius * SERVED_RADII + distance_from_centre(t, t->sketch.frame.origin));
}

void segdist__sketch_draw(tree *t, void *memory, uint32_t leaves) {
    sketch *s = &t->sketch;
    ASSERT(!has_sketch(t));
    if (t->height == 0)
        return;
    s->frame =
        (tree_frame){is_plain(&t->frame) ? typical_point(t) : t->frame.origin, t->frame.axis, t->float_scale};
    if (!suits_floats(t, root_box(t)))
        return;
    s->radius = lesser(t->leaf_side * SERVED_LEAVES, t->radius * SERVED_RADII);
    s->leaves = memory;
    uint32_t children = leaves_for(t->count);
    for (unsigned level = 0; level < t->height; level++) {
        s->levels[level] = (sketch_node *)(s->leaves + leaves) + node_position(t, level, 0);
        children = parents_for(children);
        for (uint32_t number = 0; number < children; number++)
            draw_boxes(t, &t->levels[level][number], &s->levels[level][number], 0, FANOUT);
    }
    for (uint32_t number = 0; number < leaves_for(t->count); number++)
        draw_leaf(t, &t->leaves[number], t->flags[number].held, child_box(t->levels[0], number),
                  &s->leaves[number]);
}
