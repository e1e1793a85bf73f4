/* Cuts, for long edges and for clusters: at a median vertex, or along an edge.
 *
 * A cut is judged by the edges that are strictly to each side. What lies on it first goes with one side, and
 * a second cut in the same place can then give it a cell with no area. So edges that meet at one vertex, or
 * that repeat, are a burden only to the points that are on them. */
#include "region/divide.h"

enum { MAX_SAMPLES = 48, FEW_SAMPLES = 12, LONG_LIST = 256, LINES_TRIED = 6 };

typedef struct chooser {
    const ring_geometry *g;
    const cell *whole;
    kept_edge samples[MAX_SAMPLES];
    uint32_t count;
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
        parts[0].walls[RIGHT] = (wall){cut->edge, true, cut->kind == LINE_GOES_RIGHT};
        parts[1].walls[LEFT] = (wall){cut->edge, true, cut->kind == LINE_GOES_LEFT};
    }
}

/* Squares favour balance, and the sum few copies. */
static uint32_t cost_of(uint32_t first, uint32_t second) {
    return first * first + second * second + (first + second) * (first + second);
}

static void consider(chooser *ch, cut_node cut, const cell *before, const cell *after) {
    uint32_t first = 0, second = 0;
    for (uint32_t i = 0; i < ch->count; i++) {
        first += before && segdist__may_touch(ch->g, before, ch->samples[i]);
        second += after && segdist__may_touch(ch->g, after, ch->samples[i]);
    }
    if (cost_of(first, second) < ch->least_cost)
        ch->least_cost = cost_of(first, second), ch->best = cut;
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
    consider(ch, (cut_node){.kind = axis, .at = at < high ? at : below}, at > low ? &before : NULL,
             at < high ? &after : NULL);
}

static bool is_along(const ring_geometry *g, wall w, segment_ends s) {
    const segdist_point *line = g->vertices + w.edge;
    return w.exists && g->side(s.a, line[0], line[1]) == 0 && g->side(s.b, line[0], line[1]) == 0;
}

static void consider_line(chooser *ch, uint32_t edge) {
    const segment_ends s = upward_edge(ch->g->vertices, edge);
    const wall *walls = ch->whole->walls;
    if (s.a.y == s.b.y || is_along(ch->g, walls[RIGHT], s))
        return;
    const bool is_second = is_along(ch->g, walls[LEFT], s);
    if (is_second && walls[LEFT].is_open)
        return;
    cell before = *ch->whole, after = before;
    before.walls[RIGHT] = after.walls[LEFT] = (wall){edge, true, true};
    consider(ch, (cut_node){.kind = is_second ? LINE_GOES_LEFT : LINE_GOES_RIGHT, .edge = edge},
             is_second ? NULL : &before, &after);
}

bool segdist__choose_cut(const ring_geometry *g, const cell *c, edge_list list, cut_node *cut) {
    chooser ch;
    const uint32_t wanted = list.count < LONG_LIST ? FEW_SAMPLES : MAX_SAMPLES;
    const uint32_t count = list.count < wanted ? list.count : wanted;
    const uint32_t useless = cost_of(count, count - count / 4), good = cost_of(count / 2, count * 2 / 3);
    ch.g = g, ch.whole = c, ch.count = count, ch.least_cost = useless;
    for (uint32_t i = 0; i < count; i++)
        ch.samples[i] = list.edges[spread_position(i, count, list.count)];
    consider_median(&ch, AT_Y);
    if (ch.least_cost > good)
        consider_median(&ch, AT_X);
    /* From the middle outwards, since edges that follow each other tend to lie side by side. */
    static const uint8_t sixteenths[LINES_TRIED] = {8, 4, 12, 6, 10, 1};
    for (uint32_t i = 0; i < LINES_TRIED && ch.least_cost > good; i++)
        consider_line(&ch, ch.samples[count * sixteenths[i] / 16].edge);
    if (ch.least_cost == useless)
        return false;
    *cut = ch.best;
    return true;
}
