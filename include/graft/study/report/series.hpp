#pragma once

#include <graft/study/report/html_parts.hpp>

/// The look of each series in a chart, and their legend.
namespace graft::study::detail {

/// A method has one look in all charts: one of six colours, and a pattern of dashes for each further six.
inline std::string series_classes(std::size_t method) {
    return attribute("class", "series c" + number_text(method % 6) + " d" + number_text(method / 6 % 3) +
                                  " m" + number_text(method));
}

inline std::string legend_key(std::size_t method, std::string_view name) {
    return element("li",
                   R"(<svg viewBox="0 0 60 20"><polyline points="0,10 60,10"/></svg>)" + html_name(name),
                   series_classes(method) + R"( tabindex="0")");
}

inline std::string legend(std::string const& keys) {
    return element("ul", keys, attribute("class", "legend")) + '\n';
}

/// Fades the other methods while the pointer or the focus is on one in a legend.
inline std::string highlight_style(std::size_t methods) {
    std::string style;
    for (std::size_t i = 0; i < methods; ++i) {
        auto const series = ".m" + number_text(i);
        style += "section:has(li" + series + ":is(:hover,:focus)) g" + series + "{opacity:1;--band:.3}\n";
    }
    return style;
}

} // namespace graft::study::detail
