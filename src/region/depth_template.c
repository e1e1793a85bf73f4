/* Finds the point of a shape's outline that is deepest on the wrong side of a region's borders, by branch and
 * bound.
 *
 * The vertices are sampled first. Each edge is then divided into stretches, until every stretch is settled in
 * one of two ways. It may cross no border and have a sample on the right side. Or it may stay near enough to
 * the nearest borders of its ends that it cannot beat the deepest sample: the distance to one segment is
 * convex along a line, so it is greatest at an end. A stretch that is not settled is divided where a border
 * crosses it, or else where its ends' two borders are equally far. That is where the depth peaks when a
 * corner pokes into the shape's side. */
#include "region/depth_template.h"

#include <float.h>

#include "region/locate_template.h"
#include "search/nearest_template.h"
#include "segment/plane.h"

/* A stretch must beat the deepest sample by this share of the shape's longer side to matter, which is under
 * half of what region.h allows. A slight depth is found to a share of itself instead, so that it gets a
 * normal too. */
#define DEPTH_TOLERANCE 4e-6
#define SLIGHT_SHARE 0x1p-6

/* A computed point or crossing errs by far less than this share of the coordinates. So a sample that is
 * farther from every border is on the same side as the stretch around it. */
#define ROUNDING_SHARE 0x1p-44

/* A rate of change under this moves the depth by less than its tolerance over the whole shape. */
#define LEVEL_SLOPE 1e-6

enum {
    /* The vertices are taken this many edges at a time, so that a small shape has them all sampled first. */
    BLOCK_EDGES = 15,
    /* A stretch with this many waiting behind it is halved on every other division, wherever the borders are.
     * An edge is under 2^46 times the shortest stretch, which bounds the number that wait. */
    FREE_DIVISIONS = 4,
    MAX_WAITING = FREE_DIVISIONS + 2 * 48,
    /* Every other round of the search for a peak is a halving, so it has converged long before this. */
    PEAK_ROUNDS = 96
};

/* A point of an edge, at `x` along it. */
typedef struct outline_sample {
    double x, distance;
    /* Its nearest border. A sample on the right side that is clear of them all has NO_SLOT, and an infinite
     * distance. */
    uint32_t slot;
    bool is_wrong;
    bool ends_uncrossed; /* No border crosses the stretch that ends here. */
} outline_sample;

typedef struct depth_search {
    const segdist_region *region;
    const nearby_borders *near;
    int32_t wrong_side;
    double tolerance, rounding;
    measured_edge edge; /* The one in hand. */
    uint32_t vertex;    /* The one that it starts at. */

    /* The deepest sample, with a distance of 0 if there is none. A vertex has an edge of no length. */
    outline_sample deepest;
    measured_edge deepest_edge;
    uint32_t deepest_vertex;
} depth_search;

INLINE segdist_point point_on(const measured_edge *edge, double x) {
    return plus(edge->start, times(edge->direction, x));
}

INLINE double distance_to_border(const depth_search *s, segdist_point p, uint32_t slot) {
    const segment_ends border = tree_segment(s->near->tree, slot);
    return SINGLE(distance)(p, border.a, border.b);
}

/* Returns the unit vector from p towards its nearest point on a border. */
static segdist_point towards_border(const depth_search *s, segdist_point p, uint32_t slot) {
    const segment_ends border = tree_segment(s->near->tree, slot);
    return minus((segdist_point){0, 0}, SINGLE(normal_towards)(p, border.a, border.b));
}

INLINE uint32_t slot_of_nearest(const depth_search *s, nearby_border listed, segdist_point p, double limit) {
    return listed.slot != NO_SLOT ? listed.slot : nearest_slot(s->near->tree, p, limit, NULL);
}

/* A point of the outline, a disc about it that no border enters, and the side that the disc is on. */
typedef struct open_disc {
    segdist_point centre;
    double radius;
    bool is_wrong;
} open_disc;

/* If two discs overlap, no border comes near the line between their centres. That spares work, and changes no
 * answer. */
INLINE bool discs_overlap(const depth_search *s, const open_disc *a, const open_disc *b) {
    const segdist_point w = minus(a->centre, b->centre);
    const double reach = greater(a->radius + b->radius - 4 * (s->tolerance + s->rounding), 0);
    return dot(w, w) + ESTIMATE_FLOOR < reach * reach;
}

