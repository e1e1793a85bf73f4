/* The recipes of guide/editor.md for a drawing, as that page gives them. Include this in one source file. */
#include <segdist/segdist.h>

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_STROKE_VERTICES = 1024 }; /* Cut a longer stroke into several. */

typedef struct stroke {
    segdist_point *vertices;
    int32_t count; /* 2 or more, or 0 once it is removed. A dot repeats its vertex. */
    double half_width;
    int32_t layer;  /* A higher layer is on top, and within a layer a higher number. */
    bool is_filled; /* If so, its last vertex repeats its first. */
} stroke;

/* Stroke k is line k of the index, and its segment i has the number k * MOST_STROKE_VERTICES + i. */
typedef struct drawing {
    segdist_index *index;
    stroke *strokes;
    int32_t count, capacity; /* The capacity is at most 2^21. */
    double half_width;       /* No stroke has a greater one. */
    double fill_width;       /* No filled stroke spans more than this in x. */
} drawing;

const segdist_point *ends_of(const drawing *d, int32_t segment) {
    return &d->strokes[segment / MOST_STROKE_VERTICES].vertices[segment % MOST_STROKE_VERTICES];
}

/* Call this for a new stroke, and again whenever its vertices or its width have changed. */
segdist_status put_stroke(drawing *d, int32_t line) {
    const stroke *s = &d->strokes[line];
    segdist_status status = SEGDIST_OK;
    d->half_width = fmax(d->half_width, s->half_width);
    for (int32_t i = 0; i + 1 < s->count && status == SEGDIST_OK; i++) {
        status = segdist_index_put(d->index, line * MOST_STROKE_VERTICES + i, line, s->vertices[i],
                                   s->vertices[i + 1]);
        if (s->is_filled)
            d->fill_width = fmax(d->fill_width, 2 * fabs(s->vertices[i].x - s->vertices[0].x));
    }
    /* A stroke that has shrunk leaves segments past its end. */
    for (int32_t i = s->count - 1; i >= 0; i++)
        if (segdist_index_remove(d->index, line * MOST_STROKE_VERTICES + i) != SEGDIST_OK)
            break;
    return status;
}

/* Adds a copy of a stroke. */
segdist_status add_stroke(drawing *d, stroke s) {
    if (d->count == d->capacity || s.count < 2 || s.count > MOST_STROKE_VERTICES)
        return SEGDIST_ERROR_ARGUMENT;
    segdist_point *copy = malloc((size_t)s.count * sizeof *copy);
    if (!copy)
        return SEGDIST_ERROR_NO_MEMORY;
    s.vertices = memcpy(copy, s.vertices, (size_t)s.count * sizeof *copy);
    d->strokes[d->count++] = s;
    return put_stroke(d, d->count - 1);
}

void remove_stroke(drawing *d, int32_t line) {
    stroke *s = &d->strokes[line];
    for (int32_t i = 0; i + 1 < s->count; i++)
        segdist_index_remove(d->index, line * MOST_STROKE_VERTICES + i);
    free(s->vertices);
    *s = (stroke){0};
}

typedef struct picking {
    const drawing *d;
    segdist_point cursor;
    double slack;
    int32_t top; /* The topmost stroke found so far, or -1. */
} picking;

bool is_above(const drawing *d, int32_t line, int32_t other) {
    if (other < 0 || d->strokes[line].layer == d->strokes[other].layer)
        return line > other;
    return d->strokes[line].layer > d->strokes[other].layer;
}

static int32_t has_ink_higher_up(void *context, size_t query, int32_t segment, int32_t line) {
    (void)query;
    const picking *p = context;
    const segdist_point *ends = ends_of(p->d, segment);
    return is_above(p->d, line, p->top) &&
           segdist_on_segment(p->cursor, ends[0], ends[1], p->d->strokes[line].half_width + p->slack) == 1;
}

/* Returns the topmost stroke whose ink is within `slack` of the cursor, or -1. */
int32_t pick_stroke(const drawing *d, segdist_point cursor, double slack) {
    picking p = {d, cursor, slack, -1};
    const segdist_search higher = {sizeof higher, 0, has_ink_higher_up, &p};
    segdist_hit hit;
    while (segdist_index_search(d->index, cursor, d->half_width + slack, 1, &higher, &hit) == SEGDIST_OK)
        p.top = hit.line;
    return p.top;
}

/* Applies the even-odd rule to a ray from p to the right. A vertex at p's height counts as below it. */
static bool fill_holds(const stroke *s, segdist_point p) {
    bool is_inside = false;
    for (const segdist_point *v = s->vertices; v + 1 < s->vertices + s->count; v++)
        if ((v[0].y > p.y) != (v[1].y > p.y))
            is_inside ^=
                segdist_side(p, v[0], v[1]) == (v[1].y > p.y ? SEGDIST_SIDE_LEFT : SEGDIST_SIDE_RIGHT);
    return is_inside;
}

