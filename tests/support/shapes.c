#include "shapes.h"

#include "hard_input.h"
#include "values.h"

#include <math.h>
#include <stdlib.h>

static segdist_point draw_near(source *from, segdist_point center, double reach) {
    const double x = center.x + draw_real(from, -reach, reach);
    return xy(x, center.y + draw_real(from, -reach, reach));
}

segdist_point *make_route(source *from, size_t count) {
    segdist_point *route = NEW_ARRAY(segdist_point, count);
    segdist_point place = {587113.382, 4141575.814};
    double heading = 0;
    for (size_t i = 0; i < count; i++) {
        route[i] = place;
        heading += draw_real(from, -0.3, 0.3);
        const double step = draw_one_in(from, 50) ? 0 : draw_real(from, 0.5, 1.5);
        place = xy(place.x + step * cos(heading), place.y + step * sin(heading));
    }
    return route;
}

static segdist_point on_circle(size_t i, size_t count) {
    const double angle = 2 * PI * (double)(i % count) / (double)count;
    return xy(1000 * cos(angle), 1000 * sin(angle));
}

static void make_segment(source *from, shape kind, const segdist_point *route, size_t i, size_t count,
                         segdist_point ends[2]) {
    const double side = floor(sqrt((double)count / 2)) + 1;
    const double n = (double)i;
    switch (kind) {
    case SCATTERED:
        ends[0] = draw_near(from, xy(0, 0), 10 * side);
        ends[1] = draw_near(from, ends[0], 10);
        break;
    case GRID:
        ends[0] = xy(fmod(floor(n / 2), side), floor(n / 2 / side));
        ends[1] = i % 2 ? xy(ends[0].x + 1, ends[0].y) : xy(ends[0].x, ends[0].y + 1);
        break;
    case TWINS: {
        const size_t first = draw_below(from, count / 4 + 1);
        ends[i % 2] = route[first];
        ends[1 - i % 2] = route[first + 1];
        break;
    }
    case IDENTICAL:
    case SINGLE_POINT:
        ends[0] = xy(0.1, 0.7);
        ends[1] = kind == IDENTICAL ? xy(30.3, 17.9) : ends[0];
        break;
    case STAR:
        ends[0] = on_circle(i, count);
        ends[1] = xy(-ends[0].x, -ends[0].y);
        break;
    case LONG_DIAGONALS:
        ends[0] = xy(n / 100, 0);
        ends[1] = xy(n / 100 + 1e5, 1e5);
        break;
    case EXPONENTIAL:
        ends[0] = xy(exp2(-1074 + 1405 * n / (double)count), 0);
        ends[1] = xy(ends[0].x, ends[0].x);
        break;
    case CIRCLE:
        ends[0] = on_circle(i, count);
        ends[1] = on_circle(i + 1, count);
        break;
    default:
        ends[0] = route[i];
        ends[1] = kind == OUTLIER && i == count / 2 ? xy(1e30, 1e30) : route[i + 1];
    }
}

segdist_point *make_shape(source *from, shape kind, size_t count) {
    segdist_point *route = make_route(from, count + 1);
    segdist_point *ends = NEW_ARRAY(segdist_point, 2 * count);
    for (size_t i = 0; i < count; i++) {
        make_segment(from, kind, route, i, count, &ends[2 * i]);
    }
    free(route);
    return ends;
}

segdist_point *make_queries(source *from, query_order order, const segdist_point *near, size_t near_count,
                            size_t count) {
    segdist_point *queries = NEW_ARRAY(segdist_point, count);
    for (size_t i = 0; i < count; i++) {
        const size_t anchor = order == CLUSTERED ? draw_below(from, 3) * near_count / 3
                                                 : (size_t)((double)i / (double)count * (double)near_count);
        double reach = order == CLUSTERED ? 1e-3 : 3;
        if (order == SPARSE) {
            reach = pow(10, i == count / 2 ? 30 : draw_integer(from, 1, 6));
        }
        queries[i] = draw_one_in(from, 20) ? near[anchor] : draw_near(from, near[anchor], reach);
    }
    if (order != ORDERED) {
        shuffle_points(from, queries, count);
    }
    return queries;
}