/* Samples the centre of a disc, and fills in the rest of that disc. `before` is a neighbouring disc, or NULL.
 */
INLINE outline_sample sample_at(const depth_search *s, open_disc *disc, const open_disc *before, double x) {
    const segdist_point p = disc->centre;
    const nearby_border nearest = WIDE(nearest_nearby)(s->near, p);
    disc->radius = nearest.clearance;
    if (before && discs_overlap(s, before, disc)) {
        disc->is_wrong = before->is_wrong;
    } else {
        segdist_location at;
        WIDE(locate)(&s->region->locator, p, &at);
        disc->is_wrong = at.where == s->wrong_side;
    }
    const bool is_wrong = disc->is_wrong;
    const double limit = is_wrong ? UNBOUNDED : s->tolerance + s->rounding;
    const uint32_t slot = nearest.clearance > 2 * limit ? NO_SLOT : slot_of_nearest(s, nearest, p, 2 * limit);
    const double distance = slot == NO_SLOT ? UNBOUNDED : distance_to_border(s, p, slot);
    if (distance > limit)
        return (outline_sample){x, UNBOUNDED, NO_SLOT, false, false};
    return (outline_sample){x, distance, slot, is_wrong, false};
}

INLINE void keep_if_deeper(depth_search *s, outline_sample sample, const measured_edge *edge,
                           uint32_t vertex) {
    if (sample.is_wrong && sample.distance > s->deepest.distance) {
        s->deepest = sample;
        s->deepest_edge = *edge;
        s->deepest_vertex = vertex;
    }
}

/* A border with large coordinates rounds by more than the shape does. */
INLINE double rounding_at(const depth_search *s, const outline_sample *sample) {
    const segment_ends border = tree_segment(s->near->tree, sample->slot);
    return s->rounding + greater(largest_coordinate(border.a), largest_coordinate(border.b)) * ROUNDING_SHARE;
}

/* Whether a sample is so far from its border that no rounding has put it on that side. */
INLINE bool is_sure(const depth_search *s, const outline_sample *sample) {
    return sample->slot == NO_SLOT || sample->distance > rounding_at(s, sample);
}

static outline_sample sample_edge(depth_search *s, double x) {
    const outline_sample sample = sample_at(s, &(open_disc){.centre = point_on(&s->edge, x)}, NULL, x);
    if (is_sure(s, &sample))
        keep_if_deeper(s, sample, &s->edge, s->vertex);
    return sample;
}

/* A stretch that stays within this distance of the borders, but for rounding, need not be searched. */
INLINE double good_enough(const depth_search *s) {
    return s->deepest.distance + lesser(s->tolerance, s->deepest.distance * SLIGHT_SHARE);
}

/* Whether the two borders have a common vertex, and the stretch passes within `limit` of it. Each part of the
 * stretch is then that near to one border at both its ends. This settles most stretches that lie along a
 * kerb. */
INLINE bool passes_joint(const depth_search *s, const outline_sample *first, const outline_sample *last,
                         double limit) {
    const segment_ends one = tree_segment(s->near->tree, first->slot),
                       other = tree_segment(s->near->tree, last->slot);
    if (!same_point(one.b, other.a) && !same_point(one.a, other.b))
        return false;
    const segdist_point w = minus(same_point(one.b, other.a) ? one.b : one.a, s->edge.start);
    const double x = dot(w, s->edge.direction);
    return fabs(x - clamped(x, first->x, last->x)) + fabs(dot(w, quarter_turn(s->edge.direction))) <= limit;
}

/* Whether a stretch stays within good_enough of its ends' borders. If not, *peak may be set to where those
 * two are equally far. The search for that alternates the secant, which is exact for straight borders, with
 * halving. */
