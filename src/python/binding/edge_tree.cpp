#include "edge_tree.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace {

// The most degrees of longitude or latitude that a piece spans. At this size it bends by under 4% of its
// length, so its box is tight.
constexpr double PIECE_DEGREES = 5;
// A chord may also stand in for its curve if the bend is under this share of the distance.
constexpr double RELATIVE_BEND = 1e-7;
// This covers the relative error of a few operations on floats.
constexpr double FLOAT_ERROR = 4e-7;
// An unused box is here, farther from the unit sphere than any search reaches.
constexpr float FAR_AWAY = 1000;

// A curve strays from its chord by at most an eighth of its second derivative. For a step of x and y radians
// that is under x² cos(latitude) + 2xy + y², and 5% more covers the flattening.
double bend_of(double x, double y, double latitude) {
    const double most_cosine = std::min(1.0, PI / 2 - std::fabs(latitude) + y);
    return 1.05 * (x * x * most_cosine + 2 * x * y + y * y) / 8;
}

// The bits of floats that are not negative are in the order of their values.
int32_t bits_of(float value) {
    int32_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return bits;
}

} // namespace

EdgeTree::EdgeTree(const Ellipsoid &ellipsoid, std::vector<NumberedEdge> edges,
                   const std::vector<Stretch> &stretches)
    : ellipsoid_(ellipsoid), edges_(std::move(edges)) {
    pieces_.reserve(edges_.size());
    auto stretch = stretches.begin();
    for (size_t i = 0; i < edges_.size(); i++) {
        const auto first = stretch;
        for (; stretch != stretches.end() && stretch->number == edges_[i].number; ++stretch)
            if (!std::isnan(stretch->from))
                cut(i, edges_[i].edge.as_given(stretch->from), edges_[i].edge.as_given(stretch->to));
        if (stretch == first && edges_[i].line >= 0)
            cut(i, 0, 1);
    }
    if (pieces_.empty())
        return;
    if (pieces_.size() > INT32_MAX)
        throw std::length_error("there are too many long edges");
    axes_ = ellipsoid_.compass(edges_[pieces_[0].edge].edge.at(0));
    std::vector<Item> items(pieces_.size());
    for (size_t i = 0; i < items.size(); i++)
        items[i] = {box_of(pieces_[i]), ~static_cast<int32_t>(i)};
    build(items.data(), items.size());
}

size_t EdgeTree::memory() const {
    return edges_.size() * sizeof(NumberedEdge) + pieces_.size() * sizeof(Piece) +
           nodes_.size() * sizeof(Node);
}

void EdgeTree::remove(int32_t number) {
    const auto found = std::partition_point(edges_.begin(), edges_.end(),
                                            [&](const NumberedEdge &edge) { return edge.number < number; });
    if (found != edges_.end() && found->number == number)
        found->line = -1;
}

void EdgeTree::cut(size_t edge, double from, double to) {
    const Edge &curve = edges_[edge].edge;
    const double x = std::fabs((to - from) * curve.span().x);
    const double y = std::fabs((to - from) * curve.span().y);
    const int count = 1 + static_cast<int>(std::max(x, y) / PIECE_DEGREES);
    Piece piece = {{}, ellipsoid_.place(curve.at(from)).direction, from, from, 0, edge};
    for (int i = 1; i <= count; i++) {
        piece.from = piece.to;
        piece.start = piece.end;
        piece.to = i == count ? to : from + (to - from) * i / count;
        const segdist_point end = curve.at(piece.to);
        piece.end = ellipsoid_.place(end).direction;
        piece.bend = bend_of(x / count * RADIANS_PER_DEGREE, y / count * RADIANS_PER_DEGREE,
                             end.y * RADIANS_PER_DEGREE);
        pieces_.push_back(piece);
    }
}

Vector EdgeTree::local(Vector direction) const {
    const Vector offset = direction - axes_.up;
    return {dot(offset, axes_.east), dot(offset, axes_.north), dot(offset, axes_.up)};
}

EdgeTree::Box EdgeTree::box_of(const Piece &piece) const {
    const Vector a = local(piece.start);
    const Vector b = local(piece.end);
    const double margin = piece.bend + FINE_BEND + FLOAT_ERROR * std::max(norm(a), norm(b));
    const auto low = [&](double p, double q) { return static_cast<float>(std::min(p, q) - margin); };
    const auto high = [&](double p, double q) { return static_cast<float>(std::max(p, q) + margin); };
    return {{low(a.x, b.x), low(a.y, b.y), low(a.z, b.z)}, {high(a.x, b.x), high(a.y, b.y), high(a.z, b.z)}};
}

// Orders the items so that each run of `share` lies together, by halving them along their widest axis.
// NOLINTNEXTLINE(misc-no-recursion): three deep
void EdgeTree::partition(Item *first, size_t count, size_t share) {
    if (count <= share || share == 1)
        return;
    const auto middle = [](const Item &item, size_t axis) {
        return item.box.low[axis] + item.box.high[axis];
    };
    Corner widths;
    for (size_t axis = 0; axis < 3; axis++) {
        float low = FAR_AWAY;
        float high = -FAR_AWAY;
        for (size_t i = 0; i < count; i++) {
            low = std::min(low, middle(first[i], axis));
            high = std::max(high, middle(first[i], axis));
        }
        widths[axis] = high - low;
    }
    const auto widest = static_cast<size_t>(std::max_element(widths.begin(), widths.end()) - widths.begin());
    const size_t half = (count + share - 1) / share / 2 * share;
    std::nth_element(first, first + half, first + count,
                     [&](const Item &p, const Item &q) { return middle(p, widest) < middle(q, widest); });
    partition(first, half, share);
    partition(first + half, count - half, share);
}

