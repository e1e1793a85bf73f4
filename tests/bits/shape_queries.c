/* The functions of shape.h. */
#include "digest.h"
#include "input.h"
#include "queries.h"

#include <math.h>

/* The largest batch is big enough to be shared among threads. */
enum { VERTICES = 300, MOST_POSES = 8301, POSES = 40, OTHERS = 45, KINDS = 6, MOST_CORNERS = 20 };

static segdist_point vertices[VERTICES], origins[MOST_POSES], axes[MOST_POSES];
static segdist_contact contacts[MOST_POSES];

static void digest_contacts(size_t count) {
    for (const segdist_contact *c = contacts; c < contacts + count; c++) {
        digest_point(c->on_query), digest_point(c->on_target), digest_point(c->normal);
        digest_double(c->distance);
        digest_integer(c->segment), digest_integer(c->line), digest_integer(c->query_segment);
    }
}

/* A rational point of the circle, or one of a few that make edges parallel. */
static segdist_point random_axis(void) {
    static const segdist_point common[] = {{1, 0}, {0, 1}, {0.6, 0.8}, {0.6, 0.8}, {0.6000001, 0.8000001}};
    const size_t choice = random_below(8);
    const double t = 4 * random_fraction() - 2;
    return choice < 5 ? common[choice] : (segdist_point){(1 - t * t) / (1 + t * t), 2 * t / (1 + t * t)};
}

/* Two rectangles, and stretches of the walk moved to the origin. */
static segdist_shape *make_shape(size_t kind, const segdist_options *options) {
    segdist_point corners[MOST_CORNERS] = {{-1, -1}, {3, -1}, {3, 1}, {-1, 1}};
    const size_t first = random_below(VERTICES - MOST_CORNERS),
                 count = kind < 2 ? 4 : 1 + random_below(MOST_CORNERS);
    for (size_t i = 0; i < count && kind >= 2; i++)
        corners[i] = (segdist_point){(vertices[first + i].x - vertices[first].x) / 8,
                                     (vertices[first + i].y - vertices[first].y) / 8};
    const segdist_points view = segdist_points_interleaved(corners, count);
    segdist_shape *shape;
    require_ok(segdist_shape_create(&view, (uint32_t)(kind * 2 + 2) % 3, options, &shape));
    return shape;
}

static int32_t accept_most(void *context, size_t query, int32_t segment, int32_t line) {
    (void)context, (void)line;
    return ((size_t)segment + query) % 3 != 0;
}

static void ask(const segdist_index *index, segdist_shape *const shapes[KINDS], size_t kind, size_t count) {
    const segdist_shape *others[OTHERS];
    segdist_point parked[OTHERS];
    for (size_t j = 0; j < OTHERS; j++) {
        const segdist_point p = vertices[random_below(VERTICES)];
        others[j] = shapes[count > POSES ? 0 : j % KINDS];
        parked[j] = fabs(p.x) + fabs(p.y) < 1e99 ? p : (segdist_point){0, 0};
    }
    const segdist_placements at = {segdist_points_interleaved(origins, count),
                                   segdist_points_interleaved(axes, count)},
                             others_at = {segdist_points_interleaved(parked, OTHERS),
                                          segdist_points_interleaved(axes, OTHERS)};
    const segdist_search search = {sizeof search, 0, kind % 2 ? accept_most : NULL, NULL};
    const double limit = kind == 2 ? 0 : count > POSES ? 0.25 : HUGE_VAL;
    require_ok(segdist_index_contact(index, shapes[kind], &at, limit, &search, contacts));
    digest_contacts(count);
    require_ok(
        segdist_shape_contact(shapes[kind], &at, others, &others_at, OTHERS, limit, &search, contacts));
    digest_contacts(count);

    static segdist_item items[VERTICES];
    size_t total;
    require_ok(segdist_index_contact(index, shapes[kind], NULL, HUGE_VAL, &search, contacts));
    digest_integer(
        segdist_index_select(index, shapes[kind], contacts->distance, NULL, VERTICES, items, &total));
    for (size_t i = 0; i < total; i++)
        digest_integer(items[i].segment);
}

void hash_shape_queries(const segdist_options *options) {
    for (int kind = 0; kind <= TERRAIN_WIDE; kind++) {
        random_walk((terrain)kind, vertices, VERTICES);
        const segdist_points line = segdist_points_interleaved(vertices, VERTICES);
        segdist_index *index;
        require_ok(segdist_index_create_lines(&line, (const int32_t[]){0, VERTICES}, 1, options, &index));
        for (size_t i = 0; i < (kind == TERRAIN_UTM ? MOST_POSES : OTHERS); i++) {
            const segdist_point *near = &vertices[random_below(VERTICES - 1)];
            origins[i] = random_point_against((terrain)kind, near[0], near[1]);
            axes[i] = random_axis();
        }
        segdist_shape *shapes[KINDS];
        for (size_t i = 0; i < KINDS; i++)
            shapes[i] = make_shape(i, options);
        for (size_t i = 0; i < KINDS; i++)
            ask(index, shapes, i, kind >= TERRAIN_SUBNORMAL ? 3 : POSES);
        if (kind == TERRAIN_UTM)
            ask(index, shapes, 0, MOST_POSES);
        for (size_t i = 0; i < KINDS; i++)
            segdist_shape_destroy(shapes[i]);
        segdist_index_destroy(index);
    }
    digest_print("shape", "walks");
}