static bool is_covered(const depth_search *s, const outline_sample *first, const outline_sample *last,
                       double *peak) {
    if (first->slot == NO_SLOT || last->slot == NO_SLOT)
        return false;
    if (first->slot == last->slot && greater(first->distance, last->distance) <= s->deepest.distance)
        return true;
    const double limit = good_enough(s) + 2 * greater(rounding_at(s, first), rounding_at(s, last));
    if (greater(first->distance, last->distance) > limit)
        return false;
    if (first->slot == last->slot || passes_joint(s, first, last, limit))
        return true;
    const double first_to_last = distance_to_border(s, point_on(&s->edge, first->x), last->slot);
    const double last_to_first = distance_to_border(s, point_on(&s->edge, last->x), first->slot);
    if (lesser(first_to_last, last_to_first) <= limit)
        return true;
    /* These are the ends of the bracket, and how much nearer each is to its own border than to the other. */
    double x[] = {first->x, last->x};
    double lead[] = {first_to_last - first->distance, last_to_first - last->distance};
    for (unsigned round = 0; round < PEAK_ROUNDS; round++) { /* coverage: never false */
        *peak = x[0] + (x[1] - x[0]) * (round % 2 == 0 ? lead[0] / (lead[0] + lead[1]) : 0.5);
        const segdist_point p = point_on(&s->edge, *peak);
        const double to_first = distance_to_border(s, p, first->slot),
                     to_last = distance_to_border(s, p, last->slot);
        if (greater(to_first, to_last) <= limit)
            return true;
        if (fabs(to_first - to_last) <= s->rounding + lesser(s->tolerance, to_first * SLIGHT_SHARE) / 4)
            break;
        x[to_first > to_last] = *peak;
        lead[to_first > to_last] = fabs(to_first - to_last);
    }
    return false;
}

INLINE bool is_surely_right(const depth_search *s, const outline_sample *sample) {
    return !sample->is_wrong && is_sure(s, sample);
}

/* Settles the stretch between two samples and returns true, or else finds the sample that divides it. */
INLINE bool settle(depth_search *s, const outline_sample *first, outline_sample *last, bool must_halve,
                   outline_sample *between) {
    const double low = first->x + s->rounding, high = last->x - s->rounding;
    double peak = (low + high) / 2;
    if (high - low <= s->rounding || is_covered(s, first, last, &peak))
        return true;
    border_crossing crossing = {0};
    if (!last->ends_uncrossed)
        crossing = WIDE(cross_nearby)(s->near, &s->edge, low, high);
    if (crossing.count == 0 && (is_surely_right(s, first) || is_surely_right(s, last)))
        return true;
    const bool takes_crossing = crossing.count > 0 && !must_halve;
    if (takes_crossing)
        *between = (outline_sample){crossing.x, 0, crossing.slot, false, false};
    else
        *between = sample_edge(s, must_halve ? (low + high) / 2 : clamped(peak, low, high));
    between->ends_uncrossed = last->ends_uncrossed = crossing.count == takes_crossing;
    return false;
}

/* Works along an edge from its start. The stack holds the far ends of the stretches that wait. */
static void search_edge(depth_search *s, outline_sample first, outline_sample last) {
    outline_sample waiting[MAX_WAITING];
    waiting[0] = last;
    waiting[0].x = s->edge.length;
    for (int top = 0; top >= 0;) {
        COUNT(steps, 1);
        ASSERT(top + 1 < MAX_WAITING);
        if (settle(s, &first, &waiting[top], top >= FREE_DIVISIONS && top % 2 == 0, &waiting[top + 1]))
            first = waiting[top--];
        else
            top++;
    }
}

/* Samples `count` vertices from `first`. */
static void sample_vertices(depth_search *s, const segdist_shape *shape, placement at, uint32_t first,
                            uint32_t count, open_disc *discs, outline_sample *samples) {
    for (uint32_t i = 0; i < count; i++) {
        discs[i].centre = placed_vertex(shape, at, first + i);
        samples[i] = sample_at(s, &discs[i], i > 0 ? &discs[i - 1] : NULL, 0);
        keep_if_deeper(s, samples[i], &(measured_edge){discs[i].centre, {0, 0}, 0}, first + i);
    }
}

