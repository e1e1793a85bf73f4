/* Cuts, for long edges and for clusters: at a median vertex, or along an edge.
 *
 * A cut is judged without what lies on it: the vertices at a median, or an edge that is repeated many times.
 * That first goes with one side, and a second cut in the same place can then give it a cell with no area. So
 * edges that meet at one vertex, or that repeat, are a burden only to the points that are on them. */
#include "region/divide.h"

enum { MAX_SAMPLES = 32, FEW_SAMPLES = 12, LONG_LIST = 64, MAX_LINES = 8, FEW_LINES = 4, REPEATED_SHARE = 4 };

typedef struct chooser {
    const ring_geometry *g;
    const cell *whole;
    kept_edge samples[MAX_SAMPLES];
    uint32_t count, weight;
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
        parts[0].walls[RIGHT] = (wall){cut->edge, RIGHT, true, cut->kind == LINE_GOES_RIGHT};
        parts[1].walls[LEFT] = (wall){cut->edge, LEFT, true, cut->kind == LINE_GOES_LEFT};
        parts[0].newest_side = RIGHT, parts[1].newest_side = LEFT;
        parts[0].wall_count++, parts[1].wall_count++;
    }
}

/* Squares favour balance, and the sum few copies. An edge weighs more with its ends, since they are what
 * later cuts must copy other edges to separate. */
static uint32_t cost_of(uint32_t first, uint32_t second) {
    return first * first + second * second + 3 * (first + second) * (first + second);
}

static void consider(chooser *ch, cut_node cut, const uint32_t weights[2]) {
    const uint32_t cost = cost_of(weights[0], weights[1]);
    if (cost < ch->least_cost && weights[0] < ch->weight && weights[1] < ch->weight)
        ch->least_cost = cost, ch->best = cut;
}

static void consider_median(chooser *ch, cut_kind axis) {
    box bounds = ch->whole->bounds;
    const double low = *coordinate(&bounds.low, axis), high = *coordinate(&bounds.high, axis);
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
    const double at = count > 0 ? sorted[count / 2] : (low + high) / 2, below = nextafter(at, -UNBOUNDED);
    cell before = *ch->whole, after = before;
    *coordinate(&before.bounds.high, axis) = below;
    *coordinate(&after.bounds.low, axis) = nextafter(at, UNBOUNDED);
    uint32_t weights[2] = {0, 0};
    for (uint32_t i = 0; i < ch->count; i++) {
        weights[0] += at > low ? segdist__weight_in(ch->g, &before, ch->samples[i]) : 0;
        weights[1] += at < high ? segdist__weight_in(ch->g, &after, ch->samples[i]) : 0;
    }
    consider(ch, (cut_node){.kind = axis, .at = at < high ? at : below}, weights);
}

static bool is_along(const ring_geometry *g, wall w, segment_ends s) {
    const segdist_point *line = g->vertices + w.edge;
    return w.exists && g->side(s.a, line[0], line[1]) == 0 && g->side(s.b, line[0], line[1]) == 0;
}

/* Returns a bit for each sample that reaches the heavier side, where a better line may be. */
static uint32_t consider_line(chooser *ch, uint32_t edge) {
    const segment_ends line = upward_edge(ch->g->vertices, edge);
    if (line.a.y == line.b.y)
        return UINT32_MAX;
    const wall *walls = ch->whole->walls;
    const bool is_second = is_along(ch->g, walls[LEFT], line);
    const int closed = is_second ? LEFT : RIGHT;
    uint32_t weights[2] = {0, 0}, reach[2] = {0, 0}, along = 0;
    for (uint32_t i = 0; i < ch->count; i++) {
        unsigned own[2];
        if (segdist__weights_beside(ch->g, ch->whole, line, closed, ch->samples[i], own))
            along += own[closed];
        for (int side = LEFT; side <= RIGHT; side++)
            weights[side] += own[side], reach[side] |= (uint32_t)(own[side] > 0) << i;
    }
    weights[closed] -= along > ch->weight / REPEATED_SHARE ? along : 0;
    if (!(is_second && walls[LEFT].is_open) && !is_along(ch->g, walls[RIGHT], line))
        consider(ch, (cut_node){.kind = is_second ? LINE_GOES_LEFT : LINE_GOES_RIGHT, .edge = edge}, weights);
    return reach[weights[RIGHT] > weights[LEFT]];
}

static double span_of(const chooser *ch, unsigned sample) {
    const segment_ends s = ends_of(ch->g, ch->samples[sample].edge);
    return fabs(s.b.x - s.a.x) + fabs(s.b.y - s.a.y);
}

/* Closes in on a median line as a quickselect would. Edges that follow each other tend to lie side by side,
 * and the line of a long one crosses fewer others. */
static void consider_lines(chooser *ch, uint32_t tries, uint32_t good) {
    ASSERT(tries <= ch->count);
    uint32_t untried = (uint32_t)((UINT64_C(1) << ch->count) - 1), promising = untried;
    for (; tries > 0 && ch->least_cost > good; tries--) {
        promising = (promising & untried) != 0 ? promising & untried : untried;
        const unsigned middle = middle_bit(promising);
        const unsigned next =
            promising >> middle > 1 ? middle + 1 + lowest_bit(promising >> middle >> 1) : middle;
        const unsigned pivot = span_of(ch, next) > 2 * span_of(ch, middle) ? next : middle;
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
    const uint32_t useless = is_long ? cost_of(weight, weight) : cost_of(weight, weight / 2);
    const uint32_t good = cost_of(weight / 3, weight - weight / 3);
    ch.least_cost = useless;
    /* What parted the larger cell is likely to part this one. */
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
