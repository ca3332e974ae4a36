#pragma once

#include <graft/core/error.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <tuple>

namespace graft {

/// Whose non-dominated set a result holds.
enum class front_of : std::uint8_t { nothing, survivors, all_evaluated };

/// What every solver is told. Whatever is left unset takes the solver's default.
/// Budgets are per task, and a generation that might pass one is not begun.
struct settings {
    std::optional<std::size_t> population{};
    std::optional<std::size_t> children{};     ///< per generation; the population's size by default
    std::optional<double> case_rate{};         ///< the share of the cases that each generation is scored on
    std::optional<std::size_t> fewest_cases{}; ///< bounds on the size of that sample
    std::optional<std::size_t> most_cases{};
    std::optional<std::uint64_t> generations{};
    std::optional<std::uint64_t> evaluations{}; ///< candidates scored
    std::optional<std::uint64_t> executions{};  ///< candidates times cases
    std::optional<double> seconds{};            ///< wall clock: the one budget that is not repeatable
    bool stop_when_solved = true;
    /// Puts off that stop until so many generations have found no better solution.
    std::optional<std::uint64_t> patience{};
    std::optional<front_of> front{};
    std::uint64_t seed = 1;
    std::size_t threads = 1;

    auto budgets() const { return std::tuple(generations, evaluations, executions, seconds); }
    bool has_budget() const { return generations || evaluations || executions || seconds; }
};

namespace detail {

/// Fills in the engine's own defaults, and refuses what is impossible.
inline settings completed(settings given) {
    given.population = given.population.value_or(100);
    given.children = given.children.value_or(*given.population);
    given.case_rate = given.case_rate.value_or(1);
    given.front = given.front.value_or(front_of::nothing);

    require(*given.population > 0, "population: must be at least 1");
    require(*given.children > 0, "children: must be at least 1");
    require(*given.case_rate > 0 && *given.case_rate <= 1, "case rate: must be above 0 and at most 1");
    require(*given.case_rate == 1 || given.front != front_of::survivors,
            "case rate: the front of the survivors needs their errors on all cases");
    require(given.seconds.value_or(0) >= 0, "seconds: must not be negative");
    require(given.threads >= 1 && given.threads <= 1024, "threads: must be between 1 and 1024");
    return given;
}

inline std::size_t sample_size(settings const& given, std::size_t cases) {
    auto const share = static_cast<std::size_t>(std::lround(*given.case_rate * static_cast<double>(cases)));
    auto const bounded = std::max(
        {std::min(share, given.most_cases.value_or(cases)), given.fewest_cases.value_or(1), std::size_t{1}});
    return std::min(bounded, cases);
}

} // namespace detail
} // namespace graft
