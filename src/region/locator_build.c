/* Building a locator from the top down, within a budget of memory.
 *
 * A task is a cell with the edges that it keeps, and the tasks wait on a stack. A cell with few edges becomes
 * a leaf, or is settled. Any other gets a grid if one suits it, or else a cut. Both are built by one
 * operation, which halves a cell and narrows its edges to each half: a grid's rectangle of cells is halved
 * again and again until single cells are left. So an edge is tested a logarithmic number of times, and an
 * empty rectangle is settled at once. The tasks' edge lists form a stack too, in one buffer.
 *
 * Each task has a share of the budget that is enough to store its edges as one leaf, and it is divided only
 * if both halves can have as much. So hard input gives larger leaves and never exceeds the budget. Whatever a
 * task does not use passes to the next. */
#include "region/locator_build.h"

#include <string.h>

#include "platform/options.h"
#include "region/divide.h"
#include "region/leaves.h"
#include "segment/limits.h"

enum {
    /* A cell with more runs than this tries a grid. Fewer runs make a leaf quicker to scan, but add a level
     * and take memory. Counted on the everyday maps (see locator.h), 3 costs a query 20% more edges, and 1
     * saves it 7% for 2% more steps and memory. */
    MAX_LEAF_RUNS = 2,
    /* A cell that no grid suits tries a cut if it has more runs than this. A cut only halves a cell, so it
     * needs more runs than a grid does to repay its step. Counted on the hard maps, 4 saves a query 1.6 edges
     * for 0.4 more steps, and 12 costs it 4.7 edges for 0.7 fewer steps. */
    MAX_UNCUT_RUNS = 6,
    /* Up to this many runs, a cell is not cut if they are copies of a few edges. A larger value saves memory
     * on shared borders, and allows slower leaves there. The generated maps do not choose it: 6 and 128
     * change their counts by under 1%. */
    MAX_REPEATED_RUNS = 32,
    /* A grid's array of cells may take 1 / GRID_SHARE of the task's spare budget, which leaves the rest for
     * the nodes below it. Counted on the hard maps, 2 and 6 change a query's work by under 3%. */
    GRID_SHARE = 3,
    /* Two halves share the spare budget in proportion to their weights, where an edge counts 1 and each of
     * its ends in the half counts END_WEIGHT. Ends count more, because separating vertices is what makes cuts
     * copy edges. Counted on the hard maps, 0 costs a query 40% more edges, and 16 costs it 19% more. */
    END_WEIGHT = 4
};

/* The references that must point to a task's result: a rectangle of a grid's cells, or a single reference. A
 * position counts cell_refs from the start of the nodes. */
typedef struct cell_refs {
    uint64_t first;             /* the position of the grid's first cell, or of the single reference */
    uint32_t grid;              /* the place of the grid, or 0 */
    uint32_t start[2], size[2]; /* the rectangle, in columns and rows */
} cell_refs;

/* A cell that is waiting to be built. */
typedef struct task {
    cell cell;
    cell_refs refs;
    cover cover;
    uint64_t first_edge; /* where its edges start in the builder's buffer */
    uint32_t edge_count, depth;
    uint32_t cover_count; /* how many polygons cover it */
    leaf_tally tally;
    uint64_t limit; /* the most bytes that all the nodes may take when this task is finished */
} task;

typedef struct builder {
    ring_geometry geometry;
    const segdist_options *options;
    buffer nodes, tasks, *edges;
    buffer strips; /* by polygon; it is empty if there are too few polygons for a leaf to have strips */
    uint64_t size; /* the bytes of the nodes so far */
    uint64_t task_count;
} builder;

/* DECLINED means that a way of dividing a cell did not suit it or did not fit the budget. */
typedef enum outcome { DONE, DECLINED, NO_MEMORY } outcome;

bool segdist__reserve(buffer *b, uint64_t used, uint64_t wanted, const segdist_options *options) {
    if (wanted <= b->capacity)
        return true;
    const uint64_t grown = b->capacity + b->capacity / 2;
    const uint64_t capacity = wanted > grown ? wanted : grown;
    void *data = segdist__allocate(options, capacity, CACHE_LINE);
    if (!data)
        return false;
    if (used > 0)
        memcpy(data, b->data, (size_t)used);
    segdist__release(options, b->data, b->capacity, CACHE_LINE);
    *b = (buffer){data, capacity};
    return true;
}

