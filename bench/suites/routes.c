/* Frames on a generated route: what smoothing costs, and the extents of cars outside a window. */
#include "harness/report.h"
#include "harness/support.h"
#include "harness/timer.h"
#include "suites/suites.h"

#include <math.h>
#include <stdlib.h>

enum { SHORT = 400, MIDDLING = 4000, LONG = 40000, SAMPLES = 4000, CARS = 300 };

#define SPACING 0.5
#define TOLERANCE 0.3

/* Straights and bends of random length, down to a radius of 8 m, with 2 cm of noise. */
static void lay_route(segdist_point *vertices, double noise) {
    random_restart();
    segdist_point p = UTM_ORIGIN;
    double heading = 0;
    for (size_t i = 0; i < LONG;) {
        const double radius = random_between(8, 60);
        const double turn = (heading > 0 ? -SPACING : SPACING) / radius;
        const size_t straight = 20 + random_below(100);
        const size_t bend = (size_t)(random_between(0.3, 1.6) * radius / SPACING);
        for (size_t k = 0; k < straight + bend && i < LONG; k++) {
            vertices[i++] = random_around(p, noise);
            heading += k < straight ? 0 : turn;
            p = point_towards(p, heading, SPACING);
        }
    }
}

/* A frame that is refilled with each consecutive stretch of the route in turn, so that every row covers the
 * same ground. */
typedef struct refill {
    const segdist_point *route;
    size_t count;
    segdist_frame *frame;
} refill;

static void refill_along(void *context) {
    const refill *own = context;
    for (size_t first = 0; first < LONG; first += own->count) {
        const segdist_points part = segdist_points_interleaved(own->route + first, own->count);
        require_ok(segdist_frame_set(own->frame, &part));
    }
}

static segdist_frame *frame_of(const segdist_point *vertices, size_t count, double tolerance) {
    const segdist_points view = segdist_points_interleaved(vertices, count);
    segdist_frame *frame = NULL;
    require_ok(tolerance > 0 ? segdist_frame_create_smooth(&view, 0, tolerance, NULL, &frame)
                             : segdist_frame_create(&view, 0, NULL, &frame));
    return frame;
}

static void add_row(const char *work, double ns, const char *baseline, double baseline_ns, double target) {
    table_text("%s", work);
    table_figure(ns, "");
    table_text("%s", baseline);
    table_figure(baseline_ns, "");
    table_figure(ns / baseline_ns, "×");
    target_at_most(ns / baseline_ns, target, "×", "%s, over %s", work, baseline);
}

static void compare_refills(const segdist_point *noisy, const segdist_point *clean) {
    refill rows[] = {{clean, SHORT, frame_of(clean, SHORT, 0)},
                     {noisy, SHORT, frame_of(noisy, SHORT, TOLERANCE)},
                     {noisy, MIDDLING, frame_of(noisy, MIDDLING, TOLERANCE)},
                     {noisy, LONG, frame_of(noisy, LONG, TOLERANCE)}};
    double ns[COUNT_OF(rows)];
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        timer_add((timed_work){.run = refill_along, .context = &rows[i], .items = LONG, .ns = &ns[i]},
                  "routes/set/%s/%zu", i == 0 ? "interpolating" : "smooth", rows[i].count);
    }
    timer_run();
    add_row("smooth set of 200 m", ns[1], "an interpolating set", ns[0], 10);
    add_row("smooth set of 2 km", ns[2], "that of 200 m", ns[1], 1.5);
    add_row("smooth set of 20 km", ns[3], "that of 2 km", ns[2], 1.5);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        segdist_frame_destroy(rows[i].frame);
    }
}

typedef struct trips {
    segdist_frame *frame;
    segdist_point sl[SAMPLES], positions[SAMPLES];
    segdist_station stations[SAMPLES];
} trips;

static void place_all(void *context) {
    trips *own = context;
    const segdist_points sl = segdist_points_interleaved(own->sl, SAMPLES);
    require_ok(segdist_frame_at_many(own->frame, &sl, own->stations));
}

static void project_all(void *context) {
    trips *own = context;
    const segdist_points positions = segdist_points_interleaved(own->positions, SAMPLES);
    require_ok(segdist_frame_project_many(own->frame, &positions, NULL, own->stations));
}

static void plan_trips(trips *own, segdist_frame *frame) {
    own->frame = frame;
    for (size_t i = 0; i < SAMPLES; i++) {
        own->sl[i] =
            (segdist_point){segdist_frame_length(frame) * (double)i / SAMPLES, 3 * sin((double)i / 10)};
    }
    place_all(own);
    for (size_t i = 0; i < SAMPLES; i++) {
        own->positions[i] = own->stations[i].position;
    }
}

/* The baseline interpolates as many evenly spaced points of the smooth frame as that has pieces. A piece ends
 * wherever t falls. */
