// Compares the distances of two pairs of segments exactly.
//
// One search of the C library finds the exactly nearest segment. But a join must also know which other
// features tie with it, and which part of a query is nearest, and those distances come from different
// searches.
#ifndef SEGDIST_PYTHON_SEPARATION_H
#define SEGDIST_PYTHON_SEPARATION_H

#include <segdist/segdist.h>

struct Ends {
    segdist_point a, b;
};

inline bool is_same(segdist_point p, segdist_point q) { return p.x == q.x && p.y == q.y; }
inline bool comes_first(segdist_point p, segdist_point q) { return p.x != q.x ? p.x < q.x : p.y < q.y; }

// A limit that is no less than the true value of a distance that the C library returned.
inline double at_least(double distance) { return distance > 0 ? distance * (1 + 1e-14) + 1e-320 : 0; }

// Two segments, and their distance as the C library rounds it.
struct Separation {
    Ends query, target;
    double distance;
};

// The sign of the first true distance minus the second.
int compare(const Separation &first, const Separation &second);

#endif
