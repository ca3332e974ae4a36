#pragma once

#include <graft/problems/synthesis.hpp>

/// Tasks for tuning, so that the thesis's can be kept for reporting: three simple ones, four that combine
/// them, and a family that has nothing to teach any of those.
namespace graft::problems::synthesis {
namespace detail {

inline integer range_of(integer a, integer b, integer c) { return std::max({a, b, c}) - std::min({a, b, c}); }
inline value verdict(bool passes) { return passes ? U"pass"s : U"fail"s; }

/// A task on three ints, or on the lengths of three strings.
inline push::specification task_on_three(std::string name, type input, type answer, std::uint64_t seed,
                                         std::function<value(integer, integer, integer)> const& function) {
    bool const strings = input == type::string;
    auto task = thesis_task(std::move(name), {input}, answer, 200);
    task.random_constants = {push::random_int(-100, 100)};
    auto const number = strings ? length_in : int_in;
    case_maker make(task, seed,
                    [&](row const& in) { return function(number(in, 0), number(in, 1), number(in, 2)); });
    make.draw(100, 1000, strings ? three_strings : three_ints);
    return task;
}

inline value printed_range(integer a, integer b, integer c) { return digits(range_of(a, b, c)); }
inline value last_is_greatest(integer a, integer b, integer c) { return c > a && c > b; }

inline push::specification verdict_task(std::string name) {
    auto task = thesis_task(std::move(name), {type::string}, type::printed, 300);
    task.constants.emplace(row{verdict(true), verdict(false)});
    task.random_constants = {push::random_int(0, 1000)};
    return task;
}

/// Prints "pass" if two marks, which `input` makes of numbers, add up to `needed`.
inline push::specification marks_task(std::string name, integer needed, std::uint64_t seed,
                                      value (*input)(rng&, integer),
                                      integer (*mark)(row const&, std::size_t)) {
    auto task = verdict_task(std::move(name));
    case_maker make(task, seed, [=](row const& in) { return verdict(mark(in, 0) + mark(in, 1) >= needed); });
    for (auto const sum : with_runs({}, {needed - 5, needed - 5}, 10)) {
        auto const first = make.random.between(0, sum);
        make.train({input(make.random, first), input(make.random, sum - first)});
    }
    make.draw(80, 1000,
              [=](rng& r) { return row{input(r, r.between(0, needed)), input(r, r.between(0, needed))}; });
    return task;
}

} // namespace detail

/// Prints the greatest of three ints less the least.
inline push::specification range(std::uint64_t seed = 1) {
    using namespace detail;
    return task_on_three("range", type::integer, type::printed, seed, printed_range);
}

/// Whether the third of three ints is above both others.
inline push::specification last_is_greatest(std::uint64_t seed = 1) {
    using detail::type;
    return detail::task_on_three("last-is-greatest", type::integer, type::boolean, seed,
                                 detail::last_is_greatest);
}

/// Prints "pass" if two ints add up to 637 or more, and else "fail".
inline push::specification pass_or_fail(std::uint64_t seed = 1) {
    using namespace detail;
    return marks_task("pass-or-fail", 637, seed, [](rng&, integer n) { return value(n); }, int_in);
}

/// `range`, of the lengths of three strings.
inline push::specification range_of_lengths(std::uint64_t seed = 1) {
    using namespace detail;
    return task_on_three("range-of-lengths", type::string, type::printed, seed, printed_range);
}

/// `last_is_greatest`, of the lengths of three strings.
inline push::specification last_is_longest(std::uint64_t seed = 1) {
    using detail::type;
    return detail::task_on_three("last-is-longest", type::string, type::boolean, seed,
                                 detail::last_is_greatest);
}

/// Prints "pass" if two strings have 83 characters or more between them, and else "fail".
inline push::specification pass_by_length(std::uint64_t seed = 1) {
    using namespace detail;
    return marks_task(
        "pass-by-length", 83, seed, [](rng& r, integer n) { return value(random_text(r, n)); }, length_in);
}

/// Prints "pass" if the range of three ints is at most a fourth, and else "fail".
inline push::specification pass_by_range(std::uint64_t seed = 1) {
    using namespace detail;
    auto task = verdict_task("pass-by-range");
    auto const spread = [](row const& in) { return range_of(int_in(in, 0), int_in(in, 1), int_in(in, 2)); };
    case_maker make(task, seed, [=](row const& in) { return verdict(spread(in) <= int_in(in, 3)); });
    make.draw(100, 1000, [=](rng& r) {
        auto inputs = three_ints(r);
        inputs.emplace_back(r.chance(0.2) ? spread(inputs) + r.between(-1, 1) : r.between(0, 200));
        return inputs;
    });
    return task;
}

/// Has Median's types and instructions, and none of its logic: prints a polynomial of three ints, which the
/// seed picks. Its name holds the seed.
inline push::specification polynomial(std::uint64_t seed = 1) {
    using namespace detail;
    rng random(seed);
    std::array<std::array<std::size_t, 2>, 3> factors{}; // of each term: one of the inputs, or 1
    std::array<integer, 3> signs{};
    for (auto& term : factors) term = {random.below(4), random.chance(0.3) ? random.below(3) : 3};
    for (auto& sign : signs) sign = random.chance(0.5) ? 1 : -1;
    return task_on_three("polynomial-" + std::to_string(seed), type::integer, type::printed, seed,
                         [&](integer a, integer b, integer c) {
                             std::array const x{a, b, c, integer{1}};
                             integer sum = 0;
                             for (std::size_t i = 0; i < factors.size(); ++i)
                                 sum += signs[i] * x[factors[i][0]] * x[factors[i][1]];
                             return digits(sum);
                         });
}

inline constexpr std::array<builtin_task, 8> practice_tasks{{
    {"range", "RG", range},
    {"last-is-greatest", "LG", last_is_greatest},
    {"pass-or-fail", "PF", pass_or_fail},
    {"range-of-lengths", "RL", range_of_lengths},
    {"last-is-longest", "LL", last_is_longest},
    {"pass-by-length", "PL", pass_by_length},
    {"pass-by-range", "PR", pass_by_range},
    {"polynomial", "PN", polynomial},
}};

} // namespace graft::problems::synthesis
