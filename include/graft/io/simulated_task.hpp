#pragma once

#include <graft/io/history/match.hpp>
#include <graft/real/problem.hpp>

namespace graft::io {

/// A simulator as a task of the one type that all real-valued tasks can have. Its objectives must be counted.
inline real::any_task task_of(simulator const& outside, std::string name, real::box space) {
    auto const score = [outside, all = first_cases(outside.cases())](real::point const& x,
                                                                     std::span<double> errors) {
        evaluation request{all, errors, rng(0)};
        outside.evaluate(x, request);
    };
    return {std::move(name),
            std::move(space),
            {.objectives = outside.cases(),
             .function = score,
             .checker = [outside](scores const& generation) { outside.check(generation); },
             .budget = 1000,
             .identity = outside.fingerprint()}};
}

inline real::any_task task_of(history_match const& match, simulator const& outside) {
    auto job = task_of(outside, match.name, match.space());
    job.problem.objective_names = match.objectives;
    return job;
}

} // namespace graft::io
