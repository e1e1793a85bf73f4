// A tree of only the segments that a mask keeps.
//
// A filter makes a search pass over every nearer segment that it refuses, and takes it out of the C library's
// batch. When one mask serves many points, it is cheaper to build a tree of what the mask keeps and to search
// that with no filter. The segments stay in the order of their numbers, so the answers have the same bits and
// the same ties.
#ifndef SEGDIST_PYTHON_SUBSET_H
#define SEGDIST_PYTHON_SUBSET_H

#include "handles.h"

class Subset {
  public:
    // Whether building the subset of the search's mask would cost less than asking the mask, for these
    // points.
    static bool repays(const Map &map, const Search &search, const Points &points, double max_distance,
                       size_t k);

    Subset(const Map &map, const Search &search);

    // A map in degrees has this, and no other has.
    const Globe *globe() const { return globe_.get(); }
    // As segdist_index_search_many. The hits, and what `accept` is asked about, have the map's numbers.
    void search_many(const segdist_points &points, double max_distance, size_t k,
                     const segdist_search &search, segdist_hit *hits) const;

  private:
    // A run of segments whose numbers are consecutive in the map, where each is greater by `shift`.
    struct Run {
        int32_t shift, line;
    };
    class Lines;

    std::unique_ptr<Globe> globe_;
    std::unique_ptr<segdist_index, void (*)(segdist_index *)> index_{nullptr, segdist_index_destroy};
    std::vector<Run> runs_; // one for each of the index's lines
};

// Whether to locate these points among the kept solids alone. Otherwise each point whose first solid is
// refused must list all that hold it, which is slow where they are heaped.
bool kept_solids_repay(const Map &map, const Search &search, const Points &points);

#endif
