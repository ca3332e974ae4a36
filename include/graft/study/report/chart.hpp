#pragma once

#include <graft/study/report/axis.hpp>
#include <graft/study/report/html_parts.hpp>

namespace graft::study::detail {

/// The frame of an SVG chart. It counts in half pixels, so that whole numbers are fine enough and short.
class chart {
public:
    chart(axis across, axis up) : across_(std::move(across)), up_(std::move(up)) {}

    /// The coordinates of a point, as a path or a polyline takes them.
    std::string point(double x, double y) const {
        return x_at(across_.place(x)) + ',' + y_at(up_.place(y)) + ' ';
    }

    /// `marks` is markup, drawn over the grid.
    std::string svg(std::string_view description, std::string_view x_title, std::string const& marks) const {
        std::string grid;
        std::string y_labels;
        for (auto const& [place, label] : up_.ticks()) {
            grid += 'M' + x_at(0) + ',' + y_at(place) + 'H' + x_at(1);
            y_labels += svg_text(x_at(-0.015), y_at(place - 0.016), label);
        }
        auto x_labels = svg_text(x_at(0.5), y_at(-0.18), x_title);
        for (auto const& [place, label] : across_.ticks()) {
            grid += 'M' + x_at(place) + ',' + y_at(0) + "v10";
            x_labels += svg_text(x_at(place), y_at(-0.085), label);
        }
        return element("svg",
                       element("path", "", R"(class="grid" )" + attribute("d", grid)) +
                           element("g", y_labels, R"(text-anchor="end")") +
                           element("g", x_labels, R"(text-anchor="middle")") + marks,
                       R"(viewBox="0 0 1040 560" role="img" )" + attribute("aria-label", description));
    }

private:
    static std::string x_at(double place) { return number_text(std::lround(130 + 870 * place)); }
    static std::string y_at(double place) { return number_text(std::lround(470 - 450 * place)); }

    axis across_;
    axis up_;
};

} // namespace graft::study::detail
