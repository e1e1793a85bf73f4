/* The plain planner's collisions and lidar. */
#include "baselines/plain_planner.h"

#include "harness/support.h"

#include <stdlib.h>

#define CELL 2.0

/* Half the sides. The footprint is widened by the margin, which is cheaper than measuring a distance. */
static const segdist_point footprint = {CAR_LENGTH / 2 + MARGIN, CAR_WIDTH / 2 + MARGIN};
static const segdist_point car = {CAR_LENGTH / 2, CAR_WIDTH / 2};

/* List i is segments[first[i]] up to segments[first[i + 1]]. */
typedef struct lists {
    int32_t *first, *segments;
} lists;

/* A cell lists the segments that a footprint centred in it can reach. */
static struct {
    segdist_point low, *a, *b;
    int columns, rows;
    lists cells;
} grid;

static double lesser(double a, double b) { return a < b ? a : b; }
static double greater(double a, double b) { return a > b ? a : b; }
static double radius_of(segdist_point half) { return sqrt(half.x * half.x + half.y * half.y); }
static int column_of(double x) { return (int)((x - grid.low.x) / CELL); }
static int row_of(double y) { return (int)((y - grid.low.y) / CELL); }

static void enter(lists *into, int list, int32_t segment) {
    if (into->segments)
        into->segments[--into->first[list]] = segment;
    else
        into->first[list]++;
}

static void enter_segment(int32_t i, double reach) {
    const segdist_point a = grid.a[i], b = grid.b[i];
    for (int row = row_of(lesser(a.y, b.y) - reach); row <= row_of(greater(a.y, b.y) + reach); row++) {
        for (int column = column_of(lesser(a.x, b.x) - reach); column <= column_of(greater(a.x, b.x) + reach);
             column++) {
            const segdist_point middle = {grid.low.x + (column + 0.5) * CELL,
                                          grid.low.y + (row + 0.5) * CELL};
            if (segdist_distance(middle, a, b) <= reach + CELL * sqrt(0.5))
                enter(&grid.cells, row * grid.columns + column, i);
        }
    }
}

static void make_room(lists *counted, int count) {
    for (int i = 0; i < count; i++)
        counted->first[i + 1] += counted->first[i];
    counted->segments = allocate((size_t)counted->first[count], sizeof(int32_t));
}

void plain_prepare(const race_track *track, double comfort) {
    const int32_t count = (int32_t)track->border_count, ring = count / 2;
    const double reach = radius_of(footprint) + comfort, padding = 4 * HALF_WIDTH;
    grid.a = track->border;
    grid.b = allocate(track->border_count, sizeof *grid.b);
    segdist_point low = grid.a[0], high = low;
    for (int32_t i = 0; i < count; i++) {
        grid.b[i] = grid.a[i / ring * ring + (i + 1) % ring];
        low = (segdist_point){lesser(low.x, grid.a[i].x), lesser(low.y, grid.a[i].y)};
        high = (segdist_point){greater(high.x, grid.a[i].x), greater(high.y, grid.a[i].y)};
    }
    grid.low = (segdist_point){low.x - padding, low.y - padding};
    grid.columns = column_of(high.x + padding) + 1;
    grid.rows = row_of(high.y + padding) + 1;
    grid.cells = (lists){allocate((size_t)grid.columns * (size_t)grid.rows + 1, sizeof(int32_t)), NULL};
    for (int32_t i = 0; i < count; i++)
        enter_segment(i, reach);
    make_room(&grid.cells, grid.columns * grid.rows);
    for (int32_t i = 0; i < count; i++)
        enter_segment(i, reach);
}

void plain_release(void) {
    free(grid.b);
    free(grid.cells.first);
    free(grid.cells.segments);
}

static segdist_point turned_into(segdist_point axis, segdist_point v) {
    return (segdist_point){v.x * axis.x + v.y * axis.y, v.y * axis.x - v.x * axis.y};
}

static segdist_point seen_from(pose at, segdist_point p) {
    return turned_into(at.axis, (segdist_point){p.x - at.position.x, p.y - at.position.y});
}

static double squared_to_box(segdist_point half, double x, double y) {
    x = greater(fabs(x) - half.x, 0);
    y = greater(fabs(y) - half.y, 0);
    return x * x + y * y;
}

/* The squared distance, or INFINITY if an axis shows that it is over the limit. */
static double squared_to_segment(segdist_point a, segdist_point b, double limit) {
    const segdist_point m = {(a.x + b.x) / 2, (a.y + b.y) / 2}, d = {(b.x - a.x) / 2, (b.y - a.y) / 2};
    const double gap = greater(fabs(m.x) - fabs(d.x) - footprint.x, fabs(m.y) - fabs(d.y) - footprint.y);
    if (gap > limit)
        return INFINITY;
    if (gap <= 0 && fabs(m.x * d.y - m.y * d.x) <= footprint.x * fabs(d.y) + footprint.y * fabs(d.x))
        return 0;
    if (limit == 0)
        return INFINITY;
    double least = lesser(squared_to_box(footprint, a.x, a.y), squared_to_box(footprint, b.x, b.y));
    const double inverse = 1 / (d.x * d.x + d.y * d.y);
    for (int corner = 0; corner < 4; corner++) {
        const double x = (corner & 1 ? footprint.x : -footprint.x) - m.x;
        const double y = (corner & 2 ? footprint.y : -footprint.y) - m.y;
        const double t = lesser(greater((x * d.x + y * d.y) * inverse, -1), 1);
        least = lesser(least, (x - t * d.x) * (x - t * d.x) + (y - t * d.y) * (y - t * d.y));
    }
    return least;
}