static void search_outline(depth_search *s, const segdist_shape *shape, placement at) {
    open_disc discs[BLOCK_EDGES + 1];
    outline_sample samples[BLOCK_EDGES + 1];
    /* The edges' directions are in the shape's own frame. Turned by this, they follow the placed edges to a
     * few roundings. */
    const segdist_point axis = turned_by(shape->axis, times(at.axis, 1 / sqrt(dot(at.axis, at.axis))));
    /* With the deepest vertex known beforehand, the lesser peaks on the way to it are not refined. */
    for (uint32_t first = BLOCK_EDGES + 1; first < shape->count; first += BLOCK_EDGES + 1)
        sample_vertices(s, shape, at, first, 1, discs, samples);
    for (uint32_t first = 0; first < shape->edge_count; first += BLOCK_EDGES) {
        const uint32_t left = shape->edge_count - first, edges = left < BLOCK_EDGES ? left : BLOCK_EDGES;
        const bool is_whole_ring = edges == shape->count;
        sample_vertices(s, shape, at, first, edges + !is_whole_ring, discs, samples);
        for (uint32_t i = 0; i < edges; i++) {
            const uint32_t next = is_whole_ring && i + 1 == edges ? 0 : i + 1;
            if (!discs[i].is_wrong && discs_overlap(s, &discs[i], &discs[next]))
                continue;
            const segdist_point direction = turned_by(shape->vertices[first + i].direction, axis);
            s->vertex = first + i;
            s->edge = (measured_edge){discs[i].centre, direction,
                                      dot(minus(discs[next].centre, discs[i].centre), direction)};
            search_edge(s, samples[i], samples[next]);
        }
    }
}

/* Returns the direction in which a move lessens the depth fastest.
 *
 * Inside an edge the depth peaks because a second border takes over as the nearest. That rival is the nearest
 * a little way uphill, where the first is farther than any depth. A move along the edge only shifts the peak,
 * so the direction is square to the edge. Its sign is that of the blend of the two borders' directions that
 * has no part along the edge. */
static segdist_point way_out(const depth_search *s, segdist_point p) {
    const measured_edge *edge = &s->deepest_edge;
    const segdist_point towards = towards_border(s, p, s->deepest.slot);
    const double slope = -dot(towards, edge->direction);
    if (fabs(slope) < LEVEL_SLOPE)
        return towards;
    const double uphill =
        s->deepest.x + 2 * (good_enough(s) + 2 * rounding_at(s, &s->deepest) - s->deepest.distance) / slope;
    const segdist_point probe = point_on(edge, clamped(uphill, 0, edge->length));
    const uint32_t rival = slot_of_nearest(s, WIDE(nearest_nearby)(s->near, probe), probe, UNBOUNDED);
    const segdist_point towards_rival = towards_border(s, p, rival);
    const double rival_slope = -dot(towards_rival, edge->direction);
    /* A rival that rises too is nearer to the peak, and gets the whole share. */
    const double share = slope * slope / (slope * slope + greater(-slope * rival_slope, 0));
    const segdist_point left = quarter_turn(edge->direction);
    const double rate = (1 - share) * dot(towards, left) + share * dot(towards_rival, left);
    if (fabs(rate) < LEVEL_SLOPE)
        return towards;
    return plus(times(left, rate > 0 ? 1 : -1), (segdist_point){0, 0});
}

/* Raises a subnormal depth to the token depth, as that of two hulls is raised. */
static double reported_depth(const depth_search *s) {
    const double depth = s->deepest.distance;
    return depth < DBL_MIN
               ? greater(depth, rounding_at(s, &s->deepest) * (TOKEN_DEPTH_SHARE / ROUNDING_SHARE))
               : depth;
}

bool WIDE(find_depth)(const segdist_region *region, int32_t side, const segdist_shape *shape, placement at,
                      nearby_borders *near, segdist_contact *out) {
    WIDE(list_nearby)(near, shape, at);
    depth_search s = {.region = region,
                      .near = near,
                      .wrong_side = side == SEGDIST_INSIDE ? SEGDIST_OUTSIDE : SEGDIST_INSIDE,
                      .tolerance = DEPTH_TOLERANCE * 2 * largest_coordinate(shape->half),
                      .rounding = ROUNDING_SHARE * (largest_coordinate(at.origin) + shape->size) + 0x1p-1060};
    search_outline(&s, shape, at);
    if (s.deepest.distance == 0)
        return false;
    const segdist_point p = point_on(&s.deepest_edge, s.deepest.x);
    const segment_ends border = tree_segment(near->tree, s.deepest.slot);
    segdist_closest_point closest;
    SINGLE(closest)(p, border.a, border.b, &closest);
    *out = (segdist_contact){p,
                             closest.point,
                             way_out(&s, p),
                             -reported_depth(&s),
                             tree_segment_number(near->tree, s.deepest.slot),
                             tree_line_number(near->tree, s.deepest.slot),
                             shape->vertices[s.deepest_vertex].number,
                             0};
    return true;
}
