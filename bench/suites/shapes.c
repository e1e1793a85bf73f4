/* A car's footprint against borders and other cars. */
#include "baselines/boxes.h"
#include "harness/report.h"
#include "harness/support.h"
#include "harness/timer.h"
#include "suites/selection.h"

#include <math.h>
#include <stdlib.h>

enum { POSES = 20000, MOVING_CARS = ROLLOUT_STEPS * CAR_COUNT, PAIRS = 4096, FEW_POSES = 256 };

/* A question for the library, and its answers. With no index it is about the others. */
typedef struct row {
    const char *name;
    const segdist_shape *shape;
    const car_pose *poses;
    size_t count;
    const segdist_index *index;
    const car_pose *others_at;
    size_t other_count;
    double max_distance;
    uint32_t flags;
    enum { AT_ONCE, SINGLY, BY_STEP, FILTERED } manner;
    double ns;
    segdist_contact *out;
    const segdist_shape **others;
} row;

static int32_t is_at_same_step(void *context, size_t query, int32_t segment, int32_t line) {
    (void)context, (void)line;
    return query % ROLLOUT_STEPS == (size_t)segment / CAR_COUNT;
}

static int32_t is_left_border(void *context, size_t query, int32_t segment, int32_t line) {
    (void)context, (void)query, (void)segment;
    return line == 1;
}

static void ask(void *context) {
    const row *r = context;
    segdist_search search = SEGDIST_SEARCH_INIT;
    search.flags = r->flags;
    if (r->manner == FILTERED) {
        search.accept = r->index ? is_left_border : is_at_same_step;
    }
    const bool by_step = r->manner == BY_STEP;
    const size_t calls = r->manner == SINGLY ? r->count : (by_step ? ROLLOUT_STEPS : 1),
                 each = r->count / calls;
    for (size_t call = 0; call < calls; call++) {
        const segdist_placements at = view_of_poses(r->poses + call, each, calls);
        segdist_contact *out = r->out + call * each;
        if (r->index) {
            require_ok(segdist_index_contact(r->index, r->shape, &at, r->max_distance, &search, out));
        } else {
            const segdist_placements others_at =
                view_of_poses(r->others_at + (by_step ? call * CAR_COUNT : 0), r->other_count, 1);
            require_ok(segdist_shape_contact(r->shape, &at, r->others, &others_at, r->other_count,
                                             r->max_distance, &search, out));
        }
    }
}

static void add_rows(const char *group, row *rows, size_t count) {
    for (row *r = rows; r < rows + count; r++) {
        r->out = allocate(r->count, sizeof *r->out);
        r->others = (const segdist_shape **)allocate(r->other_count + 1, sizeof(void *));
        for (size_t j = 0; j < r->other_count; j++) {
            r->others[j] = r->shape;
        }
        timer_add((timed_work){.run = ask, .context = r, .items = r->count, .ns = &r->ns}, "shapes/%s/%s",
                  group, r->name);
    }
}

/* Adds its name, its time and the share of its poses that meet something to the table, and frees it. */
static void report_row(row *r) {
    size_t met = 0;
    for (size_t i = 0; i < r->count; i++) {
        met += !(r->out[i].distance > 0);
    }
    table_text("%s", r->name);
    table_figure(r->ns, "");
    table_figure(isnan(r->ns) ? NAN : 100.0 * (double)met / (double)r->count, "%");
    free(r->out);
    free((void *)r->others);
}

typedef struct point_queries {
    const segdist_index *index;
    const car_pose *poses;
    segdist_hit hits[POSES];
} point_queries;

static void find_nearest_singly(void *context) {
    point_queries *own = context;
    for (size_t i = 0; i < POSES; i++) {
        segdist_index_nearest(own->index, own->poses[i].origin, INFINITY, &own->hits[i]);
    }
}

static void find_nearest_at_once(void *context) {
    point_queries *own = context;
    const segdist_placements at = view_of_poses(own->poses, POSES, 1);
    require_ok(segdist_index_nearest_many(own->index, &at.origins, INFINITY, own->hits));
}

