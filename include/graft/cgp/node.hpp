#pragma once

#include <graft/cgp/gate.hpp>

#include <array>
#include <bit>

namespace graft::cgp {

/// A circuit's inputs are numbered first, then its nodes, then its outputs.
using signal_id = std::uint16_t;

/// A new value for one gene.
struct alignas(8) change {
    signal_id at = 0;
    std::uint16_t gene = 0; ///< of that node: 0 to 2 are its connections
    std::uint16_t value = 0;

    static constexpr std::uint16_t gate_gene = 3;
    static constexpr std::uint16_t value_of(gate does) {
        return static_cast<std::uint16_t>(does.table | does.arity << 8U);
    }
};

/// A gate and its connections. Those past the gate's arity lie dormant.
struct alignas(8) node {
    std::array<std::uint16_t, 4> genes{};

    constexpr node() = default;
    constexpr node(gate does, std::array<signal_id, gate::most_inputs> from)
        : genes{from[0], from[1], from[2], change::value_of(does)} {}

    constexpr std::uint16_t operator[](std::size_t gene) const { return genes[gene]; }
    constexpr gate does() const {
        return {static_cast<std::uint8_t>(genes[change::gate_gene]),
                static_cast<std::uint8_t>(genes[change::gate_gene] >> 8U)};
    }
    constexpr void set(std::size_t gene, std::uint16_t value) { genes[gene] = value; }

    /// All genes at once.
    constexpr std::uint64_t word() const { return std::bit_cast<std::uint64_t>(genes); }
    bool operator==(node const& other) const { return word() == other.word(); }
};

namespace detail {

/// A node in a register, for the hot loops.
class packed_node {
public:
    /// Dormant connections are led to input 0, so that a loop over all of them needs no branch.
    explicit packed_node(std::uint64_t word) : word_(word & live_genes[word >> 56U]) {}

    signal_id operator[](std::size_t gene) const { return static_cast<signal_id>(word_ >> 16 * gene); }
    std::size_t arity() const { return word_ >> 56U; }
    std::uint64_t word() const { return word_; }

private:
    static_assert(std::endian::native == std::endian::little, "graft: CGP needs a little-endian CPU");
    static constexpr std::array<std::uint64_t, 4> live_genes{0xffff'0000'0000'0000, 0xffff'0000'0000'ffff,
                                                             0xffff'0000'ffff'ffff, 0xffff'ffff'ffff'ffff};
    std::uint64_t word_;
};

} // namespace detail
} // namespace graft::cgp
