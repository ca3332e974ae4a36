#pragma once

#include <graft/core/constraints.hpp>
#include <graft/hyper/attempt.hpp>
#include <graft/hyper/choices.hpp>

/// Hyper-heuristics search among the heuristics of a domain, and know nothing else about it.
namespace graft::hyper {

/// What the numbers mean is up to the domain: an order, a bin for each item, a period for each exam.
using solution = std::vector<int>;

struct score {
    double cost = 0;
    double violations = 0; ///< of hard constraints

    bool feasible() const { return violations == 0; }
    /// Ranks feasible solutions by cost, and the others behind them by violations.
    double error() const { return feasible() ? cost : infeasible(violations); }
    auto state() { return std::tie(cost, violations); }
};

inline score checked(score const& worth) {
    require(std::abs(worth.cost) < 1e150 && worth.violations >= 0,
            "domain: a cost must be finite, and violations must not be negative");
    return worth;
}

/// A construction heuristic: each step takes the choice for which this formula of the features is highest.
struct rule {
    std::string_view name, formula;
};

/// A perturbation heuristic.
template <class Domain, class State>
struct move {
    std::string_view name;
    void (Domain::*apply)(State&, attempt&) const;
};

template <class Domain, class State>
move(char const*, void (Domain::*)(State&, attempt&) const) -> move<Domain, State>;

namespace detail {

template <class Domain>
auto begin_building([[maybe_unused]] Domain const& rules) {
    if constexpr (graft::detail::has_begin_building<Domain>)
        return rules.begin_building();
    else
        return solution();
}

template <class Domain>
auto begin_moving([[maybe_unused]] Domain const& rules, solution const& from) {
    if constexpr (graft::detail::has_begin_moving<Domain>)
        return rules.begin_moving(from);
    else
        return from;
}

} // namespace detail

/// One instance of a problem, with its heuristics. A construction starts from an empty solution, and `take`s
/// one of the choices that `list` adds until there are none. Optional members:
/// - `moves`, an array of `move`, without which it can only be constructed;
/// - `begin_building()` and `begin_moving(solution)`, which return types derived from `solution`, with
/// tables;
/// - `bound()`, a cost that no solution is below;
/// - `breaks_ties`: costs are whole, and `score_of` adds a fraction that guides the search.
template <class D>
concept domain =
    requires(D const& d, solution const& whole, choices& next, decltype(detail::begin_building(d)) part) {
        { d.score_of(whole) } -> std::same_as<score>;
        { D::features[0] } -> std::convertible_to<std::string_view>;
        { D::rules[0] } -> std::convertible_to<rule>;
        d.list(std::as_const(part), next);
        d.take(part, 0);
    };

/// For a domain's `fingerprint`, of numbers and of ranges of them.
std::uint64_t hash_of(auto const&... parts) {
    std::uint64_t sum = 0;
    auto const add = [&]<class Part>(Part const& part) {
        if constexpr (std::is_arithmetic_v<Part>)
            sum = subkey(sum, std::bit_cast<std::uint64_t>(static_cast<double>(part)));
        else
            for (auto const& element : part) sum = subkey(sum, hash_of(element));
    };
    (add(parts), ...);
    return sum;
}

/// Throws `bad_input` unless the solution has each of 0 to `size` - 1 once.
inline void require_permutation(solution const& order, std::size_t size) {
    require(order.size() == size, "the solution has the wrong number of elements");
    std::vector<std::uint8_t> seen(size);
    for (auto const element : order)
        require(static_cast<std::size_t>(element) < size && seen[element]++ == 0,
                "the solution is no permutation");
}

} // namespace graft::hyper
