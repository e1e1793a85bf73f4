// The searches of a join in longitude and latitude, in metres.
//
// The globe answers only for points. So a query's edges are taken as arcs, each of which is known by a search
// from its middle and by its length. An arc that cannot come within reach is dropped, and one that is long
// beside the reach is halved. A short arc is all but straight, so its distance from a segment is that of one
// of their four ends from the other.
//
// That is the distance between outlines that do not cross. The package finds the features that cross or
// enclose each other on the flat map, where that is exact.
#ifndef SEGDIST_PYTHON_GLOBE_JOIN_H
#define SEGDIST_PYTHON_GLOBE_JOIN_H

#include "join.h"

#include <queue>

// The ellipsoid's semi-axes, and the change of longitude from each vertex of the queries to the next.
struct Earth {
    double semi_major, semi_minor;
    const double *steps;
};

class GlobeSearch : JoinSearch {
  public:
    GlobeSearch(const Join &join, const Earth &earth)
        : JoinSearch(join), earth_(earth), ellipsoid_(earth.semi_major, earth.semi_minor) {}

    // These are as in the plane. `nearest` takes only a point.
    segdist_hit nearest(size_t query);
    void within(size_t query, std::vector<Pair> &rows);
    void neighbours(size_t query, size_t k, std::vector<Neighbour> &rows);

  private:
    // The part of an edge from t = `from` to t = `to`.
    struct Arc {
        Edge edge;
        double from, to;
        double radius; // No point of the arc is farther from its middle.
        double least;  // No segment is nearer to the arc.
    };
    struct IsFarther {
        bool operator()(const Arc &p, const Arc &q) const { return p.least > q.least; }
    };

    void search(size_t k);
    void offer_arc(const Edge &edge, double from, double to);
    bool is_short(const Arc &arc) const;
    void measure(const Arc &arc);
    void measure_from(segdist_point p, double radius);
    double metres_to_arc(segdist_point p, const Arc &arc) const;
    void keep(int32_t line, double distance);

    const Earth &earth_;
    Ellipsoid ellipsoid_;
    size_t k_ = 0; // It is 0 when all within the limit are wanted.
    double reach_ = 0;
    std::priority_queue<Arc, std::vector<Arc>, IsFarther> arcs_;
    std::map<int32_t, double> distances_; // The least so far, by feature.
    std::vector<segdist_hit> hits_;
};

#endif
