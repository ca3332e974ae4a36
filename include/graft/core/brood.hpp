#pragma once

#include <graft/core/proposer.hpp>

#include <optional>

namespace graft::detail {

/// One generation's candidates, and how they take the place of their parents.
template <class Genome, class Move>
class brood {
public:
    struct origin {
        std::size_t parent = 0;
        std::optional<std::size_t> ticket{};
        bool transferred = true; ///< false if the ticket only watches
        bool is_move = false;    ///< while this is true, the slot's genome has not been made
    };

    population<Genome> children;
    std::vector<origin> origins;
    std::vector<Move> moves;
    std::vector<trials> searches; ///< empty unless the proposer searches

    void reset(std::size_t count, std::span<case_id const> cases) {
        if (origins.size() == count && children.size() == count &&
            std::ranges::equal(cases, children.errors.cases()))
            return;
        children.errors.reset(count, cases);
        children.genomes.resize(count);
        origins.resize(count);
        moves.resize(count);
    }

    /// Shares evaluations out among the candidates of a proposer that searches.
    void allow(std::uint64_t spare, double budget_used) {
        searches.assign(children.size(), {spare / children.size(), 0, budget_used});
    }
    std::uint64_t evaluations() const {
        std::uint64_t count = children.size();
        for (auto const& search : searches) count += search.used;
        return count;
    }

    /// The genome in `slot`, made from its move if need be.
    Genome const& realise(std::size_t slot, population<Genome> const& parents) {
        if (origins[slot].is_move) {
            children.genomes[slot] = parents.genomes[origins[slot].parent];
            apply_move(slot);
        }
        return children.genomes[slot];
    }

    /// Notes who survives; `keep` numbers the parents first, then the children.
    void count_survivors(std::span<std::size_t const> keep, std::size_t parents) {
        uses_.assign(parents + children.size(), 0);
        for (auto const i : keep) ++uses_.at(i);
    }
    bool survives(std::size_t i) const { return uses_[i] > 0; }

    /// Makes the survivors the new `parents`. Genomes are swapped, so their memory serves later children.
    void replace(population<Genome>& parents, std::span<std::size_t const> keep) {
        auto const first_child = parents.size();
        if (keep.size() == 1 && first_child == 1) return replace_only_parent(parents, keep[0]);
        if constexpr (std::same_as<Move, no_move>)
            if (replace_in_place(parents, keep)) return;
        count_survivors(keep, first_child);
        if constexpr (!std::same_as<Move, no_move>) apply_surviving_moves(parents);
        if (counts_up(keep, 0, first_child)) return;
        if (counts_up(keep, first_child, children.size())) return std::swap(parents, children);

        next_.genomes.resize(keep.size());
        next_.errors.reset(keep.size(), children.errors.cases());
        for (std::size_t to = 0; to < keep.size(); ++to) {
            auto& source = keep[to] < first_child ? parents : children;
            auto const from = keep[to] < first_child ? keep[to] : keep[to] - first_child;
            hand_over(source.genomes[from], uses_[keep[to]], next_.genomes[to]);
            next_.errors.copy_row(to, source.errors, from);
        }
        std::swap(parents, next_);
    }

private:
    static bool counts_up(std::span<std::size_t const> keep, std::size_t first, std::size_t count) {
        return keep.size() == count && std::ranges::all_of(keep, [&](std::size_t i) { return i == first++; });
    }

    /// If each place goes to its parent or to the child in the same slot, only the children that win move.
    bool replace_in_place(population<Genome>& parents, std::span<std::size_t const> keep) {
        auto const size = parents.size();
        if (keep.size() != size || children.size() != size ||
            !std::ranges::equal(parents.errors.cases(), children.errors.cases()))
            return false;
        uses_.resize(size);
        std::size_t winners = 0;
        std::size_t losers = 0;
        for (std::size_t slot = 0; slot < size; ++slot) {
            uses_[winners] = slot;
            winners += static_cast<std::size_t>(keep[slot] == size + slot);
            losers += static_cast<std::size_t>(keep[slot] == slot);
        }
        if (winners + losers != size || losers == 0) return false;
        for (auto const slot : std::span(uses_).first(winners)) {
            std::swap(parents.genomes[slot], children.genomes[slot]);
            parents.errors.copy_row(slot, children.errors, slot);
        }
        return true;
    }

    /// (1 + lambda) search has a few nanoseconds for this, and a move can be made where the parent is.
    void replace_only_parent(population<Genome>& parents, std::size_t survivor) {
        require(survivor <= children.size(), "survival kept somebody who does not exist");
        if (survivor == 0) return;
        auto const slot = survivor - 1;
        if (origins[slot].is_move)
            moves[slot].apply(parents.genomes[0]);
        else
            std::swap(parents.genomes[0], children.genomes[slot]);

        parents.errors.copy_row(0, children.errors, slot);
    }

    /// The last user of a genome takes it; the others copy it.
    static void hand_over(Genome& from, std::size_t& uses, Genome& to) {
        if (--uses == 0)
            std::swap(to, from);
        else
            to = from;
    }

    void apply_move(std::size_t slot) {
        moves[slot].apply(children.genomes[slot]);
        origins[slot].is_move = false;
    }

    void apply_surviving_moves(population<Genome>& parents) {
        auto const waits = [&](std::size_t slot) {
            return origins[slot].is_move && survives(parents.size() + slot);
        };
        for (std::size_t slot = 0; slot < children.size(); ++slot)
            if (waits(slot)) ++uses_[origins[slot].parent];
        for (std::size_t slot = 0; slot < children.size(); ++slot) {
            if (!waits(slot)) continue;
            auto const parent = origins[slot].parent;
            hand_over(parents.genomes[parent], uses_[parent], children.genomes[slot]);
            apply_move(slot);
        }
    }

    population<Genome> next_;
    std::vector<std::size_t> uses_;
};

} // namespace graft::detail
