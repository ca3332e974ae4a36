#pragma once

#include <graft/problems/multi_objective/true_front.hpp>

#include <numbers>

namespace graft::detail {

inline void require_zdt(int number) {
    require(number >= 1 && number <= 6 && number != 5, "ZDT: the number must be 1, 2, 3, 4 or 6");
}

/// The paper's g, which is 1 on the front.
inline double zdt_distance(int number, std::span<double const> x) {
    auto const count = static_cast<double>(x.size());
    if (number == 4) {
        double sum = 1 + 10 * count;
        for (double const value : x) sum += value * value - 10 * std::cos(4 * std::numbers::pi * value);
        return sum;
    }
    double const mean = std::reduce(x.begin(), x.end()) / count;
    return 1 + 9 * (number == 6 ? std::sqrt(std::sqrt(mean)) : mean);
}

inline double zdt_first(int number, double x) {
    return number == 6 ? 1 - std::exp(-4 * x) * std::pow(std::sin(6 * std::numbers::pi * x), 6) : x;
}

inline double zdt_second(int number, double first, double distance) {
    double const ratio = first / distance;
    if (number == 2 || number == 6) return distance * (1 - ratio * ratio);
    double const ripple = number == 3 ? ratio * std::sin(10 * std::numbers::pi * first) : 0;
    return distance * (1 - std::sqrt(ratio) - ripple);
}

/// The values that the first objective takes on the front.
inline std::vector<stretch> zdt_stretches(int number) {
    if (number != 3) return {{number == 6 ? 0.28077532 : 0, 1}};
    return {{0, 0.08300153},
            {0.18222873, 0.25776236},
            {0.40931368, 0.45388210},
            {0.61839680, 0.65251170},
            {0.82333180, 0.85183286}};
}

} // namespace graft::detail

namespace graft::problems::multi_objective {

/// Points of the true front, evenly spaced in the first objective.
inline std::vector<real::point> zdt_front(int number,
                                          std::size_t points = graft::detail::usual_front_points) {
    graft::detail::require_zdt(number);
    auto const stretches = graft::detail::zdt_stretches(number);
    std::vector<real::point> front(points);
    for (std::size_t i = 0; i < points; ++i) {
        double const first = graft::detail::spaced_along(stretches, i, points);
        front[i] = {first, graft::detail::zdt_second(number, first, 1)};
    }
    return front;
}

/// Zitzler, Deb and Thiele's problems of two objectives. ZDT1 to 3 have 30 variables, and ZDT4 and 6 have 10.
inline real::any_task zdt(int number, std::optional<std::size_t> variables = {}) {
    graft::detail::require_zdt(number);
    auto const size = variables.value_or(number <= 3 ? 30 : 10);
    require(size >= 2, "ZDT: needs at least two variables");
    real::point lower(size, number == 4 ? -5 : 0);
    real::point upper(size, number == 4 ? 5 : 1);
    lower.front() = 0;
    upper.front() = 1;
    auto const function = [number](real::point const& x, std::span<double> errors) {
        using namespace graft::detail;
        errors[0] = zdt_first(number, x[0]);
        errors[1] = zdt_second(number, errors[0], zdt_distance(number, std::span(x).subspan(1)));
    };
    return {"zdt" + number_text(number), real::box(std::move(lower), std::move(upper)),
            graft::detail::measured_by_igd(2, function, [number] { return zdt_front(number); })};
}

} // namespace graft::problems::multi_objective
