// The queries of an index that start from whole features.
#include "crossings.h"
#include "globe_join.h"
#include "plane_join.h"

namespace {

// Holds a call's arguments, and the map's gate. `given` is a tuple of the map's input, the queries, and the
// flags and accept.
class JoinCall {
  public:
    JoinCall(Map &map, nb::handle given)
        : targets_(given[0]), queries_(given[1]), gate_(map.gate()),
          search_(search_of(map, given[2])), join_{map, targets_, queries_, *search_.get()} {
        require(targets_.vertices().size() == map.workload().vertices, "the input is not the map's");
        queries_.require_kinds(map.numbering().feature_count());
    }

    const Join &join() const { return join_; }

    // Calls `answer(search, query, rows)` for each query, with a search that `make` makes for each thread.
    template <typename Row, typename Make, typename Answer>
    nb::bytearray rows(Make make, Answer answer) {
        // A query's work grows with its vertices, so fewer long ones repay a thread.
        const size_t share = 1 + QUERY_SHARE * queries_.count() / (queries_.vertices().size() + 1);
        const auto find = [&](Range range, std::vector<Row> &found) {
            auto search = make();
            for (size_t query = range.first; query < end_of(range); query++)
                answer(search, query, found);
        };
        return collect<Row>(queries_.count(), join_.map.workload(), find, &search_, share);
    }

    // The same with the search that suits `earth`, which is None in the plane, and otherwise a tuple of the
    // two semi-axes and the queries' steps of longitude.
    template <typename Row, typename Answer>
    nb::bytearray rows_on(nb::handle earth, Answer answer) {
        if (earth.is_none())
            return rows<Row>([&] { return PlaneSearch(join_); }, answer);
        require(join_.map.globe() != nullptr, "the map is not in longitude and latitude");
        const Array<const double> steps(earth[2], queries_.vertices().size());
        const Earth known = {nb::cast<double>(earth[0]), nb::cast<double>(earth[1]), steps.from(0)};
        return rows<Row>([&] { return GlobeSearch(join_, known); }, answer);
    }

  private:
    Features targets_;
    Queries queries_;
    Gate::Query gate_;
    Search search_;
    Join join_;
};

struct PlacedHit {
    segdist_hit hit;
    double along;
};

nb::bytearray join_nearest(Map &map, nb::handle given, nb::handle earth) {
    return JoinCall(map, given).rows_on<PlacedHit>(earth, [&](auto &search, size_t query, auto &rows) {
        const segdist_hit hit = search.nearest(query);
        rows.push_back({hit, map.along(hit.segment, hit.line, hit.t)});
        renumber(map.numbering(), rows.back().hit);
    });
}

nb::bytearray join_within(Map &map, nb::handle given, nb::handle earth) {
    return JoinCall(map, given).rows_on<Pair>(earth, [](auto &search, size_t query, auto &rows) {
        search.within(query, rows);
    });
}

nb::bytearray join_neighbours(Map &map, nb::handle given, nb::handle earth, size_t k) {
    require(k > 0, "k must be 1 or more");
    return JoinCall(map, given).rows_on<Neighbour>(earth, [k](auto &search, size_t query, auto &rows) {
        search.neighbours(query, k, rows);
    });
}

nb::bytearray join_crossings(Map &map, nb::handle given) {
    JoinCall call(map, given);
    return call.rows<Crossing>([&] { return CrossingSearch(call.join()); },
                               [](auto &search, size_t query, auto &rows) { search.crossings(query, rows); });
}

} // namespace

void define_join_queries(nb::class_<Map> &map) {
    map.def("nearest", join_nearest, nb::arg(), nb::arg().none())
        .def("within", join_within, nb::arg(), nb::arg().none())
        .def("neighbours", join_neighbours, nb::arg(), nb::arg().none(), nb::arg())
        .def("crossings", join_crossings);
}
