// Candidates a second of (1 + 4) search, and the time to a correct multiplier.

#include <graft/cgp.hpp>
#include <graft/problems/circuits.hpp>

#include <benchmark/benchmark.h>

using namespace graft;

namespace {

cgp::truth_table table_named(std::string const& name) { return problems::circuits::named(name).value(); }

/// Point mutation that counts the children in which an active gene has changed.
struct counting_mutation {
    std::uint64_t* altered;

    void operator()(cgp::edit& move, breeding<cgp::circuit_space>& context) const {
        cgp::point_mutation{}(move, context);
        auto const& parent = context.parents.genomes[context.parent];
        if (std::ranges::any_of(move.changes(), [&](auto next) { return parent.is_altered_by(next); }))
            ++*altered;
    }
};

/// Runs of a fixed length, each from a random circuit of its own.
void search(benchmark::State& state, cgp::logic_task const& job, settings given, auto const& mutation) {
    given.stop_when_solved = false;
    solver engine(given, cgp::mutate{mutation}, survive::plus{});
    std::int64_t candidates = 0;
    while (state.KeepRunning()) candidates += static_cast<std::int64_t>(engine.solve(job).spent.evaluations);
    state.SetItemsProcessed(candidates);
}

/// The peers' settings. `evaluated` leaves out the children that differ only in inactive genes.
void candidates(benchmark::State& state, std::string const& name, std::size_t nodes) {
    auto const job = cgp::make_task(table_named(name), {.columns = nodes});
    settings const given{.population = 1, .children = 4, .evaluations = 200'000, .stop_when_solved = false};
    search(state, job, given, cgp::point_mutation{});

    std::uint64_t altered = 0;
    solver again(given, cgp::mutate{counting_mutation{&altered}}, survive::plus{});
    for (std::int64_t i = 0; i < state.iterations(); ++i) again.solve(job);
    state.counters["evaluated"] = {static_cast<double>(altered), benchmark::Counter::kIsRate};
}

void simd(benchmark::State& state, std::string const& name, kernel::tier tier) {
    if (tier > kernel::best_tier()) return state.SkipWithError("the CPU lacks this tier");
    search(state, cgp::make_task(table_named(name), {.columns = 300}, false, tier),
           {.population = 1, .children = 4, .evaluations = 50'000}, cgp::single_active_mutation{});
}

void threads(benchmark::State& state) {
    search(state, cgp::make_task(table_named("add8"), {.columns = 300}),
           {.population = 1,
            .children = 16,
            .evaluations = 10'000,
            .threads = static_cast<std::size_t>(state.range(0))},
           cgp::single_active_mutation{});
}
BENCHMARK(threads)->Name("cgp_threads")->Arg(1)->Arg(2)->UseRealTime()->Unit(benchmark::kMillisecond);

/// The default solver, with a new seed in each repetition.
void solve_mul3(benchmark::State& state) {
    static std::uint64_t seed = 0;
    auto const table = table_named("mul3");
    while (state.KeepRunning())
        if (!cgp::make_solver({.patience = 0, .seed = ++seed}).solve(table).solved)
            state.SkipWithError("unsolved");
}
BENCHMARK(solve_mul3)
    ->Name("cgp_solve_mul3")
    ->Iterations(1)
    ->Repetitions(51)
    ->ReportAggregatesOnly()
    ->Unit(benchmark::kMillisecond);

} // namespace

int main(int argc, char** argv) {
    auto const add = [](std::string const& name, auto const& run) {
        benchmark::RegisterBenchmark(name.c_str(), run)
            ->Unit(benchmark::kMillisecond); // NOLINT(*NewDeleteLeaks)
    };
    for (std::size_t const nodes : {100U, 1000U})
        for (std::string const name : {"mul3", "mul4", "add4", "parity8"})
            add("cgp_candidates/" + name + '/' + number_text(nodes),
                [=](benchmark::State& state) { candidates(state, name, nodes); });
    for (std::string const name : {"add4", "add6"})
        for (auto const& tier : {std::pair("portable", kernel::tier::portable),
                                 {"avx2", kernel::tier::avx2},
                                 {"avx512", kernel::tier::avx512}})
            add("cgp_simd/" + name + '/' + tier.first,
                [=](benchmark::State& state) { simd(state, name, tier.second); });
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
