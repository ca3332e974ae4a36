#include "solving.hpp"

#include <graft/problems/many_sources.hpp>
#include <graft/transfer/learned_parameters.hpp>

using namespace graft;
using namespace solving;
using real::point;

namespace {

/// A bowl whose bottom is at 0.7 of each range.
real::any_task bowl(std::string name, std::size_t variables, double bound) {
    auto job =
        problems::functions::task_of(*problems::functions::named("sphere"), std::move(name),
                                     real::box(variables, -bound, bound), {point(variables, 0.4 * bound)});
    job.problem.target.reset();
    return job;
}

} // namespace

TEST_CASE("a point keeps its place in each range when it changes boxes") {
    real::box const from({0, 0, -4, 5}, {10, 10, 4, 5});
    point x{1, 10, 2, 5};
    real::box({-1, 0, 0}, {1, 10, 100}).adapt(x, from.signature());
    CHECK(x == point{-0.8, 10, 75});
    point part{2, 5};
    real::box(6, 0, 8).adapt(part, from.signature(), 2);
    CHECK(part == point{6, 5});
}

TEST_CASE("every policy helps every solver with a task of other bounds and one more variable") {
    std::map<std::string, any_transfer> const policies{
        {"nearest", any_transfer(real::nearest_sources())},
        {"naive", any_transfer(real::naive())},
        {"multi-population", any_transfer(real::multi_population())},
        {"distributions", any_transfer(real::distributions())},
        {"adaptive", any_transfer(real::adaptive_archive())}};
    auto const target = bowl("target", 21, 100);
    for (auto const& [policy_name, policy] : policies) {
        auto teacher = solver_of(real::make_cmaes({.population = 12, .generations = 120}), policy);
        teacher.solve(bowl("source", 20, 1));
        auto learners = all_algorithms({.population = 20, .generations = 8});
        learners.insert_or_assign(
            "MFEA", real::make_mfea({.population = 20, .generations = 8}, 2, {.mating_probability = 1}));
        learners.erase("RVEA"); // it needs two objectives
        for (auto const& [name, how] : learners) {
            INFO(name, " with ", policy_name);
            CHECK(solver_of(how, teacher.transfer()).solve(target).error <
                  0.7 * solver_of(how).solve(target).error);
        }
    }
}

TEST_CASE("side by side, a smooth task leads a rugged one to their common optimum") {
    auto const placed = [](std::string_view name) {
        return problems::functions::task_of(*problems::functions::named(name), std::string(name),
                                            real::box(15, -50, 50), {point(15, 20)});
    };
    auto const smooth = placed("sphere");
    auto const rugged = placed("rastrigin");
    auto const error_with = [&](real::algorithm const& how, any_transfer const& policy) {
        auto solver = solver_of(how, policy);
        auto group = side_by_side<real::box>(solver);
        group.add(smooth);
        group.add(rugged);
        return group.solve()[1].error;
    };
    settings const given{.population = 24, .generations = 200, .stop_when_solved = false};
    any_transfer const none(real::nearest_sources(0));
    CHECK(error_with(real::make_shade(given), any_transfer(real::multi_population())) <
          0.1 * error_with(real::make_shade(given), none));
    CHECK(error_with(real::make_cmaes(given), any_transfer(real::nearest_sources())) <
          0.1 * error_with(real::make_cmaes(given), none));
}

TEST_CASE("the default finds the similar sources among many, and spends little where there are none") {
    auto const run_after = [](double similar_share, double rate) {
        problems::many_sources const tasks{.sources = 300, .similar_share = similar_share, .variables = 20};
        auto solver = solver_of(real::make_shade({.population = 30, .generations = 25}),
                                any_transfer(real::nearest_sources(rate)));
        rng random(1);
        for (std::size_t i = 0; i < tasks.sources; ++i) {
            auto x = real::box(20, 0, 1).create(random);
            for (std::size_t k = 0; tasks.is_similar(i) && k < x.size(); ++k)
                x[k] = tasks.target_optimum()[k] + 0.1 * (x[k] - 0.5);
            solver.transfer().pieces().add({real::box::print(x), number_text(i), "20*0:1"});
        }
        return solver.solve(tasks.target());
    };
    CHECK(run_after(0.02, 0.3).error < 0.1 * run_after(0.02, 0).error);
    auto const unhelped = run_after(0, 0.3).spent;
    CHECK(unhelped.transfers > 0);
    CHECK(unhelped.transfers < unhelped.evaluations / 10);
}

TEST_CASE("CMA-ES that inherits a covariance is quicker on the same shape in another place") {
    auto const shifted = [](double shift) {
        return problems::functions::task_of(*problems::functions::named("ellipsoid"), number_text(shift),
                                            real::box(12, -5, 5), {point(12, shift)});
    };
    std::array<std::uint64_t, 2> spent{};
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        auto solver =
            real::make_cmaes({.population = 12, .seed = seed}, transfer::learned_parameters<real::cmaes>());
        spent[0] += solver.solve(shifted(2)).spent.evaluations;
        spent[1] += solver.solve(shifted(-2)).spent.evaluations;
    }
    CHECK(10 * spent[1] < 9 * spent[0]);
}

TEST_CASE("a mirrored distribution draws mirrored points") {
    real::box const space(3, -1, 1);
    real::search_distribution skewed({0, 0, 0}, 0.1);
    std::vector<point> const points{{0.3, 0.2, -0.3}, {0.1, 0.2, -0.1}, {0, 0.1, 0}, {0.1, 0, 0}};
    for (int i = 0; i < 5; ++i)
        REQUIRE(skewed.learn(space, points, std::vector<std::size_t>{0, 1, 2, 3}, point(4, NAN)));
    auto const covariance_of = [&](std::size_t other) {
        rng random(1);
        double sum = 0;
        point x;
        for (int i = 0; i < 4000; ++i) {
            skewed.sample(space, random, x);
            sum += (x[1] - skewed.mean[1]) * (x[other] - skewed.mean[other]);
        }
        return sum;
    };
    point const before{covariance_of(0), covariance_of(1), covariance_of(2)};
    auto const mean = skewed.mean[1];
    skewed.mirror(1, 1);
    CHECK(skewed.mean[1] == doctest::Approx(2 - mean));
    for (std::size_t i = 0; i < 3; ++i)
        CHECK(covariance_of(i) / before[i] == doctest::Approx(i == 1 ? 1 : -1).epsilon(0.2));
}

TEST_CASE("a similar source's optimum is near the target's, and the share of them is as asked") {
    problems::many_sources const tasks{
        .sources = 200, .similar_share = 0.05, .similarity = 1, .variables = 4};
    std::size_t sharing = 0;
    for (std::size_t i = 0; i < tasks.sources; ++i) {
        auto const source = tasks.source(i);
        auto x = tasks.target_optimum();
        source.space.adapt(x, "4*0:1");
        point errors(1);
        source.problem.function(x, errors);
        CHECK(source.problem.solved(errors) == tasks.is_similar(i));
        sharing += tasks.is_similar(i) ? 1 : 0;
    }
    CHECK(sharing == 10);
}
