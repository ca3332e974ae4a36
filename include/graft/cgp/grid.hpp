#pragma once

#include <graft/cgp/circuit.hpp>

#include <optional>

namespace graft::cgp {

/// Where nodes stand, and what they may be.
struct layout {
    std::size_t columns = 100;
    std::size_t rows = 1;
    /// How many columns back a node may read; all by default. Inputs are always in reach, and an output may
    /// take any node.
    std::optional<std::size_t> levels_back{};
    gate_set gates = gates_named("and,or,nand,nor");
};

/// The valid values of each gene of a circuit. Nodes are numbered column by column.
class grid {
public:
    static constexpr std::size_t most_nodes = 16'000;

    grid(std::size_t inputs, std::size_t outputs, layout shape)
        : inputs_(inputs), outputs_(outputs), shape_(std::move(shape)) {
        require(shape_.columns > 0 && shape_.rows > 0 && shape_.columns <= most_nodes / shape_.rows,
                "nodes: must be between 1 and 16000");
        require(shape_.levels_back != 0, "levels back: must be at least 1");
        require(!shape_.gates.empty() && shape_.gates.size() <= 1000, "gates: name between 1 and 1000");
        require(inputs > 0 && outputs > 0 && inputs + outputs < circuit::open - most_nodes,
                "a circuit needs an input and an output, and at most 45000 of them");
        for (auto const does : shape_.gates) {
            require(does.arity <= gate::most_inputs && gate_named(name_of(does)) == does,
                    "gates: a gate has at most 3 inputs, and its table depends on no others");
            arity_ = std::max<std::size_t>(arity_, does.arity);
        }

        for (std::size_t i = 0; i < inputs + nodes(); ++i) values_.push_back(static_cast<signal_id>(i));
        first_gate_ = values_.size();
        for (auto const does : shape_.gates) values_.push_back(change::value_of(does));
        for (auto at = inputs; at < inputs + nodes(); ++at) {
            for (std::size_t gene = 0; gene < arity_; ++gene)
                add_locus(at, gene, column_start(at) - out_of_reach(at), out_of_reach(at));
            add_locus(at, change::gate_gene, shape_.gates.size(), 0);
        }
        for (std::size_t i = 0; i < outputs; ++i) add_locus(inputs + nodes() + i, 0, inputs + nodes(), 0);
    }

    std::size_t inputs() const { return inputs_; }
    std::size_t outputs() const { return outputs_; }
    std::size_t nodes() const { return shape_.columns * shape_.rows; }
    layout const& shape() const { return shape_; }
    /// Each node has a gene for its gate and as many connections as the widest gate; each output has one.
    std::size_t genes() const { return loci_.size(); }
    std::size_t arity() const { return arity_; }

    /// Draws a value for a gene, perhaps the one that it has.
    change redraw(std::size_t gene, rng& random) const { return drawn(gene, random() >> 32U); }
    /// Draws the gene too.
    change random_change(rng& random) const {
        auto const bits = random();
        return drawn((bits & 0xffffffffU) * loci_.size() >> 32U, bits >> 32U);
    }

    /// A circuit of this size in which no node is active, nor valid.
    circuit blank() const { return {inputs_, std::vector<node>(nodes()), std::vector<signal_id>(outputs_)}; }

    circuit create(rng& random) const {
        auto made = blank();
        edit all;

        for (std::size_t gene = 0; gene < genes(); ++gene) all.add(redraw(gene, random));
        all.apply(made);
        return made;
    }

    /// The first node of the column that node `at` is in.
    std::size_t column_start(std::size_t at) const { return at - (at - inputs_) % shape_.rows; }

    /// Whether `redraw` could have given this.
    bool allows(change next) const {
        if (next.at < inputs_ || next.at >= inputs_ + nodes())
            return next.at >= inputs_ && next.at < inputs_ + nodes() + outputs_ && next.gene == 0 &&
                   next.value < inputs_ + nodes();
        if (next.gene == change::gate_gene) return has_gate(next.value);
        if (next.gene >= arity_ || next.value < inputs_) return next.gene < arity_;
        auto const place = loci_[(next.at - inputs_) * (arity_ + 1)];
        return next.value >= inputs_ + place.gap && next.value < place.choices + place.gap;
    }
    bool has(gate does) const { return has_gate(change::value_of(does)); }

    /// A gene as it is in a circuit of this size.
    change read(circuit const& genome, std::size_t gene) const {
        auto const place = loci_[gene];
        return {place.at, place.gene, genome[place.at][place.gene]};
    }

private:
    /// A gene. The choices of a connection jump over `gap` nodes after the inputs.
    struct alignas(8) locus {
        signal_id at;
        std::uint16_t gene, choices, gap;
    };

    bool has_gate(std::uint16_t value) const {
        return std::ranges::count(std::span(values_).subspan(first_gate_), value) > 0;
    }

    std::size_t out_of_reach(std::size_t at) const {
        auto const column = (at - inputs_) / shape_.rows;
        return (column - std::min(column, shape_.levels_back.value_or(column))) * shape_.rows;
    }

    void add_locus(auto... fields) { loci_.push_back({static_cast<std::uint16_t>(fields)...}); }

    change drawn(std::size_t gene, std::uint64_t random_32_bits) const {
        auto const place = loci_[gene];
        auto const choice = random_32_bits * place.choices >> 32U;
        auto const jump = place.gap * static_cast<std::size_t>(choice >= inputs_);
        auto const first = first_gate_ * static_cast<std::size_t>(place.gene == change::gate_gene);
        return {place.at, place.gene, values_[first + choice + jump]};
    }

    std::size_t inputs_, outputs_;
    layout shape_;
    std::size_t arity_ = 0, first_gate_ = 0;
    std::vector<std::uint16_t> values_; ///< the signals, then the gates
    std::vector<locus> loci_;
};

} // namespace graft::cgp
