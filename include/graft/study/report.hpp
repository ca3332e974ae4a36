#pragma once

#include <graft/core/files.hpp>
#include <graft/study/report/csv_files.hpp>
#include <graft/study/report/front_report.hpp>
#include <graft/study/report/html.hpp>
#include <graft/study/report/latex.hpp>
#include <graft/study/report/measure_files.hpp>
#include <graft/study/report/terminal.hpp>

namespace graft::study {

/// Creates `folder` and writes the files that docs/statistics.md lists, each in one step. All but timing.csv
/// are the same bytes for the same results. Results that contradict themselves are refused first.
inline void write_reports(results const& study, std::filesystem::path const& folder) {
    auto const all = summarise(study);
    auto const curves = detail::curves_of(all);

    std::error_code fault;
    if (!folder.empty()) std::filesystem::create_directories(folder, fault);
    if (fault) throw bad_input(folder.string() + ": cannot be created: " + fault.message());
    write_atomically(folder / "runs.csv", detail::runs_csv(study));
    write_atomically(folder / "timing.csv", detail::timing_csv(study));
    write_atomically(folder / "summary.csv", detail::summary_csv(all));
    write_atomically(folder / "comparisons.csv", detail::comparisons_csv(all));
    write_atomically(folder / "ranks.csv", detail::ranks_csv(all));
    write_atomically(folder / "curves.csv", detail::curves_csv(all, curves));
    write_atomically(folder / "sources.csv", detail::sources_csv(all));
    write_atomically(folder / "fronts.csv", detail::fronts_csv(study));
    write_atomically(folder / "measures.csv", detail::measures_csv(all));
    write_atomically(folder / "tables.tex", detail::latex_report(all));
    write_atomically(folder / "report.html", detail::html_report(study, all, curves));
}

/// The main tables as plain text, for a terminal.
inline std::string summary_text(results const& study) {
    return detail::terminal_report(study, summarise(study));
}

} // namespace graft::study
