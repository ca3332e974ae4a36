#pragma once

#include <graft/cgp/mutation.hpp>
#include <graft/core/state.hpp>

namespace graft::cgp {

/// The parents of (mu + lambda) search: any of them.
class any_parent {
public:
    void prepare(scores const& errors) { parents_ = errors.size(); }
    std::size_t pick(rng& random) const { return parents_ == 1 ? 0 : random.below(parents_); }
    static std::tuple<> state() { return {}; }

private:
    std::size_t parents_ = 1;
};

/// Proposes a mutation of a selected parent, as a move.
template <mutation Mutation, selector Selector = any_parent>
struct mutate {
    using move = edit;

    Mutation change;
    Selector selection{};

    void prepare(population<circuit> const& parents, [[maybe_unused]] circuit_space const& space) {
        selection.prepare(parents.errors);
        if constexpr (graft::detail::has_prepare<Mutation>) change.prepare(parents, space);
    }
    std::size_t parent(std::size_t /*slot*/, rng& random) const { return selection.pick(random); }
    void propose(breeding<circuit_space>& context, edit& next) const {
        next.clear();
        change(next, context);
        if constexpr (!std::derived_from<Mutation, detail::keeps_to_grid>)
            for (auto const& made : next.changes())
                require(context.space.allows(made),
                        "the mutation made a change that the grid does not allow");
    }

    auto state() {
        if constexpr (graft::detail::has_state<Mutation>)
            return std::tie(selection, change);
        else
            return std::tie(selection);
    }
};

template <class Mutation, class... Selector>
mutate(Mutation, Selector...) -> mutate<Mutation, Selector...>;

} // namespace graft::cgp
