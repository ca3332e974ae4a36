#pragma once

#include <graft/study/summary.hpp>

/// The sentences without which the tables could be misread.
namespace graft::study::detail {

inline constexpr char const* performance_note =
    "A run is solved if it is right on every training case, and a success if also on every test case. "
    "Brackets "
    "hold 95% intervals. Cost per success counts the failed runs too. Source cost is that "
    "of the earlier tasks that a run could learn from. Koza effort is in evaluations.";

inline constexpr char const* sdd_note =
    "SDD is how unevenly a method's median errors fall short of the best on each task; lower is more even.";

inline constexpr char const* comparison_note =
    "Cost ratio is the method's cost per success over the control's, without source cost. A12 is the "
    "chance that a run of the method does worse than one of the control; in cost, a failure is worse "
    "than any success. So a ratio below 1 and an A12 below 0.5 favour the method. Wilcoxon pairs runs by "
    "seed. "
    "Holm-adjusted p-values are in parentheses, and bold marks those below 0.05. For each kind of test, the "
    "single tasks of all comparisons are one family, and the overall rows are another.";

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
