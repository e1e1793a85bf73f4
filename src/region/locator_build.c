/* Cells are halved depth first, those of a grid too. Each has a share of the budget that is enough for its
 * edges as one leaf, and is divided only if both parts can have as much. What it leaves goes to the next. */
#include "region/locator_build.h"

#include <string.h>

#include "platform/options.h"
#include "region/divide.h"
#include "region/leaves.h"
#include "segment/limits.h"

enum {
    MAX_LEAF_RUNS = 2,      /* more are worth a grid */
    MAX_UNCUT_RUNS = 6,     /* more are worth a cut */
    MAX_REPEATED_RUNS = 32, /* even if their edges repeat */
    GRID_SHARE = 3,         /* a grid's own cells may take this part of what is spare */
    END_WEIGHT = 4 /* in sharing the budget, against an edge's 1: vertices are what cuts copy edges for */
};

/* A rectangle of a grid's cells, or one reference. Positions count references from the start of the nodes. */
typedef struct target {
    uint64_t first;
    uint32_t grid; /* its place */
    uint32_t start[2], size[2];
} target;

typedef struct task {
    cell cell;
    target target;
    cover cover;
    uint64_t first_edge;
    uint32_t edge_count, run_count, depth;
    uint64_t limit; /* of the nodes' size when it is done */
} task;

typedef struct builder {
    ring_geometry geometry;
    const segdist_options *options;
    buffer nodes, tasks, *edges;
    uint64_t size, task_count;
} builder;

typedef enum outcome { DONE, DECLINED, NO_MEMORY } outcome;

bool segdist__reserve(buffer *b, uint64_t used, uint64_t wanted, const segdist_options *options) {
    if (wanted <= b->capacity)
        return true;
    const uint64_t grown = b->capacity + b->capacity / 2, capacity = wanted > grown ? wanted : grown;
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

/* Takes room that is reserved, and returns its place. */
static uint32_t take(builder *b, uint64_t size) {
    const uint64_t place = b->size / UNIT;
    b->size += size;
    ASSERT(place <= MAX_PLACE && b->size <= b->nodes.capacity);
    return (uint32_t)place;
}

static edge_list edges_of(const builder *b, const task *t) {
    return (edge_list){(kept_edge *)b->edges->data + t->first_edge, t->edge_count};
}

static target one_reference(uint64_t position) { return (target){position, 0, {0, 0}, {1, 1}}; }
static uint64_t position_of(uint32_t place, size_t offset) {
    return ((uint64_t)place * UNIT + offset) / sizeof(cell_ref);
}

static void point_to(const builder *b, const target *t, uint32_t place, unsigned kind) {
    const uint64_t columns = t->grid ? ((const grid_node *)node_at(b->nodes.data, t->grid))->columns : 0;
    for (uint32_t row = 0; row < t->size[AT_Y]; row++) {
        cell_ref *refs = (cell_ref *)b->nodes.data + t->first + (t->start[AT_Y] + row) * columns;
        for (uint32_t column = 0; column < t->size[AT_X]; column++)
            refs[t->start[AT_X] + column] = place << KIND_BITS | kind;
    }
}

static outcome make_leaf(builder *b, const task *t) {
    const bool fits = t->cover.lowest + 1 <= MAX_PLACE;
    if ((t->edge_count == 0) & (t->cover.all == 0) & fits)
        return point_to(b, &t->target, t->cover.lowest + 1, SETTLED), DONE;
    if (!reserve_nodes(b, leaf_size(t->run_count)))
        return NO_MEMORY;
    const uint32_t place = take(b, leaf_size(t->run_count));
    segdist__write_leaf(edges_of(b, t), t->cover, node_at(b->nodes.data, place));
    point_to(b, &t->target, place, LEAF);
    return DONE;
}

/* Replaces a task by one for each part, on top of the stack, and leaves room for a node of `node_size`. */
static outcome halve(builder *b, const task *t, const cell parts[2], uint64_t node_size) {
    const uint64_t count = t->edge_count, end = t->first_edge + count;
    if (!segdist__reserve(b->edges, end * sizeof(kept_edge), (end + 2 * count) * sizeof(kept_edge),
                          b->options) ||
        !segdist__reserve(&b->tasks, b->task_count * sizeof(task), (b->task_count + 2) * sizeof(task),
                          b->options))
        return NO_MEMORY;
    const edge_list whole = edges_of(b, t);
    task *halves = (task *)b->tasks.data + b->task_count;
    narrowed kept[2];
    uint64_t now = node_size, cover_sizes[2];
    for (unsigned i = 0; i < 2; i++) {
        kept_edge *room = whole.edges + (i + 1) * count;
        kept[i] = segdist__narrow(&b->geometry, &parts[i], whole, room);
        halves[i] = *t, halves[i].cell = parts[i], halves[i].edge_count = kept[i].edges;
        halves[i].run_count = segdist__count_runs((edge_list){room, kept[i].edges});
        now += cover_sizes[i] = segdist__covers_size(t->cover, room + count, kept[i].covers);
    }
    const uint64_t needed = b->size + now + leaf_size(halves[0].run_count) + leaf_size(halves[1].run_count);
    if (needed > t->limit)
        return DECLINED;
    if (!reserve_nodes(b, now))
        return NO_MEMORY;

    halves[1].first_edge += halves[0].edge_count;
    for (unsigned i = 0; i < 2; i++) {
        const kept_edge *room = whole.edges + (i + 1) * count;
        if (kept[i].covers > 0)
            halves[i].cover = segdist__write_covers(t->cover, room + count, kept[i].covers, b->nodes.data,
                                                    take(b, cover_sizes[i]));
        memmove(edges_of(b, &halves[i]).edges, room, halves[i].edge_count * sizeof(kept_edge));
    }
    const double first = kept[0].edges + END_WEIGHT * (double)kept[0].ends;
    const double share = first / (1 + first + kept[1].edges + END_WEIGHT * (double)kept[1].ends);
    halves[1].limit -= leaf_size(halves[0].run_count) + (uint64_t)((double)(t->limit - needed) * share);
    b->task_count += 2;
    return DONE;
}

static task *last_two(const builder *b) { return (task *)b->tasks.data + b->task_count - 2; }

static outcome halve_in_grid(builder *b, const task *t) {
    const cut_kind axis = t->target.size[AT_X] > t->target.size[AT_Y] ? AT_X : AT_Y;
    const uint32_t half = t->target.size[axis] / 2;
    cell parts[2];
    segdist__part_at_band(&t->cell, node_at(b->nodes.data, t->target.grid), axis,
                          t->target.start[axis] + half, parts);
    const outcome result = halve(b, t, parts, 0);
    if (result == DONE) {
        task *halves = last_two(b);
        halves[0].target.size[axis] = half;
        halves[1].target.start[axis] += half, halves[1].target.size[axis] -= half;
    }
    return result;
}

/* The task then stands for all the cells of the grid. */
static outcome make_grid(builder *b, task *t) {
    const double spare = (double)t->limit - (double)(b->size + leaf_size(t->run_count) + sizeof(grid_node));
    const double most_cells = spare / (GRID_SHARE * sizeof(cell_ref));
    grid_node grid;
    if (most_cells < 1 || !segdist__choose_grid(&b->geometry, &t->cell, edges_of(b, t), most_cells, &grid))
        return DECLINED;
    const uint32_t rows = (uint32_t)grid.y.last + 1;
    const uint64_t size = in_whole_units(sizeof grid + (uint64_t)rows * grid.columns * sizeof(cell_ref));
    if (!reserve_nodes(b, size))
        return NO_MEMORY;
    const uint32_t place = take(b, size);
    *(grid_node *)node_at(b->nodes.data, place) = grid;
    point_to(b, &t->target, place, GRID);
    t->target = (target){position_of(place, offsetof(grid_node, cells)), place, {0, 0}, {grid.columns, rows}};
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
        const uint32_t place = take(b, sizeof cut);
        *(cut_node *)node_at(b->nodes.data, place) = cut;
        point_to(b, &t->target, place, CUT);
        for (unsigned i = 0; i < 2; i++)
            last_two(b)[i].target = one_reference(position_of(place, offsetof(cut_node, sides)) + i);
    }
    return result;
}

