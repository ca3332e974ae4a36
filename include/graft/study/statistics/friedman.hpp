#pragma once

#include <graft/study/statistics/ranks.hpp>

#include <cmath>

namespace graft::study {

namespace detail {

/// The upper tail of the chi-squared distribution. It is a finite series for whole degrees of freedom.
inline double chi_squared_tail(double statistic, std::size_t freedom) {
    if (statistic <= 0) return 1;
    double const x = statistic / 2;
    bool const odd = freedom % 2 == 1;
    double shape = odd ? 0.5 : 0;
    double tail = odd ? std::erfc(std::sqrt(x)) : 0;
    double log_term = shape * std::log(x) - x - std::log(std::tgamma(shape + 1));
    for (std::size_t i = 0; i < freedom / 2; ++i) {
        tail += std::exp(log_term);
        log_term += std::log(x / ++shape);
    }
    return std::min(tail, 1.0);
}

} // namespace detail

struct friedman_result : test_result {
    std::vector<double> mean_ranks; ///< by method; 1 if it has the lowest value on every task
};

/// Friedman's test of whether methods differ, from a row per task that holds a value per method.
inline friedman_result friedman(std::vector<std::vector<double>> const& by_task) {
    if (by_task.empty()) return {};
    auto const methods = by_task.front().size();
    std::vector<double> rank_sums(methods);
    double ties = 0;
    for (auto const& values : by_task) {
        require(values.size() == methods, "Friedman's test needs a value for every method on every task");
        auto const ranked = ranking_of(values);
        std::ranges::transform(rank_sums, ranked.ranks, rank_sums.begin(), std::plus{});
        ties += ranked.ties;
    }

    auto const n = static_cast<double>(by_task.size());
    auto const k = static_cast<double>(methods);
    friedman_result found;
    double spread = 0;
    for (double const sum : rank_sums) {
        found.mean_ranks.push_back(sum / n);
        spread += std::pow(sum - n * (k + 1) / 2, 2);
    }
    if (methods < 2) return found;
    found.statistic = spread == 0 ? 0 : 12 * spread / (n * k * (k + 1) - ties / (k - 1));
    found.p = detail::chi_squared_tail(found.statistic, methods - 1);
    return found;
}

} // namespace graft::study
