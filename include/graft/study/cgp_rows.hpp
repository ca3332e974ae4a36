#pragma once

#include <graft/cgp/presets.hpp>
#include <graft/cgp/solver.hpp>
#include <graft/problems/circuits.hpp>
#include <graft/study/sweep.hpp>
#include <graft/transfer/any.hpp>

/// What the built-in studies of CGP share. Their cost is in node-evaluations.
namespace graft::study::detail {

using any_cgp_transfer = transfer::any<cgp::circuit_space>;
using table_list = std::vector<cgp::truth_table>;

inline any_cgp_transfer no_cgp_transfer() { return any_cgp_transfer(transfer::keep_only<cgp::circuit>()); }

/// A point of a sweep.
struct cgp_setting {
    std::string label;
    cgp::method how; ///< with its nodes

    /// A solver for `budget` node-evaluations a task.
    auto solver(std::uint64_t seed, std::uint64_t budget, any_cgp_transfer policy,
                std::uint64_t patience = 0) const {
        auto const evaluations = std::max<std::uint64_t>(budget / how.nodes.value_or(1), 1);
        return cgp::make_solver({.evaluations = evaluations, .patience = patience, .seed = seed},
                                std::move(policy), how);
    }
};

/// A sweep in which a run solves each of the tables, without transfer, and `budget` is for all of them.
inline sweep cgp_sweep(std::string name, table_list tables, std::vector<cgp_setting> settings,
                       std::uint64_t runs, std::uint64_t budget) {
    sweep made{std::move(name), {}, runs, budget, {}};
    for (auto const& setting : settings) made.labels.push_back(setting.label);
    made.perform = [tables = std::move(tables),
                    settings = std::move(settings)](std::size_t i, std::uint64_t seed, std::uint64_t most) {
        sweep::attempt sum{0, true};
        auto solver = settings[i].solver(seed, most, no_cgp_transfer());
        for (auto table = tables.begin(); table != tables.end() && sum.success; ++table) {
            auto const found = solver.solve(*table);
            sum.cost += found.spent.work;
            sum.success = found.solved && sum.cost <= most;
        }
        return sum;
    };
    return made;
}

/// The setting that a task is solved with.
struct tuned_task {
    cgp::truth_table table;
    cgp_setting setting;
};

/// Adds a row in which each task has its own setting, and `budget` node-evaluations. With transfer, a circuit
/// that later tasks will learn from is shrunk for a while, at the row's own cost.
inline void add_cgp_row(plan& whole, row about, std::vector<tuned_task> const& tasks, std::uint64_t budget,
                        std::optional<any_cgp_transfer> const& policy = {}) {
    std::string label;
    for (auto const& task : tasks) label += task.setting.label + ';';
    auto perform = [tasks, budget, policy](trial const& wanted) {
        auto solver = tasks[wanted.stage].setting.solver(
            wanted.seed, budget, policy.value_or(no_cgp_transfer()), policy && !wanted.is_last ? 5000 : 0);
        return detail::perform(wanted, solver,
                               [&](std::size_t stage, std::uint64_t) { return tasks[stage].table; });
    };
    whole.methods.push_back(
        {std::move(about), {.label = label}, policy.has_value(), tasks.size(), std::move(perform)});
}

/// Rows named "group: method" become one row for each method, as their groups have different tasks.
inline results by_method(results found) {
    auto const shorten = [](std::string& name) { name.erase(0, name.find(": ") + 2); };
    std::vector<row> rows;
    for (auto next : found.rows) {
        shorten(next.method);
        std::ranges::for_each(next.controls, shorten);
        if (std::ranges::count(rows, next.method, &row::method) == 0) rows.push_back(std::move(next));
    }
    found.rows = std::move(rows);
    for (auto& run : found.runs) shorten(run.method);
    return found;
}

} // namespace graft::study::detail
