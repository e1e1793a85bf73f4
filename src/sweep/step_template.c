/* Finds the first contact of two outlines during a step, as the first approach of any piece of one to any
 * piece of the other.
 *
 * A segment, a rectangle or a small hull is one piece. Any other outline has a piece for each edge, and its
 * tree of boxes keeps most pairs from being tried: a box is a piece too, and its first approach is no later
 * than that of anything in it. The descent divides the larger of two parts, and enters the earliest of its
 * children first.
 *
 * This file also spends the allowance that sweep.h calls d. Against lateness, the margin is widened to cover
 * every rounding, and axes that are not quite of unit length. Earliness adds twice the tolerance, and a
 * quarter more for rounding the time down. With a magnitude of at most 4 M, all that is under 4.5e-6 (D +
 * margin) + 7.2e-13 M + e R / 2. */
#include "sweep/step_template.h"

#include "segment/direction.h"
#include "sweep/approach_template.h"

/* As shares of the magnitude. The longest path is under 5 magnitudes, and a pose on it errs by under 64u of
 * that path. The first is 1024u. The second keeps the tolerance above the noise in a gap. */
#define ROUNDING_SHARE 0x1p-43
#define NOISE_SHARE 0x1p-45

/* As a share of the margin and the shapes' longer sides, which are no more than their D. */
#define TOLERANCE_SHARE 2e-6

/* A smaller scene is treated as this large, so that the shares above are normal numbers. */
#define LEAST_MAGNITUDE 0x1p-960

/* Times are rounded down to a multiple of this, or of less in a fast step. It is far more than the error of a
 * collision that has converged, so targets that are truly met together nearly always get the same time, and
 * the lowest number wins. */
#define TIME_GRAIN 0x1p-28

/* Fitting a box to this many edges costs as much as a few rounds of advancement. */
enum { LONGEST_FITTED = 512 };

/* The `length` edges of an outline from `first`, as in its tree of boxes. */
typedef struct outline_part {
    uint32_t first, length;
} outline_part;

typedef struct outline_search {
    convex_piece pieces[BODIES]; /* Those last tried. A segment's never changes. */
    encounter encounter;
    const segdist_shape *shapes[BODIES]; /* The other is NULL for a segment. */
    double stretch;                      /* The own shape's vertices are multiplied by this. */
    double reach;
    approach first; /* Until something is found, its fraction is the limit of the search. */
    outline_part met[BODIES];
    bool has_met;
} outline_search;

INLINE outline_part whole_of(const segdist_shape *shape) {
    return (outline_part){0, shape && !is_one_piece(shape) ? shape->span : 1};
}

static upright_box box_of_part(const segdist_shape *shape, outline_part part) {
    if (part.length == shape->span)
        return (upright_box){{0, 0}, shape->half};
    return shape->runs[(shape->span + part.first) / part.length];
}

/* Makes a box whose x axis is `x`. Its centre is measured along that axis, from the centre of the shape's own
 * box. */
INLINE void make_box(const segdist_shape *shape, segdist_point x, upright_box b, convex_piece *out) {
    const segdist_point y = quarter_turn(x);
    const segdist_point centre = plus(shape->centre, turned_by(b.centre, x));
    const segdist_point rising = turned_by(b.half, x);
    const segdist_point falling = turned_by((segdist_point){b.half.x, -b.half.y}, x);
    set_lanes(out->corners, (segdist_point[]){minus(centre, rising), plus(centre, falling),
                                              plus(centre, rising), minus(centre, falling)});
    set_lanes(out->normals, (segdist_point[]){times(y, -1), x, y, times(x, -1)});
    out->count = 4;
}

/* The tree's boxes are upright, so around a slanting stretch they are as thick as it is long. A box along its
 * middle edge is far thinner, which lets two finely divided curves pass close to each other without trying
 * every pair of edges. */
static void make_fitted_box(const segdist_shape *shape, outline_part part, convex_piece *out) {
    const uint32_t last = fewer(part.first + part.length, shape->edge_count);
    const segdist_point direction = shape->vertices[(part.first + last) / 2].direction;
    const segdist_point back = {direction.x, -direction.y};
    const segdist_point end = turned_by(shape->vertices[last].own, back);
    box b = {end, end};
    for (uint32_t i = part.first; i < last; i++)
        b = box_with(b, turned_by(shape->vertices[i].own, back));
    make_box(shape, turned_by(direction, shape->axis),
             (upright_box){box_centre(b), times(minus(b.high, b.low), 0.5)}, out);
}

/* Makes the piece through `count` consecutive vertices. */
INLINE void make_polygon(const segdist_shape *shape, uint32_t first, uint32_t count, convex_piece *out) {
    segdist_point corners[PIECE_CORNERS], normals[PIECE_CORNERS];
    for (uint32_t i = 0, k = 0; i < PIECE_CORNERS; i++) {
        /* A segment's second side is its first, run backwards. */
        const bool is_back = count == 2 && k == 1;
        const shape_vertex *side = &shape->vertices[first + k - is_back];
        corners[i] = shape->vertices[first + k].given;
        normals[i] = times(quarter_turn(turned_by(side->direction, shape->axis)), is_back ? 1 : -1);
        k = k + 1 < count ? k + 1 : 0;
    }
    set_lanes(out->corners, corners);
    set_lanes(out->normals, normals);
    out->count = count;
}

