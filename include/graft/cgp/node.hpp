#pragma once

#include <graft/cgp/gate.hpp>

namespace graft::cgp {

/// A circuit's inputs are numbered first, then its nodes, then its outputs.
using signal_id = std::uint16_t;

/// A new value for one gene.
struct change {
    signal_id at = 0;
    std::uint16_t gene = 0; ///< of that node: 0 to 2 are its connections
    std::uint16_t value = 0;

    static constexpr std::uint16_t gate_gene = 3;
    static constexpr std::uint16_t value_of(gate does) {
        return static_cast<std::uint16_t>(does.table | does.arity << 8U);
    }
};

/// A gate and its connections: four genes in one word. Connections past the gate's arity lie dormant.
struct node {
    std::uint64_t genes = 0;

    constexpr node() = default;
    constexpr explicit node(std::uint64_t word) : genes(word) {}
    constexpr node(gate does, std::array<signal_id, gate::most_inputs> from)
        : genes(from[0] | std::uint64_t{from[1]} << 16U | std::uint64_t{from[2]} << 32U |
                std::uint64_t{change::value_of(does)} << 48U) {}

    constexpr std::uint16_t operator[](std::size_t gene) const {
        return static_cast<std::uint16_t>(genes >> 16 * gene);
    }
    constexpr gate does() const {
        return {static_cast<std::uint8_t>(genes >> 48U), static_cast<std::uint8_t>(genes >> 56U)};
    }
    constexpr void set(std::size_t gene, std::uint16_t value) {
        genes ^= std::uint64_t{static_cast<std::uint16_t>((*this)[gene] ^ value)} << 16 * gene;
    }

    /// With its dormant connections led to input 0, so that a loop over all of them needs no branch.
    constexpr node trimmed() const {
        return node(genes & (~std::uint64_t{0} << 48U | ~(~std::uint64_t{0} << 16U * does().arity)));
    }

    bool operator==(node const&) const = default;
};

} // namespace graft::cgp
