// What the size of an archive costs.

#include <graft/problems/synthesis.hpp>
#include <graft/push.hpp>

#include <benchmark/benchmark.h>

using namespace graft;

namespace {

auto const language = push::make_language<>();

/// Random fragments of two to eight genes, five to a source.
transfer::archive fragments(std::int64_t count) {
    auto const space = push::make_task(language, problems::synthesis::median()).space;
    rng random(1);
    transfer::archive pieces;
    while (std::ssize(pieces) < count) {
        push::genome genes(2 + random.below(7));
        for (auto& gene : genes) gene = space.random_gene(random);
        pieces.add({push::to_text(genes), "task " + number_text(pieces.size() / 5), space.signature()});
    }
    return pieces;
}

/// Adds up the time in a policy's hooks. The pieces change the search, so whole runs could not be compared.
template <class Policy>
struct timed {
    Policy policy;
    mutable std::chrono::duration<double> spent{};

    void time(auto const& hook) const {
        auto const start = std::chrono::steady_clock::now();
        hook();
        spent += std::chrono::steady_clock::now() - start;
    }
    void seed(seeding<push::plushy_space>& task) {
        time([&] { policy.seed(task); });
    }
    void offer(offering<push::plushy_space>& slot) const {
        time([&] { policy.offer(slot); });
    }
    void credit(outcome const& report) { policy.credit(report); }
    void learn() {
        time([&] { policy.learn(); });
    }
    void harvest(harvesting<push::plushy_space> const& task) {
        time([&] { policy.harvest(task); });
    }
    bool compares_parents() const { return policy.compares_parents(); }
};

/// Median under the default solver and transfer, for so many millions of executions. The share includes two
/// readings of the clock for each child, which the empty archive shows.
void archive_size(benchmark::State& state) {
    auto policy = push::automatic();
    policy.pieces.merge(fragments(state.range(0)));
    settings const given{.executions = state.range(1) * 1'000'000, .stop_when_solved = false};
    while (state.KeepRunning()) {
        state.PauseTiming();
        auto solver = push::make_solver(language, given, timed<decltype(policy)>{policy});
        auto const job = solver.task(problems::synthesis::median());
        auto const start = std::chrono::steady_clock::now();
        state.ResumeTiming();
        solver.engine().solve(job);
        state.counters["percent_in_transfer"] =
            100 * (solver.transfer().spent / (std::chrono::steady_clock::now() - start));
    }
}
BENCHMARK(archive_size)->ArgsProduct({{0, 10, 1000, 100'000}, {1, 30}})->Unit(benchmark::kMillisecond);

void archive_file(benchmark::State& state) {
    auto const text = transfer::archive_text(fragments(state.range(0)));
    while (state.KeepRunning()) {
        transfer::archive pieces;
        pieces.merge(transfer::parse_archive(text, "archive"));
        benchmark::DoNotOptimize(pieces);
    }
    state.SetBytesProcessed(state.iterations() * std::ssize(text));
}
BENCHMARK(archive_file)->Arg(100'000)->Unit(benchmark::kMillisecond);

} // namespace

BENCHMARK_MAIN();
