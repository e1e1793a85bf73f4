#include "frame_workload.h"

#include "mix.h"
#include "values.h"

/* The vertices can be scattered, and each corner then takes dozens of pieces to smooth. */
enum { MOST_SMOOTHED = 30 };

/* The vertices may well be degenerate, so the frame starts as one that is not, and whose pieces are not
 * fitted. */
frame_workload frame_workload_create(const segdist_point *vertices, size_t count,
                                     const segdist_options *options) {
    static const segdist_point corners[] = {{-2, -1}, {2, -1}, {2, 1}, {0, 0.5}, {-2, 1}};
    const segdist_points outline = segdist_points_interleaved(corners, COUNT_OF(corners));
    frame_workload work;
    for (uint32_t i = 0; i < COUNT_OF(work.frames); i++) {
        const bool is_smooth = i >= 2;
        REQUIRE((is_smooth ? segdist_frame_create_smooth(&outline, i % 2, 0.5, options, &work.frames[i])
                           : segdist_frame_create(&outline, i, options, &work.frames[i])) == SEGDIST_OK);
        const segdist_points some =
            segdist_points_interleaved(vertices, is_smooth && count > MOST_SMOOTHED ? MOST_SMOOTHED : count);
        const segdist_status status = segdist_frame_set(work.frames[i], &some);
        REQUIRE(status == SEGDIST_OK || status == SEGDIST_ERROR_DEGENERATE ||
                (is_smooth && status == SEGDIST_ERROR_TOO_LARGE));
    }
    REQUIRE(segdist_shape_create(&outline, 0, options, &work.shape) == SEGDIST_OK);
    return work;
}

void frame_workload_destroy(const frame_workload *work) {
    for (size_t i = 0; i < COUNT_OF(work->frames); i++) {
        segdist_frame_destroy(work->frames[i]);
    }
    segdist_shape_destroy(work->shape);
}

static segdist_filter filter_on(const segdist_frame *frame) {
    const double length = segdist_frame_length(frame);
    return (segdist_filter){sizeof(segdist_filter),
                            SEGDIST_FILTER_WINDOW | SEGDIST_FILTER_HEADING,
                            -length / 4,
                            length / 2,
                            1,
                            2,
                            0};
}

void run_frame_queries(uint64_t *hash, const frame_workload *work, const segdist_index *index,
                       segdist_point p, segdist_point q) {
    (void)index;
    const segdist_placements at = {segdist_points_interleaved(&q, 1), segdist_points_interleaved(NULL, 0)};
    for (size_t i = 0; i < COUNT_OF(work->frames); i++) {
        const segdist_frame *frame = work->frames[i];
        const segdist_filter filter = filter_on(frame);
        segdist_station station;
        segdist_extent extent;
        mix_result(hash, segdist_frame_at(frame, p.x, p.y, &station), &station, sizeof station);
        mix_result(hash, segdist_frame_project(frame, p, NULL, &station), &station, sizeof station);
        mix_result(hash, segdist_frame_project(frame, p, &filter, &station), &station, sizeof station);
        mix_result(hash, segdist_frame_extent(frame, work->shape, &at, i == 0 ? &filter : NULL, &extent),
                   &extent, sizeof extent);
    }
}

void run_frame_batches(uint64_t *hash, const frame_workload *work, const segdist_index *index,
                       const segdist_point *points, size_t count, void *scratch) {
    (void)index;
    const segdist_points p =
        segdist_points_interleaved(points, count * sizeof(segdist_frenet) / sizeof(segdist_station));
    const segdist_placements at = {segdist_points_interleaved(points, p.count < 40 ? p.count : 40),
                                   segdist_points_interleaved(NULL, 0)};
    const size_t size = p.count * sizeof(segdist_station);
    for (size_t i = 0; i < COUNT_OF(work->frames); i++) {
        mix_result(hash, segdist_frame_at_many(work->frames[i], &p, scratch), scratch, size);
    }
    mix_result(hash, segdist_frame_project_many(work->frames[0], &p, NULL, scratch), scratch, size);
    /* Most points are far from what the filter keeps, and so have many pieces nearly as near. */
    const segdist_filter filter = filter_on(work->frames[1]);
    mix_result(hash, segdist_frame_project_many(work->frames[1], &at.origins, &filter, scratch), scratch,
               at.origins.count * sizeof(segdist_station));
    mix_result(hash, segdist_frame_extent(work->frames[0], work->shape, &at, NULL, scratch), scratch,
               at.origins.count * sizeof(segdist_extent));
}
