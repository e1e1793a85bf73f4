// The familiar formulas of classic.h, faults and all. They detect no bad input, and so throw nothing.
#ifndef SEGDIST_CPP_CLASSIC_HPP
#define SEGDIST_CPP_CLASSIC_HPP

#include "../classic.h"
#include "arguments.hpp"

namespace segdist::classic {

[[nodiscard]] inline double distance_projection(arg::Point p, arg::Point a, arg::Point b) noexcept {
    return segdist_classic_distance_projection(p, a, b);
}

[[nodiscard]] inline double distance_three_sides(arg::Point p, arg::Point a, arg::Point b) noexcept {
    return segdist_classic_distance_three_sides(p, a, b);
}

[[nodiscard]] inline bool on_segment_length_sum(arg::Point p, arg::Point a, arg::Point b,
                                                double epsilon) noexcept {
    return segdist_classic_on_segment_length_sum(p, a, b, epsilon) != 0;
}

[[nodiscard]] inline bool on_segment_length_sum_inclusive(arg::Point p, arg::Point a, arg::Point b,
                                                          double epsilon) noexcept {
    return segdist_classic_on_segment_length_sum_inclusive(p, a, b, epsilon) != 0;
}

[[nodiscard]] inline bool on_segment_slope_strict(arg::Point p, arg::Point a, arg::Point b,
                                                  double epsilon) noexcept {
    return segdist_classic_on_segment_slope_strict(p, a, b, epsilon) != 0;
}

[[nodiscard]] inline bool on_segment_cross_or_slope(arg::Point p, arg::Point a, arg::Point b,
                                                    double epsilon) noexcept {
    return segdist_classic_on_segment_cross_or_slope(p, a, b, epsilon) != 0;
}

[[nodiscard]] inline bool on_segment_slope(arg::Point p, arg::Point a, arg::Point b,
                                           double epsilon) noexcept {
    return segdist_classic_on_segment_slope(p, a, b, epsilon) != 0;
}

} // namespace segdist::classic

#endif
