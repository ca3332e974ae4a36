#pragma once

#include <graft/core/error.hpp>
#include <graft/study/statistics/estimate.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

namespace graft::study {

struct proportion {
    std::uint64_t successes = 0;
    std::uint64_t runs = 0;

    std::uint64_t failures() const {
        require(successes <= runs, "there are more successes than runs");
        return runs - successes;
    }
    proportion& operator+=(proportion other) {
        successes += other.successes;
        runs += other.runs;
        return *this;
    }
    bool operator==(proportion const&) const = default;
};

/// The share of successes, with Wilson's score interval.
inline estimate success_rate(proportion counts) {
    constexpr double z = 1.959963984540054; // the normal distribution's 97.5% point
    auto const failures = static_cast<double>(counts.failures());
    auto const successes = static_cast<double>(counts.successes);
    auto const runs = successes + failures;
    if (counts.runs == 0) return {undefined, 0, 1};
    double const centre = (successes + z * z / 2) / (runs + z * z);
    double const radius = z * std::sqrt(successes * failures / runs + z * z / 4) / (runs + z * z);
    return {successes / runs, successes == 0 ? 0 : centre - radius, failures == 0 ? 1 : centre + radius};
}

/// Fisher's exact test, two-sided: the chance of all tables with these margins that are no likelier.
inline double fisher_exact(proportion a, proportion b) {
    auto const successes = a.successes + b.successes;
    auto const fewest = a.successes - std::min(a.successes, b.failures());
    auto const most = a.successes + std::min(a.failures(), b.successes);

    // Table i gives `a` fewest + i successes. Each chance follows from the one before, up to a common factor.
    std::vector<double> log_chances{0};
    for (auto k = fewest; k < most; ++k) {
        auto const gained = static_cast<double>(a.runs - k) * static_cast<double>(successes - k);
        auto const lost = static_cast<double>(k + 1) * static_cast<double>(b.runs + k + 1 - successes);
        log_chances.push_back(log_chances.back() + std::log(gained / lost));
    }
    constexpr double rounding = 1e-8; // must not separate tables that are equally likely
    double const observed = log_chances[a.successes - fewest] + rounding;
    double const likeliest = std::ranges::max(log_chances);
    double tails = 0;
    double all = 0;
    for (double const log_chance : log_chances) {
        double const chance = std::exp(log_chance - likeliest);
        all += chance;
        if (log_chance <= observed) tails += chance;
    }
    return tails / all;
}

} // namespace graft::study
