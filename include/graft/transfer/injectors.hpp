#pragma once

#include <graft/core/transfer_hooks.hpp>

/// How to use a piece. An injector takes the offering, the piece, and the ticket to give.
namespace graft::transfer {

/// An archived piece, read by the present task's space.
template <class Genome>
struct imported {
    Genome genes{};
    std::size_t at = 0;    ///< its position in the genome that it was cut from
    std::size_t index = 0; ///< its position in the archive

    auto state() { return std::tie(genes, at, index); }
};

/// The piece as the space fits it to the task, afresh at each use. Push redraws the inputs.
template <class Space>
typename Space::genome adapted(offering<Space>& offer, typename Space::genome genes) {
    if constexpr (graft::detail::has_adapt<Space>) offer.space.adapt(genes, offer.random);
    return genes;
}

/// The piece is a parent of the child.
struct as_donor {
    void operator()(auto& offer, auto const& piece, std::size_t ticket) const {
        offer.give_donor(ticket, piece.genes);
    }
};

/// Variation draws new genes from the piece.
struct as_gene_source {
    void operator()(auto& offer, auto const& piece, std::size_t ticket) const {
        offer.give_genes(ticket, piece.genes);
    }
};

/// Replacement mutation: the piece overwrites a random stretch of the parent, or replaces a shorter parent.
struct replace_anywhere {
    void operator()(auto& offer, auto const& piece, std::size_t ticket) const {
        auto genes = adapted(offer, piece.genes);
        auto& child = offer.make_child(ticket);
        if (child.size() <= genes.size()) return child.swap(genes);
        auto const start = offer.random.below(child.size() - genes.size() + 1);
        std::ranges::copy(genes, child.begin() + static_cast<std::ptrdiff_t>(start));
    }
};

/// The piece overwrites the positions that it came from: for genomes in which position has a meaning.
struct replace_in_place {
    void operator()(auto& offer, auto const& piece, std::size_t ticket) const {
        if (piece.at >= offer.parent.size()) return;
        auto genes = adapted(offer, piece.genes);
        auto& child = offer.make_child(ticket);
        std::copy_n(genes.begin(), std::min(genes.size(), child.size() - piece.at),
                    child.begin() + static_cast<std::ptrdiff_t>(piece.at));
    }
};

} // namespace graft::transfer
