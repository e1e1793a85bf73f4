#include "shape_model.h"

#include "report.h"
#include "values.h"

#include <math.h>
#include <stdlib.h>

/* Skips the rational arithmetic where a rounding could not matter. */
static int side_of(segdist_point p, segdist_point a, segdist_point b) {
    const double left = (b.x - a.x) * (p.y - a.y), right = (b.y - a.y) * (p.x - a.x);
    if (fabs(left - right) > 1e-14 * (fabs(left) + fabs(right)) + 1e-300) {
        return left > right ? 1 : -1;
    }
    const size_t mark = exact_mark();
    const int side = oracle_side(p, a, b);
    exact_release(mark);
    return side;
}

/* For three points on a line. */
static bool is_past(segdist_point p, segdist_point a, segdist_point b) {
    return (a.x < b.x && b.x < p.x) || (a.x > b.x && b.x > p.x) || (a.y < b.y && b.y < p.y) ||
           (a.y > b.y && b.y > p.y) || (equal_points(a, b) && !equal_points(a, p));
}

/* Gift wrapping, anticlockwise from the leftmost point. Of equal points it takes the first. */
static size_t wrap_hull(const segdist_point *points, size_t count, int32_t *corners) {
    size_t first = 0, length = 0;
    for (size_t i = 1; i < count; i++) {
        if (points[i].x < points[first].x ||
            (points[i].x == points[first].x && points[i].y < points[first].y)) {
            first = i;
        }
    }
    size_t at = first;
    do {
        corners[length++] = (int32_t)at;
        size_t next = at;
        for (size_t i = 0; i < count; i++) {
            const int side = side_of(points[i], points[at], points[next]);
            next = side < 0 || (side == 0 && is_past(points[i], points[at], points[next])) ? i : next;
        }
        at = next;
    } while (at != first);
    return length;
}

shape_model *shape_model_create(const segdist_point *vertices, size_t count, uint32_t flags,
                                const segdist_options *options) {
    shape_model *model = NEW_ARRAY(shape_model, 1);
    model->flags = flags;
    model->count = model->corner_count = count;
    for (size_t i = 0; i < count; i++) {
        model->vertices[i] = vertices[i];
        model->corners[i] = (int32_t)i;
    }
    if (flags == SEGDIST_SHAPE_CONVEX) {
        model->corner_count = wrap_hull(vertices, count, model->corners);
    }
    const segdist_points view = segdist_points_interleaved(vertices, count);
    REQUIRE(segdist_shape_create(&view, flags, options, &model->shape) == SEGDIST_OK);
    return model;
}

void shape_model_destroy(shape_model *model) {
    segdist_shape_destroy(model->shape);
    free(model);
}

bool place_outline(const shape_model *model, segdist_point origin, segdist_point axis, outline *out) {
    segdist_point placed[MOST_MODEL_VERTICES];
    if (segdist_shape_place(model->shape, origin, axis, placed) != SEGDIST_OK) {
        return false;
    }
    out->count = model->corner_count;
    out->numbers = model->corners;
    out->solid = model->flags != SEGDIST_SHAPE_OPEN;
    out->convex = model->flags == SEGDIST_SHAPE_CONVEX;
    out->edge_count = out->solid || out->count == 1 ? out->count : out->count - 1;
    for (size_t i = 0; i <= out->count; i++) {
        out->points[i] = placed[model->corners[i < out->count ? i : 0]];
    }
    out->magnitude =
        fmax(largest_magnitude(placed, model->count), largest_magnitude(model->vertices, model->count));
    return true;
}

void segment_outline(segdist_point a, segdist_point b, outline *out) {
    out->points[0] = out->points[2] = a;
    out->points[1] = b;
    out->numbers = NULL;
    out->count = 2;
    out->edge_count = 1;
    out->solid = out->convex = false;
    out->magnitude = largest_magnitude(out->points, 2);
}

