#include "cliffs.h"

#include "values.h"

#include <float.h>
#include <math.h>

enum { SIDE = 10000, QUERIES = 1000 };

static segdist_point anywhere(scene *s, double side) {
    const double x = draw_real(&s->random, 0, side);
    return xy(x, draw_real(&s->random, 0, side));
}

static void scatter_queries(scene *s, size_t count, double side) {
    for (size_t i = 0; i < count; i++) {
        scene_add_query(s, anywhere(s, side));
    }
}

/* Winding lines of 16 segments, each about as long as the spacing of as many scattered points. */
static void add_roads(scene *s, size_t count, double side) {
    const double step = side / sqrt(fmax((double)count, 1));
    segdist_point at = {0, 0};
    double heading = 0;
    for (size_t i = 0; i < count; i++) {
        if (i % 16 == 0) {
            at = anywhere(s, side);
            heading = draw_real(&s->random, -PI, PI);
        }
        heading += draw_real(&s->random, -0.3, 0.3);
        const segdist_point next = {at.x + step * cos(heading), at.y + step * sin(heading)};
        scene_add_segment(s, at, next);
        at = next;
    }
}

static void roads(scene *s, size_t size) {
    add_roads(s, size, SIDE);
    scatter_queries(s, QUERIES, SIDE);
}

static segdist_point on_circle(double radius, double turns) {
    return xy(radius * cos(2 * PI * turns), radius * sin(2 * PI * turns));
}

static void add_circle(scene *s, size_t count, double radius) {
    for (size_t i = 0; i < count; i++) {
        scene_add_segment(s, on_circle(radius, (double)i / (double)count),
                          on_circle(radius, (double)((i + 1) % count) / (double)count));
    }
}

/* To and fro, so that as a path they are the furrows of a field. */
static void full_rows(scene *s, bool hard, size_t size) {
    (void)hard;
    for (size_t i = 0; i < size; i++) {
        const double y = (double)i * SIDE / (double)size;
        scene_add_segment(s, xy(i % 2 ? SIDE : 0, y), xy(i % 2 ? 0 : SIDE, y));
    }
    scatter_queries(s, 32, SIDE);
}

static void framed_roads(scene *s, bool hard, size_t size) {
    (void)hard;
    const segdist_point corners[] = {{0, 0}, {SIDE, 0}, {SIDE, SIDE}, {0, SIDE}};
    for (size_t i = 0; i < 4; i++) {
        scene_add_segment(s, corners[i], corners[(i + 1) % 4]);
    }
    add_roads(s, size, SIDE);
    scatter_queries(s, 500, SIDE);
}

/* Row by row and then column by column, to and fro, so that a path through them stays on the grid. */
static void add_tiles(scene *s, int side) {
    for (int line = 0; line < 2 * (side + 1); line++) {
        const int across = line <= side ? line : 2 * side + 1 - line;
        for (int i = 0; i < side; i++) {
            const int from = line % 2 ? side - i : i, to = line % 2 ? from - 1 : from + 1;
            if (line <= side) {
                scene_add_segment(s, xy(from, across), xy(to, across));
            } else {
                scene_add_segment(s, xy(across, from), xy(across, to));
            }
        }
    }
}

/* Every tile in turn, for the largest size as for any. */
static void tiles(scene *s, bool hard, size_t size, double offset) {
    const int side = 2 * (int)(sqrt((double)size / 2.5) / 2);
    add_tiles(s, side);
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            const segdist_point within = hard ? xy(offset, offset) : anywhere(s, 1);
            scene_add_query(s, xy(column + within.x, row + within.y));
        }
    }
}

static void tile_centres(scene *s, bool hard, size_t size) { tiles(s, hard, size, 0.5); }

static void tile_corners(scene *s, bool hard, size_t size) { tiles(s, hard, size, 0); }

static void tolerances(scene *s, bool hard, size_t size) {
    (void)size;
    scatter_queries(s, (size_t)3 * QUERIES, 100);
    s->tolerance_share = hard ? 1 : 0.5;
}

static void whole_tolerances(scene *s, bool hard, size_t size) {
    (void)size;
    for (size_t i = 0; i < QUERIES; i++) {
        const double x = draw_integer(&s->random, -20, 120);
        scene_add_query(s, xy(x, draw_integer(&s->random, 1, 50)));
        scene_add_query(s, xy(0, 0));
        scene_add_query(s, xy(100, 0));
    }
    s->tolerance_share = hard ? 1 : 0.5;
}

