/* A walk of the sketch for each point, all taken a level at a time. Each step is a loop over a list of nodes
 * or leaves, whose turns wait neither for each other nor for memory, and have no branch to mispredict. Sets
 * have a bit for each entry of a list, or for each point. */
#include "search/wave_template.h"

#include "platform/options.h"
#include "search/challenge_template.h"
#include "search/sketch_bounds_template.h"

enum {
    WIDTH = 32,           /* of a list; half that for a tree with too many levels for MAX_ROWS */
    MAX_ROWS = 4 * WIDTH, /* which the stack can afford: an entry of a list needs one for each level */
    MAX_FINDS =
        4 * MAX_GROUP, /* with more of these, or of leaves, floats cannot resolve what they have met */
    LEAVES_A_POINT = 24,
    MAX_CONTENDERS = 8,
    LEAST_FETCHED = 4096, /* fewer segments stay in cache */
    FETCHED_LEVELS = 3    /* and so do the nodes above these */
};

/* Nodes or leaves of one level, by their places in their parents, and the point that enters each. */
typedef struct list {
    uint32_t places[WIDTH], points[WIDTH];
    unsigned count;
} list;

/* Those of a leaf's segments that may be nearest to a point. */
typedef struct find {
    uint32_t leaf;
    int32_t lower;
    uint16_t slots, point;
} find;

typedef struct findings {
    int32_t reach[MAX_GROUP]; /* of each point */
    find finds[MAX_FINDS + WIDTH];
    unsigned count;
} findings;

typedef struct wave {
    const tree *tree;
    findings *found;
    float x[MAX_GROUP], y[MAX_GROUP], lost_x[MAX_GROUP], lost_y[MAX_GROUP];
    row rows[MAX_ROWS];
    unsigned width; /* the most entries in a list */
    int budget;     /* of leaves; the wave has failed once it is negative */
} wave;

/* A number for each entry of a list. */
typedef union column {
    ints vectors[WIDTH / FLOAT_LANES];
    int32_t keys[WIDTH];
    float sizes[WIDTH];
} column;

INLINE sketch_point point_in(const wave *w, unsigned i) {
    return (sketch_point){floats_repeat(w->x + i), floats_repeat(w->y + i), floats_repeat(w->lost_x + i),
                          floats_repeat(w->lost_y + i)};
}

INLINE uint32_t number_at(const tree *t, unsigned level, uint32_t place) {
    return UNLIKELY(t->links) && level < t->height ? child_of(t, level, place / FANOUT, place % FANOUT)
                                                   : place;
}

/* Pads the rows to whole vectors. */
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

