#pragma once

#include <graft/cgp/circuit.hpp>
#include <graft/cgp/truth_table.hpp>

namespace support {

/// What a circuit computes, one row and one node at a time. It relies on no simulation or tracing of graft's.
inline graft::cgp::truth_table table_of(graft::cgp::circuit const& genome, graft::cgp::ports const& names) {
    graft::cgp::truth_table table(names);
    std::vector<unsigned> values(genome.first_output());
    for (std::size_t row = 0; row < table.rows(); ++row) {
        for (std::size_t i = 0; i < genome.inputs(); ++i) values[i] = row >> i & 1U;
        for (auto at = genome.inputs(); at < genome.first_output(); ++at) {
            auto const node = genome[at];
            unsigned operands = 0;
            for (unsigned i = 0; i < node.does().arity; ++i) operands |= values[node[i]] << i;
            values[at] = node.does()(operands) ? 1 : 0;
        }
        for (std::size_t i = 0; i < genome.outputs(); ++i)
            table.set(row, i, genome.output(i) != graft::cgp::circuit::open && values[genome.output(i)] != 0);
    }
    return table;
}

/// The table as a PLA file with a line for each row.
inline std::string pla_text(graft::cgp::truth_table const& table) {
    auto text = ".i " + std::to_string(table.inputs()) + "\n.o " + std::to_string(table.outputs()) + "\n.ilb";
    for (auto const& name : table.names().inputs) text += ' ' + name;
    text += "\n.ob";
    for (auto const& name : table.names().outputs) text += ' ' + name;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        text += '\n';
        for (std::size_t i = 0; i < table.inputs(); ++i) text += "01"[row >> i & 1U];
        text += ' ';
        for (std::size_t i = 0; i < table.outputs(); ++i) {
            auto const value = table.at(row, i);
            text += value ? "01"[*value ? 1 : 0] : '-';
        }
    }
    return text + "\n.e\n";
}

} // namespace support
