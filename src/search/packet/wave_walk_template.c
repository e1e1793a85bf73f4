/* A wave gives each point its own walk of the sketch, but takes up to 32 of them in step. A single walk
 * spends most of its time waiting: for a node to arrive from memory, and for the least key that says where
 * to go next. Here each step is a loop over a list of nodes, one for each point, whose turns do not depend
 * on each other, so the processor overlaps them.
 *
 * enter_nodes measures a list of nodes. Every entry then enters its nearest child, and those children form
 * the list for the level below. When that returns, each point has a reach, and the entries go on to their
 * other children that are within it. At the leaves, enter_leaves records which segments may be nearest. A
 * set of a list's entries is a uint32_t with a bit for each. */
#include "search/packet/wave_walk_template.h"

#include "platform/options.h"
#include "search/sketch/bounds_template.h"
#include "search/walk/distance_bounds_template.h"

enum {
    /* Each entry of a list keeps a row for each level, and the stack has room for this many. A tree with more
     * than four levels halves the width of the wave. */
    MAX_ROWS = 4 * WAVE_WIDTH,
    ALL_CHILDREN = (1 << FANOUT) - 1
};

/* A list of nodes or leaves of one level, and the point that enters each. A place is the parent's number
 * times FANOUT, plus the child's. */
typedef struct list {
    uint32_t places[WAVE_WIDTH], points[WAVE_WIDTH];
    unsigned count;
} list;

typedef struct wave {
    const tree *tree;
    wave_finds *found;
    float x[PACKET_SIZE], y[PACKET_SIZE], lost_x[PACKET_SIZE], lost_y[PACKET_SIZE];
    row rows[MAX_ROWS];
    unsigned width; /* The most entries that a list may have. */
    int budget;     /* How many more leaves may be entered. The wave has failed once this is negative. */
} wave;

/* A number for each entry of a list. */
typedef union column {
    ints vectors[WAVE_WIDTH / FLOAT_LANES];
    int32_t keys[WAVE_WIDTH];
    float sizes[WAVE_WIDTH];
} column;

INLINE sketch_point point_in(const wave *w, unsigned i) {
    return (sketch_point){floats_repeat(w->x + i), floats_repeat(w->y + i), floats_repeat(w->lost_x + i),
                          floats_repeat(w->lost_y + i)};
}

/* The number of the node or leaf at a place on a level. They are equal unless the tree has been edited. */
INLINE uint32_t number_at(const tree *t, unsigned level, uint32_t place) {
    return is_paged(t) && level < t->height ? child_of(t, level, place / FANOUT, place % FANOUT) : place;
}

/* Finds the least key of each row, a vector of rows at a time. It first pads the rows to a whole number of
 * vectors. */
INLINE void least_of_rows(row *rows, unsigned count, column *least) {
    for (unsigned j = count; j % FLOAT_LANES != 0; j++)
        rows[j] = rows[0];
    for (unsigned first = 0; first < count; first += FLOAT_LANES, rows += FLOAT_LANES) {
        ints each[FLOAT_LANES];
        UNROLLED
        for (unsigned j = 0; j < FLOAT_LANES; j++)
            each[j] = least_in_lanes(rows[j]);
        least->vectors[first / FLOAT_LANES] = least_of_each(each);
    }
}

INLINE void fetch_for_later(const void *start, size_t size) {
    UNROLLED
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        PREFETCH_FOR_LATER((const char *)start + offset);
}

OUT_OF_LINE void enter_leaves(wave *w, const list *in) {
    const tree *t = w->tree;
    const unsigned count = in->count;
    COUNT(leaves, count);
    row rows[WAVE_WIDTH];
    uint32_t numbers[WAVE_WIDTH];
    column least, girth = {0}, lower, reach, rival;
    for (size_t j = 0; j < count; j++) {
        const uint32_t place = in->places[j];
        const sketch_visit v = {sketched_node(t, 0, place / FANOUT), place % FANOUT, number_at(t, 0, place)};
        const sketch_point p = point_in(w, in->points[j]);
        numbers[j] = v.number;
        rows[j] = estimate_segments(t, v, tree_flags(t, v.number).joined, &p);
        girth.sizes[j] = girth_of(v);
        /* An answer will need the leaf's doubles, and this loop has the arithmetic to hide their fetch. */
        if (t->count >= LEAST_FETCHED)
            fetch_for_later(tree_leaf(t, numbers[j]), sizeof(leaf));
    }
    least_of_rows(rows, count, &least);
    for (unsigned v = 0; v * FLOAT_LANES < count; v++) {
        const leaf_bounds bounds = bounds_of_leaf(least.vectors[v], (floats)girth.vectors[v]);
        lower.vectors[v] = bounds.lower;
        reach.vectors[v] = bounds.reach;
        rival.vectors[v] = bounds.rival;
    }
    wave_finds *f = w->found;
    /* The set of entries whose leaf is within their point's reach. Doubling shifts the earlier bits up, so
     * the loop runs backwards. */
    uint32_t contend = 0;
    for (size_t j = count; j-- > 0;) {
        int32_t *own = &f->reach[in->points[j]];
        contend = 2 * contend + (lower.keys[j] < *own);
        *own = reach.keys[j] < *own ? reach.keys[j] : *own;
    }
    find *next = f->finds + f->count;
    FOR_EACH_BIT (j, contend)
        *next++ = (find){numbers[j], lower.keys[j], (uint16_t)keys_below(rows[j], ints_splat(rival.keys[j])),
                         (uint16_t)in->points[j]};
    f->count += bit_count(contend);
    w->budget = f->count > MAX_FINDS ? -1 : w->budget - (int)count;
}

