#pragma once

#include <graft/io/cec17.hpp>
#include <graft/study/real_rows.hpp>

namespace graft::study {

/// The suite's pairs side by side, as published and with the optima off the centre. No run stops early, so
/// none knows the optimum's value.
inline plan cec17(std::vector<io::cec17_task> suite, scale const& size) {
    require(!suite.empty() && suite.size() % 2 == 0, "cec17: needs two tasks for each problem");
    if (size.quick) suite.erase(suite.begin() + 2, suite.end());
    std::ranges::move(io::off_centre(suite), std::back_inserter(suite));
    std::uint64_t const budget = size.quick ? 3000 : 50'000;
    auto whole =
        size.empty_plan("cec17",
                        "The two tasks of each problem run side by side, with " + number_text(budget) +
                            " evaluations each. A task counts as solved within 1e-8 of its optimum. The "
                            "measure 'behind' is the "
                            "final error less the best published mean at 50,000 evaluations a task, less "
                            "1e-8: a mean of 0 or "
                            "below matches the best.",
                        30);
    auto const jobs = std::make_shared<std::vector<real::any_task>>();
    for (auto const& entry : suite) {
        auto& problem = jobs->emplace_back(entry.task()).problem;
        if (entry.published.empty()) continue;
        auto best = HUGE_VAL;
        for (auto const& [algorithm, mean] : entry.published) best = std::min(best, mean);
        problem.measures = [best](result<real::point> const& found) {
            return real::figures{{"behind", found.error - best - 1e-8}};
        };
    }
    auto const add = [&](row about, std::size_t members, real::algorithm (*make)(settings const&),
                         real_transfer const& policy) {
        auto const trial = [=](std::size_t pair, std::uint64_t seed) {
            return real_trial{
                make({.population = members, .evaluations = budget, .stop_when_solved = false, .seed = seed}),
                {(*jobs)[2 * pair], (*jobs)[2 * pair + 1]},
                policy};
        };
        method_options const beside{.archive_cost = about.controls.empty() ? 0 : budget};
        add_real_row(whole, std::move(about), jobs->size() / 2, trial, beside, 2);
    };
    auto const cmaes = [](settings const& s) -> real::algorithm { return real::make_cmaes(s); };
    auto const shade = [](settings const& s) -> real::algorithm { return real::make_shade(s); };
    auto const ga = [](settings const& s) -> real::algorithm {
        return real::make_mfea(s, 2, {.mating_probability = 0});
    };
    auto const mfea = [](settings const& s) -> real::algorithm { return real::make_mfea(s, 2); };
    add({"CMA-ES"}, 150, cmaes, real_transfer(real::nearest_sources(0)));
    add({"CMA-ES, nearest sources", {"CMA-ES"}}, 150, cmaes, real_transfer(real::nearest_sources()));
    add({"SHADE"}, 50, shade, real_transfer(real::nearest_sources(0)));
    add({"SHADE, multi-population", {"SHADE"}}, 50, shade, real_transfer(real::multi_population()));
    add({"MFEA, no mating across"}, 100, ga, real_transfer(real::meetings(2)));
    add({"MFEA", {"MFEA, no mating across"}}, 100, mfea, real_transfer(real::meetings(2)));
    return whole;
}

} // namespace graft::study
