// The queries of paths, shapes and frames.
#include "handles.h"

#include <algorithm>

extern "C" {
#include "api/frame_stored.h"
}

Shape::Shape(nb::handle columns, uint32_t flags, uint32_t threads) : Polyline(columns, flags, threads) {
    if ((flags & SEGDIST_SHAPE_CONVEX) == 0)
        return;
    const Points vertices(columns);
    for (size_t i = 1; i < vertices.size(); i++)
        if (std::pair(vertices[i].x, vertices[i].y) < std::pair(vertices[corner_].x, vertices[corner_].y))
            corner_ = i;
}

namespace {

// From a tuple of the struct's fields, from `flags` on.
segdist_filter filter_of(nb::handle fields) {
    const auto number = [&](int i) { return nb::cast<double>(fields[i]); };
    return {sizeof(segdist_filter),
            nb::cast<uint32_t>(fields[0]),
            number(1),
            number(2),
            number(3),
            number(4),
            number(5)};
}

template <typename Handle, typename Answer, auto project_many>
void project(const Handle &handle, nb::handle columns, nb::handle fields, nb::handle answers) {
    const Answers<Answer> out(answers);
    const Points points(columns, out.size());
    const segdist_filter filter = filter_of(fields);
    out.fill(handle.workload(), [&](Range chunk, Answer *some) {
        const segdist_points p = points.slice(chunk);
        check(project_many(handle.get(), &p, &filter, some));
    });
}

void follow(const Path &path, nb::handle columns, double s, double behind, double ahead, nb::handle fields,
            nb::handle answers) {
    const Array<segdist_frenet> out(answers);
    const Points points(columns, out.size());
    const segdist_filter filter = filter_of(fields);
    in_chunks(out.size(), {}, [&](Range chunk) {
        const segdist_points p = points.slice(chunk);
        check(segdist_path_follow(path.get(), &p, s, behind, ahead, &filter, out.from(chunk.first)));
        for (size_t i = chunk.first; i < end_of(chunk); i++)
            s = out[i].segment >= 0 ? out[i].s : s;
    });
}

void pose_at(const Path &path, nb::handle columns, nb::handle answers) {
    const Array<segdist_pose> out(answers);
    const Points sl(columns, out.size());
    in_chunks(out.size(), path.workload(), [&](Range chunk) {
        in_parallel(chunk, path.workload().threads, QUERY_SHARE, [&](Range range) {
            for (size_t i = range.first; i < end_of(range); i++)
                segdist_path_pose_at(path.get(), sl[i].x, sl[i].y, &out[i]);
        });
    });
}

// The place's x, y, s and segment.
nb::tuple place_at(const Path &path, double s) {
    segdist_frenet place;
    check(segdist_path_at(path.get(), s, &place));
    return nb::make_tuple(place.point.x, place.point.y, place.s, place.segment);
}

void station_at(const Frame &frame, nb::handle columns, nb::handle answers) {
    const Array<segdist_station> out(answers);
    const Points sl(columns, out.size());
    in_chunks(out.size(), frame.workload(), [&](Range chunk) {
        const segdist_points some = sl.slice(chunk);
        check(segdist_frame_at_many(frame.get(), &some, out.from(chunk.first)));
    });
}

void extent(const Frame &frame, const Shape &shape, nb::handle at, nb::handle fields, nb::handle answers) {
    const Array<segdist_extent> out(answers);
    const Placements placements(at, out.size());
    const segdist_filter filter = filter_of(fields);
    in_chunks(out.size(), frame.workload(), [&](Range chunk) {
        const segdist_placements some = placements.slice(chunk);
        check(segdist_frame_extent(frame.get(), shape.get(), &some, &filter, out.from(chunk.first)));
    });
}

void place(const Shape &shape, nb::handle origin_columns, nb::handle axis_columns, nb::handle answers) {
    const Array<segdist_point> out(answers);
    const size_t vertices = shape.workload().vertices, count = out.size() / vertices;
    const Points origins(origin_columns, count), axes(axis_columns, count);
    in_chunks(count, {}, [&](Range chunk) {
        for (size_t i = chunk.first; i < end_of(chunk); i++) {
            segdist_point *placed = out.from(i * vertices);
            if (segdist_shape_place(shape.get(), origins[i], axes[i], placed) != SEGDIST_OK)
                std::fill_n(placed, vertices, segdist_point{NO_VALUE, NO_VALUE});
        }
    });
}

// Each of the others is a feature, whose segment is 0. `how` is a tuple of the flags and accept.
void shape_contact(const Shape &shape, nb::handle at, const nb::tuple &others, nb::handle others_at,
                   double max_distance, nb::handle how, nb::handle answers) {
    const Array<segdist_contact> out(answers);
    const Placements placements(at, out.size()), other_placements(others_at, others.size());
    const segdist_placements where = other_placements.slice({0, others.size()});
    const std::vector<const segdist_shape *> targets = handles_of(others);
    Search search = search_among(targets.size(), how);
    search.run(out.size(), shape.workload(), [&](Range chunk) {
        const segdist_placements some = placements.slice(chunk);
        check(segdist_shape_contact(shape.get(), &some, targets.data(), &where, targets.size(), max_distance,
                                    search.get(), out.from(chunk.first)));
        for (size_t i = chunk.first; i < end_of(chunk); i++)
            out[i].segment = std::min(out[i].segment, 0);
    });
}

// The C statuses have other causes too, so their own messages would mislead.
segdist_status explain_smoothing(segdist_status status) {
    require(status != SEGDIST_ERROR_TOO_LARGE,
            "the tolerance is under 1e-7 of the line's length or 1e-12 of its "
            "coordinates, or a coordinate is too large");
    require(status != SEGDIST_ERROR_DEGENERATE,
            "the vertices double back for ten tolerances, or never leave one place");
    return status;
}

template <typename Handle>
nb::class_<Handle> define(nb::module_ &module, const char *name) {
    return nb::class_<Handle>(module, name)
        .def(nb::init<nb::handle, uint32_t, uint32_t>())
        .def("largest_chunk", [](const Handle &handle) { return largest_chunk(handle.workload()); });
}

} // namespace

