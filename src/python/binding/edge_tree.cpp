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
// Near the antipode it must also be under that share of so many times the distance's shortfall from 2.
constexpr double ANTIPODE_WEIGHT = 100;
// A point is far if the whole tree is beyond this chord, which is about 50 degrees from its antipode.
constexpr double FAR_CHORD = 1.8;
// This covers the relative error of a few operations on floats.
constexpr double FLOAT_ERROR = 4e-7;
// An unused box is here, farther from the unit sphere than any search reaches.
constexpr float FAR_AWAY = 1000;
constexpr std::array<float, 3> FAR_CORNER = {FAR_AWAY, FAR_AWAY, FAR_AWAY};
// A key has a child's slot in its lowest bits. A far point's keys count down from a value above any float's.
constexpr int32_t SLOT_BITS = 7, FAR_KEYS = 0x7f800000;

// A curve strays from its chord by at most an eighth of its second derivative. For a step of x and y radians
// that is under x² cos(latitude) + 2xy + y², and 5% more covers the flattening.
double bend_of(double x, double y, double latitude) {
    const double most_cosine = std::min(1.0, PI / 2 - std::fabs(latitude) + y);
    return 1.05 * (x * x * most_cosine + 2 * x * y + y * y) / 8;
}

// The most that a piece may bend for its chord to stand in for it, at this distance. What is left to the
// antipode counts too, since it is all that tells places there apart.
double allowed_bend(double chord) {
    return FINE_BEND + RELATIVE_BEND * std::min(chord, ANTIPODE_WEIGHT * std::max(2 - chord, 0.0));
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
    plant();
}

EdgeTree::EdgeTree(const EdgeTree &whole, const std::function<bool(int32_t line)> &keeps)
    : ellipsoid_(whole.ellipsoid_) {
    for (Piece piece : whole.pieces_) {
        const NumberedEdge &edge = whole.edges_[piece.edge];
        if (edge.line < 0 || !keeps(edge.line))
            continue;
        if (edges_.empty() || edges_.back().number != edge.number)
            edges_.push_back(edge);
        piece.edge = static_cast<uint32_t>(edges_.size() - 1);
        piece.twin = -1;
        pieces_.push_back(piece);
    }
    plant();
}

// Makes the nodes over the pieces.
void EdgeTree::plant() {
    if (pieces_.empty())
        return;
    if (pieces_.size() > INT32_MAX)
        throw std::length_error("there are too many long edges");
    axes_ = ellipsoid_.compass(edges_[pieces_[0].edge].edge.at(0));
    std::vector<Item> items(pieces_.size());
    for (size_t i = 0; i < items.size(); i++)
        items[i] = {box_of(pieces_[i]), ~static_cast<int32_t>(i)};
    bounds_ = build(items.data(), items.size()).box;
}

size_t EdgeTree::memory() const {
    return edges_.size() * sizeof(NumberedEdge) + pieces_.size() * sizeof(Piece) +
           nodes_.size() * sizeof(Node);
}

void EdgeTree::remove(int32_t number) {
    const auto found = std::partition_point(edges_.begin(), edges_.end(),
                                            [&](const NumberedEdge &edge) { return edge.number < number; });
    if (found == edges_.end() || found->number != number || found->line < 0)
        return;
    found->line = -1;
    const auto edge = static_cast<uint32_t>(found - edges_.begin());
    auto piece =
        std::partition_point(pieces_.begin(), pieces_.end(), [&](const Piece &p) { return p.edge < edge; });
    for (; piece != pieces_.end() && piece->edge == edge; ++piece)
        prune(nodes_.back(), box_of(*piece));
}

