#pragma once

#include <graft/core/events.hpp>

/// Keeping the best genome of a run.
namespace graft::detail {

template <class Genome>
void record_errors(auto const& problem, result<Genome>& best, std::span<double const> errors, double total) {
    best.errors.assign(errors.begin(), errors.end());
    best.error = total;
    best.solved = solves(problem, errors);
}

/// Records these errors, on all cases, if they are the best so far. A solution beats all that is not one.
template <class Problem, class Genome>
bool takes_lead(Problem const& problem, result<Genome>& best, std::span<double const> errors, double total) {
    // Where the problem does not say what solves it, zeros do, unless its errors have proved to go below.
    bool const solved = solves(problem, errors) && (has_solved<Problem> || !(best.error < 0));
    bool const wins = solved != best.solved ? solved : better(total, best.error);
    if (!wins && !best.errors.empty()) return false;
    record_errors(problem, best, errors, total);
    return true;
}

/// Lets the problem improve the best genome, if it can.
template <class Problem, class Genome>
void refine([[maybe_unused]] Problem const& problem, [[maybe_unused]] result<Genome>& best,
            [[maybe_unused]] rng random) {
    if constexpr (has_refine<Problem>) {
        auto errors = best.errors;
        best.refinement_executions = problem.refine(best.best, std::span(errors), random);
        record_errors(problem, best, errors, total_of(problem, errors));
    }
}

} // namespace graft::detail