static bool reserve_nodes(builder *b, uint64_t more) {
    return segdist__reserve(&b->nodes, b->size, b->size + more, b->options);
}

/* Takes `size` bytes that reserve_nodes has made room for, and returns their place. */
static uint32_t take_room(builder *b, uint64_t size) {
    const uint64_t place = b->size / UNIT;
    b->size += size;
    ASSERT(place <= MAX_PLACE && b->size <= b->nodes.capacity);
    return (uint32_t)place;
}

static edge_list edges_of(const builder *b, const task *t) {
    return (edge_list){(kept_edge *)b->edges->data + t->first_edge, t->edge_count};
}

static cell_refs one_reference(uint64_t position) { return (cell_refs){position, 0, {0, 0}, {1, 1}}; }
static uint64_t reference_position(uint32_t place, size_t offset) {
    return ((uint64_t)place * UNIT + offset) / sizeof(cell_ref);
}

/* Makes all the references point to a node. For a settled cell, `place` is 1 plus its polygon. */
static void point_to(const builder *b, const cell_refs *t, uint32_t place, unsigned kind) {
    const uint64_t columns = t->grid ? ((const grid_node *)node_at(b->nodes.data, t->grid))->columns : 0;
    for (uint32_t row = 0; row < t->size[AT_Y]; row++) {
        cell_ref *refs = (cell_ref *)b->nodes.data + t->first + (t->start[AT_Y] + row) * columns;
        for (uint32_t column = 0; column < t->size[AT_X]; column++)
            refs[t->start[AT_X] + column] = place << KIND_BITS | kind;
    }
}

/* Finishes a task without dividing it. A cell with no edges and at most one covering polygon is settled,
 * provided that the polygon's number fits in a reference. NO_POLYGON + 1 wraps to 0, which does. */
static outcome make_leaf(builder *b, const task *t) {
    const bool fits = t->cover.lowest + 1 <= MAX_PLACE;
    if ((t->edge_count == 0) & (t->cover.all == 0) & fits) {
        point_to(b, &t->refs, t->cover.lowest + 1, SETTLED);
        return DONE;
    }
    if (!reserve_nodes(b, leaf_size(t->tally)))
        return NO_MEMORY;
    const uint32_t place = take_room(b, leaf_size(t->tally));
    segdist__write_leaf(edges_of(b, t), t->cover, t->tally.strip_blocks > 0 ? b->strips.data : NULL,
                        node_at(b->nodes.data, place));
    point_to(b, &t->refs, place, LEAF);
    return DONE;
}

/* Pushes a task for each of the two parts of a task's cell, if the budget allows. It also reserves
 * `node_size` bytes for the caller's own node. The caller then sets the new tasks' references. */
static outcome halve(builder *b, const task *t, const cell parts[2], uint64_t node_size) {
    const uint64_t count = t->edge_count;
    const uint64_t end = t->first_edge + count;
    if (!segdist__reserve(b->edges, end * sizeof(kept_edge), (end + 2 * count) * sizeof(kept_edge),
                          b->options) ||
        !segdist__reserve(&b->tasks, b->task_count * sizeof(task), (b->task_count + 2) * sizeof(task),
                          b->options))
        return NO_MEMORY;
    const edge_list whole = edges_of(b, t);
    task *halves = (task *)b->tasks.data + b->task_count;
    narrowed_cell kept[2];
    uint64_t now = node_size; /* the bytes that this step itself writes */
    uint64_t cover_sizes[2];
    for (unsigned i = 0; i < 2; i++) {
        kept_edge *room = whole.edges + (i + 1) * count;
        kept[i] = segdist__narrow(&b->geometry, &parts[i], whole, room);
        halves[i] = *t;
        halves[i].cell = parts[i];
        halves[i].edge_count = kept[i].edges;
        halves[i].cover_count += kept[i].covers;
        halves[i].tally = segdist__tally_leaf((edge_list){room, kept[i].edges},
                                              lowest_with(t->cover, room + count, kept[i].covers));
        cover_sizes[i] = segdist__covers_size(t->cover, room + count, kept[i].covers);
        now += cover_sizes[i];
    }
    const uint64_t needed = b->size + now + leaf_size(halves[0].tally) + leaf_size(halves[1].tally);
    if (needed > t->limit)
        return DECLINED;
    if (!reserve_nodes(b, now))
        return NO_MEMORY;

    /* The halves' edges were listed after the whole's, and now move down to replace them. */
    halves[1].first_edge += halves[0].edge_count;
    for (unsigned i = 0; i < 2; i++) {
        const kept_edge *room = whole.edges + (i + 1) * count;
        if (kept[i].covers > 0)
            halves[i].cover = segdist__write_covers(t->cover, room + count, kept[i].covers, b->nodes.data,
                                                    take_room(b, cover_sizes[i]));
        memmove(edges_of(b, &halves[i]).edges, room, halves[i].edge_count * sizeof(kept_edge));
    }
    /* The second half is built first. Its limit holds back the first half's leaf and share of what is
     * spare. */
    const double first = kept[0].edges + END_WEIGHT * (double)kept[0].ends;
    const double share = first / (1 + first + kept[1].edges + END_WEIGHT * (double)kept[1].ends);
    halves[1].limit -= leaf_size(halves[0].tally) + (uint64_t)((double)(t->limit - needed) * share);
    b->task_count += 2;
    return DONE;
}

