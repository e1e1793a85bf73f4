#include "globe.h"

#include <tuple>

namespace {

// A hit within so many metres is tested for lying exactly on its edge.
constexpr double NEARLY_ON = 0.01;

// Of equally near edges, the lowest number comes first. Two pieces of one edge can tie too, as along a pole,
// and the shape of the tree must not choose between them.
bool is_nearer(const Candidate &p, const Candidate &q) {
    return std::tie(p.chord, p.edge->number, p.t) < std::tie(q.chord, q.edge->number, q.t);
}

// Keeps the k nearest segments, or the nearest segment of each of the k nearest features.
class NearestEdges : public Collector {
  public:
    NearestEdges(double reach, size_t k, const segdist_search &search, size_t query,
                 const Numbering &numbering)
        : Collector(reach), k_(k), search_(search), query_(query), numbering_(numbering) {}

    const std::vector<Candidate> &found() const { return found_; }

    bool accepts(const NumberedEdge &edge) const override {
        return search_.accept == nullptr ||
               search_.accept(search_.context, query_, edge.number, edge.line) != 0;
    }

    void add(Candidate candidate) override {
        const auto rival = std::find_if(found_.begin(), found_.end(), [&](const Candidate &kept) {
            return identity(*kept.edge) == identity(*candidate.edge);
        });
        if (rival != found_.end()) {
            if (!is_nearer(candidate, *rival))
                return;
            found_.erase(rival);
        }
        found_.insert(std::upper_bound(found_.begin(), found_.end(), candidate, is_nearer), candidate);
        if (found_.size() >= k_) {
            found_.resize(k_);
            narrow(found_.back().chord);
        }
    }

    bool is_closed_to(Candidate candidate) const override {
        return found_.size() == k_ && !is_nearer(candidate, found_.back());
    }

  private:
    int32_t identity(const NumberedEdge &edge) const {
        return (search_.flags & SEGDIST_SEARCH_DISTINCT_LINES) != 0 ? numbering_.feature(edge.line)
                                                                    : edge.number;
    }

    size_t k_;
    const segdist_search &search_;
    size_t query_;
    const Numbering &numbering_;
    std::vector<Candidate> found_;
};

// Keeps every piece in reach.
class AllEdges : public Collector {
  public:
    AllEdges(double reach, const segdist_search &search) : Collector(reach), search_(search) {}
    const std::vector<Candidate> &found() const { return found_; }
    bool accepts(const NumberedEdge &edge) const override {
        return search_.accept == nullptr || search_.accept(search_.context, 0, edge.number, edge.line) != 0;
    }
    void add(Candidate candidate) override { found_.push_back(candidate); }

  private:
    const segdist_search &search_;
    std::vector<Candidate> found_;
};

} // namespace

Globe::Globe(const Ellipsoid &ellipsoid, const Features &features, const Array<const double> &steps,
             const std::vector<Stretch> &stretches)
    : ellipsoid_(ellipsoid) {
    const Points &vertices = features.vertices();
    std::vector<NumberedEdge> edges(vertices.size());
    for (size_t part = 0; part < features.part_count(); part++) {
        const Range run = run_of(features.part_offsets(), part);
        for (size_t i = run.first; i < end_of(run); i++) {
            edges[i].number = static_cast<int32_t>(i);
            if (i + 1 < end_of(run) || run.count == 1) {
                edges[i].edge = Edge(vertices[i], vertices[run.count == 1 ? i : i + 1], steps[i]);
                edges[i].line = static_cast<int32_t>(part);
            }
        }
    }
    trees_.emplace_back(ellipsoid, std::move(edges), stretches);
}

Globe::Globe(const Globe &whole, const std::function<bool(int32_t line)> &keeps)
    : ellipsoid_(whole.ellipsoid_) {
    for (const EdgeTree &tree : whole.trees_)
        trees_.emplace_back(tree, keeps);
}

size_t Globe::memory() const {
    size_t bytes = 0;
    for (const EdgeTree &tree : trees_)
        bytes += tree.memory();
    return bytes;
}

std::vector<double> Globe::arc_lengths() const {
    const std::vector<NumberedEdge> &edges = trees_[0].edges();
    std::vector<double> lengths(edges.size() + 1);
    for (size_t i = 0; i < edges.size(); i++)
        if (edges[i].line >= 0)
            lengths[i + 1] = lengths[i] + ellipsoid_.length(edges[i].edge, 1);
    return lengths;
}

