// consumer.c, written with the C++ header.
#include <segdist/segdist.hpp>

#include <cstdio>

int main() try {
    const segdist::Point p = {3, 7}, ends[] = {{2, 3}, {5, 4}};
    const segdist::Path path(ends, segdist::Path::open, segdist::Options().threads(2));
    const double s = path.project(p)->s;

    std::printf("headers %d.%d.%d, library %s: %.4f %.4f %.4f\n", SEGDIST_VERSION_MAJOR,
                SEGDIST_VERSION_MINOR, SEGDIST_VERSION_PATCH, segdist::version(),
                segdist::distance(p, ends[0], ends[1]), s, path.pose_at(s).heading);
    return 0;
} catch (const segdist::Error &error) {
    std::puts(error.what());
    return 1;
}
