#pragma once

#include <graft/study/statistics/ranks.hpp>

#include <cmath>

/// Two-sample tests on ranks. NaN ranks above every number.
namespace graft::study {

/// A test that ranks at most so many values is exact, ties or not. A larger one uses the normal distribution.
inline constexpr std::size_t most_ranks_for_exact_test = 50;

namespace detail {

/// Doubled, ranks and their sums are whole numbers even with ties.
inline std::size_t doubled(double rank) { return static_cast<std::size_t>(2 * rank); }

/// Element [k][s] is the number of ways to pick k of the ranks whose doubled sum is s.
inline std::vector<std::vector<double>> rank_sum_counts(std::vector<double> const& ranks) {
    auto const n = ranks.size();
    std::vector ways(n + 1, std::vector<double>(n * (n + 1) + 1));
    ways[0][0] = 1;
    std::size_t reached = 0;
    for (std::size_t i = 0; i < n; ++i) {
        auto const step = doubled(ranks[i]);
        for (auto k = i + 1; k > 0; --k)
            for (std::size_t sum = 0; sum <= reached; ++sum) ways[k][sum + step] += ways[k - 1][sum];
        reached += step;
    }
    return ways;
}

/// Twice the smaller tail, where each tail includes `rank_sum`.
inline double exact_p(std::vector<double> const& ways, double rank_sum) {
    auto const observed = ways.begin() + static_cast<std::ptrdiff_t>(doubled(rank_sum));
    double const lower = std::accumulate(ways.begin(), observed + 1, 0.0);
    double const upper = std::accumulate(observed, ways.end(), 0.0);
    return std::min(1.0, 2 * std::min(lower, upper) / (lower + upper - *observed));
}

inline double normal_p(double distance, double variance) {
    return distance > 0 ? std::erfc(distance / std::sqrt(2 * variance)) : 1;
}

inline double sum_of_first(std::size_t count, std::vector<double> const& ranks) {
    return std::accumulate(ranks.begin(), ranks.begin() + static_cast<std::ptrdiff_t>(count), 0.0);
}

/// a - b, where a NaN lies infinitely far above every number and level with another NaN.
inline double rank_order_difference(double a, double b) {
    if (better(a, b)) return std::isnan(b) ? -unbounded : a - b;
    return better(b, a) ? -rank_order_difference(b, a) : 0;
}

} // namespace detail

/// The Mann-Whitney test. Its statistic, U, counts the pairs in which `a` is higher, with ties as half.
inline test_result mann_whitney(std::vector<double> const& a, std::vector<double> const& b) {
    if (a.empty() || b.empty()) return {};
    auto const [ranks, ties] = ranking_of(a, b);
    auto const m = static_cast<double>(a.size());
    auto const n = static_cast<double>(b.size());
    double const rank_sum = detail::sum_of_first(a.size(), ranks);
    double const u = rank_sum - m * (m + 1) / 2;
    if (ranks.size() <= most_ranks_for_exact_test)
        return {u, detail::exact_p(detail::rank_sum_counts(ranks)[a.size()], rank_sum)};
    double const variance = m * n / 12 * (m + n + 1 - ties / ((m + n) * (m + n - 1)));
    return {u, detail::normal_p(std::abs(u - m * n / 2) - 0.5, variance)};
}

/// Vargha and Delaney's A12: the chance that a value of `a` is above one of `b`, with ties as half.
inline double a12(std::vector<double> const& a, std::vector<double> const& b) {
    if (a.empty() || b.empty()) return undefined;
    auto const m = static_cast<double>(a.size());
    double const mean_rank = detail::sum_of_first(a.size(), ranking_of(a, b).ranks) / m;
    return (mean_rank - (m + 1) / 2) / static_cast<double>(b.size());
}

/// Wilcoxon's signed-rank test of the pairs (a[i], b[i]). Equal pairs are dropped. Its statistic is the
/// smaller of the two rank sums.
inline test_result wilcoxon(std::vector<double> const& a, std::vector<double> const& b) {
    require(a.size() == b.size(), "a paired test needs samples of one size");
    if (a.empty()) return {};
    std::vector<double> rises;
    std::vector<double> falls;
    for (std::size_t i = 0; i < a.size(); ++i)
        if (double const difference = detail::rank_order_difference(a[i], b[i]); difference != 0)
            (difference > 0 ? rises : falls).push_back(std::abs(difference));

    auto const [ranks, ties] = ranking_of(rises, falls);
    auto const n = static_cast<double>(ranks.size());
    double const mean = n * (n + 1) / 4;
    double const distance = std::abs(detail::sum_of_first(rises.size(), ranks) - mean);
    if (ranks.size() > most_ranks_for_exact_test)
        return {mean - distance, detail::normal_p(distance, mean * (2 * n + 1) / 6 - ties / 48)};

    auto const by_count = detail::rank_sum_counts(ranks);
    std::vector<double> ways(by_count.front().size());
    for (auto const& some : by_count) std::ranges::transform(ways, some, ways.begin(), std::plus{});
    return {mean - distance, detail::exact_p(ways, mean - distance)};
}

} // namespace graft::study
