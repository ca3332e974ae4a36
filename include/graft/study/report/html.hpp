#pragma once

#include <graft/study/report/front_charts.hpp>
#include <graft/study/report/html_page.hpp>
#include <graft/study/report/measure_tables.hpp>
#include <graft/study/report/notes.hpp>
#include <graft/study/report/progress_charts.hpp>
#include <graft/study/report/source_map.hpp>
#include <graft/study/report/usage_charts.hpp>

/// Puts report.html together. It has no script and fetches nothing.
namespace graft::study::detail {

inline std::string overview_section(summary const& all) {
    std::string out;
    for (auto const& table : overview_tables(all)) out += html_table(table);
    if (counts_successes(all)) out += html_note(performance_note);
    return all.tasks.size() > 1 ? out + html_note(sdd_note) : out;
}

inline std::string folded(std::string_view title, std::string const& content, bool open) {
    return element("details", element("summary", html_name(title)) + content, open ? "open" : "") + '\n';
}

/// Where successes say something, the errors start folded away.
inline std::string comparisons_section(summary const& all) {
    std::string out;
    for (auto const& pair : all.comparisons) {
        auto errors = error_contrasts(pair);
        if (!pair.overall.has_success()) {
            out += html_table(errors);
            continue;
        }
        errors.title.clear();
        out += html_table(success_contrasts(pair)) +
               folded("Final errors", html_table(errors),
                      !std::ranges::all_of(pair.tasks, &contrast::has_success));
    }
    return out.empty() ? out : html_note(comparison_note) + out;
}

inline std::string tasks_section(summary const& all, study_curves const& curves) {
    auto out = html_note("Point at a method in a legend to pick out its curves.");
    for (std::size_t i = 0; i < all.tasks.size(); ++i) {
        auto table = performance_table(all, all.tasks[i]);
        table.title.clear();
        auto const figures = convergence_figure(curves[i], all.unit) + success_figure(curves[i], all.unit);
        out += element("section",
                       element("h3", html_name(task_label(all.tasks[i]))) + html_table(table) +
                           (figures.empty() ? "" : series_legend(all, curves[i]) + side_by_side(figures)));
    }
    return out;
}

/// The points of all runs, for each method that has some.
inline std::vector<point_series> front_series(summary const& all, task_column const& task) {
    std::vector<point_series> series;
    for (std::size_t i = 0; i < all.methods.size(); ++i) {
        auto const* const ran = all.methods[i].on(task);
        auto points = ran ? pooled_front({ran}) : point_set{};
        std::ranges::sort(points);
        if (!points.empty()) series.push_back({i, method_label(all.methods[i].about), std::move(points)});
    }
    return series;
}

inline std::string measures_section(summary const& all) {
    if (all.measures.empty()) return {};
    std::string notes;
    for (auto const& note : measure_notes(all)) notes += note + ' ';
    auto out = html_note(notes);
    for (auto const& task : all.measures) {
        auto content = element("h3", html_name(task_label(task.task)));
        for (auto const& table : measure_tables(all, task)) content += html_table(table);
        if (!task.objectives.empty())
            content += element("h4", "The fronts of all runs") +
                       front_figures(task.objectives, front_series(all, task.task));
        out += element("section", content);
    }
    std::string contrasts;
    for (auto const& pair : all.comparisons)
        if (auto const table = measure_contrasts(all, pair)) contrasts += html_table(*table);
    return contrasts.empty() ? out : out + element("h3", "Against the controls") + contrasts;
}

inline std::string sources_section(summary const& all) {
    std::string out;
    for (auto const& method : all.methods) out += source_map(method);
    return out.empty() ? out : html_note(source_map_note) + out;
}

/// Only the first method of each task starts unfolded.
inline std::string fragments_section(summary const& all) {
    std::string out;
    for (auto const& task : all.tasks) {
        std::string methods;
        for (auto const* method : all.on(task))
            if (auto const figures = usage_figures(*method); !figures.empty())
                methods += folded(method->method, figures, methods.empty());
        if (!methods.empty()) out += element("h3", html_name(task_label(task))) + methods;
    }
    return out.empty() ? out : html_note(usage_note) + out;
}

inline std::string html_report(results const& study, summary const& all, study_curves const& curves) {
    std::string links;
    std::string sections;
    auto const add = [&](std::string const& id, std::string const& title, std::string const& content) {
        if (content.empty()) return;
        links += element("a", title, attribute("href", '#' + id)) + ' ';
        sections += element("h2", title, attribute("id", id)) + '\n' + content;
    };
    if (all.tasks.empty()) {
        sections = html_note("There are no runs.");
    } else {
        bool const has_fronts =
            std::ranges::any_of(all.measures, [](auto const& task) { return !task.objectives.empty(); });
        if (has_fronts) add("measures", "Fronts", measures_section(all));
        add("overview", "Overview", overview_section(all));
        if (!has_fronts) add("measures", "Measures", measures_section(all));
        add("comparisons", "Comparisons", comparisons_section(all));
        add("tasks", "Tasks", tasks_section(all, curves));
        add("sources", "Who helped whom", sources_section(all));
        add("fragments", "Fragments over time", fragments_section(all));
    }

    auto top = element("p", html_text(study.description)) + element("nav", links) + '\n';
    for (auto const& note : caveats(all)) top += element("p", html_text(note), attribute("class", "caveat"));
    return html_page(study.name, study.rows.size(), top + sections);
}

} // namespace graft::study::detail
