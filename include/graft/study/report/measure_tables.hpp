#pragma once

#include <graft/study/report/tables.hpp>

/// Lays fronts and measures out as tables.
namespace graft::study::detail {

/// The named measures of a task, or those of its fronts. Nothing if it has none.
inline std::optional<report_table> measure_table(summary const& all, task_measures const& task, bool named) {
    report_table table{(named ? "Measures on " : "Fronts on ") + task_label(task.task) + ": mean (sd)", {}};
    for (auto const& method : all.methods) {
        if (!method.on(task.task)) continue;
        table.headings = {"method"};
        auto& entries = table.rows.emplace_back(table_row{{{method_label(method.about)}}}).entries;
        for (auto const& one : task.by_method.at(method.about.method)) {
            if ((one.is == measure::kind::named) != named) continue;
            table.headings.push_back(one.name);
            entries.push_back(one.by_seed.empty() ? table_entry{} : moments_entry(moments_of(one.values())));
        }
    }
    return table.headings.size() > 1 ? std::optional(table) : std::nullopt;
}

inline std::vector<report_table> measure_tables(summary const& all, task_measures const& task) {
    std::vector<report_table> tables;
    for (bool const named : {false, true})
        if (auto table = measure_table(all, task, named)) tables.push_back(*std::move(table));
    return tables;
}

inline table_row measure_contrast_row(measure_contrast const& one) {
    auto const text =
        one.is_coverage ? +[](double share) { return one_decimal(100 * share) + '%'; } : measure_text;
    double const difference = one.value - one.control_value;
    auto signed_difference = figure_entry(std::abs(difference), text);
    if (difference > 0 || difference < 0) signed_difference.text.insert(0, difference > 0 ? "+" : "-");
    return {{{task_label(one.task) + ": " + one.measure},
             figure_entry(one.value, text),
             figure_entry(one.control_value, text),
             signed_difference,
             figure_entry(one.a12, two_decimals),
             p_entry(one.mann_whitney)}};
}

/// Nothing if the two share neither fronts nor measures.
inline std::optional<report_table> measure_contrasts(summary const& all, method_comparison const& pair) {
    report_table table{contrast_title(pair, "measures"),
                       {"measure", "value", "control", "difference", "A12", "Mann-Whitney p (Holm)"}};
    for (auto const& one : all.measure_contrasts)
        if (one.method == pair.method && one.control == pair.control)
            table.rows.push_back(measure_contrast_row(one));
    return table.rows.empty() ? std::nullopt : std::optional(table);
}

/// Every table of fronts and measures: those of the tasks, then the comparisons.
inline std::vector<report_table> measure_tables(summary const& all) {
    std::vector<report_table> tables;
    for (auto const& task : all.measures)
        std::ranges::move(measure_tables(all, task), std::back_inserter(tables));
    for (auto const& pair : all.comparisons)
        if (auto table = measure_contrasts(all, pair)) tables.push_back(*std::move(table));
    return tables;
}

} // namespace graft::study::detail
