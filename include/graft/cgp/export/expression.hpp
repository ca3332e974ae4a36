#pragma once

#include <graft/cgp/node.hpp>

namespace graft::cgp::detail {

/// A gate in terms of a, b, c, 0 and 1, with the bitwise operators that C and Verilog share.
inline std::string formula_of(gate function) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 13> usual{
        {{"buf", "a"},
         {"not", "~a"},
         {"and", "a & b"},
         {"or", "a | b"},
         {"xor", "a ^ b"},
         {"nand", "~(a & b)"},
         {"nor", "~(a | b)"},
         {"xnor", "~(a ^ b)"},
         {"andn", "a & ~b"},
         {"orn", "a | ~b"},
         {"mux", "(a & ~c) | (b & c)"},
         {"maj", "(a & b) | (a & c) | (b & c)"},
         {"xor3", "a ^ b ^ c"}}};
    for (auto const wanted = name_of(function); auto const& [name, formula] : usual)
        if (name == wanted) return std::string(formula);
    if (function.table == 0xff) return "1";

    std::string sum;
    for (unsigned row = 0; row < 1U << function.arity; ++row) {
        if (!function(row)) continue;
        sum += sum.empty() ? "(" : " | (";
        for (unsigned i = 0; i < function.arity; ++i)
            sum.append(i == 0 ? "" : " & ").append((row >> i & 1U) != 0 ? "" : "~").push_back("abc"[i]);
        sum += ')';
    }
    return sum.empty() ? "0" : sum;
}

/// A node's formula, with the names of its operands and a language's constants.
inline std::string expression_of(node next, std::vector<std::string> const& names, std::string_view zero,
                                 std::string_view one) {
    std::string text;
    for (char const symbol : formula_of(next.does())) {
        if (symbol >= 'a' && symbol <= 'c')
            text += names[next[symbol - 'a']];
        else if (symbol == '0' || symbol == '1')
            text += symbol == '0' ? zero : one;
        else
            text += symbol;
    }
    return text;
}

} // namespace graft::cgp::detail
