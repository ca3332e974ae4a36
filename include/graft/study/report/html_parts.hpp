#pragma once

#include <graft/core/numbers.hpp>
#include <graft/study/report/escapes.hpp>
#include <graft/study/report/table.hpp>

/// The elements that the sections of report.html share.
namespace graft::study::detail {

/// `tag` and `attributes` are markup, and so is `content`: pass any other text through `html_text`.
inline std::string element(std::string const& tag, std::string const& content,
                           std::string const& attributes = {}) {
    return '<' + tag + (attributes.empty() ? "" : ' ' + attributes) + '>' + content + "</" + tag + '>';
}

inline std::string attribute(std::string const& name, std::string_view value) {
    return name + "=\"" + html_text(value) + '"';
}

/// Cut short if it would swamp a table or a legend.
inline std::string html_name(std::string_view name) { return html_text(shortened(name, 120)); }

inline std::string html_note(std::string_view text) {
    return element("p", html_text(text), attribute("class", "note")) + '\n';
}

inline std::string html_entry(table_entry const& entry) {
    if (entry.text.empty()) return "&ndash;";
    auto const text =
        html_name(entry.text) + (entry.aside.empty() ? "" : ' ' + element("small", html_text(entry.aside)));
    return entry.strong ? element("b", text) : text;
}

/// `rows` is markup.
inline std::string html_table(std::string const& title, std::vector<std::string> const& headings,
                              std::string const& rows, std::string const& style = "scroll") {
    std::string head;
    for (auto const& heading : headings) head += element("th", html_name(heading));
    auto const caption = title.empty() ? "" : element("h4", html_text(shortened(title, 300)));
    auto const table =
        element("table", element("thead", element("tr", head)) + '\n' + element("tbody", rows));
    return caption + element("div", table, attribute("class", style)) + '\n';
}

inline std::string html_table(report_table const& table) {
    std::string rows;
    for (auto const& line : table.rows) {
        std::string entries;
        for (auto const& entry : line.entries)
            entries += element(entries.empty() ? "th" : "td", html_entry(entry));
        bool const plain = !line.is_total && !line.is_remark;
        rows += element("tr", entries, plain ? "" : attribute("class", line.is_total ? "total" : "remark")) +
                '\n';
    }
    return html_table(table.title, table.headings, rows);
}

inline std::string svg_text(std::string const& x, std::string const& y, std::string_view label) {
    return element("text", html_text(label), attribute("x", x) + ' ' + attribute("y", y));
}

inline std::string html_figure(std::string_view caption, std::string const& content) {
    return element("figure", element("figcaption", html_text(caption)) + content) + '\n';
}

inline std::string side_by_side(std::string const& figures) {
    return element("div", figures, attribute("class", "figures")) + '\n';
}

} // namespace graft::study::detail
