#pragma once

#include <graft/core/task.hpp>

/// A candidate that breaks a constraint has errors above any real one, which grow with its violation. Every
/// policy that compares errors then follows Deb's rules: feasible first, and else the lower violation.
namespace graft {

/// The error of a candidate whose violation is positive. Real errors must stay under 3e150.
inline double infeasible(double violation) { return std::clamp(violation, 0x1p-100, 0x1p300) * 0x1p600; }

/// False for a failed candidate too.
inline bool is_feasible(double error) { return error < 0x1p500; }

inline double violation_of(double error) { return is_feasible(error) ? 0 : error * 0x1p-600; }

/// A problem with a constraint, `violation(genome) <= 0`. It is asked only about the genomes that meet it.
template <class Problem, class Violation>
struct subject_to : Problem {
    static_assert(!detail::has_evaluate_move<Problem> && !detail::has_refine<Problem>,
                  "graft: a problem with evaluate_move or refine must check its own constraints");

    Violation violation;

    void evaluate(auto const& genome, evaluation& request, auto&... scratch) const {
        if (auto const excess = static_cast<double>(violation(genome)); !(excess <= 0))
            std::ranges::fill(request.errors, infeasible(excess));
        else
            Problem::evaluate(genome, request, scratch...);
    }
};

template <class Problem, class Violation>
subject_to(Problem, Violation) -> subject_to<Problem, Violation>;

} // namespace graft
