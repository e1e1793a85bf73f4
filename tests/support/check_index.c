#include "check_index.h"

#include "hard_input.h"
#include "oracle.h"
#include "report.h"
#include "values.h"

#include <math.h>
#include <stdlib.h>

/* A point is the edge from p to p, but is measured by the point functions. */
typedef struct query {
    segdist_point p, q;
    bool is_edge;
    double limit;
} query;

typedef struct candidate {
    size_t position;
    double least;
    exact distance_squared;
} candidate;

static int nearer_then_earlier(const void *left, const void *right) {
    const candidate *a = left;
    const candidate *b = right;
    const int order = exact_compare(a->distance_squared, b->distance_squared);
    return order != 0 ? order : (a->position > b->position) - (a->position < b->position);
}

/* Keeps `smallest` sorted and `count` long, and returns its last. */
static double insert_sorted(double *smallest, size_t count, double value) {
    size_t i = count - 1;
    if (value < smallest[i]) {
        for (; i > 0 && smallest[i - 1] > value; i--) {
            smallest[i] = smallest[i - 1];
        }
        smallest[i] = value;
    }
    return smallest[count - 1];
}

/* Lists every segment that may be among the `wanted` nearest, going by rough distances. */
static size_t shortlist(const index_model *model, query asked, size_t wanted, candidate *candidates) {
    const bool wants_all = wanted >= model->count;
    double *smallest = NEW_ARRAY(double, wants_all ? 0 : wanted);
    for (size_t i = 0; !wants_all && i < wanted; i++) {
        smallest[i] = asked.limit;
    }
    double cutoff = asked.limit;
    size_t count = 0;
    for (size_t i = 0; i < model->count; i++) {
        const segdist_point *ends = &model->ends[2 * i];
        const rough_distance rough = asked.is_edge ? rough_pair_distance(ends[0], ends[1], asked.p, asked.q)
                                                   : rough_point_distance(asked.p, ends[0], ends[1]);
        if (rough.least <= cutoff) {
            candidates[count++] = (candidate){i, rough.least, NULL};
            cutoff = wants_all ? cutoff : insert_sorted(smallest, wanted, rough.most);
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (candidates[i].least <= cutoff) {
            candidates[kept++] = candidates[i];
        }
    }
    free(smallest);
    return kept;
}

/* The index promises the bits of the segment functions, which have their own checks. */
static segdist_hit hit_on(const index_model *model, size_t position, query asked) {
    const segdist_point *ends = &model->ends[2 * position];
    const struct segment_name name = model->names[position];
    if (asked.is_edge) {
        segdist_closest_pair pair;
        REQUIRE(segdist_pair_closest(ends[0], ends[1], asked.p, asked.q, &pair) == SEGDIST_OK);
        return (segdist_hit){pair.on_ab, pair.distance, pair.t_ab, name.segment, name.line};
    }
    segdist_closest_point closest;
    REQUIRE(segdist_closest(asked.p, ends[0], ends[1], &closest) == SEGDIST_OK);
    return (segdist_hit){closest.point, closest.distance, closest.t, name.segment, name.line};
}

/* The right hits, nearest first: at most `wanted`, which is not 0, and then an unmatched one. For free(). */
static segdist_hit *brute_force(const index_model *model, query asked, size_t wanted, size_t *found) {
    report_geometry(model->ends, 2 * model->count);
    REPORT_QUERY(asked.p.x, asked.p.y, asked.q.x, asked.q.y, asked.limit, (double)wanted);
    const size_t mark = exact_mark();
    candidate *candidates = malloc((model->count + 1) * sizeof *candidates);
    REQUIRE(candidates != NULL);
    const size_t count = shortlist(model, asked, wanted, candidates);
    for (size_t i = 0; i < count; i++) {
        const segdist_point *ends = &model->ends[2 * candidates[i].position];
        candidates[i].distance_squared =
            asked.is_edge ? oracle_pair(ends[0], ends[1], asked.p, asked.q).distance_squared
                          : oracle_closest(asked.p, ends[0], ends[1]).distance_squared;
    }
    qsort(candidates, count, sizeof *candidates, nearer_then_earlier);
    segdist_hit *hits = NEW_ARRAY(segdist_hit, count + 1);
    size_t kept = 0;
    for (; kept < count && kept < wanted && oracle_within(candidates[kept].distance_squared, asked.limit);
         kept++) {
        hits[kept] = hit_on(model, candidates[kept].position, asked);
    }
    hits[kept] = unmatched_hit;
    *found = kept;
    free(candidates);
    exact_release(mark);
    return hits;
}

static segdist_status status_for(size_t found) { return found > 0 ? SEGDIST_OK : SEGDIST_NO_MATCH; }

static void check_winner(const index_model *model, query asked) {
    size_t found = 0;
    segdist_hit *expected = brute_force(model, asked, 1, &found);
    segdist_hit got;
    const segdist_status status =
        asked.is_edge ? segdist_index_nearest_to_segment(model->index, asked.p, asked.q, asked.limit, &got)
                      : segdist_index_nearest(model->index, asked.p, asked.limit, &got);
    REQUIRE(status == status_for(found));
    REQUIRE(got.segment == expected[0].segment);
    REQUIRE(same_hit(got, expected[0]));
    free(expected);
}

void check_nearest(const index_model *model, segdist_point p, double max_distance) {
    check_winner(model, (query){p, p, false, max_distance});
}

void check_nearest_to_segment(const index_model *model, segdist_point a, segdist_point b,
                              double max_distance) {
    check_winner(model, (query){a, b, true, max_distance});
}

void check_k_nearest(const index_model *model, segdist_point p, double max_distance, size_t k) {
    size_t available = 0;
    segdist_hit *expected = brute_force(model, (query){p, p, false, max_distance}, k > 0 ? k : 1, &available);
    const guarded block = guard_create(k * sizeof(segdist_hit), GUARD_AFTER);
    segdist_hit *got = block.memory;
    size_t found = SIZE_MAX;
    REQUIRE(segdist_index_k_nearest(model->index, p, max_distance, k, k > 0 ? got : NULL, &found) ==
            status_for(available));
    REQUIRE(found == (k > 0 ? available : 0));
    for (size_t i = 0; i < found; i++) {
        REQUIRE(same_hit(got[i], expected[i]));
    }
    REQUIRE(is_untouched(got + found, (k - found) * sizeof *got));
    guard_destroy(block);
    free(expected);
}

void check_search(const index_model *model, segdist_point p, double max_distance, size_t k,
                  const segdist_search *search) {
    const bool distinct = search != NULL && (search->flags & SEGDIST_SEARCH_DISTINCT_LINES);
    index_model kept = index_model_accepted(model, search, 0);
    size_t count = 0;
    segdist_hit *ranked =
        brute_force(&kept, (query){p, p, false, max_distance}, distinct ? SIZE_MAX : k, &count);
    const guarded block = guard_create(k * sizeof(segdist_hit), GUARD_AFTER);
    const segdist_hit *got = block.memory;
    REQUIRE(segdist_index_search(model->index, p, max_distance, k, search, block.memory) ==
            status_for(count));
    size_t filled = 0;
    for (size_t i = 0; i < count && filled < k; i++) {
        bool repeats_a_line = false;
        for (size_t j = 0; j < filled && distinct; j++) {
            repeats_a_line |= got[j].line == ranked[i].line;
        }
        REQUIRE(repeats_a_line || same_hit(got[filled++], ranked[i]));
    }
    for (; filled < k; filled++) {
        REQUIRE(same_hit(got[filled], unmatched_hit));
    }
    guard_destroy(block);
    free(ranked);
    index_model_forget(&kept);
}

static int by_segment(const void *left, const void *right) {
    const int32_t a = ((const segdist_hit *)left)->segment;
    const int32_t b = ((const segdist_hit *)right)->segment;
    return (a > b) - (a < b);
}

/* `expected` is sorted by segment. */
static void check_within_capacity(const segdist_index *index, query asked, const segdist_hit *expected,
                                  size_t count, size_t capacity) {
    const guarded block = guard_create(capacity * sizeof(segdist_hit), GUARD_AFTER);
    segdist_hit *got = block.memory;
    segdist_hit *again = NEW_ARRAY(segdist_hit, capacity);
    size_t total = SIZE_MAX;
    REQUIRE(segdist_index_within(index, asked.p, asked.limit, capacity, capacity > 0 ? got : NULL, &total) ==
            status_for(count));
    REQUIRE(total == count);
    REQUIRE(segdist_index_within(index, asked.p, asked.limit, capacity, again, &total) == status_for(count));

    const size_t stored = count < capacity ? count : capacity;
    REQUIRE(is_untouched(got + stored, (capacity - stored) * sizeof *got));
    for (size_t i = 0; i < stored; i++) {
        REQUIRE(same_hit(got[i], again[i]));
    }
    qsort(got, stored, sizeof *got, by_segment);
    for (size_t i = 0; i < stored; i++) {
        const segdist_hit *match = bsearch(&got[i], expected, count, sizeof *expected, by_segment);
        REQUIRE(match != NULL && same_hit(got[i], *match));
        REQUIRE(i == 0 || got[i].segment != got[i - 1].segment);
    }
    free(again);
    guard_destroy(block);
}

void check_within(const index_model *model, segdist_point p, double radius) {
    const query asked = {p, p, false, radius};
    size_t count = 0;
    segdist_hit *expected = brute_force(model, asked, SIZE_MAX, &count);
    qsort(expected, count, sizeof *expected, by_segment);
    check_within_capacity(model->index, asked, expected, count, count + 2);
    check_within_capacity(model->index, asked, expected, count, count / 2);
    free(expected);
}

void check_index_queries(const index_model *model, source *from, segdist_point p, segdist_point q) {
    enum { MOST_NEIGHBOURS = 20 };
    segdist_hit near[MOST_NEIGHBOURS] = {unmatched_hit};
    const size_t k = draw_below(from, MOST_NEIGHBOURS + 1);
    size_t found = 0;
    REQUIRE(segdist_index_k_nearest(model->index, p, INFINITY, k, near, &found) >= 0);
    const double farthest = near[found > 0 ? found - 1 : 0].distance;

    check_nearest(model, p, INFINITY);
    check_nearest(model, p, draw_limit(from, near[0].distance));
    check_k_nearest(model, p, draw_limit(from, farthest), k);
    /* Listing the whole of a large set would take the oracle too long. */
    const double widest = model->count <= 200 ? INFINITY : stepped(found > 0 ? farthest : 0, 1);
    check_within(model, p, fmin(draw_limit(from, farthest), widest));

    segdist_hit clearance;
    REQUIRE(segdist_index_nearest_to_segment(model->index, p, q, INFINITY, &clearance) >= 0);
    check_nearest_to_segment(model, p, q, draw_limit(from, clearance.distance));
}

void check_nearest_many(const segdist_index *index, const laid_out *p, double max_distance) {
    const guarded block = guard_create(p->view.count * sizeof(segdist_hit), GUARD_AFTER);
    const segdist_hit *got = block.memory;
    REQUIRE(segdist_index_nearest_many(index, &p->view, max_distance, block.memory) == SEGDIST_OK);
    for (size_t i = 0; i < p->view.count; i++) {
        segdist_hit single;
        const segdist_status status = segdist_index_nearest(index, p->points[i], max_distance, &single);
        REPORT_QUERY(p->points[i].x, p->points[i].y, max_distance, (double)i, got[i].segment, single.segment);
        REQUIRE(same_hit(got[i], status < 0 ? blank_hit : single));
    }
    guard_destroy(block);
}

void check_search_many(const segdist_index *index, const laid_out *p, double max_distance, size_t k,
                       const refusal *rule) {
    const guarded block = guard_create(p->view.count * k * sizeof(segdist_hit), GUARD_AFTER);
    const segdist_hit *got = block.memory;
    const segdist_search search = search_with(rule);
    REQUIRE(segdist_index_search_many(index, &p->view, max_distance, k, &search, block.memory) == SEGDIST_OK);
    segdist_hit *single = NEW_ARRAY(segdist_hit, k);
    for (size_t i = 0; i < p->view.count; i++) {
        const refusal own = refusal_for_element(rule, i);
        const segdist_search alone = search_with(&own);
        const segdist_status status =
            segdist_index_search(index, p->points[i], max_distance, k, &alone, single);
        for (size_t j = 0; j < k; j++) {
            REQUIRE(same_hit(got[i * k + j], status < 0 ? blank_hit : single[j]));
        }
    }
    free(single);
    guard_destroy(block);
}
