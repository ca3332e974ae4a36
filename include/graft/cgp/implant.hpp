#pragma once

#include <graft/cgp/circuit_space.hpp>
#include <graft/core/transfer_hooks.hpp>

namespace graft::cgp {

/// An injector: copies a sub-circuit into the parent's inactive nodes, and puts it into one active
/// connection. Inputs that the task has keep their names. Of the others, one takes the signal that the
/// connection had, and the rest take earlier active ones.
struct implant {
    /// The chance that a piece which has outputs of the task takes those over instead.
    double by_name = 0.5;

    void operator()(offering<circuit_space>& offer, auto const& piece, std::size_t ticket) const {
        if (auto move = into(offer.parent, piece.genes, offer.space, offer.random))
            offer.give_move(ticket, *std::move(move));
    }

    /// Nothing if the piece does not fit where it fell.
    std::optional<edit> into(circuit const& host, circuit const& piece, grid const& shape,
                             rng& random) const {
        auto output = random.below(piece.outputs());
        for (std::size_t tries = piece.outputs(); piece.output(output) == circuit::open;
             output = (output + 1) % piece.outputs())
            if (--tries == 0) return {};

        detail::placement copy(piece, host, shape);
        if (output < host.outputs() && random.chance(by_name)) {
            copy.take_over(random);
            return std::move(copy).move();
        }
        auto const rank = random.below(host.active().size());
        auto const reader = host.active()[rank];
        if (host[reader].does().arity == 0) return {};
        auto const gene = random.below(host[reader].does().arity);
        auto const earlier = host.gates().first(std::min(rank, host.gates().size()));
        for (auto i = host.inputs(); i < piece.inputs(); ++i) {
            auto const pick = random.below(host.inputs() + earlier.size());
            copy.feed(i, pick < host.inputs() ? static_cast<signal_id>(pick) : earlier[pick - host.inputs()]);
        }
        if (piece.inputs() > host.inputs())
            copy.feed(host.inputs() + random.below(piece.inputs() - host.inputs()), host[reader][gene]);
        copy.place_before(std::min<std::size_t>(reader, host.first_output()), random);
        copy.connect(reader, gene, output);
        return std::move(copy).move();
    }
};

} // namespace graft::cgp
