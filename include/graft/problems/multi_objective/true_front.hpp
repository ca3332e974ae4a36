#pragma once

#include <graft/real/indicators.hpp>
#include <graft/real/problem.hpp>

/// What the ZDT and DTLZ problems share.
namespace graft::detail {

inline constexpr std::size_t usual_front_points = 10'000;

struct stretch {
    double from, to;
};

/// Value `index` of `count` that are evenly spaced along stretches with gaps between them.
inline double spaced_along(std::span<stretch const> stretches, std::size_t index, std::size_t count) {
    double length = 0;
    for (auto const [from, to] : stretches) length += to - from;
    double left = count < 2 ? 0 : length * static_cast<double>(index) / static_cast<double>(count - 1);
    for (auto const [from, to] : stretches) {
        if (left <= to - from) return from + left;
        left -= to - from;
    }
    return stretches.back().to;
}

/// A problem whose measure is the IGD of a run's front. It calls `true_front()` only to measure.
real::any_problem measured_by_igd(std::size_t objectives, auto function, auto true_front) {
    real::any_problem made{.objectives = objectives, .function = function, .threads_from = 200};
    for (std::size_t i = 1; i <= objectives; ++i) made.objective_names.push_back('f' + number_text(i));
    made.measures = [true_front](result<real::point> const& found) {
        return real::figures{{"IGD", real::igd(found.front.errors.rows(), true_front())}};
    };
    return made;
}

} // namespace graft::detail
