/* Building a curve from a solved spline: its layout in memory, its pieces with their bounds, and its arc
 * lengths. */
#include "frame/curve.h"

#include <float.h>

#include "frame/spline.h"
#include "platform/options.h"
#include "segment/arc_length.h"

_Static_assert(sizeof(piece) == 4 * (size_t)CACHE_LINE,
               "a piece is four cache lines, of which frame_at reads three");

static uint64_t whole_lines(uint64_t size) { return (size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE; }
static uint64_t bucket_count(uint32_t count) { return (uint64_t)count * BUCKETS_PER_PIECE; }

uint64_t segdist__curve_size(uint32_t vertex_count) {
    const uint64_t count = vertex_count;
    const uint64_t padded = (uint64_t)leaves_for(vertex_count) * LEAF_SIZE;
    return whole_lines(segdist__geometry_size(vertex_count)) + (count + 1) * sizeof(piece) +
           whole_lines((padded + count + 2 * (uint64_t)blocks_for(vertex_count)) * sizeof(double) +
                       (count + 1) * sizeof(uint64_t) + (bucket_count(vertex_count) + 2) * sizeof(uint32_t));
}

static void lay_out(curve *line, uint32_t vertex_count) {
    line->pieces =
        (void *)((char *)line->chords.tree.leaves + whole_lines(segdist__geometry_size(vertex_count)));
    line->stray = (void *)(line->pieces + vertex_count + 1);
    line->curvature = line->stray + (size_t)leaves_for(vertex_count) * LEAF_SIZE;
    line->block_curvature = line->curvature + vertex_count;
    line->clearance = line->block_curvature + blocks_for(vertex_count);
    line->turning = (void *)(line->clearance + blocks_for(vertex_count));
    line->buckets = (void *)(line->turning + vertex_count + 1);
}

/* An upper bound, in chords, on how far a piece is from its chord. At u, the piece is u (1 - u) (c + d + u d)
 * away from the chord's point at u. The first factor is at most 1 / 4, and the second is longest at an end.
 * The margin covers the roundings of any distance that is measured to the piece. */
static double most_stray(cubic q) {
    const segdist_point at_start = moved(q.c, 1, q.d);
    const segdist_point at_end = moved(q.c, 2, q.d);
    return sqrt(greater(dot(at_start, at_start), dot(at_end, at_end))) / 4 + 0x1p-40;
}

/* An upper bound on the magnitude of a piece's curvature |v x a| / |v|^3, in chords. The numerator is the
 * quadratic 2 b x c + 6 u b x d + 6 u^2 c x d, which is bounded by its three control points. */
static double most_curvature(cubic q) {
    const double first = 2 * cross(q.b, q.c);
    const double rise = 3 * cross(q.b, q.d);
    const double last = first + 2 * rise + 6 * cross(q.c, q.d);
    const double speed = greater(least_advance(q), LEAST_SPEED);
    return greater(greater(fabs(first), fabs(first + rise)), fabs(last)) / (speed * speed * speed);
}

/* Makes the tree's boxes hold the pieces as well as their chords. Each leaf's box is widened by the greatest
 * stray of its pieces, plus a margin for rounding the sum, and the boxes above are then recomputed. */
static void enclose_pieces(tree *t, const double *stray) {
    if (t->height == 0)
        return;
    uint32_t children = leaves_for(t->count);
    for (uint32_t number = 0; number < children; number++) {
        double most = 0;
        for (uint32_t slot = number * LEAF_SIZE; slot < (number + 1) * LEAF_SIZE; slot++)
            most = greater(most, stray[slot]);
        const box b = child_box(t->levels[0], number);
        const double margin =
            most * t->frame.scale + (greater(-b.low.x, b.high.x) + greater(-b.low.y, b.high.y)) * 0x1p-50;
        set_child_box(t->levels[0], number,
                      (box){{b.low.x - margin, b.low.y - margin}, {b.high.x + margin, b.high.y + margin}});
    }
    for (unsigned level = 1; level < t->height; level++) {
        children = parents_for(children);
        for (uint32_t child = 0; child < children; child++)
            set_child_box(t->levels[level], child, segdist__node_box(&t->levels[level - 1][child]));
    }
    segdist__tree_measure(t);
}

void segdist__curve_trace(curve *line, const spline *solved) {
    const knot *k = solved->knots;
    const uint32_t count = solved->piece_count;
    const uint32_t vertex_count = count + !solved->closed;
    segdist__geometry_trace(
        &line->chords, &(segdist_points){&k->point.x, &k->point.y, vertex_count, sizeof *k, SEGDIST_F64, 0});
    ASSERT(piece_count(line) == count);
    lay_out(line, vertex_count);
    line->most_stray = 0;
    arc_length chords = {0, 0, 0};
    for (uint32_t i = 0; i < count; i++) {
        piece *p = &line->pieces[i];
        const cubic q = k[i].shape;
        p->a = k[i].point;
        p->b = q.b;
        p->c = q.c;
        p->d = q.d;
        p->segment = k[i].name;
        const double step = magnified_length(minus(k[i + 1].point, k[i].point));
        p->chord = step * (1 / MAGNIFIED);
        /* The chords' total stands in for the length until segdist__curve_measure, as fit_arcs needs one. */
        line->chords.length = add_step(&chords, step);
        p->inverse_chord = 1 / greater(p->chord, 0x1p-1023);
        line->stray[i] = most_stray(q) * p->chord + 4 * DBL_TRUE_MIN;
        line->most_stray = greater(line->most_stray, line->stray[i]);
        line->curvature[i] = lesser(most_curvature(q) / p->chord, DBL_MAX);
        double *in_block = &line->block_curvature[i / BLOCK_SIZE];
        *in_block = greater(i % BLOCK_SIZE != 0 ? *in_block : 0, line->curvature[i]);
    }
    for (uint32_t spare = count; spare % LEAF_SIZE != 0; spare++)
        line->stray[spare] = 0;
    const piece *last = &line->pieces[count - 1];
    line->pieces[count] =
        (piece){.a = k[count].point,
                .b = solved->closed ? line->pieces[0].b : moved(moved(last->b, 2, last->c), 3, last->d)};
    enclose_pieces(&line->chords.tree, line->stray);
}

/* A piece's share of `turning`. A curvature that was capped at DBL_MAX is no bound, and counts as the most.
 */
static uint64_t turning_of(double curvature, double length) {
    const double angle = curvature < DBL_MAX ? lesser(curvature * length, 2) : 2;
    return (uint64_t)(int64_t)(angle * (1 / TURN_UNIT)) + 1;
}

void segdist__curve_measure(curve *line) {
    const uint32_t count = piece_count(line);
    double *arc = line->chords.arc;
    arc_length so_far = {0, 0, 0};
    line->turning[0] = 0;
    for (uint32_t i = 0; i < count; i++) {
        piece *p = &line->pieces[i];
        /* s must strictly increase. Only a subnormal length could leave the rounded sum unchanged. */
        arc[i + 1] = greater(add_step(&so_far, magnified_length((segdist_point){p->length * p->chord, 0})),
                             arc[i] + DBL_TRUE_MIN);
        p->start = arc[i];
        p->length = arc[i + 1] - arc[i];
        line->turning[i + 1] = line->turning[i] + turning_of(line->curvature[i], p->length);
    }
    line->chords.length = arc[count];

    line->buckets_per_length = lesser((double)bucket_count(count) / arc[count], DBL_MAX);
    size_t next = 0;
    for (uint32_t i = 0; i < count; i++)
        for (const size_t last = bucket_of(line, arc[i + 1]); next <= last; next++)
            line->buckets[next] = i;
    ASSERT(next <= bucket_count(count) + 1);
    line->buckets[next] = count - 1;
}