static void make_piece(outline_search *s, unsigned body, outline_part part) {
    const segdist_shape *shape = s->shapes[body];
    convex_piece *out = &s->pieces[body];
    if (!shape)
        return;
    if (part.length > fewer(shape->span / 2, LONGEST_FITTED))
        make_box(shape, shape->axis, box_of_part(shape, part), out);
    else if (part.length > 1)
        make_fitted_box(shape, part, out);
    else if (shape->is_rectangle)
        make_box(shape, shape->axis, (upright_box){{0, 0}, shape->half}, out);
    else
        make_polygon(shape, part.first, is_one_piece(shape) ? shape->count : 2, out);
    for (unsigned v = 0; v < PIECE_VECTORS; v++)
        out->corners[v] = point_times(out->corners[v], wide_splat(s->stretch));
}

/* Keeps the approach of two final pieces if it is the first. If either is a box, returns a fraction before
 * which nothing in the two can be reported. Returns 1 if there is no more to do. */
OUT_OF_LINE double try_parts(outline_search *s, const outline_part parts[BODIES]) {
    COUNT(pairs, 1);
    make_piece(s, OWN, parts[OWN]);
    make_piece(s, OTHER, parts[OTHER]);
    const bool are_final = parts[OWN].length == 1 && parts[OTHER].length == 1;
    const double reach = s->reach + (are_final ? 0 : 3 * s->encounter.tolerance);
    approach found;
    if (!WIDE(first_approach)(&s->encounter, s->pieces, reach, s->first.fraction, &found))
        return 1;
    if (!are_final)
        return found.fraction;
    s->first = found;
    s->met[OWN] = parts[OWN];
    s->met[OTHER] = parts[OTHER];
    s->has_met = true;
    return 1;
}

static double size_of_part(const segdist_shape *shape, outline_part part) {
    if (part.length == 1)
        return -1;
    const segdist_point half = box_of_part(shape, part).half;
    return half.x + half.y;
}

/* Each call halves a part or splits it into edges, so the depth is at most that of the two trees together. */
// NOLINTNEXTLINE(misc-no-recursion)
static void descend(outline_search *s, outline_part own, outline_part other) {
    const unsigned body =
        size_of_part(s->shapes[OWN], own) >= size_of_part(s->shapes[OTHER], other) ? OWN : OTHER;
    outline_part parts[] = {own, other};
    const outline_part parent = parts[body];
    const uint32_t length = parent.length > SHORTEST_RUN ? parent.length / 2 : 1;
    const uint32_t end = fewer(parent.first + parent.length, s->shapes[body]->edge_count);
    double earliest[SHORTEST_RUN] = {1};
    uint32_t count = 0;
    for (parts[body].length = length; parts[body].first < end; parts[body].first += length)
        earliest[count++] = try_parts(s, parts);
    for (;;) {
        uint32_t next = 0;
        for (uint32_t i = 1; i < count; i++)
            next = earliest[i] < earliest[next] ? i : next;
        if (earliest[next] >= s->first.fraction)
            return;
        earliest[next] = 1;
        parts[body].first = parent.first + next * length;
        descend(s, parts[OWN], parts[OTHER]);
    }
}

INLINE bool search_outlines(outline_search *s, double until) {
    const outline_part wholes[] = {whole_of(s->shapes[OWN]), whole_of(s->shapes[OTHER])};
    s->first.fraction = until;
    s->has_met = false;
    if (try_parts(s, wholes) < 1)
        descend(s, wholes[OWN], wholes[OTHER]);
    return s->has_met;
}

/* The shape stays within 3 magnitudes of where it starts. The coordinates of a segment that reaches much
 * farther would round by more than the margin allows for, so it is cut short, on a line whose offset is
 * accurate. Returns false if all of it is too far to matter, since its distance in magnitudes might then
 * overflow. */
INLINE bool make_segment(segment_ends s, segdist_point origin, double magnitude, convex_piece *out) {
    out->count = same_point(s.a, s.b) ? 1 : 2;
    const segdist_point along = out->count == 1 ? (segdist_point){1, 0} : segdist__direction(s.a, s.b);
    const segdist_point left = quarter_turn(along), right = times(left, -1);
    segdist_point ends[] = {minus(s.a, origin), minus(s.b, origin)};
    if (UNLIKELY(greater(largest_coordinate(ends[0]), largest_coordinate(ends[1])) > 8 * magnitude)) {
        const double most = 4 * magnitude;
        if (SINGLE(distance)(origin, s.a, s.b) > most)
            return false;
        segdist_line_relation start;
        SINGLE(relate)(origin, s.a, s.b, &start);
        for (unsigned i = 0; i < 2; i++)
            ends[i] =
                plus(times(along, clamped(dot(ends[i], along), -most, most)), times(right, start.offset));
    }
    set_lanes(out->corners, (segdist_point[]){ends[0], ends[1], ends[0], ends[1]});
    set_lanes(out->normals, (segdist_point[]){right, left, right, left});
    return true;
}

