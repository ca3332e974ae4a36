#pragma once

#include <graft/cgp/export/expression.hpp>
#include <graft/cgp/export/names.hpp>

#include <functional>

namespace graft::cgp {

/// The active gates as `void circuit_NAME(uint64_t const* in, uint64_t* out)`, in C99 that is also C++. Each
/// bit of the words is a row of its own. The ports' names appear only in comments.
inline std::string to_c(circuit const& genome, ports const& given) {
    detail::check_ports(genome, given);
    auto const comment = [](std::string const& name) {
        return " /* " + detail::without("*", name) + " */\n";
    };
    auto const names = numbered("n", genome.signals());
    std::vector<bool> is_read(genome.signals());
    for (auto const at : genome.active())
        if (auto const formula = detail::formula_of(genome[at].does()); formula != "0" && formula != "1")
            for (unsigned i = 0; i < genome[at].does().arity; ++i) is_read[genome[at][i]] = true;

    auto function = "circuit_" + given.name;
    std::ranges::replace_if(function, std::not_fn(detail::is_word_character), '_');
    auto text = "#include <stdint.h>\n\nvoid " + function + "(uint64_t const* in, uint64_t* out) {\n";
    auto const define = [&](std::size_t at, std::string const& value) {
        text += "    uint64_t const " + names[at] + " = " + value + ';';
        if (!is_read[at]) text += " (void)" + names[at] + ';';
    };
    auto const value_of = [&](std::size_t at) {
        return detail::expression_of(genome[at], names, "0", "UINT64_MAX");
    };
    for (std::size_t at = 0; at < genome.inputs(); ++at) {
        define(at, "in[" + number_text(at) + ']');
        text += comment(given.inputs[at]);
    }
    for (auto const at : genome.gates()) {
        define(at, value_of(at));
        text += '\n';
    }
    for (std::size_t i = 0; i < genome.outputs(); ++i)
        text += "    out[" + number_text(i) + "] = " + value_of(genome.first_output() + i) + ';' +
                comment(given.outputs[i]);
    return text + "}\n";
}

} // namespace graft::cgp
