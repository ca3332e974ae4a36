#pragma once

#include <graft/cgp/export/names.hpp>

namespace graft::cgp {

namespace detail {

/// `#` starts a comment and a backslash continues a line. Yosys keeps names that start with `$` for itself.
inline std::string blif_name(std::string const& given) {
    auto name = without(" #", given);
    if (name.front() == '$' || name.front() == '\\') name.front() = '_';
    if (name.back() == '\\') name.back() = '_';
    return name;
}

/// A `.names` that lists each operand once, and none if it has no rows, as ABC demands.
inline std::string blif_gate(node next, std::string const& name, std::vector<std::string> const& names) {
    std::vector<signal_id> operands;
    std::array<unsigned, gate::most_inputs> column{};
    for (unsigned i = 0; i < next.does().arity; ++i) {
        column[i] = static_cast<unsigned>(std::ranges::find(operands, next[i]) - operands.begin());
        if (column[i] == operands.size()) operands.push_back(next[i]);
    }
    std::string rows;
    for (unsigned row = 0; row < 1U << operands.size(); ++row) {
        unsigned values = 0;
        for (unsigned i = 0; i < next.does().arity; ++i) values |= (row >> column[i] & 1U) << i;
        if (!next.does()(values)) continue;
        for (unsigned i = 0; i < operands.size(); ++i) rows += "01"[row >> i & 1U];
        rows += operands.empty() ? "1\n" : " 1\n";
    }
    if (rows.empty()) operands.clear();
    std::string text = ".names ";
    for (auto const from : operands) text += names[from] + ' ';
    return text + name + '\n' + rows;
}

} // namespace detail

/// The active gates as a BLIF model.
inline std::string to_blif(circuit const& genome, ports const& given) {
    auto names = detail::signal_names(genome, given, detail::blif_name);
    // BLIF lets an input be an output too, once.
    for (std::size_t i = 0; i < genome.outputs(); ++i)
        if (auto const from = genome.output(i); from < genome.inputs() &&
                                                given.inputs[from] == given.outputs[i] &&
                                                std::ranges::count(given.outputs, given.outputs[i]) == 1)
            names[genome.first_output() + i] = names[from];

    auto text = ".model " + detail::blif_name(given.name) + "\n.inputs";
    for (std::size_t at = 0; at < genome.inputs(); ++at) text += ' ' + names[at];
    text += "\n.outputs";
    for (auto at = genome.first_output(); at < genome.signals(); ++at) text += ' ' + names[at];
    text += '\n';
    for (auto const at : genome.active())
        if (!detail::is_alias(genome, names, at)) text += detail::blif_gate(genome[at], names[at], names);
    return text + ".end\n";
}

} // namespace graft::cgp
