// Making and editing a map, and the queries that only a region has.
#include "handles.h"

#include <nanobind/stl/optional.h>

#include <cmath>

Map::Map(nb::handle given, std::optional<uint32_t> region_flags, uint32_t threads) {
    const Features features(given);
    const segdist_points *vertices = features.vertices().all();
    workload_ = {threads, vertices->count};
    const segdist_options options = options_of(workload_);
    without_gil([&] {
        numbering_ = std::make_unique<Numbering>(features);
        segdist_index *index = nullptr;
        segdist_region *region = nullptr;
        check(region_flags ? segdist_region_create(vertices, features.part_offsets(), features.part_count(),
                                                   features.feature_offsets(), features.count(),
                                                   *region_flags, &options, &region)
                           : segdist_index_create_lines(vertices, features.part_offsets(),
                                                        features.part_count(), &options, &index));
        index_.reset(index);
        region_.reset(region);
    });
}

namespace {

constexpr double MAX_COORDINATE = 1e100;

bool is_in_range(segdist_point p) {
    return std::fabs(p.x) <= MAX_COORDINATE && std::fabs(p.y) <= MAX_COORDINATE;
}

// One edit keeps the GIL. Otherwise a loop of them would hold the gate whenever another thread could run.
template <typename Apply>
void edit_each(Map &map, size_t count, Apply apply) {
    require(map.editable_index() != nullptr, "a region cannot be edited");
    const Gate::Edit edit(map.gate());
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
    for (size_t i = 0; i < changes.size(); i++) {
        require(map.numbering().can_hold(changes[i].name), "a feature or segment number is out of range");
        require(is_in_range(changes[i].a) && is_in_range(changes[i].b),
                "a coordinate is not finite, or is over 1e100");
    }
    edit_each(map, changes.size(), [&](size_t i) { map.numbering().put(map.editable_index(), changes[i]); });
}

// A segment of -1 stands for all of the feature's.
size_t remove_named(Map &map, nb::handle given) {
    const Array<const Name> names(given);
    size_t removed = 0;
    edit_each(map, names.size(), [&](size_t i) {
        removed += names[i].segment < 0
                       ? map.numbering().remove_feature(map.editable_index(), names[i].feature)
                       : map.numbering().remove(map.editable_index(), names[i]);
    });
    return removed;
}

void mark_edited(Map &map, nb::handle given) {
    const Array<const int32_t> features(given);
    edit_each(map, features.size(), [&](size_t i) {
        require(features[i] >= 0, "a feature number is negative");
        map.numbering().mark_edited(features[i]);
    });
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
    return segdist_region_memory(map.region()) + segdist_index_memory(map.editable_index()) +
           map.numbering().memory();
}

void locate(Map &map, nb::handle columns, nb::handle answers) {
    const Array<segdist_location> out(answers);
    const Points points(columns, out.size());
    in_chunks(out.size(), map.workload(), [&](Range chunk) {
        const segdist_points p = points.slice(chunk);
        check(segdist_region_locate_many(map.region(), &p, out.from(chunk.first)));
    });
}

nb::bytearray locate_all(Map &map, nb::handle columns, bool boundary) {
    const Points points(columns);
    return collect<Pair>(points.size(), map.workload(), [&](Range range, std::vector<Pair> &pairs) {
        std::vector<segdist_location> room;
        for (size_t i = range.first; i < end_of(range); i++) {
            const size_t total = list_all(room, [&](auto... out) {
                return segdist_region_locate_all(map.region(), points[i], out...);
            });
            for (size_t j = 0; j < total; j++)
                if (boundary || room[j].where == SEGDIST_INSIDE)
                    pairs.push_back({static_cast<int64_t>(i), room[j].polygon});
        }
    });
}

// Leaves the ring's feature in `ring`.
void signed_distance(Map &map, nb::handle columns, double max_distance, nb::handle answers) {
    const Array<segdist_signed_distance> out(answers);
    const Points points(columns, out.size());
    in_chunks(out.size(), map.workload(), [&](Range chunk) {
        const segdist_points p = points.slice(chunk);
        check(segdist_region_distance_many(map.region(), &p, max_distance, out.from(chunk.first)));
        in_parallel(chunk, map.workload().threads, RENUMBERING_SHARE, [&](Range range) {
            for (size_t i = range.first; i < end_of(range); i++) {
                const Name name = map.numbering().name(out[i].segment, out[i].ring);
                out[i].ring = name.feature;
                out[i].segment = name.segment;
            }
        });
    });
}

} // namespace

void define_map(nb::class_<Map> &map) {
    map.def(nb::init<nb::handle, std::optional<uint32_t>, uint32_t>(), nb::arg(), nb::arg().none(), nb::arg())
        .def("put", put)
        .def("remove", remove_named)
        .def("mark_edited", mark_edited)
        .def("edits", edits)
        .def("feature_count", feature_count)
        .def("segment_count", segment_count)
        .def("memory", memory)
        .def("locate", locate)
        .def("locate_all", locate_all)
        .def("signed_distance", signed_distance);
}
