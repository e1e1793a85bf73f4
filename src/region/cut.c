/* Choosing a cut, which divides a cell in two. Cuts serve where a grid does not: for long edges and for
 * clusters.
 *
 * The candidates are a horizontal and a vertical line through a median vertex, and the lines of a few of the
 * cell's own edges. Each is scored on a sample of the edges, by the weight that each side would keep. The
 * search stops at the first candidate that is good enough, and otherwise takes the best.
 *
 * A candidate's score leaves out what lies exactly on it: the vertices at a median, or an edge that is
 * repeated many times. Those go with one side at first, and a second cut in the same place can then give them
 * a cell with no area. So many edges that meet at one vertex, or that repeat, slow down only the queries that
 * are exactly on them. */
#include "region/divide.h"

/* These trade the time of a build against the quality of its cuts. A cell with at least LONG_LIST edges is
 * scored on MAX_SAMPLES of them, and tries up to MAX_LINES lines. A smaller cell, where a poor cut costs
 * less, uses FEW_SAMPLES and FEW_LINES. A set of samples is a 32-bit mask, which limits MAX_SAMPLES. Counted
 * on the hard maps (see locator.h), halving MAX_LINES costs a query 8% more steps, and doubling it saves
 * none. Halving any of the others changes a query's steps and edges by under 3%. */
enum { LONG_LIST = 64, MAX_SAMPLES = 32, MAX_LINES = 8, FEW_SAMPLES = 12, FEW_LINES = 4 };

enum {
    /* The edges along a line count as repeated if they have more than 1 / REPEATED_SHARE of the weight.
     * Counted on the hard maps, 1 makes no difference, and 16 costs a query 6% more edges. */
    REPEATED_SHARE = 4,
    /* How much a cut's cost counts copied edges, which take memory, against imbalance, which adds depth.
     * Counted on the hard maps, 0 saves a query 8% of its steps for 2% more edges, and 12 doubles its
     * edges. */
    COPY_PENALTY = 3,
    /* A cut ends the search if it is as good as one that copies nothing and leaves 1 / GOOD_SHARE of the
     * weight on its lighter side. A stricter test tries more candidates. Counted on the hard maps, 2 and 6
     * change a query's work by under 2%. */
    GOOD_SHARE = 3,
    /* The sample after the median is tried in its place if it is more than this many times as long. Counted
     * on the hard maps, the rule changes the work of a query by under 1%. */
    LONGER_BY = 2
};

/* The state of the search for one cell's cut. */
typedef struct chooser {
    const ring_geometry *g;
    const cell *whole;
    kept_edge samples[MAX_SAMPLES];
    uint32_t count;  /* of the samples */
    uint32_t weight; /* of all the samples, in the whole cell */
    cut_node best;
    uint32_t least_cost;
} chooser;

static double *coordinate(segdist_point *p, uint32_t axis) { return axis == AT_X ? &p->x : &p->y; }

void segdist__cut_cell(const cell *whole, const cut_node *cut, cell parts[2]) {
    parts[0] = parts[1] = *whole;
    if (cut->kind <= AT_Y) {
        *coordinate(&parts[0].bounds.high, cut->kind) = cut->at;
        *coordinate(&parts[1].bounds.low, cut->kind) = nextafter(cut->at, UNBOUNDED);
    } else {
        parts[0].walls[ON_RIGHT] = (wall){cut->edge, ON_RIGHT, true, cut->kind == LINE_GOES_RIGHT};
        parts[1].walls[ON_LEFT] = (wall){cut->edge, ON_LEFT, true, cut->kind == LINE_GOES_LEFT};
        parts[0].newest_side = ON_RIGHT;
        parts[1].newest_side = ON_LEFT;
        parts[0].wall_count++;
        parts[1].wall_count++;
    }
}

/* The cost of a cut whose sides keep these weights. The sum of the squares is least for a balanced cut, and
 * the square of the sum is least when few edges are copied to both sides. An edge's weight includes its ends
 * in the cell, because later cuts must copy other edges in order to separate those ends. */
static uint32_t cost_of(uint32_t first, uint32_t second) {
    return first * first + second * second + COPY_PENALTY * (first + second) * (first + second);
}

/* Records a cut if it is the cheapest so far and each side is lighter than the whole. */
static void consider(chooser *ch, cut_node cut, const uint32_t weights[2]) {
    const uint32_t cost = cost_of(weights[0], weights[1]);
    if (cost < ch->least_cost && weights[0] < ch->weight && weights[1] < ch->weight) {
        ch->least_cost = cost;
        ch->best = cut;
    }
}

/* Tries a cut across an axis, at the median of the sampled vertices that are within the cell's range. */
static void consider_median(chooser *ch, cut_kind axis) {
    box bounds = ch->whole->bounds;
    const double low = *coordinate(&bounds.low, axis);
    const double high = *coordinate(&bounds.high, axis);
    if (low >= high)
        return;
    double sorted[2 * MAX_SAMPLES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < 2 * ch->count; i++) {
        segdist_point v = ch->g->vertices[ch->samples[i / 2].edge + i % 2];
        const double at = *coordinate(&v, axis);
        if (low <= at && at <= high)
            insert_sorted(sorted, count++, at);
    }
    const double at = count > 0 ? sorted[count / 2] : (low + high) / 2;
    const double below = nextafter(at, -UNBOUNDED);
    cell before = *ch->whole;
    cell after = before;
    *coordinate(&before.bounds.high, axis) = below;
    *coordinate(&after.bounds.low, axis) = nextafter(at, UNBOUNDED);
    uint32_t weights[2] = {0, 0};
    for (uint32_t i = 0; i < ch->count; i++) {
        weights[0] += at > low ? segdist__weight_in(ch->g, &before, ch->samples[i]) : 0;
        weights[1] += at < high ? segdist__weight_in(ch->g, &after, ch->samples[i]) : 0;
    }
    /* A cut at the cell's upper bound would leave its second side empty, so it moves down by one double. */
    consider(ch, (cut_node){.kind = axis, .at = at < high ? at : below}, weights);
}

