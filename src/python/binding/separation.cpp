// Two segments that do not meet are as far apart as one of their four ends is from the other segment. Its
// square is a fraction whose terms are polynomials in the coordinates, so numbers of unlimited length can
// compare two. They are seldom needed: the rounded distances settle all but ties, and the commonest tie is
// between the same two vertices, where lines join.
#include "separation.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace {

// The exact sum of digits_[i] * BASE^(i + exponent_). Each digit is under BASE in size and may have either
// sign, so the highest one gives the sign of the whole.
class Exact {
  public:
    explicit Exact(double value) {
        if (value == 0)
            return;
        exponent_ = static_cast<int>(std::floor((std::ilogb(value) - 52.0) / BITS));
        double rest = std::ldexp(value, -BITS * exponent_);
        while (rest != 0) {
            const double higher = std::trunc(rest / BASE);
            digits_.push_back(static_cast<int64_t>(rest - higher * BASE));
            rest = higher;
        }
    }

    int sign() const { return digits_.empty() ? 0 : digits_.back() > 0 ? 1 : -1; }

    Exact operator+(const Exact &other) const { return plus(other, 1); }
    Exact operator-(const Exact &other) const { return plus(other, -1); }

    Exact operator*(const Exact &other) const {
        Exact product(exponent_ + other.exponent_, digits_.size() + other.digits_.size());
        for (size_t i = 0; i < digits_.size(); i++)
            for (size_t j = 0; j < other.digits_.size(); j++)
                product.digits_[i + j] += digits_[i] * other.digits_[j];
        product.carry();
        return product;
    }

  private:
    // With digits of 24 bits, 2^15 products of two can be summed before carrying. No number here has 400.
    static constexpr int BITS = 24;
    static constexpr int64_t BASE = int64_t{1} << BITS;

    Exact(int exponent, size_t size) : digits_(size), exponent_(exponent) {}

    int top() const { return exponent_ + static_cast<int>(digits_.size()); }

    void add(const Exact &term, int factor) {
        const auto shift = static_cast<size_t>(term.exponent_ - exponent_);
        for (size_t i = 0; i < term.digits_.size(); i++)
            digits_[shift + i] += factor * term.digits_[i];
    }

    Exact plus(const Exact &other, int factor) const {
        const int low = std::min(exponent_, other.exponent_);
        Exact sum(low, static_cast<size_t>(std::max(top(), other.top()) - low) + 1);
        sum.add(*this, 1);
        sum.add(other, factor);
        sum.carry();
        return sum;
    }

    void carry() {
        int64_t carried = 0;
        for (int64_t &digit : digits_) {
            carried += digit;
            digit = carried % BASE;
            carried /= BASE;
        }
        if (carried != 0)
            digits_.push_back(carried);
        while (!digits_.empty() && digits_.back() == 0)
            digits_.pop_back();
    }

    std::vector<int64_t> digits_;
    int exponent_ = 0;
};

struct ExactVector {
    Exact x, y;
};

ExactVector exact_minus(segdist_point p, segdist_point q) {
    return {Exact(p.x) - Exact(q.x), Exact(p.y) - Exact(q.y)};
}

Exact dot(const ExactVector &u, const ExactVector &v) { return u.x * v.x + u.y * v.y; }

// An end of one segment, and the other segment.
struct EndAndSegment {
    segdist_point p;
    Ends segment;
};

struct Fraction {
    Exact top, bottom;
};

Fraction squared_distance(const EndAndSegment &given) {
    const ExactVector d = exact_minus(given.segment.b, given.segment.a);
    const ExactVector from_a = exact_minus(given.p, given.segment.a);
    if (dot(from_a, d).sign() <= 0)
        return {dot(from_a, from_a), Exact(1)};
    const ExactVector from_b = exact_minus(given.p, given.segment.b);
    if (dot(from_b, d).sign() >= 0)
        return {dot(from_b, from_b), Exact(1)};
    const Exact cross = d.x * from_a.y - d.y * from_a.x;
    return {cross * cross, dot(d, d)};
}

// Whether p is certainly behind the start of the segment, so that the start is its closest point. The margins
// are far above any rounding or underflow.
bool is_behind(segdist_point p, segdist_point start, segdist_point end) {
    const double x = (p.x - start.x) * (end.x - start.x);
    const double y = (p.y - start.y) * (end.y - start.y);
    return x + y < -1e-14 * std::fabs(x) - 1e-300;
}

// The same distance in a standard form, so that two of the same geometry are equal field by field.
EndAndSegment standardised(segdist_point p, Ends s) {
    if (is_behind(p, s.a, s.b))
        s.b = s.a;
    else if (is_behind(p, s.b, s.a))
        s.a = s.b;
    if (is_same(s.a, s.b) && comes_first(s.a, p))
        return {s.a, {p, p}};
    return {p, comes_first(s.b, s.a) ? Ends{s.b, s.a} : s};
}

int compare_exactly(const EndAndSegment &first, const EndAndSegment &second) {
    if (is_same(first.p, second.p) && is_same(first.segment.a, second.segment.a) &&
        is_same(first.segment.b, second.segment.b))
        return 0;
    const Fraction x = squared_distance(first);
    const Fraction y = squared_distance(second);
    return (x.top * y.bottom - y.top * x.bottom).sign();
}

// The segments must not meet.
EndAndSegment nearest_end(const Separation &given) {
    const auto &[query, target, distance] = given;
    if (is_same(query.a, query.b))
        return standardised(query.a, target);
    const EndAndSegment ends[] = {{query.a, target}, {query.b, target}, {target.a, query}, {target.b, query}};
    EndAndSegment nearest{};
    bool is_first = true;
    for (const auto &[p, segment] : ends) {
        if (segdist_distance(p, segment.a, segment.b) > at_least(distance))
            continue;
        const EndAndSegment end = standardised(p, segment);
        if (is_first || compare_exactly(end, nearest) < 0)
            nearest = end;
        is_first = false;
    }
    return nearest;
}

} // namespace

int compare(const Separation &first, const Separation &second) {
    if (first.distance > at_least(second.distance))
        return 1;
    if (second.distance > at_least(first.distance))
        return -1;
    return first.distance == 0 ? 0 : compare_exactly(nearest_end(first), nearest_end(second));
}
