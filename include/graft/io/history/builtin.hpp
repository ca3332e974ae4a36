#pragma once

#include <graft/io/history/match.hpp>
#include <graft/io/history/twin.hpp>
#include <graft/problems/reservoir.hpp>

namespace graft::io {

/// A square of three by three regions, with the injector in one corner and a producer in each other.
namespace history::builtin {

inline constexpr std::size_t side = 15, region_side = 5;
inline constexpr int steps = 30, steps_of_history = 21;
inline constexpr double step_days = 120;
inline constexpr std::array<double, 3> survey_days{9 * step_days, steps_of_history* step_days,
                                                   steps* step_days};

inline twin experiment() {
    twin plan;
    constexpr std::array<double, 9> permeabilities{420, 610, 45, 30, 280, 700, 190, 24, 60};
    constexpr std::array<double, 3> porosities{0.27, 0.14, 0.25};
    for (std::size_t i = 0; i < permeabilities.size(); ++i)
        plan.hide({"PERM" + std::to_string(i + 1), 10, 1000, parameter::scaling::log}, permeabilities[i]);
    for (std::size_t i = 0; i < porosities.size(); ++i)
        plan.hide({"PORO" + std::to_string(i + 1), 0.1, 0.3}, porosities[i]);

    std::vector<double> days;
    for (int step = 1; step <= steps; ++step) days.push_back(step * step_days);
    plan.watch("injector pressure", "WBHP:I", 0.5, days);
    plan.watch("oil rate", "WOPR:P1", 3, days);
    plan.watch("water cut", "WWCT:P2", 0.005, days);
    plan.survey("pressure map", "PRESSURE", 0.2, survey_days, {side, side, 1});
    plan.survey("saturation map", "SWAT", 0.005, survey_days, {side, side, 1});
    plan.record.last_day_of_history = steps_of_history * step_days;
    return plan;
}

/// The values are each region's permeability, then each row of regions' porosity.
inline problems::reservoir rock_of(std::span<double const> values) {
    problems::reservoir rock{
        .columns = side, .rows = side, .producers = {side - 1, side * (side - 1), (side * side) - 1}};
    constexpr auto regions = side / region_side;
    for (std::size_t cell = 0; cell < side * side; ++cell) {
        auto const band = cell / side / region_side;
        rock.permeability.push_back(values[(band * regions) + (cell % side / region_side)]);
        rock.porosity.push_back(values[(regions * regions) + band]);
    }
    return rock;
}

/// In the order of the experiment's observations.
inline std::vector<double> simulate(std::span<double const> values) {
    problems::water_flood flood(rock_of(values));
    std::array<std::vector<double>, 5> seen;
    for (int step = 1; step <= steps; ++step) {
        flood.advance(step_days);
        seen[0].push_back(flood.injector_pressure());
        seen[1].push_back(flood.oil_rate(0));
        seen[2].push_back(flood.water_cut(1));
        if (std::ranges::count(survey_days, step * step_days) == 0) continue;
        std::ranges::copy(flood.pressure(), std::back_inserter(seen[3]));
        std::ranges::copy(flood.saturation(), std::back_inserter(seen[4]));
    }
    std::vector<double> all;
    for (auto const& part : seen) all.insert(all.end(), part.begin(), part.end());
    return all;
}

} // namespace history::builtin

/// A twin experiment on graft's own water flood, which needs no files and no other program.
inline history_match builtin_history_match() {
    auto plan = history::builtin::experiment();
    plan.observe(history::builtin::simulate(plan.truth));
    return history::completed({.name = "water flood",
                               .simulator_name = "built-in flow model",
                               .parameters = plan.parameters,
                               .truth = coordinates_of(plan.parameters, plan.truth)},
                              plan.record, [](std::span<double const> values, workplace const&) {
                                  return history::builtin::simulate(values);
                              });
}

} // namespace graft::io
