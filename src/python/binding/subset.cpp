#include "subset.h"

namespace {

// Rough nanoseconds, of which only the ratios matter. They were chosen on roads and coasts, with masks that
// keep from 0.1% to 99.9%. The choice that they make changes no answer.
constexpr double BUILD_COST = 5000, VERTEX_COST = 200; // of a subset, and of each vertex in it
constexpr double PART_COST = 2;                        // of learning whether the mask keeps a part
constexpr double LONE_SEARCH_COST = 500;               // of a point that leaves the batch
constexpr double REFUSAL_COST = 25;                    // of passing over one segment
constexpr double SOLID_VERTEX_COST = 1000;             // of each vertex in a region of the kept solids
constexpr double HOLDER_COST = 80;                     // of listing one solid that holds a point
// A sample of so many points finds a cost that a few percent of the batch cause, and adds under 1% to
// 100,000.
constexpr size_t MOST_SAMPLES = 128, POINTS_PER_SAMPLE = 64;

// Calls `test(p, weight)` on a sample of a batch while it returns true. Each stands for `weight` points.
template <typename Test>
void sample(const Points &points, Test test) {
    const size_t count = std::min(points.size() / POINTS_PER_SAMPLE, MOST_SAMPLES);
    for (size_t i = 0; i < count; i++) {
        const size_t stride = points.size() / count;
        if (!test(points[i * stride + stride / 2], static_cast<double>(stride)))
            return;
    }
}

// Whether building something of the kept parts costs less than the filter would.
bool is_worth_building(const Map &map, const Search &search, double vertex_cost, double filtering) {
    const Features &input = map.input();
    if (filtering <= BUILD_COST + PART_COST * static_cast<double>(input.part_count()))
        return false;
    size_t vertices = 2 * map.numbering().edit_count();
    for (size_t line = 0; line < input.part_count(); line++)
        if (search.keeps(map.numbering().feature(static_cast<int32_t>(line))))
            vertices += run_of(input.part_offsets(), line).count;
    return filtering > BUILD_COST + vertex_cost * static_cast<double>(vertices);
}

// Searches some of a batch with the filter, and adds up what that would cost for all of it.
class Trial {
  public:
    Trial(const Map &map, const Search &search)
        : map_(map), search_(search),
          ceiling_(BUILD_COST + VERTEX_COST * static_cast<double>(map.workload().vertices +
                                                                  2 * map.numbering().edit_count())) {}

    double cost_of(const Points &points, double max_distance, size_t k) {
        const segdist_search counted = {sizeof counted, search_.get()->flags, ask, this};
        std::vector<segdist_hit> hits(k);
        sample(points, [&](segdist_point p, double weight) {
            weight_ = weight;
            if (map_.globe() != nullptr) {
                map_.globe()->nearest(p, max_distance, k, counted, 0, map_.numbering(), hits.data());
            } else if (k > 1 || is_nearest_refused(p, max_distance)) {
                cost_ += weight_ * LONE_SEARCH_COST;
                segdist_index_search(map_.index(), p, max_distance, k, &counted, hits.data());
            }
            return cost_ <= ceiling_;
        });
        return cost_;
    }

  private:
    bool keeps(int32_t line) const { return search_.keeps(map_.numbering().feature(line)); }

    bool is_nearest_refused(segdist_point p, double max_distance) const {
        segdist_hit hit;
        return segdist_index_nearest(map_.index(), p, max_distance, &hit) == SEGDIST_OK && !keeps(hit.line);
    }

    // Once any subset would repay, accepting everything ends the search soonest.
    static int32_t ask(void *context, size_t /*query*/, int32_t /*segment*/, int32_t line) {
        Trial &self = *static_cast<Trial *>(context);
        if (self.cost_ > self.ceiling_ || self.keeps(line))
            return 1;
        self.cost_ += self.weight_ * REFUSAL_COST;
        return 0;
    }

    const Map &map_;
    const Search &search_;
    double ceiling_; // the cost of a subset of everything
    double weight_ = 0, cost_ = 0;
};

} // namespace

bool Subset::repays(const Map &map, const Search &search, const Points &points, double max_distance,
                    size_t k) {
    return is_worth_building(map, search, VERTEX_COST, Trial(map, search).cost_of(points, max_distance, k));
}

