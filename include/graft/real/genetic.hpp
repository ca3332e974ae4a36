#pragma once

#include <graft/real/lexde.hpp>
#include <graft/real/reference_vectors.hpp>

/// Genetic algorithms on real vectors.
namespace graft::real {

/// Parents mate in pairs, and each pair has two children. Every member is drawn as often as any other. A
/// donor from transfer takes a parent's place.
class paired_mating {
public:
    static constexpr bool takes_donors = true;

    /// With `tournaments`, a parent is the earlier of two members: `survive::by_front` puts the best first.
    paired_mating(cross_and_mutate const& variation, bool tournaments)
        : variation_(variation), tournaments_(tournaments) {}

    void review(reviewing<box> const& generation) {
        key_ = generation.random();
        order_.clear();
        if (tournaments_ && generation.parents.size() == 0)
            order_ = survive::crowded_order(generation.children.errors, generation.children.size());
    }

    void prepare(population<point> const& parents, box const& /*space*/, std::size_t children) {
        rng random(key_);
        std::vector<std::size_t> waiting;
        auto const entrant = [&] {
            for (auto i = waiting.empty() ? parents.size() : 0; i-- > 0;) waiting.push_back(i);
            auto const drawn = std::exchange(waiting[random.below(waiting.size())], waiting.back());
            waiting.pop_back();
            return drawn;
        };
        winners_.resize(children + children % 2);
        for (auto& winner : winners_) {
            winner = entrant();
            if (tournaments_) winner = std::min(winner, entrant());
            if (!order_.empty()) winner = order_[winner];
        }
    }

    std::size_t parent(std::size_t slot, rng& /*random*/) const { return winners_[slot]; }

    void propose(breeding<box>& context, point& child) const {
        auto const& points = context.parents.genomes;
        child = context.donor ? *context.donor : points[context.parent];
        rng shared(subkey(key_, context.slot / 2));
        if (shared.chance(variation_.crossover.rate))
            variation_.crossover.cross(child, points[winners_[context.slot ^ 1U]], context.space, shared);
        variation_.mutation(child, context);
    }

    auto state() { return std::tie(key_, order_); }

private:
    cross_and_mutate variation_;
    bool tournaments_;
    std::uint64_t key_ = 0;
    std::vector<std::size_t> order_; ///< of the first population, which survival has not sorted
    std::vector<std::size_t> winners_;
};

/// NSGA-II (Deb et al., 2002).
template <class Transfer = transfer::none>
auto make_nsga2(settings const& given, Transfer transfer = {}, cross_and_mutate const& variation = {}) {
    return solver(detail::with_front(given, front_of::survivors), paired_mating(variation, true),
                  survive::by_front{}, std::move(transfer));
}

/// The crossover of the paper on RVEA.
inline constexpr cross_and_mutate rvea_variation{.crossover = {.index = 30, .rate = 1}};

/// RVEA (Cheng et al., 2016). Parents mate at random.
template <class Transfer = transfer::none>
auto make_rvea(settings const& given, Transfer transfer = {}, guidance const& how = {},
               cross_and_mutate const& variation = rvea_variation) {
    return solver(detail::with_front(given, front_of::survivors), paired_mating(variation, false),
                  by_reference_vectors(how), std::move(transfer));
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
