// Python names a segment by its feature and its place there. The C library numbers it by its first vertex,
// and its line is one part of a feature. This translates, and keeps the record of edits.
//
// An edited segment has the line `part count + feature`. It keeps its number if the input had it, and
// otherwise takes one above all that have been used.
#ifndef SEGDIST_PYTHON_NUMBERING_H
#define SEGDIST_PYTHON_NUMBERING_H

#include "batch.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

constexpr double NO_VALUE = std::numeric_limits<double>::quiet_NaN();
constexpr double UNREACHED = std::numeric_limits<double>::infinity();
constexpr segdist_point NOWHERE = {NO_VALUE, NO_VALUE};
constexpr segdist_hit NO_HIT = {NOWHERE, UNREACHED, NO_VALUE, -1, -1};
constexpr segdist_hit BLANK_HIT = {NOWHERE, NO_VALUE, NO_VALUE, -1, -1};

// Whether the C library takes the point.
inline bool is_in_range(segdist_point p) {
    constexpr double MAX_COORDINATE = 1e100;
    return std::fabs(p.x) <= MAX_COORDINATE && std::fabs(p.y) <= MAX_COORDINATE;
}

// Whether the offsets divide so many items into runs.
bool marks_out(const Array<const int32_t> &offsets, size_t count);

// The package's Features: columns of vertices, offsets of parts in them, and offsets of features in the
// parts.
class Features {
  public:
    explicit Features(nb::handle features);

    const Points &vertices() const { return vertices_; }
    const int32_t *part_offsets() const { return parts_.from(0); }
    const int32_t *feature_offsets() const { return features_.from(0); }
    size_t part_count() const { return parts_.size() - 1; }
    size_t count() const { return features_.size() - 1; }

  private:
    Points vertices_;
    Array<const int32_t> parts_, features_;
};

// The items of run i, among runs that the offsets mark out.
inline Range run_of(const int32_t *offsets, size_t i) {
    return {static_cast<size_t>(offsets[i]), static_cast<size_t>(offsets[i + 1] - offsets[i])};
}

// A part of one vertex is one segment.
inline int32_t segments_in(Range vertices) {
    return static_cast<int32_t>(vertices.count > 1 ? vertices.count - 1 : vertices.count);
}

// The latest edit of a segment. Its ends are NaN if it was removed.
struct Change {
    Name name;
    segdist_point a, b;
};

class Globe;

// What an edit changes. Only a map in longitude and latitude has a globe.
struct Segments {
    segdist_index *index;
    Globe *globe;
};

class Numbering {
  public:
    // `lengths` has each vertex's distance along its part, and one more element.
    Numbering(const Features &features, std::vector<double> lengths);

    size_t feature_count() const { return feature_count_; }
    size_t memory() const;

    // Whether some feature is more than one of the C library's lines.
    bool splits_features() const { return has_multiple_parts_ || !put_segments_.empty(); }

    int32_t feature(int32_t line) const {
        return line < part_count() ? part(line).feature : line - part_count();
    }

    // The line of the segments that edits have put in a feature.
    int32_t edited_line(int32_t feature) const { return part_count() + feature; }
    size_t edit_count() const { return records_.size(); }

    // These three are for the features of the input.
    int32_t first_line(int32_t feature) const { return feature_offsets_[static_cast<size_t>(feature)]; }
    int32_t first_vertex(int32_t line) const { return part_offsets_[static_cast<size_t>(line)]; }
    bool is_edited(int32_t feature) const {
        const Range vertices = vertices_of(feature);
        return vertices.count > 0 && std::isnan(lengths_[vertices.first]);
    }

    // A line with a number of -1 is the interior of a solid.
    Name name(int32_t number, int32_t line) const {
        if (number < 0)
            return {line < 0 ? -1 : feature(line), -1};
        if (line < part_count())
            return {part(line).feature, number - part(line).shift};
        return {line - part_count(), put_segments_.at(number)};
    }

    // The distance along the feature, through its parts in order.
    double along(int32_t number, int32_t line, double t) const {
        if (number < 0 || line >= part_count())
            return NO_VALUE;
        const double *ends = &lengths_[static_cast<size_t>(number)];
        // A part of one vertex has t = 0, and no second length. A branch would often be mispredicted.
        return ends[0] + t * (ends[static_cast<size_t>(t > 0)] - ends[0]);
    }

    void prefetch(int32_t number) const {
        __builtin_prefetch(&lengths_[std::min(static_cast<size_t>(number), lengths_.size() - 1)]);
    }

    bool can_hold(Name name) const {
        return name.feature >= 0 && name.segment >= 0 && name.feature <= INT32_MAX - part_count();
    }

    // Each edits the segments and the record together, or neither. The removals return how many segments
    // went.
    void put(Segments segments, const Change &change);
    size_t remove(Segments segments, Name name);
    size_t remove_feature(Segments segments, int32_t feature);

    // The edit that put a segment, whose line is beyond the input's parts.
    Change change_of(int32_t number, int32_t line) const {
        const Name put = name(number, line);
        const Record &record = records_.at({put.feature, put.segment});
        return {put, record.a, record.b};
    }

    // In the order that gives the same ties when they are made again.
    std::vector<Change> changes() const;
    std::map<int32_t, Change> changes_by_number() const;
    // The features of the input that have lost their `along`.
    std::vector<int32_t> edited_features() const;
    void mark_edited(int32_t feature);

  private:
    struct Part {
        int32_t feature, shift; // a segment's number, less its place in the feature
    };
    struct Record {
        int32_t number;
        segdist_point a, b;
    };
    using Key = std::pair<int32_t, int32_t>;

    int32_t part_count() const { return static_cast<int32_t>(parts_.size()); }
    const Part &part(int32_t line) const { return parts_[static_cast<size_t>(line)]; }
    Range parts_of(int32_t feature) const;
    Range vertices_of(int32_t feature) const;
    int32_t number_in_input(Name name) const;

    std::vector<int32_t> part_offsets_, feature_offsets_;
    std::vector<Part> parts_;
    std::vector<double> lengths_; // at each vertex; NaN throughout an edited feature
    bool has_multiple_parts_ = false;
    size_t feature_count_;

    std::map<Key, Record> records_;
    // By number. A hash table would stall one edit in many, to rehash.
    std::map<int32_t, int32_t> put_segments_;
    int32_t next_number_;
};

#endif