OUT_OF_LINE void enter_leaves(wave *w, const list *in) {
    const tree *t = w->tree;
    const unsigned count = in->count;
    row rows[WIDTH];
    uint32_t numbers[WIDTH];
    column least, girth = {0}, lower, reach, rival;
    for (size_t j = 0; j < count; j++) {
        const uint32_t place = in->places[j];
        const sketch_node *parent = &t->sketch.levels[0][place / FANOUT];
        const sketch_point p = point_in(w, in->points[j]);
        numbers[j] = number_at(t, 0, place);
        rows[j] = estimate_segments(t, parent, place % FANOUT, numbers[j], &p);
        girth.sizes[j] = girth_of(parent, place % FANOUT);
    }
    least_of_rows(rows, count, &least);
    for (unsigned v = 0; v * FLOAT_LANES < count; v++) {
        const leaf_bounds bounds = bounds_of_leaf(least.vectors[v], (floats)girth.vectors[v]);
        lower.vectors[v] = bounds.lower, reach.vectors[v] = bounds.reach, rival.vectors[v] = bounds.rival;
    }
    findings *f = w->found;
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

static void enter_nodes(wave *w, unsigned level, const list *in);

/* Enters and empties a list of children of the level's nodes. */
// NOLINTNEXTLINE(misc-no-recursion): at most MAX_HEIGHT deep
INLINE void enter_children(wave *w, unsigned level, list *children, unsigned count) {
    _Static_assert(sizeof(sketch_leaf) == sizeof(sketch_node), "either is fetched alike");
    const tree *t = w->tree;
    if (count == 0 || w->budget < 0)
        return;
    children->count = count;
    if (t->count >> 2 * level >= LEAST_FETCHED && level < FETCHED_LEVELS) {
        const char *below = level > 0 ? (const void *)t->sketch.levels[level - 1] : t->sketch.leaves;
        for (unsigned j = 0; j < count; j++) {
            const char *start = below + number_at(t, level, children->places[j]) * sizeof(sketch_node);
            UNROLLED
            for (size_t offset = 0; offset < sizeof(sketch_node); offset += CACHE_LINE)
                PREFETCH_FOR_LATER(start + offset);
        }
    }
    if (level == 0)
        enter_leaves(w, children);
    else
        enter_nodes(w, level - 1, children);
}

/* Each point enters its nearest children one by one, until few are left within reach, and then those together. */
// NOLINTNEXTLINE(misc-no-recursion): at most MAX_HEIGHT deep
static void enter_nodes(wave *w, unsigned level, const list *in) {
    const tree *t = w->tree;
    const int32_t *reach = w->found->reach;
    const unsigned count = in->count;
    const sketch_node *nodes = t->sketch.levels[level];
    row *rows = w->rows + (size_t)level * w->width;
    uint32_t firsts[WIDTH];
    column least;
    for (size_t j = 0; j < count; j++) {
        const uint32_t number = number_at(t, level + 1, in->places[j]);
        const sketch_point p = point_in(w, in->points[j]);
        rows[j] = bound_children(&nodes[number], &p), firsts[j] = number * FANOUT;
    }
    least_of_rows(rows, count, &least);
    list next;
    unsigned waiting[WIDTH], listed = 0;
    uint32_t crowded = 0, active = 0; /* those that enter their nearest child next, and those that have any waiting */
    for (size_t j = count; j-- > 0;)
        waiting[j] = UINT16_MAX, crowded = 2 * crowded + (least.keys[j] < reach[in->points[j]]);
    for (; crowded != 0; listed = 0) {
        FOR_EACH_BIT (j, crowded)
            next.places[listed] = firsts[j] + child_in(least.keys[j]), next.points[listed++] = in->points[j];
        enter_children(w, level, &next, listed);
        uint32_t idle = 0;
        FOR_EACH_BIT (j, crowded) {
            waiting[j] &= keys_below(rows[j], ints_splat(reach[in->points[j]])) & ~(1U << child_in(least.keys[j]));
            idle |= (uint32_t)(waiting[j] == 0) << j;
        }
        active = (active | crowded) & ~idle, crowded &= ~idle;
        FOR_EACH_BIT (j, crowded)
            crowded ^= (uint32_t)(bit_count(waiting[j]) <= (level > 0 ? FEW_NODES : FEW_LEAVES)) << j;
        FOR_EACH_BIT (j, crowded)
            least.keys[j] = least_among(rows[j], waiting[j])[0];
    }
    while (active != 0) {
        if (listed + bit_count(active) > w->width)
            enter_children(w, level, &next, listed), listed = 0;
        FOR_EACH_BIT (j, active) {
            next.places[listed] = firsts[j] + lowest_bit(waiting[j]), next.points[listed++] = in->points[j];
            waiting[j] &= waiting[j] - 1;
            active ^= (uint32_t)(waiting[j] == 0) << j;
        }
    }
    enter_children(w, level, &next, listed);
}

/* As in_sketch, and returns the points that are on it. */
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
            x[k] = v.x, y[k] = v.y;
        }
        floats_store(w->x + first, floats_of(x)), floats_store(w->y + first, floats_of(y));
        UNROLLED
        for (unsigned k = 0; k < FLOAT_PARTS; k++) {
            x[k] -= wide_load_floats(w->x + first + k * LANES);
            y[k] -= wide_load_floats(w->y + first + k * LANES);
        }
        floats_store(w->lost_x + first, floats_of(x)), floats_store(w->lost_y + first, floats_of(y));
    }
    return served;
}