static void report_track(const map *centre, const segdist_shape *car) {
    map borders = track_borders(centre);
    segdist_index *index = map_index(&borders, NULL);
    car_pose *fan = allocate((size_t)4 * POSES + MOVING_CARS, sizeof *fan), *wide = fan + POSES,
             *lap = wide + POSES, *mixed = lap + POSES, *cars = mixed + POSES;
    draw_rollouts(centre, 4, 0, fan, POSES);
    draw_rollouts(centre, 10, 0, wide, POSES);
    draw_rollouts(centre, 4, 14, lap, POSES);
    draw_traffic(centre, cars);
    for (size_t i = 0; i < POSES; i++) {
        mixed[i] = lap[random_below(POSES)];
    }
    const uint32_t any = SEGDIST_SEARCH_ANY;
#define BORDERS(name, poses, limit, flags, manner)                                                           \
    {"borders, " name, car, poses, POSES, index, NULL, 0, limit, flags, manner, NAN, NULL, NULL}
#define CARS(name, count, limit, flags, manner)                                                              \
    { name, car, fan, POSES, NULL, cars, count, limit, flags, manner, NAN, NULL, NULL }
    row rows[] = {
        BORDERS("clearance", fan, INFINITY, 0, AT_ONCE),
        BORDERS("any", fan, 0, any, AT_ONCE),
        CARS("30 cars, within 2", CAR_COUNT, 2, 0, AT_ONCE),
        CARS("30 cars, any", CAR_COUNT, 0, any, AT_ONCE),
        BORDERS("any, leaving the track", wide, 0, any, AT_ONCE),
        BORDERS("any, with accept", wide, 0, any, FILTERED),
        BORDERS("clearance, with accept", fan, INFINITY, 0, FILTERED),
        BORDERS("clearance, round the lap", lap, INFINITY, 0, AT_ONCE),
        BORDERS("clearance, shuffled", mixed, INFINITY, 0, AT_ONCE),
        BORDERS("clearance, a call each", fan, INFINITY, 0, SINGLY),
        BORDERS("any, a call each", fan, 0, any, SINGLY),
        CARS("30 cars, clearance", CAR_COUNT, INFINITY, 0, AT_ONCE),
        CARS("30 moving cars, a call a step, any", CAR_COUNT, 0, any, BY_STEP),
        CARS("30 moving cars, a call a step, within 2", CAR_COUNT, 2, 0, BY_STEP),
        CARS("30 moving cars, 1,500 with accept, any", MOVING_CARS, 0, any, FILTERED),
        CARS("30 moving cars, 1,500 with accept, within 2", MOVING_CARS, 2, 0, FILTERED),
    };
    add_rows(centre->name, rows, COUNT_OF(rows));
    point_queries *points = allocate(1, sizeof *points);
    points->index = index, points->poses = fan;
    double single = NAN, batch = NAN;
    timer_add((timed_work){.run = find_nearest_singly, .context = points, .items = POSES, .ns = &single},
              "shapes/%s/unit/single", centre->name);
    timer_add((timed_work){.run = find_nearest_at_once, .context = points, .items = POSES, .ns = &batch},
              "shapes/%s/unit/batch", centre->name);
    timer_run();
    table_begin("A 5 × 2 m car on %s, where a point's nearest border takes %.3g ns, or %.3g in a batch",
                centre->name, single, batch);
    table_columns("Against|ns a pose|Meet|In point queries|In those of a batch");
    for (row *r = rows; r < rows + COUNT_OF(rows); r++) {
        report_row(r);
        table_figure(r->ns / single, "×");
        table_figure(r->ns / batch, "×");
    }
    table_end(
        "20,000 poses in rollouts of 50, with borders 6 m to each side. \"Any\" is SEGDIST_SEARCH_ANY with "
        "a max_distance of 0.");
    for (size_t i = 0; i < 4; i += 2) {
        const double bound = i == 0 ? 3 : 2;
        target_at_most(rows[i].ns / single, bound, "×", "%s, %s, over a point query", centre->name,
                       rows[i].name);
        target_at_most(rows[i].ns / batch, bound, "×", "%s, %s, over one in a batch", centre->name,
                       rows[i].name);
        target_at_least(rows[i].ns / rows[i + 1].ns, 2, "×", "%s, %s, against the distance", centre->name,
                        rows[i + 1].name);
    }
    free(points);
    free(fan);
    segdist_index_destroy(index);
    map_free(&borders);
}

typedef struct baseline {
    car_distances *measure; /* NULL for whether they overlap */
    const car_pose *poses;
    double ns, distances[PAIRS];
    uint8_t overlaps[PAIRS];
} baseline;

static const car_pose upright = {{300, 200}, {1, 0}}, turned = {{300, 200}, {0.8, 0.6}};

static void run_baseline(void *context) {
    baseline *own = context;
    if (own->measure) {
        own->measure(own->poses, PAIRS, turned, own->distances);
    } else {
        plain_car_overlaps(own->poses, PAIRS, turned, own->overlaps);
    }
}

