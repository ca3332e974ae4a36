#pragma once

#include <graft/study/report/escapes.hpp>
#include <graft/study/report/measure_tables.hpp>
#include <graft/study/report/notes.hpp>

namespace graft::study::detail {

inline constexpr std::size_t longest_latex_name = 40;

inline std::string latex_entry(table_entry const& entry) {
    if (entry.text.empty()) return "--";
    auto const text = latex_text(shortened(entry.text, longest_latex_name) +
                                 (entry.aside.empty() ? "" : ' ' + entry.aside));
    return entry.strong ? "\\textbf{" + text + '}' : text;
}

inline std::string latex_tabular(report_table const& table) {
    auto out = "\\begin{tabular}{l" + std::string(table.headings.size() - 1, 'r') + "}\n\\toprule\n";
    auto const add_row = [&](auto const& entries) {
        for (auto const& entry : entries)
            out += (&entry == &entries.front() ? "" : " & ") + latex_entry({entry});
        out += " \\\\\n";
    };
    add_row(table.headings);
    out += "\\midrule\n";
    for (auto const& line : table.rows) {
        if (line.is_total) out += "\\midrule\n";
        if (line.is_remark) out += "\\quad ";
        add_row(line.entries);
    }
    return out + "\\bottomrule\n\\end{tabular}\n";
}

/// Tables do not float, as a study can have more than LaTeX will hold back. A wide one comes in parts.
inline std::string latex_table(report_table const& table) {
    constexpr std::size_t characters_per_line = 92;
    auto const width_of_column = [&](std::size_t column) {
        auto const width = [](std::string const& text) {
            return std::min(visible_characters(text).size(), longest_latex_name);
        };
        auto widest = width(table.headings[column]);
        for (auto const& line : table.rows)
            widest = std::max(widest, width(line.entries[column].text) + width(line.entries[column].aside));
        return widest + 2;
    };
    std::string out;
    for (auto const& part : table.split(characters_per_line, width_of_column))
        out += "\n\\begin{center}\\scriptsize\\setlength{\\tabcolsep}{4pt}\n\\textbf{" +
               latex_text(shortened(part.title, 200)) + "}\\par\\nopagebreak\\smallskip\n" +
               latex_tabular(part) + "\\end{center}\n";
    return out;
}

inline std::string latex_note(std::string_view note) {
    return "\n{\\footnotesize\\noindent " + latex_text(note) + "\\par}\n";
}

/// A fragment for \input.
inline std::string latex_report(summary const& all) {
    auto out =
        "% graft study tables, format " + number_text(report_format) + ". Needs \\usepackage{booktabs}.\n";
    if (all.tasks.empty()) return out;
    for (auto const& table : overview_tables(all)) out += latex_table(table);
    for (auto const& task : all.tasks) out += latex_table(performance_table(all, task));
    if (counts_successes(all)) out += latex_note(performance_note);
    if (all.tasks.size() > 1) out += latex_note(sdd_note);
    for (auto const& pair : all.comparisons)
        for (auto const& table : comparison_tables(pair)) out += latex_table(table);
    if (!all.comparisons.empty()) out += latex_note(comparison_note);
    for (auto const& table : measure_tables(all)) out += latex_table(table);
    for (auto const& note : measure_notes(all)) out += latex_note(note);
    for (auto const& note : caveats(all)) out += latex_note(note);
    return out;
}

} // namespace graft::study::detail
