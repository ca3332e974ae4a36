#pragma once

#include <graft/real/box.hpp>

#include <cstddef>

/// Directions spread evenly over the objectives, by the method of Das and Dennis.
namespace graft::real {

/// How many reference directions there are; a double, as they may be vastly many.
inline double direction_count(std::size_t objectives, std::size_t divisions) {
    double count = 1;
    for (std::size_t i = 1; i < objectives && std::isfinite(count); ++i)
        count = count * (static_cast<double>(divisions) + static_cast<double>(i)) / static_cast<double>(i);
    return count;
}

/// Every point whose coordinates are multiples of 1 / `divisions` and add up to 1, from (1, 0, ..., 0) to
/// (0, ..., 0, 1). No divisions give the centre alone.
inline std::vector<point> reference_directions(std::size_t objectives, std::size_t divisions) {
    require(objectives > 0, "reference directions: need an objective");
    if (divisions == 0) return {point(objectives, 1 / static_cast<double>(objectives))};
    require(direction_count(objectives, divisions) * static_cast<double>(objectives) <= 1e8,
            "reference directions: too many; use fewer divisions");
    std::vector<point> directions;
    std::vector<std::size_t> parts(objectives);
    parts.front() = divisions;
    while (true) {
        auto& direction = directions.emplace_back(objectives);
        for (std::size_t i = 0; i < objectives; ++i)
            direction[i] = static_cast<double>(parts[i]) / static_cast<double>(divisions);
        if (parts.back() == divisions) return directions;
        auto giver = objectives - 2;
        while (parts[giver] == 0) --giver;
        auto const rest = parts.back();
        parts.back() = 0;
        --parts[giver];
        parts[giver + 1] = rest + 1;
    }
}

/// The most divisions that give `at_most` directions or fewer: 0 if `at_most` is less than `objectives`, and
/// otherwise 1 for a single objective.
inline std::size_t divisions_for(std::size_t objectives, std::size_t at_most) {
    require(objectives > 0, "reference directions: need an objective");
    if (at_most < objectives) return 0;
    if (objectives == 1) return 1;
    std::size_t fits = 1;
    for (std::size_t too_many = at_most; too_many - fits > 1;) {
        auto const middle = std::midpoint(fits, too_many);
        (direction_count(objectives, middle) <= static_cast<double>(at_most) ? fits : too_many) = middle;
    }
    return fits;
}

} // namespace graft::real
