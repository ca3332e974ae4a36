#pragma once

#include <graft/cgp/grid.hpp>

namespace graft::cgp::detail {

/// Builds the move that copies a piece into the inactive nodes of a host. It fails if the piece does not fit,
/// or needs a gate or a connection that the grid does not allow.
class placement {
public:
    /// The piece's inputs read those of the host that have their numbers.
    placement(circuit const& piece, circuit const& host, grid const& shape)
        : piece_(piece), host_(host), shape_(shape), signals_(piece.first_output()) {
        for (std::size_t i = 0; i < piece.inputs(); ++i)
            signals_[i] = static_cast<signal_id>(i % host.inputs());
    }

    void feed(std::size_t input, signal_id from) { signals_[input] = from; }

    /// Spreads the gates over the nodes before `end`, which leaves room for new ones between them.
    void place_before(std::size_t end, rng& random) {
        auto const inputs = std::span(signals_).first(piece_.inputs());
        std::size_t next = std::max<std::size_t>(std::ranges::max(inputs) + 1U, host_.inputs());
        auto left = piece_.gates().size();
        for (auto const at : piece_.gates()) {
            auto const genes = piece_[at];
            std::size_t latest = 0;
            for (std::size_t i = 0; i < genes.does().arity; ++i)
                latest = std::max<std::size_t>(latest, signals_[genes[i]]);
            if (!shape_.shape().levels_back && next + 2 * left < end)
                next += random.below(2 * (end - next - 2 * left) / (left + 1) + 1);
            while (next < end && (host_.is_active(next) || shape_.column_start(next) <= latest)) ++next;
            fits_ = fits_ && next < end;
            if (!fits_) return;
            signals_[at] = static_cast<signal_id>(next++);
            --left;
            add({signals_[at], change::gate_gene, change::value_of(genes.does())});
            for (std::uint16_t i = 0; i < genes.does().arity; ++i) add({signals_[at], i, signals_[genes[i]]});
        }
    }

    /// Leads a connection of the host to an output of the piece.
    void connect(std::size_t reader, std::size_t gene, std::size_t output) {
        add({static_cast<signal_id>(reader), static_cast<std::uint16_t>(gene),
             signals_[piece_.output(output)]});
    }

    /// Lets the piece take over those of the host's outputs that it has. It goes early in the host, as what
    /// the host adds to it must come after.
    void take_over(rng& random) {
        auto const room = std::max(host_.nodes() / 2, 2 * piece_.gates().size());
        place_before(host_.inputs() + std::min(room, host_.nodes()), random);
        for (std::size_t i = 0; i < std::min(host_.outputs(), piece_.outputs()); ++i)
            if (piece_.output(i) != circuit::open) connect(host_.first_output() + i, 0, i);
    }

    std::optional<edit> move() && { return fits_ ? std::optional(std::move(move_)) : std::nullopt; }

private:
    void add(change next) {
        fits_ = fits_ && shape_.allows(next);
        move_.add(next);
    }

    circuit const& piece_;
    circuit const& host_;
    grid const& shape_;
    std::vector<signal_id> signals_; ///< what each of the piece's is in the host
    edit move_;
    bool fits_ = true;
};

} // namespace graft::cgp::detail
