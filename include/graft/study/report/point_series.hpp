#pragma once

#include <graft/study/report/axis.hpp>
#include <graft/study/report/objectives.hpp>
#include <graft/study/report/series.hpp>

#include <set>

/// Sets of points to be drawn together: their axes, and which of the points to draw.
namespace graft::study::detail {

struct point_series {
    std::size_t look = 0; ///< as `series_classes` takes it
    std::string name;
    point_set points; ///< neighbours in the list are best near each other, as thinning takes every nth
};

inline std::size_t count_points(std::vector<point_series> const& all) {
    std::size_t count = 0;
    for (auto const& series : all) count += series.points.size();
    return count;
}

/// Logarithmic if no value is negative, and a linear axis would press half of them against its foot.
inline axis value_axis(std::vector<point_series> const& all, std::size_t column) {
    std::vector<double> values;
    for (auto const& series : all)
        std::ranges::copy_if(column_of(series.points, column), std::back_inserter(values), is_usable_value);
    if (values.empty()) values = {0};
    std::ranges::sort(values);
    double const low = values.front();
    double const high = values.back();
    auto const label =
        high - low < 1e-4 * std::abs(high) ? +[](double value) { return with_digits(value, 8); } : error_text;
    if (auto const positive = std::ranges::upper_bound(values, 0.0);
        low >= 0 && positive != values.end() && high > 30 * positive[(values.end() - positive - 1) / 2])
        return axis::logarithmic(*positive, high, label, low == 0);
    double const margin = low < high ? 0 : low == 0 ? 1 : std::abs(low) / 10;
    return axis::snug(low - margin, high + margin, label);
}

/// About `most` of the points: every nth, and the best in each of the first `leading` columns.
inline point_set thinned(point_set const& points, std::size_t most, std::size_t leading) {
    if (points.size() <= most) return points;
    std::set<std::size_t> rows;
    for (std::size_t i = 0; i < most; ++i) rows.insert(i * (points.size() - 1) / (most - 1));
    for (std::size_t column = 0; column < leading; ++column) {
        auto const values = column_of(points, column);
        rows.insert(static_cast<std::size_t>(std::ranges::min_element(values, better) - values.begin()));
    }
    point_set kept;
    for (auto const row : rows) kept.push_back(points[row]);
    return kept;
}

/// Each series gets an equal part of `most`.
inline std::vector<point_series> thinned(std::vector<point_series> const& all, std::size_t most,
                                         std::size_t leading) {
    std::vector<point_series> kept;
    kept.reserve(all.size());
    for (auto const& [look, name, points] : all)
        kept.push_back({look, name, thinned(points, std::max<std::size_t>(most / all.size(), 10), leading)});
    return kept;
}

/// What a caption must add if `shown` is not `all`.
inline std::string thinning_remark(std::vector<point_series> const& shown,
                                   std::vector<point_series> const& all) {
    if (count_points(shown) == count_points(all)) return {};
    return " (" + number_text(count_points(shown)) + " of " + number_text(count_points(all)) + " points)";
}

/// A path for each series, of the commands that `draw(point)` gives.
std::string series_paths(std::vector<point_series> const& all, std::string_view style, auto const& draw) {
    std::string marks;
    for (auto const& series : all) {
        std::string commands;
        for (auto const& one : series.points) commands += draw(one);
        auto const classes = std::string(style) + (series.points.size() <= 12 ? " sparse" : "");
        marks +=
            element("g", element("path", "", attribute("class", classes) + ' ' + attribute("d", commands)),
                    series_classes(series.look)) +
            '\n';
    }
    return marks;
}

} // namespace graft::study::detail
