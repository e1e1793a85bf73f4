// Each pair of segments that meet shares a point or a piece. The points of a pair of features are those and
// the pieces' ends, each once. Pieces that follow on from each other are one overlap, so a point where it
// only carries on is left out.
#include "crossings.h"

#include <numeric>

namespace {

// Whether u and v lie the same way from p.
bool is_same_way(segdist_point p, segdist_point u, segdist_point v) {
    return (u.x < p.x) == (v.x < p.x) && (u.y < p.y) == (v.y < p.y) && segdist_side(v, p, u) == 0;
}

// Every pair of a point and a piece that holds it, in the order of the points.
std::vector<segdist_match> pieces_at(const std::vector<segdist_point> &points,
                                     const std::vector<Ends> &pieces) {
    const segdist_points a = {&pieces[0].a.x, &pieces[0].a.y, pieces.size(), sizeof(Ends), SEGDIST_F64, 0};
    const segdist_points b = {&pieces[0].b.x, &pieces[0].b.y, pieces.size(), sizeof(Ends), SEGDIST_F64, 0};
    segdist_index *made = nullptr;
    check(segdist_index_create(&a, &b, nullptr, &made));
    const std::unique_ptr<segdist_index, void (*)(segdist_index *)> index(made, segdist_index_destroy);
    const segdist_points view = segdist_points_interleaved(points.data(), points.size());
    std::vector<segdist_match> matches(2 * pieces.size());
    matches.resize(list_all(matches, [&](auto... out) {
        return check(segdist_index_join(index.get(), &view, nullptr, view.count, 0, nullptr, out...));
    }));
    return matches;
}

// Tells which pieces are connected: they are the ones that have the same root.
class Components {
  public:
    explicit Components(size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

    size_t root(size_t piece) {
        for (; parents_[piece] != piece; piece = parents_[piece])
            parents_[piece] = parents_[parents_[piece]];
        return piece;
    }

    void connect(size_t first, size_t second) { parents_[root(first)] = root(second); }

  private:
    std::vector<size_t> parents_;
};

// Removes the points from which the pieces lead in exactly two directions. An overlap that closes on itself
// would lose all of its points, so it keeps the first.
void keep_ends_of_overlaps(std::vector<segdist_point> &points, const std::vector<Ends> &pieces) {
    std::vector<std::vector<segdist_point>> ways(points.size());
    std::vector<size_t> piece_at(points.size());
    Components overlaps(pieces.size());
    for (const segdist_match &match : pieces_at(points, pieces)) {
        const auto i = static_cast<size_t>(match.query_line);
        const auto piece = static_cast<size_t>(match.segment);
        if (!ways[i].empty())
            overlaps.connect(piece, piece_at[i]);
        piece_at[i] = piece;
        for (const segdist_point end : {pieces[piece].a, pieces[piece].b}) {
            const auto leads_there = [&](segdist_point way) { return is_same_way(points[i], way, end); };
            if (!is_same(end, points[i]) && std::none_of(ways[i].begin(), ways[i].end(), leads_there))
                ways[i].push_back(end);
        }
    }
    std::vector<bool> is_reported(pieces.size());
    for (size_t i = 0; i < points.size(); i++)
        if (!ways[i].empty() && ways[i].size() != 2)
            is_reported[overlaps.root(piece_at[i])] = true;
    size_t kept = 0;
    for (size_t i = 0; i < points.size(); i++) {
        if (ways[i].size() == 2) {
            if (is_reported[overlaps.root(piece_at[i])])
                continue;
            is_reported[overlaps.root(piece_at[i])] = true;
        }
        points[kept++] = points[i];
    }
    points.resize(kept);
}

} // namespace

void CrossingSearch::crossings(size_t query, std::vector<Crossing> &rows) {
    if (!start(query))
        return;
    shared_.clear();
    for (const Range part : parts()) {
        const size_t count = join_part(part, 0, 0);
        for (size_t i = 0; i < count; i++) {
            const Ends edge = edge_of(part, match(i).query_segment);
            const Ends target = ends_of(match(i).segment, match(i).line);
            segdist_point ends[2];
            segdist_pair_intersection(edge.a, edge.b, target.a, target.b, ends);
            shared_.push_back({{ends[0], ends[1]}, feature_of(match(i).line)});
        }
    }
    std::sort(shared_.begin(), shared_.end(),
              [](const Shared &p, const Shared &q) { return p.feature < q.feature; });
    for (auto next = shared_.begin(); next != shared_.end();) {
        const int32_t feature = next->feature;
        points_.clear();
        overlaps_.clear();
        for (; next != shared_.end() && next->feature == feature; ++next) {
            points_.push_back(next->ends.a);
            if (!is_same(next->ends.a, next->ends.b)) {
                points_.push_back(next->ends.b);
                overlaps_.push_back(next->ends);
            }
        }
        std::sort(points_.begin(), points_.end(), comes_first);
        points_.erase(std::unique(points_.begin(), points_.end(), is_same), points_.end());
        if (!overlaps_.empty() && points_.size() > 2)
            keep_ends_of_overlaps(points_, overlaps_);
        for (const segdist_point point : points_)
            rows.push_back({point, static_cast<int32_t>(query), feature});
    }
}
