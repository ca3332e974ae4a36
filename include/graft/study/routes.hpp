#pragma once

#include <graft/study/hyper_rows.hpp>
#include <graft/tour/solver.hpp>
#include <graft/tour/transfer.hpp>

namespace graft::study {
namespace detail {

inline tour::cities without_every_tenth(tour::cities const& map) {
    std::vector<tour::point> kept;
    for (int city = 0; city < map.size(); ++city)
        if (city % 10 != 9) kept.push_back(map.points()[city]);
    return tour::cities(std::move(kept));
}

/// Each distance is the sum of both directions'.
inline tour::cities made_symmetric(tour::cities const& map) {
    std::vector<int> matrix;
    for (int a = 0; a < map.size(); ++a)
        for (int b = 0; b < map.size(); ++b) matrix.push_back(static_cast<int>(map(a, b) + map(b, a)));
    return {static_cast<std::size_t>(map.size()), std::move(matrix)};
}

/// `pairs` holds a source, its target, the next source, and so on.
inline void add_route_row(plan& whole, scale const& size, row about,
                          std::vector<tour::route_task> const& pairs) {
    bool const transfers = !about.controls.empty();
    std::vector<tour::route_task> tasks;
    method_options options;
    for (std::size_t i = transfers ? 0 : 1; i < (size.quick ? 2 : pairs.size()); i += transfers ? 1 : 2) {
        tasks.push_back(pairs[i]);
        options.sources.push_back(i % 2 == 0);
    }
    auto const perform = [=](trial const& wanted) {
        auto solver = tour::make_solver(
            {.population = size.quick ? std::optional(20) : std::nullopt, .seed = wanted.seed},
            tour::automatic());
        return detail::perform(wanted, solver,
                               [&](std::size_t stage, std::uint64_t) { return tasks[stage]; });
    };
    whole.methods.push_back({std::move(about), std::move(options), transfers, tasks.size(), perform});
}

} // namespace detail

/// The three transformations of a route. Every run goes on until its population has converged.
inline plan tsp_transfer(instance_folder const& data, scale const& size) {
    auto whole = size.empty_plan(
        "tsp-transfer",
        "Shared: the source has nine in ten of the target's cities. Nearest: it is another instance, kroA100 "
        "for kroB100, "
        "rat575 for rat783 and eil76 for eil101. Symmetric: it is the target with both directions added up.",
        20);
    auto const task_of = [&](std::string const& file) {
        auto const job = data.read({file})[0];
        return tour::make_task(job.name, *job.as<problems::tsp>()->map);
    };
    auto const add = [&](std::string const& kind, std::vector<tour::route_task> const& pairs) {
        detail::add_route_row(whole, size, {kind + ", no transfer"}, pairs);
        detail::add_route_row(whole, size, {kind, {kind + ", no transfer"}}, pairs);
    };
    auto const derived = [&](auto const& source_of, std::initializer_list<char const*> files) {
        std::vector<tour::route_task> pairs;
        for (auto const* const file : files) {
            auto target = task_of(file);
            pairs.push_back(tour::make_task("the source of " + target.name, source_of(target.space.map())));
            pairs.push_back(std::move(target));
        }
        return pairs;
    };
    add("shared",
        derived(detail::without_every_tenth, {"a280.tsp", "pcb442.tsp", "rat575.tsp", "pr1002.tsp"}));
    add("nearest", {task_of("kroA100.tsp"), task_of("kroB100.tsp"), task_of("rat575.tsp"),
                    task_of("rat783.tsp"), task_of("eil76.tsp"), task_of("eil101.tsp")});
    add("symmetric", derived(detail::made_symmetric, {"ft70.atsp", "kro124p.atsp", "ftv170.atsp"}));
    return whole;
}

} // namespace graft::study
