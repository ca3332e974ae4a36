#pragma once

#include <graft/cgp/circuit.hpp>
#include <graft/cgp/truth_table.hpp>

namespace graft::cgp::detail {

inline void check_ports(circuit const& genome, ports const& names) {
    if (names.inputs.size() != genome.inputs() || names.outputs.size() != genome.outputs())
        throw bad_input("the circuit's inputs and outputs number " + number_text(genome.inputs()) + " and " +
                        number_text(genome.outputs()) + ", but their names " +
                        number_text(names.inputs.size()) + " and " + number_text(names.outputs.size()));
}

constexpr bool is_control(char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7f'; }
constexpr bool is_word_character(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

/// With `_` for each control character and each of `banned`. Never empty.
inline std::string without(std::string_view banned, std::string name) {
    std::ranges::replace_if(
        name, [=](char c) { return is_control(c) || banned.find(c) != banned.npos; }, '_');
    return name.empty() ? "_" : name;
}

/// A name for each port and active gate, by signal. Ports whose names `clean` leaves alone have the first
/// claim to them; another name grows a suffix until it is unique. A gate shares the name of the first output
/// that it drives, and no other two signals share one.
inline std::vector<std::string> signal_names(circuit const& genome, ports const& given, auto const& clean) {
    check_ports(genome, given);
    std::vector<std::string> names(genome.signals());
    std::set<std::string> taken;
    auto const unique = [&](std::string const& wanted) {
        auto name = wanted;
        for (std::size_t n = 2; !taken.insert(name).second; ++n) name = wanted + '_' + number_text(n);
        return name;
    };
    auto const for_each_port = [&](auto const& action) {
        for (std::size_t i = 0; i < genome.inputs(); ++i) action(given.inputs[i], names[i]);
        for (std::size_t i = 0; i < genome.outputs(); ++i)
            action(given.outputs[i], names[genome.first_output() + i]);
    };
    for_each_port([&](std::string const& wanted, std::string& name) {
        if (clean(wanted) == wanted && taken.insert(wanted).second) name = wanted;
    });
    for_each_port([&](std::string const& wanted, std::string& name) {
        if (name.empty()) name = unique(clean(wanted));
    });
    for (std::size_t i = 0; i < genome.outputs(); ++i)
        if (auto const from = genome.output(i); from != circuit::open && names[from].empty())
            names[from] = names[genome.first_output() + i];
    for (auto const at : genome.gates())
        if (names[at].empty()) names[at] = unique('n' + number_text(at));
    return names;
}

/// Whether the signal is an output that has the name of its source, and so needs no definition.
inline bool is_alias(circuit const& genome, std::vector<std::string> const& names, std::size_t at) {
    return genome[at].does() == wire && names[at] == names[genome[at][0]];
}

} // namespace graft::cgp::detail
