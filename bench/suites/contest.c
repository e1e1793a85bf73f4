#include "suites/contest.h"

#include "harness/support.h"
#include "harness/timer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    UNLEARNABLE_SEGMENTS = 1 << 15, /* each costs a build many branches */
    WEIGHABLE_SEGMENTS = 500        /* below this, the blocks that malloc keeps cached distort its count */
};

/* Loaded and built on first use, so that a filtered run pays only for its own rows. */
typedef struct entrant {
    const searcher *searcher;
    const map *lines;
    const queries *batch;
    void *state;
    void *answers; /* to the present batch */
    bool built;
    double bytes;
} entrant;

static void load(void *context) {
    entrant *own = context;
    if (!own->state) {
        own->state = own->searcher->load(own->lines);
    }
}

/* Only where the figure means something, since malloc walks all its free lists to answer. */
static double weigh_heap(const entrant *own) {
    return own->lines->segment_count < WEIGHABLE_SEGMENTS ? NAN : heap_in_use();
}

static void prepare_search(void *context) {
    entrant *own = context;
    if (!own->built) {
        const double before_load = weigh_heap(own);
        load(own);
        const double before_build = weigh_heap(own);
        own->searcher->build(own->state);
        own->built = true;
        own->bytes = weigh_heap(own) - (own->searcher->borrows_geometry ? before_load : before_build);
    }
    if (!own->answers) {
        own->answers = allocate(own->batch->count, own->searcher->answer_size);
        if (own->searcher->convert_queries) {
            own->searcher->convert_queries(own->state, own->batch);
        }
    }
}

static void run_search(void *context) {
    const entrant *own = context;
    own->searcher->search(own->state, own->batch, own->answers);
}

static void retire(entrant *own) {
    if (own->built) {
        own->searcher->release(own->state);
    }
    if (own->state) {
        own->searcher->unload(own->state);
    }
    free(own->answers);
}

static double distance_found(const entrant *own, size_t query) {
    double distance = NAN;
    memcpy(&distance,
           (char *)own->answers + query * own->searcher->answer_size + own->searcher->distance_offset,
           sizeof distance);
    return distance;
}

static void check_answers(const entrant *other, const entrant *ours) {
    const bool is_peer = other->searcher == boost_peer || other->searcher == narrow_boost_peer ||
                         other->searcher == geos_peer || other->searcher == cgal_peer;
    const double tolerance =
        is_peer ? PLAIN_ROUNDING * largest_coordinate(ours->lines->vertices, ours->lines->vertex_count) : 0;
    for (size_t i = 0; i < ours->batch->count; i++) {
        require_close(other->searcher->name, i, distance_found(other, i), distance_found(ours, i), tolerance);
    }
}

static void race_pattern(const contest *race, entrant *entrants, const queries *batch, double *ns) {
    for (size_t i = 0; i < MOST_SEARCHERS; i++) {
        entrant *own = &entrants[i];
        own->batch = batch;
        ns[i] = NAN;
        if (own->searcher) {
            timer_add((timed_work){run_search, prepare_search, own, batch->count, race->wall_clock, &ns[i]},
                      "%s/%s/%s/%s", race->name, own->lines->name, pattern_name(batch->pattern),
                      own->searcher->name);
        }
    }
    timer_run();
    for (size_t i = 1; i < MOST_SEARCHERS; i++) {
        if (entrants[0].answers && entrants[i].answers) {
            check_answers(&entrants[i], &entrants[0]);
        }
    }
    for (size_t i = 0; i < MOST_SEARCHERS; i++) {
        free(entrants[i].answers);
        entrants[i].answers = NULL;
        entrants[i].batch = NULL;
    }
}

search_results race_searches(const contest *race, const map *lines, size_t query_count) {
    entrant entrants[MOST_SEARCHERS];
    for (size_t i = 0; i < MOST_SEARCHERS; i++) {
        entrants[i] = (entrant){.searcher = race->searchers[i], .lines = lines, .bytes = NAN};
    }
    search_results results = {0};
    for (query_pattern pattern = 0; pattern < PATTERN_COUNT; pattern++) {
        const queries batch = queries_draw(lines, pattern, query_count);
        race_pattern(race, entrants, &batch, results.ns[pattern]);
        free(batch.points);
    }
    for (size_t i = 0; i < MOST_SEARCHERS; i++) {
        results.bytes[i] = entrants[i].bytes / (double)lines->segment_count;
        retire(&entrants[i]);
    }
    return results;
}

/* One searcher's entrants, one for each copy of a map. */
typedef struct team {
    entrant *members;
    size_t count;
} team;

static void load_team(void *context) {
    const team *own = context;
    for (size_t i = 0; i < own->count; i++) {
        load(&own->members[i]);
    }
}

static void run_builds(void *context) {
    const team *own = context;
    for (const entrant *member = own->members; member < own->members + own->count; member++) {
        member->searcher->build(member->state);
        member->searcher->release(member->state);
    }
}

void race_builds(const contest *race, const map *lines, double ns[MOST_SEARCHERS]) {
    /* A branch predictor learns the sorting of a small map by heart, so turned copies follow the original. */
    const size_t count = 1 + UNLEARNABLE_SEGMENTS / lines->segment_count;
    map *copies = allocate(count, sizeof *copies);
    copies[0] = *lines;
    random_restart();
    for (size_t copy = 1; copy < count; copy++) {
        copies[copy] = map_turned(lines, random_between(0, FULL_TURN));
    }

    entrant *entrants = allocate(MOST_SEARCHERS * count, sizeof *entrants);
    team teams[MOST_SEARCHERS];
    for (size_t i = 0; i < MOST_SEARCHERS; i++) {
        teams[i] = (team){entrants + i * count, count};
        for (size_t copy = 0; copy < count; copy++) {
            teams[i].members[copy] = (entrant){.searcher = race->searchers[i], .lines = &copies[copy]};
        }
        ns[i] = NAN;
        if (race->searchers[i]) {
            timer_add((timed_work){run_builds, load_team, &teams[i], count * lines->segment_count,
                                   race->wall_clock, &ns[i]},
                      "%s/%s/build/%s", race->name, lines->name, race->searchers[i]->name);
        }
    }
    timer_run();

    for (size_t i = 0; i < MOST_SEARCHERS * count; i++) {
        retire(&entrants[i]);
    }
    for (size_t copy = 1; copy < count; copy++) {
        map_free(&copies[copy]);
    }
    free(entrants);
    free(copies);
}

double search_once(const searcher *with, const map *lines, segdist_point p) {
    const queries batch = {&p, 1, UNIFORM};
    entrant own = {.searcher = with, .lines = lines, .batch = &batch};
    prepare_search(&own);
    run_search(&own);
    const double distance = distance_found(&own, 0);
    retire(&own);
    return distance;
}
