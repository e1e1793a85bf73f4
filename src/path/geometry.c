/* Building a path's tree from its vertices, and finding the point at a given arc length. */
#include "path/geometry.h"

#include "segment/direction.h"
#include "segment/view.h"
#include "tree/sketch.h"

uint64_t segdist__geometry_size(uint32_t vertex_count) {
    return segdist__tree_size(vertex_count) + segdist__sketch_size(vertex_count) +
           (uint64_t)most_nodes_for(vertex_count) * sizeof(node_headings) +
           ((uint64_t)vertex_count + 1) * (sizeof(double) + sizeof(uint8_t));
}

/* Whether u . v is certainly positive, so that the turn from u to v is less than a right angle. The margin is
 * far above any rounding or underflow. A false "no" only costs a call of amend_at_vertex. */
static bool is_shallow_turn(segdist_point u, segdist_point v) {
    double x = u.x * v.x;
    double y = u.y * v.y;
    return x + y > fabs(y) * 0x1p-40 + 0x1p-900;
}

/* A path's slots, taken in runs of 2^shift. */
typedef struct slot_runs {
    const tree *tree;
    unsigned shift;
} slot_runs;

static segment_ends chord_of_run(const void *context, uint32_t position) {
    const slot_runs *r = context;
    return (segment_ends){tree_segment(r->tree, position << r->shift).a,
                          tree_segment(r->tree, ((position + 1) << r->shift) - 1).b};
}

/* Chooses the frame in which the tree's boxes are aligned. A box holds a run of consecutive segments, so even
 * short segments can make long slanting boxes, as in the rows of a field. So this tries the segments first,
 * then the chords of runs that are FANOUT times longer at each step, until some length calls for a turned
 * frame. */
static tree_frame frame_for(const tree *t) {
    tree_frame frame = PLAIN_FRAME;
    for (slot_runs r = {t, 0}; t->count >> r.shift > FANOUT && is_plain(&frame); r.shift += FANOUT_BITS)
        frame = segdist__choose_frame(chord_of_run, &r, t->count >> r.shift);
    return frame;
}

void segdist__geometry_trace(path_geometry *line, const segdist_points *vertices) {
    const segdist_points view = *vertices;
    const tree t = line->tree;
    const uint32_t vertex_count = (uint32_t)view.count;
    const uint32_t end = vertex_count + line->closed;
    char *sketch_memory = (char *)t.leaves + segdist__tree_size(vertex_count);
    line->headings = (void *)(sketch_memory + segdist__sketch_size(vertex_count));
    double *arc = line->arc = (void *)(line->headings + most_nodes_for(vertex_count));
    uint8_t *shallow_turn = line->shallow_turn = (void *)(arc + vertex_count + 1);

    uint32_t count = 0;
    arc[0] = 0;
    segment_ends s = {.b = view_point(&view, 0)};
    segdist_point previous = {0, 0};
    for (uint32_t next = 1; next < end; next++) {
        s = (segment_ends){s.b, view_point(&view, next < vertex_count ? next : 0)};
        if (UNLIKELY(same_point(s.a, s.b)))
            continue;
        segdist_point d = {s.b.x - s.a.x, s.b.y - s.a.y};
        shallow_turn[count] = is_shallow_turn(previous, d);
        previous = d;
        tree_put(&t, count++, s, (int32_t)next - 1, 0);
    }
    if (count == 0)
        tree_put(&t, count++, (segment_ends){view_point(&view, 0), view_point(&view, 0)}, 0, 0);
    shallow_turn[0] = shallow_turn[count] = false;
    segdist__tree_lay_out(&line->tree, count);
    /* Every segment starts where the one before it ends, so all are joined but the first, which is bit 0 of
     * leaf 0. */
    for (uint32_t number = 0; number < leaves_for(count); number++)
        line->tree.flags[number].joined = number > 0 ? UINT16_MAX : UINT16_MAX - 1;
    line->tree.frame = frame_for(&line->tree);
    segdist__tree_enclose(&line->tree, true);
    segdist__sketch_draw(&line->tree, sketch_memory, leaves_for(count));
    ASSERT(segdist__tree_is_valid(&line->tree, count));
}

uint32_t segdist__geometry_slot_at(const path_geometry *line, double s) {
    uint32_t slot = 0;
    for (uint32_t left = line->tree.count; left > 1; left -= left / 2)
        slot += line->arc[slot + left / 2] <= s ? left / 2 : 0;
    return slot;
}

double segdist__geometry_wrap(const path_geometry *line, double s) {
    if (s < 0 || s >= line->length)
        s = fmod(s, line->length);
    if (s < 0)
        s += line->length;
    return s < line->length ? s + 0.0 : 0;
}

/* Returns the coordinate at the distance `along` on a segment from a to b. Dividing first makes the slope
 * exactly 1 or -1 for a segment along an axis whose length is exact, so that only the sum rounds. */
static double coordinate_along(double a, double b, double along, double length) {
    return clamped(a + along * ((b - a) / length), lesser(a, b), greater(a, b)) + 0.0;
}

segdist_point segdist__geometry_point_at(const path_geometry *line, uint32_t slot, double s, double *t) {
    segment_ends ends = tree_segment(&line->tree, slot);
    double start = line->arc[slot];
    double end = line->arc[slot + 1];
    if (s <= start || s >= end) {
        bool at_end = s >= end && line->length > 0;
        *t = at_end;
        return at_end ? ends.b : ends.a;
    }
    *t = (s - start) / (end - start);
    return (segdist_point){coordinate_along(ends.a.x, ends.b.x, s - start, end - start),
                           coordinate_along(ends.a.y, ends.b.y, s - start, end - start)};
}

segdist_pose segdist__geometry_pose_at(const path_geometry *line, double s, double l) {
    if (line->closed && line->length > 0)
        s = segdist__geometry_wrap(line, s);
    double on_path = clamped(s, 0, line->length);
    double beyond = line->extended ? s - on_path : 0;
    double t;
    uint32_t slot = segdist__geometry_slot_at(line, s);
    segment_ends ends = tree_segment(&line->tree, slot);
    segdist_point base = segdist__geometry_point_at(line, slot, on_path, &t);
    segdist_point u = line->length > 0 ? segdist__direction(ends.a, ends.b) : (segdist_point){1, 0};
    return (segdist_pose){{base.x + (beyond * u.x - l * u.y) + 0.0, base.y + (beyond * u.y + l * u.x) + 0.0},
                          segdist__heading(ends.a, ends.b)};
}
