#pragma once

#include <graft/real/adaptive_de.hpp>
#include <graft/real/cmaes.hpp>
#include <graft/real/genetic.hpp>

#include <variant>

/// One type for all of graft's solvers on real vectors, so that the choice can wait until run time.
namespace graft::real {
namespace detail {

template <class... Policies>
struct one_of {
    std::variant<Policies...> held;

    void transcribe(auto& stream, box const& space) {
        graft::detail::transcribe_fixed(stream, space, held.index(),
                                        "saved state: made for another algorithm");
        std::visit(
            [&]<class Policy>(Policy& policy) {
                if constexpr (graft::detail::has_state<Policy>)
                    graft::detail::transcribe(stream, space, policy);
            },
            held);
    }
};

} // namespace detail

struct any_proposer
    : detail::one_of<rand_1_bin, adaptive_de, cmaes, lexicase_de, assortative_mating, paired_mating> {
    static constexpr bool takes_donors = true;

    std::size_t brood_size(std::size_t usual) const {
        auto const* const strategy = std::get_if<cmaes>(&held);
        return strategy ? strategy->brood_size(usual) : usual;
    }
    void prepare(population<point> const& parents, box const& space, std::size_t children) {
        std::visit([&](auto& p) { graft::detail::prepare(p, parents, space, children); }, held);
    }
    std::size_t parent(std::size_t slot, rng& random) const {
        return std::visit([&](auto const& p) { return p.parent(slot, random); }, held);
    }
    void propose(breeding<box>& context, point& child) const {
        std::visit([&](auto const& p) { p.propose(context, child); }, held);
    }
    void review(reviewing<box> const& generation) {
        std::visit(
            [&]<class Proposer>(Proposer& p) {
                if constexpr (graft::detail::has_review<Proposer>) p.review(generation);
            },
            held);
    }
};

struct any_survival : detail::one_of<survive::one_to_one, survive::generational, survive::plus,
                                     survive::by_front, by_reference_vectors> {
    void operator()(scores const& parents, scores const& children, std::vector<std::size_t>& keep,
                    double progress) {
        std::visit(
            [&](auto& s) {
                graft::detail::choose_survivors(s, parents, children, keep, [=] { return progress; });
            },
            held);
    }
};

/// The settings and the policies of a solver, other than its transfer.
struct algorithm {
    template <class Solver>
    algorithm(Solver const& made) // NOLINT(*-explicit-*): any solver will do where an algorithm is wanted
        : given(made.given()), proposer{{made.proposer()}}, survival{{made.survival()}} {}

    settings given;
    any_proposer proposer;
    any_survival survival;
};

template <class Transfer = transfer::none>
auto make_solver(algorithm const& how, Transfer transfer = {}) {
    return solver(how.given, how.proposer, how.survival, std::move(transfer));
}

} // namespace graft::real
