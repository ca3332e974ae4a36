#pragma once

#include <graft/study/report/figures.hpp>
#include <graft/study/report/table.hpp>
#include <graft/study/summary.hpp>

/// Lays a summary out as tables.
namespace graft::study::detail {

inline std::string task_label(std::optional<task_column> const& task) {
    if (!task) return "all tasks";
    return task->occurrence == 1 ? task->name : task->name + " #" + number_text(task->occurrence);
}

inline std::string method_label(row const& about) { return about.method + (about.pooled ? " (pooled)" : ""); }

inline std::string counts_text(proportion counts) {
    return number_text(counts.successes) + '/' + number_text(counts.runs);
}

inline table_entry figure_entry(double figure, std::string (*text)(double)) {
    return {std::isnan(figure) ? "" : text(figure)};
}

inline table_entry estimate_entry(estimate figure, std::string (*text)(double)) {
    auto entry = figure_entry(figure.value, text);
    if (!entry.text.empty() && !std::isnan(figure.low))
        entry.aside = '[' + text(figure.low) + ", " + text(figure.high) + ']';
    return entry;
}

inline table_entry moments_entry(moments figures) {
    if (std::isnan(figures.sd) || !is_feasible(figures.mean)) return {measure_text(figures.mean)};
    auto const sd =
        figures.sd >= 99.5 && figures.sd < 1e7 ? with_decimals(figures.sd, 0) : with_digits(figures.sd, 2);
    return {measure_text(figures.mean), '(' + sd + ')'};
}

inline table_entry p_entry(p_value p) {
    if (std::isnan(p.raw)) return {};
    return {p_text(p.raw), '(' + p_text(p.holm) + ')', p.holm < 0.05};
}

inline std::string one_decimal(double figure) { return with_decimals(figure, 1); }
inline std::string two_decimals(double figure) { return with_decimals(figure, 2); }

inline bool has_solution(std::vector<performance const*> const& methods) {
    return std::ranges::any_of(methods, [](auto const* one) { return one->solved > 0; });
}

/// An empty table with a column for each task, and a last one.
inline report_table table_by_task(std::string title, summary const& all, std::string last_heading) {
    report_table table{std::move(title), {"method"}};
    for (auto const& task : all.tasks) table.headings.push_back(task_label(task));
    table.headings.push_back(std::move(last_heading));
    return table;
}

inline table_row row_by_task(std::string name, summary const& all, method_summary const& method,
                             auto const& entry_of) {
    table_row line{{{std::move(name)}}};
    for (auto const& task : all.tasks) {
        auto const* const ran = method.on(task);
        line.entries.push_back(ran ? entry_of(*ran) : table_entry{});
    }
    return line;
}

inline report_table successes_table(summary const& all) {
    auto table = table_by_task("Successes", all, "total");
    for (auto const& method : all.methods) {
        auto const add = [&](std::string name, bool is_remark, auto const& entry_of) {
            auto& line = table.rows.emplace_back(row_by_task(std::move(name), all, method, entry_of));
            line.entries.push_back(entry_of(method.total));
            line.is_remark = is_remark;
        };
        add(method_label(method.about), false,
            [](auto const& one) { return table_entry{counts_text(one.counts)}; });
        if (std::ranges::none_of(method.tasks, [](auto const& one) { return one.published.has_value(); }))
            continue;
        add("published", true,
            [](auto const& one) { return table_entry{one.published ? counts_text(*one.published) : ""}; });
        add("Fisher p", true, [](auto const& one) { return figure_entry(one.published_p, p_text); });
    }
    return table;
}

inline report_table errors_table(summary const& all) {
    auto table = table_by_task("Median final error", all, "SDD");
    for (auto const& method : all.methods) {
        auto const entry_of = [](auto const& one) { return table_entry{error_text(one.median_error)}; };
        table.rows.push_back(row_by_task(method_label(method.about), all, method, entry_of));
        table.rows.back().entries.push_back(figure_entry(method.sdd, one_decimal));
    }
    return table.without_empty_columns();
}

inline report_table mean_errors_table(summary const& all) {
    auto table = table_by_task("Mean final error (sd)", all, "");
    table.headings.pop_back();
    for (auto const& method : all.methods)
        table.rows.push_back(row_by_task(method_label(method.about), all, method,
                                         [](auto const& one) { return moments_entry(error_moments(one)); }));
    return table;
}

inline bool has_unsolved_task(summary const& all) {
    return !std::ranges::all_of(all.tasks, [&](auto const& task) { return has_solution(all.on(task)); });
}

/// The figures of one task, or without a task the totals. Those of success are blank if no run solved it.
inline report_table performance_table(summary const& all, std::optional<task_column> const& task) {
    report_table table{task ? "Task " + task_label(task) : "Totals over each method's tasks",
                       {"method", "runs", "solved", "successes", "success rate", all.unit + " per success",
                        "source cost", "Koza effort", "median error", "mean error (sd)"}};
    bool const solved = !task || has_solution(all.on(*task));
    auto const if_solved = [&](table_entry const& entry) { return solved ? entry : table_entry{}; };
    for (auto const& method : all.methods)
        if (auto const* const one = task ? method.on(*task) : &method.total)
            table.rows.push_back({{{method_label(method.about)},
                                   {number_text(one->counts.runs)},
                                   if_solved({number_text(one->solved)}),
                                   if_solved({number_text(one->counts.successes)}),
                                   if_solved(estimate_entry(success_rate(one->counts), percent_text)),
                                   if_solved(estimate_entry(one->cost_per_success, count_text)),
                                   {one->source_cost > 0 ? count_text(one->source_cost) : ""},
                                   if_solved(figure_entry(one->koza_effort, count_text)),
                                   {task ? error_text(one->median_error) : ""},
                                   solved ? table_entry{} : moments_entry(error_moments(*one))}});
    return table.without_empty_columns();
}

inline std::string contrast_title(method_comparison const& pair, std::string const& subject) {
    return pair.method + " against " + pair.control + ": " + subject + (pair.pooled ? " (pooled)" : "");
}

/// A row for each shared task, and one for all if there are several.
inline report_table contrast_table(method_comparison const& pair, std::string const& subject,
                                   std::vector<std::string> headings, auto const& entries_of) {
    report_table table{contrast_title(pair, subject), std::move(headings)};
    for (auto const& task : pair.tasks) table.rows.push_back({entries_of(task)});
    if (pair.tasks.size() > 1) table.rows.push_back({.entries = entries_of(pair.overall), .is_total = true});
    return table;
}

inline report_table success_contrasts(method_comparison const& pair) {
    return contrast_table(pair, "successes and cost",
                          {"task", "successes", "control", "Fisher p (Holm)", "cost ratio", "A12",
                           "Mann-Whitney p", "Wilcoxon p"},
                          [](contrast const& one) {
                              return std::vector<table_entry>{{task_label(one.task)},
                                                              {counts_text(one.counts)},
                                                              {counts_text(one.control_counts)},
                                                              p_entry(one.fisher),
                                                              estimate_entry(one.cost_ratio, ratio_text),
                                                              figure_entry(one.costs.a12, two_decimals),
                                                              p_entry(one.costs.mann_whitney),
                                                              p_entry(one.costs.wilcoxon)};
                          });
}

inline report_table error_contrasts(method_comparison const& pair) {
    return contrast_table(
        pair, "final errors",
        {"task", "median", "control", "A12", "Mann-Whitney p (Holm)", "catch-up", "Wilcoxon p"},
        [](contrast const& one) {
            return std::vector<table_entry>{{task_label(one.task)},
                                            {one.task ? error_text(one.median_error) : ""},
                                            {one.task ? error_text(one.control_median_error) : ""},
                                            figure_entry(one.errors.a12, two_decimals),
                                            p_entry(one.errors.mann_whitney),
                                            figure_entry(one.catch_up, ratio_text),
                                            p_entry(one.errors.wilcoxon)};
        });
}

inline report_table ranks_table(standings const& ranks, bool with_successes) {
    report_table table{"Mean ranks over the " + number_text(ranks.tasks.size()) +
                           " tasks that all methods ran",
                       {"method", "by median error", "by success rate", "by cost per success"}};
    for (auto const& method : ranks.methods) table.rows.push_back({{{method}}});
    table.rows.push_back({.entries = {{"Friedman p"}}, .is_total = true});
    for (auto const* test : {&ranks.median_error, &ranks.success_rate, &ranks.cost_per_success}) {
        for (std::size_t i = 0; i < ranks.methods.size(); ++i)
            table.rows[i].entries.push_back({two_decimals(test->mean_ranks[i])});
        table.rows.back().entries.push_back({p_text(test->p)});
    }
    return table.with_columns([&](std::size_t column) { return with_successes || column == 1; });
}

/// Whether figures of success say anything: they do not for a study of plain minimisation.
inline bool counts_successes(summary const& all) {
    return std::ranges::any_of(
        all.methods, [](auto const& one) { return one.total.solved > 0 || !one.about.published.empty(); });
}

/// The tables of whole methods.
inline std::vector<report_table> overview_tables(summary const& all) {
    std::vector<report_table> tables;
    if (counts_successes(all)) tables = {successes_table(all), performance_table(all, std::nullopt)};
    tables.push_back(errors_table(all));
    if (has_unsolved_task(all)) tables.push_back(mean_errors_table(all));
    if (all.ranks) tables.push_back(ranks_table(*all.ranks, counts_successes(all)));
    return tables;
}

inline std::vector<report_table> comparison_tables(method_comparison const& pair) {
    if (!pair.overall.has_success()) return {error_contrasts(pair)};
    return {success_contrasts(pair), error_contrasts(pair)};
}

} // namespace graft::study::detail
