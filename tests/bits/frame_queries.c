#include "digest.h"
#include "input.h"
#include "queries.h"

enum { MOST_VERTICES = 600, MOST_QUERIES = 17000, SINGLE_QUERIES = 64 };

static segdist_point vertices[MOST_VERTICES], sl[MOST_QUERIES], positions[MOST_QUERIES], axes[MOST_QUERIES];
static segdist_station stations[MOST_QUERIES];

typedef struct road {
    const char *name;
    size_t vertex_count, query_count;
    double scale, sharpness, unevenness;
    segdist_point origin;
    uint32_t flags;
    double tolerance; /* in units of the scale, or 0 for a frame that interpolates */
} road;

/* The heading turns by a rotation with a rational cosine and sine. */
static void lay_road(const road *r) {
    segdist_point p = {0, 0}, d = {0.6, 0.8};
    double t = 0;
    for (size_t i = 0; i < r->vertex_count; i++) {
        vertices[i] = (segdist_point){r->origin.x + r->scale * p.x, r->origin.y + r->scale * p.y};
        t = 0.8 * t + r->sharpness * (random_fraction() - 0.5);
        const double turn = r->flags ? t + 3.1 / (double)r->vertex_count : t;
        const double cosine = (1 - turn * turn) / (1 + turn * turn), sine = 2 * turn / (1 + turn * turn);
        const double step = i % 50 == 17 ? 0 : 1 - r->unevenness * random_fraction();
        d = (segdist_point){d.x * cosine - d.y * sine, d.x * sine + d.y * cosine};
        p = (segdist_point){p.x + step * d.x, p.y + step * d.y};
    }
}

static void digest_stations(size_t count) {
    for (const segdist_station *at = stations; at < stations + count; at++) {
        digest_point(at->position), digest_point(at->point), digest_point(at->tangent);
        digest_double(at->s), digest_double(at->l), digest_double(at->t);
        digest_double(at->curvature), digest_double(at->curvature_rate);
        digest_integer(at->segment), digest_integer(at->flags);
    }
}

static void ask_singly(const segdist_frame *frame, const segdist_shape *shape, double scale) {
    for (uint32_t i = 0; i < SINGLE_QUERIES; i++) {
        segdist_filter filter = SEGDIST_FILTER_INIT;
        filter.flags = i % 8;
        filter.s_min = sl[i].x + 8 * scale * (random_fraction() - 0.7),
        filter.s_max = filter.s_min + 6 * scale;
        filter.heading = 6 * random_fraction(), filter.max_heading_error = 2, filter.max_distance = 4 * scale;
        require_ok(segdist_frame_at(frame, sl[i].x, sl[i].y, &stations[0]));
        digest_integer(segdist_frame_project(frame, positions[i], &filter, &stations[1]));
        digest_stations(2);
        const segdist_placements at = {segdist_points_interleaved(&positions[i], 1),
                                       segdist_points_interleaved(&axes[i + i % 2], 1)};
        segdist_extent extent;
        require_ok(segdist_frame_extent(frame, shape, &at, &filter, &extent));
        digest_double(extent.s_min), digest_double(extent.s_max), digest_double(extent.l_min),
            digest_double(extent.l_max);
        digest_integer(extent.flags);
    }
}

static void hash_road(const road *r, const segdist_options *options) {
    lay_road(r);
    const segdist_points view = segdist_points_interleaved(vertices, r->vertex_count);
    segdist_frame *frame;
    require_ok(r->tolerance > 0
                   ? segdist_frame_create_smooth(&view, r->flags, r->tolerance * r->scale, options, &frame)
                   : segdist_frame_create(&view, r->flags, options, &frame));
    const double length = segdist_frame_length(frame), k = r->scale;
    digest_double(length);
    for (size_t i = 0; i < r->query_count; i++) {
        sl[i].x = length * (1.1 * random_fraction() - 0.05);
        sl[i].y = k * (i % 16 != 0 ? 6 : 600) * (random_fraction() - 0.5);
    }
    const segdist_points places = segdist_points_interleaved(sl, r->query_count),
                         points = segdist_points_interleaved(positions, r->query_count / 2);
    require_ok(segdist_frame_at_many(frame, &places, stations));
    digest_stations(places.count);
    for (size_t i = 0; i < places.count; i++)
        positions[i] = stations[i].position, axes[i] = stations[i].tangent;
    require_ok(segdist_frame_project_many(frame, &points, NULL, stations));
    digest_stations(points.count);

    const segdist_point corners[] = {{-2 * k, -k}, {2 * k, -k}, {2 * k, k}, {-2 * k, k}};
    const segdist_points outline = segdist_points_interleaved(corners, 4);
    segdist_shape *shape;
    require_ok(segdist_shape_create(&outline, 0, options, &shape));
    ask_singly(frame, shape, k);
    segdist_shape_destroy(shape);
    segdist_frame_destroy(frame);
    digest_print("frame", r->name);
}

void hash_frame_queries(const segdist_options *options) {
    static const road roads[] = {{"UTM", MOST_VERTICES, MOST_QUERIES, 2, 0.04, 0, {587000, 4141000}, 0, 0},
                                 {"loop", 90, 601, 1, 0.01, 0.2, {0, 0}, SEGDIST_PATH_CLOSED, 0},
                                 {"rough", 60, 601, 1, 0.7, 0.95, {0, 0}, 0, 0},
                                 {"huge", 40, 201, 1e90, 0.2, 0.5, {1e92, 0}, 0, 0},
                                 {"subnormal", 12, 131, 1e-315, 0.2, 0.5, {0, 0}, 0, 0},
                                 {"smooth UTM", MOST_VERTICES, 601, 2, 0.1, 0.9, {587000, 4141000}, 0, 0.15},
                                 {"smooth loop", 90, 201, 1, 0.01, 0.2, {0, 0}, SEGDIST_PATH_CLOSED, 0.1},
                                 {"smooth rough", 60, 201, 1, 0.7, 0.95, {0, 0}, 0, 0.3},
                                 {"smooth subnormal", 12, 131, 1e-315, 0.2, 0.5, {0, 0}, 0, 0.1}};
    for (size_t i = 0; i < sizeof roads / sizeof *roads; i++)
        hash_road(&roads[i], options);
}
