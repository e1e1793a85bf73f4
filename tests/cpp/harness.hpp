// cmocka for C++. A failed assertion jumps out of its test, and destroys nothing on the way.
#ifndef TESTS_CPP_HARNESS_HPP
#define TESTS_CPP_HARNESS_HPP

#include <segdist/segdist.hpp>

#include <cmath>
#include <csetjmp>
#include <cstdarg>
#include <string>
#include <vector>

extern "C" {
#include <cmocka.h>
}
#undef fail // which std::ios also has

#define TEST(name) static void name(void ** /*state*/)

// Variadic, for the commas in braces.
#define EXPECT(...) expect((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
#define EXPECT_ERROR(status, cause, ...)                                                                     \
    expect_error([&] { static_cast<void>(__VA_ARGS__); }, SEGDIST_ERROR_##status, cause, __FILE__, __LINE__)

inline void expect(bool holds, const char *text, const char *file, int line) {
    _assert_true(holds ? 1 : 0, text, file, line);
}

template <class Call>
void expect_error(const Call &call, segdist_status status, const char *cause, const char *file, int line) {
    try {
        call();
    } catch (const segdist::Error &error) {
        expect(error.status() == status && std::strstr(error.what(), cause) != nullptr, error.what(), file,
               line);
        return;
    }
    expect(false, "an Error is thrown", file, line);
}

inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
inline constexpr double pi = 3.14159265358979323846;

inline bool near(double a, double b, double tolerance = 1e-12) { return std::abs(a - b) <= tolerance; }
inline bool is_at(segdist::Point p, double x, double y) { return near(p.x, x) && near(p.y, y); }

inline std::vector<segdist::Point> box(double left, double bottom, double right, double top) {
    return {{left, bottom}, {right, bottom}, {right, top}, {left, top}};
}

/// Line i runs from (0, i) to (10, i).
inline segdist::Index ladder(int rungs, const segdist::Options &options = {}) {
    std::vector<segdist::Point> a, b;
    for (int i = 0; i < rungs; i++) {
        a.push_back({0, static_cast<double>(i)});
        b.push_back({10, static_cast<double>(i)});
    }
    return segdist::Index::from_segments(a, b, options);
}

/// Points in no order, each 0.25 above a rung.
inline std::vector<segdist::Point> above_rungs(std::size_t count, std::size_t rungs) {
    std::vector<segdist::Point> points(count);
    for (std::size_t i = 0; i < count; i++)
        points[i] = {5, static_cast<double>(i * 7919 % rungs) + 0.25};
    return points;
}

#endif
