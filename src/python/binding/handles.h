// The handles that more than one file needs. A query fills the arrays of C structs that it is given. Where
// those have `segment` and `line`, it leaves the place in the feature and the feature.
//
// Only an index is ever changed: the package sets a path, shape or frame by making another.
#ifndef SEGDIST_PYTHON_HANDLES_H
#define SEGDIST_PYTHON_HANDLES_H

#include "numbering.h"

#include <memory>

// A path, shape or frame.
template <typename T, auto create, auto destroy>
class Polyline {
  public:
    Polyline(nb::handle columns, uint32_t flags, uint32_t threads) {
        const Points vertices(columns);
        workload_ = {threads, vertices.size()};
        const segdist_options options = options_of(workload_);
        without_gil([&] { check(create(vertices.all(), flags, &options, &handle_)); });
    }
    Polyline(const Polyline &) = delete;
    Polyline &operator=(const Polyline &) = delete;
    ~Polyline() { destroy(handle_); }

    const T *get() const { return handle_; }
    Workload workload() const { return workload_; }

  private:
    T *handle_ = nullptr;
    Workload workload_;
};

using Path = Polyline<segdist_path, segdist_path_create, segdist_path_destroy>;
using Shape = Polyline<segdist_shape, segdist_shape_create, segdist_shape_destroy>;
using Frame = Polyline<segdist_frame, segdist_frame_create, segdist_frame_destroy>;

// An index, or a region with the index of its outline.
class Map {
  public:
    // A region has flags, and an index none.
    Map(nb::handle given, std::optional<uint32_t> region_flags, uint32_t threads);

    const segdist_index *index() const {
        return region_ ? segdist_region_outline(region_.get()) : index_.get();
    }
    segdist_index *editable_index() const { return index_.get(); }
    const segdist_region *region() const { return region_.get(); }
    Numbering &numbering() const { return *numbering_; }
    Workload workload() const { return workload_; }
    Gate &gate() { return gate_; }

  private:
    std::unique_ptr<segdist_index, void (*)(segdist_index *)> index_{nullptr, segdist_index_destroy};
    std::unique_ptr<segdist_region, void (*)(segdist_region *)> region_{nullptr, segdist_region_destroy};
    std::unique_ptr<Numbering> numbering_;
    Workload workload_;
    Gate gate_;
};

// Turns the C library's numbers into Python's.
template <typename Answer>
void renumber(const Numbering &numbering, Answer &answer) {
    const Name name = numbering.name(answer.segment, answer.line);
    answer.line = name.feature;
    answer.segment = name.segment;
}

void define_map(nb::class_<Map> &map);
void define_index_queries(nb::class_<Map> &map);
void define_polylines(nb::module_ &module);

#endif
