// Which features hold a point. The C library fills each polygon by itself, and a feature is the union of its
// polygons. A location's `polygon` is the feature here.
#ifndef SEGDIST_PYTHON_AREAS_H
#define SEGDIST_PYTHON_AREAS_H

#include "globe.h"

#include <memory>

class Areas {
  public:
    // `polygons` has the offsets of the polygons among the rings. With a globe, which has the borders, the
    // rings are those that the package has drawn on the map from -180 to 180 degrees.
    Areas(const Features &rings, const Array<const int32_t> &polygons, uint32_t flags,
          const segdist_options &options, const Globe *globe, const Numbering &numbering);
    // The polygons of `whole`, which was made of these rings, whose features the mask keeps.
    Areas(const Areas &whole, const Features &rings, const Search &mask, const segdist_options &options);

    const segdist_region *region() const { return region_.get(); }
    size_t memory() const;
    bool has(int32_t feature) const;

    // The first feature that has each point inside or on its boundary.
    void locate(const Points &points, Range range, segdist_location *out) const;
    // Replaces `found` with all such features, in order.
    void locate_all(segdist_point p, std::vector<segdist_location> &found) const;

    // Turns the location that the C library gave for points[i] into a feature's.
    template <typename Sequence>
    segdist_location of_feature(const Sequence &points, size_t i, segdist_location location) const {
        const bool may_be_buried = has_unions_ && location.where == SEGDIST_BOUNDARY;
        if (may_be_buried || (globe_ != nullptr && location.where >= 0 && is_on_map_edge(points[i])))
            return locate_again(points[i]);
        return {feature_of(location.polygon), location.where};
    }

  private:
    int32_t feature_of(int32_t polygon) const { return *(features_.begin() + 1 + polygon); }
    segdist_location locate_again(segdist_point p) const;
    bool is_on_map_edge(segdist_point p) const;
    void list_polygons(segdist_point p, std::vector<segdist_location> &found) const;
    void join_map_edges(segdist_point p, std::vector<segdist_location> &found) const;

    std::unique_ptr<segdist_region, void (*)(segdist_region *)> region_{nullptr, segdist_region_destroy};
    // Each polygon's feature, after a -1 for no polygon. That spares a branch that could not be predicted.
    std::vector<int32_t> features_ = {-1};
    std::vector<int32_t> polygon_offsets_;
    uint32_t flags_;
    bool has_unions_ = false;
    const Globe *globe_;
    const Numbering &numbering_;
};

#endif
