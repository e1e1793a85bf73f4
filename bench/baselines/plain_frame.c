/* The plain planner's frame: a natural cubic spline that takes chord length for s. */
#include "baselines/plain_planner.h"

enum { KNOTS = REFERENCE_VERTICES };

static struct {
    double s[KNOTS], per_metre;
    double x[KNOTS][4], y[KNOTS][4];
} spline;

static double squared(double x, double y) { return x * x + y * y; }

static void fit_piece(double c[4], double from, double to, double bend_from, double bend_to, double h) {
    c[0] = from;
    c[1] = (to - from) / h - h * (2 * bend_from + bend_to) / 6;
    c[2] = bend_from / 2;
    c[3] = (bend_to - bend_from) / (6 * h);
}

static void fit(const segdist_point *v) {
    static double h[KNOTS], upper[KNOTS];
    static segdist_point bend[KNOTS];
    for (int i = 0; i + 1 < KNOTS; i++) {
        h[i] = sqrt(squared(v[i + 1].x - v[i].x, v[i + 1].y - v[i].y));
        spline.s[i + 1] = spline.s[i] + h[i];
    }
    for (int i = 1; i + 1 < KNOTS; i++) {
        const double pivot = 1 / (2 * (h[i - 1] + h[i]) - h[i - 1] * upper[i - 1]);
        const double x = (v[i + 1].x - v[i].x) / h[i] - (v[i].x - v[i - 1].x) / h[i - 1];
        const double y = (v[i + 1].y - v[i].y) / h[i] - (v[i].y - v[i - 1].y) / h[i - 1];
        upper[i] = h[i] * pivot;
        bend[i] = (segdist_point){(6 * x - h[i - 1] * bend[i - 1].x) * pivot,
                                  (6 * y - h[i - 1] * bend[i - 1].y) * pivot};
    }
    for (int i = KNOTS - 2; i >= 0; i--) {
        bend[i].x -= upper[i] * bend[i + 1].x;
        bend[i].y -= upper[i] * bend[i + 1].y;
        fit_piece(spline.x[i], v[i].x, v[i + 1].x, bend[i].x, bend[i + 1].x, h[i]);
        fit_piece(spline.y[i], v[i].y, v[i + 1].y, bend[i].y, bend[i + 1].y, h[i]);
    }
    spline.per_metre = (KNOTS - 1) / spline.s[KNOTS - 1];
}

/* The knots are evenly spaced, so a product finds the piece, and the speed is taken to be 1. */
static inline void place(segdist_station *at, double s, double l) {
    int piece = (int)(s * spline.per_metre);
    piece = piece < 0 ? 0 : piece;
    piece = piece > KNOTS - 2 ? KNOTS - 2 : piece;
    const double t = s - spline.s[piece], *x = spline.x[piece], *y = spline.y[piece];
    const segdist_point point = {x[0] + t * (x[1] + t * (x[2] + t * x[3])),
                                 y[0] + t * (y[1] + t * (y[2] + t * y[3]))};
    const segdist_point d = {x[1] + t * (2 * x[2] + 3 * t * x[3]), y[1] + t * (2 * y[2] + 3 * t * y[3])};
    at->position = (segdist_point){point.x - l * d.y, point.y + l * d.x};
    at->tangent = d;
    at->curvature = d.x * (2 * y[2] + 6 * t * y[3]) - d.y * (2 * x[2] + 6 * t * x[3]);
    at->curvature_rate = 6 * (d.x * y[3] - d.y * x[3]);
}

/* Newton's method from s. Returns (s, l). */
static segdist_point project(segdist_point p, double s) {
    double l = 0;
    for (int step = 0; step < 3; step++) {
        segdist_station at;
        place(&at, s, 0);
        const double x = p.x - at.position.x, y = p.y - at.position.y;
        l = y * at.tangent.x - x * at.tangent.y;
        s += (x * at.tangent.x + y * at.tangent.y) / (1 - at.curvature * l);
    }
    return (segdist_point){s, l};
}

void plain_follow_vehicle(lattice_planner *plan, const simulation *world) {
    copy_reference(plan, world->track, world->moving.s);
    fit(plan->reference);
    const segdist_point here = project(world->vehicle.position, world->moving.s - plan->origin);
    motion start = world->moving;
    start.s = here.x;
    start.l = here.y;
    start_lattice(plan, start);
}

static double nearest_knot(const segdist_point *v, segdist_point p) {
    int best = 0;
    double least = INFINITY;
    for (int i = 0; i < KNOTS; i += 4) {
        const double distance = squared(v[i].x - p.x, v[i].y - p.y);
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    return spline.s[best];
}

/* By the corners alone. */
void plain_find_extents(lattice_planner *plan, const simulation *world) {
    for (int i = 0; i < CARS; i++) {
        const segdist_point at = world->car_now[i].position, axis = world->car_now[i].axis;
        const double s = nearest_knot(plan->reference, at);
        segdist_extent box = {INFINITY, -INFINITY, INFINITY, -INFINITY, 0, 0};
        for (int corner = 0; corner < 4; corner++) {
            const double x = CAR_LENGTH * (corner % 2 - 0.5), y = CAR_WIDTH * (corner < 2 ? -0.5 : 0.5);
            const segdist_point sl = project(
                (segdist_point){at.x + x * axis.x - y * axis.y, at.y + x * axis.y + y * axis.x}, s + x);
            box.s_min = fmin(box.s_min, sl.x);
            box.s_max = fmax(box.s_max, sl.x);
            box.l_min = fmin(box.l_min, sl.y);
            box.l_max = fmax(box.l_max, sl.y);
        }
        plan->cars[i] = box;
    }
}

void plain_make_poses(lattice_planner *plan, int first) {
    for (int k = 0; k < GROUP; k++) {
        motion_block block;
        segdist_station stations[COLUMN];
        lattice_sample(&plan->lattice, first + k, &block);
        for (int i = 0; i < COLUMN; i++)
            place(&stations[i], block.s[i], block.l[i]);
        plan->cost[first + k] += lattice_face(&block, stations, plan->poses[k]);
    }
}
