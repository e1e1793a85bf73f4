// segdist._core, and the functions that take no handle.
#include "handles.h"

#include <algorithm>

namespace {

// Calls `many(p, a, b, out)` on each chunk.
template <typename Answer, typename Many>
void for_triples(nb::handle points, nb::handle answers, Many many) {
    const Answers<Answer> out(answers);
    const Points p(points[0], out.size()), a(points[1], out.size()), b(points[2], out.size());
    out.fill({}, [&](Range chunk, Answer *some) {
        const segdist_points views[] = {p.slice(chunk), a.slice(chunk), b.slice(chunk)};
        many(&views[0], &views[1], &views[2], some);
    });
}

template <typename Answer, auto many>
void triples(nb::handle points, nb::handle answers) {
    for_triples<Answer>(points, answers, [](auto... arguments) { check(many(arguments...)); });
}

void on_segment(nb::handle points, nb::handle answers, double tolerance) {
    for_triples<int8_t>(points, answers, [&](auto *p, auto *a, auto *b, int8_t *out) {
        check(segdist_on_segment_many(p, a, b, tolerance, out));
        std::transform(out, out + p->count, out, [](int8_t answer) { return answer == 1; });
    });
}

void relate(nb::handle points, nb::handle answers) {
    const Answers<segdist_line_relation> out(answers);
    const Points p(points[0], out.size()), a(points[1], out.size()), b(points[2], out.size());
    out.fill({}, [&](Range chunk, segdist_line_relation *next) {
        for (size_t i = chunk.first; i < end_of(chunk); i++)
            segdist_relate(p[i], a[i], b[i], next++);
    });
}

// Calls `one(a, b, c, d, out)` on each element.
template <typename Answer, typename One>
void for_pairs(nb::handle points, nb::handle answers, One one) {
    const Answers<Answer> out(answers);
    const size_t count = out.size();
    const Points a(points[0], count), b(points[1], count), c(points[2], count), d(points[3], count);
    out.fill({}, [&](Range chunk, Answer *next) {
        for (size_t i = chunk.first; i < end_of(chunk); i++)
            one(a[i], b[i], c[i], d[i], next++);
    });
}

void pair_distance(nb::handle points, nb::handle answers) {
    for_pairs<double>(points, answers, [](auto a, auto b, auto c, auto d, double *out) {
        *out = segdist_pair_distance(a, b, c, d);
    });
}

// An answer is 1, 0, or -1 for a bad point.
void pair_within(nb::handle points, nb::handle answers, double tolerance) {
    for_pairs<int8_t>(points, answers, [=](auto a, auto b, auto c, auto d, int8_t *out) {
        *out = static_cast<int8_t>(tolerance == 0 ? segdist_pair_intersects(a, b, c, d)
                                                  : segdist_pair_within(a, b, c, d, tolerance));
    });
}

void pair_closest(nb::handle points, nb::handle answers) {
    for_pairs<segdist_closest_pair>(points, answers, segdist_pair_closest);
}

void pair_intersection(nb::handle points, nb::handle answers) {
    struct Piece {
        segdist_point ends[2];
    };
    for_pairs<Piece>(points, answers, [](auto a, auto b, auto c, auto d, Piece *out) {
        segdist_pair_intersection(a, b, c, d, out->ends);
    });
}

// A status is kept beside each answer, since NaN alone would not tell a miss from a bad point.
void pair_clip(nb::handle points, nb::handle answers, double radius) {
    struct Part {
        double t[2];
        int64_t status;
    };
    for_pairs<Part>(points, answers, [=](auto a, auto b, auto c, auto d, Part *out) {
        out->status = segdist_pair_clip(a, b, c, d, radius, out->t);
    });
}

void arc_lengths(nb::handle given, nb::handle answers) {
    const Features features(given);
    const Array<double> out(answers, features.vertices().size());
    without_gil([&] {
        check(segdist_arc_lengths(features.vertices().all(), features.part_offsets(), features.part_count(),
                                  out.from(0)));
    });
}

} // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): the macro's own
NB_MODULE(_core, module) {
    nb::set_leak_warnings(false); // a daemon thread may hold a handle at exit
    module.def("version", segdist_version)
        .def("isa", segdist_isa)
        .def("after_fork", Gate::after_fork)
        .def("is_nested", is_nested)
        .def("distance", triples<double, segdist_distance_many>)
        .def("distance_squared", triples<double, segdist_distance_squared_many>)
        .def("closest", triples<segdist_closest_point, segdist_closest_many>)
        .def("side", triples<int8_t, segdist_side_many>)
        .def("on_segment", on_segment)
        .def("relate", relate)
        .def("pair_distance", pair_distance)
        .def("pair_within", pair_within)
        .def("pair_closest", pair_closest)
        .def("pair_intersection", pair_intersection)
        .def("pair_clip", pair_clip)
        .def("arc_lengths", arc_lengths);
    nb::class_<Job>(module, "Job").def(nb::init<>()).def("run", &Job::run).def("cancel", &Job::cancel);
    define_polylines(module);
    nb::class_<Map> map(module, "Map");
    define_map(map);
    define_index_queries(map);
    define_join_queries(map);
    define_region_queries(map);
    define_sweeps(module);
}
