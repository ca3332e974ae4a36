#include "solving.hpp"

#include <graft/problems/multi_objective.hpp>

using namespace graft;
using namespace solving;
using real::point;

TEST_CASE("no solver leaves the box or the whole numbers, whatever it imports and however it repairs") {
    using enum real::bounds_repair;
    settings const given{.population = 12, .generations = 25};
    auto all = all_algorithms(given);
    for (auto const how : {clamp, midpoint, reflect, wrap, redraw}) {
        auto const number = number_text(static_cast<int>(how));
        all.insert({{"DE " + number, real::make_de(given, {}, {.weight = 2, .bounds = how})},
                    {"SHADE " + number, real::make_shade(given, {}, {.bounds = how})},
                    {"CMA-ES " + number, real::make_cmaes(given, {}, {.bounds = how})},
                    {"Lex-DE " + number, real::make_lexde(given, {}, {.bounds = how})}});
    }
    for (auto const& space : {real::box({0, -1, 2, -3.5}, {1, 0, 2, 7.5}, {3}), real::box(1, 0.1, 0.3),
                              real::box(2, -1e300, 1e300)})
        for (auto const& [name, how] : all) {
            INFO(name, " in ", space.signature());
            std::size_t outside = 0;
            auto const pull_outwards = [&](point const& x, std::span<double> errors) {
                bool valid = x.size() == space.size();
                for (std::size_t i = 0; valid && i < x.size(); ++i)
                    valid = x[i] >= space.lower()[i] && x[i] <= space.upper()[i];
                for (auto const i : space.integers()) valid = valid && x[i] == std::floor(x[i]);
                outside += valid ? 0 : 1;
                errors[0] = -std::asinh(x.front());
                errors[1] = std::asinh(x.back()) / 2;
            };
            auto solver = solver_of(how, any_transfer(real::naive(0.3)));
            solver.transfer().pieces().merge(std::vector<transfer::piece>{
                {"1e308 -inf nan 4.5 5"}, {"7"}, {""}, {"9 9", "wider", "2*-9:9"}});
            auto const found =
                solver.solve(real::any_task{"outwards", space, {.objectives = 2, .function = pull_outwards}});
            CHECK(outside == 0);
            CHECK(found.spent.transfers > 0);
        }
}