static void compare_queries(const segdist_point *noisy) {
    trips *own = allocate(2, sizeof *own);
    plan_trips(&own[0], frame_of(noisy, MIDDLING, TOLERANCE));
    size_t pieces = 1;
    for (size_t i = 1; i < SAMPLES; i++) {
        pieces += own[0].stations[i].t < own[0].stations[i - 1].t;
    }
    for (size_t i = 0; i <= pieces; i++) {
        own[1].positions[i] = own[0].stations[i * (SAMPLES - 1) / pieces].point;
    }
    plan_trips(&own[1], frame_of(own[1].positions, pieces + 1, 0));
    double at[2];
    double project[2];
    for (size_t i = 0; i < 2; i++) {
        const char *kind = i == 0 ? "smooth" : "interpolating";
        timer_add((timed_work){.run = place_all, .context = &own[i], .items = SAMPLES, .ns = &at[i]},
                  "routes/at_many/%s", kind);
        timer_add((timed_work){.run = project_all, .context = &own[i], .items = SAMPLES, .ns = &project[i]},
                  "routes/project_many/%s", kind);
    }
    timer_run();
    for (size_t i = 0; i < SAMPLES; i++) {
        require_close("a round trip", i, own[0].stations[i].s, own[0].sl[i].x, 1e-6);
    }
    add_row("smooth at_many", at[0], "as many even pieces", at[1], 1.2);
    add_row("smooth project_many", project[0], "as many even pieces", project[1], 1.2);
    segdist_frame_destroy(own[0].frame);
    segdist_frame_destroy(own[1].frame);
    free(own);
}

typedef struct traffic {
    const segdist_frame *frame;
    const segdist_shape *car;
    segdist_filter window;
    segdist_point origins[CARS], axes[CARS];
    segdist_extent extents[CARS];
} traffic;

static void find_extents(void *context) {
    traffic *own = context;
    const segdist_placements at = {segdist_points_interleaved(own->origins, CARS),
                                   segdist_points_interleaved(own->axes, CARS)};
    require_ok(segdist_frame_extent(own->frame, own->car, &at, &own->window, own->extents));
}

/* The window is the route's first 100 m. */
static void compare_extents(const segdist_point *clean) {
    static const struct {
        const char *name;
        double first, last;
    } rows[] = {{"a car in the window", 5, 95},
                {"extent, up to 200 m past a window", 105, 300},
                {"extent, up to 2 km past a window", 300, 1990}};
    const segdist_point corners[] = {{-2, -1}, {2, -1}, {2, 1}, {-2, 1}};
    const segdist_points outline = segdist_points_interleaved(corners, 4);
    segdist_shape *car = NULL;
    require_ok(segdist_shape_create(&outline, SEGDIST_SHAPE_CONVEX, NULL, &car));
    segdist_frame *frame = frame_of(clean, MIDDLING, 0);
    traffic *own = allocate(COUNT_OF(rows), sizeof *own);
    double ns[COUNT_OF(rows)];
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        own[i] = (traffic){.frame = frame, .car = car, .window = SEGDIST_FILTER_INIT};
        own[i].window.flags = SEGDIST_FILTER_WINDOW;
        own[i].window.s_min = 0;
        own[i].window.s_max = 100;
        for (size_t k = 0; k < CARS; k++) {
            const double s = random_between(rows[i].first, rows[i].last);
            segdist_station at;
            require_ok(segdist_frame_at(frame, s, random_between(-3, 3), &at));
            own[i].origins[k] = at.position;
            own[i].axes[k] = at.tangent;
        }
        timer_add((timed_work){.run = find_extents, .context = &own[i], .items = CARS, .ns = &ns[i]},
                  "routes/%s", rows[i].name);
    }
    timer_run();
    for (size_t i = 1; i < COUNT_OF(rows); i++) {
        add_row(rows[i].name, ns[i], rows[0].name, ns[0], 3);
    }
    free(own);
    segdist_frame_destroy(frame);
    segdist_shape_destroy(car);
}

void suite_routes(const workload *work) {
    (void)work;
    segdist_point *noisy = allocate(LONG, sizeof *noisy);
    segdist_point *clean = allocate(LONG, sizeof *clean);
    lay_route(noisy, 0.02);
    lay_route(clean, 0);
    table_begin("Frames on a route, ns a vertex, a point or a car");
    table_columns("Work|Time|Against|Its time|Ratio");
    compare_refills(noisy, clean);
    compare_queries(noisy);
    compare_extents(clean);
    table_end(
        "The route has straights, bends down to a radius of 8 m, and a vertex each 0.5 m. A smooth frame is "
        "given it with up to 2 cm of noise, at a tolerance of 0.3 m.");
    free(noisy);
    free(clean);
}
