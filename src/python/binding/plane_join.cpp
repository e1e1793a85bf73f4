#include "plane_join.h"

namespace {

// Making a region costs about as much as going round its rings for so many points.
constexpr size_t POINTS_FOR_A_REGION = 200;

// A search fills every place that it is given, so a huge k with a small limit must not start with many.
constexpr size_t FIRST_NEIGHBOURS = 32;

// A polygon of a query, which is about to be asked about `count` points. A point on a ring may go either way,
// since the search of the outlines has found its segment.
class QueryPolygon {
  public:
    QueryPolygon(const Queries &queries, Range rings, size_t count) : queries_(queries), rings_(rings) {
        if (count < POINTS_FOR_A_REGION)
            return;
        std::vector<int32_t> offsets = {static_cast<int32_t>(queries.vertices_of(rings.first).first)};
        for (size_t ring = rings.first; ring < end_of(rings); ring++)
            offsets.push_back(static_cast<int32_t>(end_of(queries.vertices_of(ring))));
        const int32_t polygon[] = {0, static_cast<int32_t>(rings.count)};
        segdist_region *made = nullptr;
        check(segdist_region_create(queries.vertices().all(), offsets.data(), rings.count, polygon, 1, 0,
                                    nullptr, &made));
        region_.reset(made);
    }

    bool holds(segdist_point p) const {
        segdist_location location;
        return region_ ? segdist_region_locate(region_.get(), p, &location) == SEGDIST_OK
                       : crosses_odd_count(p);
    }

  private:
    // The even-odd rule, with a ray from p to the right. The package has closed the rings.
    bool crosses_odd_count(segdist_point p) const {
        const Points &vertices = queries_.vertices();
        bool is_odd = false;
        for (size_t ring = rings_.first; ring < end_of(rings_); ring++) {
            const Range own = queries_.vertices_of(ring);
            for (size_t i = own.first; i + 1 < end_of(own); i++) {
                const bool ends_above = vertices[i + 1].y > p.y;
                if (ends_above != (vertices[i].y > p.y) &&
                    ends_above == (segdist_side(p, vertices[i], vertices[i + 1]) > 0))
                    is_odd = !is_odd;
            }
        }
        return is_odd;
    }

    const Queries &queries_;
    Range rings_;
    std::unique_ptr<segdist_region, void (*)(segdist_region *)> region_{nullptr, segdist_region_destroy};
};

} // namespace

std::optional<PlaneSearch::Nearest> PlaneSearch::nearest_to_part(Range part, double distance) {
    const segdist_search search = filter();
    segdist_contact contact{};
    if (part.count == 1) {
        segdist_hit hit;
        segdist_index_search(map().index(), queries().vertices()[part.first], distance, 1, &search, &hit);
        contact.distance = hit.distance;
        contact.segment = hit.segment;
        contact.line = hit.line;
    } else {
        const segdist_points polyline = queries().vertices().slice(part);
        const int32_t offsets[] = {0, static_cast<int32_t>(part.count)};
        check(segdist_index_nearest_to_lines(map().index(), &polyline, offsets, 1, distance, &search,
                                             &contact));
    }
    if (contact.segment < 0)
        return std::nullopt;
    return Nearest{
        {edge_of(part, contact.query_segment), ends_of(contact.segment, contact.line), contact.distance},
        {contact.segment, contact.line}};
}

// The nearest segment to any of the query's parts, among the features that have not been found.
std::optional<PlaneSearch::Nearest> PlaneSearch::nearest_outline() {
    std::optional<Nearest> best;
    for (const Range part : parts()) {
        const double reach = best ? std::min(limit(), at_least(best->separation.distance)) : limit();
        const std::optional<Nearest> next = nearest_to_part(part, reach);
        if (!next)
            continue;
        const int order = best ? compare(next->separation, best->separation) : -1;
        if (order < 0 || (best && order == 0 && next->item.segment < best->item.segment))
            best = next;
    }
    return best;
}

