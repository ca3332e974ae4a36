#pragma once

#include <graft/study/report/point_series.hpp>

/// Parallel coordinates: an upright axis for each column, and a line through them for each point.
namespace graft::study::detail {

/// The columns from `first` up to `end`. Like `chart`, it counts in half pixels.
class parallel_chart {
public:
    parallel_chart(std::vector<point_series> const& all, std::size_t first, std::size_t end) : first_(first) {
        for (auto column = first; column < end; ++column) axes_.push_back(value_axis(all, column));
    }

    std::string svg(std::string_view description, std::vector<std::string> const& names,
                    std::vector<point_series> const& shown) const {
        auto const room = 156 / axes_.size(); // characters for a title
        std::string uprights;
        std::string ticks;
        std::string titles;
        for (std::size_t i = 0; i < axes_.size(); ++i) {
            uprights += 'M' + x_at(i) + ',' + y_at(0) + 'V' + y_at(1);
            for (auto const& [place, label] : axes_[i].ticks()) {
                uprights += 'M' + x_at(i) + ',' + y_at(place) + "h-8";
                ticks += svg_text(x_at(i, -14), y_at(place - 0.016), label);
            }
            titles +=
                svg_text(x_at(i), y_at(-0.11),
                         axes_[i].title(shortened(names[first_ + i], room - axes_[i].title("").size())));
        }
        return element("svg",
                       series_paths(shown, "strands", [this](auto const& one) { return line_of(one); }) +
                           element("path", "", R"(class="uprights" )" + attribute("d", uprights)) +
                           element("g", ticks, R"(class="halo" text-anchor="end")") +
                           element("g", titles, R"(class="titles" text-anchor="middle")"),
                       R"(viewBox="0 0 2200 560" role="img" )" + attribute("aria-label", description));
    }

private:
    std::string x_at(std::size_t slot, double shift = 0) const {
        auto const count = static_cast<double>(axes_.size());
        return number_text(std::lround(40 + 2160 * (static_cast<double>(slot) + 0.5) / count + shift));
    }
    static std::string y_at(double place) { return number_text(std::lround(490 - 460 * place)); }

    /// On a single axis, a point is a dash.
    std::string line_of(std::vector<double> const& values) const {
        std::string line;
        for (std::size_t i = 0; i < axes_.size(); ++i)
            line += (i == 0 ? 'M' : ' ') + x_at(i) + ',' + y_at(axes_[i].place(values[first_ + i]));
        return axes_.size() == 1 ? line + "h80" : line;
    }

    std::size_t first_;
    std::vector<axis> axes_;
};

/// Many columns come in several charts, each of which starts with the last axis of the one before.
inline std::string parallel_figure(std::string caption, std::vector<std::string> const& names,
                                   std::vector<point_series> const& all, std::size_t objectives) {
    constexpr std::size_t most_columns = 100;
    constexpr std::size_t most_gaps = 11;
    auto const columns = std::min(names.size(), most_columns);
    auto const shown = thinned(all, 180, std::min(objectives, most_gaps + 1));
    if (columns < names.size())
        caption += ", the first " + number_text(columns) + " of " + number_text(names.size());
    caption += thinning_remark(shown, all);
    auto const gaps = columns - 1;
    auto const charts = std::max<std::size_t>((gaps + most_gaps - 1) / most_gaps, 1);
    std::string out;
    for (std::size_t i = 0; i < charts; ++i)
        out += parallel_chart(all, i * gaps / charts, (i + 1) * gaps / charts + 1).svg(caption, names, shown);
    return html_figure(caption, element("div", out, attribute("class", "scroll wide")));
}

} // namespace graft::study::detail
