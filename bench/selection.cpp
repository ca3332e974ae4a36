// One generation's selection: set-up, then 1000 picks from 1000 members.

#include <graft/graft.hpp>
#include <graft/problems/synthesis.hpp>
#include <graft/push.hpp>

#include <benchmark/benchmark.h>

using namespace graft;

namespace {

/// Errors drawn independently from `levels` values.
scores random_errors(std::size_t cases, std::size_t levels) {
    rng random(1);
    std::vector<std::vector<double>> rows(1000, std::vector<double>(cases));
    for (auto& row : rows)
        for (auto& error : row) error = static_cast<double>(random.below(levels));
    return scores(rows);
}

/// The errors of a real run on the 200 cases of Count Odds.
scores evolved_errors(std::int64_t generation, std::int64_t seed) {
    auto solver = push::make_solver<push::type::vector_integer>(
        push::thesis::settings({.seed = static_cast<std::uint64_t>(seed)}), transfer::none{},
        push::thesis::method);
    auto const task = solver.task(problems::synthesis::count_odds());
    auto running = solver.engine().start(task);
    for (; generation > 0; --generation) running.step();
    return running.survivors().errors;
}

void choose_parents(benchmark::State& state, selector auto chooser, scores const& errors) {
    rng random(2);
    while (state.KeepRunning()) {
        chooser.prepare(errors);
        for (std::size_t i = 0; i < errors.size(); ++i) benchmark::DoNotOptimize(chooser.pick(random));
    }
}

void lexicase_evolved(benchmark::State& state) {
    static std::map<std::pair<std::int64_t, std::int64_t>, scores> kept;
    auto& errors = kept[{state.range(0), state.range(1)}];
    if (errors.size() == 0) errors = evolved_errors(state.range(0), state.range(1));
    choose_parents(state, select::lexicase{}, errors);
}
BENCHMARK(lexicase_evolved)
    ->ArgNames({"generation", "seed"})
    ->ArgsProduct({{1, 30}, {1, 2, 3}})
    ->Unit(benchmark::kMicrosecond);

void lexicase_random(benchmark::State& state) {
    choose_parents(
        state, select::lexicase{},
        random_errors(static_cast<std::size_t>(state.range(0)), static_cast<std::size_t>(state.range(1))));
}
BENCHMARK(lexicase_random)
    ->ArgNames({"cases", "levels"})
    ->ArgsProduct({{200, 10'000}, {1, 2, 1000}})
    ->Unit(benchmark::kMicrosecond);

void epsilon_lexicase(benchmark::State& state) {
    choose_parents(state, select::epsilon_lexicase(static_cast<select::epsilon_rule>(state.range(0))),
                   random_errors(200, 1000));
}
BENCHMARK(epsilon_lexicase)->ArgName("rule")->DenseRange(0, 2)->Unit(benchmark::kMicrosecond);

} // namespace

BENCHMARK_MAIN();
