#pragma once

#include <graft/study/comparison.hpp>
#include <graft/study/report/fronts.hpp>

namespace graft::study {

struct moments {
    double mean = undefined;
    double sd = undefined; ///< with n - 1
};

/// One figure of the runs of a method on a task.
struct measure {
    enum class kind : std::uint8_t { hypervolume, front_size, best_objective, named };

    kind is = kind::named;
    std::string name;
    std::map<std::uint64_t, double> by_seed{}; ///< of the runs that have it

    std::vector<double> values() const {
        std::vector<double> all;
        all.reserve(by_seed.size());
        for (auto const& [seed, value] : by_seed) all.push_back(value);
        return all;
    }
};

/// The measures of one task. Every method that ran it has the same ones, in the same order.
struct task_measures {
    task_column task;
    std::vector<std::string> objectives; ///< none unless it has fronts of two or more
    std::map<std::string, std::vector<measure>> by_method;
};

/// A method against a control, in the means of a measure or in set coverage, which has no test.
struct measure_contrast {
    std::string method;
    std::string control;
    task_column task;
    std::string measure;
    double value = undefined;
    double control_value = undefined;
    double a12 = undefined; ///< the chance of a worse value than the control's
    p_value mann_whitney{};
    bool is_coverage = false;
};

namespace detail {

inline constexpr char const* sampled_hypervolume_name = "sampled hypervolume";

inline moments moments_of(std::vector<double> const& values) {
    if (values.empty()) return {};
    if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); }))
        return {std::accumulate(values.begin(), values.end(), 0.0)};
    double mean = 0;
    double count = 0;
    for (double const value : values) mean = std::lerp(mean, value, 1 / ++count);
    double deviation = 0;
    for (double const value : values) deviation = std::hypot(deviation, value - mean);
    return {mean, count > 1 ? deviation / std::sqrt(count - 1) : undefined};
}

inline moments error_moments(performance const& method) {
    return moments_of(values_of(method.runs, final_error));
}

/// A run without a feasible point has a hypervolume of 0, and no best values.
inline std::vector<measure> front_measures(performance const& method, objective_space const& space) {
    if (space.names.empty()) return {};
    std::vector<measure> found{
        {measure::kind::hypervolume, space.exact ? "hypervolume" : sampled_hypervolume_name},
        {measure::kind::front_size, "front size"}};
    auto const first_best = found.size();
    for (auto const& name : space.names) found.push_back({measure::kind::best_objective, "best " + name});
    for (auto const* run : method.runs) {
        auto const front = front_of(*run);
        found[0].by_seed[run->seed] = space.hypervolume(front);
        found[1].by_seed[run->seed] = static_cast<double>(front.size());
        for (std::size_t i = 0; i < space.names.size() && !front.empty(); ++i)
            found[first_best + i].by_seed[run->seed] = std::ranges::min(column_of(front, i));
    }
    return found;
}

inline std::vector<std::string> measure_names(std::vector<performance const*> const& methods) {
    std::vector<std::string> names;
    for (auto const* method : methods)
        for (auto const* run : method->runs)
            for (auto const& [name, value] : run->measures)
                if (std::ranges::find(names, name) == names.end()) names.push_back(name);
    return names;
}

inline measure named_measure(performance const& method, std::string const& wanted) {
    measure found{.name = wanted};
    for (auto const* run : method.runs)
        for (auto const& [name, value] : run->measures)
            if (name == wanted)
                require(found.by_seed.emplace(run->seed, value).second, "a run has two measures of one name");
    return found;
}

/// Nothing if the task has neither fronts nor named measures.
inline std::optional<task_measures> measures_of(task_column const& task,
                                                std::vector<performance const*> const& methods) {
    auto const space = objective_space_of(methods);
    auto const names = measure_names(methods);
    if (space.names.empty() && names.empty()) return std::nullopt;
    task_measures found{task, space.names};
    for (auto const* method : methods) {
        auto& measures = found.by_method[method->method] = front_measures(*method, space);
        for (auto const& name : names) measures.push_back(named_measure(*method, name));
    }
    return found;
}

} // namespace detail
} // namespace graft::study