void PlaneSearch::add_outlines_within(double distance) {
    features_.clear();
    for (const Range part : parts()) {
        const size_t count = join_part(part, distance, SEGDIST_SEARCH_DISTINCT_LINES);
        for (size_t i = 0; i < count; i++)
            features_.push_back(feature_of(match(i).line));
        // Merging only once the list has outgrown the set bounds both its memory and the time spent sorting.
        if (features_.size() > found().size()) {
            add_found(features_);
            features_.clear();
        }
    }
    if (!features_.empty())
        add_found(features_);
}

// Whether the segment follows on from one that counts. If it starts inside a polygon then that one ends
// there, and comes first, so this one need not be tested.
bool PlaneSearch::follows_on(segdist_item item) const {
    const Numbering &numbering = map().numbering();
    return is_in_input(item.line) && item.segment > numbering.first_vertex(item.line) &&
           !numbering.is_edited(feature_of(item.line)) && counts(item.segment - 1, item.line);
}

// Puts in items_ the segments in the box round a polygon of the query, and returns their count.
size_t PlaneSearch::select_in_box(Range rings, double clearance) {
    const Points &vertices = queries().vertices();
    const size_t end = end_of(queries().vertices_of(end_of(rings) - 1));
    segdist_point low = {UNREACHED, UNREACHED};
    segdist_point high = {-UNREACHED, -UNREACHED};
    for (size_t i = queries().vertices_of(rings.first).first; i < end; i++) {
        const segdist_point p = vertices[i];
        low = {std::min(low.x, p.x), std::min(low.y, p.y)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y)};
    }
    // No point of a polygon is farther from its rings than half the width of its box. An empty one has no
    // box.
    if (low.x > high.x || clearance > at_least(std::min(high.x - low.x, high.y - low.y) / 2))
        return 0;

    const segdist_point corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};
    const segdist_points outline = segdist_points_interleaved(corners, 4);
    if (box_) {
        check(segdist_shape_set(box_.get(), &outline));
    } else {
        segdist_shape *made = nullptr;
        check(segdist_shape_create(&outline, 0, nullptr, &made));
        box_.reset(made);
    }
    const segdist_search search = filter();
    return list_all(items_, [&](auto... out) {
        return check(segdist_index_select(map().index(), box_.get(), 0, &search, out...));
    });
}

// Appends the segments that start inside one polygon of the query.
void PlaneSearch::list_enclosed(Range rings, double clearance) {
    const size_t first = enclosed_.size();
    const size_t count = select_in_box(rings, clearance);
    for (size_t i = 0; i < count; i++)
        if (!follows_on(items_[i]))
            enclosed_.push_back({items_[i], ends_of(items_[i].segment, items_[i].line).a});
    const QueryPolygon polygon(queries(), rings, enclosed_.size() - first);
    enclosed_.erase(std::remove_if(enclosed_.begin() + static_cast<ptrdiff_t>(first), enclosed_.end(),
                                   [&](const Enclosed &inner) { return !polygon.holds(inner.start); }),
                    enclosed_.end());
}

// The segments that start inside the query's polygons, of the features that have not been found. The caller
// knows that none of those is nearer to the query's outline than `clearance`.
const std::vector<PlaneSearch::Enclosed> &PlaneSearch::enclosed(double clearance) {
    enclosed_.clear();
    const Range all = queries().parts_of(query());
    for (size_t part = all.first; part < end_of(all); part++)
        if (const Range rings = queries().rings_from(part); rings.count > 0)
            list_enclosed(rings, clearance);
    return enclosed_;
}

void PlaneSearch::add_enclosed(double clearance) {
    features_.clear();
    for (const Enclosed &inner : enclosed(clearance))
        if (features_.empty() || features_.back() != feature_of(inner.item.line))
            features_.push_back(feature_of(inner.item.line));
    if (!features_.empty())
        add_found(features_);
}

