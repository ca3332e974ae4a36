#include "samples.hpp"

#include <support/scratch_file.hpp>

#include <graft/tour.hpp>

using namespace graft;

TEST_CASE("the GA finds the shortest route, as brute force does") {
    rng random(1);
    for (std::size_t count = 1; count <= 7; ++count)
        for (auto const& map : {samples::scattered(count, random), samples::one_way(count, random)}) {
            auto const job = tour::make_task("small", map);
            auto const found = tour::make_solver({.population = 8}, tour::automatic()).solve(job);
            CHECK(found.error == samples::least_over_orders({"small", problems::tsp(map)}));
        }
}

TEST_CASE(
    "alternating cycles turn one parent into the other, and each child is a route of the stated length") {
    rng random(2);
    for (int round = 0; round < 40; ++round) {
        auto const job = tour::make_task("t", round % 2 == 0 ? samples::scattered(30, random)
                                                             : samples::one_way(30, random));
        auto const& map = job.space.map();
        auto const a = job.space.create(random);
        auto b = job.space.create(random);
        trials budget;
        tour::descend(map, b, random, budget);
        tour::detail::links first, second;
        tour::detail::link(a, first);
        tour::detail::link(b, second);
        tour::detail::alternating_cycles cycles;
        cycles.find(first, second, map.symmetric(), SIZE_MAX, random);
        tour::detail::offspring child;
        child.inherit(map, a, first);
        for (std::size_t i = 0; i <= cycles.size(); ++i, child.revert()) {
            for (std::size_t j = 0; j < cycles.size(); ++j)
                if (i == j || i == cycles.size()) child.apply(cycles[j]);
            bool const is_shorter = child.join_subtours(budget);
            if (i == cycles.size()) CHECK(child.growth() == map.length_of(b) - map.length_of(a));
            if (!is_shorter) continue;
            tour::route order;
            for (int end = 0; order.size() < a.size(); end = child.ends()[end ^ 1]) order.push_back(end / 2);
            CHECK_NOTHROW(hyper::require_permutation(order, a.size()));
            CHECK(map.length_of(order) == map.length_of(a) + child.growth());
        }
    }
}

TEST_CASE("a route maps to shared cities, to the nearest, and the shorter way round") {
    auto const square =
        tour::make_task("square", tour::cities({{0, 0}, {100, 100}, {0, 100}, {100, 0}, {50, -10}})).space;
    CHECK(square.parse("7@0,0 8@0,100 9@555,5 1@100,100 2@100,0") == tour::route{0, 2, 1, 3, 4});
    CHECK(square.parse("1@-7,-7 2@-5,-5 3@-5,-7 4@-7,-5") == tour::route{0, 4, 1, 3, 2});
    CHECK(square.parse(square.print({4, 3, 2, 1, 0})) == tour::route{4, 3, 2, 1, 0});
    auto const circle = tour::make_task("circle", tour::cities(3, {0, 1, 9, 9, 0, 1, 1, 9, 0})).space;
    CHECK(circle.parse("3@0,0 9 2 1 2") == tour::route{0, 1, 2});
    CHECK_THROWS_AS(circle.parse("swap kempe"), bad_input);
}

TEST_CASE("routes are the same on any threads and after a resume, through restarts and within the budget") {
    rng random(3);
    auto const job = tour::make_task("t", samples::scattered(25, random));
    auto plain =
        tour::make_solver({.population = 6, .evaluations = 25'000}, tour::automatic(), {.patience = 2});
    auto threaded = tour::make_solver({.population = 6, .evaluations = 25'000, .threads = 2},
                                      tour::automatic(), {.patience = 2});
    auto whole = plain.start(job);
    auto resumed = threaded.start(job);
    for (int i = 0; i < 3; ++i) whole.step();
    resumed.load(whole.save());
    for (auto* const running : {&whole, &resumed})
        while (!running->done()) running->step();
    CHECK(whole.save() == resumed.save());
    CHECK(whole.now().spent.evaluations <= 25'000);
    CHECK(whole.now().spent.evaluations > 25'000 - 6);
}
