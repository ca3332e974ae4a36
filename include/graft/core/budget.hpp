#pragma once

#include <graft/core/events.hpp>
#include <graft/core/settings.hpp>
#include <graft/core/sparse_clock.hpp>

namespace graft::detail {

/// Holds a run to the budgets of its settings. Only one in seconds depends on the clock.
class budget {
public:
    template <class Problem>
    budget(settings const& limits, [[maybe_unused]] Problem const& problem) : limits_(limits) {
        if (limits.has_budget()) return;
        if constexpr (has_usual_evaluations<Problem>)
            limits_.evaluations = problem.usual_evaluations();
        else
            limits_.generations = 300;
    }

    /// Whether a generation may begin that could bring the effort up to `after`.
    bool allows(effort const& after) const {
        return covers(after) &&
               (!limits_.seconds || (after.generations == 1 ? 0 : seconds()) < *limits_.seconds);
    }
    bool covers(effort const& spent) const {
        return within(spent.generations, limits_.generations) &&
               within(spent.evaluations, limits_.evaluations) && within(spent.executions, limits_.executions);
    }

    /// The evaluations on `cases` cases that may follow once the effort is `spent`.
    std::uint64_t spare(effort const& spent, std::size_t cases) const {
        auto const left = [](std::uint64_t amount, std::optional<std::uint64_t> limit) {
            return limit ? *limit - std::min(amount, *limit) : UINT64_MAX;
        };
        return std::min(left(spent.evaluations, limits_.evaluations),
                        left(spent.executions, limits_.executions) / cases);
    }

    /// A budget of zero asks for an empty run. Any other that allows no generation is a mistake.
    void check_first_generation(effort const& first, std::string const& task) const {
        auto const check = [&](std::uint64_t needed, std::optional<std::uint64_t> limit, char const* unit) {
            if (limit.value_or(0) > 0 && needed > *limit)
                throw bad_input(task + ": the budget is too small: one generation takes " +
                                std::to_string(needed) + unit + "; raise it, or lower the population");
        };
        check(first.evaluations, limits_.evaluations, " evaluations");
        check(first.executions, limits_.executions, " executions");
    }

    /// The share used of the budget that is nearest its end.
    double used(effort const& spent) const {
        return std::max({share(spent.generations, limits_.generations),
                         share(spent.evaluations, limits_.evaluations),
                         share(spent.executions, limits_.executions),
                         limits_.seconds ? share(seconds(), limits_.seconds) : 0.0});
    }

private:
    static bool within(std::uint64_t amount, std::optional<std::uint64_t> limit) {
        return !limit || amount <= *limit;
    }
    template <class Number>
    static double share(Number amount, std::optional<Number> limit) {
        if (!limit) return 0;
        return amount >= *limit ? 1 : static_cast<double>(amount) / static_cast<double>(*limit);
    }
    double seconds() const { return clock_.seconds(); }

    settings limits_;
    mutable sparse_clock clock_;
};

} // namespace graft::detail
