/* Lays a packed tree out in memory, and computes its boxes and its sizes from the segments in its leaves. */
#include "tree/tree.h"

/* Fills in the number of nodes on each level, and returns the height. */
static unsigned count_nodes(uint32_t count, uint32_t nodes[MAX_HEIGHT]) {
    unsigned height = 0;
    uint32_t children = leaves_for(count);
    if (children > MAX_SCANNED_LEAVES)
        for (; children > 1; height++) {
            children = parents_for(children);
            nodes[height] = children;
        }
    return height;
}

uint64_t segdist__node_count(uint32_t count) {
    uint32_t nodes[MAX_HEIGHT];
    uint64_t sum = 0;
    for (unsigned level = count_nodes(count, nodes); level-- > 0;)
        sum += nodes[level];
    return sum;
}

uint64_t segdist__tree_size(uint32_t count) {
    const uint64_t size =
        (uint64_t)leaves_for(count) * sizeof(leaf) + segdist__node_count(count) * sizeof(node);
    return size + (leaves_for(count) * sizeof(leaf_flags) + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
}

void segdist__tree_lay_out(tree *t, uint32_t count) {
    uint32_t nodes[MAX_HEIGHT];
    node *next = (node *)(t->leaves + leaves_for(count));
    t->count = count;
    t->leaf_pages = NULL;
    t->sketch.radius = 0;
    t->line_lists = NULL;
    t->height = count_nodes(count, nodes);
    for (unsigned level = 0; level < t->height; next += nodes[level++])
        t->levels[level] = next;
    t->flags = (leaf_flags *)next;
}

/* Returns the least or the greatest of two arrays of FANOUT values. It folds them in half repeatedly, element
 * by element, because the compiler can vectorise that. */
INLINE double reduce(double (*choose)(double, double), const double *x, const double *y) {
    double kept[FANOUT];
    for (unsigned i = 0; i < FANOUT; i++)
        kept[i] = choose(x[i], y[i]);
    UNROLLED
    for (unsigned half = FANOUT / 2; half > 0; half /= 2)
        for (unsigned i = 0; i < half; i++)
            kept[i] = choose(kept[i], kept[i + half]);
    return kept[0];
}

INLINE double least(const double *x, const double *y) { return reduce(lesser, x, y); }
INLINE double greatest(const double *x, const double *y) { return reduce(greater, x, y); }

static box plain_box_of(const leaf *l) {
    return (box){{least(l->ax, l->bx), least(l->ay, l->by)},
                 {greatest(l->ax, l->bx), greatest(l->ay, l->by)}};
}

/* The box is widened to cover the rounding of the change of frame. */
static box framed_box_of(const leaf *l, const tree_frame *frame) {
    box b = {{UNBOUNDED, UNBOUNDED}, {-UNBOUNDED, -UNBOUNDED}};
    for (unsigned i = 0; i < LEAF_SIZE; i++) {
        const segment_ends s = leaf_segment(l, i);
        b = box_with(box_with(b, in_frame(frame, s.a, frame->scale)), in_frame(frame, s.b, frame->scale));
    }
    const double margin = (greater(-b.low.x, b.high.x) + greater(-b.low.y, b.high.y)) * FRAME_ERROR;
    return (box){{b.low.x - margin, b.low.y - margin}, {b.high.x + margin, b.high.y + margin}};
}

box segdist__leaf_box(const tree *t, const leaf *l) {
    return is_plain(&t->frame) ? plain_box_of(l) : framed_box_of(l, &t->frame);
}

/* Missing children lie at NOWHERE, above all others, so they cannot affect the lower corner. Negating their
 * coordinates keeps them out of the upper corner too, without a branch. */
box segdist__node_box(const node *n) {
    double x[FANOUT], y[FANOUT];
    for (unsigned i = 0; i < FANOUT; i++) {
        const double sign = copysign(1, NOWHERE / 2 - n->min_x[i]);
        x[i] = sign * n->max_x[i];
        y[i] = sign * n->max_y[i];
    }
    const box b = {{least(n->min_x, n->min_x), least(n->min_y, n->min_y)}, {greatest(x, x), greatest(y, y)}};
    return b.low.x != NOWHERE ? b : MISSING_BOX;
}

/* Sets every box, from the leaves upwards, and returns the box around the whole tree. */
static box fill_nodes(const tree *t) {
    uint32_t children = leaves_for(t->count);
    for (uint32_t child = 0; child < children; child++)
        set_child_box(t->levels[0], child, segdist__leaf_box(t, &t->leaves[child]));
    for (unsigned level = 0; level < t->height; level++, children = parents_for(children)) {
        for (uint32_t child = 0; child < children && level > 0; child++)
            set_child_box(t->levels[level], child, segdist__node_box(&t->levels[level - 1][child]));
        for (uint32_t child = children; child % FANOUT != 0; child++)
            set_child_box(t->levels[level], child, MISSING_BOX);
    }
    return root_box(t);
}

/* Sets the `held` flags of a packed tree, and fills the last leaf up with copies of the last segment. */
static void mark_held_slots(const tree *t) {
    const uint32_t count = t->count;
    const uint32_t full_leaves = count / LEAF_SIZE;
    for (uint32_t number = 0; number < full_leaves; number++)
        t->flags[number].held = UINT16_MAX;
    if (count % LEAF_SIZE == 0)
        return;
    for (uint32_t slot = count; slot % LEAF_SIZE != 0; slot++)
        tree_put(t, slot, tree_segment(t, count - 1), tree_segment_number(t, count - 1),
                 tree_line_number(t, count - 1));
    t->flags[full_leaves].held = (uint16_t)((1U << count % LEAF_SIZE) - 1);
    t->flags[full_leaves].joined &= t->flags[full_leaves].held;
}

/* Returns the median of the longer sides of three leaves' boxes, in the caller's units. A tree without nodes
 * has no such boxes, so those of three segments are used. */
static double typical_side(const tree *t) {
    double sides[3] = {0};
    for (uint32_t i = 0; i < 3 && t->count > 0; i++) {
        const segment_ends s = tree_segment(t, t->count / 4 * (i + 1));
        sides[i] = longer_side(t->height > 0 ? child_box(t->levels[0], leaves_for(t->count) / 4 * (i + 1))
                                             : box_with((box){s.a, s.a}, s.b));
    }
    return clamped(sides[0], lesser(sides[1], sides[2]), greater(sides[1], sides[2])) / t->frame.scale;
}

void segdist__tree_measure(tree *t) { segdist__tree_measure_box(t, root_box(t)); }

void segdist__tree_measure_box(tree *t, box all) {
    const box root = all.low.x != NOWHERE ? all : (box){{0, 0}, {0, 0}};
    const bool plain = is_plain(&t->frame);
    t->centre = plain ? box_centre(root) : t->frame.origin;
    const double extent = longer_side(plain ? root : box_with(root, (segdist_point){0, 0}));
    /* Twice the extent covers the box's diagonal. The last term keeps the radius positive where the division
     * underflows. */
    t->radius = greater(extent * 2, LEAST_RADIUS) / t->frame.scale + 0x1p-1070;
    t->plain_radius = plain ? t->radius * FAR_RADII : -1;
}

void segdist__tree_enclose(tree *t, bool may_magnify) {
    mark_held_slots(t);
    t->centre = (segdist_point){0, 0};
    t->radius = UNBOUNDED;
    t->plain_radius = UNBOUNDED;
    if (t->height > 0) {
        const double side = longer_side(fill_nodes(t));
        if (may_magnify && side < TINY_SIDE) {
            t->frame.origin = tree_segment(t, 0).a;
            t->frame.scale = magnification_for(side);
            fill_nodes(t);
        }
        segdist__tree_measure(t);
    }
    const double typical = typical_side(t);
    t->leaf_side = t->height > 0 ? typical : 0;
    t->float_scale = float_scale_for(typical);
    ASSERT(segdist__tree_is_valid(t, t->count));
}