/* In the other car's own axes. */
static car_pose beside(car_pose other, double x, double y, double turn) {
    const segdist_point u = other.axis;
    return (car_pose){{other.origin.x + x * u.x - y * u.y, other.origin.y + x * u.y + y * u.x},
                      {cos(turn) * u.x - sin(turn) * u.y, cos(turn) * u.y + sin(turn) * u.x}};
}

static void scatter(car_pose *poses, car_pose other, double reach, double most_turn) {
    random_restart();
    for (size_t i = 0; i < PAIRS; i++) {
        const segdist_point p = random_around((segdist_point){0, 0}, reach);
        poses[i] = beside(other, p.x, p.y, random_between(-most_turn, most_turn));
    }
}

static void report_pairs(const segdist_shape *car) {
    car_pose *poses = allocate(PAIRS, sizeof *poses);
    scatter(poses, turned, 10, FULL_TURN / 2);
    row rows[] = {{"distance", car, poses, PAIRS, .others_at = &turned, 1, INFINITY},
                  {"any", car, poses, PAIRS, .others_at = &turned, 1, 0, SEGDIST_SEARCH_ANY},
                  {"distance, a call each", car, poses, PAIRS, .others_at = &turned, 1, INFINITY, 0, SINGLY}};
    add_rows("pairs", rows, COUNT_OF(rows));
    baseline *plain = allocate(4, sizeof *plain), *overlap = plain + 1, *scalar = plain + 2,
             *boost = plain + 3;
    plain->measure = plain_car_distances, scalar->measure = scalar_car_distances, boost->ns = NAN;
#ifdef BENCH_HAVE_BOOST
    boost->measure = boost_car_distances;
#endif
    static const char *const names[] = {"plain", "plain overlap", "scalar", "Boost"};
    for (baseline *b = plain; b < boost + (boost->measure != NULL); b++) {
        b->poses = poses;
        timer_add((timed_work){.run = run_baseline, .context = b, .items = PAIRS, .ns = &b->ns},
                  "shapes/pairs/%s", names[b - plain]);
    }
    timer_run();
    for (size_t i = 0; i < PAIRS && !isnan(rows[0].ns); i++) {
        const double ours = rows[0].out[i].distance, tolerance = 320 * PLAIN_ROUNDING;
        require_close(names[0], i, isnan(plain->ns) ? ours : plain->distances[i], ours, tolerance);
        require_close(names[1], i, isnan(overlap->ns) ? ours <= 0 : overlap->overlaps[i], ours <= 0, 0);
        require_close(names[2], i, isnan(scalar->ns) ? ours : scalar->distances[i], ours, tolerance);
        require_close(names[3], i, isnan(boost->ns) ? fmax(ours, 0) : boost->distances[i], fmax(ours, 0),
                      1e-5);
    }
    table_begin("One box against one box, at any angle");
    table_columns("Question|ns a pose|Meet|Separating axes, vectorised|The same, scalar|Boost.Geometry");
    for (row *r = rows; r < rows + COUNT_OF(rows); r++) {
        report_row(r);
        table_figure(r->flags ? overlap->ns : plain->ns, "");
        table_figure(r->flags ? NAN : scalar->ns, "");
        table_figure(r->flags ? NAN : boost->ns, "");
    }
    table_end("The baselines give only a distance, or a yes or no. The library gives both points and the "
              "normal too.");
    target_at_least(plain->ns / rows[0].ns, 1, "×", "a box's distance against vectorised separating axes");
    target_at_least(scalar->ns / rows[0].ns, 1, "×", "a box's distance against scalar separating axes");
    target_at_least(boost->ns / rows[0].ns, 10, "×", "a box's distance against Boost.Geometry");
    free(plain);
    free(poses);
}

static segdist_index *corridor_along(car_pose centre) {
    map walls = {0};
    for (int side = -6; side <= 6; side += 12) {
        for (int x = -100; x <= 100; x += 4) {
            map_add_vertex(&walls, beside(centre, x, side, 0).origin);
        }
        map_end_line(&walls);
    }
    map_finish(&walls, "corridor");
    segdist_index *index = map_index(&walls, NULL);
    map_free(&walls);
    return index;
}

