#pragma once

#include <graft/core/error.hpp>
#include <graft/core/numbers.hpp>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/tokenizer.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <vector>

namespace graft::cgp {

/// A Boolean function of up to three inputs.
struct gate {
    std::uint8_t table = 0; ///< bit a + 2b + 4c is the result for a, b and c, whatever the arity
    std::uint8_t arity = 0;

    static constexpr std::size_t most_inputs = 3;

    /// The gate that computes `function`, which takes up to three bools.
    template <class Function>
    static constexpr gate of(Function function) {
        using std::invocable;
        constexpr int inputs = invocable<Function>               ? 0
                               : invocable<Function, bool>       ? 1
                               : invocable<Function, bool, bool> ? 2
                                                                 : 3;
        return [&]<int... Input>(std::integer_sequence<int, Input...>) {
            unsigned table = 0;
            for (unsigned row = 0; row < 8; ++row)
                if (function(((row >> Input & 1U) != 0)...)) table |= 1U << row;
            return gate{static_cast<std::uint8_t>(table), sizeof...(Input)};
        }(std::make_integer_sequence<int, inputs>());
    }

    /// The result for the inputs that are the bits of `row`.
    constexpr bool operator()(unsigned row) const { return (unsigned{table} >> row & 1U) != 0; }
    bool operator==(gate const&) const = default;
};

inline constexpr gate wire{0xaa, 1};

using gate_set = std::vector<gate>;

namespace detail {

struct named_gate {
    std::string_view name;
    gate function;
};

inline constexpr std::array<named_gate, 15> gate_names{{{"zero", {0x00, 0}},
                                                        {"one", {0xff, 0}},
                                                        {"buf", wire},
                                                        {"not", {0x55, 1}},
                                                        {"and", {0x88, 2}},
                                                        {"or", {0xee, 2}},
                                                        {"xor", {0x66, 2}},
                                                        {"nand", {0x77, 2}},
                                                        {"nor", {0x11, 2}},
                                                        {"xnor", {0x99, 2}},
                                                        {"andn", {0x22, 2}},
                                                        {"orn", {0xbb, 2}},
                                                        {"mux", {0xca, 3}},
                                                        {"maj", {0xe8, 3}},
                                                        {"xor3", {0x96, 3}}}};

} // namespace detail

/// A gate without a usual name is `lut` and its results, from that of all zeros on: `lut0001` is `and`.
inline std::string name_of(gate function) {
    for (auto const& known : detail::gate_names)
        if (known.function == function) return std::string(known.name);
    std::string name = "lut";
    for (unsigned row = 0; row < 1U << function.arity; ++row) name += function(row) ? '1' : '0';
    return name;
}

inline gate gate_named(std::string const& given) {
    auto const name = boost::to_lower_copy(given);
    std::string usual;
    for (auto const& known : detail::gate_names) {
        if (known.name == name) return known.function;
        usual.append(known.name).append(", ");
    }
    for (std::uint8_t arity = 0; arity <= gate::most_inputs && name.starts_with("lut"); ++arity) {
        auto const rows = 1U << arity;
        if (name.size() != 3 + rows || name.find_first_not_of("01", 3) != std::string::npos) continue;
        unsigned table = 0;
        for (unsigned row = 0; row < 8; ++row) table |= (name[3 + row % rows] == '1' ? 1U : 0U) << row;
        return {static_cast<std::uint8_t>(table), arity};
    }
    throw bad_input("'" + given + "' is no gate: there are " + usual + "and tables such as lut0110");
}

/// The gates of a list such as "and,or,nand,nor". One that is named twice is drawn twice as often.
inline gate_set gates_named(std::string const& list) {
    gate_set gates;
    for (auto const& name :
         boost::tokenizer<boost::char_separator<char>>(list, boost::char_separator<char>(", ;")))
        gates.push_back(gate_named(name));
    return gates;
}

} // namespace graft::cgp
