#pragma once

#include <graft/core/pareto.hpp>

namespace graft::survive {

/// The parents' rows, then the children's.
inline scores joined(scores const& parents, scores const& children) {
    scores all;
    all.reset(parents.size() + children.size(), children.cases());
    for (std::size_t i = 0; i < parents.size(); ++i) all.copy_row(i, parents, i);
    for (std::size_t i = 0; i < children.size(); ++i) all.copy_row(parents.size() + i, children, i);
    return all;
}

namespace detail {

struct crowded_row {
    double value; ///< in the objective that is being measured
    double distance;
    std::size_t row;
};

/// Puts a front in the order of falling crowding distance. It comes in the order of the first objective.
inline void order_by_crowding(scores const& errors, std::span<crowded_row> front) {
    for (std::size_t objective = 0; objective < errors.cases().size(); ++objective) {
        for (auto& member : front) member.value = errors.row(member.row)[objective];
        if (objective == 1) std::ranges::reverse(front); // which is all that two objectives need
        auto const lower = [](crowded_row const& a, crowded_row const& b) {
            return a.value < b.value || (a.value == b.value && a.row < b.row);
        };
        if (!std::ranges::is_sorted(front, lower)) std::ranges::sort(front, lower);
        auto const range = front.back().value - front.front().value;
        if (range == 0) continue;
        front.front().distance = front.back().distance = HUGE_VAL;
        for (std::size_t i = 1; i + 1 < front.size() && std::isfinite(range); ++i)
            front[i].distance += (front[i + 1].value - front[i - 1].value) / range;
    }
    std::ranges::sort(front, [](crowded_row const& a, crowded_row const& b) {
        return a.distance > b.distance || (a.distance == b.distance && a.row > b.row);
    });
}

} // namespace detail

/// The best `count` rows in NSGA-II's order (Deb et al., 2002): by front, and within one, the farther from
/// its neighbours the better. A row that repeats another is last in its front, and failed rows are last of
/// all.
inline std::vector<std::size_t> crowded_order(scores const& errors, std::size_t count) {
    std::vector<std::vector<detail::crowded_row>> fronts; // each followed by its repeats
    std::vector<bool> failed(errors.size(), true);
    graft::detail::for_each_ranked(errors, errors.size(),
                                   [&](std::size_t row, std::size_t front, bool repeats) {
                                       fronts.resize(std::max(fronts.size(), 2 * front + 2));
                                       fronts[2 * front + (repeats ? 1 : 0)].push_back({0, 0, row});
                                       failed[row] = false;
                                   });
    std::vector<std::size_t> rows;
    rows.reserve(errors.size());
    for (std::size_t i = 0; i < fronts.size() && rows.size() < count; ++i) {
        if (i % 2 == 0) detail::order_by_crowding(errors, fronts[i]);
        for (auto const& member : fronts[i]) rows.push_back(member.row);
    }
    for (auto row = errors.size(); row-- > 0;)
        if (failed[row]) rows.push_back(row);
    rows.resize(std::min(rows.size(), count));
    return rows;
}

/// NSGA-II's survival: the best of parents and children together, in `crowded_order`.
struct by_front {
    void operator()(scores const& parents, scores const& children, std::vector<std::size_t>& keep) const {
        keep = crowded_order(joined(parents, children), parents.size());
    }
};

} // namespace graft::survive
