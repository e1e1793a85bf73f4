// The handles that more than one file needs. A query fills the arrays of C structs that it is given. Where
// those have `segment` and `line`, it leaves the place in the feature and the feature.
//
// Only an index is ever changed: the package sets a path, shape or frame by making another.
#ifndef SEGDIST_PYTHON_HANDLES_H
#define SEGDIST_PYTHON_HANDLES_H

#include "answers.h"
#include "areas.h"
#include "gate.h"

// A path, shape or frame.
template <typename T, auto create, auto destroy>
class Polyline {
  public:
    Polyline(nb::handle columns, uint32_t flags, uint32_t threads) {
        const Points vertices(columns);
        make({threads, vertices.size()}, [&](const segdist_options *options, T **out) {
            return create(vertices.all(), flags, options, out);
        });
    }
    Polyline(const Polyline &) = delete;
    Polyline &operator=(const Polyline &) = delete;
    ~Polyline() { destroy(handle_); }

    const T *get() const { return handle_; }
    Workload workload() const { return workload_; }

  protected:
    Polyline() = default;

    template <typename Create>
    void make(Workload workload, Create create_handle) {
        workload_ = workload;
        const segdist_options options = options_of(workload_);
        without_gil([&] { check(create_handle(&options, &handle_)); });
    }

  private:
    T *handle_ = nullptr;
    Workload workload_;
};

using Path = Polyline<segdist_path, segdist_path_create, segdist_path_destroy>;

class Frame : public Polyline<segdist_frame, segdist_frame_create, segdist_frame_destroy> {
  public:
    using Polyline::Polyline;

    // A smooth frame. `curve` is None, or the rows that were stored from a frame of the same vertices.
    Frame(nb::handle columns, uint32_t flags, uint32_t threads, double tolerance, nb::handle curve);
};

class Shape : public Polyline<segdist_shape, segdist_shape_create, segdist_shape_destroy> {
  public:
    Shape(nb::handle columns, uint32_t flags, uint32_t threads);

    // A vertex that starts an edge of the outline, which not every vertex of a convex shape does.
    size_t corner() const { return corner_; }

  private:
    size_t corner_ = 0;
};

// An index, or a region with the index of its outline.
class Map {
  public:
    // `fill` is None, or a tuple of the rings, the offsets of their polygons, and the region's flags. `earth`
    // is None, or a tuple of the ellipsoid's two semi-axes, the steps of longitude, and the stretches.
    Map(nb::handle given, nb::handle fill, nb::handle earth, bool is_region, uint32_t threads);

    // Beside a globe this has the same segments with their degrees as given, and answers no search.
    const segdist_index *index() const {
        return index_ ? index_.get() : segdist_region_outline(areas_->region());
    }
    // The geometry as it was before any edit. Its arrays are the package's, which keeps them for pickles too.
    const Features &input() const { return input_; }
    // What the areas were made of, if they are solids.
    const Features &rings() const { return *rings_; }
    const Globe *globe() const { return globe_.get(); }
    const Areas *areas() const { return areas_.get(); }
    bool is_region() const { return is_region_; }
    bool has_solids() const { return areas_ && !is_region_; }
    // A solid is one no longer once it has been removed.
    bool is_solid(int32_t feature) const {
        return has_solids() && areas_->has(feature) && !numbering_->is_edited(feature);
    }
    Segments segments() const { return {index_.get(), globe_.get()}; }
    Numbering &numbering() const { return *numbering_; }
    Workload workload() const { return workload_; }
    Gate &gate() { return gate_; }
    size_t memory() const;

    // The distance along a feature, through its parts in order.
    double along(int32_t number, int32_t line, double t) const {
        if (!globe_)
            return numbering_->along(number, line, t);
        const double start = numbering_->along(number, line, 0);
        return std::isnan(start) ? start : start + globe_->length(number, t);
    }

  private:
    Features input_;
    std::unique_ptr<Features> rings_;
    std::unique_ptr<segdist_index, void (*)(segdist_index *)> index_{nullptr, segdist_index_destroy};
    std::unique_ptr<Globe> globe_;
    std::unique_ptr<Numbering> numbering_;
    std::unique_ptr<Areas> areas_;
    bool is_region_;
    Workload workload_;
    Gate gate_;
};

// As search_of, among `count` other shapes, each of which is a feature of one segment.
inline Search search_among(size_t count, nb::handle how) {
    const nb::object accept = how[1];
    return {nb::cast<uint32_t>(how[0]), accept, count, [](int32_t, int32_t line) { return Name{line, 0}; }};
}

inline std::vector<const segdist_shape *> handles_of(const nb::tuple &shapes) {
    std::vector<const segdist_shape *> handles;
    for (const nb::handle shape : shapes)
        handles.push_back(nb::cast<const Shape &>(shape).get());
    return handles;
}

// Turns the C library's numbers into Python's.
template <typename Answer>
void renumber(const Numbering &numbering, Answer &answer) {
    const Name name = numbering.name(answer.segment, answer.line);
    answer.line = name.feature;
    answer.segment = name.segment;
}

Search search_of(const Map &map, nb::handle how);

void define_map(nb::class_<Map> &map);
void define_region_queries(nb::class_<Map> &map);
void define_index_queries(nb::class_<Map> &map);
void define_join_queries(nb::class_<Map> &map);
void define_polylines(nb::module_ &module);
void define_sweeps(nb::module_ &module);

#endif