static int32_t has_fill_higher_up(void *context, size_t query, int32_t segment, int32_t line) {
    (void)query, (void)segment;
    const picking *p = context;
    return p->d->strokes[line].is_filled && is_above(p->d, line, p->top) &&
           fill_holds(&p->d->strokes[line], p->cursor);
}

/* Returns the topmost stroke that has ink within `slack` of the cursor or a fill under it, or -1. */
int32_t pick_stroke_or_fill(const drawing *d, segdist_point cursor, double slack) {
    picking p = {d, cursor, slack, pick_stroke(d, cursor, slack)};
    const segdist_search higher = {sizeof higher, SEGDIST_SEARCH_ANY, has_fill_higher_up, &p};
    const segdist_point beyond = {cursor.x + 2 * d->fill_width, cursor.y};
    segdist_impact hit;
    while (segdist_index_cast(d->index, cursor, beyond, 0, &higher, &hit) == SEGDIST_OK)
        p.top = hit.line;
    return p.top;
}

/* Sets selected[line] to `value` for each stroke that meets a shape. */
static segdist_status mark_strokes(const drawing *d, const segdist_points *vertices, uint32_t flags,
                                   bool value, segdist_item *found, bool *selected) {
    segdist_shape *outline = NULL;
    size_t count = 0;
    segdist_status status = segdist_shape_create(vertices, flags, NULL, &outline);
    if (status == SEGDIST_OK)
        status = segdist_index_select(d->index, outline, 0, NULL, segdist_index_segment_count(d->index),
                                      found, &count);
    for (size_t i = 0; i < count; i++)
        selected[found[i].line] = value;
    segdist_shape_destroy(outline);
    return status < 0 ? status : SEGDIST_OK;
}

/* Selects the strokes that touch a lasso, or only those wholly inside it. The ring's last vertex repeats its
 * first. `found` has room for all the index's segments, and `selected` for all the strokes. */
segdist_status select_by_lasso(const drawing *d, const segdist_point *ring, size_t count, bool wholly,
                               segdist_item *found, bool *selected) {
    const segdist_points vertices = segdist_points_interleaved(ring, count);
    memset(selected, 0, (size_t)d->count * sizeof *selected);
    const segdist_status status = mark_strokes(d, &vertices, 0, true, found, selected);
    return status == SEGDIST_OK && wholly
               ? mark_strokes(d, &vertices, SEGDIST_SHAPE_OPEN, false, found, selected)
               : status;
}

typedef struct eraser {
    drawing *d;
    segdist_point from, to;
    double radius;
    int32_t first_new; /* Strokes from this number on are what the eraser has left. */
} eraser;

static int32_t is_rubbed(void *context, size_t query, int32_t segment, int32_t line) {
    (void)query;
    const eraser *e = context;
    const segdist_point *ends = ends_of(e->d, segment);
    return line < e->first_new && !e->d->strokes[line].is_filled &&
           segdist_pair_within(ends[0], ends[1], e->from, e->to,
                               e->radius + e->d->strokes[line].half_width) == 1;
}

static segdist_point point_at(const segdist_point ends[2], double t) {
    return (segdist_point){ends[0].x + t * (ends[1].x - ends[0].x), ends[0].y + t * (ends[1].y - ends[0].y)};
}

/* Adds each run of a stroke that the eraser misses as a stroke of its own. */
static segdist_status add_remains(const eraser *e, stroke old) {
    segdist_point run[MOST_STROKE_VERTICES] = {old.vertices[0]};
    stroke piece = {run, 1, old.half_width, old.layer, false};
    segdist_status status = SEGDIST_OK;
    for (const segdist_point *v = old.vertices; v + 1 < old.vertices + old.count && status == SEGDIST_OK;
         v++) {
        double t[2];
        if (segdist_pair_clip(v[0], v[1], e->from, e->to, e->radius + old.half_width, t) == SEGDIST_OK) {
            if (t[0] > 0) {
                run[piece.count++] = point_at(v, t[0]);
                status = add_stroke(e->d, piece);
            }
            run[0] = point_at(v, t[1]);
            piece.count = t[1] < 1;
        }
        if (piece.count > 0)
            run[piece.count++] = v[1];
    }
    return status == SEGDIST_OK && piece.count > 1 ? add_stroke(e->d, piece) : status;
}

/* Rubs out all the ink that a disc passes over, but leaves filled strokes. Call it for each move of the
 * pointer. */
