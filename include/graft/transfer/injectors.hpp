#pragma once

#include <graft/transfer/reinforcement.hpp>

/// How to use a piece. An injector takes the offering, the piece, and the ticket to give.
namespace graft::transfer {

/// A piece, read by the present task's space and fitted to it.
template <class Genome>
struct imported {
    Genome genes{};
    std::size_t at = 0; ///< its position in the genome that it was cut from
};

/// The piece is the child. With the schedule `at_start`, this seeds the first population.
struct as_child {
    void operator()(auto& offer, auto piece, std::size_t ticket) const {
        offer.make_child(ticket) = std::move(piece.genes);
    }
};

/// The piece is a parent of the child.
struct as_donor {
    void operator()(auto& offer, auto piece, std::size_t ticket) const {
        offer.give_donor(ticket, std::move(piece.genes));
    }
};

/// Variation draws new genes from the piece.
struct as_gene_source {
    void operator()(auto& offer, auto piece, std::size_t ticket) const {
        offer.give_genes(ticket, std::move(piece.genes));
    }
};

/// Replacement mutation: the piece overwrites a random stretch of the parent, or replaces a shorter parent.
struct replace_anywhere {
    void operator()(auto& offer, auto piece, std::size_t ticket) const {
        auto& child = offer.make_child(ticket);
        if (child.size() <= piece.genes.size()) return child.swap(piece.genes);
        auto const start = offer.random.between(0, std::ssize(child) - std::ssize(piece.genes));
        std::ranges::copy(piece.genes, child.begin() + start);
    }
};

/// The piece overwrites the positions that it came from: for genomes in which position has a meaning.
struct replace_in_place {
    void operator()(auto& offer, auto const& piece, std::size_t ticket) const {
        if (piece.at >= offer.parent.size()) return;
        auto& child = offer.make_child(ticket);
        std::copy_n(piece.genes.begin(), std::min(piece.genes.size(), child.size() - piece.at),
                    child.begin() + static_cast<std::ptrdiff_t>(piece.at));
    }
};

/// The piece goes in at a random place of the parent, which grows.
struct insert_anywhere {
    void operator()(auto& offer, auto const& piece, std::size_t ticket) const {
        auto& child = offer.make_child(ticket);
        child.insert(child.begin() + offer.random.between(0, std::ssize(child)), piece.genes.begin(),
                     piece.genes.end());
    }
};

/// A random stretch of the piece takes the place of a stretch of the parent, which is as long on average.
struct splice {
    void operator()(auto& offer, auto const& piece, std::size_t ticket) const {
        if (piece.genes.empty()) return;
        auto& random = offer.random;
        auto const size = random.between(1, std::ssize(piece.genes));
        auto const first = piece.genes.begin() + random.between(0, std::ssize(piece.genes) - size);
        auto& child = offer.make_child(ticket);
        auto const at = child.begin() + random.between(0, std::ssize(child));
        child.insert(
            child.erase(at, at + std::min<std::int64_t>(child.end() - at, random.between(0, 2 * size))),
            first, first + size);
    }
};

/// An injector that learns must be the outermost, as only that one is credited and saved.
template <class Injector>
concept plain_injector = !graft::detail::has_credit<Injector> && !graft::detail::has_state<Injector>;

/// The child that an injector makes becomes a donor. Exact copies of a piece would otherwise spread, and
/// leave differential evolution no differences.
template <plain_injector Injector>
struct then_varied {
    Injector inject;

    template <class Piece>
    void operator()(auto& offer, Piece&& piece, std::size_t ticket) const {
        inject(offer, std::forward<Piece>(piece), ticket);
        offer.breed_from_child();
    }
};

template <class Injector>
then_varied(Injector) -> then_varied<Injector>;

/// Several injectors as the arms of a bandit. Their tickets say which of the `ways` was taken.
template <plain_injector... Injectors>
class competing {
public:
    static constexpr std::size_t ways = sizeof...(Injectors);

    explicit competing(learning how, Injectors... injectors)
        : injectors_(std::move(injectors)...), recent_(how) {}

    void operator()(auto& offer, auto piece, std::size_t ticket) const {
        auto const way = recent_.pick(offer.random).value_or(offer.random.below(ways));
        std::size_t next = 0;
        auto const inject_if_chosen = [&](auto const& inject) {
            if (next++ == way) inject(offer, std::move(piece), ticket + way);
        };
        std::apply([&](auto const&... all) { (inject_if_chosen(all), ...); }, injectors_);
    }

    void reset() { recent_.reset(); }
    void credit(outcome const& report) { recent_.credit(report.ticket % ways, report); }
    void learn() { recent_.learn(); }
    bool compares_parents() const { return recent_.compares_parents(); }
    auto state() { return std::tie(recent_); }

private:
    std::tuple<Injectors...> injectors_;
    reinforcement recent_;
};

} // namespace graft::transfer
