#include <graft/real/directions.hpp>
#include <graft/real/indicators.hpp>

#include <doctest/doctest.h>

#include <bit>
#include <set>

using namespace graft;
using doctest::Approx;
using real::point;
using points = std::vector<point>;

namespace {

constexpr double infinite = std::numeric_limits<double>::infinity();
constexpr double failed = std::numeric_limits<double>::quiet_NaN();

/// Whole numbers below `levels`, which tie often; or with no levels, any numbers below 1.
points drawn(std::size_t count, std::size_t size, std::size_t levels, rng& random) {
    points all(count, point(size));
    for (auto& x : all)
        for (auto& value : x) value = levels == 0 ? random.unit() : static_cast<double>(random.below(levels));
    return all;
}

bool no_worse(point const& a, point const& b) { return std::ranges::equal(a, b, std::less_equal{}); }

double by_inclusion_and_exclusion(points const& all, point const& reference) {
    double sum = 0;
    for (unsigned subset = 1; subset < 1U << all.size(); ++subset) {
        double shared = 1;
        for (std::size_t i = 0; i < reference.size(); ++i) {
            double side = infinite;
            for (std::size_t member = 0; member < all.size(); ++member)
                if ((subset >> member & 1U) != 0) side = std::min(side, reference[i] - all[member][i]);
            shared *= std::max(side, 0.0);
        }
        sum += std::popcount(subset) % 2 == 1 ? shared : -shared;
    }
    return sum;
}

double by_counting_cells(points const& all, std::size_t size, double edge) {
    double count = 0;
    for (point cell(size); cell.back() < edge;) {
        count += std::ranges::any_of(all, [&](point const& x) { return no_worse(x, cell); }) ? 1 : 0;
        for (std::size_t i = 0; ++cell[i] == edge && i + 1 < size; ++i) cell[i] = 0;
    }
    return count;
}

} // namespace

TEST_CASE("the hypervolume agrees with inclusion and exclusion") {
    rng random(1);
    for (std::size_t size = 1; size <= 8; ++size)
        for (std::size_t count = 0; count < 30; ++count) {
            auto const all = drawn(count % 10, size, 0, random);
            point const reference(size, 0.95);
            CHECK(real::hypervolume(all, reference) ==
                  Approx(by_inclusion_and_exclusion(all, reference)).epsilon(1e-12));
        }
}

TEST_CASE(
    "the hypervolume counts the cells of a grid, with ties, duplicates and points beyond the reference") {
    rng random(2);
    for (std::size_t size = 2; size <= 6; ++size)
        for (int repeat = 0; repeat < 6; ++repeat) {
            std::size_t const edge = size < 5 ? 6 : 3;
            auto all = drawn(80, size, edge + 1, random);
            std::erase_if(all, [&](point const& x) { // the best would dominate most others
                return 2 * std::reduce(x.begin(), x.end()) < static_cast<double>((edge - 1) * size);
            });
            CHECK(real::hypervolume(all, point(size, static_cast<double>(edge))) ==
                  by_counting_cells(all, size, static_cast<double>(edge)));
        }
}

TEST_CASE("the hypervolume of a large front does not depend on the order of its objectives") {
    auto front = real::reference_directions(5, 6);
    rng random(3);
    for (auto& x : front)
        for (auto& value : x) value += 0.1 * random.unit();
    double const volume = real::hypervolume(front, point(5, 1.1));
    for (auto& x : front) std::ranges::rotate(x, x.begin() + 2);
    CHECK(real::hypervolume(front, point(5, 1.1)) == Approx(volume).epsilon(1e-12));
}

TEST_CASE("the hypervolume of many steps, in any order") {
    points steps;
    for (int i = 0; i < 200; ++i) {
        double const x = i * 37 % 200;
        steps.push_back({x, 199 - x});
    }
    CHECK(real::hypervolume(steps, {200, 200}) == 20100);
    steps.push_back({199, -1e6}); // crowds the others together
    CHECK(real::hypervolume(steps, {200, 200}) == 20100 + 1e6);
    steps.push_back({199, -infinite});
    CHECK(real::hypervolume(steps, {200, 200}) == infinite);
}

