#pragma once

#include <graft/cgp/notation.hpp>
#include <graft/cgp/placement.hpp>

namespace graft::cgp {

/// The circuits on one grid, with named ports.
class circuit_space : public grid, public notation {
public:
    using genome = circuit;
    using move = edit;

    circuit_space(ports const& names, layout shape)
        : grid(names.inputs.size(), names.outputs.size(), std::move(shape)), notation(names) {}

    std::vector<double> worst_errors; ///< of each output; `make_task` sets them

    /// Also refuses a gate that the space lacks.
    circuit parse(std::string_view text) const {
        auto piece = notation::parse(text);
        for (auto const at : piece.gates())
            if (!has(piece[at].does()))
                throw bad_input("the gate '" + name_of(piece[at].does()) + "' is not among the task's");
        return piece;
    }

    /// A circuit of another shape is set into random nodes, if it fits, and keeps the outputs that it has. In
    /// one of this shape, genes that the grid does not allow are redrawn.
    void repair(circuit& given) const {
        rng random(given.stamp());
        if (given.inputs() != inputs() || given.nodes() != nodes() || given.outputs() != outputs() ||
            given.has_open_output()) {
            given = around(given, random);
            return;
        }
        edit mend;
        for (std::size_t gene = 0; gene < genes(); ++gene)
            if (!allows(read(given, gene))) mend.add(redraw(gene, random));
        mend.apply(given);
    }

private:
    circuit around(circuit const& piece, rng& random) const {
        auto whole = create(random);
        if (piece.signals() == 0) return whole;
        auto const idle = blank();
        detail::placement inside(piece, idle, *this);
        inside.take_over(random);
        if (auto const fitted = std::move(inside).move()) fitted->apply(whole);
        return whole;
    }
};

} // namespace graft::cgp
