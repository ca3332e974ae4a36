#pragma once

#include <graft/study/performance.hpp>
#include <graft/study/statistics/holm.hpp>
#include <graft/study/statistics/rank_tests.hpp>

#include <array>

namespace graft::study {

struct p_value {
    double raw = undefined;
    double holm = undefined;
};

/// The tests of one figure of which less is better.
struct rank_comparison {
    double a12 = undefined; ///< below 0.5, the method is better than its control
    p_value mann_whitney;
    p_value wilcoxon; ///< on the seeds that both sides have
};

/// A method against a control, on one task or on all that they share.
struct contrast {
    std::optional<task_column> task; ///< none for all
    proportion counts;
    proportion control_counts;
    p_value fisher;
    estimate cost_ratio; ///< the method's cost per success over the control's
    rank_comparison costs;
    double median_error = undefined;
    double control_median_error = undefined;
    rank_comparison errors;
    /// The median over seeds of the cost until the method first has the control's final error, over the
    /// control's own. It is infinite if half of the runs never do.
    double catch_up = undefined;

    bool has_success() const { return counts.successes + control_counts.successes > 0; }
};

struct method_comparison {
    std::string method;
    std::string control;
    bool pooled = false;         ///< the runs of at least one side are not independent
    std::vector<contrast> tasks; ///< those that both sides ran; there is at least one
    contrast overall;
};

namespace detail {

/// One figure of the runs of both sides, laid out for the tests.
class two_samples {
public:
    /// Tasks differ in scale, so to join them, each value gives way to its rank within its task.
    two_samples(std::vector<performance const*> const& method, std::vector<performance const*> const& control,
                double (*figure)(record const&)) {
        for (std::size_t task = 0; task < method.size(); ++task)
            add_task(method[task]->runs, control[task]->runs, figure, method.size() > 1);
    }

    rank_comparison tested() const {
        std::array<std::vector<double>, 2> paired;
        for (auto const& [seed, pair] : sums_by_seed_)
            for (std::size_t side : {0U, 1U}) paired[side].push_back(pair[side]);
        return {
            a12(method_, control_), {mann_whitney(method_, control_).p}, {wilcoxon(paired[0], paired[1]).p}};
    }

private:
    void add_task(std::vector<record const*> runs, std::vector<record const*> const& control_runs,
                  double (*figure)(record const&), bool as_ranks) {
        auto const first_of_control = runs.size();
        runs.insert(runs.end(), control_runs.begin(), control_runs.end());
        auto values = values_of(runs, figure);
        if (as_ranks) values = ranking_of(values).ranks;

        std::map<std::uint64_t, double> method_by_seed;
        for (std::size_t i = 0; i < runs.size(); ++i) {
            double const value = as_ranks ? (values[i] - 0.5) / static_cast<double>(runs.size()) : values[i];
            (i < first_of_control ? method_ : control_).push_back(value);
            auto const seed = runs[i]->seed;
            if (i < first_of_control) {
                method_by_seed[seed] = values[i];
            } else if (method_by_seed.contains(seed)) {
                sums_by_seed_[seed][0] += method_by_seed[seed];
                sums_by_seed_[seed][1] += values[i];
            }
        }
    }

    std::vector<double> method_;
    std::vector<double> control_;
    std::map<std::uint64_t, std::array<double, 2>> sums_by_seed_;
};

inline double cost_to_reach(record const& run, double error) {
    auto const first =
        std::ranges::find_if(run.curve, [&](curve_point const& at) { return at.error <= error; });
    return first == run.curve.end() ? unbounded : static_cast<double>(first->cost);
}

inline double catch_up_of(std::vector<performance const*> const& method,
                          std::vector<performance const*> const& control) {
    std::vector<double> ratios;
    for (std::size_t task = 0; task < method.size(); ++task)
        for (auto const* const theirs : control[task]->runs) {
            auto const& runs = method[task]->runs;
            auto const ours = std::ranges::find(runs, theirs->seed, &record::seed);
            auto const goal = theirs->curve.empty() ? undefined : theirs->curve.back().error;
            if (auto const needed = cost_to_reach(*theirs, goal);
                ours != runs.end() && needed > 0 && needed < unbounded)
                ratios.push_back(cost_to_reach(**ours, goal) / needed);
        }
    return median(std::move(ratios));
}

/// Element i of both sides is the same task.
inline contrast contrast_of(std::vector<performance const*> const& method,
                            std::vector<performance const*> const& control) {
    auto const ours = total_of({}, method);
    auto const theirs = total_of({}, control);
    return {.counts = ours.counts,
            .control_counts = theirs.counts,
            .fisher = {fisher_exact(ours.counts, theirs.counts)},
            .cost_ratio = ours.cost.ratio_to(theirs.cost),
            .costs = two_samples(method, control, cost_to_success).tested(),
            .errors = two_samples(method, control, final_error).tested(),
            .catch_up = catch_up_of(method, control)};
}

/// Nothing if the two share no task.
inline std::optional<method_comparison> comparison_of(method_summary const& method,
                                                      method_summary const& control) {
    method_comparison found{method.about.method, control.about.method,
                            method.about.pooled || control.about.pooled};
    std::vector<performance const*> all_ours;
    std::vector<performance const*> all_theirs;
    for (auto const& ours : method.tasks) {
        auto const* const theirs = control.on(*ours.task);
        if (theirs == nullptr) continue;
        auto& added = found.tasks.emplace_back(contrast_of({&ours}, {theirs}));
        added.task = ours.task;
        added.median_error = ours.median_error;
        added.control_median_error = theirs->median_error;
        all_ours.push_back(&ours);
        all_theirs.push_back(theirs);
    }
    if (found.tasks.empty()) return std::nullopt;
    found.overall = contrast_of(all_ours, all_theirs);
    return found;
}

inline std::array<p_value*, 5> p_values_of(contrast& one) {
    return {&one.fisher, &one.costs.mann_whitney, &one.costs.wilcoxon, &one.errors.mann_whitney,
            &one.errors.wilcoxon};
}

/// Applies Holm's correction to each kind of test by itself.
inline void adjust_family(std::vector<contrast*> const& family) {
    if (family.empty()) return;
    for (std::size_t test = 0; test < p_values_of(*family.front()).size(); ++test) {
        std::vector<double> raw(family.size());
        for (std::size_t i = 0; i < family.size(); ++i) raw[i] = p_values_of(*family[i])[test]->raw;
        auto const adjusted = holm(std::move(raw));
        for (std::size_t i = 0; i < family.size(); ++i) p_values_of(*family[i])[test]->holm = adjusted[i];
    }
}

/// A study's contrasts on single tasks are one family, and its overall contrasts are another.
inline void adjust_p_values(std::vector<method_comparison>& comparisons) {
    std::vector<contrast*> single;
    std::vector<contrast*> overall;
    for (auto& pair : comparisons) {
        for (auto& task : pair.tasks) single.push_back(&task);
        overall.push_back(&pair.overall);
    }
    adjust_family(single);
    adjust_family(overall);
}

} // namespace detail
} // namespace graft::study