segdist_hit PlaneSearch::nearest(size_t query) {
    if (!start(query))
        return BLANK_HIT;
    segdist_hit best = NO_HIT;
    if (const std::optional<Nearest> outline = nearest_outline()) {
        const auto &[edge, target, distance] = outline->separation;
        segdist_closest_pair pair;
        segdist_pair_closest(target.a, target.b, edge.a, edge.b, &pair);
        best = {pair.on_ab, distance, pair.t_ab, outline->item.segment, outline->item.line};
    }
    for (const auto &[item, start] : enclosed(std::min(best.distance, limit())))
        if (best.distance > 0 || item.segment < best.segment)
            best = {start, 0, 0, item.segment, item.line};
    // An interior ranks just before its feature's segments. But a segment that the query meets tells more
    // than the same feature's interior, so it stays.
    const Numbering &numbering = map().numbering();
    for (const segdist_hit &interior : holders()) {
        const bool is_earlier = best.segment < 0 ? interior.line < best.line
                                                 : numbering.first_vertex(interior.line) <= best.segment;
        if (best.distance > 0 || (is_earlier && feature_of(interior.line) != feature_of(best.line)))
            best = interior;
    }
    return best;
}

void PlaneSearch::within(size_t query, std::vector<Pair> &rows) {
    if (!start(query))
        return;
    add_outlines_within(limit());
    add_holders();
    add_enclosed(limit());
    for (const int32_t feature : found())
        rows.push_back({static_cast<int64_t>(query), feature});
}

// Appends the features that have not been found, and are exactly as far away as the last that was.
void PlaneSearch::add_ties(const Separation &last, std::vector<Neighbour> &rows) {
    for (const Range part : parts()) {
        const size_t count = join_part(part, at_least(last.distance), 0);
        for (size_t i = 0; i < count; i++) {
            const segdist_match &pair = match(i);
            if (has_found(feature_of(pair.line)))
                continue;
            const Ends edge = edge_of(part, pair.query_segment);
            const Ends target = ends_of(pair.segment, pair.line);
            const double distance = segdist_pair_distance(edge.a, edge.b, target.a, target.b);
            if (compare({edge, target, distance}, last) > 0)
                continue;
            add_found(feature_of(pair.line));
            rows.push_back({static_cast<int64_t>(query()), feature_of(pair.line), last.distance});
        }
    }
}

// Appends a point's nearest features until `count` have been found, or there are no more. Each search passes
// over all that were found before, so it asks for as many again.
void PlaneSearch::add_nearest_to_point(size_t count, std::vector<Neighbour> &rows) {
    const segdist_point p = queries().vertices()[parts()[0].first];
    while (found().size() < count) {
        hits_.resize(std::min(count - found().size(), std::max(found().size(), FIRST_NEIGHBOURS)));
        const segdist_search search = filter(SEGDIST_SEARCH_DISTINCT_LINES);
        check(segdist_index_search(map().index(), p, limit(), hits_.size(), &search, hits_.data()));
        for (const segdist_hit &hit : hits_) {
            if (hit.segment < 0)
                return;
            if (has_found(feature_of(hit.line)))
                continue;
            add_found(feature_of(hit.line));
            rows.push_back({static_cast<int64_t>(query()), feature_of(hit.line), hit.distance});
        }
    }
}

// The features at distance 0 all tie, so they are listed together. A point then finds all but the last of the
// others in a few searches, and other queries find them one by one.
void PlaneSearch::neighbours(size_t query, size_t k, std::vector<Neighbour> &rows) {
    if (!start(query))
        return;
    const auto first_row = static_cast<ptrdiff_t>(rows.size());
    add_holders();
    const bool is_settled = found().size() >= k;
    std::optional<Nearest> next = is_settled ? std::nullopt : nearest_outline();
    const double clearance = is_settled ? 0 : next ? next->separation.distance : limit();
    if (clearance == 0)
        add_outlines_within(0);
    add_enclosed(clearance);
    for (const int32_t feature : found())
        rows.push_back({static_cast<int64_t>(query), feature, 0});

    if (next && found().size() + 1 < k && parts().size() == 1 && parts()[0].count == 1) {
        add_nearest_to_point(k - 1, rows);
        next = nearest_outline();
    }
    while (next && found().size() < k) {
        const int32_t feature = feature_of(next->item.line);
        if (!has_found(feature)) {
            add_found(feature);
            rows.push_back({static_cast<int64_t>(query), feature, next->separation.distance});
        }
        if (found().size() < k)
            next = nearest_outline();
        else
            add_ties(next->separation, rows);
    }
    std::sort(rows.begin() + first_row, rows.end(),
              [](const Neighbour &p, const Neighbour &q) { return p.feature < q.feature; });
}
