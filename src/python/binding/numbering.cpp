#include "numbering.h"

#include "globe.h"

#include <algorithm>
#include <cmath>

bool marks_out(const Array<const int32_t> &offsets, size_t count) {
    return offsets.size() > 0 && offsets[0] == 0 &&
           std::is_sorted(offsets.from(0), offsets.from(offsets.size())) &&
           static_cast<size_t>(offsets[offsets.size() - 1]) == count;
}

Features::Features(nb::handle features)
    : vertices_(features[0]), parts_(features[1]), features_(features[2]) {
    require(marks_out(parts_, vertices_.size()) && marks_out(features_, part_count()),
            "the offsets do not match the vertices");
}

Numbering::Numbering(const Features &features, std::vector<double> lengths)
    : part_offsets_(features.part_offsets(), features.part_offsets() + features.part_count() + 1),
      feature_offsets_(features.feature_offsets(), features.feature_offsets() + features.count() + 1),
      lengths_(std::move(lengths)), feature_count_(features.count()), next_number_(part_offsets_.back()) {
    parts_.reserve(features.part_count());
    for (int32_t feature = 0; static_cast<size_t>(feature) < features.count(); feature++) {
        const Range parts = parts_of(feature);
        has_multiple_parts_ |= parts.count > 1;
        int32_t segments = 0;
        double length = 0;
        for (size_t i = parts.first; i < end_of(parts); i++) {
            const Range vertices = run_of(part_offsets_.data(), i);
            parts_.push_back({feature, part_offsets_[i] - segments});
            segments += segments_in(vertices);
            const double start = length;
            for (size_t vertex = vertices.first; vertex < end_of(vertices); vertex++)
                length = lengths_[vertex] += start;
        }
    }
}

size_t Numbering::memory() const {
    return (part_offsets_.size() + feature_offsets_.size()) * sizeof(int32_t) + parts_.size() * sizeof(Part) +
           lengths_.size() * sizeof(double) + records_.size() * sizeof(*records_.begin()) +
           put_segments_.size() * sizeof(*put_segments_.begin());
}

Range Numbering::parts_of(int32_t feature) const {
    const auto i = static_cast<size_t>(feature);
    return i + 1 < feature_offsets_.size() ? run_of(feature_offsets_.data(), i) : Range{0, 0};
}

Range Numbering::vertices_of(int32_t feature) const {
    const Range parts = parts_of(feature);
    const int32_t ends[] = {part_offsets_[parts.first], part_offsets_[end_of(parts)]};
    return run_of(ends, 0);
}

// -1 if the input had no such segment.
int32_t Numbering::number_in_input(Name name) const {
    const Range parts = parts_of(name.feature);
    const Part *first = parts_.data() + parts.first, *end = first + parts.count;
    const auto position = [&](const Part *p) { return static_cast<size_t>(p - parts_.data()); };
    const Part *holder = std::partition_point(first, end, [&](const Part &p) {
        const size_t i = position(&p);
        return part_offsets_[i] - p.shift + segments_in(run_of(part_offsets_.data(), i)) <= name.segment;
    });
    return holder == end ? -1 : name.segment + holder->shift;
}

void Numbering::mark_edited(int32_t feature) {
    feature_count_ = std::max(feature_count_, static_cast<size_t>(feature) + 1);
    const Range vertices = vertices_of(feature);
    if (vertices.count > 0 && !std::isnan(lengths_[vertices.first]))
        std::fill_n(&lengths_[vertices.first], vertices.count, NO_VALUE);
}

void Numbering::put(Segments segments, const Change &change) {
    const Name name = change.name;
    const int32_t in_input = number_in_input(name);
    if (in_input < 0 && next_number_ == INT32_MAX)
        throw std::overflow_error("the index has used up its segment numbers; a copy of it starts afresh");
    const auto [record, is_new] = records_.try_emplace(
        {name.feature, name.segment}, Record{in_input < 0 ? next_number_ : in_input, {}, {}});
    const int32_t number = record->second.number;
    try {
        put_segments_[number] = name.segment;
        check(segdist_index_put(segments.index, number, edited_line(name.feature), change.a, change.b));
    } catch (...) {
        if (is_new) {
            records_.erase(record);
            put_segments_.erase(number);
        }
        throw;
    }
    record->second = {number, change.a, change.b};
    next_number_ += number == next_number_ ? 1 : 0;
    mark_edited(name.feature);
    if (segments.globe != nullptr)
        segments.globe->put(number, edited_line(name.feature), change.a, change.b);
}

size_t Numbering::remove(Segments segments, Name name) {
    const int32_t in_input = number_in_input(name);
    const Key key = {name.feature, name.segment};
    if (in_input < 0 && records_.count(key) == 0)
        return 0;
    const auto [record, is_new] = records_.try_emplace(key, Record{in_input, {}, {}});
    const int32_t number = record->second.number;
    const segdist_status status = segdist_index_remove(segments.index, number);
    if (status != SEGDIST_OK && is_new)
        records_.erase(record);
    if (check(status) == SEGDIST_NO_MATCH)
        return 0;
    if (segments.globe != nullptr)
        segments.globe->remove(number);
    put_segments_.erase(number);
    if (in_input < 0)
        records_.erase(record);
    else
        record->second = {number, {NO_VALUE, NO_VALUE}, {NO_VALUE, NO_VALUE}};
    mark_edited(name.feature);
    return 1;
}

size_t Numbering::remove_feature(Segments segments, int32_t feature) {
    size_t removed = 0;
    int32_t segment = 0;
    for (; number_in_input({feature, segment}) >= 0; segment++)
        removed += remove(segments, {feature, segment});
    auto added = records_.lower_bound({feature, segment});
    while (added != records_.end() && added->first.first == feature)
        removed += remove(segments, {feature, (added++)->first.second});
    return removed;
}

std::map<int32_t, Change> Numbering::changes_by_number() const {
    std::map<int32_t, Change> by_number;
    for (const auto &[key, record] : records_)
        by_number[record.number] = {{key.first, key.second}, record.a, record.b};
    return by_number;
}

std::vector<Change> Numbering::changes() const {
    std::vector<Change> ordered;
    ordered.reserve(records_.size());
    for (const auto &entry : changes_by_number())
        ordered.push_back(entry.second);
    return ordered;
}

std::vector<int32_t> Numbering::edited_features() const {
    std::vector<int32_t> edited;
    for (int32_t feature = 0; static_cast<size_t>(feature) + 1 < feature_offsets_.size(); feature++)
        if (is_edited(feature))
            edited.push_back(feature);
    return edited;
}
