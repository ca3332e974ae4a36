#pragma once

#include <graft/study/report/measures.hpp>

/// Sets the fronts and measures of methods against those of their controls.
namespace graft::study::detail {

inline measure_contrast coverage_contrast(performance const& method, performance const& control) {
    auto const ours = pooled_front({&method});
    auto const theirs = pooled_front({&control});
    return {.method = method.method,
            .control = control.method,
            .task = *method.task,
            .measure = "set coverage",
            .value = real::coverage(ours, theirs),
            .control_value = real::coverage(theirs, ours),
            .is_coverage = true};
}

/// Tests the hypervolume and the named measures, where both sides have values.
inline std::vector<measure_contrast> contrasts_on(task_measures const& task, performance const& method,
                                                  performance const& control) {
    std::vector<measure_contrast> found;
    if (!task.objectives.empty()) found.push_back(coverage_contrast(method, control));
    auto const& measures = task.by_method.at(method.method);
    for (std::size_t i = 0; i < measures.size(); ++i) {
        bool const higher_is_better = measures[i].is == measure::kind::hypervolume;
        if (!higher_is_better && measures[i].is != measure::kind::named) continue;
        auto const ours = measures[i].values();
        auto const theirs = task.by_method.at(control.method)[i].values();
        if (ours.empty() || theirs.empty()) continue;
        found.push_back({.method = method.method,
                         .control = control.method,
                         .task = task.task,
                         .measure = measures[i].name,
                         .value = moments_of(ours).mean,
                         .control_value = moments_of(theirs).mean,
                         .a12 = higher_is_better ? a12(theirs, ours) : a12(ours, theirs),
                         .mann_whitney = {mann_whitney(ours, theirs).p}});
    }
    return found;
}

/// All of a study's tests of one measure are a family.
inline void adjust_p_values(std::vector<measure_contrast>& contrasts) {
    std::map<std::string_view, std::vector<p_value*>> families;
    for (auto& one : contrasts) families[one.measure].push_back(&one.mann_whitney);
    for (auto const& [name, family] : families) {
        std::vector<double> raw(family.size());
        std::ranges::transform(family, raw.begin(), &p_value::raw);
        auto const adjusted = holm(std::move(raw));
        for (std::size_t i = 0; i < family.size(); ++i) family[i]->holm = adjusted[i];
    }
}

} // namespace graft::study::detail
