#pragma once

#include <graft/study/report/front_charts.hpp>
#include <graft/study/report/html_page.hpp>

namespace graft::study {
namespace detail {

/// Each objective's range, and the whole of the point that is best in it.
inline report_table extremes_table(std::vector<std::string> const& names, point_set const& errors) {
    constexpr std::size_t most_rows = 20;
    report_table table{"", {"point"}};
    table.headings.insert(table.headings.end(), names.begin(), names.end());
    table_row worst{.entries = {{"worst on the front"}}, .is_total = true};
    for (std::size_t i = 0; i < names.size(); ++i) {
        auto const values = column_of(errors, i);
        worst.entries.push_back({error_text(std::ranges::max(values))});
        if (i >= most_rows) continue;
        auto& entries = table.rows.emplace_back(table_row{{{"best in " + names[i]}}}).entries;
        for (double const error :
             errors[static_cast<std::size_t>(std::ranges::min_element(values) - values.begin())])
            entries.push_back({.text = error_text(error), .strong = entries.size() == i + 1});
    }
    if (errors.size() > 1) table.rows.push_back(std::move(worst));
    return table;
}

/// Colours a front by its first objective, so that a point can be followed from one plot to the next. The
/// points are in that order.
inline std::vector<point_series> in_thirds(point_set const& points, std::string const& objective) {
    if (points.size() < 3) return {{0, "the front", points}};
    std::vector<point_series> thirds;
    for (auto const* const part : {"lowest", "middle", "highest"})
        thirds.push_back({thirds.size(), part + (" third in " + objective), {}});
    for (std::size_t i = 0; i < points.size(); ++i) thirds[3 * i / points.size()].points.push_back(points[i]);
    return thirds;
}

inline std::string front_plots(std::vector<std::string> const& objectives,
                               std::vector<std::string> const& variables, point_set const& points,
                               point_set const& errors) {
    auto const coloured = [&](point_set const& rows) { return in_thirds(rows, objectives.front()); };
    auto out = objectives.size() < 2 ? "" : front_figures(objectives, coloured(errors));
    if (!variables.empty())
        out += parallel_figure("The variables in parallel coordinates, a line for each point", variables,
                               coloured(points), 0);
    return element("section", out);
}

} // namespace detail

/// A whole HTML page on one run's front, where `objectives[i]` are those of `points[i]`. Infeasible and
/// failed points are left out. Names that are missing become f1, f2, ... and x1, x2, ...
inline std::string front_report(std::string_view title, std::vector<std::string> objective_names,
                                std::vector<std::string> variable_names,
                                std::vector<std::vector<double>> const& points,
                                std::vector<std::vector<double>> const& objectives) {
    using namespace detail;
    require(points.size() == objectives.size(), "front report: need a row of objectives for each point");
    require(points.empty() || (have_size(points, points[0].size()) && !objectives[0].empty() &&
                               have_size(objectives, objectives[0].size())),
            "front report: the points must all have the same variables, and the same objectives");
    std::vector<std::size_t> rows;
    for (std::size_t i = 0; i < points.size(); ++i)
        if (is_usable(objectives[i])) rows.push_back(i);
    if (rows.empty()) return html_page(title, 0, html_note("No feasible point was found."));
    std::ranges::sort(
        rows, [&](auto a, auto b) { return std::tie(objectives[a], a) < std::tie(objectives[b], b); });
    point_set kept;
    point_set errors;
    for (auto const row : rows) {
        kept.push_back(points[row]);
        errors.push_back(objectives[row]);
    }
    objective_names = completed_names(std::move(objective_names), errors[0].size(), 'f');
    variable_names = completed_names(std::move(variable_names), kept[0].size(), 'x');

    auto size = "The front has " + number_text(rows.size()) + (rows.size() == 1 ? " point." : " points.");
    if (rows.size() < points.size())
        size += " Left out as infeasible or failed: " + number_text(points.size() - rows.size()) + '.';
    return html_page(title, 3,
                     element("p", size) + html_table(extremes_table(objective_names, errors)) +
                         front_plots(objective_names, variable_names, kept, errors));
}

} // namespace graft::study