/* Whether a wall exists and s lies exactly on its line. */
static bool is_along(const ring_geometry *g, wall w, segment_ends s) {
    const segdist_point *line = g->vertices + w.edge;
    return w.exists && g->side(s.a, line[0], line[1]) == 0 && g->side(s.b, line[0], line[1]) == 0;
}

/* Tries a cut along an edge's line. Returns a bit for each sample that reaches the heavier side, where a
 * better line may be found. A horizontal edge cannot be a wall, and rules out no sample. */
static uint32_t consider_line(chooser *ch, uint32_t edge) {
    const segment_ends line = upward_edge(ch->g->vertices, edge);
    if (line.a.y == line.b.y)
        return UINT32_MAX;
    const wall *walls = ch->whole->walls;
    /* A first cut along a line gives the line's own points to its right side. If this cell is that side, a
     * second cut gives them to its left side, which then holds nothing else. */
    const bool is_second = is_along(ch->g, walls[ON_LEFT], line);
    const int closed = is_second ? ON_LEFT : ON_RIGHT;
    uint32_t weights[2] = {0, 0};
    uint32_t reach[2] = {0, 0};
    uint32_t along = 0;
    for (uint32_t i = 0; i < ch->count; i++) {
        unsigned own[2];
        if (segdist__weights_beside(ch->g, ch->whole, line, closed, ch->samples[i], own))
            along += own[closed];
        for (int side = ON_LEFT; side <= ON_RIGHT; side++) {
            weights[side] += own[side];
            reach[side] |= (uint32_t)(own[side] > 0) << i;
        }
    }
    weights[closed] -= along > ch->weight / REPEATED_SHARE ? along : 0;
    /* A line that already bounds the cell in any other way has nothing left to separate. */
    if (!(is_second && walls[ON_LEFT].is_open) && !is_along(ch->g, walls[ON_RIGHT], line))
        consider(ch, (cut_node){.kind = is_second ? LINE_GOES_LEFT : LINE_GOES_RIGHT, .edge = edge}, weights);
    return reach[weights[ON_RIGHT] > weights[ON_LEFT]];
}

/* The length of a sampled edge, as the sum of its extents in x and y. */
static double span_of(const chooser *ch, unsigned sample) {
    const segment_ends s = ends_of(ch->g, ch->samples[sample].edge);
    return fabs(s.b.x - s.a.x) + fabs(s.b.y - s.a.y);
}

/* Tries up to `tries` of the samples' lines, and stops once the cost is at most `good`. It closes in on a
 * median line as quickselect does: each try keeps as `promising` only the samples on its heavier side. Edges
 * with consecutive numbers tend to lie side by side, so the middle one of those samples is tried next. The
 * one after it is preferred if it is much longer, since a long edge's line crosses fewer other edges. */
static void consider_lines(chooser *ch, uint32_t tries, uint32_t good) {
    ASSERT(tries <= ch->count);
    /* Both sets have a bit for each sample. */
    uint32_t untried = (uint32_t)((UINT64_C(1) << ch->count) - 1);
    uint32_t promising = untried;
    for (; tries > 0 && ch->least_cost > good; tries--) {
        promising = (promising & untried) != 0 ? promising & untried : untried;
        const unsigned middle = middle_bit(promising);
        /* This is the next set bit above `middle`, or `middle` itself if there is none. */
        const unsigned next =
            promising >> middle > 1 ? middle + 1 + lowest_bit(promising >> middle >> 1) : middle;
        const unsigned pivot = span_of(ch, next) > LONGER_BY * span_of(ch, middle) ? next : middle;
        untried &= ~(1U << pivot);
        promising &= consider_line(ch, ch->samples[pivot].edge);
    }
}

bool segdist__choose_cut(const ring_geometry *g, const cell *c, edge_list list, cut_node *cut) {
    const bool is_long = list.count >= LONG_LIST;
    chooser ch = {.g = g, .whole = c, .count = is_long ? MAX_SAMPLES : fewer(list.count, FEW_SAMPLES)};
    uint32_t weight = 0;
    for (uint32_t i = 0; i < ch.count; i++) {
        ch.samples[i] = list.edges[spread_position(i, ch.count, list.count)];
        weight += 1 + ends_within(g, c, ch.samples[i]);
    }
    ch.weight = weight;
    /* A cut must cost less than `useless`. A long list accepts any progress. For a short list, the cut must
     * beat one that keeps everything on one side and half on the other. */
    const uint32_t useless = is_long ? cost_of(weight, weight) : cost_of(weight, weight / 2);
    const uint32_t good = cost_of(weight / GOOD_SHARE, weight - weight / GOOD_SHARE);
    ch.least_cost = useless;
    /* If an edge's line divided a larger cell, another is likely to divide this one, so lines are tried
     * first. */
    const bool has_wall = c->wall_count > 0;
    if (has_wall)
        consider_lines(&ch, is_long ? MAX_LINES : FEW_LINES, good);
    if (ch.least_cost > good)
        consider_median(&ch, AT_Y);
    if (ch.least_cost > good)
        consider_median(&ch, AT_X);
    if (!has_wall)
        consider_lines(&ch, is_long ? MAX_LINES : FEW_LINES, good);
    if (ch.least_cost == useless)
        return false;
    *cut = ch.best;
    return true;
}
