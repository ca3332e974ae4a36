#pragma once

#include <graft/core/events.hpp>
#include <graft/real/box.hpp>

#include <functional>

namespace graft::real {

/// Named figures about a finished run, for reports. Lower is better.
using figures = std::vector<std::pair<std::string, double>>;

/// A problem that is chosen at run time: `function(x, errors)` writes one error for each objective.
struct any_problem {
    std::size_t objectives = 1;
    std::function<void(point const&, std::span<double>)> function;
    std::optional<double> target{}; ///< solved when no error is above it
    std::vector<double> weights{};  ///< of the objectives in the total that ranks members; all 1 if empty
    std::vector<std::string> objective_names{};
    std::function<figures(result<point> const&)> measures{};
    std::function<void(scores const&)> checker{}; ///< sees each scored generation, and may throw
    std::uint64_t budget = 25'000;                ///< in evaluations, if the settings have none
    std::size_t threads_from = 0; ///< a generation of fewer children is too short to share among threads
    std::uint64_t identity = 0;   ///< a hash of what the task's name and bounds do not tell

    std::size_t cases() const { return objectives; }
    void evaluate(point const& x, evaluation& request) const {
        require(request.errors.size() == objectives, "case rate: objectives cannot be down-sampled");
        function(x, request.errors);
    }
    void check(scores const& generation) const {
        if (checker) checker(generation);
    }
    double total(std::span<double const> errors) const {
        if (weights.empty() || !is_feasible(errors[0]))
            return std::accumulate(errors.begin() + 1, errors.end(), errors[0]);
        require(weights.size() == errors.size(), "weights: need one for each objective");
        return std::inner_product(errors.begin(), errors.end(), weights.begin(), 0.0);
    }
    bool solved(std::span<double const> errors) const {
        return target &&
               std::ranges::all_of(errors, [most = *target](double error) { return error <= most; });
    }
    std::uint64_t usual_evaluations() const { return budget; }
    bool worth_threads(std::size_t children) const { return children >= threads_from; }
    std::uint64_t fingerprint() const { return identity; }
};

using any_task = task<box, any_problem>;

} // namespace graft::real
