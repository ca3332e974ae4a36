#pragma once

#include <graft/study/summary.hpp>

/// Reduces any number of runs to curves of a fixed size.
namespace graft::study::detail {

/// Where the runs of one method stood at some cost.
struct snapshot {
    std::uint64_t cost = 0;
    double lower_quartile = undefined; ///< of the best error so far
    double median = undefined;
    double upper_quartile = undefined;
    double success_share = 0;
};

struct method_curve {
    std::size_t method = 0; ///< its index in the summary
    std::vector<snapshot> points;
};

/// For each of a summary's tasks, the curves of the methods that ran it.
using study_curves = std::vector<std::vector<method_curve>>;

inline std::uint64_t longest_run(performance const& method) {
    return std::ranges::max(method.runs, {}, &record::cost)->cost();
}

/// Costs in equal ratios, from the earliest first generation to the end of the longest run.
inline std::vector<std::uint64_t> cost_grid(std::vector<performance const*> const& methods) {
    constexpr int steps = 64;
    std::uint64_t last = 1;
    for (auto const* method : methods) last = std::max(last, longest_run(*method));
    auto first = last;
    for (auto const* method : methods)
        for (auto const* run : method->runs)
            first = std::clamp<std::uint64_t>(run->curve.empty() ? run->cost() : run->curve.front().cost, 1,
                                              first);

    std::vector grid{first};
    double const range = static_cast<double>(last) / static_cast<double>(first);
    for (int step = 1; step < steps; ++step) {
        auto const next =
            static_cast<std::uint64_t>(static_cast<double>(first) * std::pow(range, 1.0 * step / steps));
        if (next > grid.back() && next < last) grid.push_back(next);
    }
    if (last > first) grid.push_back(last);
    return grid;
}

/// A run has no error before its first generation, which ranks worst, and keeps its last after its end.
inline std::vector<snapshot> snapshots_of(performance const& method, std::vector<std::uint64_t> grid) {
    // What unsolved runs would have done beyond their budget is not known.
    if (method.solved < method.runs.size()) {
        auto const end = longest_run(method);
        std::erase_if(grid, [&](auto cost) { return cost >= end; });
        grid.push_back(end);
    }
    std::vector<std::vector<double>> errors(grid.size());
    std::vector<double> successes(grid.size());
    for (auto const* run : method.runs) {
        auto next = run->curve.begin();
        double error = undefined;
        for (std::size_t i = 0; i < grid.size(); ++i) {
            for (; next != run->curve.end() && next->cost <= grid[i]; ++next) error = next->error;
            errors[i].push_back(error);
            if (run->success() && run->cost() <= grid[i]) ++successes[i];
        }
    }
    std::vector<snapshot> points(grid.size());
    for (std::size_t i = 0; i < grid.size(); ++i)
        points[i] = {grid[i], quantile(errors[i], 0.25), median(errors[i]), quantile(errors[i], 0.75),
                     successes[i] / static_cast<double>(method.runs.size())};
    return points;
}

inline study_curves curves_of(summary const& all) {
    study_curves curves;
    for (auto const& task : all.tasks) {
        auto const grid = cost_grid(all.on(task));
        auto& of_task = curves.emplace_back();
        for (std::size_t i = 0; i < all.methods.size(); ++i)
            if (auto const* const ran = all.methods[i].on(task))
                of_task.push_back({i, snapshots_of(*ran, grid)});
    }
    return curves;
}

} // namespace graft::study::detail
