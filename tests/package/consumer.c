/* A user's program in C99. It reaches the parts of the library that need libm and
 * threads, so a static link fails unless the package names both. */
#include <segdist/segdist.h>

#include <stdio.h>

int main(void) {
    const segdist_point p = {3, 7}, ends[] = {{2, 3}, {5, 4}};
    const segdist_points vertices = segdist_points_interleaved(ends, 2);
    segdist_options options = SEGDIST_OPTIONS_INIT;
    segdist_filter filter = SEGDIST_FILTER_INIT;
    segdist_path *path;
    segdist_frenet match;
    segdist_pose pose;

    options.threads = 2;
    if (segdist_path_create(&vertices, 0, &options, &path) != SEGDIST_OK)
        return 1;
    segdist_path_project(path, p, &filter, &match);
    segdist_path_pose_at(path, match.s, 0, &pose);
    segdist_path_destroy(path);

    printf("headers %d.%d.%d, library %s: %.4f %.4f %.4f\n", SEGDIST_VERSION_MAJOR, SEGDIST_VERSION_MINOR,
           SEGDIST_VERSION_PATCH, segdist_version(), segdist_distance(p, ends[0], ends[1]), match.s,
           pose.heading);
    return 0;
}