void EdgeTree::cut(size_t edge, double from, double to) {
    const Edge &curve = edges_[edge].edge;
    const double x = std::fabs((to - from) * curve.span().x);
    const double y = std::fabs((to - from) * curve.span().y);
    const int count = 1 + static_cast<int>(std::max(x, y) / PIECE_DEGREES);
    Piece piece = {
        {}, ellipsoid_.place(curve.at(from)).direction, from, from, 0, static_cast<uint32_t>(edge)};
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

bool EdgeTree::are_twins(const Item *first, size_t count) const {
    const auto curve = [&](const Item &item) {
        const int32_t position = ~item.child;
        const Piece &piece = pieces_[static_cast<size_t>(position)];
        const segdist_point span = edges_[piece.edge].edge.span();
        return std::array{piece.start.x, piece.start.y, piece.start.z, piece.end.x, piece.end.y,
                          piece.end.z,   piece.from,    piece.to,      span.x,      span.y};
    };
    return std::all_of(first + 1, first + count, [&](const Item &item) {
        return item.box.low == first->box.low && curve(item) == curve(*first);
    });
}

// Links twins in order of number, and returns the first. No box could part them, so a search would otherwise
// measure each of the thousands of addresses that a geocoder puts at one town's centre.
EdgeTree::Item EdgeTree::chain(Item *first, size_t count) {
    std::sort(first, first + count, [](const Item &p, const Item &q) { return ~p.child < ~q.child; });
    for (size_t i = 0; i + 1 < count; i++) {
        const int32_t position = ~first[i].child;
        pieces_[static_cast<size_t>(position)].twin = ~first[i + 1].child;
    }
    return *first;
}

// Makes the node that holds these items, after those below it.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the tree
EdgeTree::Item EdgeTree::build(Item *first, size_t count) {
    size_t share = 1;
    while (share * WIDTH < count)
        share *= WIDTH;
    partition(first, count, share);
    Node node;
    for (size_t slot = 0; slot < WIDTH; slot++) {
        const size_t start = slot * share;
        Item item = {{FAR_CORNER, FAR_CORNER}, 0};
        if (start < count) {
            const size_t size = std::min(share, count - start);
            item = are_twins(first + start, size) ? chain(first + start, size) : build(first + start, size);
        }
        node.children[slot] = item.child;
        set_box(node, slot, item.box);
    }
    nodes_.push_back(node);
    return {bounds_of(node), static_cast<int32_t>(nodes_.size() - 1)};
}

void EdgeTree::set_box(Node &node, size_t slot, const Box &box) {
    for (size_t axis = 0; axis < 3; axis++) {
        node.low[axis][slot] = box.low[axis];
        node.high[axis][slot] = box.high[axis];
    }
}

// The box round the children. It is unused if all theirs are.
EdgeTree::Box EdgeTree::bounds_of(const Node &node) {
    Box whole = {FAR_CORNER, FAR_CORNER};
    for (size_t axis = 0; axis < 3; axis++) {
        whole.low[axis] = *std::min_element(node.low[axis], node.low[axis] + WIDTH);
        whole.high[axis] = whole.low[axis];
        for (const float high : node.high[axis])
            whole.high[axis] = high < FAR_AWAY ? std::max(whole.high[axis], high) : whole.high[axis];
    }
    return whole;
}

// Takes absent pieces out of the boxes that hold this one, so that no search has to pass over them.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the tree
void EdgeTree::prune(Node &node, const Box &removed) {
    for (size_t slot = 0; slot < WIDTH; slot++) {
        const auto holds = [&](size_t axis) {
            return node.low[axis][slot] <= removed.low[axis] && removed.high[axis] <= node.high[axis][slot];
        };
        if (!(holds(0) && holds(1) && holds(2)))
            continue;
        int32_t &child = node.children[slot];
        if (child >= 0) {
            Node &below = nodes_[static_cast<size_t>(child)];
            prune(below, removed);
            set_box(node, slot, bounds_of(below));
            continue;
        }
        int32_t position = ~child;
        while (position >= 0 && edges_[pieces_[static_cast<size_t>(position)].edge].line < 0)
            position = pieces_[static_cast<size_t>(position)].twin;
        child = ~position;
        if (position < 0)
            set_box(node, slot, {FAR_CORNER, FAR_CORNER});
    }
}

void EdgeTree::search(Vector direction, Collector &collector) const {
    if (nodes_.empty())
        return;
    Vector p = local(direction);
    const auto gap = [&](double x, size_t axis) {
        return x - std::clamp<double>(x, bounds_.low[axis], bounds_.high[axis]);
    };
    const bool is_far = norm({gap(p.x, 0), gap(p.y, 1), gap(p.z, 2)}) > FAR_CHORD;
    if (is_far)
        p = local(-1 * direction);
    const Corner corner = {static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)};
    walk(nodes_.back(), {direction, is_far, corner, FLOAT_ERROR * norm(p)}, collector);
}