static void enter_nodes(wave *w, unsigned level, const list *in, unsigned children);

/* Enters a list of `count` children of the nodes on a level, after prefetching them all if the level is
 * large. */
// NOLINTNEXTLINE(misc-no-recursion): at most MAX_HEIGHT deep
INLINE void enter_children(wave *w, unsigned level, list *children, unsigned count) {
    _Static_assert(sizeof(sketch_leaf) == sizeof(sketch_node), "either is fetched alike");
    const tree *t = w->tree;
    if (count == 0 || w->budget < 0)
        return;
    children->count = count;
    if (t->count >> level * FANOUT_BITS >= LEAST_FETCHED) {
        for (unsigned j = 0; j < count; j++) {
            const uint32_t number = number_at(t, level, children->places[j]);
            fetch_for_later(level > 0 ? (const void *)sketched_node(t, level - 1, number)
                                      : sketched_leaf(t, number),
                            sizeof(sketch_node));
        }
    }
    if (level == 0)
        enter_leaves(w, children);
    else
        enter_nodes(w, level - 1, children, ALL_CHILDREN);
}

/* A list of nodes whose children's keys are known. */
typedef struct parents {
    const uint32_t *points;
    row *rows;
    uint32_t firsts[WAVE_WIDTH];  /* The place of each node's first child. */
    unsigned waiting[WAVE_WIDTH]; /* For each node, the set of children that may still be entered. */
    column nearest;               /* For each node, the least key of those. */
    unsigned level;
} parents;

/* Each `crowded` entry enters its children one by one, nearest first, until few are left within reach.
 * Returns the entries that have any left. `set ^= condition << j` removes entry j from a set without a
 * branch. */
// NOLINTNEXTLINE(misc-no-recursion): at most MAX_HEIGHT deep
INLINE uint32_t enter_nearest(wave *w, parents *from, uint32_t crowded, list *next) {
    const unsigned few = from->level > 0 ? FEW_NODES : FEW_LEAVES;
    uint32_t active = crowded;
    while (crowded != 0) {
        unsigned listed = 0;
        FOR_EACH_BIT (j, crowded) {
            next->places[listed] = from->firsts[j] + child_in(from->nearest.keys[j]);
            next->points[listed++] = from->points[j];
        }
        enter_children(w, from->level, next, listed);
        FOR_EACH_BIT (j, crowded) {
            from->waiting[j] &= keys_below(from->rows[j], ints_splat(w->found->reach[from->points[j]])) &
                                ~(1U << child_in(from->nearest.keys[j]));
            active ^= (uint32_t)(from->waiting[j] == 0) << j;
        }
        crowded &= active;
        FOR_EACH_BIT (j, crowded)
            crowded ^= (uint32_t)(bit_count(from->waiting[j]) <= few) << j;
        FOR_EACH_BIT (j, crowded)
            from->nearest.keys[j] = least_among(from->rows[j], from->waiting[j])[0];
    }
    return active;
}

/* The `active` entries enter all their waiting children, without looking at the reach again. */
// NOLINTNEXTLINE(misc-no-recursion): at most MAX_HEIGHT deep
INLINE void enter_rest(wave *w, parents *from, uint32_t active, list *next) {
    unsigned listed = 0;
    while (active != 0) {
        if (listed + bit_count(active) > w->width) {
            enter_children(w, from->level, next, listed);
            listed = 0;
        }
        FOR_EACH_BIT (j, active) {
            next->places[listed] = from->firsts[j] + lowest_bit(from->waiting[j]);
            next->points[listed++] = from->points[j];
            from->waiting[j] &= from->waiting[j] - 1;
            active ^= (uint32_t)(from->waiting[j] == 0) << j;
        }
    }
    enter_children(w, from->level, next, listed);
}

/* Searches below a list of nodes, but only in the given set of each one's children. */
// NOLINTNEXTLINE(misc-no-recursion): at most MAX_HEIGHT deep
static void enter_nodes(wave *w, unsigned level, const list *in, unsigned children) {
    const tree *t = w->tree;
    const unsigned count = in->count;
    row *rows = w->rows + (size_t)level * w->width;
    parents from;
    from.points = in->points;
    from.rows = rows;
    from.level = level;
    for (size_t j = 0; j < count; j++) {
        const uint32_t number = number_at(t, level + 1, in->places[j]);
        const sketch_point p = point_in(w, in->points[j]);
        rows[j] = bound_children(sketched_node(t, level, number), &p);
        from.firsts[j] = number * FANOUT;
        from.waiting[j] = children;
    }
    for (size_t j = 0; children != ALL_CHILDREN && j < count; j++)
        rows[j] = only_keys(rows[j], children);
    least_of_rows(rows, count, &from.nearest);
    uint32_t in_reach = 0;
    for (size_t j = count; j-- > 0;)
        in_reach = 2 * in_reach + (from.nearest.keys[j] < w->found->reach[in->points[j]]);
    list next;
    enter_rest(w, &from, enter_nearest(w, &from, in_reach, &next), &next);
}

