#pragma once

#include <graft/study/comparison.hpp>
#include <graft/study/report/measure_contrasts.hpp>
#include <graft/study/statistics/friedman.hpp>

#include <set>

namespace graft::study {

/// Friedman's test of the methods that have runs, over the tasks that all of them ran. Rank 1 is the best.
struct standings {
    std::vector<std::string> methods;
    std::vector<task_column> tasks;
    friedman_result success_rate;
    friedman_result cost_per_success;
    friedman_result median_error;
};

/// The figures that all outputs show. It points into the `results` that it was made from.
struct summary {
    std::string unit = "executions"; ///< of all costs
    std::vector<task_column> tasks;  ///< in order of first appearance
    std::vector<method_summary> methods;
    std::vector<method_comparison> comparisons;
    std::optional<standings> ranks;      ///< if at least three methods share at least two tasks
    std::vector<task_measures> measures; ///< of the tasks that have fronts or named measures
    std::vector<measure_contrast> measure_contrasts;

    /// The methods that ran the task.
    std::vector<performance const*> on(task_column const& task) const {
        std::vector<performance const*> found;
        for (auto const& method : methods)
            if (auto const* const ran = method.on(task)) found.push_back(ran);
        return found;
    }
};

namespace detail {

using runs_by_stage = std::map<std::pair<std::uint64_t, std::string_view>, std::vector<record const*>>;

inline std::map<std::string_view, runs_by_stage> runs_by_method(results const& study) {
    std::map<std::string_view, runs_by_stage> grouped;
    for (auto const& method : study.rows)
        require(grouped.try_emplace(method.method).second, "two rows have the same method");
    for (auto const& run : study.runs) {
        auto const method = grouped.find(run.method);
        require(method != grouped.end(), "a run's method has no row");
        method->second[{run.stage, run.task}].push_back(&run);
    }
    return grouped;
}

/// Appends the method's tasks to `columns`, where they are new.
inline method_summary method_summary_of(row const& about, runs_by_stage const& stages,
                                        std::vector<task_column>& columns) {
    method_summary method{about};
    std::map<std::string_view, std::uint64_t> occurrences;
    for (auto const& [stage, runs] : stages) {
        task_column const task{std::string(stage.second), ++occurrences[stage.second]};
        if (std::ranges::find(columns, task) == columns.end()) columns.push_back(task);
        method.tasks.push_back(performance_of(about, task, runs));
    }
    std::ranges::sort(method.tasks, {},
                      [&](auto const& one) { return std::ranges::find(columns, *one.task); });
    std::vector<performance const*> parts;
    parts.reserve(method.tasks.size());
    for (auto const& task : method.tasks) parts.push_back(&task);
    method.total = total_of(about.method, parts);
    return method;
}

inline double sdd_of(method_summary const& method, summary const& all) {
    std::vector<double> obtained;
    std::vector<double> best;
    for (auto const& task : method.tasks) {
        obtained.push_back(task.median_error);
        auto const known = method.about.best_known.find(task.task->name);
        best.push_back(
            known != method.about.best_known.end()
                ? known->second
                : std::ranges::min(all.on(*task.task), better, &performance::median_error)->median_error);
    }
    return sdd(obtained, best);
}

inline std::optional<standings> standings_of(summary const& all) {
    standings found;
    for (auto const& method : all.methods)
        if (!method.tasks.empty()) found.methods.push_back(method.about.method);
    for (auto const& task : all.tasks)
        if (all.on(task).size() == found.methods.size()) found.tasks.push_back(task);
    if (found.methods.size() < 3 || found.tasks.size() < 2) return std::nullopt;

    auto const ranked_by = [&](auto const& loss) {
        std::vector<std::vector<double>> by_task(found.tasks.size());
        for (std::size_t i = 0; i < by_task.size(); ++i)
            for (auto const* one : all.on(found.tasks[i])) by_task[i].push_back(loss(*one));
        return friedman(by_task);
    };
    found.success_rate = ranked_by([](auto const& one) { return -success_rate(one.counts).value; });
    found.cost_per_success = ranked_by([](auto const& one) { return one.cost_per_success.value; });
    found.median_error = ranked_by([](auto const& one) { return one.median_error; });
    return found;
}

inline void add_measure_contrasts(summary& all, method_summary const& method, method_summary const& control) {
    for (auto const& task : all.measures)
        if (method.on(task.task) && control.on(task.task))
            std::ranges::move(contrasts_on(task, *method.on(task.task), *control.on(task.task)),
                              std::back_inserter(all.measure_contrasts));
}

} // namespace detail

/// Throws `bad_input` for results that contradict themselves. A control without runs gets no comparison, so
/// that part of a study can be summarised.
inline summary summarise(results const& study) {
    summary all;
    if (!study.runs.empty()) all.unit = study.runs.front().unit();
    require(std::ranges::all_of(study.runs, [&](record const& run) { return run.unit() == all.unit; }),
            "the runs count their costs in different units");
    auto const grouped = detail::runs_by_method(study);
    for (auto const& about : study.rows)
        all.methods.push_back(detail::method_summary_of(about, grouped.at(about.method), all.tasks));
    for (auto const& task : all.tasks)
        if (auto found = detail::measures_of(task, all.on(task))) all.measures.push_back(*std::move(found));

    for (auto& method : all.methods) {
        method.sdd = detail::sdd_of(method, all);
        std::set<std::string_view> compared;
        for (auto const& name : method.about.controls) {
            auto const control =
                std::ranges::find_if(all.methods, [&](auto const& one) { return one.about.method == name; });
            if (control == all.methods.end() || !compared.insert(name).second) continue;
            if (auto found = detail::comparison_of(method, *control))
                all.comparisons.push_back(*std::move(found));
            detail::add_measure_contrasts(all, method, *control);
        }
    }
    detail::adjust_p_values(all.comparisons);
    detail::adjust_p_values(all.measure_contrasts);
    all.ranks = detail::standings_of(all);
    return all;
}

/// The summary would outlive the runs that it points to.
summary summarise(results const&&) = delete;

} // namespace graft::study
