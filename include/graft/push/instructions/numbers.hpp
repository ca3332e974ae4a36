#pragma once

#include <graft/push/instructions/stacks.hpp>

#include <cmath>

/// Logic and arithmetic. In every lambda `a` is the top of the stack and `b` is the second item.
namespace graft::push::detail {

/// Also serves chars. A bool's cell is 0 or 1, so logic is bitwise.
inline constexpr auto same_bits = arithmetic{[](cell a, cell b) { return a == b; }};

inline void add_logic(language& lang) {
    constexpr auto b = type::boolean;
    lang.add("bool_eq", {b, b}, b, same_bits);
    lang.add("bool_and", {b, b}, b, arithmetic{[](cell x, cell y) { return x & y; }});
    lang.add("bool_or", {b, b}, b, arithmetic{[](cell x, cell y) { return x | y; }});
    lang.add("bool_xor", {b, b}, b, arithmetic{[](cell x, cell y) { return x ^ y; }});
    lang.add("bool_not", {b}, b, arithmetic{[](cell x) { return x ^ 1U; }});
    lang.add("bool_invert_first_then_and", {b, b}, b, arithmetic{[](cell x, cell y) { return ~x & y; }});
    lang.add("bool_second_first_then_and", {b, b}, b, arithmetic{[](cell x, cell y) { return x & ~y; }});
}

/// Never zero, so that cases whose division will not happen can take part in it.
[[gnu::always_inline]] inline double divisor(auto a) { return static_cast<double>(a + (a == 0)); }

/// What ints and floats define alike.
template <class N>
void add_arithmetic(language& lang, type stack) {
    auto const add = [&](std::string_view suffix, auto meaning) {
        lang.add(name_with(lang, "", stack, suffix), arithmetic{meaning});
    };
    add("_add", [](N a, N b) { return b + a; });
    add("_sub", [](N a, N b) { return b - a; });
    // Operands are within 1e12, so doubles give every product and quotient in range exactly.
    add("_mult",
        [](N a, N b) { return static_cast<N>(clamped(static_cast<double>(b) * static_cast<double>(a))); });
    add("_div",
        [](N a, N b) { return maybe<N>{a != 0, static_cast<N>(static_cast<double>(b) / divisor(a))}; });
    add("_min", [](N a, N b) { return b < a ? b : a; });
    add("_max", [](N a, N b) { return b > a ? b : a; });
    add("_inc", [](N a) { return a + 1; });
    add("_dec", [](N a) { return a - 1; });
    add("_eq", [](N a, N b) { return b == a; });
    add("_lt", [](N a, N b) { return b < a; });
    add("_lte", [](N a, N b) { return b <= a; });
    add("_gt", [](N a, N b) { return b > a; });
    add("_gte", [](N a, N b) { return b >= a; });
    lang.add(name_with(lang, "bool_from_", stack), arithmetic{[](N a) { return a != 0; }});
    lang.add(name_with(lang, "", stack, "_from_bool"), {type::boolean}, stack,
             arithmetic{[](integer a) { return static_cast<N>(a); }});
}

inline void add_integers(language& lang) {
    add_arithmetic<integer>(lang, type::integer);
    // The remainder takes the divisor's sign.
    lang.add("int_mod", arithmetic{[](integer a, integer b) {
                 auto const quotient = static_cast<integer>(static_cast<double>(b) / divisor(a));
                 auto const rest = b - quotient * a;
                 return maybe<integer>{a != 0, rest + (a & (rest ^ a) >> 63 & -integer{rest != 0})};
             }});
}

template <class = void>
void add_floats(language& lang) {
    add_arithmetic<double>(lang, type::real);
    lang.add("float_mod", [](double a, double b) {
        auto const rest = std::fmod(b, a);
        return maybe<double>{a != 0, rest == 0               ? std::copysign(0.0, a)
                                     : (rest < 0) != (a < 0) ? rest + a
                                                             : rest};
    });
    lang.add("float_sin", [](double a) { return std::sin(a); });
    lang.add("float_cos", [](double a) { return std::cos(a); });
    lang.add("float_tan", [](double a) { return std::tan(a); });
    lang.add("float_from_int", arithmetic{[](integer a) { return static_cast<double>(a); }});
    lang.add("int_from_float", arithmetic{[](double a) { return static_cast<integer>(clamped(a)); }});
}

} // namespace graft::push::detail
