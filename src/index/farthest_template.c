/* Finds the point of a polyline that is farthest from an index, by branch and bound. Each edge is halved
 * until no stretch of it can hold a point that is farther than the best so far. The bound rests on
 * convexity: along a stretch, the distance to any one segment is greatest at an end, and the distance to
 * the whole index is no more than that. */
#include "index/hit_template.h"
#include "search/nearest_template.h"
#include "segment/view.h"

/* A stretch that is this share of its edge is shorter than the least tolerance, so the halving ends before
 * it. */
#define SHORTEST_STRETCH 0x1p-52
enum { MAX_HALVINGS = 52 };

/* The preview samples one vertex in this many, so it adds an eighth to the searches of the vertices. */
enum { PREVIEW_STEP = 8 };

/* A point of an edge, and its nearest segment. */
typedef struct sample {
    double t, distance;
    segdist_point p;
    uint32_t slot;
} sample;

typedef struct farthest_search {
    const tree *tree;
    double tolerance;
    double magnitude; /* The size of the polyline's largest coordinate. */
    sample best;
    size_t best_edge;
} farthest_search;

static double distance_to_slot(const farthest_search *s, segdist_point p, uint32_t slot) {
    const segment_ends ends = tree_segment(s->tree, slot);
    return SINGLE(distance)(p, ends.a, ends.b);
}

static sample take_sample(farthest_search *s, segdist_point p, double t, size_t edge) {
    const uint32_t slot = nearest_slot(s->tree, p, UNBOUNDED, NULL);
    const sample taken = {t, distance_to_slot(s, p, slot), p, slot};
    if (taken.distance > s->best.distance) {
        s->best = taken;
        s->best_edge = edge;
    }
    return taken;
}

/* A stretch that stays within this distance of the index cannot beat the best by the tolerance. With M the
 * largest coordinate, a distance is at most 2.83 M, which gives a second estimate of M. The roundings of a
 * point and its distance come to under 2e-14 M, which is within a quarter of any tolerance that counts. */
static double good_enough(const farthest_search *s) {
    const double magnitude = greater(s->magnitude, s->best.distance / 3);
    return s->best.distance + (greater(s->tolerance, 4e-15 * magnitude) * 0.75 + 0x1p-1070);
}

/* Whether the stretch from `first` to `last` stays within good_enough of the index. It does if some point
 * divides it so that each part is that near to the nearest segment of its own end. The distance to each of
 * those segments passes the limit at most once, so bisection finds such a point if there is one. */
static bool is_covered(const farthest_search *s, segment_ends edge, const sample *first, const sample *last) {
    const double limit = good_enough(s);
    if (first->slot == last->slot || distance_to_slot(s, last->p, first->slot) <= limit ||
        distance_to_slot(s, first->p, last->slot) <= limit)
        return true;
    double low = first->t, high = last->t;
    while (high - low > SHORTEST_STRETCH) { /* coverage: never false */
        const double t = (low + high) / 2;
        const segdist_point p = SINGLE(point_along)(edge, t);
        const bool near_first = distance_to_slot(s, p, first->slot) <= limit;
        const bool near_last = distance_to_slot(s, p, last->slot) <= limit;
        if (near_first == near_last)
            return near_first;
        *(near_first ? &low : &high) = t;
    }
    return true; /* coverage: never run */
}

/* Works along an edge from its start. The stack holds the far ends of the stretches that wait, each twice
 * as long as the one above it. */
static void search_edge(farthest_search *s, size_t number, sample first, sample last) {
    const segment_ends edge = {first.p, last.p};
    sample waiting[MAX_HALVINGS + 1];
    first.t = 0;
    last.t = 1;
    waiting[0] = last;
    for (int top = 0; top >= 0;) {
        const bool is_short = waiting[top].t - first.t <= SHORTEST_STRETCH;
        if (is_short || is_covered(s, edge, &first, &waiting[top])) { /* coverage: never true */
            first = waiting[top--];
        } else {
            ASSERT(top < MAX_HALVINGS);
            const double t = (first.t + waiting[top].t) / 2;
            waiting[++top] = take_sample(s, SINGLE(point_along)(edge, t), t, number);
        }
    }
}

void WIDE(farthest)(const segdist_index *index, const segdist_points *polyline, double tolerance,
                    segdist_contact *out) {
    farthest_search s = {.tree = &index->trees[PRIMARY], .tolerance = tolerance, .best.distance = -1};
    for (size_t i = 0; i < polyline->count; i++) {
        const segdist_point p = view_point(polyline, i);
        s.magnitude = greater(s.magnitude, greater(fabs(p.x), fabs(p.y)));
    }
    sample previous = take_sample(&s, view_point(polyline, 0), 0, 0);
    /* A preview finds a good first candidate, which saves refining each lesser peak on the way to the
     * highest. */
    for (size_t i = PREVIEW_STEP; i < polyline->count; i += PREVIEW_STEP)
        take_sample(&s, view_point(polyline, i), 1, i - 1);
    for (size_t i = 1; i < polyline->count; i++) {
        const sample next = take_sample(&s, view_point(polyline, i), 1, i - 1);
        search_edge(&s, i - 1, previous, next);
        previous = next;
    }
    segdist_hit hit;
    SINGLE(hit_on)(s.tree, s.best.slot, s.best.p, UNBOUNDED, &hit);
    const segment_ends ends = tree_segment(s.tree, s.best.slot);
    *out = (segdist_contact){s.best.p,
                             hit.point,
                             SINGLE(normal_towards)(s.best.p, ends.a, ends.b),
                             hit.distance,
                             hit.segment,
                             hit.line,
                             (int32_t)s.best_edge,
                             0};
}
