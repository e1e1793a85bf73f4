// Making and editing a map.
#include "handles.h"

#include <string>

namespace {

std::vector<double> planar_lengths(const Features &features) {
    std::vector<double> lengths(features.vertices().size() + 1);
    check(segdist_arc_lengths(features.vertices().all(), features.part_offsets(), features.part_count(),
                              lengths.data()));
    return lengths;
}

std::unique_ptr<Globe> make_globe(const Features &features, nb::handle earth) {
    const Ellipsoid ellipsoid(nb::cast<double>(earth[0]), nb::cast<double>(earth[1]));
    const Array<const double> steps(earth[2], features.vertices().size());
    const Array<const Stretch> stretches(earth[3]);
    std::unique_ptr<Globe> globe;
    without_gil([&] {
        globe = std::make_unique<Globe>(ellipsoid, features, steps,
                                        std::vector(stretches.from(0), stretches.from(stretches.size())));
    });
    return globe;
}

} // namespace

Map::Map(nb::handle given, nb::handle fill, nb::handle earth, bool is_region, uint32_t threads)
    : input_(given), is_region_(is_region) {
    require(!is_region || !fill.is_none(), "a region needs rings");
    const Features &features = input_;
    workload_ = {threads, features.vertices().size()};
    const segdist_options options = options_of(workload_);
    if (!earth.is_none())
        globe_ = make_globe(features, earth);
    without_gil([&] {
        numbering_ =
            std::make_unique<Numbering>(features, globe_ ? globe_->arc_lengths() : planar_lengths(features));
        if (is_region && !globe_)
            return;
        segdist_index *index = nullptr;
        check(segdist_index_create_lines(features.vertices().all(), features.part_offsets(),
                                         features.part_count(), &options, &index));
        index_.reset(index);
    });
    if (fill.is_none())
        return;
    rings_ = std::make_unique<Features>(nb::object(fill[0]));
    const Array<const int32_t> polygons(fill[1]);
    const auto flags = nb::cast<uint32_t>(fill[2]);
    without_gil([&] {
        areas_ = std::make_unique<Areas>(*rings_, polygons, flags, options, globe_.get(), *numbering_);
    });
    if (is_region)
        rings_.reset();
}

size_t Map::memory() const {
    const bool has_own_rings = rings_ && rings_->vertices().all()->x != input_.vertices().all()->x;
    return (has_own_rings ? rings_->vertices().size() * sizeof(segdist_point) : 0) +
           segdist_index_memory(index_.get()) + numbering_->memory() + (globe_ ? globe_->memory() : 0) +
           (areas_ ? areas_->memory() : 0);
}

namespace {

void refuse_solid(const Map &map, int32_t feature) {
    if (map.is_solid(feature))
        throw std::invalid_argument(
            "feature " + std::to_string(feature) +
            " is a solid polygon, which can be removed whole but not edited by segment. "
            "Make the index with solid=False to edit its rings.");
}

// Checks every edit, and then makes them. One edit keeps the GIL. Otherwise a loop of them would hold the
// gate whenever another thread could run.
template <typename Check, typename Apply>
void edit_each(Map &map, size_t count, Check check_one, Apply apply) {
    require(!map.is_region(), "a region cannot be edited");
    const Gate::Edit edit(map.gate());
    for (size_t i = 0; i < count; i++)
        check_one(i);
    const auto apply_all = [&](Range range) {
        for (size_t i = range.first; i < end_of(range); i++)
            apply(i);
    };
    if (count == 1)
        apply_all({0, 1});
    else
        in_chunks(count, {}, apply_all);
}

void put(Map &map, nb::handle given) {
    const Array<const Change> changes(given);
    const auto check_one = [&](size_t i) {
        require(map.numbering().can_hold(changes[i].name), "a feature or segment number is out of range");
        require(is_in_range(changes[i].a) && is_in_range(changes[i].b),
                "a coordinate is not finite, or is over 1e100");
        refuse_solid(map, changes[i].name.feature);
    };
    edit_each(map, changes.size(), check_one,
              [&](size_t i) { map.numbering().put(map.segments(), changes[i]); });
}

// A segment of -1 stands for all of the feature's.
size_t remove_named(Map &map, nb::handle given) {
    const Array<const Name> names(given);
    const auto check_one = [&](size_t i) {
        if (names[i].segment >= 0)
            refuse_solid(map, names[i].feature);
    };
    size_t removed = 0;
    edit_each(map, names.size(), check_one, [&](size_t i) {
        removed += names[i].segment < 0 ? map.numbering().remove_feature(map.segments(), names[i].feature)
                                        : map.numbering().remove(map.segments(), names[i]);
    });
    return removed;
}

void mark_edited(Map &map, nb::handle given) {
    const Array<const int32_t> features(given);
    const auto check_one = [&](size_t i) { require(features[i] >= 0, "a feature number is negative"); };
    edit_each(map, features.size(), check_one, [&](size_t i) { map.numbering().mark_edited(features[i]); });
}

nb::tuple edits(Map &map) {
    const Gate::Query query(map.gate());
    const Numbering &numbering = map.numbering();
    return nb::make_tuple(bytes_of(numbering.changes()), bytes_of(numbering.edited_features()),
                          numbering.feature_count());
}

size_t feature_count(Map &map) {
    const Gate::Query query(map.gate());
    return map.numbering().feature_count();
}

size_t segment_count(Map &map) {
    const Gate::Query query(map.gate());
    return segdist_index_segment_count(map.index());
}

size_t memory(Map &map) {
    const Gate::Query query(map.gate());
    return map.memory();
}

} // namespace

void define_map(nb::class_<Map> &map) {
    map.def(nb::init<nb::handle, nb::handle, nb::handle, bool, uint32_t>(), nb::arg(), nb::arg().none(),
            nb::arg().none(), nb::arg(), nb::arg())
        .def("put", put)
        .def("remove", remove_named)
        .def("mark_edited", mark_edited)
        .def("edits", edits)
        .def("feature_count", feature_count)
        .def("segment_count", segment_count)
        .def("largest_chunk", [](const Map &self) { return largest_chunk(self.workload()); })
        .def("memory", memory);
}
