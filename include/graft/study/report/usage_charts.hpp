#pragma once

#include <graft/study/report/chart.hpp>
#include <graft/study/report/usage.hpp>

/// Which fragments and which sources the children drew on, period by period.
namespace graft::study::detail {

inline constexpr char const* usage_note =
    "Bars give the uses of each fragment as a share of all children, pooled over the runs that were still "
    "going. "
    "Those past a run's 40 most used count as one, '(less used)'. Where runs learn different fragments, the "
    "view by source task says more.";

/// The generations that `period_of` puts in a period.
inline std::string period_label(std::size_t period) {
    if (period == 0) return "1–2";
    double const before = std::ldexp(1.0, static_cast<int>(period));
    return before < 512 ? count_text(before + 1) + "–" + count_text(2 * before)
                        : "to " + count_text(2 * before);
}

/// Names the most used and lumps the rest. `uses` are in that order.
inline std::string usage_figure(std::string const& caption, std::vector<use_over_time> uses,
                                use_over_time const& children) {
    constexpr std::size_t most_named = 6;
    auto const lumped = uses.size() > most_named + 1 ? uses.size() - most_named : 0;
    for (; uses.size() > most_named + 1; uses.pop_back()) uses[most_named].add(uses.back().by_period);

    auto const periods = children.by_period.size();
    auto const share = [&](use_over_time const& use, std::size_t period) {
        if (period >= use.by_period.size() || children.by_period[period] == 0) return 0.0;
        return static_cast<double>(use.by_period[period]) / static_cast<double>(children.by_period[period]);
    };
    std::vector<double> heights(periods);
    for (auto const& use : uses)
        for (std::size_t period = 0; period < periods; ++period) heights[period] += share(use, period);
    chart const frame(axis::slots(periods, period_label),
                      axis::linear(0, std::max(std::ranges::max(heights), 0.001), percent_text));

    std::ranges::fill(heights, 0);
    std::string bars;
    std::string keys;
    for (std::size_t i = 0; i < uses.size(); ++i) {
        std::string outline;
        for (std::size_t period = 0; period < periods; ++period) {
            double const left = static_cast<double>(period) + 0.06;
            double const right = left + 0.88;
            double const bottom = heights[period];
            double const top = heights[period] += share(uses[i], period);
            if (top > bottom)
                outline += 'M' + frame.point(left, bottom) + frame.point(left, top) +
                           frame.point(right, top) + frame.point(right, bottom) + 'z';
        }
        auto const colour = attribute("class", "bar c" + number_text(i));
        bars += element("path", "", colour + ' ' + attribute("d", outline));
        auto const name = i == most_named && lumped > 0 ? number_text(lumped) + " others"
                                                        : element("code", html_name(uses[i].name));
        auto const overall = static_cast<double>(uses[i].total()) / static_cast<double>(children.total());
        keys +=
            element("li", element("span", name) + element("small", html_text(percent_text(overall))), colour);
    }
    return html_figure(caption, frame.svg(caption, "generations", bars) +
                                    element("ul", keys, attribute("class", "keys")));
}

/// Nothing if the method used no piece on this task.
inline std::string usage_figures(performance const& method) {
    auto const children = all_children(method);
    auto fragments = use_by(&piece_use::text, method);
    if (fragments.empty() || children.total() == 0) return {};
    return side_by_side(usage_figure("Use by fragment", std::move(fragments), children) +
                        usage_figure("Use by source task", use_by(&piece_use::source, method), children));
}

} // namespace graft::study::detail
