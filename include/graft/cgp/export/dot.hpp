#pragma once

#include <graft/cgp/export/names.hpp>

namespace graft::cgp {

namespace detail {

/// A string that Graphviz shows as it is.
inline std::string dot_string(std::string const& name) {
    std::string text = "\"";
    for (char const c : without("", name)) {
        if (c == '"' || c == '\\') text += '\\';
        text += c;
        if (c == '&') text += "amp;";
    }
    return text + '"';
}

/// Whether the order of a gate's operands makes no difference.
constexpr bool is_symmetric(gate function) {
    for (unsigned row = 0; row < 1U << function.arity; ++row)
        if (function(row) != function((1U << std::popcount(row)) - 1)) return false;
    return true;
}

} // namespace detail

/// The ports and active gates as a Graphviz graph. Edges are labelled a, b and c where their order matters.
inline std::string to_dot(circuit const& genome, ports const& given) {
    detail::check_ports(genome, given);
    auto const id = [](std::size_t at) { return 'n' + number_text(at); };
    auto const rank = [&](std::string const& side, std::size_t first,
                          std::vector<std::string> const& labels) {
        auto group = "    {\n        rank=" + side + ";\n        node [shape=plaintext];\n";
        for (auto const& label : labels)
            group += "        " + id(first++) + " [label=" + detail::dot_string(label) + "];\n";
        return group + "    }\n";
    };
    auto text = "digraph " + detail::dot_string(given.name) + " {\n    rankdir=LR;\n    node [shape=box];\n" +
                rank("source", 0, given.inputs) + rank("sink", genome.first_output(), given.outputs);
    for (auto const at : genome.gates())
        text += "    " + id(at) + " [label=\"" + name_of(genome[at].does()) + "\"];\n";
    for (auto const at : genome.active()) {
        auto const does = genome[at].does();
        if (at >= genome.first_output() && does != wire)
            text += "    zero [label=\"zero\"];\n    zero -> " + id(at) + ";\n";
        for (unsigned i = 0; i < does.arity; ++i) {
            text += "    " + id(genome[at][i]) + " -> " + id(at);
            if (!detail::is_symmetric(does)) text += std::string(" [label=") + "abc"[i] + ']';
            text += ";\n";
        }
    }
    return text + "}\n";
}

} // namespace graft::cgp
