// Finds the edges that are near a point of the unit sphere.
//
// Each edge is cut into pieces of a few degrees. A piece is a curve that strays from its chord by no more
// than a known `bend`, and a tree of boxes in three dimensions holds the pieces. So the antimeridian and the
// poles are places like any other. A piece that a search reaches is halved, which quarters its bend, until
// its chord can stand in for it. A street needs no halving, and a long border is halved only near its closest
// point.
//
// Near the antipode a chord hardly changes with the place, and floats cannot tell the boxes apart. There the
// search looks for what is farthest from the antipode, which is the same thing.
//
// The C library's planar index could answer on several charts, but only by repeating each query, and with
// every long edge divided finely beforehand. This tree needs one search, for filters and the k nearest too.
#ifndef SEGDIST_PYTHON_EDGE_TREE_H
#define SEGDIST_PYTHON_EDGE_TREE_H

#include "ellipsoid.h"

#include <array>
#include <functional>
#include <vector>

// A chord may stand in for a curve that is this near it on the unit sphere. On the Earth it is a millimetre.
constexpr double FINE_BEND = 1.5e-10;

// An edge with the numbers that the C library has for it. One that is absent has a line of -1.
struct NumberedEdge {
    Edge edge;
    int32_t number = 0, line = -1;
};

// The part of an edge from t = `from` to t = `to`, as given. NaN is no part.
struct Stretch {
    double from, to;
    int64_t number;
};

// The nearest place on a piece of an edge, and its distance through the unit sphere.
struct Candidate {
    double chord, t;
    const NumberedEdge *edge;
};

// Receives what a search finds.
class Collector {
  public:
    explicit Collector(double reach) : reach_(reach) {}
    Collector(const Collector &) = delete;
    Collector &operator=(const Collector &) = delete;
    virtual ~Collector() = default;

    // The longest chord that is still of interest.
    double reach() const { return reach_; }
    virtual bool accepts(const NumberedEdge &edge) const = 0;
    // An edge may be offered once for each of its pieces.
    virtual void add(Candidate candidate) = 0;
    // Whether it has no room for this candidate, nor for one as near that has a higher number.
    virtual bool is_closed_to(Candidate /*candidate*/) const { return false; }

  protected:
    void narrow(double reach) { reach_ = reach; }

  private:
    double reach_;
};

class EdgeTree {
  public:
    // The edges and the stretches are in order of number. Of an edge that has stretches, only those are
    // found.
    EdgeTree(const Ellipsoid &ellipsoid, std::vector<NumberedEdge> edges,
             const std::vector<Stretch> &stretches);
    // The edges of another tree whose lines are kept.
    EdgeTree(const EdgeTree &whole, const std::function<bool(int32_t line)> &keeps);

    const std::vector<NumberedEdge> &edges() const { return edges_; }
    size_t memory() const;
    void remove(int32_t number);
    void search(Vector direction, Collector &collector) const;

  private:
    static constexpr size_t WIDTH = 8;
    using Corner = std::array<float, 3>;

    struct Piece {
        Vector start, end;
        double from, to, bend;
        uint32_t edge;
        int32_t twin = -1; // the next piece that is the same curve; only the first has a place in a node
    };
    struct Box {
        Corner low, high;
    };
    struct Item {
        Box box;
        int32_t child; // a node's position, or the complement of a piece's
    };
    struct Node {
        float low[3][WIDTH], high[3][WIDTH];
        int32_t children[WIDTH];
    };
    struct Query {
        Vector direction;
        bool is_far;
        Corner corner;   // the point in the boxes' axes, or its antipode if it is far
        double rounding; // how far `corner` may be from that
    };

    using Keys = std::array<int32_t, WIDTH>;

    void cut(size_t edge, double from, double to);
    void plant();
    Vector local(Vector direction) const;
    Box box_of(const Piece &piece) const;
    static void partition(Item *first, size_t count, size_t share);
    Item build(Item *first, size_t count);
    bool are_twins(const Item *first, size_t count) const;
    Item chain(Item *first, size_t count);
    static Box bounds_of(const Node &node);
    static void set_box(Node &node, size_t slot, const Box &box);
    void prune(Node &node, const Box &removed);
    static Keys keys_of(const Node &node, const Query &query);
    static int32_t last_key(double reach, const Query &query);
    void walk(const Node &node, const Query &query, Collector &collector) const;
    void offer(int32_t position, Vector direction, Collector &collector) const;
    static Candidate nearest_on_chord(const Piece &piece, Vector direction);
    void refine(const Piece &piece, Candidate on_chord, Vector direction, Candidate &best) const;

    Ellipsoid ellipsoid_;
    Compass axes_{}; // of the boxes; they are those of a point of the data, so a town's boxes are flat
    std::vector<NumberedEdge> edges_;
    std::vector<Piece> pieces_;
    std::vector<Node> nodes_; // the root is last
    Box bounds_{};
};

#endif
