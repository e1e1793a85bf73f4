// What the searches of a join share. A query is a whole feature, with any number of points, lines and
// polygons.
#ifndef SEGDIST_PYTHON_JOIN_H
#define SEGDIST_PYTHON_JOIN_H

#include "handles.h"
#include "separation.h"

// The package's Queries.
class Queries {
  public:
    explicit Queries(nb::handle given);

    size_t count() const { return count_; }
    const Points &vertices() const { return vertices_; }
    Range parts_of(size_t query) const {
        return features_ ? run_of(features_->feature_offsets(), query) : Range{query, 1};
    }
    Range vertices_of(size_t part) const {
        return features_ ? run_of(features_->part_offsets(), part) : Range{part, 1};
    }
    double limit(size_t query) const { return limits_[limits_.size() > 1 ? query : 0]; }

    // The rings of the polygon that starts at this part, of which there are none if it is no polygon's first.
    Range rings_from(size_t part) const;
    // Whether the query has a vertex, and all are in range.
    bool is_good(size_t query) const;
    // Whether some queries must not match some features, and whether this one may.
    bool is_exclusive() const { return feature_kinds_.size() > 0; }
    bool may_match(size_t query, int32_t feature) const {
        return query_kinds_[query] != feature_kinds_[static_cast<size_t>(feature)];
    }
    void require_kinds(size_t feature_count) const;

  private:
    Points vertices_;
    std::optional<Features> features_; // Without them, each vertex is a query.
    size_t count_;
    Array<const int32_t> ring_counts_;
    Array<const double> limits_;
    Array<const int32_t> query_kinds_, feature_kinds_;
};

// A row of a join by nearness.
struct Neighbour {
    int64_t query, feature;
    double distance;
};

// The arguments of a join, which its threads share. `targets` is the input that the map was made of.
struct Join {
    const Map &map;
    const Features &targets;
    const Queries &queries;
    const segdist_search &search;
};

// Answers a join's queries one after another, on one thread.
class JoinSearch {
  public:
    explicit JoinSearch(const Join &join) : join_(join) {}

  protected:
    const Map &map() const { return join_.map; }
    const Queries &queries() const { return join_.queries; }
    size_t query() const { return query_; }
    double limit() const { return queries().limit(query_); }
    int32_t feature_of(int32_t line) const { return map().numbering().feature(line); }

    // Returns false if the query can match nothing.
    bool start(size_t query);
    // The query's parts that have a vertex, as ranges of vertices.
    const std::vector<Range> &parts() const { return parts_; }
    Ends edge_of(Range part, int32_t place) const;
    // Whether the line is a part of the input, and not of an edit.
    bool is_in_input(int32_t line) const { return static_cast<size_t>(line) < join_.targets.part_count(); }
    Ends ends_of(int32_t number, int32_t line) const;

    // The features that have been found are kept in order, and later searches pass over them.
    const std::vector<int32_t> &found() const { return found_; }
    bool has_found(int32_t feature) const {
        return std::binary_search(found_.begin(), found_.end(), feature);
    }
    void add_found(const std::vector<int32_t> &features);
    void add_found(int32_t feature);
    bool counts(int32_t number, int32_t line) const;
    segdist_search filter(uint32_t flags = 0);

    // The interiors of solids that hold the first vertex of a part. A part that meets none of a solid's rings
    // is either wholly inside it or wholly outside.
    const std::vector<segdist_hit> &holders();
    void add_holders();

    // Lists the pairs of a segment of the part and one of the map, or with the flag their lines.
    size_t join_part(Range part, double distance, uint32_t flags);
    const segdist_match &match(size_t i) const { return matches_[i]; }

  private:
    const Join &join_;
    size_t query_ = 0;
    std::vector<Range> parts_;
    std::vector<int32_t> found_;
    std::vector<segdist_location> locations_;
    std::vector<segdist_hit> holders_;
    std::vector<segdist_match> matches_ = std::vector<segdist_match>(64);
};

#endif