/* The footprint is the margin nearer than the car. */
static double limit_for(const lattice_planner *plan) { return greater(plan->comfort - MARGIN, 0); }

static void note_pose(lattice_planner *plan, int i, int sample, double squared) {
    if (squared == 0)
        note_collision(plan, i, sample - 1);
    else if (squared < INFINITY)
        note_clearance(plan, i, sqrt(squared) + MARGIN);
}

void plain_check_borders(lattice_planner *plan, const simulation *world, int first) {
    const double limit = limit_for(plan);
    for (int i = 0; i < GROUP; i++) {
        for (int sample = 1; sample <= plan->free_samples[first + i]; sample++) {
            const pose at = plan->poses[i][sample];
            const int cell = row_of(at.position.y) * grid.columns + column_of(at.position.x);
            double least = INFINITY;
            for (int32_t k = grid.cells.first[cell]; k < grid.cells.first[cell + 1] && least > 0; k++) {
                const int32_t segment = grid.cells.segments[k];
                const double found =
                    squared_to_segment(seen_from(at, grid.a[segment]), seen_from(at, grid.b[segment]), limit);
                if (found < least && border_is_near(world->track, segment, world->moving.s))
                    least = found;
            }
            note_pose(plan, first + i, sample, least);
        }
    }
}

/* From the corners of a box at `centre` along `axis` to the box about the origin. */
static double squared_from_corners(segdist_point half, segdist_point centre, segdist_point axis,
                                   segdist_point to) {
    double least = INFINITY;
    for (int corner = 0; corner < 4; corner++) {
        const double x = corner & 1 ? half.x : -half.x, y = corner & 2 ? half.y : -half.y;
        least = lesser(least, squared_to_box(to, centre.x + x * axis.x - y * axis.y,
                                             centre.y + x * axis.y + y * axis.x));
    }
    return least;
}

static double squared_to_car(pose at, pose other, double limit) {
    const segdist_point there = seen_from(at, other.position), here = seen_from(other, at.position);
    const segdist_point axis = turned_into(at.axis, other.axis);
    const double c = fabs(axis.x), s = fabs(axis.y);
    const double gap = greater(greater(fabs(there.x) - footprint.x - (c * car.x + s * car.y),
                                       fabs(there.y) - footprint.y - (s * car.x + c * car.y)),
                               greater(fabs(here.x) - car.x - (c * footprint.x + s * footprint.y),
                                       fabs(here.y) - car.y - (s * footprint.x + c * footprint.y)));
    if (gap > limit)
        return INFINITY;
    if (gap <= 0)
        return 0;
    return lesser(squared_from_corners(car, there, axis, footprint),
                  squared_from_corners(footprint, here, (segdist_point){axis.x, -axis.y}, car));
}

/* The trajectories of a group are abreast, so each sample first picks the cars near them. */
void plain_check_cars(lattice_planner *plan, const simulation *world, int first) {
    const double limit = limit_for(plan), reach = radius_of(footprint) + radius_of(car) + limit;
    for (int sample = 1; sample <= SAMPLES; sample++) {
        pose nearby[CARS];
        int count = 0;
        for (int k = 0; k < CARS; k++) {
            const pose other = world->car_poses[k][sample];
            const segdist_point apart = seen_from(plan->poses[GROUP / 2][sample], other.position);
            if (radius_of(apart) <= reach + 2 * HALF_WIDTH)
                nearby[count++] = other;
        }
        for (int i = 0; i < GROUP && count > 0; i++) {
            if (sample > plan->free_samples[first + i])
                continue;
            const pose at = plan->poses[i][sample];
            double least = INFINITY;
            for (int k = 0; k < count && least > 0; k++) {
                const double x = nearby[k].position.x - at.position.x,
                             y = nearby[k].position.y - at.position.y;
                if (x * x + y * y <= reach * reach)
                    least = lesser(least, squared_to_car(at, nearby[k], limit));
            }
            note_pose(plan, first + i, sample, least);
        }
    }
}

/* Shortens the beams between the angles of a segment's ends. */
static void block_beams(const lattice_planner *plan, segdist_point a, segdist_point b, double ranges[BEAMS]) {
    const double area = a.x * b.y - a.y * b.x;
    const double from = atan2(a.y, a.x), to = from + atan2(area, a.x * b.x + a.y * b.y);
    for (int k = (int)ceil(lesser(from, to) * BEAMS / FULL_TURN); k <= greater(from, to) * BEAMS / FULL_TURN;
         k++) {
        const int beam = (k + BEAMS) % BEAMS;
        const segdist_point d = plan->beam_directions[beam];
        ranges[beam] = lesser(ranges[beam], area / (d.x * (b.y - a.y) - d.y * (b.x - a.x)));
    }
}

void plain_scan(lattice_planner *plan, const simulation *world) {
    double ranges[BEAMS];
    for (int i = 0; i < BEAMS; i++)
        ranges[i] = LIDAR_RANGE;
    const double reach = LIDAR_RANGE + HALF_WIDTH;
    for (int32_t i = 0; i < (int32_t)world->track->border_count; i++) {
        const segdist_point a = seen_from(world->vehicle, grid.a[i]);
        if (a.x * a.x + a.y * a.y < reach * reach && border_is_near(world->track, i, world->moving.s))
            block_beams(plan, a, seen_from(world->vehicle, grid.b[i]), ranges);
    }
    for (int i = 0; i < BEAMS; i++)
        note_range(plan, i, ranges[i]);
}