/* Returns those of the `waiting` points that it has findings for. Its rows are off the stack before any exact
 * comparison goes on. */
OUT_OF_LINE point_bits walk_sketch(const tree *t, const point_set *points, point_bits waiting,
                                   findings *found) {
    wave w;
    w.tree = t, w.found = found, w.width = WIDTH >> (t->height * WIDTH > MAX_ROWS);
    waiting &= load_wave(&w, points);
    w.budget = (int)bit_count(waiting) * LEAVES_A_POINT;
    for (point_bits left = waiting; left != 0;) {
        list roots;
        for (roots.count = 0; left != 0 && roots.count < w.width; left &= left - 1, roots.count++)
            roots.places[roots.count] = 0, roots.points[roots.count] = lowest_bit(left);
        enter_nodes(&w, t->height - 1, &roots);
    }
    return w.budget >= 0 ? waiting : 0;
}

/* In each round, every `open` point takes its next contender. Returns the points that have too many. */
OUT_OF_LINE point_bits break_ties_in_rounds(const tree *t, point_set *points, const findings *f,
                                            point_bits open) {
    uint32_t contenders[MAX_CONTENDERS + 1][MAX_GROUP];
    point_bits rounds[MAX_CONTENDERS + 1] = {0};
    uint8_t counts[MAX_GROUP] = {0};
    for (const find *next = f->finds; next < f->finds + f->count; next++) {
        const unsigned i = next->point;
        FOR_EACH_BIT (slot, next->slots & -((unsigned)(open >> i & 1) & (next->lower < f->reach[i]))) {
            contenders[counts[i]][i] = next->leaf * LEAF_SIZE + slot, rounds[counts[i]] |= (point_bits)1 << i;
            counts[i] = (uint8_t)(counts[i] + (counts[i] < MAX_CONTENDERS));
        }
    }
    FOR_EACH_POINT (i, open)
        points->slots[i] = contenders[0][i];
    for (unsigned round = 1; round < MAX_CONTENDERS && rounds[round] != 0; round++)
        WIDE(challenge)(t, points, contenders[round], rounds[round] & ~rounds[MAX_CONTENDERS]);
    return rounds[MAX_CONTENDERS];
}

INLINE void fetch_answer(const tree *t, uint32_t slot) {
    const leaf *l = &t->leaves[slot / LEAF_SIZE];
    const unsigned i = slot % LEAF_SIZE;
    PREFETCH_FOR_LATER(l->ax + i), PREFETCH_FOR_LATER(l->ay + i), PREFETCH_FOR_LATER(l->segment);
    PREFETCH_FOR_LATER(l->bx + i), PREFETCH_FOR_LATER(l->by + i), PREFETCH_FOR_LATER(l->line);
}

point_bits WIDE(search_in_wave)(const tree *t, point_set *points, point_bits waiting, double max_distance) {
    findings f;
    f.count = 0;
    const int32_t limit = reach_of_limit(t, max_distance)[0];
    for (unsigned i = 0; i < MAX_GROUP; i++)
        f.reach[i] = limit;
    const point_bits walked = walk_sketch(t, points, waiting, &f);
    if (walked == 0)
        return waiting;
    point_bits seen = 0, open = 0;
    for (const find *next = f.finds; next < f.finds + f.count; next++) {
        const point_bits contends = -(point_bits)(next->lower < f.reach[next->point]),
                         own = (point_bits)1 << next->point & contends;
        uint32_t *slot = &points->slots[next->point];
        *slot ^= (*slot ^ (next->leaf * LEAF_SIZE + lowest_bit(next->slots))) & (uint32_t)contends;
        open |= own & (seen | -(point_bits)((next->slots & (next->slots - 1)) != 0)), seen |= own;
    }
    FOR_EACH_POINT (i, t->count >= LEAST_FETCHED ? seen : 0)
        fetch_answer(t, points->slots[i]);
    return (waiting & ~walked) | (open != 0 ? break_ties_in_rounds(t, points, &f, open) : 0);
}