TEST_CASE("DE and CMA-ES solve what each is known to solve") {
    auto const solves = [](real::algorithm const& how, std::string_view name) {
        return solver_of(how).solve(classic(name, 5)).solved;
    };
    settings const given{.population = 30, .evaluations = 15'000};
    CHECK(solves(real::make_jade(given), "rastrigin"));
    CHECK(solves(real::make_shade(given), "rastrigin"));
    CHECK(solves(real::make_cmaes(given), "rosenbrock"));
}

TEST_CASE("CMA-ES learns a rotated ellipsoid of condition 1e6, as DE with small crossovers cannot") {
    std::vector mirror(8, point(8, -0.25)); // Householder's reflection in (1, ..., 1)
    for (std::size_t i = 0; i < 8; ++i) mirror[i][i] += 1;
    auto const job = problems::functions::task_of(*problems::functions::named("ellipsoid"), "rotated",
                                                  real::box(8, -5, 5), {point(8, 1), mirror});
    settings const given{.population = 10, .evaluations = 5000};
    CHECK(solver_of(real::make_cmaes(given)).solve(job).solved);
    CHECK(solver_of(real::make_de(given, {}, {.crossover = 0.1})).solve(job).error > 1);
}

TEST_CASE("SHADE learns low crossover on a separable function, and high on a valley") {
    auto const learned_on = [](std::string_view name) {
        struct spy {
            double* crossover;
            void harvest(harvesting<real::box> const& job) const {
                *crossover = std::get<real::adaptive_de>(job.proposer<real::any_proposer>()->held)
                                 .means()[0]
                                 .crossover;
            }
        };
        double crossover = 0;
        real::make_solver(
            real::make_shade({.population = 30, .generations = 150}, {}, {.memory = 1, .rate = 0.2}),
            spy{&crossover})
            .solve(classic(name, 10));
        return crossover;
    };
    CHECK(learned_on("rastrigin") < 0.35);
    CHECK(learned_on("rosenbrock") > 0.65);
}

TEST_CASE("solvers find the optimum of a knapsack of integers under a constraint, as enumeration has it") {
    auto const loss = [](point const& x) { return -(8 * x[0] + 11 * x[1] + 6 * x[2]); };
    auto const excess = [](point const& x) { return 5 * x[0] + 7 * x[1] + 4 * x[2] - 38; };
    double least = 0;
    for (int i = 0; i < 1000; ++i)
        if (point const x{std::floor(i / 100.0), std::floor(i % 100 / 10.0), i % 10 * 1.0}; excess(x) <= 0)
            least = std::min(least, loss(x));
    real::box const space(point(3, 0), point(3, 9), {0, 1, 2});
    real::any_problem const knapsack{.function =
                                         [&](point const& x, std::span<double> errors) {
                                             errors[0] = excess(x) > 0 ? infeasible(excess(x)) : loss(x);
                                         },
                                     .target = least};
    auto all = all_algorithms({.population = 30, .evaluations = 6000});
    all.erase("RVEA"); // it needs two objectives
    for (auto const& [name, how] : all) {
        INFO(name);
        CHECK(solver_of(how).solve(real::any_task{"knapsack", space, knapsack}).error == least);
    }
    auto const found = real::make_de({.population = 30, .generations = 100})
                           .solve(task{"knapsack", space, subject_to{minimise{loss}, excess}});
    CHECK(found.error == least);
}

TEST_CASE("where nothing is feasible, a result says so, and has the least violation") {
    real::any_problem const impossible{.objectives = 2,
                                       .function = [](point const& x, std::span<double> errors) {
                                           std::ranges::fill(errors, infeasible(1 + std::abs(x[0])));
                                       }};
    for (auto const& [name, how] : all_algorithms({.population = 20, .generations = 30})) {
        INFO(name);
        auto const found =
            solver_of(how).solve(real::any_task{"impossible", real::box(1, -1, 1), impossible});
        CHECK_FALSE(found.feasible());
        CHECK(violation_of(found.errors[0]) < 1.01);
    }
}

TEST_CASE("Lex-DE returns exactly the non-dominated set of all that it evaluated") {
    auto job = problems::multi_objective::dtlz(2, 3);
    std::vector<point> seen;
    job.problem.function = [&, inner = job.problem.function](point const& x, std::span<double> errors) {
        inner(x, errors);
        seen.emplace_back(errors.begin(), errors.end());
    };
    auto const found = solver_of(real::make_lexde({.population = 20, .generations = 20})).solve(job);
    std::set<point> front;
    for (auto const& f : seen)
        if (std::ranges::none_of(
                seen, [&](point const& g) { return g != f && std::ranges::equal(g, f, std::less_equal()); }))
            front.insert(f);
    auto const rows = found.front.errors.rows();
    CHECK(std::multiset(rows.begin(), rows.end()) == std::multiset(front.begin(), front.end()));
    CHECK(front.size() > 20);
    point errors(3);
    job.problem.function(found.front.genomes.back(), errors);
    CHECK(errors == rows.back());
}

#ifndef GRAFT_SANITIZED
TEST_CASE("NSGA-II and RVEA reach the IGD of pagmo 2.18 and pymoo 0.6 in 250 generations") {
    namespace many = problems::multi_objective;
    struct row {
        std::size_t objectives, directions;
        double pagmo_nsga2, pymoo_rvea;
    };
    for (auto const& [objectives, directions, nsga2, rvea] :
         {row{2, 100, 0.0049, 0.018}, {3, 91, 0.071, 0.055}, {5, 126, 0.385, 0.195}}) {
        auto const job = objectives == 2 ? many::zdt(1) : many::dtlz(2, objectives);
        auto const truth = objectives == 2 ? many::zdt_front(1) : many::dtlz_front(2, objectives);
        auto const igd_of = [&](real::algorithm const& how) {
            return real::igd(solver_of(how).solve(job).front.errors.rows(), truth);
        };
        point sums(2);
        for (std::uint64_t seed = 1; seed <= 10; ++seed) {
            sums[0] += igd_of(real::make_nsga2({.population = 100, .generations = 251, .seed = seed}));
            sums[1] += igd_of(real::make_rvea({.population = directions, .generations = 251, .seed = seed}));
        }
        INFO(objectives, " objectives");
        CHECK(sums[0] / 10 < 1.1 * nsga2); // single runs differ by up to 12%
        CHECK(sums[1] / 10 < 1.1 * rvea);
    }
}
#endif

TEST_CASE("each solver gives one result on any threads, and resumed after every generation") {
    auto job = problems::multi_objective::zdt(3, 5);
    job.problem.threads_from = 0;
    auto const made = [&](std::string const& name, std::size_t threads) {
        any_transfer policy(real::nearest_sources{});
        policy.pieces().merge(
            std::vector<transfer::piece>{{"0.1 0 0 0 0"}, {"0.2 0.1 0 0 0"}, {"0.9 0.1"}, {"1 1 1 1 1"}});
        return solver_of(all_algorithms({.population = 14, .generations = 12, .threads = threads}).at(name),
                         policy);
    };
    for (auto const& entry : all_algorithms({})) {
        INFO(entry.first);
        auto const unbroken = made(entry.first, 1).solve(job);
        CHECK(unbroken.spent.transfers > 0);
        for (std::string saved;;) {
            auto solver = made(entry.first, 3);
            auto running = solver.start(job);
            if (!saved.empty()) running.load(saved);
            running.step();
            saved = running.save();
            if (!running.done()) continue;
            auto const found = running.finish();
            CHECK(found.best == unbroken.best);
            CHECK(found.front.genomes == unbroken.front.genomes);
            break;
        }
    }
}