bool kept_solids_repay(const Map &map, const Search &search, const Points &points) {
    std::vector<segdist_location> holders;
    double filtering = 0;
    sample(points, [&](segdist_point p, double weight) {
        map.areas()->locate_all(p, holders);
        if (!holders.empty() && !search.keeps(holders[0].polygon))
            filtering += weight * HOLDER_COST * static_cast<double>(holders.size());
        return true;
    });
    return is_worth_building(map, search, SOLID_VERTEX_COST, filtering);
}

// The kept segments as the C library takes them. An edit ends a run, and what it put is a run by itself.
class Subset::Lines {
  public:
    Lines(const Map &map, const Search &search) {
        const Numbering &numbering = map.numbering();
        const Features &input = map.input();
        const std::map<int32_t, Change> changes = numbering.changes_by_number();
        for (int32_t line = 0; static_cast<size_t>(line) < input.part_count(); line++) {
            if (!search.keeps(numbering.feature(line)))
                continue;
            const Range part = run_of(input.part_offsets(), static_cast<size_t>(line));
            int32_t first = numbering.first_vertex(line);
            const int32_t end = first + segments_in(part);
            for (auto edit = changes.lower_bound(first); edit != changes.end() && edit->first < end; ++edit) {
                add_input(input.vertices(), part, line, first, edit->first);
                add_put(numbering, edit->first, edit->second);
                first = edit->first + 1;
            }
            add_input(input.vertices(), part, line, first, end);
        }
        const auto first_added = static_cast<int32_t>(input.vertices().size());
        for (auto edit = changes.lower_bound(first_added); edit != changes.end(); ++edit)
            if (search.keeps(edit->second.name.feature))
                add_put(numbering, edit->first, edit->second);
    }

    segdist_points vertices() const { return segdist_points_interleaved(vertices_.data(), vertices_.size()); }
    const int32_t *offsets() const { return offsets_.data(); }
    const std::vector<Run> &runs() const { return runs_; }

  private:
    // The segments of a part from number `first` to `end` - 1.
    void add_input(const Points &input, Range part, int32_t line, int32_t first, int32_t end) {
        if (first == end)
            return;
        const size_t last = std::min(static_cast<size_t>(end), end_of(part) - 1);
        for (auto vertex = static_cast<size_t>(first); vertex <= last; vertex++)
            vertices_.push_back(input[vertex]);
        end_run(first, line);
    }

    void add_put(const Numbering &numbering, int32_t number, const Change &change) {
        if (std::isnan(change.a.x))
            return;
        vertices_.insert(vertices_.end(), {change.a, change.b});
        end_run(number, numbering.edited_line(change.name.feature));
    }

    void end_run(int32_t first_number, int32_t line) {
        if (vertices_.size() > INT32_MAX)
            throw std::length_error("the mask keeps too many edited segments");
        runs_.push_back({first_number - offsets_.back(), line});
        offsets_.push_back(static_cast<int32_t>(vertices_.size()));
    }

    std::vector<segdist_point> vertices_;
    std::vector<int32_t> offsets_ = {0};
    std::vector<Run> runs_;
};

Subset::Subset(const Map &map, const Search &search) {
    if (map.globe() != nullptr) {
        globe_ = std::make_unique<Globe>(
            *map.globe(), [&](int32_t line) { return search.keeps(map.numbering().feature(line)); });
        return;
    }
    const Lines lines(map, search);
    const segdist_points view = lines.vertices();
    const segdist_options options = options_of(map.workload());
    segdist_index *index = nullptr;
    check(segdist_index_create_lines(&view, lines.offsets(), lines.runs().size(), &options, &index));
    index_.reset(index);
    runs_ = lines.runs();
}

void Subset::search_many(const segdist_points &points, double max_distance, size_t k,
                         const segdist_search &search, segdist_hit *hits) const {
    struct Filter {
        const Run *runs;
        const segdist_search &search;
    } filter = {runs_.data(), search};
    const auto ask = [](void *context, size_t query, int32_t segment, int32_t line) {
        const auto &[runs, given] = *static_cast<Filter *>(context);
        return given.accept(given.context, query, segment + runs[line].shift, runs[line].line);
    };
    const segdist_search own = {sizeof own, search.flags, search.accept != nullptr ? +ask : nullptr, &filter};
    check(segdist_index_search_many(index_.get(), &points, max_distance, k, &own, hits));
    for (segdist_hit *hit = hits; hit != hits + points.count * k; hit++) {
        if (hit->line < 0)
            continue;
        const Run run = runs_[static_cast<size_t>(hit->line)];
        hit->segment += run.shift;
        hit->line = run.line;
    }
}
