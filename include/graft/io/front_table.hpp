#pragma once

#include <graft/core/observers.hpp>
#include <graft/io/effort_json.hpp>
#include <graft/real/problem.hpp>

namespace graft::io {

/// What a real-valued search has found: its front, or its best point if it keeps none. Only feasible points
/// are in it.
struct front_table {
    front_table(real::any_task const& job, result<real::point> const& found)
        : objectives(job.problem.objective_names) {
        for (std::size_t i = 0; i < job.space.size(); ++i) variables.push_back('x' + number_text(i + 1));
        for (auto i = objectives.size(); i < job.problem.objectives; ++i)
            objectives.push_back('f' + number_text(i + 1));
        if (!found.feasible()) return;
        x = found.front.size() > 0 ? found.front.genomes : std::vector<real::point>{found.best};
        f = found.front.size() > 0 ? found.front.errors.rows() : std::vector<real::point>{found.errors};
    }

    std::vector<std::string> variables, objectives;
    std::vector<real::point> x, f;
    std::vector<real::point> forecast; ///< for each point of a history match, by objective; NaN where none

    /// A header, then a line for each point.
    std::string csv() const {
        std::string text;
        for (auto const* names : {&variables, &objectives})
            for (auto const& name : *names) text += csv_text(name) + ',';
        for (auto const& name : forecast.empty() ? std::vector<std::string>() : objectives)
            text += csv_text("forecast " + name) + ',';
        text.back() = '\n';
        for (std::size_t row = 0; row < x.size(); ++row) {
            for (auto const* part : {&x, &f, &forecast})
                for (auto const number : part->empty() ? real::point() : (*part)[row])
                    text += (std::isnan(number) ? "" : number_text(number)) + ',';
            text.back() = '\n';
        }
        return text;
    }
};

inline json to_json(front_table const& table, result<real::point> const& found) {
    json report{{"name", found.task}, {"solved", found.solved}, {"feasible", found.feasible()}};
    report.update(to_json(found.spent));
    if (violation_of(found.error) > 0)
        report["least_infeasible"] = {{"x", found.best}, {"violation", violation_of(found.errors[0])}};
    report["variables"] = table.variables;
    report["objectives"] = table.objectives;
    auto& front = report["front"] = json::array();
    for (std::size_t row = 0; row < table.x.size(); ++row) {
        front.push_back({{"x", table.x[row]}, {"f", table.f[row]}});
        if (!table.forecast.empty()) front.back()["forecast"] = table.forecast[row];
    }
    return report;
}

} // namespace graft::io
