#pragma once

#include <graft/study/report/csv_writer.hpp>
#include <graft/study/report/curves.hpp>
#include <graft/study/report/usage.hpp>

/// The columns of each CSV file. docs/statistics.md describes them.
namespace graft::study::detail {

inline void run_columns(auto& file, record const& run) {
    file.column("method", run.method);
    file.column("task", run.task);
    file.column("stage", run.stage);
    file.column("seed", run.seed);
}

/// Both are empty in a line on several tasks.
inline void task_columns(auto& file, std::optional<task_column> const& task) {
    auto const named = task.value_or(task_column{});
    file.column("task", only_if(task.has_value(), named.name));
    file.column("occurrence", only_if(task.has_value(), named.occurrence));
}

inline void estimate_columns(auto& file, std::string const& name, estimate figure) {
    file.column(name, figure.value);
    file.column(name + "_low", figure.low);
    file.column(name + "_high", figure.high);
}

inline void p_columns(auto& file, std::string const& test, p_value p) {
    file.column(test + "_p", p.raw);
    file.column(test + "_p_holm", p.holm);
}

inline void rank_columns(auto& file, std::string const& figure, rank_comparison const& tests) {
    file.column(figure + "_a12", tests.a12);
    p_columns(file, figure + "_mann_whitney", tests.mann_whitney);
    p_columns(file, figure + "_wilcoxon", tests.wilcoxon);
}

inline std::string runs_csv(results const& study) {
    csv_writer<record> out([](auto& file, record const& run) {
        run_columns(file, run);
        file.column("solved", run.solved);
        file.column("test_failures", run.test_failures);
        file.column("success", run.success());
        file.column("error", run.error);
        file.column("found_at", run.found_at);
        boost::hana::for_each(boost::hana::accessors<effort>(), [&](auto const& member) {
            file.column(boost::hana::first(member).c_str(), boost::hana::second(member)(run.spent));
        });
        file.column("refinement_executions", run.refinement_executions);
        file.column("unit", run.unit());
        file.column("cost", run.cost());
        file.column("source_cost", run.source_cost);
        file.column("best", run.best);
    });
    for (auto const& run : study.runs) out.add_line(run);
    return std::move(out).text();
}

inline std::string timing_csv(results const& study) {
    csv_writer<record> out([](auto& file, record const& run) {
        run_columns(file, run);
        file.column("cpu_seconds", run.cpu_seconds);
    });
    for (auto const& run : study.runs) out.add_line(run);
    return std::move(out).text();
}

inline std::string summary_csv(summary const& all) {
    csv_writer<method_summary, performance> out(
        [](auto& file, method_summary const& method, performance const& one) {
            bool const single = one.task.has_value();
            auto const published = one.published.value_or(proportion{});
            file.column("method", one.method);
            file.column("scope", single ? "task" : "all");
            task_columns(file, one.task);
            file.column("stage", only_if(single, single ? one.runs.front()->stage : 0));
            file.column("pooled", method.about.pooled);
            file.column("runs", one.counts.runs);
            file.column("solved", one.solved);
            file.column("successes", one.counts.successes);
            estimate_columns(file, "success_rate", success_rate(one.counts));
            estimate_columns(file, "cost_per_success", one.cost_per_success);
            file.column("source_cost", only_if(single, one.source_cost));
            file.column("koza_effort", only_if(single, one.koza_effort));
            file.column("median_error", only_if(single, one.median_error));
            auto const errors = error_moments(one);
            file.column("mean_error", only_if(single, errors.mean));
            file.column("error_sd", only_if(single, errors.sd));
            file.column("sdd", only_if(!single, method.sdd));
            file.column("published_successes", only_if(one.published.has_value(), published.successes));
            file.column("published_runs", only_if(one.published.has_value(), published.runs));
            file.column("published_p", only_if(one.published.has_value(), one.published_p));
        });
    for (auto const& method : all.methods) {
        for (auto const& task : method.tasks) out.add_line(method, task);
        out.add_line(method, method.total);
    }
    return std::move(out).text();
}

inline std::string comparisons_csv(summary const& all) {
    csv_writer<method_comparison, contrast> out(
        [](auto& file, method_comparison const& pair, contrast const& one) {
            bool const single = one.task.has_value();
            file.column("method", pair.method);
            file.column("control", pair.control);
            file.column("scope", single ? "task" : "all");
            task_columns(file, one.task);
            file.column("pooled", pair.pooled);
            file.column("runs", one.counts.runs);
            file.column("successes", one.counts.successes);
            file.column("control_runs", one.control_counts.runs);
            file.column("control_successes", one.control_counts.successes);
            p_columns(file, "fisher", one.fisher);
            estimate_columns(file, "cost_ratio", one.cost_ratio);
            rank_columns(file, "cost", one.costs);
            file.column("median_error", only_if(single, one.median_error));
            file.column("control_median_error", only_if(single, one.control_median_error));
            rank_columns(file, "error", one.errors);
            file.column("catch_up", one.catch_up);
        });
    for (auto const& pair : all.comparisons) {
        for (auto const& task : pair.tasks) out.add_line(pair, task);
        out.add_line(pair, pair.overall);
    }
    return std::move(out).text();
}

inline std::string ranks_csv(summary const& all) {
    csv_writer<std::string_view, std::string, double, test_result> out(
        [](auto& file, auto const& measure, auto const& method, double const& mean_rank,
           test_result const& test) {
            file.column("measure", measure);
            file.column("method", method);
            file.column("mean_rank", mean_rank);
            file.column("friedman_statistic", test.statistic);
            file.column("friedman_p", test.p);
        });
    auto const add = [&](std::string_view measure, friedman_result const& test) {
        for (std::size_t i = 0; i < test.mean_ranks.size(); ++i)
            out.add_line(measure, all.ranks->methods[i], test.mean_ranks[i], test);
    };
    if (all.ranks) {
        add("success_rate", all.ranks->success_rate);
        add("cost_per_success", all.ranks->cost_per_success);
        add("median_error", all.ranks->median_error);
    }
    return std::move(out).text();
}

inline std::string curves_csv(summary const& all, study_curves const& curves) {
    csv_writer<std::string, task_column, snapshot> out(
        [](auto& file, std::string const& method, task_column const& task, snapshot const& point) {
            file.column("method", method);
            task_columns(file, task);
            file.column("cost", point.cost);
            file.column("lower_quartile_error", point.lower_quartile);
            file.column("median_error", point.median);
            file.column("upper_quartile_error", point.upper_quartile);
            file.column("success_share", point.success_share);
        });
    for (std::size_t task = 0; task < curves.size(); ++task)
        for (auto const& curve : curves[task])
            for (auto const& point : curve.points)
                out.add_line(all.methods[curve.method].about.method, all.tasks[task], point);
    return std::move(out).text();
}

inline std::string sources_csv(summary const& all) {
    csv_writer<performance, std::string_view, source_use> out(
        [](auto& file, performance const& target, std::string_view const& source, source_use const& use) {
            file.column("method", target.method);
            task_columns(file, target.task);
            file.column("source", source);
            file.column("children", use.children);
            file.column("leaders", use.leaders);
        });
    for (auto const& method : all.methods)
        for (auto const& target : method.tasks)
            for (auto const& [source, use] : use_by_source(target)) out.add_line(target, source, use);
    return std::move(out).text();
}

} // namespace graft::study::detail
