#include "track.h"

#include "check.h"

#include <math.h>

static const double line_spacing = 0.5, border_spacing = 2;
static const double line_tolerance = 0.3; /* how far the smooth line may be from the one that was given */
static const double branch_reach = 180;   /* more than a trajectory's length, and than the lidar's range */

static segdist_point position_at(const race_track *track, double s, double l) {
    segdist_station station;
    check(segdist_frame_at(track->centre, s, l, &station));
    return station.position;
}

static void resample_line(race_track *track) {
    track->line_count = (size_t)ceil(track->lap / line_spacing);
    track->spacing = track->lap / (double)track->line_count;
    track->line = checked_realloc(NULL, track->line_count * sizeof *track->line);
    for (size_t i = 0; i < track->line_count; i++)
        track->line[i] = position_at(track, (double)i * track->spacing, 0);
}

/* The borders run opposite ways, so the nonzero rule fills the track, also where it crosses itself. */
static void lay_borders(race_track *track) {
    const int32_t count = (int32_t)ceil(track->lap / border_spacing);
    track->border_count = 2 * (size_t)count;
    track->border = checked_realloc(NULL, track->border_count * sizeof *track->border);
    track->border_s = checked_realloc(NULL, track->border_count * sizeof *track->border_s);
    for (int32_t i = 0; i < 2 * count; i++) {
        const bool left = i < count;
        track->border_s[i] = track->lap * (left ? i : 2 * count - 1 - i) / count;
        track->border[i] = position_at(track, track->border_s[i], left ? HALF_WIDTH : -HALF_WIDTH);
    }
    const segdist_points vertices = segdist_points_interleaved(track->border, track->border_count);
    const int32_t rings[] = {0, count, 2 * count}, polygons[] = {0, 2};
    check(
        segdist_region_create(&vertices, rings, 2, polygons, 1, SEGDIST_REGION_NONZERO, NULL, &track->area));
}

/* The whole lap is smoothed once, so the line does not shift between cycles. Its even samples are then smooth
 * enough for the planner's own frame to pass through them. */
race_track track_create(const segdist_points *centre_line) {
    race_track track = {0};
    check(segdist_frame_create_smooth(centre_line, SEGDIST_PATH_CLOSED, line_tolerance, NULL, &track.centre));
    track.lap = segdist_frame_length(track.centre);
    resample_line(&track);
    lay_borders(&track);
    return track;
}

/* Gerono's lemniscate, with bends added. */
race_track track_figure_eight(void) {
    enum { COUNT = 300 };
    segdist_point vertices[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const double angle = 2 * acos(-1) * i / COUNT;
        vertices[i] = (segdist_point){200 * cos(angle), 80 * sin(2 * angle) + 10 * sin(7 * angle)};
    }
    const segdist_points view = segdist_points_interleaved(vertices, COUNT);
    return track_create(&view);
}

void track_destroy(race_track *track) {
    segdist_frame_destroy(track->centre);
    segdist_region_destroy(track->area);
    free(track->line);
    free(track->border);
    free(track->border_s);
}

bool border_is_near(const race_track *track, int32_t segment, double s) {
    const double apart = fabs(track->border_s[segment] - s);
    return apart < branch_reach || apart > track->lap - branch_reach;
}
