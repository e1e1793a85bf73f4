// The searches of a map in longitude and latitude. They answer as the C library's do and with its numbers,
// but in metres. `accept` is asked as in a batch, and a point that is not finite gets blank hits or none.
#ifndef SEGDIST_PYTHON_GLOBE_H
#define SEGDIST_PYTHON_GLOBE_H

#include "edge_tree.h"
#include "numbering.h"

class Globe {
  public:
    // `steps` has the change of longitude from each vertex to the next.
    Globe(const Ellipsoid &ellipsoid, const Features &features, const Array<const double> &steps,
          const std::vector<Stretch> &stretches);
    // The segments of another globe whose lines are kept. It is only for searching.
    Globe(const Globe &whole, const std::function<bool(int32_t line)> &keeps);

    size_t memory() const;
    // As segdist_arc_lengths, with one more element.
    std::vector<double> arc_lengths() const;
    // The metres along a segment of the input, up to t.
    double length(int32_t number, double t) const;
    // The unit vector at p, as east and north, that points away from `other`.
    segdist_point away_from(segdist_point other, segdist_point p) const;

    // Fills k hits. With the flag SEGDIST_SEARCH_DISTINCT_LINES they are of different features.
    void nearest(segdist_point p, double metres, size_t k, const segdist_search &search, size_t query,
                 const Numbering &numbering, segdist_hit *out) const;
    // Replaces the hits with those of all the segments in reach.
    void within(segdist_point p, double metres, std::vector<segdist_hit> &hits,
                const segdist_search &search = {}) const;

    // The segment is a whole line, so it goes the short way unless it spans exactly 360 degrees.
    void put(int32_t number, int32_t line, segdist_point a, segdist_point b);
    void remove(int32_t number);

  private:
    void measure(segdist_point p, double metres, Collector &collector, const std::vector<Candidate> &found,
                 std::vector<segdist_hit> &hits) const;

    Ellipsoid ellipsoid_;
    // The first tree has the input, with an element for each vertex. The others have what was put since. Each
    // of those is over twice the size of the next, so there are few, and an edge is seldom built into
    // another.
    std::vector<EdgeTree> trees_;
};

#endif
