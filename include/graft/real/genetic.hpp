#pragma once

#include <graft/real/lexde.hpp>
#include <graft/real/reference_vectors.hpp>
#include <graft/select/tournament.hpp>
#include <graft/vary/breed.hpp>

/// Genetic algorithms on real vectors.
namespace graft::real {

/// NSGA-II (Deb et al., 2002).
template <class Transfer = transfer::none>
auto make_nsga2(settings const& given, Transfer transfer = {}, cross_and_mutate const& variation = {}) {
    return solver(detail::with_front(given, front_of::survivors),
                  vary::breed{select::crowded_tournament{}, variation}, survive::by_front{},
                  std::move(transfer));
}

/// The crossover of the paper on RVEA.
inline constexpr cross_and_mutate rvea_variation{.crossover = {.index = 30, .rate = 1}};

/// RVEA (Cheng et al., 2016). Parents mate at random.
template <class Transfer = transfer::none>
auto make_rvea(settings const& given, Transfer transfer = {}, guidance const& how = {},
               cross_and_mutate const& variation = rvea_variation) {
    return solver(detail::with_front(given, front_of::survivors),
                  vary::breed{select::tournament(1), variation}, by_reference_vectors(how),
                  std::move(transfer));
}

/// The mating of MFEA (Gupta, Ong and Feng, 2016). A parent meets either a member of its own task, with which
/// it always mates, or a donor from another, with which it mates at `mating_probability`. One that does not
/// mate is mutated. The indices are those of the CEC17 report on multitasking.
struct assortative_mating {
    double mating_probability = 0.3; ///< rmp
    simulated_binary_crossover crossover{.index = 2};
    polynomial_mutation mutation{.index = 5};

    static constexpr bool takes_donors = true;

    static std::size_t parent(std::size_t slot, rng& /*random*/) { return slot; }

    void propose(breeding<box>& context, point& child) const {
        auto& random = context.random;
        child = context.parents.genomes[context.parent];
        if (context.donor && !random.chance(mating_probability)) return mutation(child, context);
        crossover.cross(child, context.donor ? *context.donor : random.pick(context.parents.genomes),
                        context.space, random);
    }
};

} // namespace graft::real
