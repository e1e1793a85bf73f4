// Sweeps among an index's segments, and among other shapes.
#include "solids.h"

#include <algorithm>

namespace {

// A tuple of the poses, their count, and the offsets that divide them.
class Trajectories {
  public:
    explicit Trajectories(nb::handle along)
        : pose_count_(nb::cast<size_t>(along[1])), poses_(along[0], pose_count_), offsets_(along[2]) {
        require(offsets_.size() > 0, "there are no offsets");
    }

    size_t size() const { return offsets_.size() - 1; }
    const Placements &poses() const { return poses_; }
    Range poses_of(size_t k) const {
        return {static_cast<size_t>(offsets_[k]), static_cast<size_t>(offsets_[k + 1] - offsets_[k])};
    }
    segdist_trajectories slice(Range range) const {
        return {poses_.slice({0, pose_count_}), offsets_.from(range.first), range.count};
    }

  private:
    size_t pose_count_;
    Placements poses_;
    Array<const int32_t> offsets_;
};

// A shape that moves must cross a ring to enter a solid, so only its first pose can be inside one unseen. If
// only the poses are tested, any can. A ring that the shape meets at the same time keeps its answer.
void add_first_interior(const Map &map, const Shape &shape, const Placements &placements, Range poses,
                        const segdist_search &search, segdist_collision &collision) {
    const bool moves = (search.flags & SEGDIST_SEARCH_POSES_ONLY) == 0;
    const bool keeps_tie =
        collision.segment >= 0 && (!moves || (collision.normal.x == 0 && collision.normal.y == 0));
    const double earlier = std::min(collision.time + (keeps_tie ? 0 : 1), static_cast<double>(poses.count));
    poses.count = static_cast<size_t>(std::ceil(moves ? std::min(earlier, 1.0) : earlier));
    std::vector<segdist_contact> contacts(poses.count, {NOWHERE, NOWHERE, NOWHERE, UNREACHED, -1, -1, -1, 0});
    add_interiors(map, shape, placements, poses, search, contacts.data());
    const auto inside = std::find_if(contacts.begin(), contacts.end(),
                                     [](const segdist_contact &c) { return c.distance == 0; });
    if (inside != contacts.end())
        collision = {moves ? inside->on_target : NOWHERE, moves ? inside->normal : NOWHERE,
                     static_cast<double>(inside - contacts.begin()), -1, inside->line};
}

void index_sweep(Map &map, const Shape &shape, nb::handle given, double margin, nb::handle how,
                 nb::handle answers) {
    const Trajectories along(given);
    const Array<segdist_collision> out(answers, along.size());
    const Gate::Query query(map.gate());
    Search search = search_of(map, how);
    search.run(out.size(), map.workload(), [&](Range chunk) {
        const segdist_trajectories some = along.slice(chunk);
        const segdist_status status =
            segdist_index_sweep(map.index(), shape.get(), &some, margin, search.get(), out.from(chunk.first));
        require(status != SEGDIST_ERROR_ARGUMENT,
                "along: a sliding shape must keep one heading throughout each trajectory");
        check(status);
        for (size_t k = chunk.first; k < end_of(chunk); k++) {
            if (map.has_solids())
                add_first_interior(map, shape, along.poses(), along.poses_of(k), *search.get(), out[k]);
            renumber(map.numbering(), out[k]);
        }
    });
}

void shape_sweep(const Shape &shape, nb::handle given, const nb::tuple &others, nb::handle others_given,
                 double margin, nb::handle how, nb::handle answers) {
    const Trajectories along(given), others_along(others_given);
    require(others_along.size() == others.size(), "the counts of others and of their trajectories differ");
    const Array<segdist_collision> out(answers, along.size());
    const segdist_trajectories traffic = others_along.slice({0, others.size()});
    const std::vector<const segdist_shape *> targets = handles_of(others);
    Search search = search_among(targets.size(), how);
    search.run(out.size(), shape.workload(), [&](Range chunk) {
        const segdist_trajectories some = along.slice(chunk);
        const segdist_status status = segdist_shape_sweep(shape.get(), &some, targets.data(), &traffic,
                                                          margin, search.get(), out.from(chunk.first));
        require(status != SEGDIST_ERROR_ARGUMENT,
                "others_along: a coordinate is NaN, infinite or over 1e100, or an axis is no unit vector");
        check(status);
        for (size_t k = chunk.first; k < end_of(chunk); k++)
            out[k].segment = std::min(out[k].segment, 0);
    });
}

} // namespace

void define_sweeps(nb::module_ &module) {
    module.def("index_sweep", index_sweep).def("shape_sweep", shape_sweep);
}
