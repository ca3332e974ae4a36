#pragma once

#include <graft/cgp/circuit_space.hpp>
#include <graft/core/proposer.hpp>
#include <graft/core/sampling.hpp>

/// A mutation is a const callable that appends to an empty `edit`.
namespace graft::cgp {

template <class M>
concept mutation = std::invocable<M const&, edit&, breeding<circuit_space>&>;

inline constexpr double usual_rate = 0.01;

namespace detail {

/// Marks a mutation whose changes need no check.
struct keeps_to_grid {};

inline double checked_rate(double rate) {
    require(rate >= 0 && rate <= 1, "mutation rate: must be between 0 and 1");
    return rate;
}

} // namespace detail

/// Redraws a fixed share of the genes, and at least one. They are picked with replacement.
class point_mutation : public detail::keeps_to_grid {
public:
    explicit point_mutation(double rate = usual_rate) : rate_(detail::checked_rate(rate)) {}

    void operator()(edit& move, breeding<circuit_space>& context) const {
        auto const count =
            static_cast<std::size_t>(2 * rate_ * static_cast<double>(context.space.genes()) + 1) /
            2;                        // rounded
        auto random = context.random; // a copy stays in registers
        for (auto& next : move.extend(std::max<std::size_t>(count, 1)))
            next = context.space.random_change(random);
        context.random = random;
    }

private:
    double rate_;
};

/// Redraws each gene with a probability.
class probabilistic_mutation : public detail::keeps_to_grid {
public:
    explicit probabilistic_mutation(double rate = usual_rate) : rate_(detail::checked_rate(rate)) {}

    void operator()(edit& move, breeding<circuit_space>& context) const {
        for_each_chosen(context.space.genes(), rate_, context.random,
                        [&](std::size_t gene, rng& random) { move.add(context.space.redraw(gene, random)); });
    }

private:
    double rate_;
};

/// Redraws genes until an active one has changed (Goldman and Punch, 2013). It needs no rate.
struct single_active_mutation : detail::keeps_to_grid {
    void operator()(edit& move, breeding<circuit_space>& context) const {
        auto const& parent = context.parents.genomes[context.parent];
        auto random = context.random;
        for (bool altered = false; !altered;) {
            auto const next = context.space.random_change(random);
            altered = parent.is_altered_by(next);
            move.add(next);
        }
        context.random = random;
    }
};

} // namespace graft::cgp