static void parallel_pairs(scene *s, bool hard, size_t size) {
    (void)size;
    for (size_t i = 0; i < QUERIES; i++) {
        const double shift = draw_integer(&s->random, -8, 8), apart = draw_integer(&s->random, 1, 20);
        scene_add_query(s, xy(0, 0));
        scene_add_query(s, xy(10, 0));
        scene_add_query(s, xy(shift, apart));
        scene_add_query(s, xy(shift + draw_integer(&s->random, 9, 14), apart + (hard ? 0 : 0.01)));
    }
}

static void random_pairs(scene *s, bool hard, size_t size) {
    (void)hard, (void)size;
    scatter_queries(s, (size_t)4 * QUERIES, 100);
}

static void wall(scene *s, bool hard, size_t size) {
    const int length = (int)size / 10 + 120;
    for (int i = 0; i < length; i++) {
        scene_add_segment(s, xy(i, 0), xy(i + 1, 0));
    }
    for (size_t i = 0; i < QUERIES / 10; i++) {
        const double start = draw_integer(&s->random, 0, length - 101) + 0.5;
        scene_add_query(s, xy(start, 2));
        scene_add_query(s, xy(start + 100, hard ? 2 : 3));
    }
}

static void polygon_centre(scene *s, bool hard, size_t size) {
    if (!hard) {
        roads(s, size);
        return;
    }
    s->weight = (double)(size < 3600 ? size : 3600);
    add_circle(s, (size_t)s->weight, 100);
    scene_add_query(s, xy(0, 0));
}

static void no_data_point(scene *s, bool hard, size_t size) {
    roads(s, size);
    if (hard) {
        s->queries.points[QUERIES / 2] = xy(-FLT_MAX, -FLT_MAX);
    }
}

static void far_points(scene *s, bool hard, size_t size) {
    add_circle(s, size, SIDE);
    for (size_t i = 0; i < QUERIES; i++) {
        const double radius = hard ? pow(10, draw_real(&s->random, 9, 90)) : 3 * SIDE;
        const segdist_point p = on_circle(radius, draw_real(&s->random, 0, 1));
        scene_add_query(s, p);
        if (s->question == NEAREST_TO_EDGE) {
            scene_add_query(s, xy(p.x * 1.25, p.y * 1.5));
        }
    }
}

static void ragged_rows(scene *s, bool hard, size_t size) {
    if (!hard) {
        roads(s, size);
        return;
    }
    for (size_t i = 0; i < size; i++) {
        const segdist_point ends = anywhere(s, SIDE);
        const double y = (double)i * SIDE / (double)size;
        scene_add_segment(s, xy(ends.x, y), xy(ends.y, y));
    }
    scatter_queries(s, QUERIES, SIDE);
}

static void lap(scene *s, bool hard, size_t size) {
    add_circle(s, size, SIDE);
    for (size_t i = 0; i < QUERIES; i++) {
        scene_add_query(s, on_circle(SIDE + draw_real(&s->random, -2, 2), (double)i / QUERIES));
    }
    s->heading_error = hard ? 1.5 : 0;
}

/* Only the last step has the heading that is asked for, which lies between those of all the others. */
static void staircase(scene *s, bool hard, size_t size) {
    for (size_t i = 0; i < size; i++) {
        scene_add_segment(s, xy((double)i, (double)(i % 2)), xy((double)i + 1, (double)(1 - i % 2)));
    }
    scene_add_segment(s, xy((double)size, (double)(size % 2)), xy((double)size + 1, (double)(size % 2)));
    for (size_t i = 0; i < QUERIES; i++) {
        scene_add_query(s, xy(draw_real(&s->random, 0, (double)size), 2));
    }
    s->heading_error = hard ? 0.3 : 0;
}

static void mostly_on_an_axis(scene *s, bool hard, size_t size) {
    for (size_t i = 0; i < size; i++) {
        segdist_point p = anywhere(s, SIDE);
        p.x = i % 10 == 0 ? 3 * p.x : 0;
        scene_add_segment(s, p, xy(p.x, p.y + 0.1));
    }
    scatter_queries(s, QUERIES, SIDE);
    s->flushes_in_build = hard;
}

/* The everyday map has too few segments for a tree, and its answers take the same big numbers. */
static void tiny_map(scene *s, bool hard, size_t size) {
    static const placement unmoved = {"", {1e-200, 0}, {0, 0}};
    s->where = &unmoved;
    add_roads(s, hard ? size : 1, SIDE);
    scatter_queries(s, QUERIES / 10, SIDE);
}

