/* The on-segment tests against each other: their time, and how often each is wrong. */
#include "harness/report.h"
#include "harness/support.h"
#include "harness/timer.h"
#include "harness/truth.h"
#include "input/triples.h"
#include "suites/suites.h"

#include <math.h>
#include <stdlib.h>

#define TOLERANCE 0.1

typedef struct method {
    const char *name;
    int32_t (*test)(segdist_point p, segdist_point a, segdist_point b,
                    double tolerance); /* NULL: the batch */
    bool exact;
} method;

static const method methods[] = {
    {"classic length_sum", segdist_classic_on_segment_length_sum, false},
    {"classic length_sum_inclusive", segdist_classic_on_segment_length_sum_inclusive, false},
    {"classic slope_strict", segdist_classic_on_segment_slope_strict, false},
    {"classic cross_or_slope", segdist_classic_on_segment_cross_or_slope, false},
    {"classic slope", segdist_classic_on_segment_slope, false},
    {"segdist_on_segment", segdist_on_segment, true},
    {"segdist_on_segment_many", NULL, true},
};

static const triple_kind *const kinds[] = {&on_integer_segments, &on_long_segments, &just_beside,
                                           &well_beside,         &beyond_an_end,    &random_triples};

enum { METHODS = COUNT_OF(methods), KINDS = COUNT_OF(kinds) };

typedef struct trial {
    const method *method;
    const triples *input;
    int8_t *answers;
    double ns, percent_wrong;
} trial;

static void run_trial(void *context) {
    const trial row = *(const trial *)context;
    const triples input = *row.input;
    int8_t *answers = row.answers;
    if (row.method->test) {
        for (size_t i = 0; i < input.count; i++) {
            answers[i] = (int8_t)row.method->test(input.p[i], input.a[i], input.b[i], TOLERANCE);
        }
    } else {
        const segdist_points a = segdist_points_interleaved(input.a, input.count);
        const segdist_points b = segdist_points_interleaved(input.b, input.count);
        require_ok(segdist_on_segment_many(&input.p_view, &a, &b, TOLERANCE, answers));
    }
}

static void judge(trial *trials, const triples *input) {
    size_t wrong[METHODS] = {0};
    for (size_t i = 0; i < input->count; i++) {
        const bool truth = exactly_within(input->p[i], input->a[i], input->b[i], TOLERANCE);
        for (size_t m = 0; m < METHODS; m++) {
            wrong[m] += trials[m].answers[i] != truth;
        }
    }
    for (size_t m = 0; m < METHODS; m++) {
        trials[m].percent_wrong = isnan(trials[m].ns) ? NAN : 100.0 * (double)wrong[m] / (double)input->count;
        if (methods[m].exact && trials[m].percent_wrong > 0) {
            fail("%s is wrong on %zu points %s", methods[m].name, wrong[m], input->name);
        }
    }
}

static void try_kind(const triple_kind *kind, trial *trials) {
    triples input = triples_draw(kind, UNLEARNABLE_COUNT, UNLEARNABLE_COUNT);
    int8_t *answers = allocate(METHODS, input.count);
    for (size_t m = 0; m < METHODS; m++) {
        trial *row = &trials[m];
        *row = (trial){.method = &methods[m], .input = &input, .answers = answers + m * input.count};
        timer_add((timed_work){.run = run_trial, .context = row, .items = input.count, .ns = &row->ns},
                  "on-segment/%s/%s", kind->name, methods[m].name);
    }
    timer_run();
    judge(trials, &input);
    free(answers);
    triples_free(&input);
}

static void begin_table(const char *figure) {
    table_begin("On-segment tests with a tolerance of 0.1, %s", figure);
    table_columns("Method");
    for (size_t kind = 0; kind < KINDS; kind++) {
        table_columns(kinds[kind]->name);
    }
}

void suite_on_segment(const workload *work) {
    (void)work;
    trial trials[KINDS][METHODS];
    for (size_t kind = 0; kind < KINDS; kind++) {
        try_kind(kinds[kind], trials[kind]);
    }

    begin_table("ns a test");
    for (size_t m = 0; m < METHODS; m++) {
        table_text("%s", methods[m].name);
        for (size_t kind = 0; kind < KINDS; kind++) {
            table_time(trials[kind][m].ns, trials[kind][0].ns);
        }
    }
    table_end("Speeds are against the first row.");

    begin_table("wrong answers");
    for (size_t m = 0; m < METHODS; m++) {
        table_text("%s", methods[m].name);
        for (size_t kind = 0; kind < KINDS; kind++) {
            table_figure(trials[kind][m].percent_wrong, "%");
        }
    }
    table_end(
        "The right answer is whether the true distance is at most 0.1: yes in the first three columns, no "
        "in the next two. The classic tests take 0.1 as their epsilon, which is not a distance.");
}