static task *last_two(const builder *b) { return (task *)b->tasks.data + b->task_count - 2; }

/* Halves a task's rectangle of grid cells across its longer side. */
static outcome halve_in_grid(builder *b, const task *t) {
    const cut_kind axis = t->refs.size[AT_X] > t->refs.size[AT_Y] ? AT_X : AT_Y;
    const uint32_t half = t->refs.size[axis] / 2;
    cell parts[2];
    segdist__part_at_band(&t->cell, node_at(b->nodes.data, t->refs.grid), axis, t->refs.start[axis] + half,
                          parts);
    const outcome result = halve(b, t, parts, 0);
    if (result == DONE) {
        task *halves = last_two(b);
        halves[0].refs.size[axis] = half;
        halves[1].refs.start[axis] += half;
        halves[1].refs.size[axis] -= half;
    }
    return result;
}

/* Tries to give a cell a grid. Once the grid is made, *t refers to all of the grid's cells. So if halving
 * them is then declined, the caller's leaf is shared by them all. */
static outcome make_grid(builder *b, task *t) {
    const double spare = (double)t->limit - (double)(b->size + leaf_size(t->tally) + sizeof(grid_node));
    const double most_cells = spare / (GRID_SHARE * sizeof(cell_ref));
    grid_node grid;
    if (most_cells < 1 || !segdist__choose_grid(&b->geometry, &t->cell, edges_of(b, t), most_cells, &grid))
        return DECLINED;
    const uint32_t rows = (uint32_t)grid.y.last + 1;
    const uint64_t size = in_whole_units(sizeof grid + (uint64_t)rows * grid.columns * sizeof(cell_ref));
    if (!reserve_nodes(b, size))
        return NO_MEMORY;
    const uint32_t place = take_room(b, size);
    *(grid_node *)node_at(b->nodes.data, place) = grid;
    point_to(b, &t->refs, place, GRID);
    t->refs = (cell_refs){
        reference_position(place, offsetof(grid_node, cells)), place, {0, 0}, {grid.columns, rows}};
    return halve_in_grid(b, t);
}

static outcome make_cut(builder *b, const task *t) {
    cut_node cut;
    if (!segdist__choose_cut(&b->geometry, &t->cell, edges_of(b, t), &cut))
        return DECLINED;
    cell parts[2];
    segdist__cut_cell(&t->cell, &cut, parts);
    const outcome result = halve(b, t, parts, sizeof cut);
    if (result == DONE) {
        const uint32_t place = take_room(b, sizeof cut);
        *(cut_node *)node_at(b->nodes.data, place) = cut;
        point_to(b, &t->refs, place, CUT);
        for (unsigned i = 0; i < 2; i++)
            last_two(b)[i].refs = one_reference(reference_position(place, offsetof(cut_node, sides)) + i);
    }
    return result;
}

/* The runs that a query would have to read if the cell were a leaf. A search for the lowest polygon reads
 * only the open ones. A search for all polygons reads every run, but it also reports each polygon that covers
 * the cell, so only the runs for each of those count. That is why heaped polygons are not divided down to
 * their countless crossings. */
static uint32_t runs_to_read(const task *t) {
    const uint32_t each = t->tally.runs / (1 + t->cover_count);
    return each > t->tally.open_runs ? each : t->tally.open_runs;
}

/* Whether a cell has enough edges for a cut. Polygons that share a border repeat its edges, and no cut can
 * separate an edge from its copies, so cutting there would only use up the budget. A cell with a moderate
 * number of runs must therefore have more than MAX_UNCUT_RUNS distinct edges. */
