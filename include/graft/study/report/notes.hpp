#pragma once

#include <graft/study/summary.hpp>

/// The sentences without which the tables could be misread.
namespace graft::study::detail {

inline constexpr char const* performance_note =
    "A run is solved if it is right on every training case, and a success if also on every test case. "
    "Brackets "
    "hold 95% intervals. Cost per success counts the failed runs too. Source cost is that "
    "of the earlier tasks that a run could learn from. Koza effort is in evaluations.";

inline constexpr char const* sdd_note = "SDD is how unevenly a method's median errors fall short of the best "
                                        "known, or else the best found; lower is more even.";

inline constexpr char const* comparison_note =
    "Cost ratio is the method's cost per success over the control's, without source cost. A12 is the "
    "chance that a run of the method does worse than one of the control; in cost, a failure is worse "
    "than any success. So a ratio below 1 and an A12 below 0.5 favour the method. Wilcoxon pairs runs by "
    "seed. Catch-up is the cost until the method first has the control's final error, over the control's "
    "own: a median over seeds. "
    "Holm-adjusted p-values are in parentheses, and bold marks those below 0.05. For each kind of test, the "
    "single tasks of all comparisons are one family, and the overall rows are another.";

/// How to read the tables of fronts and measures, a short line each.
inline std::vector<std::string> measure_notes(summary const& all) {
    std::vector<std::string> notes;
    auto const any_measure = [&](auto const& wanted) {
        return std::ranges::any_of(all.measures, [&](auto const& task) {
            return std::ranges::any_of(task.by_method.begin()->second, wanted);
        });
    };
    if (any_measure([](measure const& one) { return one.is == measure::kind::hypervolume; })) {
        notes.emplace_back(
            "Hypervolume: objectives scaled to [0, 1] over all of a task's fronts, reference 1.1; "
            "higher is better.");
        notes.emplace_back(
            "The error of a run with several objectives is their least sum, which says little of "
            "its front.");
    }
    if (any_measure([](measure const& one) { return one.name == sampled_hypervolume_name; }))
        notes.emplace_back(
            "Sampled hypervolume: a Monte Carlo estimate, as the exact one would take too long.");
    if (std::ranges::any_of(all.measure_contrasts, &measure_contrast::is_coverage))
        notes.emplace_back(
            "Set coverage: the share of the other side's points, of all runs, that a side dominates; "
            "higher is better.");
    if (any_measure([](measure const& one) { return one.is == measure::kind::named; }))
        notes.emplace_back("In a task's own measures, lower is better.");
    if (!all.measure_contrasts.empty())
        notes.emplace_back(
            "A12 of a measure: the chance of a worse run than the control's. Holm: each measure's "
            "tests are one family.");
    return notes;
}

/// The warnings that apply to this study.
inline std::vector<std::string> caveats(summary const& all) {
    std::vector<std::string> notes;
    if (std::ranges::any_of(all.methods, [](auto const& one) { return one.about.pooled; }))
        notes.emplace_back(
            "Pooled runs shared what they inherited and are not independent, so their p-values "
            "and intervals overstate the evidence.");
    if (std::ranges::any_of(all.tasks, [](auto const& task) { return task.occurrence > 1; }))
        notes.emplace_back("#2 marks the second time that a task comes in a method's sequence, and so on.");
    for (auto const& method : all.methods)
        for (auto const& control : method.about.controls)
            if (!method.tasks.empty() && std::ranges::none_of(all.comparisons, [&](auto const& pair) {
                    return pair.method == method.about.method && pair.control == control;
                }))
                notes.push_back(method.about.method + " is not compared with " + control +
                                ": no task has runs of both.");
    return notes;
}

} // namespace graft::study::detail
