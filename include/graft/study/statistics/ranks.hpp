#pragma once

#include <graft/core/error.hpp>
#include <graft/core/scores.hpp>
#include <graft/study/statistics/estimate.hpp>

#include <algorithm>
#include <numeric>
#include <vector>

namespace graft::study {

struct ranking {
    std::vector<double> ranks; ///< from 1 for the lowest value; tied values share the mean of their ranks
    double ties = 0;           ///< the sum of t^3 - t over the groups of t tied values
};

/// NaNs rank last, tied with each other.
inline ranking ranking_of(std::vector<double> const& values) {
    std::vector<std::size_t> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, [&](auto a, auto b) { return better(values[a], values[b]); });

    ranking ranked{std::vector<double>(values.size())};
    for (std::size_t first = 0, end = 0; first < order.size(); first = end) {
        while (end < order.size() && !better(values[order[first]], values[order[end]])) ++end;
        for (auto i = first; i < end; ++i) ranked.ranks[order[i]] = static_cast<double>(first + end + 1) / 2;
        auto const tied = static_cast<double>(end - first);
        ranked.ties += tied * tied * tied - tied;
    }
    return ranked;
}

/// The ranks of `a` and then of `b`, among the values of both.
inline ranking ranking_of(std::vector<double> a, std::vector<double> const& b) {
    a.insert(a.end(), b.begin(), b.end());
    return ranking_of(a);
}

/// Interpolates linearly between neighbours in rank. NaN ranks last.
inline double quantile(std::vector<double> values, double share) {
    require(share >= 0 && share <= 1, "a quantile's share must be from 0 to 1");
    if (values.empty()) return undefined;
    auto const is_before = [](double a, double b) { return better(a, b); };
    double whole = 0;
    double const fraction = std::modf(share * static_cast<double>(values.size() - 1), &whole);
    auto const lower = values.begin() + static_cast<std::ptrdiff_t>(whole);
    std::nth_element(values.begin(), lower, values.end(), is_before);
    if (fraction == 0) return *lower;
    double const upper = *std::min_element(lower + 1, values.end(), is_before);
    return upper == *lower ? upper : (1 - fraction) * *lower + fraction * upper;
}

inline double median(std::vector<double> values) { return quantile(std::move(values), 0.5); }

} // namespace graft::study
