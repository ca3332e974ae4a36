#pragma once

#include <graft/problems/multi_objective/true_front.hpp>
#include <graft/real/directions.hpp>

#include <numbers>

namespace graft::detail {

inline void require_dtlz(int number, std::size_t objectives) {
    require(number >= 1 && number <= 7, "DTLZ: the number must be from 1 to 7");
    require(objectives >= 2, "DTLZ: needs at least two objectives");
}

/// The paper's g, which is least on the front.
inline double dtlz_distance(int number, std::span<double const> x) {
    auto const sum_of = [x](auto term) {
        return std::transform_reduce(x.begin(), x.end(), 0.0, std::plus{}, term);
    };
    auto const square = [](double value) { return (value - 0.5) * (value - 0.5); };
    auto const rugged = [&](double value) {
        return 1 + square(value) - std::cos(20 * std::numbers::pi * (value - 0.5));
    };
    if (number == 1 || number == 3) return 100 * sum_of(rugged);
    if (number == 6) return sum_of([](double value) { return std::pow(value, 0.1); });
    return number == 7 ? 1 + 9 * sum_of(std::identity{}) / static_cast<double>(x.size()) : sum_of(square);
}

/// The objectives, from a `position` that has one value fewer.
inline void dtlz_objectives(int number, std::span<double const> position, double distance,
                            std::span<double> errors) {
    if (number == 7) {
        std::ranges::copy(position, errors.begin());
        errors.back() = (1 + distance) * static_cast<double>(errors.size());
        for (double const x : position) errors.back() -= x * (1 + std::sin(3 * std::numbers::pi * x));
        return;
    }
    double rest = (number == 1 ? 0.5 : 1) * (1 + distance);
    for (std::size_t i = 0; i < position.size(); ++i) {
        double x = number == 4 ? std::pow(position[i], 100) : position[i];
        if (number >= 5 && i > 0) x = (0.5 + distance * x) / (1 + distance);
        double const angle = x * std::numbers::pi / 2;
        auto const [taken, left] =
            number == 1 ? std::pair(1 - x, x) : std::pair(std::sin(angle), std::cos(angle));
        errors[position.size() - i] = rest * taken;
        rest *= left;
    }
    errors.front() = rest;
}

/// The plane of DTLZ1, or the sphere of DTLZ2 to 4.
inline std::vector<real::point> dtlz_surface(int number, std::size_t objectives, std::size_t points) {
    auto front = real::reference_directions(objectives, real::divisions_for(objectives, points));
    for (auto& x : front) {
        double const length =
            number == 1 ? 2 : std::sqrt(std::inner_product(x.begin(), x.end(), x.begin(), 0.0));
        for (auto& value : x) value /= length;
    }
    return front;
}

/// The curve of DTLZ5 and 6.
inline std::vector<real::point> dtlz_curve(std::size_t objectives, std::size_t points) {
    std::vector front(points, real::point(objectives));
    real::point position(objectives - 1);
    for (std::size_t i = 0; i < points; ++i) {
        position.front() = spaced_along(std::array{stretch{0, 1}}, i, points);
        dtlz_objectives(5, position, 0, front[i]);
    }
    return front;
}

/// The patches of DTLZ7. A lattice with irrational steps, after Roberts, fills them evenly with any number of
/// points.
inline std::vector<real::point> dtlz_patches(std::size_t objectives, std::size_t points) {
    constexpr std::array stretches{stretch{0, 0.25141183}, stretch{0.63162654, 0.85940085}};
    constexpr std::size_t fineness = 1U << 30U;
    double root = 2;
    for (int i = 0; i < 60; ++i) root = std::pow(1 + root, 1 / static_cast<double>(objectives));
    std::vector front(points, real::point(objectives));
    real::point position(objectives - 1);
    for (std::size_t i = 0; i < points; ++i) {
        double step = fineness;
        for (auto& x : position) {
            step /= root;
            x = spaced_along(stretches, i * static_cast<std::size_t>(step) % fineness, fineness);
        }
        dtlz_objectives(7, position, 1, front[i]);
    }
    return front;
}

} // namespace graft::detail

namespace graft::problems::multi_objective {

/// At most `points` points of the true front; for DTLZ1 to 4, one on each reference direction. For DTLZ5 and
/// 6 it is the usual curve, which above three objectives is only part of the front.
inline std::vector<real::point> dtlz_front(int number, std::size_t objectives = 3,
                                           std::size_t points = graft::detail::usual_front_points) {
    graft::detail::require_dtlz(number, objectives);
    if (points == 0) return {};
    if (number <= 4) return graft::detail::dtlz_surface(number, objectives, points);
    return number == 7 ? graft::detail::dtlz_patches(objectives, points)
                       : graft::detail::dtlz_curve(objectives, points);
}

/// Deb, Thiele, Laumanns and Zitzler's problems. The variables outnumber the objectives by 4 in DTLZ1, by 19
/// in DTLZ7 and by 9 in the others.
inline real::any_task dtlz(int number, std::size_t objectives = 3,
                           std::optional<std::size_t> variables = {}) {
    graft::detail::require_dtlz(number, objectives);
    auto const size = variables.value_or(objectives + (number == 1 ? 4 : number == 7 ? 19 : 9));
    require(size >= objectives, "DTLZ: needs at least as many variables as objectives");
    auto const function = [number](real::point const& x, std::span<double> errors) {
        using namespace graft::detail;
        auto const split = errors.size() - 1;
        dtlz_objectives(number, std::span(x).first(split), dtlz_distance(number, std::span(x).subspan(split)),
                        errors);
    };
    return {
        "dtlz" + number_text(number), real::box(size, 0, 1),
        graft::detail::measured_by_igd(objectives, function, [=] { return dtlz_front(number, objectives); })};
}

} // namespace graft::problems::multi_objective
