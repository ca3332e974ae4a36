#include <graft/real.hpp>

#include <doctest/doctest.h>

using namespace graft;
using real::point;

namespace {

/// The Kolmogorov-Smirnov statistic, times the root of the count: above 1.95 once in a thousand.
double misfit(auto const& draw, auto const& distribution) {
    point sample(4000);
    std::ranges::generate(sample, draw);
    std::ranges::sort(sample);
    auto const count = static_cast<double>(sample.size());
    double widest = 0;
    for (double below = 0; auto const value : sample)
        widest = std::max(widest, std::abs(distribution(value) - ++below / count));
    return widest * std::sqrt(count);
}

} // namespace

TEST_CASE("each bounds repair puts a stray variable where its name says") {
    using enum real::bounds_repair;
    real::box const space(4, 0, 8);
    rng random(1);
    auto const repaired = [&](real::bounds_repair how) {
        point x{-2, 3, 9, 22};
        real::repair(how, x, point(4, 4), space, random);
        space.repair(x);
        return x;
    };
    CHECK(repaired(clamp) == point{0, 3, 8, 8});
    CHECK(repaired(midpoint) == point{2, 3, 6, 6});
    CHECK(repaired(reflect) == point{2, 3, 7, 6});
    CHECK(repaired(wrap) == point{6, 3, 1, 6});
    CHECK(misfit([&] { return repaired(redraw)[3]; }, [](double v) { return v / 8; }) < 1.95);
}

TEST_CASE("polynomial mutation has Deb's distribution, cut at the bounds") {
    real::box const space(1, 0, 1);
    rng random(1);
    auto const draw = [&] {
        point x{0.2};
        real::polynomial_mutation{.index = 3}.mutate(x, space, random);
        return x[0];
    };
    auto const beyond = [](double step, double room) {
        return (std::pow(1 - step, 4) - std::pow(1 - room, 4)) / (1 - std::pow(1 - room, 4)) / 2;
    };
    CHECK(misfit(draw, [&](double v) { return v < 0.2 ? beyond(0.2 - v, 0.2) : 1 - beyond(v - 0.2, 0.8); }) <
          1.95);
}

TEST_CASE("simulated binary crossover has Deb's distribution of spreads") {
    real::box const space(1, -1e6, 1e6);
    rng random(1);
    auto const draw = [&] {
        point x{1};
        while (x[0] == 1) real::simulated_binary_crossover{.index = 2}.cross(x, {-1}, space, random);
        return std::abs(x[0]);
    };
    CHECK(misfit(draw, [](double spread) {
              return spread < 1 ? std::pow(spread, 3) / 2 : 1 - std::pow(spread, -3) / 2;
          }) < 1.95);
}

TEST_CASE("mutation and crossover give valid points from on, beyond and between equal bounds") {
    real::box const space({0, 2, -1}, {1, 2, 4}, {2});
    rng random(1);
    for (double const start : {-5.0, 0.0, 1.0, 2.0, 1e308, std::nan("")})
        for (int i = 0; i < 50; ++i) {
            point x(3, start);
            real::polynomial_mutation{.rate = 1}.mutate(x, space, random);
            REQUIRE(space.encloses(x));
            real::simulated_binary_crossover{.index = 0}.cross(x, i % 2 == 0 ? space.lower() : space.upper(),
                                                               space, random);
            REQUIRE(space.encloses(x));
            REQUIRE(x[2] == std::floor(x[2]));
        }
}

TEST_CASE("the differential step follows its formula, crosses at its rate, and is the same on every tier") {
    for (std::size_t size = 1; size <= 13; ++size) {
        rng random(size);
        real::box const space(size, -1, 1);
        std::array<point, 4> from;
        for (auto& x : from) x = space.create(random);
        real::detail::differential_step const step{
            from[0].data(), from[1].data(), from[2].data(), from[3].data(), 0.5, 0.3};
        double crossed = 0;
        for (std::uint64_t seed = 0; seed < 300; ++seed) {
            auto const child_on = [&](kernel::tier simd) {
                rng stream(seed);
                point child;
                real::detail::take(step, size, stream, child, std::min(simd, kernel::best_tier()));
                return child;
            };
            auto const child = child_on(kernel::tier::portable);
            REQUIRE(child == child_on(kernel::tier::avx2));
            REQUIRE(child == child_on(kernel::tier::avx512));
            REQUIRE(child != from[3]);
            for (std::size_t i = 0; i < size; ++i) {
                if (child[i] == from[3][i]) continue;
                REQUIRE(child[i] == from[0][i] + 0.5 * (from[1][i] - from[2][i]));
                ++crossed;
            }
        }
        CHECK(crossed / 300 == doctest::Approx(1 + 0.3 * static_cast<double>(size - 1)).epsilon(0.06));
    }
}

TEST_CASE("sums of rows have the same bits on every tier") {
    rng random(1);
    auto const rows = real::box(7 * 72, -1, 1).create(random);
    auto const weights = real::box(7, -1, 1).create(random);
    for (std::size_t size = 8; size <= 72; size += 8) {
        std::set<point> sums;
        for (auto const simd : {kernel::tier::portable, kernel::tier::avx2, kernel::tier::avx512}) {
            point sum(size, 1);
            kernel::add_rows(sum.data(), size, weights.data(), 7, rows.data(), 72,
                             std::min(simd, kernel::best_tier()));
            sums.insert(sum);
        }
        REQUIRE(sums.size() == 1);
        for (std::size_t i = 0; i < size; ++i) {
            double expected = 1;
            for (std::size_t k = 0; k < 7; ++k) expected += weights[k] * rows[72 * k + i];
            CHECK((*sums.begin())[i] == doctest::Approx(expected).epsilon(1e-14));
        }
    }
}

TEST_CASE("three others are distinct, and every such triple is drawn") {
    rng random(1);
    std::set<std::array<std::size_t, 3>> drawn;
    for (int i = 0; i < 1000; ++i) drawn.insert(real::detail::three_others(2, 5, random));
    CHECK(drawn.size() == 4 * 3 * 2);
    for (auto const& [a, b, c] : drawn) CHECK(std::set<std::size_t>{a, b, c, 2, 5}.size() == 5);
}