/* From a tile's centre through its corner, where four walls tie. */
static void tile_diagonals(scene *s, bool hard, size_t size) {
    const int side = 2 * (int)(sqrt((double)size / 2.5) / 2);
    add_tiles(s, side);
    for (size_t i = 0; i < QUERIES; i++) {
        const segdist_point tile = anywhere(s, side), start = {floor(tile.x) + 0.5, floor(tile.y) + 0.5};
        scene_add_query(s, start);
        scene_add_query(s, xy(start.x + 9, start.y + (hard ? 9 : draw_real(&s->random, 1, 8))));
    }
}

/* Rows that are one apart. A hard move runs along the middle between two for a while, and the others cross
 * them. */
static void corridors(scene *s, bool hard, size_t size) {
    const int side = (int)sqrt((double)size);
    for (int i = 0; i < side * side; i++) {
        const int row = i / side;
        scene_add_segment(s, xy(i % side, row), xy(i % side + 1, row));
    }
    for (size_t i = 0; i < QUERIES / 4; i++) {
        const segdist_point at = anywhere(s, side - 9), start = {at.x, floor(at.y) + 0.5};
        scene_add_query(s, start);
        scene_add_query(s, xy(start.x + 8, start.y + (hard ? 0 : 3)));
    }
}

static void moves_over_long_rows(scene *s, bool hard, size_t size) {
    for (size_t i = 0; i < size && hard; i++) {
        scene_add_segment(s, xy(0, (double)i), xy((double)size, (double)i));
    }
    add_roads(s, hard ? 0 : size, (double)size);
    for (size_t i = 0; i < QUERIES; i++) {
        scene_add_query(s, anywhere(s, (double)size));
        scene_add_query(s, anywhere(s, (double)size));
    }
}

static void no_data_vertices(scene *s, bool hard, size_t size) {
    roads(s, size);
    for (size_t i = 0; hard && i < 4; i++) {
        s->ends.points[i * (size / 2 + 1)] = xy(-FLT_MAX, -FLT_MAX);
    }
}

static void cars_round_a_lap(scene *s, bool hard, size_t size) {
    (void)hard;
    add_circle(s, size, SIDE);
    for (int i = 0; i < 32; i++) {
        scene_add_query(s, on_circle(SIDE + 1, i / 16.0));
    }
}

/* Rows of short segments, to and fro. The everyday field is never turned. */
static void field(scene *s, bool hard, size_t size) {
    s->where = hard ? s->where : &placements[0];
    const int length = 300, rows = (int)size / length;
    for (int i = 0; i < rows * length; i++) {
        const int row = i / length, x = row % 2 ? length - i % length : i % length;
        scene_add_segment(s, xy(x, row), xy(row % 2 ? x - 1 : x + 1, row));
    }
    for (size_t i = 0; i < QUERIES; i++) {
        const segdist_point p = anywhere(s, 1);
        scene_add_query(s, xy(p.x * length, p.y * rows));
    }
}

/* From a corner of the map outwards. */
static void long_edges(scene *s, bool hard, size_t size) {
    add_roads(s, size, SIDE);
    for (size_t i = 0; i < QUERIES / 10; i++) {
        const segdist_point p = anywhere(s, 100),
                            ends[] = {{-p.x - 500, p.y}, hard ? xy(-FLT_MAX, -FLT_MAX) : xy(-700, 0)};
        scene_add_query(s, ends[i % 2]);
        scene_add_query(s, ends[1 - i % 2]);
    }
}

/* Among specks that stop no ray, so that a wedge holds far more than its rays meet. */
static void fan_among_specks(scene *s, bool hard, size_t size) {
    (void)hard;
    for (size_t i = 0; i < size; i++) {
        const segdist_point p = anywhere(s, SIDE);
        scene_add_segment(s, p, xy(p.x + 0.01, p.y));
    }
    for (int i = 0; i < 180; i++) {
        const segdist_point d = on_circle(SIDE, i / 180.0);
        scene_add_query(s, xy(SIDE / 2.0, SIDE / 2.0));
        scene_add_query(s, xy(SIDE / 2.0 + d.x, SIDE / 2.0 + d.y));
    }
}

/* A wall of segments of 0.05. The hard disc touches it all the way, and the other is 0.01 clear. */
static void sliding_on_a_wall(scene *s, bool hard, size_t size) {
    const int length = (int)size / 10 + 120;
    for (int i = 0; i < length; i++) {
        scene_add_segment(s, xy(0.05 * i, 0), xy(0.05 * (i + 1), 0));
    }
    for (size_t i = 0; i < QUERIES; i++) {
        const segdist_point start = {draw_real(&s->random, 0, 0.05 * length), hard ? 1 : 1.01};
        scene_add_query(s, start);
        scene_add_query(s, xy(start.x + 1, start.y));
    }
}

