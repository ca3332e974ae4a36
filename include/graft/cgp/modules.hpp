#pragma once

#include <graft/cgp/circuit.hpp>

#include <map>
#include <set>

namespace graft::cgp {

namespace detail {

/// Signals through which all paths from the inputs to some node pass.
using cut = std::set<signal_id>;

/// The cuts of at most three signals of each active node; of a node with very many, the first 32.
inline std::map<signal_id, std::vector<cut>> small_cuts(circuit const& whole) {
    std::map<signal_id, std::vector<cut>> cuts;
    for (auto const at : whole.gates()) {
        std::set<cut> found{{}};
        for (std::size_t i = 0; i < whole[at].does().arity; ++i) {
            auto further = cuts[whole[at][i]];
            further.push_back({whole[at][i]});
            for (auto const& so_far : std::exchange(found, {}))
                for (auto joined : further) {
                    joined.insert(so_far.begin(), so_far.end());
                    if (joined.size() <= gate::most_inputs && found.size() < 32)
                        found.insert(std::move(joined));
                }
        }
        cuts[at].assign(found.begin(), found.end());
    }
    return cuts;
}

/// The gates between a cut and its node, on ports that follow those of the whole.
class cutout {
public:
    cutout(circuit const& whole, signal_id root, std::span<signal_id const> leaves)
        : whole_(whole), inputs_(whole.inputs() + leaves.size()) {
        constexpr std::array<std::uint8_t, 3> input_tables{0xaa, 0xcc, 0xf0};
        for (std::size_t i = 0; i < leaves.size(); ++i)
            copies_[leaves[i]] = {static_cast<signal_id>(whole.inputs() + i), input_tables.at(i)};
        root_ = copy(root);
    }

    std::uint8_t table() const { return root_.table; }
    std::size_t gates() const { return nodes_.size(); }
    circuit piece() const {
        std::vector outputs(whole_.outputs(), circuit::open);
        outputs.push_back(root_.at);
        return {inputs_, nodes_, outputs};
    }

private:
    struct copied {
        signal_id at;
        std::uint8_t table;
    };

    copied copy(signal_id at) { // NOLINT(misc-no-recursion): no deeper than the circuit
        if (copies_.contains(at)) return copies_[at];
        auto const does = whole_[at].does();
        std::array<copied, gate::most_inputs> from{};
        for (std::size_t i = 0; i < does.arity; ++i) from.at(i) = copy(whole_[at][i]);
        auto const result = gate::of([&](bool a, bool b, bool c) {
            auto const value = [row = (a ? 1U : 0U) | (b ? 2U : 0U) | (c ? 4U : 0U)](copied input) {
                return unsigned{input.table} >> row & 1U;
            };
            return does(value(from[0]) | value(from[1]) << 1U | value(from[2]) << 2U);
        });
        nodes_.emplace_back(does, std::array{from[0].at, from[1].at, from[2].at});
        return copies_[at] = {static_cast<signal_id>(inputs_ + nodes_.size() - 1), result.table};
    }

    circuit const& whole_;
    std::size_t inputs_;
    std::map<signal_id, copied> copies_;
    std::vector<node> nodes_;
    copied root_{};
};

} // namespace detail

/// An extractor: the functions of two or three signals that the best circuit builds most often from several
/// gates, such as an exclusive-or or a carry. Each is kept in its smallest form, with nameless ports.
struct modules {
    std::size_t most = 6;

    void operator()(auto const& task, auto const& keep) const {
        if (!task.ended) return; // a task beside another is harvested every generation
        for (auto const& piece : of(task.best)) keep(piece, 0);
    }

    std::vector<circuit> of(circuit const& whole) const {
        struct kind {
            std::size_t uses = 0;
            circuit smallest{};
        };
        std::map<std::pair<std::size_t, std::uint8_t>, kind> kinds; // by inputs and table
        for (auto const& [root, cuts] : detail::small_cuts(whole))
            for (auto const& cut : cuts) {
                std::vector leaves(cut.begin(), cut.end());
                detail::cutout const found(whole, root, leaves);
                if (!depends_on_all(found.table(), leaves.size())) continue;
                auto table = found.table(); // the same whatever the order of the inputs
                while (std::next_permutation(leaves.begin(), leaves.end()))
                    table = std::min(table, detail::cutout(whole, root, leaves).table());
                auto& known = kinds[{leaves.size(), table}];
                if (known.uses++ == 0 || found.gates() < known.smallest.nodes())
                    known.smallest = found.piece();
            }
        std::multimap<std::size_t, circuit, std::greater<>> by_saving;
        for (auto const& [function, known] : kinds)
            if (auto const gates = known.smallest.nodes(); gates >= function.first)
                by_saving.emplace(known.uses * (gates + 1 - function.first), known.smallest);
        std::vector<circuit> pieces;
        for (auto const& [saving, piece] : by_saving)
            if (pieces.size() < most) pieces.push_back(piece);
        return pieces;
    }

private:
    static bool depends_on_all(unsigned table, std::size_t inputs) {
        return inputs >= 2 && ((table ^ table >> 1U) & 0x55U) != 0 && ((table ^ table >> 2U) & 0x33U) != 0 &&
               (inputs == 2 || ((table ^ table >> 4U) & 0x0fU) != 0);
    }
};

} // namespace graft::cgp
