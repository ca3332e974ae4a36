// Solvers on real vectors, and beside them pagmo's, if it was found (Debian's libpagmo-dev).

#include <graft/problems/functions.hpp>
#include <graft/problems/multi_objective.hpp>
#include <graft/real.hpp>

#include <benchmark/benchmark.h>

#ifdef GRAFT_HAS_PAGMO
#include <pagmo/algorithms/de.hpp>
#include <pagmo/algorithms/nsga2.hpp>
#include <pagmo/population.hpp>
#include <pagmo/problems/dtlz.hpp>
#include <pagmo/problems/zdt.hpp>
#endif

namespace {

using namespace graft;
namespace many = problems::multi_objective;

constexpr unsigned de_generations = 1000;
constexpr unsigned front_generations = 250;

std::size_t argument(benchmark::State const& state, std::size_t i) {
    return static_cast<std::size_t>(state.range(i));
}

/// Evaluations a second on the sphere, at population 100. The argument is the number of variables.
void on_sphere(benchmark::State& state, auto const& make) {
    auto const value = [](real::point const& x) { return problems::functions::sphere(x); };
    task const sphere{"sphere", real::box(argument(state, 0), -100, 100), minimise{value}};
    std::uint64_t evaluations = 0;
    for (std::uint64_t seed = 1; state.KeepRunning(); ++seed)
        evaluations += make(settings{.population = 100, .generations = de_generations + 1, .seed = seed})
                           .solve(sphere)
                           .spent.evaluations;
    state.SetItemsProcessed(static_cast<std::int64_t>(evaluations));
}

/// The arguments are the population and the objectives: ZDT1 for two, and DTLZ2 for more.
real::any_task front_task(benchmark::State const& state) {
    return argument(state, 1) == 2 ? many::zdt(1) : many::dtlz(2, argument(state, 1));
}

/// Generations a second, and the mean IGD of the fronts that `search(seed)` gives.
void on_fronts(benchmark::State& state, auto const& search) {
    std::vector<std::vector<real::point>> fronts;
    while (state.KeepRunning()) fronts.push_back(search(static_cast<unsigned>(fronts.size() + 1)));
    auto const truth = argument(state, 1) == 2 ? many::zdt_front(1) : many::dtlz_front(2, argument(state, 1));
    for (auto const& front : fronts)
        state.counters["IGD"] += real::igd(front, truth) / static_cast<double>(fronts.size());
    state.SetItemsProcessed(state.iterations() * front_generations);
}

void graft_on_fronts(benchmark::State& state, auto const& make) {
    on_fronts(state, [&, job = front_task(state)](unsigned seed) {
        return make(settings{
                        .population = argument(state, 0), .generations = front_generations + 1, .seed = seed})
            .solve(job)
            .front.errors.rows();
    });
}

void de(benchmark::State& state) {
    on_sphere(state, [](settings const& given) { return real::make_de(given); });
}
void shade(benchmark::State& state) {
    on_sphere(state, [](settings const& given) { return real::make_shade(given); });
}
void cmaes(benchmark::State& state) {
    on_sphere(state, [](settings const& given) { return real::make_cmaes(given); });
}
void nsga2(benchmark::State& state) {
    graft_on_fronts(state, [](settings const& given) { return real::make_nsga2(given); });
}
void rvea(benchmark::State& state) {
    graft_on_fronts(state, [](settings const& given) { return real::make_rvea(given); });
}
void lexde(benchmark::State& state) {
    graft_on_fronts(state, [](settings const& given) { return real::make_lexde(given); });
}

void sphere_sizes(benchmark::internal::Benchmark* b) {
    b->Arg(10)->Arg(30)->Arg(100)->Unit(benchmark::kMillisecond);
}
void front_sizes(benchmark::internal::Benchmark* b) {
    b->ArgsProduct({{100, 1000}, {2, 3, 5}})->Unit(benchmark::kMillisecond);
}

#ifdef GRAFT_HAS_PAGMO

struct sphere_for_pagmo {
    std::size_t variables = 1;

    static pagmo::vector_double fitness(pagmo::vector_double const& x) {
        return {problems::functions::sphere(x)};
    }
    std::pair<pagmo::vector_double, pagmo::vector_double> get_bounds() const {
        return {pagmo::vector_double(variables, -100), pagmo::vector_double(variables, 100)};
    }
};

void de_of_pagmo(benchmark::State& state) {
    constexpr unsigned rand_1_bin = 7;
    for (unsigned seed = 1; state.KeepRunning(); ++seed)
        pagmo::de(de_generations, 0.5, 0.9, rand_1_bin, 0, 0, seed)
            .evolve(pagmo::population(sphere_for_pagmo{argument(state, 0)}, 100, seed));
    state.SetItemsProcessed(state.iterations() * 100 * (de_generations + 1));
}

void nsga2_of_pagmo(benchmark::State& state) {
    auto const variables = front_task(state).space.size();
    auto const problem = argument(state, 1) == 2
                             ? pagmo::problem(pagmo::zdt(1, 30))
                             : pagmo::problem(pagmo::dtlz(2, variables, argument(state, 1)));
    on_fronts(state, [&](unsigned seed) {
        pagmo::nsga2 const algorithm(front_generations, 0.9, 20, 1 / static_cast<double>(variables), 20,
                                     seed);
        return algorithm.evolve(pagmo::population(problem, argument(state, 0), seed)).get_f();
    });
}

BENCHMARK(de_of_pagmo)->Apply(sphere_sizes);
#endif
BENCHMARK(de)->Apply(sphere_sizes);
BENCHMARK(shade)->Apply(sphere_sizes);
BENCHMARK(cmaes)->Apply(sphere_sizes);
#ifdef GRAFT_HAS_PAGMO
BENCHMARK(nsga2_of_pagmo)->Apply(front_sizes);
#endif
BENCHMARK(nsga2)->Apply(front_sizes);
BENCHMARK(rvea)->Args({100, 2})->Args({91, 3})->Args({126, 5})->Args({990, 3})->Unit(benchmark::kMillisecond);
BENCHMARK(lexde)->Apply(front_sizes);

} // namespace

BENCHMARK_MAIN();
