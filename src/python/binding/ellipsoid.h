// Longitude and latitude on an ellipsoid: where a point is, how far apart two are, and the edge between them.
//
// A point's direction from the centre puts it on the unit sphere. That mapping keeps angles to 1e-5 on the
// Earth, and its scale changes by under 0.06% in 1,000 km and 0.34% in all. So searches compare chords of the
// unit sphere, which need no trigonometry, and only their answers are turned into metres.
#ifndef SEGDIST_PYTHON_ELLIPSOID_H
#define SEGDIST_PYTHON_ELLIPSOID_H

#include <segdist/segdist.h>

#include <algorithm>
#include <cmath>

constexpr double PI = 3.14159265358979323846, RADIANS_PER_DEGREE = PI / 180;

struct Vector {
    double x, y, z;
};

inline Vector operator-(Vector u, Vector v) { return {u.x - v.x, u.y - v.y, u.z - v.z}; }
inline Vector operator*(double s, Vector v) { return {s * v.x, s * v.y, s * v.z}; }
inline double dot(Vector u, Vector v) { return u.x * v.x + u.y * v.y + u.z * v.z; }
inline double norm(Vector v) { return std::sqrt(dot(v, v)); }

// The same point with its longitude in [-180, 180], which is exact. A latitude that has passed a pole by a
// rounding is put on it.
inline segdist_point wrapped(segdist_point p) {
    return {std::fabs(p.x) > 180 && std::isfinite(p.x) ? std::remainder(p.x, 360) : p.x,
            std::clamp(p.y, -90.0, 90.0)};
}

// A point of the surface, as seen from the centre.
struct Place {
    Vector direction;
    double radius;
};

// The distance along the surface: the straight one, times the ratio of the arc to the chord on the sphere. On
// the Earth its error is under 0.002% up to 1,000 km, and under 0.2% beyond.
double metres_between(Place p, Place q);

// Unit vectors at a point of the unit sphere.
struct Compass {
    Vector east, north, up;
};

// An edge is straight in degrees. It is kept from its lesser end, so that the two copies of a shared border
// give the same bits and tie.
class Edge {
  public:
    Edge() = default;
    // `step` is the change of longitude from a to b, which tells which way round the edge goes.
    Edge(segdist_point a, segdist_point b, double step);

    segdist_point at(double t) const;
    // The changes of longitude and latitude from t = 0 to t = 1.
    segdist_point span() const { return {end_x_ - start_.x, end_.y - start_.y}; }
    // Converts between t here and t from a to b, either way.
    double as_given(double t) const { return is_reversed_ ? 1 - t : t; }
    // Whether p is exactly on the edge. If so, t is set to its place there.
    bool holds(segdist_point p, double &t) const;

  private:
    segdist_point start_{}, end_{};
    double end_x_ = 0; // the end's longitude, counted on from the start's without wrapping
    bool is_reversed_ = false;
};

class Ellipsoid {
  public:
    Ellipsoid(double semi_major, double semi_minor);

    // The point must be wrapped.
    Place place(segdist_point p) const;
    Compass compass(segdist_point p) const;
    // A chord of the unit sphere that is no shorter than that of any two points so many metres apart.
    double chord_for(double metres) const;
    // The metres along the edge from its end a, up to t as given.
    double length(const Edge &edge, double t) const;

  private:
    double speed(const Edge &edge, double t) const;

    double semi_major_, semi_minor_, eccentricity_squared_;
};

#endif
