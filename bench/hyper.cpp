// Whole runs of the GA for the TSP, and the evaluations a second of the hyper-heuristics.

#include <graft/hyper.hpp>
#include <graft/problems/domains.hpp>
#include <graft/tour.hpp>

#include <benchmark/benchmark.h>

namespace {

using namespace graft;

tour::cities scattered(std::size_t count) {
    rng random(1);
    std::vector<tour::point> places(count);
    for (auto& place : places) place = {1e6 * random.unit(), 1e6 * random.unit()};
    return tour::cities(places);
}

void edge_assembly(benchmark::State& state) {
    auto const job = tour::make_task("uniform", scattered(state.range(0)));
    for ([[maybe_unused]] auto const iteration : state)
        state.counters["length"] =
            tour::make_solver({.threads = static_cast<std::size_t>(state.range(1))}).solve(job).error;
}
BENCHMARK(edge_assembly)
    ->ArgsProduct({{100, 575, 3000}, {1, 2}})
    ->ArgNames({"cities", "threads"})
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

hyper::instance sample(std::int64_t kind) {
    rng random(1);
    if (kind == 0) return {"1000 cities", problems::tsp(scattered(1000))};
    if (kind == 1)
        return {"500 items", problems::bin_packing(150, problems::uniform_sizes(500, 20, 100, random))};
    if (kind == 2) return {"50 scenes", problems::random_scenes(50, 20, random)};
    if (kind == 3)
        return {"50 facilities", problems::qap(50, problems::uniform_sizes(2500, 0, 99, random),
                                               problems::uniform_sizes(2500, 0, 99, random))};
    std::vector<std::vector<int>> students(3000, std::vector<int>(4));
    for (auto& own : students)
        for (auto& exam : own) exam = static_cast<int>(random.below(500));
    return {"500 exams", problems::exams(500, 30, students)};
}

template <class Method>
void evaluations(benchmark::State& state) {
    auto const job = sample(state.range(0));
    std::int64_t count = 0;
    for ([[maybe_unused]] auto const iteration : state)
        count +=
            static_cast<std::int64_t>(hyper::solver(Method{}, {.generations = 20, .stop_when_solved = false})
                                          .solve(job)
                                          .spent.evaluations);
    state.SetItemsProcessed(count);
    state.SetLabel(job.name);
}
BENCHMARK(evaluations<hyper::single_point>)->DenseRange(0, 4)->Unit(benchmark::kMillisecond);
BENCHMARK(evaluations<hyper::rule_gp>)->DenseRange(0, 4)->Unit(benchmark::kMillisecond);

} // namespace