// The least key names the child that may be nearest. The compiler turns these loops into vector instructions.
EdgeTree::Keys EdgeTree::keys_of(const Node &node, const Query &query) {
    const auto keys_by = [&](auto extent_of, auto key_of) {
        float squares[WIDTH] = {};
        for (size_t axis = 0; axis < 3; axis++)
#pragma GCC unroll 1
            for (size_t slot = 0; slot < WIDTH; slot++) {
                const float extent =
                    extent_of(query.corner[axis], node.low[axis][slot], node.high[axis][slot]);
                squares[slot] += extent * extent;
            }
        Keys keys;
        for (size_t slot = 0; slot < WIDTH; slot++)
            keys[slot] = (key_of(squares[slot]) & ~SLOT_BITS) | static_cast<int32_t>(slot);
        return keys;
    };
    if (!query.is_far)
        return keys_by([](float p, float low, float high) { return p - std::min(std::max(p, low), high); },
                       [](float square) { return bits_of(square); });
    return keys_by([](float p, float low, float high) { return std::max(p - low, high - p); },
                   [](float square) { return square > FAR_AWAY ? INT32_MAX : FAR_KEYS - bits_of(square); });
}

// A child with a greater key than this, slots aside, is out of reach.
int32_t EdgeTree::last_key(double reach, const Query &query) {
    if (!query.is_far) {
        const double gap = reach * (1 + FLOAT_ERROR) + query.rounding;
        return bits_of(static_cast<float>(gap * gap));
    }
    // The chords to a point and to its antipode are the legs of a right triangle on a diameter.
    const double chord = reach + allowed_bend(reach) + FINE_BEND;
    const double leg = std::sqrt(std::max(4 - chord * chord, 0.0));
    const double extent = std::max(leg * (1 - FLOAT_ERROR) - query.rounding, 0.0);
    return FAR_KEYS - bits_of(static_cast<float>(extent * extent));
}

// Visits the children that are within reach, nearest first.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the tree
void EdgeTree::walk(const Node &node, const Query &query, Collector &collector) const {
    Keys keys = keys_of(node, query);
    for (;;) {
        int32_t least = INT32_MAX;
        for (const int32_t key : keys)
            least = std::min(least, key);
        if ((least & ~SLOT_BITS) > last_key(collector.reach(), query))
            return;
        const auto slot = static_cast<size_t>(least & SLOT_BITS);
        keys[slot] = INT32_MAX;
        const int32_t child = node.children[slot];
        if (child >= 0)
            walk(nodes_[static_cast<size_t>(child)], query, collector);
        else
            offer(~child, query.direction, collector);
    }
}

// Gives the collector a piece and its twins, if they are within reach.
void EdgeTree::offer(int32_t position, Vector direction, Collector &collector) const {
    const Candidate on_chord = nearest_on_chord(pieces_[static_cast<size_t>(position)], direction);
    while (position >= 0) {
        const Piece &piece = pieces_[static_cast<size_t>(position)];
        if (on_chord.chord - piece.bend > collector.reach())
            return;
        position = piece.twin;
        const NumberedEdge &edge = edges_[piece.edge];
        if (edge.line < 0 || !collector.accepts(edge))
            continue;
        Candidate best = {collector.reach(), 0, nullptr};
        refine(piece, on_chord, direction, best);
        if (best.edge == nullptr || (position >= 0 && collector.is_closed_to(best)))
            return;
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
    if (piece.bend <= allowed_bend(on_chord.chord)) {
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
