/* The functions of sweep.h, and a region's contact. */
#include "digest.h"
#include "input.h"
#include "queries.h"

#include <math.h>
#include <stdbool.h>

/* The largest batch is big enough to be shared among threads. */
enum {
    VERTICES = 200,
    LENGTH = 10,
    MOST_TRAJECTORIES = 520,
    TRAJECTORIES = 6,
    OTHERS = 4,
    KINDS = 4,
    MOST_CORNERS = 12
};

static segdist_point vertices[VERTICES], origins[MOST_TRAJECTORIES * LENGTH],
    axes[MOST_TRAJECTORIES * LENGTH];
static segdist_collision collisions[MOST_TRAJECTORIES];

static void digest_collisions(size_t count) {
    for (const segdist_collision *c = collisions; c < collisions + count; c++) {
        digest_point(c->point);
        digest_point(c->normal);
        digest_double(c->time);
        digest_integer(c->segment);
    }
}

static segdist_point share_of_way(segdist_point from, segdist_point to, double share) {
    return (segdist_point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

/* Each runs from near one vertex to another, and its axis is a rational point of the circle that drifts. */
static void draw_trajectories(size_t count) {
    for (size_t k = 0; k < count; k++) {
        const segdist_point *near = &vertices[random_below(VERTICES - 8)];
        const segdist_point start = share_of_way(near[0], near[7], 0.4);
        const double first = 4 * random_fraction() - 2;
        const double rate = k % 3 == 0 ? 0 : random_fraction() / (k % 3 == 1 ? 50 : 1);
        for (size_t i = 0; i < LENGTH; i++) {
            const double t = first + rate * (double)i;
            origins[k * LENGTH + i] = share_of_way(start, near[3], (double)i / LENGTH);
            axes[k * LENGTH + i] = (segdist_point){(1 - t * t) / (1 + t * t), 2 * t / (1 + t * t)};
        }
    }
}

/* Stretches of the walk, shrunk and moved to the origin. The first is a rectangle of about their size. */
static segdist_shape *make_shape(size_t kind, double size, const segdist_options *options) {
    segdist_point corners[MOST_CORNERS] = {
        {-size, -size}, {3 * size, -size}, {3 * size, size}, {-size, size}};
    const size_t first = random_below(VERTICES - MOST_CORNERS), count = kind == 0 ? 4 : 4 * kind;
    for (size_t i = 0; i < count && kind > 0; i++)
        corners[i] = (segdist_point){(vertices[first + i].x - vertices[first].x) / 64,
                                     (vertices[first + i].y - vertices[first].y) / 64};
    const segdist_points view = segdist_points_interleaved(corners, count);
    segdist_shape *shape;
    require_ok(segdist_shape_create(&view, (uint32_t)(2 * kind) % 3, options, &shape));
    return shape;
}

static void sweep(const segdist_index *index, const segdist_shape *const shapes[KINDS], size_t kind,
                  size_t count, double margin) {
    static const uint32_t flags[] = {0, SEGDIST_SEARCH_POSES_ONLY, SEGDIST_SEARCH_SLIDING};
    const size_t skipped = (size_t)OTHERS * LENGTH, poses = count * LENGTH;
    const segdist_trajectories others = {
        {segdist_points_interleaved(origins, skipped), segdist_points_interleaved(axes, skipped)},
        NULL,
        OTHERS};
    for (size_t i = 0; i < 3; i++) {
        const bool slides = flags[i] == SEGDIST_SEARCH_SLIDING;
        const segdist_search search = {sizeof search, flags[i], NULL, NULL};
        const segdist_trajectories along = {{segdist_points_interleaved(origins + skipped, poses),
                                             segdist_points_interleaved(axes + skipped, slides ? 1 : poses)},
                                            NULL,
                                            count};
        require_ok(segdist_index_sweep(index, shapes[kind], &along, slides || kind % 2 ? margin : 0, &search,
                                       collisions));
        digest_collisions(count);
        if (slides)
            continue;
        const segdist_status status =
            segdist_shape_sweep(shapes[kind], &along, shapes, &others, margin, &search, collisions);
        digest_integer(status); /* An other may leave the range. */
        digest_collisions(count);
    }
}

static void measure_depths(const segdist_region *region, const segdist_shape *shape, int32_t side) {
    static segdist_contact contacts[2 * LENGTH];
    const segdist_placements at = {segdist_points_interleaved(origins, (size_t)2 * LENGTH),
                                   segdist_points_interleaved(axes, (size_t)2 * LENGTH)};
    require_ok(segdist_region_contact(region, side, shape, &at, HUGE_VAL, NULL, contacts));
    for (const segdist_contact *c = contacts; c < contacts + at.origins.count; c++) {
        digest_point(c->on_query);
        digest_point(c->on_target);
        digest_point(c->normal);
        digest_double(c->distance);
        digest_integer(c->segment);
        digest_integer(c->query_segment);
    }
}

void hash_sweep_queries(const segdist_options *options) {
    for (int kind = 0; kind <= TERRAIN_WIDE; kind++) {
        random_walk((terrain)kind, vertices, VERTICES);
        const segdist_points ring = segdist_points_interleaved(vertices, VERTICES);
        segdist_region *region;
        require_ok(segdist_region_create(&ring, (const int32_t[]){0, VERTICES}, 1, (const int32_t[]){0, 1}, 1,
                                         0, options, &region));
        const double size =
            (fabs(vertices[9].x - vertices[0].x) + fabs(vertices[9].y - vertices[0].y)) / 256 + 0x1p-1070;
        segdist_shape *shapes[KINDS];
        for (size_t i = 0; i < KINDS; i++)
            shapes[i] = make_shape(i, size, options);
        for (size_t i = 0; i < (kind >= TERRAIN_SUBNORMAL ? 1 : KINDS); i++) {
            const size_t count = kind == TERRAIN_UTM && i == 0 ? MOST_TRAJECTORIES - OTHERS : TRAJECTORIES;
            draw_trajectories(OTHERS + count);
            sweep(segdist_region_outline(region), (const segdist_shape *const *)shapes, i, count, size);
            measure_depths(region, shapes[i], i % 2 ? SEGDIST_OUTSIDE : SEGDIST_INSIDE);
        }
        for (size_t i = 0; i < KINDS; i++)
            segdist_shape_destroy(shapes[i]);
        segdist_region_destroy(region);
    }
    digest_print("sweep", "walks");
}
