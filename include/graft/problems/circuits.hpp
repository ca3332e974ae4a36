#pragma once

#include <graft/cgp/truth_table.hpp>

#include <boost/algorithm/string/case_conv.hpp>

/// Truth tables of the usual benchmarks. Bit 0 of a number is its lowest, so that a signal keeps its name and
/// its meaning from one size to the next.
namespace graft::problems::circuits {

using cgp::truth_table;

namespace detail {

/// Inputs a0.., b0.., and then `more`. `function(a, b, rest)` gives the outputs.
inline truth_table of_two_numbers(std::string const& kind, std::size_t bits, std::vector<std::string> more,
                                  auto const& output_names, auto const& function) {
    truth_table::check_size(2 * std::min<std::size_t>(bits, SIZE_MAX / 4) + more.size(), 0);
    require(bits > 0, "a number needs at least 1 bit");
    for (auto const& names : {cgp::numbered("b", bits), cgp::numbered("a", bits)})
        more.insert(more.begin(), names.begin(), names.end());
    auto const mask = (std::uint64_t{1} << bits) - 1;
    return {{kind + number_text(bits), std::move(more), output_names()},
            [&](std::uint64_t row) { return function(row & mask, row >> bits & mask, row >> 2 * bits); }};
}

} // namespace detail

/// s = a + b + cin.
inline truth_table adder(std::size_t bits) {
    return detail::of_two_numbers(
        "add", bits, {"cin"}, [=] { return cgp::numbered("s", bits + 1); },
        [](auto a, auto b, auto carry) { return a + b + carry; });
}

/// p = a * b.
inline truth_table multiplier(std::size_t bits) {
    return detail::of_two_numbers(
        "mul", bits, {}, [=] { return cgp::numbered("p", 2 * bits); },
        [](auto a, auto b, auto) { return a * b; });
}

/// lt, eq and gt tell whether a < b, a = b and a > b.
inline truth_table comparator(std::size_t bits) {
    return detail::of_two_numbers(
        "cmp", bits, {}, [] { return std::vector<std::string>{"lt", "eq", "gt"}; },
        [](auto a, auto b, auto) { return a < b ? 1U : (a == b ? 2U : 4U); });
}

/// Even parity: 1 if an even number of the inputs are.
inline truth_table parity(std::size_t bits) {
    truth_table::check_size(bits, 1);
    return {{"parity" + number_text(bits), cgp::numbered("x", bits), {"even"}},
            [](std::uint64_t row) { return std::popcount(row) % 2 == 0; }};
}

/// Related tasks: output `evenN` is the even parity of the first N inputs, for each N from 2 on.
inline truth_table parity_ladder(std::size_t bits) {
    truth_table::check_size(bits, 1);
    require(bits >= 2, "a ladder of parities needs at least 2 bits");
    auto outputs = cgp::numbered("even", bits + 1);
    outputs.erase(outputs.begin(), outputs.begin() + 2);
    return {{"ladder" + number_text(bits), cgp::numbered("x", bits), std::move(outputs)},
            [bits](std::uint64_t row) {
                std::uint64_t even = 0;
                for (std::size_t n = 2; n <= bits; ++n)
                    if (std::popcount(row % (1U << n)) % 2 == 0) even |= 1U << (n - 2);
                return even;
            }};
}

/// The nine functions of two inputs that Scott and De Jong (2017) take from Lenski et al., an output for
/// each.
inline truth_table logic9() {
    return {{"logic9", {"a", "b"}, {"and", "and_n", "equ", "nand", "nor", "not", "or", "or_n", "xor"}},
            [](std::uint64_t row) {
                auto const a = row & 1U;
                auto const b = row >> 1U;
                std::uint64_t bits = 0;
                for (unsigned i = 0;
                     auto const bit : {a & b, a & ~b, ~(a ^ b), ~(a & b), ~(a | b), ~a, a | b, a | ~b, a ^ b})
                    bits |= (bit & 1U) << i++;
                return bits;
            }};
}

/// The table of a name such as `mul3`, `add4`, `cmp4`, `parity8` or `logic9`; nothing for another name.
inline std::optional<truth_table> named(std::string const& given) {
    auto const name = boost::to_lower_copy(given);
    if (name == "logic9") return logic9();
    for (auto const& [kind, make] : {std::pair<std::string_view, truth_table (*)(std::size_t)>("add", adder),
                                     {"mul", multiplier},
                                     {"cmp", comparator},
                                     {"parity", parity},
                                     {"ladder", parity_ladder}})
        if (name.starts_with(kind))
            if (auto const bits = number_in<std::size_t>(name.substr(kind.size())))
                return at_place(given, [&] { return make(*bits); });
    return {};
}

} // namespace graft::problems::circuits