/* Shared borders repeat their edges, and cuts spend the budget without parting an edge from its copies. */
static bool is_worth_a_cut(const builder *b, const task *t) {
    if (t->run_count <= MAX_UNCUT_RUNS || t->run_count > MAX_REPEATED_RUNS)
        return t->run_count > MAX_UNCUT_RUNS;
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

static outcome run_task(builder *b, task t) {
    outcome result = DECLINED;
    COUNT(cells, 1);
    if (t.cell.wall_count > 0)
        b->geometry.walls[t.cell.wall_count - 1] = t.cell.walls[t.cell.newest_side];
    if (t.edge_count > 0 && t.target.size[AT_X] * t.target.size[AT_Y] > 1) {
        result = halve_in_grid(b, &t);
    } else if ((t.run_count > MAX_LEAF_RUNS || (t.depth == 0 && t.run_count > 1)) && t.depth++ < MAX_DEPTH) {
        result = make_grid(b, &t);
        if (result == DECLINED && is_worth_a_cut(b, &t))
            result = make_cut(b, &t);
    }
    return result == DECLINED ? make_leaf(b, &t) : result;
}

bool segdist__locator_build(locator *l, side_kernel *side, buffer *edges, uint32_t count, uint64_t budget,
                            const segdist_options *options) {
    /* The first unit holds the root, so that no node's place is 0. */
    builder b = {.geometry = {.vertices = l->vertices, .side = side, .fill_mask = l->fill_mask},
                 .options = options,
                 .edges = edges};
    const task whole = {.cell.bounds = {{-MAX_COORDINATE, -MAX_COORDINATE}, {MAX_COORDINATE, MAX_COORDINATE}},
                        .target = one_reference(0),
                        .cover = {NO_POLYGON, 0},
                        .edge_count = count,
                        .run_count = segdist__count_runs((edge_list){edges->data, count}),
                        .limit = (uint64_t)lesser((double)budget, (double)MAX_PLACE * UNIT)};
    bool built = reserve_nodes(&b, UNIT + whole.limit / 2) && (take(&b, UNIT), run_task(&b, whole) == DONE);
    while (built && b.task_count > 0)
        built = run_task(&b, ((task *)b.tasks.data)[--b.task_count]) == DONE;
    segdist__release(options, b.tasks.data, b.tasks.capacity, CACHE_LINE);

    l->nodes = built ? segdist__allocate(options, b.size, CACHE_LINE) : NULL;
    if (l->nodes) {
        memcpy(l->nodes, b.nodes.data, (size_t)b.size);
        memcpy(&l->root, l->nodes, sizeof l->root);
        l->nodes_size = b.size;
    }
    segdist__release(options, b.nodes.data, b.nodes.capacity, CACHE_LINE);
    return l->nodes != NULL;
}
