// The points where a query's lines and rings meet those of the map's features.
#ifndef SEGDIST_PYTHON_CROSSINGS_H
#define SEGDIST_PYTHON_CROSSINGS_H

#include "join.h"

struct Crossing {
    segdist_point point;
    int32_t query, feature;
};

class CrossingSearch : JoinSearch {
  public:
    using JoinSearch::JoinSearch;

    // Appends rows in the order of feature, x and y.
    void crossings(size_t query, std::vector<Crossing> &rows);

  private:
    // What two segments share. Its ends are the same unless they overlap.
    struct Shared {
        Ends ends;
        int32_t feature;
    };

    std::vector<Shared> shared_;
    std::vector<segdist_point> points_;
    std::vector<Ends> overlaps_;
};

#endif
