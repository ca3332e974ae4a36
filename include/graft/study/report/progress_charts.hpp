#pragma once

#include <graft/study/report/chart.hpp>
#include <graft/study/report/curves.hpp>
#include <graft/study/report/series.hpp>
#include <graft/study/report/tables.hpp>

/// Convergence bands and success curves.
namespace graft::study::detail {

inline std::string series_legend(summary const& all, std::vector<method_curve> const& curves) {
    std::string keys;
    for (auto const& curve : curves)
        keys += legend_key(curve.method, method_label(all.methods[curve.method].about));
    return legend(keys);
}

inline axis cost_axis(std::vector<method_curve> const& curves) {
    double low = unbounded;
    double high = 1;
    for (auto const& curve : curves) {
        low = std::min(low, static_cast<double>(curve.points.front().cost));
        high = std::max(high, static_cast<double>(curve.points.back().cost));
    }
    return axis::logarithmic(std::max(low, 1.0), high, count_text);
}

/// Logarithmic if no error is negative and they span a wide range. Nothing if no error is usable.
inline std::optional<axis> error_axis(std::vector<method_curve> const& curves) {
    double low = unbounded;
    double least_positive = unbounded;
    double high = -unbounded;
    for (auto const& curve : curves)
        for (auto const& point : curve.points)
            for (double const error : {point.lower_quartile, point.median, point.upper_quartile}) {
                if (!is_usable_value(error)) continue;
                low = std::min(low, error);
                high = std::max(high, error);
                if (error > 0) least_positive = std::min(least_positive, error);
            }
    if (low > high) return std::nullopt;
    if (low >= 0 && high > 50 * least_positive)
        return axis::logarithmic(least_positive, high, error_text, low == 0);
    return axis::linear(low, low == high ? high + 1 : high,
                        [](double error) { return with_digits(error, 7); });
}

/// The coordinates of one figure of each point.
inline std::string trace(chart const& frame, std::vector<snapshot> const& points, double snapshot::* figure) {
    std::string coordinates;
    for (auto const& point : points)
        coordinates += frame.point(static_cast<double>(point.cost), point.*figure);
    return points.size() == 1 ? coordinates + coordinates : coordinates; // a line of no length is a dot
}

inline std::string polyline(std::string const& coordinates) {
    return element("polyline", "", attribute("points", coordinates));
}

inline std::string convergence_figure(std::vector<method_curve> const& curves, std::string const& unit) {
    auto const errors = error_axis(curves);
    if (!errors) return {};
    chart const frame(cost_axis(curves), *errors);
    std::string bands;
    std::string lines;
    for (auto [method, points] : curves) {
        std::erase_if(points, [](auto const& point) { return !is_feasible(point.median); });
        lines +=
            element("g", polyline(trace(frame, points, &snapshot::median)), series_classes(method)) + '\n';
        auto outline = trace(frame, points, &snapshot::upper_quartile);
        std::ranges::reverse(points);
        outline += trace(frame, points, &snapshot::lower_quartile);
        bands +=
            element("g", element("polygon", "", attribute("points", outline)), series_classes(method)) + '\n';
    }
    auto const marks = element("g", bands + lines, attribute("class", curves.size() > 4 ? "many" : "few"));
    auto const* const caption = "Best error so far: median and quartiles of the runs";
    return html_figure(caption, frame.svg(caption, unit, marks));
}

/// Starts just before the first success. Nothing if there is none.
inline std::string success_figure(std::vector<method_curve> curves, std::string const& unit) {
    double highest = 0;
    auto idle_points = std::numeric_limits<std::ptrdiff_t>::max();
    for (auto const& [method, points] : curves) {
        highest = std::max(highest, points.back().success_share);
        idle_points = std::min(idle_points, std::ranges::count(points, 0.0, &snapshot::success_share));
    }
    if (highest == 0) return {};
    for (auto& [method, points] : curves)
        if (idle_points > 1) points.erase(points.begin(), points.begin() + idle_points - 1);
    chart const frame(cost_axis(curves), axis::linear(0, highest, percent_text));
    std::string lines;
    for (auto const& [method, points] : curves)
        lines +=
            element("g", polyline(trace(frame, points, &snapshot::success_share)), series_classes(method)) +
            '\n';
    auto const* const caption = "Share of the runs that have succeeded";
    return html_figure(caption, frame.svg(caption, unit, lines));
}

} // namespace graft::study::detail
