#pragma once

#include <graft/study/results.hpp>
#include <graft/study/statistics/cost.hpp>
#include <graft/study/statistics/measures.hpp>
#include <graft/study/statistics/proportions.hpp>

namespace graft::study {

/// A column of a study's tables. A task that comes twice in one sequence has two.
struct task_column {
    std::string name;
    std::uint64_t occurrence = 1;

    bool operator==(task_column const&) const = default;
};

/// How one method did on one task, or on several together.
struct performance {
    std::string method;
    std::optional<task_column> task; ///< none for several
    std::uint64_t solved = 0;
    proportion counts;
    resampled_cost cost;
    estimate cost_per_success;
    std::optional<proportion> published;
    double published_p = undefined; ///< Fisher's, for the measured counts against the published

    // The rest is for one task only.
    std::vector<record const*> runs; ///< by seed
    double source_cost = undefined;  ///< the mean over runs
    double koza_effort = undefined;  ///< in evaluations
    double median_error = undefined;
};

namespace detail {

/// One figure of each run.
inline std::vector<double> values_of(std::vector<record const*> const& runs, auto const& figure) {
    std::vector<double> values;
    values.reserve(runs.size());
    for (auto const* run : runs) values.push_back(figure(*run));
    return values;
}

inline double final_error(record const& run) { return run.error; }

/// A failed run ranks behind every success, level with the other failures.
inline double cost_to_success(record const& run) {
    return run.success() ? static_cast<double>(run.cost()) : unbounded;
}

inline void set_published(performance& measured, proportion published) {
    measured.published = published;
    measured.published_p = fisher_exact(measured.counts, published);
}

/// `runs` are those of one stage of the method, and there is at least one.
inline performance performance_of(row const& method, task_column const& task,
                                  std::vector<record const*> runs) {
    std::ranges::sort(runs, {}, &record::seed);
    require(std::ranges::adjacent_find(runs, {}, &record::seed) == runs.end(),
            "two runs have the same method, task, stage and seed");
    performance found{.method = method.method, .task = task};
    std::vector<run_cost> costs;
    std::vector<double> evaluations_to_success;
    double source_cost = 0;
    for (auto const* run : runs) {
        costs.push_back({run->seed, run->cost(), run->success()});
        if (run->success()) evaluations_to_success.push_back(static_cast<double>(run->spent.evaluations));
        found.solved += run->solved ? 1 : 0;
        source_cost += static_cast<double>(run->source_cost);
    }
    found.counts = {evaluations_to_success.size(), runs.size()};
    found.cost = resampled_cost(costs);
    found.cost_per_success = found.cost.per_success();
    found.source_cost = source_cost / static_cast<double>(runs.size());
    found.koza_effort = koza_effort(std::move(evaluations_to_success), runs.size());
    found.median_error = median(values_of(runs, final_error));
    found.runs = std::move(runs);
    if (task.occurrence == 1 && method.published.contains(task.name))
        set_published(found, {method.published.at(task.name), method.published_runs});
    return found;
}

/// The total has a published count only if every part has one.
inline performance total_of(std::string const& method, std::vector<performance const*> const& parts) {
    performance total{.method = method};
    proportion published;
    bool all_published = !parts.empty();
    for (auto const* part : parts) {
        total.solved += part->solved;
        total.counts += part->counts;
        total.cost += part->cost;
        published += part->published.value_or(proportion{});
        all_published = all_published && part->published;
    }
    total.cost_per_success = total.cost.per_success();
    if (all_published) set_published(total, published);
    return total;
}

} // namespace detail

/// A row of a study's tables, with its figures.
struct method_summary {
    row about;
    std::vector<performance> tasks; ///< in the order of the study's columns
    performance total;
    double sdd =
        undefined; ///< of its median errors, against each task's best known, or else any method's best

    /// Null if the method has no run of that task.
    performance const* on(task_column const& task) const {
        auto const found = std::ranges::find_if(tasks, [&](auto const& one) { return one.task == task; });
        return found == tasks.end() ? nullptr : &*found;
    }
};

} // namespace graft::study
