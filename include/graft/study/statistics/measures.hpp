#pragma once

#include <graft/core/error.hpp>
#include <graft/core/scores.hpp>
#include <graft/study/statistics/estimate.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

/// Two measures of a method that the literature on genetic programming reports.
namespace graft::study {

/// Koza's computational effort: the fewest evaluations with which independent runs, all stopped at the best
/// generation, succeed with chance `z`. It takes the evaluations that each successful run needed, and the
/// number of all runs.
inline double koza_effort(std::vector<double> evaluations_to_success, std::size_t runs, double z = 0.99) {
    require(evaluations_to_success.size() <= runs, "there are more successes than runs");
    require(z > 0 && z < 1, "the chance of success must be between 0 and 1");
    if (runs == 0) return undefined;
    std::ranges::sort(evaluations_to_success, better);
    double least = unbounded;
    double successes = 0;
    for (double const evaluations : evaluations_to_success) {
        constexpr double rounding = 1e-9; // must not add a run to a whole number of them
        double const share = ++successes / static_cast<double>(runs);
        double const repeats = share >= z ? 1 : std::ceil(std::log1p(-z) / std::log1p(-share) - rounding);
        least = std::min(least, evaluations * repeats);
    }
    return least;
}

namespace detail {

/// The distance between two values as a percentage of their mean size, from 0 to 200.
inline double percent_difference(double a, double b) {
    if (!better(a, b) && !better(b, a)) return 0;
    if (!std::isfinite(a) || !std::isfinite(b)) return 200;
    double const size = std::max(std::abs(a), std::abs(b)); // dividing by it first prevents overflow
    return 200 * std::abs(a / size - b / size) / (std::abs(a / size) + std::abs(b / size));
}

} // namespace detail

/// The standard deviation of differences: how unevenly a method falls short of the best values, task by task.
inline double sdd(std::vector<double> const& obtained, std::vector<double> const& best) {
    require(obtained.size() == best.size(), "SDD needs a best value for every task");
    if (obtained.size() < 2) return undefined;
    std::vector<double> differences(obtained.size());
    std::ranges::transform(obtained, best, differences.begin(), detail::percent_difference);
    auto const n = static_cast<double>(differences.size());
    double const mean = std::accumulate(differences.begin(), differences.end(), 0.0) / n;
    double squares = 0;
    for (double const difference : differences) squares += (difference - mean) * (difference - mean);
    return std::sqrt(squares / (n - 1));
}

} // namespace graft::study
