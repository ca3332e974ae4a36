#pragma once

#include <graft/real/matrix.hpp>
#include <graft/real/problem.hpp>

#include <numbers>

/// The classic test functions.
namespace graft::problems::functions {

using vector = std::span<double const>;

namespace detail {

/// cos(2 pi turns) - 1, which is exact near whole turns, where the optima are.
inline double wave(double turns) {
    auto const sine = std::sin(std::numbers::pi * (turns - std::rint(turns)));
    return -2 * sine * sine;
}

} // namespace detail

inline double sphere(vector z) { return real::squared_length(z); }

/// With a condition number of a million.
inline double ellipsoid(vector z) {
    auto const ratio = std::pow(1e6, 1 / std::max(static_cast<double>(z.size()) - 1, 1.0));
    double sum = 0;
    for (double weight = 1; auto const v : z) sum += std::exchange(weight, weight * ratio) * v * v;
    return sum;
}

inline double rosenbrock(vector z) {
    double sum = 0;
    for (std::size_t i = 0; i + 1 < z.size(); ++i)
        sum += 100 * std::pow(z[i + 1] - z[i] * z[i], 2) + std::pow(z[i] - 1, 2);
    return sum;
}

inline double rastrigin(vector z) {
    double waves = 0;
    for (auto const v : z) waves += detail::wave(v);
    return sphere(z) - 10 * waves;
}

inline double ackley(vector z) {
    double waves = 0;
    for (auto const v : z) waves += detail::wave(v);
    auto const n = static_cast<double>(z.size());
    return -20 * std::expm1(-0.2 * std::sqrt(sphere(z) / n)) - std::numbers::e * std::expm1(waves / n);
}

inline double griewank(vector z) {
    double product = 1;
    for (std::size_t i = 0; i < z.size(); ++i)
        product *= std::cos(z[i] / std::sqrt(static_cast<double>(i + 1)));
    return sphere(z) / 4000 + (1 - product);
}

/// With a = 0.5, b = 3 and 21 terms.
inline double weierstrass(vector z) {
    double sum = 0;
    for (auto const v : z) {
        auto sine = std::sin(std::numbers::pi * v);
        for (int k = 0; k <= 20; ++k) {
            sum += std::ldexp(sine * sine, 1 - k);
            sine *= 3 - 4 * sine * sine; // of three times the angle
        }
    }
    return sum;
}

/// Its least value is 1.27e-5 for each variable, at 420.9687.
inline double schwefel(vector z) {
    double sum = 0;
    for (auto const v : z) sum += 418.9829 - v * std::sin(std::sqrt(std::abs(v)));
    return sum;
}

struct function {
    std::string_view name;
    double (*value)(vector);
    double bound;   ///< the usual box is from -bound to bound
    double optimum; ///< of each variable
};

inline constexpr std::array all{
    function{"sphere", sphere, 100, 0},           function{"ellipsoid", ellipsoid, 100, 0},
    function{"rosenbrock", rosenbrock, 30, 1},    function{"rastrigin", rastrigin, 5.12, 0},
    function{"ackley", ackley, 32.768, 0},        function{"griewank", griewank, 600, 0},
    function{"weierstrass", weierstrass, 0.5, 0}, function{"schwefel", schwefel, 500, 420.968746}};

/// Null if there is no such function.
inline function const* named(std::string_view name) {
    auto const* const found = std::ranges::find(all, name, &function::name);
    return found == all.end() ? nullptr : found;
}

/// Where a function lies: it is given `rotation * (x - shift)`. Either may be empty.
struct placement {
    real::point shift{};
    std::vector<real::point> rotation{}; ///< by rows
};

/// A task that is solved within 1e-8 of the function's least value.
inline real::any_task task_of(function const& f, std::string name, real::box space, placement where = {}) {
    auto const n = space.size();
    require(n > 1 || f.name != "rosenbrock", "rosenbrock: needs at least 2 variables");
    if (where.shift.empty()) where.shift.resize(n);
    require(where.shift.size() == n, "shift: needs a number for each variable");
    require(where.rotation.empty() || where.rotation.size() == n, "rotation: needs a row for each variable");
    real::matrix columns(where.rotation.size(), n);
    for (std::size_t row = 0; row < where.rotation.size(); ++row) {
        require(where.rotation[row].size() == n, "rotation: needs a column for each variable");
        for (std::size_t column = 0; column < n; ++column) columns[column][row] = where.rotation[row][column];
    }
    auto identity =
        scramble(static_cast<std::uint64_t>(std::bit_cast<std::int64_t>(f.value(real::point(1, 0.25)))));
    for (where.rotation.push_back(where.shift); auto const& row : where.rotation)
        for (auto const v : row) identity = subkey(identity, std::bit_cast<std::uint64_t>(v));

    auto score = [value = f.value, shift = std::move(where.shift), columns = std::move(columns),
                  rotated = where.rotation.size() > 1](real::point const& x, std::span<double> errors) {
        thread_local real::point shifted;
        thread_local real::point turned;
        shifted.resize(x.size());
        std::ranges::transform(x, shift, shifted.begin(), std::minus());
        if (rotated) {
            turned.assign(columns.stride(), 0);
            columns.add_rows(shifted, turned);
        }
        errors[0] = value(vector(rotated ? turned : shifted).first(x.size()));
    };
    auto const least = f.value(real::point(n, f.optimum));
    return {std::move(name),
            std::move(space),
            {.function = std::move(score),
             .target = least + 1e-8,
             .budget = 10'000 * n,
             .threads_from = 5000 / n,
             .identity = identity}};
}

/// The function in its usual box.
inline real::any_task task_of(function const& f, std::size_t variables) {
    return task_of(f, std::string(f.name), real::box(variables, -f.bound, f.bound));
}

} // namespace graft::problems::functions