// Makes the node that holds these items, after those below it.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the tree
EdgeTree::Item EdgeTree::build(Item *first, size_t count) {
    size_t share = 1;
    while (share * WIDTH < count)
        share *= WIDTH;
    partition(first, count, share);
    const Corner far = {FAR_AWAY, FAR_AWAY, FAR_AWAY};
    Box whole = {far, {-FAR_AWAY, -FAR_AWAY, -FAR_AWAY}};
    Node node;
    for (size_t slot = 0; slot < WIDTH; slot++) {
        const size_t start = slot * share;
        Item item = {{far, far}, 0};
        if (start < count)
            item = share == 1 ? first[start] : build(first + start, std::min(share, count - start));
        node.children[slot] = item.child;
        for (size_t axis = 0; axis < 3; axis++) {
            node.low[axis][slot] = item.box.low[axis];
            node.high[axis][slot] = item.box.high[axis];
            if (start < count) {
                whole.low[axis] = std::min(whole.low[axis], item.box.low[axis]);
                whole.high[axis] = std::max(whole.high[axis], item.box.high[axis]);
            }
        }
    }
    nodes_.push_back(node);
    return {whole, static_cast<int32_t>(nodes_.size() - 1)};
}

void EdgeTree::search(Vector direction, Collector &collector) const {
    if (nodes_.empty())
        return;
    const Vector p = local(direction);
    const Corner corner = {static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)};
    walk(nodes_.back(), {direction, corner, FLOAT_ERROR * norm(p)}, collector);
}

// Visits the children that are within reach, nearest first.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the tree
void EdgeTree::walk(const Node &node, const Query &query, Collector &collector) const {
    // The compiler turns these loops into vector instructions.
    float squared_gaps[WIDTH] = {};
    for (size_t axis = 0; axis < 3; axis++)
#pragma GCC unroll 1
        for (size_t slot = 0; slot < WIDTH; slot++) {
            const float p = query.corner[axis];
            const float low = node.low[axis][slot];
            const float high = node.high[axis][slot];
            const float gap = p - std::min(std::max(p, low), high);
            squared_gaps[slot] += gap * gap;
        }
    // A key has the slot in place of the gap's lowest bits, so the least key names the nearest child.
    constexpr int32_t SLOT_BITS = WIDTH - 1;
    int32_t keys[WIDTH];
    for (int32_t slot = 0; slot <= SLOT_BITS; slot++)
        keys[slot] = (bits_of(squared_gaps[slot]) & ~SLOT_BITS) | slot;
    for (;;) {
        int32_t least = INT32_MAX;
        for (const int32_t key : keys)
            least = std::min(least, key);
        const double reach = collector.reach() * (1 + FLOAT_ERROR) + query.rounding;
        if ((least & ~SLOT_BITS) > bits_of(static_cast<float>(reach * reach)))
            return;
        keys[least & SLOT_BITS] = INT32_MAX;
        const int32_t child = node.children[least & SLOT_BITS];
        if (child >= 0) {
            walk(nodes_[static_cast<size_t>(child)], query, collector);
            continue;
        }
        const int32_t position = ~child;
        const Piece &piece = pieces_[static_cast<size_t>(position)];
        const Candidate on_chord = nearest_on_chord(piece, query.direction);
        const NumberedEdge &edge = edges_[piece.edge];
        if (on_chord.chord - piece.bend > collector.reach() || edge.line < 0 || !collector.accepts(edge))
            continue;
        Candidate best = {collector.reach(), 0, nullptr};
        refine(piece, on_chord, query.direction, best);
        if (best.edge != nullptr)
            collector.add(best);
    }
}

Candidate EdgeTree::nearest_on_chord(const Piece &piece, Vector direction) {
    const Vector chord = piece.end - piece.start;
    const Vector offset = direction - piece.start;
    const double along = dot(offset, chord);
    const double squared_length = dot(chord, chord);
    // An end is measured as itself, so that the edges that meet there tie.
    if (along <= 0)
        return {norm(offset), piece.from, nullptr};
    if (along >= squared_length)
        return {norm(direction - piece.end), piece.to, nullptr};
    const double share = along / squared_length;
    return {norm(offset - share * chord), piece.from + share * (piece.to - piece.from), nullptr};
}

// Puts the piece's nearest place in `best`, unless that is nearer already.
// NOLINTNEXTLINE(misc-no-recursion): each level quarters the bend, so there are 13 at most
void EdgeTree::refine(const Piece &piece, Candidate on_chord, Vector direction, Candidate &best) const {
    if (on_chord.chord - piece.bend > best.chord)
        return;
    if (piece.bend <= FINE_BEND + RELATIVE_BEND * on_chord.chord) {
        if (on_chord.chord <= best.chord)
            best = {on_chord.chord, on_chord.t, &edges_[piece.edge]};
        return;
    }
    const double t = (piece.from + piece.to) / 2;
    const Vector middle = ellipsoid_.place(edges_[piece.edge].edge.at(t)).direction;
    const Piece halves[] = {{piece.start, middle, piece.from, t, piece.bend / 4, piece.edge},
                            {middle, piece.end, t, piece.to, piece.bend / 4, piece.edge}};
    const Candidate found[] = {nearest_on_chord(halves[0], direction),
                               nearest_on_chord(halves[1], direction)};
    const size_t nearer = found[1].chord < found[0].chord ? 1 : 0;
    refine(halves[nearer], found[nearer], direction, best);
    refine(halves[1 - nearer], found[1 - nearer], direction, best);
}
