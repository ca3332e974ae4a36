#include <graft/kernel/columns.hpp>

#include <doctest/doctest.h>

#include <cmath>
#include <functional>
#include <map>

using namespace graft;
using kernel::column_op;

namespace {

constexpr std::array tiers{kernel::tier::portable, kernel::tier::avx2, kernel::tier::avx512};

/// Of all sizes and both signs, after the special values.
kernel::column awkward_numbers(std::size_t rows, std::uint64_t seed) {
    rng random(seed);
    kernel::column values{0, -0.F, 1, -1, 1e-40F, 3e38F, -3e38F, HUGE_VALF, -HUGE_VALF, NAN, 88.5F, -100};
    while (values.size() < rows)
        values.push_back(static_cast<float>((2 * random.unit() - 1) * std::pow(10, 8 * random.unit() - 3)));
    values.resize(kernel::padded(rows));
    return values;
}

} // namespace

TEST_CASE("each operation on columns agrees with the C library, and has the same bits on every tier") {
    auto const protect = [](double a, auto f) {
        return std::abs(a) > 1e-30 ? f(std::min(std::abs(a), 1e38)) : 0;
    };
    std::map<column_op, std::function<double(double, double)>> const meanings{
        {column_op::sub, std::minus()},
        {column_op::div, [](double a, double b) { return b == 0 ? 1 : a / b; }},
        {column_op::max, [](double a, double b) { return a > b ? a : b; }},
        {column_op::above, std::greater()},
        {column_op::fill, [](double a, double b) { return std::isnan(a) ? b : a; }},
        {column_op::choose, [](double a, double b) { return a > 0 ? b : 7; }},
        {column_op::sqrt,
         [&](double a, double) { return protect(a, [](double x) { return std::sqrt(x); }); }},
        {column_op::log, [&](double a, double) { return protect(a, [](double x) { return std::log(x); }); }},
        {column_op::exp, [](double a, double) { return std::exp(a > -87 ? std::min(a, 88.0) : -87); }},
        {column_op::sin, [](double a, double) { return std::abs(a) < 1e4 ? std::sin(a) : 0; }},
        {column_op::cos, [](double a, double) { return std::abs(a) < 1e4 ? std::cos(a) : 0; }},
        {column_op::tanh, [](double a, double) { return std::isnan(a) ? -1 : std::tanh(a); }}};
    constexpr std::size_t rows = 2100;
    auto const a = awkward_numbers(rows, 1);
    auto b = awkward_numbers(rows, 2);
    b[0] = b[2] = 5;
    for (auto const& [op, meaning] : meanings) {
        INFO(info(op).name);
        std::array<kernel::column, 3> results{a, a, a};
        for (std::size_t t = 0; t < tiers.size(); ++t) {
            kernel::column_program steps(std::min(tiers[t], kernel::best_tier()));
            steps.output(steps.apply(op, steps.input(a), steps.input(b), steps.constant(7)), results[t]);
            steps.run(rows);
        }
        double const floor =
            op == column_op::exp || op == column_op::sqrt ? 0 : 1; // the others pass through zero
        std::size_t wrong = 0;
        for (std::size_t row = 0; row < rows; ++row) {
            auto const expected = static_cast<float>(meaning(a[row], b[row]));
            auto const got = results[0][row];
            bool const is_near = got == expected || std::abs(got - expected) <=
                                                        4e-7 * std::max<double>(std::abs(expected), floor);
            wrong += (std::isnan(expected) ? std::isnan(got)
                                           : is_near && got == results[1][row] && got == results[2][row])
                         ? 0
                         : 1;
        }
        CHECK(wrong == 0);
        CHECK(results[0].back() == 0);
    }
}

TEST_CASE("a product of columns is accurate over many rows, and the same on every tier") {
    for (std::size_t const rows : {1, 64, 1000, 100'000}) {
        rng random(rows);
        kernel::column a(kernel::padded(rows));
        double expected = 0;
        for (auto& value : std::span(a).first(rows)) {
            value = static_cast<float>(1 + random.unit());
            expected += double{value} * value;
        }
        CHECK(kernel::dot(a, a) == doctest::Approx(expected).epsilon(2e-7));
        for (auto const simd : tiers)
            CHECK(kernel::dot(a, a, std::min(simd, kernel::best_tier())) == kernel::dot(a, a));
    }
}