TEST_CASE("IGD and coverage agree with a look at every pair") {
    rng random(4);
    for (std::size_t size = 1; size <= 5; ++size)
        for (std::size_t const levels : {0U, 2U, 9U}) {
            auto const a = drawn(70, size, levels, random);
            auto const b = drawn(40, size, levels, random);
            double distances = 0;
            double dominated = 0;
            for (auto const& y : b) {
                double nearest = infinite;
                for (auto const& x : a) nearest = std::min(nearest, real::distance_to({x}, y));
                distances += nearest;
                dominated += std::ranges::any_of(a, [&](auto const& x) { return no_worse(x, y) && x != y; });
            }
            CHECK(real::igd(a, b) == Approx(distances / 40));
            CHECK(real::coverage(a, b) == dominated / 40);
        }
}

TEST_CASE("distance, spread and scaling") {
    CHECK(real::distance_to({{3, 4}, {0, 1}, {failed, 0}}, {0, 0}) == 3);
    CHECK(real::spread({{0, 0}, {6, 8}, {0, failed}}) == 5);
    CHECK(real::spread({{7, 7}}) == 0);
    CHECK(real::scaled({{1, 5, 0}, {4, 7, 1e308}}, {1, 5, -1e308}, {3, 5, 1e308}) ==
          points{{0, 0, 0.5}, {1.5, 2, 1}});
}

TEST_CASE("indicators of empty sets, and of points that are not finite") {
    CHECK(real::hypervolume({{failed, 0}, {0, infinite}, {1, 0}, {0.5, 0.5}}, {1, 1}) == 0.25);
    CHECK(real::hypervolume({{0, -infinite, 0, 0}, {0.5, 0, 0, -1}}, point(4, 1)) == infinite);
    CHECK(real::igd({}, {{0, 0}}) == infinite);
    CHECK(real::igd({{failed, 0}, {infinite, 0}, {0, 2}}, {{0, 0}}) == 2);
    CHECK(real::coverage({}, {{0, 0}}) == 0);
    CHECK(real::coverage({{1, 1}, {failed, 0}}, {{1, failed}, {2, 0}}) == 0.5);
    for (double const figure :
         {real::igd({{0}}, {}), real::coverage({{0}}, {}), real::distance_to({}, {0}), real::spread({})})
        CHECK(std::isnan(figure));
}

TEST_CASE("indicators refuse what does not fit") {
    CHECK_THROWS_AS(real::hypervolume({{0}}, {1, 1}), bad_input);
    CHECK_THROWS_AS(real::hypervolume({}, {}), bad_input);
    CHECK_THROWS_AS(real::hypervolume({{0}}, {infinite}), bad_input);
    CHECK_THROWS_AS(real::igd({{0}}, {{0, 0}}), bad_input);
    CHECK_THROWS_AS(real::coverage({}, {{0}, {0, 0}}), bad_input);
    CHECK_THROWS_AS(real::distance_to({{0}}, {0, 0}), bad_input);
    CHECK_THROWS_AS(real::spread({{0, 0}, {0}}), bad_input);
    CHECK_THROWS_AS(real::scaled({{0}}, {1}, {0}), bad_input);
}

TEST_CASE("reference directions are all the ways to share out the divisions") {
    CHECK(real::reference_directions(2, 2) == points{{1, 0}, {0.5, 0.5}, {0, 1}});
    CHECK(real::reference_directions(4, 0) == points{point(4, 0.25)});
    CHECK(real::reference_directions(1, 7) == points{{1}});
    auto const directions = real::reference_directions(5, 5);
    CHECK(std::set(directions.begin(), directions.end()).size() == 126);
    for (auto const& x : directions) CHECK(std::reduce(x.begin(), x.end()) == Approx(1));
    CHECK(real::divisions_for(3, 100) == 12);
    CHECK(real::divisions_for(5, 126) == 5);
    CHECK(real::divisions_for(5, 125) == 4);
    CHECK(real::divisions_for(2, 100) == 99);
    CHECK(real::divisions_for(5, 4) == 0);
    CHECK_THROWS_AS(real::reference_directions(0, 1), bad_input);
    CHECK_THROWS_AS(real::reference_directions(30, 1000), bad_input);
}