/* Searches the whole tree for the listed points. They are usually neighbours, so near the root the box
 * round them all stands in for them: while it meets only one child, they go down to that child without
 * being measured singly. On the way back, they are measured against a node's other children only if the
 * box is within the greatest reach of one. */
INLINE void enter_root(wave *w, list *in) {
    const tree *t = w->tree;
    float low_x = INFINITY, low_y = INFINITY, high_x = -INFINITY, high_y = -INFINITY;
    for (size_t j = 0; j < in->count; j++) {
        const float x = w->x[in->points[j]], y = w->y[in->points[j]];
        low_x = lesser_float(low_x, x);
        high_x = greater_float(high_x, x);
        low_y = lesser_float(low_y, y);
        high_y = greater_float(high_y, y);
    }
    const sketch_point low = {.x = floats_splat(low_x), .y = floats_splat(low_y)};
    const sketch_point high = {.x = floats_splat(high_x), .y = floats_splat(high_y)};
    int32_t others[MAX_HEIGHT]; /* For each level, the least key of the children that were passed by. */
    uint32_t place = 0, places[MAX_HEIGHT];
    unsigned level = t->height - 1;
    for (;; level--) {
        places[level] = place;
        if (level == 0)
            break;
        const uint32_t number = number_at(t, level + 1, place);
        const row r = bound_children_from_box(sketched_node(t, level, number), &low, &high);
        const unsigned child = child_in(least_in_row(r)[0]);
        others[level] = least_among(r, ~(1U << child))[0];
        if (others[level] < FANOUT) /* The key is 0 but for its tag, so the box meets a second child. */
            break;
        place = number * FANOUT + child;
    }
    int32_t reach = INT32_MAX;
    for (const unsigned lowest = level; level < t->height; level++) {
        if (level > lowest && others[level] >= reach)
            continue;
        for (size_t j = 0; j < in->count; j++)
            in->places[j] = places[level];
        enter_nodes(w, level, in, ALL_CHILDREN & ~(level > lowest ? 1U << places[level - 1] % FANOUT : 0));
        reach = 0;
        for (size_t j = 0; j < in->count; j++)
            reach = w->found->reach[in->points[j]] > reach ? w->found->reach[in->points[j]] : reach;
    }
}

/* Converts the points to the sketch's coordinates, as sketch_point_of does one. Returns the set of those
 * that the sketch serves. */
INLINE point_bits load_wave(wave *w, const point_set *points) {
    const sketch *s = &w->tree->sketch;
    point_bits served = 0;
    for (unsigned first = 0; first < points->count; first += FLOAT_LANES) {
        wide x[FLOAT_PARTS], y[FLOAT_PARTS];
        UNROLLED
        for (unsigned k = 0; k < FLOAT_PARTS; k++) {
            wide_point v = point_minus(points_in(points, first + k * LANES), point_splat(s->frame.origin));
            served |= (point_bits)mask_bits(
                          wide_less(wide_max(wide_abs(v.x), wide_abs(v.y)), wide_splat(s->radius)))
                      << (first + k * LANES);
            v = in_axes(point_times(v, wide_splat(s->frame.scale)), point_splat(s->frame.axis));
            x[k] = v.x;
            y[k] = v.y;
        }
        floats_store(w->x + first, floats_of(x));
        floats_store(w->y + first, floats_of(y));
        UNROLLED
        for (unsigned k = 0; k < FLOAT_PARTS; k++) {
            x[k] -= wide_load_floats(&w->x[first + k * LANES]);
            y[k] -= wide_load_floats(&w->y[first + k * LANES]);
        }
        floats_store(w->lost_x + first, floats_of(x));
        floats_store(w->lost_y + first, floats_of(y));
    }
    return served;
}

point_bits WIDE(walk_in_wave)(const tree *t, const point_set *points, point_bits waiting, double max_distance,
                              wave_finds *found) {
    const int32_t limit = reach_of_limit(t, max_distance)[0];
    for (unsigned i = 0; i < PACKET_SIZE; i++)
        found->reach[i] = limit;
    found->count = 0;
    wave w;
    w.tree = t;
    w.found = found;
    w.width = WAVE_WIDTH >> (t->height * WAVE_WIDTH > MAX_ROWS);
    waiting &= load_wave(&w, points);
    w.budget = (int)bit_count(waiting) * LEAVES_A_POINT;
    for (point_bits left = waiting; left != 0;) {
        list roots;
        for (roots.count = 0; left != 0 && roots.count < w.width; left &= left - 1, roots.count++)
            roots.points[roots.count] = lowest_bit(left);
        enter_root(&w, &roots);
    }
    return w.budget >= 0 ? waiting : 0;
}