/* Passing a car, and driving between two walls. */
static void report_parallels(const segdist_shape *car) {
    static const char *const names[][3] = {
        {"a car, tilted", "a car, parallel", "a car, parallel and upright"},
        {"walls, tilted", "walls, parallel", "walls, parallel and upright"}};
    car_pose *poses = allocate((size_t)6 * PAIRS, sizeof *poses);
    segdist_index *corridors[] = {corridor_along(turned), corridor_along(upright)};
    row rows[6];
    for (size_t k = 0; k < 6; k++) {
        const car_pose *other = k % 3 == 2 ? &upright : &turned;
        random_restart();
        for (size_t i = 0; i < PAIRS; i += 64) {
            const double y = random_between(k < 3 ? 2.8 : -4, 4), tilt = random_between(0.02, 0.2);
            for (size_t step = 0; step < 64; step++) {
                const double x = ((double)step - random_between(31, 32)) * (k < 3 ? 0.25 : 1);
                poses[k * PAIRS + i + step] = beside(*other, x, y, k % 3 == 0 ? tilt : 0);
            }
        }
        rows[k] =
            (row){names[k / 3][k % 3], car, poses + k * PAIRS, PAIRS, k < 3 ? NULL : corridors[k % 3 == 2],
                  .others_at = other,  1,   INFINITY};
    }
    add_rows("parallels", rows, 6);
    timer_run();
    table_begin("Clearance where edges are parallel");
    table_columns("Against|ns a pose|Meet|Over tilted");
    for (size_t k = 0; k < 6; k++) {
        const double ratio = rows[k].ns / rows[k - k % 3].ns;
        report_row(&rows[k]);
        table_figure(ratio, "×");
        if (k % 3 != 0) {
            target_at_most(ratio, 2, "×", "%s, over tilted", rows[k].name);
        }
    }
    table_end("Upright edges tie exactly. Turned ones tie but for the rounding of their vertices.");
    segdist_index_destroy(corridors[0]);
    segdist_index_destroy(corridors[1]);
    free(poses);
}

static segdist_shape *round_shape(uint32_t flags, double ripple) {
    segdist_point vertices[256];
    for (size_t i = 0; i < COUNT_OF(vertices); i++) {
        const double angle = FULL_TURN * (double)i / 256;
        vertices[i] = point_towards((segdist_point){0, 0}, angle, 3 + ripple * sin(7 * angle));
    }
    const segdist_points view = segdist_points_interleaved(vertices, COUNT_OF(vertices));
    segdist_shape *made = NULL;
    require_ok(segdist_shape_create(&view, flags, NULL, &made));
    return made;
}

static void report_sizes(const segdist_shape *car) {
    car_pose *near = allocate((size_t)3 * PAIRS, sizeof *near), *spread = near + PAIRS,
             *parked = spread + PAIRS;
    scatter(near, turned, 10, FULL_TURN / 2);
    scatter(parked, turned, 250, FULL_TURN / 2);
    scatter(spread, upright, 250, FULL_TURN / 2);
    segdist_shape *disc = round_shape(SEGDIST_SHAPE_CONVEX, 0), *flower = round_shape(0, 1);
    row rows[] = {{"1,000 cars, clearance", car, spread, PAIRS, .others_at = parked, 1000, INFINITY},
                  {"1,000 cars, any", car, spread, PAIRS, .others_at = parked, 1000, 0, SEGDIST_SEARCH_ANY},
                  {"1,000 cars, clearance, a call each", car, spread, FEW_POSES, .others_at = parked, 1000,
                   INFINITY, 0, SINGLY},
                  {"256 vertices each, convex", disc, near, FEW_POSES, .others_at = &turned, 1, INFINITY},
                  {"256 vertices each, concave", flower, near, FEW_POSES, .others_at = &turned, 1, INFINITY},
                  {"256 vertices each, concave, a call each", flower, near, FEW_POSES, .others_at = &turned,
                   1, INFINITY, 0, SINGLY}};
    add_rows("sizes", rows, COUNT_OF(rows));
    timer_run();
    table_begin("Many others, and many vertices");
    table_columns("Against|ns a pose|Meet");
    for (row *r = rows; r < rows + COUNT_OF(rows); r++) {
        report_row(r);
    }
    table_end("The poses are scattered, in no order.");
    segdist_shape_destroy(flower);
    segdist_shape_destroy(disc);
    free(near);
}

/* A map of one line is a track, if it has room for the traffic. */
void suite_shapes(const workload *work) {
    segdist_shape *car = car_shape();
    for (const map *lines = work->maps; lines < work->maps + work->map_count; lines++) {
        if (lines->line_count == 1 && lines->segment_count >= 500) {
            report_track(lines, car);
        }
    }
    report_pairs(car);
    report_parallels(car);
    report_sizes(car);
    segdist_shape_destroy(car);
    report_selection(work);
}
