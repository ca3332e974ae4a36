#pragma once

#include <graft/study/report/escapes.hpp>
#include <graft/study/report/measure_tables.hpp>
#include <graft/study/report/notes.hpp>

namespace graft::study::detail {

/// The columns that a terminal gives to the text: none to an accent, two to East Asian signs and emoji.
inline std::size_t terminal_width(std::string_view text) {
    std::size_t width = 0;
    for (char32_t const c : from_utf8(text)) {
        bool const wide = (c >= 0x2e80 && c <= 0xd7a3) || (c >= 0xff01 && c <= 0xff60) || c >= 0x1f300;
        if (c < 0x300 || c > 0x36f) width += wide ? 2 : 1;
    }
    return width;
}

inline std::string terminal_entry(table_entry const& entry) {
    if (entry.text.empty()) return "-";
    return shortened(entry.text, 48) + (entry.aside.empty() ? "" : ' ' + entry.aside);
}

/// The first column is flush left, and the others flush right.
inline std::string terminal_table(report_table const& table) {
    std::vector<std::vector<std::string>> lines(1);
    for (auto const& heading : table.headings) lines.back().push_back(terminal_entry({heading}));
    for (auto const& line : table.rows) {
        auto& texts = lines.emplace_back();
        for (auto const& entry : line.entries) texts.push_back(terminal_entry(entry));
        if (line.is_remark) texts.front().insert(0, "  ");
    }
    std::vector<std::size_t> widths(table.headings.size());
    for (auto const& texts : lines)
        for (std::size_t i = 0; i < texts.size(); ++i)
            widths[i] = std::max(widths[i], terminal_width(texts[i]));

    auto out = '\n' + visible(table.title) + '\n';
    for (auto const& texts : lines) {
        for (std::size_t i = 0; i < texts.size(); ++i) {
            std::string const padding(widths[i] - terminal_width(texts[i]), ' ');
            out += "  " + (i == 0 ? texts[i] + padding : padding + texts[i]);
        }
        out += '\n';
    }
    return out;
}

/// A wide table comes in parts.
inline std::string terminal_parts(report_table const& table) {
    constexpr std::size_t line_width = 120;
    auto const width_of_column = [&](std::size_t column) {
        auto widest = terminal_width(terminal_entry({table.headings[column]}));
        for (auto const& line : table.rows)
            widest = std::max(widest, terminal_width(terminal_entry(line.entries[column])));
        return widest + 2;
    };
    std::string out;
    for (auto const& part : table.split(line_width, width_of_column)) out += terminal_table(part);
    return out;
}

/// Errors are shown only where successes cannot tell the methods apart.
inline std::string terminal_report(results const& study, summary const& all) {
    auto out = visible(study.name) + '\n';
    if (all.tasks.empty()) return out + "There are no runs.\n";
    if (counts_successes(all)) out += terminal_table(successes_table(all));
    if (has_unsolved_task(all))
        out += terminal_parts(errors_table(all)) + terminal_parts(mean_errors_table(all));

    bool has_ratio = false;
    bool has_a12 = false;
    auto const first = [](std::size_t count) { return [=](std::size_t column) { return column < count; }; };
    for (auto const& pair : all.comparisons) {
        if (pair.overall.has_success()) {
            out += terminal_table(success_contrasts(pair).with_columns(first(5)));
            has_ratio = true;
        }
        if (!std::ranges::all_of(pair.tasks, &contrast::has_success)) {
            out += terminal_table(error_contrasts(pair).with_columns(first(6)));
            has_a12 = true;
        }
    }

    for (auto const& table : measure_tables(all)) out += terminal_parts(table);

    std::string notes;
    if (has_ratio)
        notes += "Cost ratio: " + all.unit +
                 " per success over the control's [95% interval]; below 1 is better.\n";
    if (has_a12)
        notes +=
            "A12: the chance of a higher error than the control's; below 0.5 is better.\n"
            "Catch-up: the cost to first reach the control's final error, over the control's; a median.\n";
    if (!all.comparisons.empty())
        notes +=
            "Holm: the single tasks of all comparisons are one family, and the overall rows are another.\n";
    for (auto const& note : measure_notes(all)) notes += note + '\n';
    for (auto const& note : caveats(all)) notes += visible(note) + '\n';
    return notes.empty() ? out : out + '\n' + notes;
}

} // namespace graft::study::detail
