#include "ellipsoid.h"

#include <algorithm>
#include <tuple>

namespace {

// The midpoint rule, and Gauss's of three points, give a length to 1e-5 with steps of so many degrees.
constexpr double MIDPOINT_STEP = 0.5, GAUSS_STEP = 30;

// The longitude that equals x modulo 360 and is nearest to `near`.
double longitude_near(double x, double near) { return x + 360 * std::round((near - x) / 360); }

} // namespace

double metres_between(Place p, Place q) {
    const double chord = norm(p.direction - q.direction);
    if (chord == 0)
        return 0;
    const double rise = p.radius - q.radius;
    const double straight = std::sqrt(rise * rise + p.radius * q.radius * chord * chord);
    const double arc = 2 * std::asin(std::min(chord / 2, 1.0));
    return straight * arc / chord;
}

Edge::Edge(segdist_point a, segdist_point b, double step) : start_(wrapped(a)), end_(wrapped(b)) {
    is_reversed_ = std::tie(end_.x, end_.y) < std::tie(start_.x, start_.y);
    if (is_reversed_)
        std::swap(start_, end_);
    end_x_ = longitude_near(end_.x, start_.x + (is_reversed_ ? -step : step));
}

segdist_point Edge::at(double t) const {
    return t == 1 ? end_ : wrapped({start_.x + t * span().x, start_.y + t * span().y});
}

bool Edge::holds(segdist_point p, double &t) const {
    const segdist_point near = {longitude_near(p.x, start_.x + t * span().x), p.y};
    segdist_closest_point closest;
    segdist_closest(near, start_, {end_x_, end_.y}, &closest);
    if (closest.distance != 0)
        return false;
    t = closest.t;
    return true;
}

Ellipsoid::Ellipsoid(double semi_major, double semi_minor)
    : semi_major_(semi_major), semi_minor_(semi_minor),
      eccentricity_squared_(1 - (semi_minor / semi_major) * (semi_minor / semi_major)) {}

Place Ellipsoid::place(segdist_point p) const {
    // The antimeridian and the poles have several names each, which must give the same place.
    const double longitude = (p.x == -180 ? 180 : p.x) * RADIANS_PER_DEGREE;
    const double sine = std::sin(p.y * RADIANS_PER_DEGREE);
    const double cosine = std::cos(p.y * RADIANS_PER_DEGREE);
    const double outwards = std::fabs(p.y) >= 90 ? 0 : cosine;
    const double upwards = (1 - eccentricity_squared_) * sine;
    const double size = std::sqrt(outwards * outwards + upwards * upwards);
    const Vector towards = {outwards * std::cos(longitude), outwards * std::sin(longitude), upwards};
    return {(1 / size) * towards, semi_major_ * size / std::sqrt(1 - eccentricity_squared_ * sine * sine)};
}

Compass Ellipsoid::compass(segdist_point p) const {
    const Vector up = place(p).direction;
    const Vector east = {-std::sin(p.x * RADIANS_PER_DEGREE), std::cos(p.x * RADIANS_PER_DEGREE), 0};
    const Vector north = {-up.z * east.y, up.z * east.x, up.x * east.y - up.y * east.x};
    return {east, north, up};
}

double Ellipsoid::chord_for(double metres) const {
    return 2 * std::sin(std::min(metres / semi_minor_, PI) / 2);
}

// How fast the length grows with t as given, in metres.
double Ellipsoid::speed(const Edge &edge, double t) const {
    const double cosine = std::cos(edge.at(edge.as_given(t)).y * RADIANS_PER_DEGREE);
    const double w_squared = 1 - eccentricity_squared_ * (1 - cosine * cosine);
    const double east = edge.span().x * cosine;
    const double north = edge.span().y * (1 - eccentricity_squared_) / w_squared;
    return semi_major_ * RADIANS_PER_DEGREE * std::sqrt((east * east + north * north) / w_squared);
}

double Ellipsoid::length(const Edge &edge, double t) const {
    const double degrees = t * std::max(std::fabs(edge.span().x), std::fabs(edge.span().y));
    if (degrees <= MIDPOINT_STEP)
        return t * speed(edge, t / 2);
    const int steps = 1 + static_cast<int>(degrees / GAUSS_STEP);
    const double step = t / steps;
    const double offset = step * std::sqrt(0.15);
    double sum = 0;
    for (int i = 0; i < steps; i++) {
        const double middle = (i + 0.5) * step;
        sum += 5 * speed(edge, middle - offset) + 8 * speed(edge, middle) + 5 * speed(edge, middle + offset);
    }
    return sum * step / 18;
}
