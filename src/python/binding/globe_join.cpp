#include "globe_join.h"

namespace {

// Measuring an arc lists every segment within its radius plus the reach. Halving it costs two searches, which
// are repaid until the radius is a street's length, or so small a share of the reach.
constexpr double SHORT_RADIUS = 40, SHORT_SHARE = 1.0 / 32;
// An arc is straight in degrees, and so bends on the Earth. Over so many degrees, that brings its middle
// nearer to a segment than its ends are by under 0.01%.
constexpr double STRAIGHT_DEGREES = 1;
// Searches compare chords, which can disagree with metres about which segment is nearest by this share.
constexpr double CHORD_DOUBT = 0.005;
// A point may be placed so many metres from its true foot on an arc.
constexpr double FOOT_DOUBT = 0.001;

} // namespace

void GlobeSearch::keep(int32_t line, double distance) {
    if (distance > reach_)
        return;
    if (k_ == 0) {
        add_found(feature_of(line));
        return;
    }
    double &least = distances_.try_emplace(feature_of(line), distance).first->second;
    least = std::min(least, distance);
}

void GlobeSearch::offer_arc(const Edge &edge, double from, double to) {
    // A degree is longest along the meridian at a pole, and one of longitude at the arc's lowest latitude.
    const double start = edge.at(from).y;
    const double end = edge.at(to).y;
    const double lowest = start * end < 0 ? 0 : std::min(std::fabs(start), std::fabs(end));
    const double degrees =
        (to - from) * std::hypot(edge.span().x * std::cos(lowest * RADIANS_PER_DEGREE), edge.span().y);
    const double radius =
        degrees / 2 * RADIANS_PER_DEGREE * earth_.semi_major * earth_.semi_major / earth_.semi_minor;
    Arc arc = {edge, from, to, radius, 0};
    if (k_ > 0 || !is_short(arc)) {
        hits_.resize(std::max<size_t>(k_, 1));
        map().globe()->nearest(edge.at((from + to) / 2), (reach_ + radius) * (1 + CHORD_DOUBT), hits_.size(),
                               filter(SEGDIST_SEARCH_DISTINCT_LINES), 0, map().numbering(), hits_.data());
        if (hits_[0].line < 0)
            return;
        if (k_ > 0)
            reach_ = std::min(reach_, hits_.back().distance);
        arc.least = hits_[0].distance * (1 - CHORD_DOUBT) - radius;
    }
    arcs_.push(arc);
}

bool GlobeSearch::is_short(const Arc &arc) const {
    const double degrees =
        (arc.to - arc.from) * std::max(std::fabs(arc.edge.span().x), std::fabs(arc.edge.span().y));
    return degrees <= STRAIGHT_DEGREES && arc.radius <= std::max(SHORT_RADIUS, SHORT_SHARE * reach_);
}

// The foot of p on the arc's chord is near its foot on the arc. Each round takes the chord of a sixteenth of
// the arc about that place, which strays from it 256 times less.
double GlobeSearch::metres_to_arc(segdist_point p, const Arc &arc) const {
    const Place here = ellipsoid_.place(wrapped(p));
    const double turn = (arc.to - arc.from) * (std::fabs(arc.edge.span().x) + std::fabs(arc.edge.span().y)) *
                        RADIANS_PER_DEGREE;
    double stray = arc.radius * turn;
    double from = arc.from;
    double to = arc.to;
    for (;;) {
        const Vector start = ellipsoid_.place(arc.edge.at(from)).direction;
        const Vector chord = ellipsoid_.place(arc.edge.at(to)).direction - start;
        const double along = dot(here.direction - start, chord);
        const double t = along <= 0                   ? from
                         : along >= dot(chord, chord) ? to
                                                      : from + (to - from) * along / dot(chord, chord);
        if (stray <= FOOT_DOUBT)
            return metres_between(here, ellipsoid_.place(arc.edge.at(t)));
        const double margin = (to - from) / 32;
        from = std::max(arc.from, t - margin);
        to = std::min(arc.to, t + margin);
        stray /= 256;
    }
}

// Keeps what is in reach of p. It leaves in hits_ the segments that count and are up to `radius` farther.
void GlobeSearch::measure_from(segdist_point p, double radius) {
    map().globe()->within(p, reach_ + radius, hits_, filter());
    for (const segdist_hit &hit : hits_)
        keep(hit.line, hit.distance);
}

void GlobeSearch::measure(const Arc &arc) {
    measure_from(arc.edge.at((arc.from + arc.to) / 2), arc.radius);
    if (arc.radius == 0)
        return;
    bool is_open = false;
    for (const segdist_hit &hit : hits_) {
        const auto known = distances_.find(feature_of(hit.line));
        if (has_found(feature_of(hit.line)) ||
            (known != distances_.end() && known->second < hit.distance - arc.radius))
            continue;
        const Ends ends = ends_of(hit.segment, hit.line);
        keep(hit.line, std::min(metres_to_arc(ends.a, arc), metres_to_arc(ends.b, arc)));
        is_open = true;
    }
    if (is_open) {
        measure_from(arc.edge.at(arc.from), 0);
        measure_from(arc.edge.at(arc.to), 0);
    }
}

// Takes the arcs nearest first, so that the reach has fallen by the time that any is measured.
void GlobeSearch::search(size_t k) {
    k_ = k;
    reach_ = limit();
    distances_.clear();
    for (const segdist_hit &interior : holders())
        keep(interior.line, 0);
    if (k > 0 && distances_.size() >= k)
        reach_ = 0;
    for (const Range part : parts())
        for (int32_t i = 0; i < segments_in(part); i++) {
            const Ends ends = edge_of(part, i);
            offer_arc(
                Edge(ends.a, ends.b, part.count > 1 ? earth_.steps[part.first + static_cast<size_t>(i)] : 0),
                0, 1);
        }
    while (!arcs_.empty()) {
        const Arc arc = arcs_.top();
        arcs_.pop();
        if (arc.least > reach_)
            continue;
        if (is_short(arc)) {
            measure(arc);
        } else {
            offer_arc(arc.edge, arc.from, (arc.from + arc.to) / 2);
            offer_arc(arc.edge, (arc.from + arc.to) / 2, arc.to);
        }
    }
}

segdist_hit GlobeSearch::nearest(size_t query) {
    if (!start(query))
        return BLANK_HIT;
    segdist_hit hit;
    map().globe()->nearest(queries().vertices()[parts()[0].first], limit(), 1, filter(), 0, map().numbering(),
                           &hit);
    const std::vector<segdist_hit> &interiors = holders();
    const bool is_inside =
        !interiors.empty() &&
        (hit.distance > 0 || map().numbering().first_vertex(interiors[0].line) <= hit.segment);
    return is_inside ? interiors[0] : hit;
}

void GlobeSearch::within(size_t query, std::vector<Pair> &rows) {
    if (!start(query))
        return;
    search(0);
    for (const int32_t feature : found())
        rows.push_back({static_cast<int64_t>(query), feature});
}

void GlobeSearch::neighbours(size_t query, size_t k, std::vector<Neighbour> &rows) {
    if (!start(query))
        return;
    search(k);
    std::vector<double> sorted;
    for (const auto &[feature, distance] : distances_)
        sorted.push_back(distance);
    std::sort(sorted.begin(), sorted.end());
    for (const auto &[feature, distance] : distances_)
        if (sorted.size() < k || distance <= sorted[k - 1])
            rows.push_back({static_cast<int64_t>(query), feature, distance});
}
