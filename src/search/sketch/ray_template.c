/* The walk enters boxes strictly in the order that the ray reaches them. A segment that the ray certainly
 * crosses shortens the reach. Each leaf that has a segment within reach is logged with its bounds, and those
 * that are still within the final reach form the shortlist. Nearly always that is one segment, or none. */
#define SEGDIST_ONE_POINT

#include "search/sketch/ray_template.h"

#include "search/sketch/ray_bounds_template.h"
#include "search/walk/walk_template.h"

/* Floats cannot place a segment along a ray that starts on it or lies on its line, so no reach removes it
 * from the shortlist. Each counts for this many doubts. That allows the two which meet at a vertex, and sends
 * a ray along a wall to the walk in doubles from its first leaf. */
enum { UNPLACED_DOUBTS = 3 };

typedef struct crossed_leaf {
    row lower;
    uint32_t number;
} crossed_leaf;

typedef struct ray_search {
    sketch_ray ray;
    const filter *keep;
    bool takes_any;
    crossed_leaf *log;
    unsigned count;  /* How many leaves are in the log. */
    unsigned doubts; /* Those, and the leaves and segments that floats could not place. */
    int32_t reach;   /* The least key that no longer matters. */
} ray_search;

INLINE void take_crossings(ray_search *s, const tree *t, sketch_visit at) {
    leaf_crossings bounds = bound_crossings_in_leaf(t, at, &s->ray);
    const leaf *l = tree_leaf(t, at.number);
    fetch_leaf(l); /* If the first segment is here, its impact needs the leaf's doubles. */
    unsigned slots = keys_below(bounds.lower, ints_splat(s->reach));
    if (s->keep || s->takes_any)
        slots &= tree_flags(t, at.number).held;
    if (s->keep) {
        slots = s->keep->accepts(s->keep->self, l, slots);
        bounds = (leaf_crossings){only_keys(bounds.lower, slots), only_keys(bounds.upper, slots)};
    }
    /* The reach stays above the tags of boxes at the upper bound. Adding last keeps INT32_MAX from
     * overflowing. */
    s->reach = ints_min(least_in_row(bounds.upper), ints_splat(s->reach - FANOUT))[0] + FANOUT;
    s->log[s->count] = (crossed_leaf){bounds.lower, at.number};
    s->count += slots != 0;
    s->doubts += (slots != 0) | (girth_of(at) < blur_at(s->ray.start.x[0], s->ray.start.y[0]));
    s->doubts += UNPLACED_DOUBTS * bit_count(keys_below(bounds.lower, ints_splat(1)));
}

/* `waiting` has the keys of the current node's children that have not been entered, and `next` the least of
 * those. The arrays keep the same for each level above, and the node's number. Returns false if there are too
 * many doubts. */
INLINE bool walk_along_ray(ray_search *s, const tree *t) {
    row rows[MAX_HEIGHT];
    int32_t nexts[MAX_HEIGHT];
    uint32_t numbers[MAX_HEIGHT];
    uint32_t number = 0;
    unsigned level = t->height - 1;
    row waiting = bound_children_from_ray(sketched_node(t, level, 0), &s->ray);
    ints next = least_in_row(waiting);
    for (;;) {
        if (next[0] >= s->reach) {
            do {
                if (++level == t->height)
                    return true;
                // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): the descent filled it
            } while (nexts[level] >= s->reach);
            waiting = rows[level];
            next = ints_splat(nexts[level]);
            number = numbers[level];
        }
        const unsigned child = child_in(next[0]);
        const uint32_t below = child_of(t, level, number, child);
        waiting = without_key(waiting, next);
        next = least_in_row(waiting);
        if (level == 0) {
            take_crossings(s, t, (sketch_visit){sketched_node(t, 0, number), child, below});
            if (UNLIKELY(s->doubts > MAX_CROSSED))
                return false;
            if (s->takes_any && s->count > 0)
                return true;
            continue;
        }
        rows[level] = waiting;
        nexts[level] = next[0];
        numbers[level] = number;
        number = below;
        waiting = bound_children_from_ray(sketched_node(t, --level, number), &s->ray);
        next = least_in_row(waiting);
    }
}

INLINE unsigned shortlist_kept(const tree *t, const segment_ends *ray, const filter *keep, bool takes_any,
                               uint32_t slots[MAX_CROSSED]) {
    crossed_leaf log[TOO_MANY_CROSSED];
    ray_search s;
    if (!set_sketch_ray(&s.ray, t, *ray))
        return TOO_MANY_CROSSED;
    s.keep = keep;
    s.takes_any = takes_any;
    s.log = log;
    s.count = 0;
    s.doubts = 0;
    s.reach = s.ray.reach;
    if (!walk_along_ray(&s, t))
        return TOO_MANY_CROSSED;
    unsigned count = 0;
    for (const crossed_leaf *l = log; l < log + s.count; l++) {
        FOR_EACH_BIT (i, keys_below(l->lower, ints_splat(s.reach)) & tree_flags(t, l->number).held) {
            if (UNLIKELY(count == MAX_CROSSED))
                return TOO_MANY_CROSSED;
            slots[count++] = l->number * LEAF_SIZE + i;
        }
    }
    return count;
}

OUT_OF_LINE unsigned shortlist_with_options(const tree *t, const segment_ends *ray, const filter *keep,
                                            bool takes_any, uint32_t slots[MAX_CROSSED]) {
    return shortlist_kept(t, ray, keep, takes_any, slots);
}

/* The usual case gets a copy of the walk to itself, in which no call spills the ray's vectors. */
unsigned WIDE(shortlist_crossed)(const tree *t, const segment_ends *ray, const filter *keep, bool takes_any,
                                 uint32_t slots[MAX_CROSSED]) {
    return UNLIKELY(keep || takes_any) ? shortlist_with_options(t, ray, keep, takes_any, slots)
                                       : shortlist_kept(t, ray, NULL, false, slots);
}
