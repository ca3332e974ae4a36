#pragma once

#include <graft/core/solver.hpp>
#include <graft/real/differences.hpp>
#include <graft/real/operators.hpp>
#include <graft/select/epsilon_lexicase.hpp>
#include <graft/survive/survival.hpp>

namespace graft::real {

/// Lex-DE (He, 2023): lexicase over the objectives picks the base vector of a differential step, which
/// polynomial mutation follows. A donor from transfer serves as the base vector.
struct lexicase_de {
    double weight = 0.5;    ///< F
    double crossover = 0.5; ///< CR
    partner crossed_with = partner::second_pick;
    bounds_repair bounds = bounds_repair::clamp;
    polynomial_mutation mutation{};
    select::epsilon_lexicase selection{select::epsilon_rule::dynamic};

    static constexpr bool takes_donors = true;

    void prepare(population<point> const& parents) {
        detail::check_step(weight, crossover);
        selection.prepare(parents.errors);
    }

    std::size_t parent(std::size_t /*slot*/, rng& random) const { return selection.pick(random); }

    void propose(breeding<box>& context, point& child) const {
        auto const& points = context.parents.genomes;
        auto& random = context.random;
        auto const& base = context.donor ? *context.donor : points[context.parent];
        auto const& other = crossed_with == partner::base ? base : points[selection.pick(random)];
        detail::take({base.data(), random.pick(points).data(), random.pick(points).data(), other.data(),
                      weight, crossover},
                     base.size(), random, child);
        repair(bounds, child, base, context.space, random);
        mutation(child, context);
    }

    static std::tuple<> state() { return {}; }
};

namespace detail {

inline settings with_front(settings given, front_of usual) {
    given.front = given.front.value_or(usual);
    return given;
}

} // namespace detail

/// The children replace the parents, so the answer is the front of all that was evaluated.
template <class Transfer = transfer::none>
auto make_lexde(settings const& given, Transfer transfer = {}, lexicase_de variation = {}) {
    return solver(detail::with_front(given, front_of::all_evaluated), std::move(variation),
                  survive::generational{}, std::move(transfer));
}

} // namespace graft::real
