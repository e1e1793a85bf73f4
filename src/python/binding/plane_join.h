// The searches of a join in the plane.
//
// The C library measures between outlines. Two features whose outlines do not meet are still at distance 0 if
// a part of one is inside a polygon of the other, and one vertex of that part decides it.
#ifndef SEGDIST_PYTHON_PLANE_JOIN_H
#define SEGDIST_PYTHON_PLANE_JOIN_H

#include "join.h"

class PlaneSearch : JoinSearch {
  public:
    using JoinSearch::JoinSearch;

    // The hit has the C library's numbers. It is blank for a query that is empty or bad.
    segdist_hit nearest(size_t query);
    // These append rows in the order of the features: all within the limit, or the k nearest and their ties.
    void within(size_t query, std::vector<Pair> &rows);
    void neighbours(size_t query, size_t k, std::vector<Neighbour> &rows);

  private:
    struct Nearest {
        Separation separation;
        segdist_item item;
    };
    struct Enclosed {
        segdist_item item;
        segdist_point start;
    };

    std::optional<Nearest> nearest_to_part(Range part, double distance);
    std::optional<Nearest> nearest_outline();
    void add_outlines_within(double distance);
    void add_nearest_to_point(size_t count, std::vector<Neighbour> &rows);
    void add_ties(const Separation &last, std::vector<Neighbour> &rows);

    const std::vector<Enclosed> &enclosed(double clearance);
    bool follows_on(segdist_item item) const;
    size_t select_in_box(Range rings, double clearance);
    void list_enclosed(Range rings, double clearance);
    void add_enclosed(double clearance);

    std::vector<segdist_hit> hits_;
    std::vector<int32_t> features_;
    std::vector<Enclosed> enclosed_;
    std::vector<segdist_item> items_ = std::vector<segdist_item>(64);
    std::unique_ptr<segdist_shape, void (*)(segdist_shape *)> box_{nullptr, segdist_shape_destroy};
};

#endif
