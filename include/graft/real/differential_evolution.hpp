#pragma once

#include <graft/core/solver.hpp>
#include <graft/real/box.hpp>
#include <graft/survive/survival.hpp>

namespace graft::real {

/// DE/rand/1/bin (Storn and Price). A donor from transfer serves as the base vector.
struct rand_1_bin {
    double weight = 0.5;    ///< F
    double crossover = 0.9; ///< CR

    static constexpr bool takes_donors = true;

    static void prepare(population<point> const& parents) {
        require(parents.size() >= 4, "population: differential evolution needs at least 4");
    }

    static std::size_t parent(std::size_t slot, rng& /*random*/) { return slot; }

    void propose(breeding<box>& context, point& child) const {
        auto const& points = context.parents.genomes;
        auto& random = context.random;
        std::array<std::size_t, 4> chosen{context.parent};
        for (auto next = chosen.begin() + 1; next != chosen.end();) {
            *next = random.below(points.size());
            if (std::find(chosen.begin(), next, *next) == next) ++next;
        }
        auto const& target = points[chosen[0]];
        auto const& base = context.donor ? *context.donor : points[chosen[1]];
        auto const& plus = points[chosen[2]];
        auto const& minus = points[chosen[3]];

        child.resize(target.size());
        auto const forced = random.below(child.size());
        for (std::size_t i = 0; i < child.size(); ++i)
            child[i] =
                random.chance(crossover) || i == forced ? base[i] + weight * (plus[i] - minus[i]) : target[i];
    }
};

template <class Transfer = transfer::none>
auto make_de(settings const& given, Transfer transfer = {}, rand_1_bin variation = {}) {
    require(!given.children, "children: differential evolution makes one for each parent");
    return solver(given, variation, survive::one_to_one{}, std::move(transfer));
}

} // namespace graft::real
