// The interpreter on populations of real runs, and whole runs of PushGP.

#include <graft/problems/synthesis.hpp>
#include <graft/push.hpp>

#include <benchmark/benchmark.h>

using namespace graft;
using push::machine_kind;
namespace psb = problems::synthesis;

namespace {

auto const language = push::make_language<push::type::string, push::type::vector_integer>();
constexpr std::array<std::uint64_t, 5> seeds{1, 2, 3, 4, 5};

/// Generations 1 to 5 of a run, then 26 to 30.
auto const& recorded(psb::builtin_task const& task, bool thesis, std::uint64_t seed) {
    static std::map<std::tuple<std::string_view, bool, std::uint64_t>, std::vector<std::vector<push::genome>>>
        runs;
    auto& populations = runs[{task.name, thesis, seed}];
    if (populations.empty())
        populations = push::record_populations(
            language, task.make(seed),
            thesis ? push::thesis::settings({.seed = seed}) : settings{.seed = seed},
            {1, 2, 3, 4, 5, 26, 27, 28, 29, 30}, thesis ? push::thesis::method : push::method{});
    return populations;
}

/// Translates, runs and scores 25 populations on all training cases.
void interpret(benchmark::State& state, psb::builtin_task const& task, bool thesis, bool late,
               push::method const& how) {
    push::throughput total;
    while (state.KeepRunning()) {
        auto const before = total.seconds;
        for (auto const seed : seeds) {
            auto const job = push::make_task(language, task.make(seed), how);
            push::microbench bench(job);
            for (auto const& genomes : std::span(recorded(task, thesis, seed)).subspan(late ? 5 : 0, 5)) {
                auto const pass = bench.time(genomes);
                total = {total.executions + pass.executions, total.steps + pass.steps,
                         total.seconds + pass.seconds};
            }
        }
        state.SetIterationTime(total.seconds - before);
    }
    state.counters["executions/s"] = total.executions_per_second();
    state.counters["steps/s"] = total.steps_per_second();
}

/// A whole run, selection and variation included.
void evolve(benchmark::State& state, psb::builtin_task const& task, bool thesis) {
    settings const given{.executions = 10'000'000,
                         .stop_when_solved = false,
                         .threads = static_cast<std::size_t>(state.range(0))};
    auto how = thesis ? push::thesis::method : push::method{};
    how.simplification_steps = 0;
    auto const cases = task.make(1);
    while (state.KeepRunning()) {
        auto const found =
            push::make_solver(language, thesis ? push::thesis::settings(given) : given, transfer::none{}, how)
                .solve(cases);
        state.counters["executions/s"] = {static_cast<double>(found.spent.executions),
                                          benchmark::Counter::kIsIterationInvariantRate};
    }
}

void add_interpret(std::string const& machine, psb::builtin_task const& task, bool thesis, bool late,
                   push::method const& how) {
    auto const name = "interpret/" + std::string(thesis ? "thesis/" : "default/") +
                      std::string(task.abbreviation) + (late ? "/late/" : "/early/") + machine;
    benchmark::RegisterBenchmark(name.c_str(), interpret, task, thesis, late, how)
        ->UseManualTime()
        ->Iterations(1)
        ->Unit(benchmark::kMillisecond);
}

} // namespace

int main(int argc, char** argv) {
    for (bool const thesis : {true, false}) {
        for (auto const& task : std::span(psb::builtin_tasks).first(4)) {
            for (bool const late : {false, true}) {
                add_interpret("batched", task, thesis, late, {});
                add_interpret("single", task, thesis, late, {.machine = machine_kind::single});
            }
            auto const name =
                "evolve/" + std::string(thesis ? "thesis/" : "default/") + std::string(task.abbreviation);
            benchmark::RegisterBenchmark(name.c_str(), evolve, task, thesis)
                ->ArgName("threads")
                ->Arg(1)
                ->Arg(2)
                ->UseRealTime()
                ->Unit(benchmark::kMillisecond);
        }
    }
    add_interpret("portable", psb::builtin_tasks[0], true, false, {.simd = kernel::tier::portable});
    if (kernel::best_tier() >= kernel::tier::avx2)
        add_interpret("avx2", psb::builtin_tasks[0], true, false, {.simd = kernel::tier::avx2});
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
