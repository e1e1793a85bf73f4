#include "join.h"

Queries::Queries(nb::handle given)
    : vertices_(given[0]), count_(vertices_.size()), ring_counts_(given[2]), limits_(given[3]),
      query_kinds_(given[4]), feature_kinds_(given[5]) {
    const nb::object features = given[1];
    if (!features.is_none()) {
        const Features &made = features_.emplace(features);
        count_ = made.count();
        require(made.vertices().size() == vertices_.size() && ring_counts_.size() == made.part_count(),
                "the queries' arrays do not match");
    }
    for (size_t part = 0; part < ring_counts_.size(); part++)
        require(ring_counts_[part] >= 0 && end_of(rings_from(part)) <= ring_counts_.size(),
                "a polygon has too many rings");
    require(limits_.size() == 1 || limits_.size() == count_, "the counts of queries and limits differ");
}

void Queries::require_kinds(size_t feature_count) const {
    require(!is_exclusive() || (query_kinds_.size() == count_ && feature_kinds_.size() == feature_count),
            "there must be a kind for each query and each feature");
}

Range Queries::rings_from(size_t part) const {
    return {part, features_ ? static_cast<size_t>(ring_counts_[part]) : 0};
}

bool Queries::is_good(size_t query) const {
    const Range parts = parts_of(query);
    if (parts.count == 0)
        return false;
    const size_t first = vertices_of(parts.first).first;
    const size_t end = end_of(vertices_of(end_of(parts) - 1));
    for (size_t i = first; i < end; i++)
        if (!is_in_range(vertices_[i]))
            return false;
    return first < end;
}

bool JoinSearch::start(size_t query) {
    query_ = query;
    found_.clear();
    parts_.clear();
    const Range all = queries().parts_of(query);
    for (size_t part = all.first; part < end_of(all); part++)
        if (queries().vertices_of(part).count > 0)
            parts_.push_back(queries().vertices_of(part));
    return limit() >= 0 && queries().is_good(query);
}

Ends JoinSearch::edge_of(Range part, int32_t place) const {
    const size_t first = part.first + static_cast<size_t>(place);
    return {queries().vertices()[first], queries().vertices()[part.count > 1 ? first + 1 : first]};
}

Ends JoinSearch::ends_of(int32_t number, int32_t line) const {
    const Features &input = join_.targets;
    if (!is_in_input(line)) {
        const Change put = map().numbering().change_of(number, line);
        return {put.a, put.b};
    }
    const auto first = static_cast<size_t>(number);
    const bool is_point = run_of(input.part_offsets(), static_cast<size_t>(line)).count == 1;
    return {input.vertices()[first], input.vertices()[is_point ? first : first + 1]};
}

void JoinSearch::add_found(const std::vector<int32_t> &features) {
    found_.insert(found_.end(), features.begin(), features.end());
    std::sort(found_.begin(), found_.end());
    found_.erase(std::unique(found_.begin(), found_.end()), found_.end());
}

void JoinSearch::add_found(int32_t feature) {
    if (!has_found(feature))
        found_.insert(std::upper_bound(found_.begin(), found_.end(), feature), feature);
}

bool JoinSearch::counts(int32_t number, int32_t line) const {
    const int32_t feature = feature_of(line);
    if (has_found(feature) || (queries().is_exclusive() && !queries().may_match(query_, feature)))
        return false;
    const segdist_search &search = join_.search;
    return search.accept == nullptr || search.accept(search.context, 0, number, line) != 0;
}

segdist_search JoinSearch::filter(uint32_t flags) {
    segdist_search search = {sizeof search, flags, nullptr, this};
    if (!found_.empty() || queries().is_exclusive() || join_.search.accept != nullptr)
        search.accept = [](void *self, size_t /*query*/, int32_t number, int32_t line) -> int32_t {
            return static_cast<const JoinSearch *>(self)->counts(number, line) ? 1 : 0;
        };
    return search;
}

const std::vector<segdist_hit> &JoinSearch::holders() {
    holders_.clear();
    if (!map().has_solids())
        return holders_;
    for (const Range part : parts_) {
        const segdist_point p = queries().vertices()[part.first];
        map().areas()->locate_all(p, locations_);
        for (const auto [feature, where] : locations_) {
            const int32_t line = map().numbering().first_line(feature);
            if (where == SEGDIST_INSIDE && !map().numbering().is_edited(feature) && counts(-1, line))
                holders_.push_back({p, 0, NO_VALUE, -1, line});
        }
    }
    return holders_;
}

void JoinSearch::add_holders() {
    for (const segdist_hit &interior : holders())
        add_found(feature_of(interior.line));
}

size_t JoinSearch::join_part(Range part, double distance, uint32_t flags) {
    const segdist_points polyline = queries().vertices().slice(part);
    const int32_t offsets[] = {0, static_cast<int32_t>(part.count)};
    const segdist_search search = filter(flags);
    return list_all(matches_, [&](auto... out) {
        return check(segdist_index_join(map().index(), &polyline, offsets, 1, distance, &search, out...));
    });
}
