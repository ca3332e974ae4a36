#pragma once

#include <graft/core/solver.hpp>
#include <graft/select/tournament.hpp>
#include <graft/survive/survival.hpp>
#include <graft/tree/operators.hpp>
#include <graft/vary/breed.hpp>

namespace graft::tree {

/// Applies one operator, with these probabilities. What they leave over is copied unchanged.
struct variation {
    double crossover = 0.7, subtree = 0.1, point = 0.05, constant = 0.05, shrink = 0.05, insert = 0.05;
    double term = 0; ///< puts the function `add` above the root, with a small random tree
    node_choice choose{};
    initialiser fresh = subtree_mutation{}.fresh; ///< of subtree mutation

    void check() const {
        std::array const rates{crossover, subtree, point, constant, shrink, insert, term};
        require(std::ranges::min(rates) >= 0 && std::reduce(rates.begin(), rates.end()) <= 1 + 1e-9,
                "variation: the rates must not be negative, nor add up to more than 1");
        program_space::check(fresh);
    }

    void operator()(program& trees, auto& mating) const {
        auto chosen = [draw = mating.random.unit()](double rate) mutable { return (draw -= rate) < 0; };
        if (chosen(crossover)) return subtree_crossover{choose}(trees, mating);
        if (chosen(subtree)) return subtree_mutation{choose, fresh}(trees, mating);
        if (chosen(point)) return point_mutation{}(trees, mating);
        if (chosen(constant)) return constant_mutation{}(trees, mating);
        if (chosen(shrink)) return shrink_mutation{}(trees, mating);
        if (chosen(insert)) return insert_mutation{}(trees, mating);
        if (!chosen(term)) return;
        auto const add = mating.space.words().find("add");
        if (!add || trees.nodes[0].frozen ||
            std::ranges::count(mating.space.words()[*add].arguments, mating.space.type_of(trees.nodes[0])) ==
                0)
            return insert_mutation{}(trees, mating);
        insert_mutation{}.wrap(trees, 0, {*add}, mating.space, mating.random);
    }
};

struct method {
    std::size_t tournament = 7;
    std::size_t elites = 1;
    variation vary{};
};

/// The settings of Spector, Harrington and Helmuth's taggp.
inline constexpr method taggp{.elites = 0,
                              .vary = {.crossover = 0.9,
                                       .subtree = 0.05,
                                       .point = 0,
                                       .constant = 0,
                                       .shrink = 0,
                                       .insert = 0,
                                       .fresh = {.most_depth = 5}}};

/// Generational tree GP with tournaments, at population 500.
template <class Transfer = transfer::none>
auto make_solver(settings given = {}, Transfer transfer = {}, method const& how = {}) {
    how.vary.check();
    given.population = given.population.value_or(500);
    return solver(given, vary::breed{select::tournament(how.tournament), how.vary},
                  survive::generational{how.elites}, std::move(transfer));
}

} // namespace graft::tree
