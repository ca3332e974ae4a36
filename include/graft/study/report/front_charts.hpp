#pragma once

#include <graft/study/report/chart.hpp>
#include <graft/study/report/parallel_chart.hpp>

/// Pareto plots.
namespace graft::study::detail {

/// A scatter plot for each pair of the first six objectives.
inline std::string pareto_figures(std::vector<std::string> const& names,
                                  std::vector<point_series> const& all) {
    auto const columns = std::min<std::size_t>(names.size(), 6);
    auto const shown = thinned(all, columns == 2 ? 1500 : 600, columns);
    std::vector<axis> axes;
    axes.reserve(columns);
    for (std::size_t i = 0; i < columns; ++i) axes.push_back(value_axis(all, i));
    std::string figures;
    for (std::size_t up = 1; up < columns; ++up)
        for (std::size_t across = 0; across < up; ++across) {
            chart const frame(axes[across], axes[up]);
            auto const dots = series_paths(shown, "dots", [&](auto const& one) {
                return 'M' + frame.point(one[across], one[up]) + "h0";
            });
            auto const x_title = axes[across].title(shortened(names[across], 40));
            auto const caption = axes[up].title(shortened(names[up], 40)) + " against " + x_title;
            figures += html_figure(caption, frame.svg(caption, x_title, dots));
        }
    auto const title = columns == 2             ? "The objectives"
                       : columns < names.size() ? "The first six objectives, in pairs"
                                                : "The objectives, in pairs";
    return html_note(title + thinning_remark(shown, all) + ". Lower left is better.") +
           element("div", figures, attribute("class", columns == 2 ? "single" : "figures pairs")) + '\n';
}

/// The plots of fronts of two or more objectives, and their legend, which needs a <section> around it.
inline std::string front_figures(std::vector<std::string> const& names,
                                 std::vector<point_series> const& all) {
    std::string keys;
    for (auto const& series : all) keys += legend_key(series.look, series.name);
    return legend(keys) + pareto_figures(names, all) +
           parallel_figure("The objectives in parallel coordinates, a line for each point", names, all,
                           names.size());
}

} // namespace graft::study::detail
