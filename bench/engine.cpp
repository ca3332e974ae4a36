// The engine's own cost, on problems that cost almost nothing.

#include <graft/linear.hpp>

#include <benchmark/benchmark.h>

using namespace graft;

namespace {

constexpr settings budget{.evaluations = 200'000, .stop_when_solved = false};

void search(benchmark::State& state, auto&& solver, auto const& job) {
    std::int64_t evaluations = 0;
    while (state.KeepRunning()) evaluations += static_cast<std::int64_t>(solver.solve(job).spent.evaluations);
    state.SetItemsProcessed(evaluations);
}

struct count_zeros {
    static std::size_t cases() { return 1; }
    static void evaluate(linear::bits const& bits, evaluation& request) {
        request.errors[0] = static_cast<double>(std::ranges::count(bits, 0));
    }
    static void evaluate_move(linear::bits const& bits, linear::flip move, evaluation& request) {
        request.errors[0] += bits[move.position] != 0 ? 1 : -1;
    }
};

auto zeros_task(benchmark::State const& state) {
    return task{"zeros", linear::bit_strings{static_cast<std::size_t>(state.range(0))}, count_zeros{}};
}

void genetic_algorithm(benchmark::State& state) { search(state, linear::make_ga(budget), zeros_task(state)); }
BENCHMARK(genetic_algorithm)->Arg(100)->Arg(1000)->Unit(benchmark::kMillisecond);

void one_plus_four(benchmark::State& state) {
    search(state, linear::make_one_plus_lambda(budget), zeros_task(state));
}
BENCHMARK(one_plus_four)->Arg(100)->Arg(10'000)->Unit(benchmark::kMillisecond);

} // namespace

BENCHMARK_MAIN();
