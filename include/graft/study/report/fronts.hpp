#pragma once

#include <graft/real/indicators.hpp>
#include <graft/study/performance.hpp>
#include <graft/study/report/objectives.hpp>

/// The fronts that the runs of one task found.
namespace graft::study::detail {

/// The feasible points of a run's front. With one objective there is no front to speak of.
inline point_set front_of(record const& run) {
    point_set front;
    for (auto const& errors : run.front)
        if (errors.size() >= 2 && is_usable(errors)) front.push_back(errors);
    return front;
}

/// The points of all the runs' fronts, even those that another run's dominate.
inline point_set pooled_front(std::vector<performance const*> const& methods) {
    point_set pooled;
    for (auto const* method : methods)
        for (auto const* run : method->runs) std::ranges::move(front_of(*run), std::back_inserter(pooled));
    return pooled;
}

/// Whether the exact hypervolume of so many points takes under about a second.
inline bool can_measure_exactly(std::size_t objectives, std::size_t points) {
    constexpr std::array<std::size_t, 8> most_from_four{20'000, 6000, 1500, 500, 200, 100, 60, 16};
    return objectives < 4 || points <= most_from_four[std::min(objectives - 4, most_from_four.size() - 1)];
}

/// The same samples serve every front, so that a front which dominates another never scores less.
inline double sampled_hypervolume(point_set front, std::size_t objectives, double reference) {
    constexpr int samples = 50'000;
    graft::detail::point_tree const tree(std::move(front));
    rng random(1);
    real::point sample(objectives);
    double dominated = 0;
    for (int i = 0; i < samples; ++i) {
        for (auto& value : sample) value = reference * random.unit();
        if (tree.dominates(sample)) ++dominated;
    }
    return dominated / samples * std::pow(reference, static_cast<double>(objectives));
}

/// The objectives of a task, and their range over all its runs' fronts.
struct objective_space {
    std::vector<std::string> names; ///< none if the task has no fronts
    real::point lower, upper;
    bool exact = true; ///< whether its hypervolumes are

    double hypervolume(point_set front) const {
        constexpr double reference = 1.1;
        front = real::scaled(std::move(front), lower, upper);
        return exact ? real::hypervolume(front, real::point(names.size(), reference))
                     : sampled_hypervolume(std::move(front), names.size(), reference);
    }
};

inline objective_space objective_space_of(std::vector<performance const*> const& methods) {
    auto const points = pooled_front(methods);
    if (points.empty()) return {};
    auto const count = points.front().size();
    require(have_size(points, count), "the fronts of a task differ in their number of objectives");
    objective_space space;
    for (auto const* method : methods)
        for (auto const* run : method->runs) {
            if (space.names.empty()) space.names = run->objective_names;
            space.exact = space.exact && can_measure_exactly(count, run->front.size());
        }
    space.names = completed_names(std::move(space.names), count, 'f');
    for (std::size_t i = 0; i < count; ++i) {
        auto const [lowest, highest] = std::ranges::minmax(column_of(points, i));
        space.lower.push_back(lowest);
        space.upper.push_back(highest);
    }
    return space;
}

} // namespace graft::study::detail
