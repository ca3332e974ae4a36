#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace graft::study::detail {

/// Plain text: each kind of output escapes it in its own way.
struct table_entry {
    std::string text{};  ///< empty if there is no figure
    std::string aside{}; ///< an interval, say
    bool strong = false;
};

struct table_row {
    std::vector<table_entry> entries; ///< the first names the row
    bool is_total = false;
    bool is_remark = false; ///< on the row above
};

/// What the terminal, LaTeX and HTML all show.
struct report_table {
    std::string title;
    std::vector<std::string> headings;
    std::vector<table_row> rows{};

    /// The first column, and those others whose index `wanted` accepts.
    report_table with_columns(auto const& wanted) const {
        auto narrower = *this;
        for (auto column = headings.size() - 1; column > 0; --column) {
            if (wanted(column)) continue;
            auto const offset = static_cast<std::ptrdiff_t>(column);
            narrower.headings.erase(narrower.headings.begin() + offset);
            for (auto& line : narrower.rows) line.entries.erase(line.entries.begin() + offset);
        }
        return narrower;
    }

    report_table without_empty_columns() const {
        return with_columns([&](std::size_t column) {
            return std::ranges::any_of(rows,
                                       [&](auto const& line) { return !line.entries[column].text.empty(); });
        });
    }

    /// Tables of neighbouring columns, each as wide as `width` allows and each with the first column.
    std::vector<report_table> split(std::size_t width, auto const& width_of_column) const {
        std::vector<report_table> parts;
        for (std::size_t first = 1, end = 1; first < headings.size(); first = end) {
            auto used = width_of_column(0) + width_of_column(end++);
            while (end < headings.size() && (used += width_of_column(end)) <= width) ++end;
            parts.push_back(
                with_columns([&](std::size_t column) { return column >= first && column < end; }));
            if (first > 1) parts.back().title += " (continued)";
        }
        return parts;
    }
};

} // namespace graft::study::detail