static bool is_worth_a_cut(const builder *b, const task *t) {
    const uint32_t runs = runs_to_read(t);
    if (runs <= MAX_UNCUT_RUNS || runs > MAX_REPEATED_RUNS)
        return runs > MAX_UNCUT_RUNS;
    const edge_list list = edges_of(b, t);
    segment_ends distinct[MAX_UNCUT_RUNS];
    unsigned count = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        const segment_ends s = ends_of(&b->geometry, list.edges[i].edge);
        unsigned known = 0;
        while (known < count && !same_segment(s, distinct[known]))
            known++;
        if (known == MAX_UNCUT_RUNS)
            return true;
        if (known == count)
            distinct[count++] = s;
    }
    return false;
}

/* Divides a task's cell, or makes it a leaf. The root tries a grid even for two runs, since a grid settles
 * the points that are away from the edges. */
static outcome run_task(builder *b, task t) {
    outcome result = DECLINED;
    COUNT(cells, 1);
    /* Tasks run depth first, so the array already has this cell's older walls. */
    if (t.cell.wall_count > 0)
        b->geometry.walls[t.cell.wall_count - 1] = t.cell.walls[t.cell.newest_side];
    const uint32_t runs = runs_to_read(&t);
    if (runs > 0 && t.refs.size[AT_X] * t.refs.size[AT_Y] > 1) {
        result = halve_in_grid(b, &t);
    } else if ((runs > MAX_LEAF_RUNS || (t.depth == 0 && runs > 1)) && t.depth++ < MAX_CELL_DEPTH) {
        result = make_grid(b, &t);
        if (result == DECLINED && is_worth_a_cut(b, &t))
            result = make_cut(b, &t);
    }
    return result == DECLINED ? make_leaf(b, &t) : result;
}

/* Returns false if the allocator refuses. */
static bool prepare_strips(builder *b, edge_list all) {
    const uint64_t polygons = all.count > 0 ? (uint64_t)all.edges[all.count - 1].polygon + 1 : 0;
    if (polygons < LEAST_STRIPS)
        return true;
    if (!segdist__reserve(&b->strips, 0, polygons * sizeof(strip), b->options))
        return false;
    segdist__find_strips(b->geometry.vertices, all, b->strips.data);
    return true;
}

bool segdist__locator_build(locator *l, side_kernel *side, buffer *edges, uint32_t count, uint64_t budget,
                            const segdist_options *options) {
    /* The first unit of the nodes holds the reference to the root, so that a place of 0 can mean no node. */
    builder b = {.geometry = {.vertices = l->vertices, .side = side, .fill_mask = l->fill_mask},
                 .options = options,
                 .edges = edges};
    const edge_list all = {edges->data, count};
    if (!prepare_strips(&b, all))
        return false;
    const task whole = {.cell.bounds = {{-MAX_COORDINATE, -MAX_COORDINATE}, {MAX_COORDINATE, MAX_COORDINATE}},
                        .refs = one_reference(0),
                        .cover = {NO_POLYGON, 0},
                        .edge_count = count,
                        .tally = segdist__tally_leaf(all, NO_POLYGON),
                        .limit = (uint64_t)lesser((double)budget, (double)MAX_PLACE * UNIT)};
    /* Reserving half the budget at once avoids most of the copying as the buffer grows. */
    bool built = reserve_nodes(&b, UNIT + whole.limit / 2);
    if (built) {
        take_room(&b, UNIT);
        built = run_task(&b, whole) == DONE;
    }
    while (built && b.task_count > 0)
        built = run_task(&b, ((task *)b.tasks.data)[--b.task_count]) == DONE;
    segdist__release(options, b.tasks.data, b.tasks.capacity, CACHE_LINE);
    segdist__release(options, b.strips.data, b.strips.capacity, CACHE_LINE);

    /* The nodes move to a block of their exact size. */
    l->nodes = built ? segdist__allocate(options, b.size, CACHE_LINE) : NULL;
    if (l->nodes) {
        memcpy(l->nodes, b.nodes.data, (size_t)b.size);
        memcpy(&l->root, l->nodes, sizeof l->root);
        l->nodes_size = b.size;
    }
    segdist__release(options, b.nodes.data, b.nodes.capacity, CACHE_LINE);
    return l->nodes != NULL;
}