double Globe::length(int32_t number, double t) const {
    return ellipsoid_.length(trees_[0].edges()[static_cast<size_t>(number)].edge, t);
}

segdist_point Globe::away_from(segdist_point other, segdist_point p) const {
    const Compass compass = ellipsoid_.compass(wrapped(p));
    const Vector away = compass.up - ellipsoid_.place(other).direction;
    const double east = dot(away, compass.east);
    const double north = dot(away, compass.north);
    const double size = std::hypot(east, north);
    return size > 0 ? segdist_point{east / size, north / size} : segdist_point{0, 0};
}

// Runs a search that fills `found`, and replaces the hits with those of its candidates that are within
// `metres`.
void Globe::measure(segdist_point p, double metres, Collector &collector, const std::vector<Candidate> &found,
                    std::vector<segdist_hit> &hits) const {
    const Place here = ellipsoid_.place(p);
    for (const EdgeTree &tree : trees_)
        tree.search(here.direction, collector);
    hits.clear();
    for (const Candidate &candidate : found) {
        const auto &[edge, number, line] = *candidate.edge;
        double t = candidate.t;
        segdist_point point = edge.at(t);
        double distance = metres_between(here, ellipsoid_.place(point));
        if (distance < NEARLY_ON && edge.holds(p, t)) {
            point = p;
            distance = 0;
        }
        if (distance <= metres)
            hits.push_back({point, distance, edge.as_given(t), number, line});
    }
}

void Globe::nearest(segdist_point p, double metres, size_t k, const segdist_search &search, size_t query,
                    const Numbering &numbering, segdist_hit *out) const {
    if (!is_in_range(p)) {
        std::fill_n(out, k, BLANK_HIT);
        return;
    }
    NearestEdges collector(ellipsoid_.chord_for(metres) + 2 * FINE_BEND, k, search, query, numbering);
    std::vector<segdist_hit> hits;
    measure(wrapped(p), metres, collector, collector.found(), hits);
    // Metres can disagree with chords about the order of a near tie.
    std::sort(hits.begin(), hits.end(), [](const segdist_hit &a, const segdist_hit &b) {
        return std::tie(a.distance, a.segment) < std::tie(b.distance, b.segment);
    });
    std::fill(std::copy(hits.begin(), hits.end(), out), out + k, NO_HIT);
}

void Globe::within(segdist_point p, double metres, std::vector<segdist_hit> &hits,
                   const segdist_search &search) const {
    hits.clear();
    if (!is_in_range(p))
        return;
    AllEdges collector(ellipsoid_.chord_for(metres) + 2 * FINE_BEND, search);
    measure(wrapped(p), metres, collector, collector.found(), hits);
    // A segment keeps the nearest of its pieces.
    std::sort(hits.begin(), hits.end(), [](const segdist_hit &a, const segdist_hit &b) {
        return std::tie(a.segment, a.distance, a.t) < std::tie(b.segment, b.distance, b.t);
    });
    const auto is_repeat = [](const segdist_hit &a, const segdist_hit &b) { return a.segment == b.segment; };
    hits.erase(std::unique(hits.begin(), hits.end(), is_repeat), hits.end());
}

void Globe::put(int32_t number, int32_t line, segdist_point a, segdist_point b) {
    remove(number);
    const double step = std::fabs(b.x - a.x) == 360 ? b.x - a.x : std::remainder(b.x - a.x, 360);
    std::vector<NumberedEdge> edges = {{Edge(a, b, step), number, line}};
    size_t kept = trees_.size();
    for (; kept > 1 && trees_[kept - 1].edges().size() <= 2 * edges.size(); kept--)
        for (const NumberedEdge &edge : trees_[kept - 1].edges())
            if (edge.line >= 0)
                edges.push_back(edge);
    std::sort(edges.begin(), edges.end(),
              [](const NumberedEdge &p, const NumberedEdge &q) { return p.number < q.number; });
    EdgeTree merged(ellipsoid_, std::move(edges), {});
    trees_.erase(trees_.begin() + static_cast<ptrdiff_t>(kept), trees_.end());
    trees_.push_back(std::move(merged));
}

void Globe::remove(int32_t number) {
    for (EdgeTree &tree : trees_)
        tree.remove(number);
}
