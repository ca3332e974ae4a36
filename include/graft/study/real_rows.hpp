#pragma once

#include <graft/core/task_group.hpp>
#include <graft/real/any_solver.hpp>
#include <graft/real/problem.hpp>
#include <graft/real/transfer.hpp>
#include <graft/study/runner.hpp>
#include <graft/transfer/any.hpp>

#include <deque>

/// Rows of real-valued studies, whose stages do not inherit from each other.
namespace graft::study {

using real_transfer = transfer::any<real::box>;

/// What one stage of a row runs with one seed. Several tasks run side by side, and fill a stage each.
struct real_trial {
    real::algorithm how;
    std::vector<real::any_task> tasks;
    real_transfer policy = real_transfer(real::nearest_sources(0));
};

namespace detail {

/// Runs tasks side by side, or reads them from the trial's file. The first run holds the others.
template <class Solver, class Task>
finished_run perform_together(trial const& wanted, Solver& solver, std::span<Task const> jobs) {
    auto group = side_by_side<typename Task::space_type>(solver);
    std::deque<recorder<transfer::none>> watchers;
    static constexpr transfer::none unnamed; // each task has its own copy of the policy
    for (auto const& job : jobs) group.add(job, watchers.emplace_back(unnamed, solver.given(), ""));
    if (wanted.check_only) return {};
    auto const identity = identity_of(group, jobs[0], solver.given(), wanted.saving.label);
    if (auto kept = read_run(wanted.file, identity)) return std::move(*kept);

    std::vector<finished_run> runs(jobs.size());
    auto const found = complete(wanted, identity, group);
    for (std::size_t i = runs.size(); i-- > 0;) {
        runs[i] = {identity, watchers[i].take()};
        runs[i].run.stage = wanted.stage + i;
        runs[i].run.seed = wanted.seed;
        runs[i].run.cpu_seconds /= static_cast<double>(jobs.size()); // each watcher has clocked them all
        runs[i].run.pieces.clear();
        runs[i].run.sources.clear();
        describe(runs[i], jobs[i], found[i]);
        if (i + 1 < runs.size()) runs[i].solver = graft::detail::sealed_value(runs[i + 1], run_format);
    }
    keep(wanted, runs[0]);
    return std::move(runs[0]);
}

} // namespace detail

/// `make(number, seed)` describes each of `trials` trials, which have `tasks_each` tasks.
inline void add_real_row(plan& whole, row about, std::size_t trials,
                         std::function<real_trial(std::size_t, std::uint64_t)> make,
                         method_options options = {}, std::size_t tasks_each = 1) {
    auto perform = [make = std::move(make), tasks_each](detail::trial wanted) {
        detail::finished_run done;
        if (wanted.stage % tasks_each != 0) {
            if (!wanted.check_only)
                graft::detail::unseal_value(wanted.heir_of->solver, done, detail::run_format);
            return done;
        }
        auto const [how, tasks, policy] = make(wanted.stage / tasks_each, wanted.seed);
        require(tasks.size() == tasks_each, "study: a trial has the wrong number of tasks");
        auto solver = real::make_solver(how, policy);
        if (tasks_each > 1) return detail::perform_together(wanted, solver, std::span(tasks));
        wanted.heir_of = nullptr;
        wanted.is_last = true;
        return detail::perform(wanted, solver, [&job = tasks[0]](std::size_t, std::uint64_t) { return job; });
    };
    whole.methods.push_back(
        {std::move(about), std::move(options), false, trials * tasks_each, std::move(perform)});
}

} // namespace graft::study