bool oracle_holds(const outline *o, segdist_point p) {
    bool inside = false;
    for (size_t i = 0; i < o->count && o->solid; i++) {
        const segdist_point a = o->points[i], b = o->points[i + 1];
        if ((a.y > p.y) != (b.y > p.y)) {
            inside ^= side_of(p, a, b) == (b.y > a.y ? 1 : -1);
        }
    }
    return inside;
}

static rough_distance rough_edge_distance(const outline *a, size_t i, const outline *b, size_t j) {
    return rough_pair_distance(a->points[i], a->points[i + 1], b->points[j], b->points[j + 1]);
}

static bool edges_cross(const segdist_point *u, const segdist_point *v) {
    return side_of(v[0], u[0], u[1]) * side_of(v[1], u[0], u[1]) < 0 &&
           side_of(u[0], v[0], v[1]) * side_of(u[1], v[0], v[1]) < 0;
}

exact oracle_outline_square(const outline *a, const outline *b, double enough) {
    if (oracle_holds(a, b->points[0]) || oracle_holds(b, a->points[0])) {
        return exact_of(0);
    }
    for (size_t i = 0; i < a->edge_count; i++) {
        for (size_t j = 0; j < b->edge_count; j++) {
            if (edges_cross(a->points + i, b->points + j)) {
                return exact_of(0);
            }
            enough = fmin(enough, rough_edge_distance(a, i, b, j).most);
        }
    }
    exact least = NULL;
    for (int way = 0; way < 2; way++) {
        const outline *from = way ? b : a, *to = way ? a : b;
        for (size_t k = 0; k < from->count * to->edge_count; k++) {
            const segdist_point p = from->points[k % from->count], *edge = to->points + k / from->count;
            if (rough_point_distance(p, edge[0], edge[1]).least <= enough) {
                exact square = oracle_closest(p, edge[0], edge[1]).distance_squared;
                least = least == NULL || exact_at_most(square, least) ? square : least;
            }
        }
    }
    return least != NULL && oracle_within(least, enough) ? least : NULL;
}

/* The greatest of the points' dot products with a direction, times a sign. */
static exact support(const outline *o, exact_point direction, double sign) {
    exact most = NULL;
    for (size_t i = 0; i < o->count; i++) {
        exact along = exact_dot(exact_point_of(xy(sign * o->points[i].x, sign * o->points[i].y)), direction);
        most = most == NULL || exact_at_most(most, along) ? along : most;
    }
    return most;
}

exact oracle_overlap(const outline *a, const outline *b, exact_point direction) {
    return exact_div(exact_add(support(b, direction, 1), support(a, direction, -1)),
                     exact_sqrt(exact_dot(direction, direction)));
}

exact oracle_depth(const outline *a, const outline *b) {
    exact least = NULL;
    for (int way = 0; way < 2; way++) {
        const outline *own = way ? b : a, *other = way ? a : b;
        int32_t corners[MOST_MODEL_VERTICES];
        const size_t count = wrap_hull(own->points, own->count, corners);
        for (size_t i = 0; i < count && count > 1; i++) {
            const segdist_point p = own->points[corners[i]], q = own->points[corners[(i + 1) % count]];
            exact overlap = oracle_overlap(
                own, other, exact_minus(exact_point_of(xy(-q.y, q.x)), exact_point_of(xy(-p.y, p.x))));
            least = least == NULL || exact_at_most(overlap, least) ? overlap : least;
        }
    }
    return least != NULL ? least : exact_of(0);
}

bool is_still_convex(const outline *o) {
    for (size_t i = 0; i < o->count; i++) {
        for (size_t j = 0; j < o->count; j++) {
            const bool is_end = j == i || j == (i + 1) % o->count;
            if (!is_end && side_of(o->points[j], o->points[i], o->points[i + 1]) <= 0) {
                return false;
            }
        }
    }
    return true;
}