INLINE double magnitude_of(const moving_shape *m) { return m->motion.magnitude + m->shape->size; }
INLINE double longer_side_of(const segdist_shape *shape) { return 2 * largest_coordinate(shape->half); }

INLINE double speed_of(const moving_shape *m) {
    return fabs(m->motion.velocity.x) + fabs(m->motion.velocity.y) + fabs(m->motion.turn) * m->shape->size;
}

/* Returns how far a vertex that an axis as given places may be from where the normalised axis puts it. The
 * excess of an axis from a sine and cosine in doubles is among the roundings. */
INLINE double stretch_of(const moving_shape *m) {
    if (LIKELY(m->motion.excess < 0x1p-48))
        return 0;
    const segdist_shape *shape = m->shape;
    const double to_centre = dot(shape->centre, segdist__direction((segdist_point){0, 0}, shape->centre));
    return m->motion.excess * 0.500001 * (to_centre + shape->half.x + shape->half.y);
}

/* Prepares to search against another shape, or if that is NULL against a segment. Returns the magnitude. */
INLINE double start_search(outline_search *s, const moving_shape *own, const moving_shape *other,
                           double margin) {
    const double magnitude =
        greater(magnitude_of(own), other ? magnitude_of(other) : 0) + margin + LEAST_MAGNITUDE;
    const double sides = longer_side_of(own->shape) + (other ? longer_side_of(other->shape) : 0);
    s->encounter = (encounter){{&own->motion, other ? &other->motion : NULL},
                               other ? minus(other->motion.start.origin, own->motion.start.origin)
                                     : (segdist_point){0, 0},
                               speed_of(own) + (other ? speed_of(other) : 0),
                               TOLERANCE_SHARE * (sides + margin) + NOISE_SHARE * magnitude,
                               1 / magnitude};
    s->shapes[OWN] = own->shape;
    s->shapes[OTHER] = other ? other->shape : NULL;
    s->stretch = 1;
    s->reach = margin + ROUNDING_SHARE * magnitude + stretch_of(own) + (other ? stretch_of(other) : 0);
    return magnitude;
}

/* Returns the step plus the fraction, rounded down to the grain, and never up. */
INLINE double time_of(const encounter *e, uint32_t step, double fraction) {
    double grain = TIME_GRAIN;
    while (grain * e->speed > e->tolerance / 4)
        grain /= 16;
    const double ulp = step > 0 ? 0x1p-52 * (1U << highest_bit(step)) : 0;
    grain = greater(grain, ulp);
    return step + (double)(int64_t)(fraction / grain) * grain;
}

static bool find_contact(outline_search *s, const moving_shape *own, const segment_ends *segment,
                         double latest, segdist_collision *out) {
    /* A later fraction than this is later than `latest` even when it has been rounded down. */
    const double until = lesser(latest - own->step + TIME_GRAIN + own->step * 0x1p-52, 1);
    if (!search_outlines(s, until))
        return false;
    out->time = time_of(&s->encounter, own->step, s->first.fraction);
    out->normal = plus(s->first.normal, (segdist_point){0, 0});
    s->first.fraction = out->time - own->step;
    for (unsigned body = OWN; body < BODIES; body++)
        if (whole_of(s->shapes[body]).length > 1)
            make_piece(s, body, s->met[body]);
    out->point = WIDE(nearest_on_other)(&s->encounter, s->pieces, &s->first, segment);
    return true;
}

bool WIDE(step_to_segment)(const moving_shape *own, segment_ends segment, double margin, double latest,
                           segdist_collision *out) {
    outline_search s;
    const double magnitude = start_search(&s, own, NULL, margin);
    return make_segment(segment, own->motion.start.origin, magnitude, &s.pieces[OTHER]) &&
           find_contact(&s, own, &segment, latest, out);
}

bool WIDE(step_to_shape)(const moving_shape *own, const moving_shape *other, double margin, double latest,
                         segdist_collision *out) {
    outline_search s;
    start_search(&s, own, other, margin);
    return find_contact(&s, own, NULL, latest, out);
}

/* Without a turn there is no acceleration to bound, so even a tolerance near the roundings takes few rounds.
 */
bool WIDE(slides_within)(const moving_shape *own, segdist_point axis, segment_ends segment, double reach,
                         double magnitude) {
    outline_search s;
    if (!make_segment(segment, own->motion.start.origin, start_search(&s, own, NULL, reach),
                      &s.pieces[OTHER]))
        return false;
    s.encounter.tolerance = NOISE_SHARE * (magnitude + LEAST_MAGNITUDE);
    s.stretch = dot(axis, own->motion.start.axis);
    s.reach = reach;
    return search_outlines(&s, 1);
}
