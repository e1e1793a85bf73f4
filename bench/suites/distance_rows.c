#include "suites/distance_rows.h"

#include "baselines/plain.h"
#include "harness/support.h"
#include "harness/timer.h"

#include <math.h>
#include <stdlib.h>

/* Inlined into each caller, where `distance` becomes a direct call as in a user's loop. */
static inline __attribute__((always_inline)) void
for_each_triple(const triples *input, double *out,
                double (*distance)(segdist_point, segdist_point, segdist_point)) {
    const triples local = *input;
    const size_t point_step = local.point_count > 1;
    const size_t segment_step = local.segment_count > 1;
    for (size_t i = 0, point = 0, segment = 0; i < local.count;
         i++, point += point_step, segment += segment_step) {
        out[i] = distance(local.p[point], local.a[segment], local.b[segment]);
    }
}

static double construct_and_query(segdist_point p, segdist_point a, segdist_point b) {
    class_segment segment;
    class_segment_construct(&segment, a, b);
    return class_segment_distance(&segment, p);
}

static segdist_segment *create_handle(segdist_point a, segdist_point b) {
    segdist_segment *segment = NULL;
    if (segdist_segment_create(a, b, NULL, &segment) != SEGDIST_OK) {
        fail("cannot create a segment");
    }
    return segment;
}

static double create_and_query(segdist_point p, segdist_point a, segdist_point b) {
    segdist_segment *segment = create_handle(a, b);
    const double distance = segdist_segment_distance(segment, p);
    segdist_segment_destroy(segment);
    return distance;
}

static void run_class_constructed(const triples *input, double *out) {
    for_each_triple(input, out, construct_and_query);
}

static void run_class_prepared(const triples *input, double *out) {
    class_segment segment;
    class_segment_construct(&segment, *input->a, *input->b);
    for (size_t i = 0; i < input->count; i++) {
        out[i] = class_segment_distance(&segment, input->p[i]);
    }
}

static void run_textbook(const triples *input, double *out) {
    for_each_triple(input, out, textbook_distance);
}

static void run_vectorised(const triples *input, double *out) {
    textbook_distances(input->p, input->point_count, *input->a, *input->b, out);
}

static void run_sum(const triples *input, double *out) { add_coordinates(input->p, input->point_count, out); }

static void run_created(const triples *input, double *out) { for_each_triple(input, out, create_and_query); }

static void run_set(const triples *input, double *out) {
    segdist_segment *segment = create_handle(*input->a, *input->b);
    const size_t step = input->segment_count > 1;
    for (size_t i = 0; i < input->count; i++) {
        segdist_segment_set(segment, input->a[i * step], input->b[i * step]);
        out[i] = segdist_segment_distance(segment, input->p[i]);
    }
    segdist_segment_destroy(segment);
}

static void run_prepared(const triples *input, double *out) {
    segdist_segment *segment = create_handle(*input->a, *input->b);
    for (size_t i = 0; i < input->count; i++) {
        out[i] = segdist_segment_distance(segment, input->p[i]);
    }
    segdist_segment_destroy(segment);
}

static void run_free(const triples *input, double *out) { for_each_triple(input, out, segdist_distance); }

static void run_projection(const triples *input, double *out) {
    for_each_triple(input, out, segdist_classic_distance_projection);
}

static void run_three_sides(const triples *input, double *out) {
    for_each_triple(input, out, segdist_classic_distance_three_sides);
}

static void run_batch(const triples *input, double *out) {
    const segdist_points a = segdist_points_interleaved(input->a, input->segment_count);
    const segdist_points b = segdist_points_interleaved(input->b, input->segment_count);
    require_ok(segdist_distance_many(&input->p_view, &a, &b, out));
}

const distance_method class_constructed = {"class constructed and queried", run_class_constructed,
                                           PLAIN_ROUNDING, false};
const distance_method class_prepared = {"class prepared once", run_class_prepared, PLAIN_ROUNDING, true};
const distance_method textbook_clamp = {"textbook clamp", run_textbook, PLAIN_ROUNDING, false};
const distance_method textbook_vectorised = {"textbook clamp, vectorised", run_vectorised, PLAIN_ROUNDING,
                                             true};
const distance_method coordinate_sum = {"x plus y", run_sum, NAN, false};
const distance_method handle_created = {"handle created, queried and destroyed", run_created, 0, false};
const distance_method handle_set = {"handle set and queried", run_set, 0, false};
const distance_method handle_prepared = {"handle prepared once", run_prepared, 0, true};
const distance_method free_function = {"segdist_distance", run_free, 0, false};
const distance_method classic_projection = {"classic projection", run_projection, PLAIN_ROUNDING, false};
const distance_method classic_three_sides = {"classic three sides", run_three_sides, PLAIN_ROUNDING, false};
const distance_method batch_function = {"segdist_distance_many", run_batch, 0, false};

static void run_row(void *context) {
    const distance_row *row = context;
    row->method->run(row->input, row->out);
}

static void check_row(distance_row *row, double *ours) {
    const triples *input = row->input;
    const double scale = fmax(largest_coordinate(input->p, input->point_count),
                              largest_coordinate(input->a, input->segment_count));
    run_free(input, ours);
    for (size_t i = 0; i < input->count; i++) {
        row->out[i] = NAN; /* or an earlier row's answers could pass for this one's */
    }
    run_row(row);
    for (size_t i = 0; i < input->count; i++) {
        require_close(row->method->name, i, row->out[i], ours[i], row->method->tolerance * scale);
    }
}

void race_distances(const char *group, distance_row *rows, size_t count) {
    size_t longest = 0;
    for (size_t i = 0; i < count; i++) {
        longest = rows[i].input->count > longest ? rows[i].input->count : longest;
    }
    double *out = allocate(longest, sizeof *out);
    double *ours = allocate(longest, sizeof *ours);
    for (distance_row *row = rows; row < rows + count; row++) {
        row->out = out;
        row->ns = NAN;
        if (row->input->segment_count == 1 || !row->method->needs_one_segment) {
            timer_add(
                (timed_work){.run = run_row, .context = row, .items = row->input->count, .ns = &row->ns},
                "%s/%s/%s", group, row->input->name, row->method->name);
        }
    }
    timer_run();
    for (distance_row *row = rows; row < rows + count; row++) {
        if (!isnan(row->ns) && !isnan(row->method->tolerance)) {
            check_row(row, ours);
        }
    }
    free(out);
    free(ours);
}
