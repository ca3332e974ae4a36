#include <graft/real.hpp>

#include <doctest/doctest.h>

using namespace graft;
using real::point;

TEST_CASE("no point leaves the box, with the optimum outside it and imports from a wider one") {
    bool inside = true;
    auto const objective = [&](point const& x) {
        inside = inside && x.size() == 3 && x[0] >= 0 && x[0] <= 1 && x[1] >= -1 && x[1] <= 0 && x[2] == 2;
        return std::abs(x[0] - 9) + std::abs(x[1] + 9);
    };
    auto de = real::make_de({.generations = 60}, transfer::naive<point>(0.3));
    de.transfer().pieces.merge(
        std::vector<transfer::piece>{{"1e300 -inf nan 4 5"}, {"7"}, {""}, {"no numbers"}});
    auto const found = de.solve(task{"corner", real::box({0, -1, 2}, {1, 0, 2}), minimise{objective}});
    CHECK(inside);
    CHECK(found.spent.transfers > 0);
    CHECK(found.best == point{1, -1, 2});
}

TEST_CASE("DE finds the minimum of Rosenbrock's function, and negative values do not stop it") {
    auto const rosenbrock = [](point const& x) {
        return 100 * std::pow(x[1] - x[0] * x[0], 2) + std::pow(1 - x[0], 2) - 5;
    };
    auto const found = real::make_de({.population = 40})
                           .solve(task{"rosenbrock", real::box(2, -2, 2), minimise{rosenbrock}});
    CHECK(found.spent.generations == 300);
    CHECK(found.best[0] == doctest::Approx(1));
    CHECK(found.best[1] == doctest::Approx(1));
}

TEST_CASE("impossible bounds and populations are refused") {
    CHECK_THROWS_AS(real::box(2, 1, 0), bad_input);
    CHECK_THROWS_AS(real::box(0, 0, 1), bad_input);
    CHECK_THROWS_AS(real::box(1, 0, std::numeric_limits<double>::infinity()), bad_input);
    task const flat{"flat", real::box(1, 0, 1), minimise{[](point const&) { return 1.0; }}};
    CHECK_THROWS_AS(real::make_de({.population = 3}).solve(flat), bad_input);
    CHECK(real::make_de({.population = 4, .generations = 5}).solve(flat).error == 1);
}