const cliff cliffs[] = {
    {"32 scattered points in a batch, among full rows", "a loop", full_rows, NEAREST_MANY, NEAREST, 1.5},
    {"the same on a path", "a loop", full_rows, PROJECT_MANY, PROJECT, 1.5},
    {"500 points in a batch, among roads in a frame", "a loop", framed_roads, NEAREST_MANY, NEAREST, 1.5},
    {"centres of tiles", "random points", tile_centres, NEAREST, NEAREST, 4},
    {"centres of tiles, in a batch", "random points", tile_centres, NEAREST_MANY, NEAREST_MANY, 4},
    {"centres of tiles, k = 8", "random points", tile_centres, EIGHT_NEAREST, EIGHT_NEAREST, 4},
    {"centres of tiles, on a path", "random points", tile_centres, PROJECT, PROJECT, 4},
    {"corners of tiles", "random points", tile_corners, NEAREST, NEAREST, 4},
    {"on_segment at a tolerance equal to the distance", "a smaller one", tolerances, ON_SEGMENT, ON_SEGMENT,
     5},
    {"the same with whole numbers", "a smaller one", whole_tolerances, ON_SEGMENT, ON_SEGMENT, 5},
    {"pair_closest of parallel segments", "tilted ones", parallel_pairs, PAIR_CLOSEST, PAIR_CLOSEST, 2.5},
    {"pair_closest of random segments", "pair_distance", random_pairs, PAIR_CLOSEST, PAIR_DISTANCE, 2.5},
    {"an edge parallel to 100 segments of a wall", "a tilted edge", wall, NEAREST_TO_EDGE, NEAREST_TO_EDGE,
     10},
    {"the centre of a 3,600-gon, a segment", "a query on roads", polygon_centre, NEAREST, NEAREST, 0.5},
    {"a batch of 1,000 with a point at -FLT_MAX", "one without", no_data_point, NEAREST_MANY, NEAREST_MANY,
     2},
    {"points 1e9 to 1e90 from a circle", "3 radii from it", far_points, NEAREST, NEAREST, 5},
    {"the same, k = 8", "3 radii from it", far_points, EIGHT_NEAREST, EIGHT_NEAREST, 5},
    {"the same with edges", "3 radii from it", far_points, NEAREST_TO_EDGE, NEAREST_TO_EDGE, 5},
    {"rows with random ends", "as many roads", ragged_rows, NEAREST, NEAREST, 5},
    {"a fixed heading filter all round a lap", "no filter", lap, PROJECT, PROJECT, 20},
    {"a heading that a zigzag never has", "no filter", staircase, PROJECT, PROJECT, 20},
    {"an index built with flush-to-zero", "one built normally", mostly_on_an_axis, NEAREST, NEAREST, 1.5},
    {"roads at a scale of 1e-200", "one such segment", tiny_map, NEAREST, NEAREST, 5},
    {"a batch of cars round a lap", "a loop", cars_round_a_lap, NEAREST_MANY, NEAREST, 1.5},
    {"roads with 4 vertices at -FLT_MAX", "roads without", no_data_vertices, NEAREST, NEAREST, 5},
    {"those roads, k = 8", "roads without", no_data_vertices, EIGHT_NEAREST, EIGHT_NEAREST, 5},
    {"a path that covers a field", "an upright one", field, PROJECT, PROJECT, 5},
    {"edges to -FLT_MAX", "short ones", long_edges, NEAREST_TO_EDGE, NEAREST_TO_EDGE, 5},
    {"centres of tiles, 4 distinct lines", "random points", tile_centres, FOUR_LINES, FOUR_LINES, 4},
    {"rays through the corners of tiles", "other rays", tile_diagonals, RAY, RAY, 4},
    {"discs at the corners of tiles", "other discs", tile_diagonals, DISC, DISC, 4},
    {"a disc that slides on a fine wall", "one just clear of it", sliding_on_a_wall, SLIDE, SLIDE, 2},
    {"rays along parallel walls", "across them", corridors, RAY, RAY, 4},
    {"the farthest point along parallel walls", "across them", corridors, FARTHEST, FARTHEST, 10},
    {"a fan among specks", "a loop", fan_among_specks, RAYS_AT_ONCE, RAY, 1.5},
    {"rays over full rows", "over roads", moves_over_long_rows, RAY, RAY, 4},
    {"discs over full rows", "over roads", moves_over_long_rows, DISC, DISC, 4},
};
const size_t cliff_count = COUNT_OF(cliffs);

scene cliff_scene(const cliff *kind, bool hard, size_t size, const placement *where) {
    scene s = scene_begin(hard ? kind->hard : kind->everyday, where);
    kind->draw(&s, hard, size);
    scene_build(&s);
    return s;
}
