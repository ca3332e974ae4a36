#pragma once

#include <graft/core/solver.hpp>
#include <graft/real/bounds_repair.hpp>
#include <graft/real/differences.hpp>
#include <graft/survive/survival.hpp>

namespace graft::real {

/// DE/rand/1/bin (Storn and Price). A donor from transfer serves as the base vector.
struct rand_1_bin {
    double weight = 0.5;    ///< F
    double crossover = 0.9; ///< CR
    bounds_repair bounds = bounds_repair::clamp;

    static constexpr bool takes_donors = true;

    void prepare(population<point> const& parents) const {
        detail::check_step(weight, crossover);
        require(parents.size() >= 4, "population: differential evolution needs at least 4");
    }

    static std::size_t parent(std::size_t slot, rng& /*random*/) { return slot; }

    [[gnu::always_inline]] void propose(breeding<box>& context, point& child) const {
        auto const& points = context.parents.genomes;
        auto const& target = points[context.parent];
        auto const [base, plus, minus] = detail::three_others(context.parent, points.size(), context.random);
        detail::take({(context.donor ? *context.donor : points[base]).data(), points[plus].data(),
                      points[minus].data(), target.data(), weight, crossover},
                     target.size(), context.random, child);
        repair(bounds, child, target, context.space, context.random);
    }
};

namespace detail {

inline settings one_child_each(settings const& given) {
    require(!given.children, "children: differential evolution makes one for each parent");
    require(given.population.value_or(4) >= 4, "population: differential evolution needs at least 4");
    return given;
}

} // namespace detail

template <class Transfer = transfer::none>
auto make_de(settings const& given, Transfer transfer = {}, rand_1_bin variation = {}) {
    return solver(detail::one_child_each(given), variation, survive::one_to_one{}, std::move(transfer));
}

} // namespace graft::real