Frame::Frame(nb::handle columns, uint32_t flags, uint32_t threads, double tolerance, nb::handle curve) {
    const Points vertices(columns);
    if (curve.is_none()) {
        make({threads, vertices.size()}, [&](const segdist_options *options, segdist_frame **out) {
            return explain_smoothing(
                segdist_frame_create_smooth(vertices.all(), flags, tolerance, options, out));
        });
        return;
    }
    const Array<const stored_piece> rows(curve);
    const stored_curve stored = {rows.from(0), rows.size()};
    make({threads, vertices.size()}, [&](const segdist_options *options, segdist_frame **out) {
        const segdist_status status = segdist__frame_restore(&stored, flags, tolerance, options, out);
        require(status == SEGDIST_OK || status == SEGDIST_ERROR_NO_MEMORY,
                "the pickle is damaged: its pieces are not a curve");
        return status;
    });
}

void define_polylines(nb::module_ &module) {
    define<Path>(module, "Path")
        .def("length", [](const Path &path) { return segdist_path_length(path.get()); })
        .def("project", project<Path, segdist_frenet, segdist_path_project_many>)
        .def("follow", follow)
        .def("place_at", place_at)
        .def("pose_at", pose_at);
    define<Shape>(module, "Shape").def("place", place).def("contact", shape_contact);
    define<Frame>(module, "Frame")
        .def(nb::init<nb::handle, uint32_t, uint32_t, double, nb::handle>(), nb::arg(), nb::arg(), nb::arg(),
             nb::arg(), nb::arg().none())
        .def("row_count", [](const Frame &frame) { return segdist__frame_store(frame.get(), nullptr); })
        .def("store",
             [](const Frame &frame, nb::handle rows) {
                 segdist__frame_store(
                     frame.get(),
                     Array<stored_piece>(rows, segdist__frame_store(frame.get(), nullptr)).from(0));
             })
        .def("length", [](const Frame &frame) { return segdist_frame_length(frame.get()); })
        .def("project", project<Frame, segdist_station, segdist_frame_project_many>)
        .def("at", station_at)
        .def("extent", extent);
}