segdist_status erase(drawing *d, segdist_point from, segdist_point to, double radius) {
    eraser e = {d, from, to, radius, d->count};
    const segdist_search rubbed = {sizeof rubbed, SEGDIST_SEARCH_ANY, is_rubbed, &e};
    for (;;) {
        segdist_impact hit;
        segdist_status status = segdist_index_cast(d->index, from, to, radius + d->half_width, &rubbed, &hit);
        if (status == SEGDIST_OK)
            status = add_remains(&e, d->strokes[hit.line]);
        if (status != SEGDIST_OK)
            return status < 0 ? status : SEGDIST_OK;
        remove_stroke(d, hit.line);
    }
}

/* A later kind is preferred to an earlier one. */
typedef enum snap_kind { NO_SNAP, TO_NEAREST, TO_CROSSING, TO_END } snap_kind;

typedef struct snap {
    snap_kind kind;
    segdist_point point;
    double distance;
} snap;

static void offer_snap(snap *best, snap_kind kind, segdist_point p, segdist_point cursor, double radius) {
    const double distance = hypot(p.x - cursor.x, p.y - cursor.y);
    if (distance <= radius && (kind > best->kind || (kind == best->kind && distance < best->distance)))
        *best = (snap){kind, p, distance};
}

static int32_t is_not_dragged(void *dragged, size_t query, int32_t segment, int32_t line) {
    (void)query, (void)segment;
    return line != *(const int32_t *)dragged;
}

/* Snaps the cursor to something within `radius`, other than the stroke `dragged`, which may be -1. */
snap snap_cursor(const drawing *d, segdist_point cursor, double radius, int32_t dragged) {
    enum { MOST_NEAR = 64 };
    const segdist_search others = {sizeof others, 0, is_not_dragged, &dragged};
    segdist_hit near[MOST_NEAR];
    if (segdist_index_search(d->index, cursor, radius, MOST_NEAR, &others, near) != SEGDIST_OK)
        return (snap){NO_SNAP, cursor, 0};
    snap best = {TO_NEAREST, near[0].point, near[0].distance};
    for (int i = 0; i < MOST_NEAR && near[i].segment >= 0; i++) {
        const stroke *s = &d->strokes[near[i].line];
        offer_snap(&best, TO_END, s->vertices[0], cursor, radius);
        offer_snap(&best, TO_END, s->vertices[s->count - 1], cursor, radius);
        for (int j = 0; j < i; j++) {
            const segdist_point *u = ends_of(d, near[i].segment);
            const segdist_point *v = ends_of(d, near[j].segment);
            segdist_point shared[2];
            /* Neighbours in a stroke share a vertex, which is no crossing. */
            if (abs(near[i].segment - near[j].segment) > 1 &&
                segdist_pair_intersection(u[0], u[1], v[0], v[1], shared) == SEGDIST_OK)
                offer_snap(&best, TO_CROSSING, shared[0], cursor, radius);
        }
    }
    return best;
}

/* Returns how many equal steps of angle keep an arc within `error`. An ellipse gives its greater radius. */
int32_t steps_for_arc(double radius, double angle, double error) {
    return (int32_t)fmax(1, ceil(fabs(angle) * sqrt(radius / (8 * error))));
}

/* Returns how many equal steps of t keep a Bézier curve within `error`. It has degree + 1 control points. */
int32_t steps_for_bezier(const segdist_point *control, int degree, double error) {
    double bend = 0;
    for (const segdist_point *p = control; p + 2 <= control + degree; p++)
        bend = fmax(bend, hypot(p[0].x - 2 * p[1].x + p[2].x, p[0].y - 2 * p[1].y + p[2].y));
    return (int32_t)fmax(1, ceil(sqrt(degree * (degree - 1) * bend / (8 * error))));
}

/* Moves a disc until it is clear of both the walls and the things that move. Returns false, and leaves it
 * where it is, if it is wedged or the input is bad. */
bool push_disc_out(const segdist_index *walls, const segdist_index *movers, segdist_point *at,
                   double radius) {
    segdist_point p = *at;
    for (int push = 0; push < 64; push++) {
        segdist_hit wall;
        segdist_hit mover;
        if (segdist_index_nearest(walls, p, radius, &wall) < 0 ||
            segdist_index_nearest(movers, p, radius, &mover) < 0)
            return false;
        const segdist_hit deepest = wall.distance < mover.distance ? wall : mover;
        if (deepest.distance == INFINITY) {
            *at = p;
            return true;
        }
        /* Each push goes a little farther past touching than the last, so that in a corner they come to an
         * end. */
        const double depth = radius * (1 + 1e-6 * (1 + push * push)) - deepest.distance;
        /* One that is shorter than the distance to everything cannot take the centre through anything. */
        if (depth >= deepest.distance)
            return false;
        p.x += (p.x - deepest.point.x) * depth / deepest.distance;
        p.y += (p.y - deepest.point.y) * depth / deepest.distance;
    }
    return false;
}
